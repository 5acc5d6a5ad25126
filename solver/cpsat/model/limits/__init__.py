"""The director's limits and wishes, as constraints. encodings.py lists them all.

An encoder is given the model and the limit's value, and is named for what it makes true.
"""
