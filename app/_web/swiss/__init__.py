"""The pages of a Swiss, which has one state as tonight's game has.

`record.py` is that state, `steps.py` finds and changes it, and `view.py` reads it for the screens.
`totals.py` and `drawing.py` turn what was typed into the next draw. The rest are routes.
"""
