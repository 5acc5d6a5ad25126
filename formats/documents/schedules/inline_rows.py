"""Read rows that are under no headings, and so name their own parts or use the usual order."""

import re

from movesmith.formats.documents.schedules.blocks import BlockBuilder
from movesmith.formats.documents.schedules.fields import (
    AXES,
    DASHED,
    GUESSED,
    PAIRS,
    PLACES,
    UNSURE,
    Fields,
    has_all,
    has_any,
    is_complete,
    read_marked,
    roles_in,
)
from movesmith.formats.documents.schedules.token_lines import TokenLine
from movesmith.formats.documents.schedules.tokens import Token, shape
from movesmith.formats.documents.schedules.usual_order import (
    read_in_usual_order,
    split_bare_seatings,
)

MOST_TOKENS = 1500  # in a line


def names_its_pairs(line: TokenLine) -> bool:
    """Say whether a line marks a pair, as in 'NS 1', '5 EW', 'v 5' or 'A v B'."""
    return bool(re.search("[NE]P?n|n[NE]|OP?n|[at]O[at]", line.shape))


def add_inline_rows(line: TokenLine, builder: BlockBuilder, *, among_headed_rows: bool) -> bool:
    """Add a line's seatings, or the part of one that it holds, if all of it is understood.

    Return whether it was.
    """
    tokens = _without_remarks(line)
    kinds = shape(tokens)
    if not tokens or "z" in kinds or "?" in kinds or len(tokens) > MOST_TOKENS:
        return False
    rows = _read_rows(line, tokens, builder)
    if not rows:
        return False
    first = rows[0]
    has_remark = len(tokens) < len(line.tokens) or line.text.endswith(".")
    must_be_complete = among_headed_rows or (has_remark and not line.in_grid)
    if must_be_complete and not is_complete(builder.known(first) | first):
        return False
    if among_headed_rows and not (has_all(first, PAIRS) or "opp" in first):
        return False

    # 'Round 1: 1 v 2, 3 v 4' is a label and then its rows.
    label = {}
    if len(rows) > 1:
        label = {role: first[role] for role in first if role in PLACES and role not in rows[1]}
    if label:
        builder.add_label(label, line)
        rows[0] = {role: value for role, value in first.items() if role not in label}
    for fields in rows:
        if is_complete(builder.known(fields) | fields) and not roles_in(fields).issubset(PLACES):
            builder.close_labels_replaced_by(fields, boards_too=False)
            builder.add_row(fields, line)
        else:
            builder.add_label(fields, line)
    if label and tokens[0].kind == "n":  # The next line's first number is its own label.
        builder.close_labels_replaced_by(label)
    return True


def _without_remarks(line: TokenLine) -> list[Token]:
    """Return the tokens without any time of day, or words after the seating.

    Return none if leaving the words out would lose a value.
    """
    if line.in_grid:
        return line.tokens
    tokens = [each for each in line.tokens if not _is_a_time(each)]
    remark = re.search("[wG].*", shape(tokens))  # from the first word on
    if not remark:
        return tokens
    ends_a_range = re.fullmatch("[wG]n", remark[0])  # the "hasta 16" of "9 hasta 16"
    has_a_seating = re.search("nOn|[NE]n.*[NE]n", remark[0])  # "then 3 v 4"
    return [] if ends_a_range or has_a_seating else tokens[: remark.start()]


def _is_a_time(token: Token) -> bool:
    return token.kind == "w" and token.text[0].isdecimal() and ":" in token.text


def _read_rows(line: TokenLine, tokens: list[Token], builder: BlockBuilder) -> list[Fields]:
    """Return the fields of each seating on the line, or nothing if any is not understood."""
    parts = read_marked(tokens)
    marked = parts[0].fields
    known = set(builder.known(line.stub_fields | marked) | line.stub_fields)
    if len(parts) == 1 and not has_all(known.union(marked), AXES):
        is_on_a_card = "table" in known and "table" not in marked
        if not is_on_a_card or len(parts[0].bare) >= 6:
            parts = split_bare_seatings(parts[0])

    # Only the first seating can start with its round or its table, and then it is the longer.
    may_start_with_axes = len(parts) == 1 or len(parts[0].bare) > len(parts[1].bare)
    with_axes = known.union(AXES)
    readings = [read_in_usual_order(parts[0], known if may_start_with_axes else with_axes)]
    readings += [read_in_usual_order(part, with_axes) for part in parts[1:]]
    rows = [each for each in readings if each]
    if len(rows) < len(readings):
        return []

    first = rows[0]
    if roles_in(first) & roles_in(line.stub_fields):
        return []
    if not line.in_grid:
        is_only_a_number = "lone" in first and not has_any(first, (*PAIRS, "opp"))
        if is_only_a_number and "B" not in line.shape:
            return []
        if "ns" in first and not has_any(marked, (*PAIRS, "opp")):
            if not (is_complete(builder.known() | first) or DASHED in first):
                return []
            if has_all(first, AXES) and not has_any(marked, AXES):
                first[UNSURE] = 1
            first[GUESSED] = 1
    rows[0] = line.stub_fields | first
    return rows
