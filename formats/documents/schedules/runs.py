"""Group blocks into runs. A run gives the whole schedule once, as all the table cards do."""

from collections.abc import Sequence
from itertools import pairwise, zip_longest

from movesmith.formats.documents.schedules.blocks import Block
from movesmith.formats.documents.schedules.fields import AXES, PAIRS
from movesmith.formats.documents.schedules.guide_cards import is_guide_card
from movesmith.formats.documents.schedules.versions import Form


def form_of(block: Block) -> Form:
    """Return the way in which a block sets its seatings out."""
    if is_guide_card(block):
        return Form.GUIDE_CARD
    if block.rows[0].line.in_grid:
        return Form.GRID
    return Form.CARD if block.axis == "table" else Form.LISTING


def split_into_runs(blocks: Sequence[Block]) -> list[list[Block]]:
    """Start a new run wherever the form changes, or a run's first row comes again."""
    blocks = _without_second_printings(blocks)
    runs: list[list[Block]] = []
    first_places: dict[int, object] = {}  # by section
    for block, following in zip_longest(blocks, blocks[1:]):
        section, first_place = block.label["section"], _first_place(block)
        comes_again = first_places.get(section) == first_place
        starts_again = comes_again and not _is_mislabelled(block, following, runs[-1])
        if not runs or starts_again or not _are_alike(block, runs[-1][0]):
            runs.append([])
            first_places.clear()
        runs[-1].append(block)
        first_places.setdefault(section, first_place)
    return runs


def _without_second_printings(blocks: Sequence[Block]) -> list[Block]:
    """Drop a card that repeats the one before, as it may in order to be read from both sides."""
    kept = list(blocks[:1])
    for before, block in pairwise(blocks):
        has_same_label = block.axis and before.label == block.label
        if has_same_label and _fields_of(before) == _fields_of(block):
            before.lines |= block.lines
        else:
            kept.append(block)
    return kept


def _fields_of(block: Block) -> list[dict[str, int]]:
    return [row.fields for row in block.rows]


def _are_alike(block: Block, first: Block) -> bool:
    """Say whether a block may be in the run that starts with `first`.

    A card or a round with lines to itself goes with those that stand side by side, and so look
    like a grid, unless it starts again from table 1.
    """
    if block.axis != first.axis or is_guide_card(block) != is_guide_card(first):
        return False
    only_one_is_a_card = (form_of(block) is Form.CARD) != (form_of(first) is Form.CARD)
    return not (only_one_is_a_card and block.label.get("table") == 1)


def _first_place(block: Block) -> object:
    """Return something that is equal for two blocks only if they start at the same seating."""
    row = block.rows[0].fields
    if block.axis == "pair":
        return [block.label.get(role) for role in ("pair", "seat", *PAIRS)], row.get("round")
    owner = row.get("pair") if is_guide_card(block) else None
    return owner, [row.get(axis, 1) for axis in AXES]


def _is_mislabelled(block: Block, following: Block | None, run: list[Block]) -> bool:
    """Say whether a second card for table 1 is only a slip, since no second table 2 follows."""
    if block.axis != "table" or len(block.rows) != len(run[0].rows) or len(block.rows) < 2:
        return False
    next_table = 0
    if following and following.axis == "table":
        next_table = following.label.get("table", 0)
    if next_table == 2 or any(each.label.get("table") == next_table for each in run):
        return False
    return len(run) > 1 or next_table > 2
