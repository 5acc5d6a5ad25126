"""Private: the named families, as constructions."""
