"""The one CP-SAT model, and the searches that use it. Nothing else imports OR-Tools."""
