"""Read a pair's own card, which says where it sits in each round, and against whom."""

from movesmith.formats.documents.schedules.blocks import Block
from movesmith.formats.documents.schedules.fields import PAIRS, Fields, has_any
from movesmith.models.errors import InputError

GUIDE_LACKS_TABLES = (
    "this is a team's or a pair's own card, but it does not give the tables. Give every table's "
    "card, or put it in words: '5 teams', then 'Set out 6 boards per table. For each round, EW go "
    "down 2 tables, boards go down 1 table.'"
)


def is_guide_card(block: Block) -> bool:
    """Say whether a block has a pair for its label, or rows that speak of one pair each."""
    if block.axis == "pair":
        return True
    first_rows = (row.fields for row in block.rows[:3])
    return any("pair" in fields and has_any(fields, ("opp", "seat")) for fields in first_rows)


def as_table_row(fields: Fields, label: Fields) -> tuple[Fields, int]:
    """Return a guide card's row as a table's card would have it, and the seat of its owner."""
    label_seat = next((seat for seat, role in enumerate(PAIRS) if role in label), None)
    owner = fields.get("pair", 0) if label_seat is None else label[PAIRS[label_seat]]
    seats_named = [seat for seat, role in enumerate(PAIRS) if role in fields]
    if "table" not in fields:
        if "pair" not in fields or len(seats_named) != 1:
            raise InputError(GUIDE_LACKS_TABLES)
        # Here '3 NS' is a table and a seat, and not a pair.
        fields = fields | {"table": fields[PAIRS[seats_named[0]]], "seat": seats_named[0]}
    if len(seats_named) == 2:
        if label_seat is not None:
            return fields, label_seat
        return fields, 1 if fields["ew"] == owner else 0

    seat = fields.get("seat", label_seat)
    if seat is None:
        raise InputError("this guide card does not say NS or EW. Add it to the table: '3 NS'.")
    row = {role: value for role, value in fields.items() if role not in PAIRS}
    row[PAIRS[seat]] = owner
    if "opp" in fields:
        row[PAIRS[1 - seat]] = fields["opp"]
    return row, seat
