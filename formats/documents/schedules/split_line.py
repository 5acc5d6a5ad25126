"""Split a line among a band's lanes, by where its pieces stand or by how they are written."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from movesmith.formats.documents.schedules.bands import STUB, Band, SplitLine
from movesmith.formats.documents.schedules.token_lines import TokenLine
from movesmith.formats.documents.schedules.tokens import (
    Token,
    as_snippet,
    count_values,
    shape_of_snippets,
    shape_of_text,
)
from movesmith.formats.sources.pages import Snippet


def split_line(band: Band, line: TokenLine) -> SplitLine | None:
    """Split a line in whichever way is surest, or return None if it fits in no way.

    Tabs and spaces that were typed to line things up often do not, so position may come last.
    """
    by_position = split_by_position(band, line)
    has_idle_cells = "z" in line.shape and len(line.snippets) > band.lanes
    is_only_words = count_values(line.tokens) == 0 and "N" not in line.shape
    is_position_sure = band.has_asides or has_idle_cells or is_only_words
    if by_position and (is_position_sure or _lanes_are_alike(band, by_position)):
        return by_position
    has_a_cell_for_each_lane = line.in_cells and len(line.snippets) == band.lanes
    if has_a_cell_for_each_lane and not band.stub and not line.is_like_a_row:
        return {lane: [snippet] for lane, snippet in enumerate(line.snippets)}
    return split_by_shape(band, line) or by_position


def _lanes_are_alike(band: Band, parts: SplitLine) -> bool:
    shapes = {shape_of_snippets(parts.get(lane, [])) for lane in range(band.lanes)}
    return len(shapes) == 1 and "" not in shapes


def split_by_position(band: Band, line: TokenLine) -> SplitLine | None:
    """Split a line at the lanes' edges, or return None if a snippet lies across one."""
    is_one_piece = len(line.snippets) == 1 and count_values(line.tokens) > 4 and line.is_like_a_row
    if not band.edges or (is_one_piece and band.stub):
        return None

    def lane_at(x: float) -> int:
        for edge, lane in reversed(band.edges):
            if x >= edge:
                return lane
        return STUB if band.stub else 0

    parts: SplitLine = {}
    for snippet in line.snippets:
        margin = min((snippet.right - snippet.left) / 5, 0.5 if line.in_cells else 10)
        lane = lane_at(snippet.left + margin)
        if lane != lane_at(snippet.right - margin) and "z" not in shape_of_text(snippet.text):
            return None
        parts.setdefault(lane, []).append(snippet)
    return parts


def split_by_shape(band: Band, line: TokenLine) -> SplitLine | None:
    """Split a line into a stub and then lanes that are all written alike, or that say 'bye'."""
    tokens = line.tokens
    ignored = "w-" if line.shape.count("p") == band.lanes else "wp-"
    counted = [index for index, token in enumerate(tokens) if token.kind not in ignored]
    kinds = "".join(tokens[index].kind for index in counted).replace("d", "r")
    counted.append(len(tokens))
    stub_after = band.stub_after if line.has_numbers else 0
    for division in _even_divisions(band, kinds, stub_after):
        bounds = [counted[min(position, len(kinds))] for position in division]
        splits_a_cell = any(tokens[index].cell == tokens[index - 1].cell for index in bounds[1:-1])
        is_two_lone_values = band.lanes == 2 and division[1] - division[0] == 1
        trusts_cells = line.in_cells or is_two_lone_values
        if splits_a_cell and trusts_cells and band.edges and len(line.snippets) > 1:
            continue
        parts = {
            lane: _snippets_of(line, tokens[start:end])
            for lane, (start, end) in enumerate(pairwise(bounds))
        }
        parts[STUB] = _snippets_of(line, tokens[: bounds[0]] + tokens[bounds[-1] :])
        return parts
    return None


def _even_divisions(band: Band, kinds: str, stub_after: int) -> Iterator[list[int]]:
    """Yield each way to divide a shape evenly, as where each lane starts and the last one ends."""
    usual = len(band.stub) - band.stub_after
    stub_lengths = [0]
    if band.stub:
        stub_lengths = [usual, usual + 1, usual + 2, *reversed(range(usual))]
    for stub_length in stub_lengths:
        body = kinds[stub_length : len(kinds) - stub_after]
        in_play = body.replace("z", "")
        lanes_in_play = max(band.lanes - body.count("z"), 1)
        one_lane = in_play[: len(in_play) // lanes_in_play]
        lanes = re.findall(f"z|{re.escape(one_lane)}", body) if one_lane else []
        fits = len(lanes) == band.lanes and "".join(lanes) == body
        values_in_stub = sum(kind in "nr" for kind in kinds[:stub_length])
        if fits and values_in_stub <= usual:
            yield list(accumulate(map(len, lanes), initial=stub_length))


def _snippets_of(line: TokenLine, tokens: Sequence[Token]) -> list[Snippet]:
    """Return the snippets that hold these tokens, cut down where they hold others too."""
    snippets = []
    for cell, group in groupby(tokens, lambda token: token.cell):
        wanted, snippet = list(group), line.snippets[cell]
        is_whole = len(wanted) == sum(each.cell == cell for each in line.tokens)
        snippets.append(snippet if is_whole else as_snippet(wanted, snippet.left))
    return snippets
