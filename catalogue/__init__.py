"""The catalogue holds the movements that need no search: formulae, and what search once found.

`families.py` lists the named families, whose constructions are in `teams.py`, `pairs.py` and
`individuals.py`. `stored.py` reads the files in `data/`. The package is private.
"""
