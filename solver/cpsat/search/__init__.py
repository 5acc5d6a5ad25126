"""The search for a new movement. From the top down, it has these layers.

stages.py      A `Search` tries movements run by calls, then a race, and then a polish.
race.py        A `Race` shares the work between the problems for several evenings.
reductions.py  Each problem is sought as it stands, and through easier ones that can be adapted.
portfolio.py   A `Portfolio` orders the attempts on one of those, and gives each its budget.
attempts/      An `Attempt` is one run of CP-SAT, under one symmetry.

The search for balance, in balance.py, takes the place of the race when fairness comes first.
"""
