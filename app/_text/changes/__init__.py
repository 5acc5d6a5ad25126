"""This is the one place where the records of a repair or a re-plan are put into words."""
