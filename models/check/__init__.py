"""The checker. The CP-SAT model borrows nothing from here: each is a check on the other."""
