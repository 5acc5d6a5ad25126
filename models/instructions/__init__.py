"""What the room is told, as data: the set-out, and the move to each round.

`record.py` holds the data, `play.py` obeys it, and `derive.py` finds it for a schedule. The calls,
the cards, the announcement and the room plan only put this record into words or pictures.
"""
