"""The checker holds a finished schedule to the rules and the limits, and reports its facts.

It starts in `checker.py`. A rule is a function in `rules.py`, a limit's check is in `limits.py`,
and a wish's is in `wishes.py`. The CP-SAT model borrows nothing from here, so each checks the
other.
"""
