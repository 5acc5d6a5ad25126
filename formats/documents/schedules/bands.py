"""Find where cards, rounds or a grid's columns start to stand side by side.

A band is the rows that are so divided, and a lane is one card or column of it. The stub is a
grid's first columns, which belong to every lane. `lanes` then reads the band's rows.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from movesmith.formats.documents.schedules.headings import heading_at
from movesmith.formats.documents.schedules.label_rows import (
    ROLE_OF_MARKER,
    LabelRow,
    read_label_row,
    read_number_row,
)
from movesmith.formats.documents.schedules.token_lines import TokenLine
from movesmith.formats.documents.schedules.tokens import shape_of_text
from movesmith.formats.sources.pages import Snippet

# Lanes count from 0, and these two numbers stand for the columns that are in no lane.
STUB = -1
ASIDE = -2
SAMPLE = 30  # So many rows show where the lanes part.
STUB_ROLES = ROLE_OF_MARKER | {"B": "boards", "S": "set", "X": "section"}
_MARKER_WORDS = {"N": "NS", "E": "EW", "B": "Boards", "S": "Set"}
# For example "Round NS EW Boards  Round NS EW Boards".
_REPEATED_HEADINGS = re.compile(r"w*([RTNEBSP])(?:(?!\1).){2,}(?:\1(?:(?!\1).){2,})+")

SplitLine = dict[int, list[Snippet]]  # a line's snippets by lane, or under STUB or ASIDE


@dataclass
class Band:
    """A Band is some rows that are divided alike into lanes."""

    lanes: int
    label_shape: str = ""  # none, if it is known only by its headings
    # Where they are known, these are the left edges of the lanes, each with its lane.
    edges: list[tuple[float, int]] = field(default_factory=list)
    stub: list[str] = field(default_factory=list)  # the roles of the stub's columns
    stub_after: int = 0  # how many of those come after the lanes
    has_headings: bool = False
    has_asides: bool = False  # It has other columns among its lanes.
    implied_marker: str = ""  # what a lone number in a cell is, such as "EW"
    is_unsure: bool = False  # whether its lanes are rounds or tables
    rows: list[tuple[TokenLine, SplitLine]] = field(default_factory=list)


def band_under_labels(
    line: TokenLine, above: Sequence[TokenLine], below: list[TokenLine]
) -> Band | None:
    """Return the band that starts here, if the line is a row of labels."""
    first_row_shape = next((each.shape for each in below if each.has_numbers), "")
    label_row = read_label_row(line) or read_number_row(line, above[-1:], first_row_shape)
    if not label_row:
        return None
    band = Band(len(label_row.labels), label_row.label_shape, is_unsure=label_row.is_unsure)
    band.rows = [(line, dict(enumerate(label_row.labels)))]
    band.implied_marker = _implied_marker(label_row, above[-1:])

    before_rows = takewhile(lambda each: not each.is_like_a_row, below[:5])
    headings = [each for each in before_rows if not each.has_numbers]
    first_headings, corner = _first_heading_of_each_lane(headings, band.lanes)
    if headings and not first_headings:
        is_too_short = len(headings[0].shape) < 3 * band.lanes
        if is_too_short and heading_at(headings[:1]):
            return None  # It is one card, whose title names another.
    band.has_headings = bool(first_headings)
    anchors = first_headings or [label[0] for label in label_row.labels]

    beside = sorted(label_row.others + corner, key=lambda each: each.left)
    for heading in beside:
        roles = _stub_roles(heading, band)
        band.stub = list(dict.fromkeys(band.stub + roles))
        if roles and heading.left > anchors[-1].left:
            band.stub_after += 1
    if not band.stub and not _lanes_are_whole_cards(first_headings, below, band.lanes):
        band.stub = ["table" if band.label_shape == "Rn" else "round"]

    if len({each.left for each in anchors}) == band.lanes:
        other_columns = _other_columns(band, line, beside, anchors[0].left)
        band.has_asides = bool(other_columns)
        marks = [(each, STUB if _stub_roles(each, band) else ASIDE) for each in other_columns]
        marks += [(anchor, lane) for lane, anchor in enumerate(anchors)]
        band.edges = _find_edges(band, marks, below)
    return band


def band_under_headings(line: TokenLine, below: list[TokenLine]) -> Band | None:
    """Return the band that starts here, if the line has the same headings several times over.

    This finds the cards whose titles are not a row of labels.
    """
    match = _REPEATED_HEADINGS.fullmatch(line.shape)
    if line.has_numbers or not match or not heading_at([line]):
        return None
    first_headings = [line.snippets[each.cell] for each in line.tokens if each.kind == match[1]]
    band = Band(len(first_headings), has_headings=True)
    if len(set(first_headings)) == band.lanes:
        if any("G" in shape_of_text(each.text) for each in first_headings):
            return None
        marks = [(heading, lane) for lane, heading in enumerate(first_headings)]
        band.edges = _find_edges(band, marks, [line, *below])
    return band


def _stub_roles(heading: Snippet, band: Band) -> list[str]:
    kinds = shape_of_text(heading.text)
    if kinds.count("w") > 1 or "G" in kinds:
        return []
    return [
        STUB_ROLES[each] for each in kinds if each in STUB_ROLES and each not in band.label_shape
    ]


def _other_columns(
    band: Band, line: TokenLine, beside: list[Snippet], first_lane: float
) -> list[Snippet]:
    """Return the headings that are in no lane, and whose columns need edges of their own."""
    others = []
    if not band.has_headings:
        others += [each for each in beside if each.left > first_lane]
    on_left = [each for each in beside if each.left < first_lane and each.text]
    in_stub = [each for each in on_left if _stub_roles(each, band)]
    if 0 < len(in_stub) < len(on_left) and len(line.snippets) > 1 and line.in_cells:
        others += on_left
    return others


def _lanes_are_whole_cards(
    first_headings: list[Snippet], below: list[TokenLine], lanes: int
) -> bool:
    """Say whether each lane has its own column of rounds or tables, so that there is no stub."""
    if first_headings:
        return shape_of_text(first_headings[0].text) in ("R", "T", "RT", "")
    first_row = next((each.shape for each in below if each.is_like_a_row), "")
    # For example "1 1 2 3-4  1 3 4 5-6", with two lanes.
    return bool(re.fullmatch(rf"([RT]?n.{{3,}})\1{{{lanes - 1}}}", first_row))


def _first_heading_of_each_lane(
    headings: Sequence[TokenLine], lanes: int
) -> tuple[list[Snippet], list[Snippet]]:
    """Return the heading with which each lane starts, and any headings before the first lane."""
    markers: list[tuple[Snippet, str]] = []
    for line in headings:
        if line.shape.count("w") > 4 * lanes:
            continue
        for token in line.tokens:
            if token.kind in "RTNEBSODP":
                markers.append((line.snippets[token.cell]._replace(text=token.text), token.kind))
    markers.sort(key=lambda marker: marker[0].left)
    times = Counter(kind for _, kind in markers)
    first_kind = next((kind for kind in times if times[kind] == lanes), None)
    in_every_lane = [kind for kind in times if times[kind] >= lanes]
    if not first_kind or len(in_every_lane) < 2:
        return [], []
    before_lanes = takewhile(lambda marker: marker[1] != first_kind, markers)
    corner = [snippet._replace(left=snippet.left - 0.5) for snippet, _ in before_lanes]
    return [snippet for snippet, kind in markers if kind == first_kind], corner


def _implied_marker(label_row: LabelRow, above: Sequence[TokenLine]) -> str:
    """Return what a grid's lone numbers are, if it has a title such as 'EW pairs'."""
    words = set()
    for title in [each.text for each in label_row.others] + [each.text for each in above]:
        kinds = shape_of_text(title) if len(title) < 60 else ""
        if "G" not in kinds:
            words |= {_MARKER_WORDS[kind] for kind in kinds if kind in _MARKER_WORDS}
    return words.pop() if len(words) == 1 else ""


def _find_edges(
    band: Band, marks: list[tuple[Snippet, int]], rows: list[TokenLine]
) -> list[tuple[float, int]]:
    """Return each lane's left edge, given a heading or a label in each.

    An edge goes through as few snippets as it can, and then is as near to its mark as it can be.
    """
    in_band = takewhile(lambda row: not read_label_row(row), rows)
    snippets = [snippet for row in in_band for snippet in row.snippets]
    edges: list[tuple[float, int]] = []
    leftmost = float("-inf")
    for mark, lane in sorted(marks, key=lambda each: each[0].left):
        if band.has_headings and edges:
            leftmost = (leftmost + mark.left) / 2
        lefts = {each.left for each in snippets if leftmost < each.left < mark.left}
        candidates = sorted(lefts | {mark.left})[-SAMPLE:]
        crossings = {x: sum(each.left < x < each.right for each in snippets) for x in candidates}
        edges.append((min(candidates, key=lambda x: (crossings[x], -x)), lane))
        leftmost = mark.right
    return edges
