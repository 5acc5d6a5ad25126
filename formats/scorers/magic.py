"""Write rows to paste into Magic Contest's movement editor, as its "Simple movement" for pairs."""

from operator import attrgetter

from movesmith.formats.scorers.pair_numbers import names_by_number
from movesmith.formats.scorers.phantoms import fill_field
from movesmith.models.errors import InputError
from movesmith.models.movement import Movement
from movesmith.models.sections import as_one_section

_CELLS = attrgetter("table", "round", "ns", "ew", "first_board", "last_board")


def write(movement: Movement) -> bytes:
    """Return a row for each seating, in order of table, with tabs between its cells."""
    if not movement.shape.matchpointed:
        raise InputError(
            "Magic Contest's rows are its Simple movement, which is for pairs only. Write CSV or "
            "Excel, and enter the teams' movement from that."
        )
    rows = sorted(map(_CELLS, as_one_section(movement).seatings))
    return "".join("\t".join(map(str, row)) + "\r\n" for row in rows).encode("ascii")


def notices(movement: Movement) -> list[str]:
    """Return what the user must know in order to use the rows."""
    messages = [
        "Paste the rows into a Simple movement. "
        "The columns are table, round, NS, EW, first board and last board."
    ]
    one_section = as_one_section(movement)
    if one_section is not movement:
        messages.append("Tables and pairs are numbered on through the sections.")
        messages += names_by_number(one_section)
    if one_section.winners == 2:
        messages.append(
            "NS and EW have the same numbers here: see that the event is set up that way."
        )
    if fill_field(one_section).phantom:
        messages.append("A sit-out has no row. Add the missing pair in Magic Contest, if it asks.")
    return messages
