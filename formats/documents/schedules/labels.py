"""Read the labels that say whose card it is, or which round: 'Table 3', or 'Howell, pair 2'."""

import re
from collections.abc import Iterator, Sequence

from movesmith.formats.documents.schedules.fields import AXES, Fields, has_all, has_any, read_marked
from movesmith.formats.documents.schedules.headings import Heading, heading_at
from movesmith.formats.documents.schedules.token_lines import TokenLine
from movesmith.formats.sheet import section_number

LONGEST_LABEL = 90  # characters

# For example "Section B" or "For section 2: the red tables".
SECTION = re.compile(r"(?:for )?section (\d{1,3}|[a-z])(?:\.|(?:[:,;]| [-·(]).{0,60})?", re.I)
# For example the "with " of "shares with table 3", after which comes some other card's label.
ABOUT_ANOTHER = (
    r"\b(?:shar\w+|relay|stand|skip|between|beside|near|from|with|after|before|at|in|on|to|and"
    r"|except|until)\W+"
)
# For example "Section A Table 3", "NS pair 2" or "2 EW".
_PLAIN_LABEL = re.compile("(?:X[na])?(?:[RT]n|[NE]P?n|P?n[NE]|Pn)(?:X[na])?|X[na]")
# For example "At table 3", "then table 3." or "Pairs 8".
_STARTS_AS_PROSE = re.compile(r"(?i:at|on|in)\b|[a-z].*\.$|(?i:pairs|teams)\b")
# For example "Table 3 Howell" or "Section A pair 2 guide".
_STARTS_WITH_LABEL = re.compile("(?:X[na])?(?:[RT]n|[NE]?Pn)[^nr]")
# For example the "table 3" of "Howell, table 3", but not of "go to table 3".
_LABEL_IN_TITLE = re.compile("(?<!G)(?:[RT]n|[NE]P?n|Pn[NE]?)")


def is_plain_label(line: TokenLine) -> bool:
    """Say whether a line is a label and nothing else."""
    kinds = line.shape
    if re.search(r"\bof \d+$", line.text):  # "Table 3 of 7"
        kinds = kinds[:-1]
    return bool(_PLAIN_LABEL.fullmatch(kinds)) and not _STARTS_AS_PROSE.match(line.text)


def read_label(
    line: TokenLine, below: Sequence[TokenLine], open_heading: Heading | None
) -> Fields | None:
    """Return what a label says. One in a title counts only if rows that need it come next."""
    section = SECTION.fullmatch(line.text)
    if section and not re.search("[RT]n", line.shape):  # as in "Section A, table 3"
        return {"section": section_number(section[1])}
    if len(line.text) > LONGEST_LABEL or not line.has_numbers or line.stub_fields:
        return None
    if is_plain_label(line):
        is_part_of_a_cell = line.in_grid and line.shape[0] in "NEn" and not _heading_below(below)
        return None if is_part_of_a_cell else read_marked(line.tokens)[0].fields
    if line.shape == "n":
        return _read_bare_table_number(line, below, open_heading)
    if "w" in line.shape:
        return _read_label_in_title(line, below, open_heading)
    return None


def _read_bare_table_number(
    line: TokenLine, below: Sequence[TokenLine], open_heading: Heading | None
) -> Fields | None:
    """Read the label of a table's mat, which may show just its number."""
    heading = _heading_below(below)
    heads_a_card = heading and "round" in heading.roles and "table" not in heading.roles
    if heads_a_card and not line.in_grid and (line.after_blank or not open_heading):
        return {"table": line.tokens[0].numbers[0]}
    return None


def _read_label_in_title(
    line: TokenLine, below: Sequence[TokenLine], open_heading: Heading | None
) -> Fields | None:
    heading_below = _heading_below(below)
    if line.is_like_a_row and line.has_any("NEO"):
        return None  # It is a seating.
    starts_with_label = bool(_STARTS_WITH_LABEL.match(line.shape))
    if not heading_below:
        has_rows = line.in_grid or any(each.is_like_a_row or each.in_grid for each in below[:1])
        if not has_rows or not (starts_with_label or line.shape.endswith("Tn")):
            return None

    heading = heading_below or open_heading
    columns = heading.roles if heading else []
    may_be_guide_card = (
        has_any(columns, ("opp", "seat"))
        or (has_all(columns, AXES) and "ew" not in columns)
        or (starts_with_label and not heading_below)
    )
    whole_title = read_marked(line.tokens)[0].fields
    for label in _labels_in_title(line):
        axes = [axis for axis in AXES if axis in label]
        if has_any(columns, axes) or not (axes or may_be_guide_card):
            continue
        also_kept = ["section"]
        if starts_with_label:
            also_kept += ["first", "last"]
        if not axes:
            also_kept.append("seat")
        return label | {role: whole_title[role] for role in also_kept if role in whole_title}
    return None


def _heading_below(below: Sequence[TokenLine]) -> Heading | None:
    for index, line in enumerate(below[:4]):
        if is_plain_label(line) or line.is_like_a_row:
            break
        if heading := heading_at(below[index:]):
            return heading
    return None


def _labels_in_title(line: TokenLine) -> Iterator[Fields]:
    for match in _LABEL_IN_TITLE.finditer(line.shape):
        tokens = line.tokens[match.start() : match.end()]
        number = next(each.text for each in tokens if each.kind == "n")
        in_text = re.search(rf"{re.escape(tokens[0].text)}\D{{0,16}}{number}\b", line.text)
        text_before = line.text[: in_text.start()] if in_text else ""
        names_the_event = any(each.text.lower() in ("pairs", "teams") for each in tokens)
        if not names_the_event and not re.search(f"(?i){ABOUT_ANOTHER}$", text_before):
            yield read_marked(tokens)[0].fields
