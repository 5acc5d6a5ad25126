"""Makes the director's pack: everything that goes on paper, from one checked schedule.

`session.py` checks the movement and applies the options, and `section.py` works out where everybody
and every set is. The cards, the director's pages, the room plan and the announcement are made from
those. `contents.py` gathers them as data, which `typesetting.py` hands to the Typst templates,
in `batches.py` if there are many, and with the movement from `attachment.py`.
"""
