"""The sources of drafts for the design loop. `selection.py` says which serve a request.

A plain event's drafts come from the club's library, the catalogue and a search. Every other event
is derived from a simpler one, by the module that is named for it; `derived.py` lists those.
`source.py`, `drafting.py`, `derivation.py` and `choose_boards.py` hold what the sources share.
"""
