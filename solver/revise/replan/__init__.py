"""Keep the rounds already played, and plan the rest again. Start at replanner.py.

The rounds played are first rewritten as the director says that they went. Each section is then a
`Situation`. Its `Course` has every table in every round to come. A `Remedy` changes the course as a
director would, and what cannot then be played is left out. If that loses play or breaks a limit, a
search starts from the best remedy. Each `CheckedPlan` is then ranked.
"""
