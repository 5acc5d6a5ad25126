"""Read the values that have no marker and no heading, in the usual order.

That order is round, table, NS, EW and boards, less whatever is known already.
"""

import re
from collections.abc import Collection, Iterator

from movesmith.formats.documents.schedules.fields import (
    AXES,
    PAIRS,
    Fields,
    PartialRow,
    has_any,
    read_as,
    roles_in,
)
from movesmith.formats.documents.schedules.tokens import shape

Spans = dict[str, tuple[int, int]]  # where the "leading" numbers, the "pairs" and the "boards" are

# Each may follow a round, a table or both. O stands for pairs that had markers.
_ORDERS = [
    re.compile(f"(?P<leading>n{{0,2}}){order}")
    for order in (
        "O+(?P<boards>[rdap]|n+|ar|ra)?",  # "1 v 5  3-4"
        "(?P<boards>[rda])O+",  # "3-4  1 v 5"
        "(?P<pairs>nn|tt|aa|r)(?P<boards>[rdap]|ar|ra)",  # "1 5  3-4"
        "(?P<boards>[rda])(?P<pairs>nn)",  # "3-4  1 5"
        "(?P<boards>a)(?P<pairs>r)",  # "A  1-5"
        "(?P<pairs>r|tt|aa)(?P<boards>n)?",  # "1-5  2"
    )
]
# For example "1  4-1 A  2-3 A": perhaps a round, and then seatings that are written alike.
_SEVERAL_SEATINGS = re.compile(r"(?P<leading>n?)(?P<seating>r[anp]|nn[rapn]|rr|r)(?P=seating)+")


def read_in_usual_order(row: PartialRow, known: Collection[str]) -> Fields | None:
    """Return the row's fields with its bare values added, or None if those fit no order.

    `known` holds the roles that the lines above have given.
    """
    kinds = shape(row.bare)
    if not kinds.strip("O"):
        return row.fields
    given = {*known, *row.fields}
    missing_axes = [axis for axis in AXES if axis not in given]
    for spans in _possible_orders(kinds, given, len(missing_axes)):
        fields = _read_spans(row, spans, missing_axes)
        if fields is not None and not roles_in(fields) & roles_in(row.fields):
            return row.fields | fields
    return None


def _read_spans(row: PartialRow, spans: Spans, missing_axes: list[str]) -> Fields | None:
    bare, kinds = row.bare, shape(row.bare)
    leading = bare[slice(*spans.pop("leading", (0, 0)))]
    parts = [read_as(role, bare[start:end]) for role, (start, end) in spans.items()]
    if "boards" in spans and parts[-1] is None and kinds.endswith("nn") and "O" not in kinds:
        # The first and the last board have a column each.
        parts[-1] = {"first": bare[-2].numbers[0], "last": bare[-1].numbers[0]}
    if len(leading) > len(missing_axes):
        return None
    fields = {axis: token.numbers[0] for axis, token in zip(missing_axes, leading, strict=False)}
    for part in parts:
        if part is None:
            return None
        fields |= part
    return fields


def _possible_orders(kinds: str, given: set[str], missing_axes: int) -> Iterator[Spans]:
    """Yield each way in which values of these kinds might be divided, the likeliest first."""
    has_a_pair = has_any(given, (*PAIRS, "opp"))
    if "O" not in kinds and (has_a_pair or kinds in ("a", "p", "n", "d")):
        yield {"boards": (0, len(kinds))}
    on_guide_card = re.fullmatch("n?(O+)(.*)", kinds) if "pair" in given else None  # "2 v 5 3-4"
    if on_guide_card:
        spans = {"leading": (0, on_guide_card.start(1))}
        if on_guide_card[2]:
            spans["boards"] = on_guide_card.span(2)
        yield spans
    if set(kinds) == {"n"}:
        for leading in (missing_axes, 0):
            if 2 <= len(kinds) - leading <= 4:
                spans = {"leading": (0, leading), "pairs": (leading, leading + 2)}
                if len(kinds) > leading + 2:
                    spans["boards"] = (leading + 2, len(kinds))
                yield spans
    for order in _ORDERS:
        if match := order.fullmatch(kinds):
            yield {role: match.span(role) for role, text in match.groupdict().items() if text}


def split_bare_seatings(row: PartialRow) -> list[PartialRow]:
    """Split a round of bare seatings, such as '4-1 A 2-3 A', into a row for each."""
    match = _SEVERAL_SEATINGS.fullmatch(shape(row.bare))
    if not match:
        return [row]
    leading, width = len(match["leading"]), len(match["seating"])
    numbers = [number for each in row.bare[leading:] for number in each.numbers]
    if set(match["seating"]) == {"r"} and len(set(numbers)) == len(numbers):
        width = 1  # Everybody comes once, so none of these are boards.
    rows = [PartialRow(row.fields, row.bare[: leading + width])]
    for start in range(leading + width, len(row.bare), width):
        rows.append(PartialRow({}, row.bare[start : start + width]))
    return rows
