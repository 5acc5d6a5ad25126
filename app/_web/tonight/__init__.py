"""Tonight's game: its one state, and the screens that show it and change it.

    settings -> request -> design job -> plan in force -> view -> every screen and every download

`game.py` has the records, `steps.py` makes every change, and `plan.py` keeps the plan in step.
"""
