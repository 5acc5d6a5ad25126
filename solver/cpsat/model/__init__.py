"""The one CP-SAT model of a movement.

A class in variables/ makes a literal for each candidate seating. `add_constraints`, in
constraints.py, then adds the rules of the game from rules.py and the director's limits from
limits/. None of this borrows from the checker, so that each can be held against the other.
"""
