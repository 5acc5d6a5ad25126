"""Small models that share no rules with the model of a movement."""
