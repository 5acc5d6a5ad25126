"""Put rows into blocks, under their labels. A label holds until one of its roles comes again."""

from dataclasses import dataclass, field

from movesmith.formats.documents.schedules.fields import (
    AXES,
    BOARDS,
    PAIRS,
    PLACES,
    Fields,
    has_all,
    has_any,
    roles_in,
)
from movesmith.formats.documents.schedules.headed_rows import Destinations
from movesmith.formats.documents.schedules.token_lines import TokenLine
from movesmith.formats.lines import LineNumber


@dataclass
class Row:
    """A Row is one seating as it is written, with all that its labels add."""

    fields: Fields
    line: TokenLine
    destinations: Destinations = field(default_factory=dict)


@dataclass
class Block:
    """A Block is the rows under one label, such as one table's card."""

    axis: str  # "table" for a card, "round" for a listing, "pair" for a guide card, or none
    label: Fields
    first_line: LineNumber
    rows: list[Row] = field(default_factory=list)
    # For each line of words on the card, this has how many rows are above it.
    notes: dict[LineNumber, int] = field(default_factory=dict)
    breaks: set[int] = field(default_factory=set)
    lines: set[LineNumber] = field(default_factory=set)  # that are read, and so are no prose


@dataclass(eq=False)
class Label:
    """A Label holds for the rows below it. So do the first lines of a seating that has several."""

    fields: Fields
    line: TokenLine
    has_rows: bool = False
    block: Block | None = None
    notes: list[LineNumber] = field(default_factory=list)

    @property
    def heads_a_guide_card(self) -> bool:
        """Say whether it names one pair as a card's owner, as 'Pair 3' does and 'NS 3' may."""
        if "pair" in self.fields:
            return True
        names_one_seat = ("ns" in self.fields) != ("ew" in self.fields)
        return names_one_seat and "round" not in self.fields and not self.line.in_grid


class BlockBuilder:
    """A BlockBuilder is given labels and rows in the order of reading, and makes blocks of them."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.current_block: Block | None = None
        self.labels: list[Label] = []  # those that still hold, the outermost first
        self.section = 1
        self.row_above: Fields = {}  # the last row under this label
        self.is_after_row = False  # There has been a row, and no label since.

    def known(self, beside: Fields | None = None) -> Fields:
        """Return what the labels say that would still hold beside these fields.

        A pair holds for one row only, unless the card is its own.
        """
        replaced = roles_in(beside or {}).difference(BOARDS)
        known: Fields = {}
        for label in self.labels:
            if not replaced.isdisjoint(label.fields):
                break
            spent = PAIRS if label.has_rows and not label.heads_a_guide_card else ()
            known |= {role: value for role, value in label.fields.items() if role not in spent}
        return known

    def add_label(self, fields: Fields, line: TokenLine) -> None:
        """Add a label, in place of those that it ends."""
        fields = dict(fields)
        section = fields.pop("section", self.section)
        if section != self.section:
            with_rows = (depth for depth, label in enumerate(self.labels) if label.has_rows)
            self.close_labels(next(with_rows, len(self.labels)))
            self.section = section
        replaced_one = self.close_labels_replaced_by(fields)
        # After rows, a label of a new kind starts another version of the schedule.
        new_version_roles = PLACES if line.in_grid else (*PLACES, *PAIRS)
        if not replaced_one and self.is_after_row and has_any(fields, new_version_roles):
            self.close_labels()
        if fields:
            self.labels.append(Label(fields, line))
        self.is_after_row = False
        if has_any(fields, PLACES):
            self.row_above = {}

    def close_labels_replaced_by(self, fields: Fields, *, boards_too: bool = True) -> bool:
        """Close the first label with one of these roles, and all after it. Say if there was one."""
        roles = roles_in(fields)
        if not boards_too:
            roles = roles.difference(BOARDS)
        for depth, label in enumerate(self.labels):
            if roles & roles_in(label.fields):
                self.close_labels(depth)
                return True
        return False

    def close_labels(self, depth: int = 0) -> None:
        """Close all but the outermost `depth` labels.

        A seating that was begun and never finished becomes a row that lacks something.
        """
        if len(self.labels) > depth and self._is_unfinished_seating(self.labels[-1]):
            unfinished = self.labels.pop()
            self.add_row(unfinished.fields, unfinished.line)
        del self.labels[depth:]

    def _is_unfinished_seating(self, label: Label) -> bool:
        if label.has_rows or roles_in(label.fields).issubset(PLACES):
            return False
        known = self.known()
        if label.line.in_grid:
            return "round" in known and has_any(known, ("table", "pair"))
        return has_all(known, PAIRS) and has_any(known, AXES)

    def add_row(
        self, own: Fields, line: TokenLine, destinations: Destinations | None = None
    ) -> None:
        """Add a row to its block, with its own fields and those of its labels."""
        fields = {"section": self.section}
        for each in self.labels:
            fields |= each.fields
        if has_any(own, BOARDS):
            for role in (*BOARDS, "last"):
                fields.pop(role, None)
        fields |= own
        label = self._label_of_block(own)
        if not label and has_any(fields, AXES):
            above = {axis: self.row_above[axis] for axis in AXES if axis in self.row_above}
            fields = above | fields

        block = self._block_under(label, fields["section"], line)
        block.rows.append(Row(fields, line, destinations or {}))
        block.lines.add(line.number)
        for each in self.labels:
            each.has_rows = True
            if "w" not in each.line.shape:
                block.lines.add(each.line.number)
        self.current_block = block
        self.row_above = fields
        self.is_after_row = True

    def _label_of_block(self, own: Fields) -> Label | None:
        """Return the outermost label that says whose card, or which round, this row is on."""
        may_be_on_guide_card = "pair" not in own and (has_all(own, AXES) or not has_all(own, PAIRS))
        for label in self.labels:
            gives_an_axis = any(axis in label.fields and axis not in own for axis in AXES)
            if gives_an_axis or (may_be_on_guide_card and label.heads_a_guide_card):
                return label
        return None

    def _block_under(self, label: Label | None, section: int, line: TokenLine) -> Block:
        """Return the block for a row under this label, starting a new one if need be."""
        block = None
        if label:
            block = label.block
        elif self.current_block and not self.current_block.axis:
            block = self.current_block
        if block and block.label["section"] == section:
            return block
        block = Block("", {"section": section}, line.number)
        if label:
            block.axis = next((axis for axis in ("table", "round") if axis in label.fields), "pair")
            block.label |= label.fields
            block.first_line = label.line.number
            block.notes = dict.fromkeys(label.notes, 0)
            label.block = block
        self.blocks.append(block)
        return block

    def add_note(self, line: LineNumber) -> None:
        """Record that a line of words is on the current card."""
        if self.current_block and self.is_after_row:
            self.current_block.notes[line] = len(self.current_block.rows)
        elif self.labels:
            self.labels[-1].notes.append(line)
