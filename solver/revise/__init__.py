"""Change a movement that exists: `repair` mends a faulty one, and `replan` rescues an evening.

Each has one shell for every kind of event, and a `moves.py` that says what suits each shape. The
modules beside this one are what the two share.
"""
