"""The model's variables, laid out in three ways that the rules all see alike."""
