"""What lies behind the pages of a Swiss, which has one state as a game has.

`record.py` is that state, `steps.py` finds and changes it, and `view.py` reads it for the screens.
`totals.py` and `drawing.py` turn what was typed into the next draw.
`actions.py` has the routes of the buttons, and the screens' own are in `swiss_page.py`.
"""
