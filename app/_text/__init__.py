"""Puts movements and results into a director's words, for the terminal, the pack and the page.

Nothing here decides anything about a movement. `briefing.py` holds the room's instructions, and
`set_out.py`, `call_words.py` and `guides.py` word them. `summary.py` and `verdict.py` word the
checker's facts and findings, and `layout.py` sets any of it out as plain text.
"""
