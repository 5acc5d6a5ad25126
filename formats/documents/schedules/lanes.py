"""Set cards, rounds or a grid's columns that stand side by side one after another.

After this, the rest of the package need only read from top to bottom. `bands` explains the words
band, lane and stub.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from movesmith.formats.documents.schedules.bands import (
    ASIDE,
    SAMPLE,
    STUB,
    STUB_ROLES,
    Band,
    SplitLine,
    band_under_headings,
    band_under_labels,
)
from movesmith.formats.documents.schedules.fields import (
    UNSURE,
    Fields,
    has_all,
    read_as,
    read_marked,
)
from movesmith.formats.documents.schedules.headings import heading_at
from movesmith.formats.documents.schedules.label_rows import TABLE_OR_ROUND, read_label_row
from movesmith.formats.documents.schedules.labels import is_plain_label
from movesmith.formats.documents.schedules.split_line import (
    split_by_position,
    split_by_shape,
    split_line,
)
from movesmith.formats.documents.schedules.token_lines import TokenLine
from movesmith.formats.documents.schedules.tokens import shape, shape_of_snippets, shape_of_text
from movesmith.formats.sources.pages import Snippet
from movesmith.models.errors import InputError

LONGEST_FOOTER = 12  # lines of words under cards
LONGEST_NOTE = 2  # lines of words within a grid
# For example the "NS" of a stub that says "Table 1 NS".
_MARKER_AT_END = re.compile("(?:NO?EP?|[NEO]P?|[RTBSD])$")
# For example "(1)", in a cell that plays table 1's boards.
_BOARDS_OF_TABLE = re.compile(r"\( ?(\d{1,3}) ?\)")


class _Stub(NamedTuple):
    """A _Stub is what a grid's first columns say of every cell in one row."""

    fields: Fields
    marker: str = ""  # that goes before each cell, such as "NS"


def unfold_lanes(page: list[TokenLine]) -> Iterator[TokenLine]:
    """Yield a page's lines, with each band's lanes one after another."""
    plain_lines: list[TokenLine] = []  # since the last band
    index = 0
    while index < len(page):
        line, below = page[index], page[index + 1 : index + SAMPLE]
        if line.has_numbers:
            band = band_under_labels(line, plain_lines, below)
        else:
            band = band_under_headings(line, below)
        end = None
        if band and not line.is_aside:
            end = _add_rows(band, page, index + 1 if band.label_shape else index)
        if not band or end is None:
            plain_lines.append(line)
            index += 1
            continue
        titles = [] if band.label_shape else _titles_above(band, plain_lines)
        band.rows[:0] = titles
        yield from plain_lines[: len(plain_lines) - len(titles)]
        yield from _lane_by_lane(band)
        plain_lines = []
        index = end
    yield from plain_lines


def _titles_above(band: Band, above: list[TokenLine]) -> list[tuple[TokenLine, SplitLine]]:
    """Return the lines above a band's headings, up to the one that has its labels."""
    titles: list[tuple[TokenLine, SplitLine]] = []
    for line in reversed(above[-2:]):
        if re.match("[nr]{2}", line.shape):  # "3 1 ...", the last row of the cards above
            break
        parts = split_by_position(band, line)
        if not parts:
            break
        titles.insert(0, (line, parts))
        if re.search("[RTPNE]n", line.shape):  # "Howell, table 1"
            return titles
    return []


def _add_rows(band: Band, page: list[TokenLine], start: int) -> int | None:
    """Add a band's rows, and return the index at which they end, or None if it has none."""
    end = None
    rows_kept = len(band.rows)
    prose_lines = 0
    for index, line in enumerate(page[start:], start):
        has_rows = end is not None
        below = page[index + 1 : index + 6]
        if (has_rows or band.label_shape) and _starts_something_else(band, line, below, has_rows):
            break
        parts = split_line(band, line)
        if not parts and has_rows and line.is_like_a_row and not (prose_lines or line.after_blank):
            raise InputError(
                f"line {line.number}: {line.text!r:.60} should give NS, EW and the boards, alike, "
                f"in each of {band.lanes} columns. Mend it, and write 'bye' in any empty cell."
            )
        is_row = False
        if parts:
            is_row = _has_values(band, line, parts)
            if is_row and not has_rows and _read_stub(band, line, parts) is None:
                return None
            is_after_note = has_rows and prose_lines and band.stub
            if is_after_note and "n" not in shape_of_snippets(parts.get(STUB, [])):
                break  # After a note, only a row that says which it is can be the grid's.
        prose_lines = 0 if is_row else prose_lines + 1
        if prose_lines > _most_prose_lines(band, line, has_rows):
            break
        if has_rows and not parts and not any(split_by_shape(band, each) for each in below[:2]):
            break
        band.rows.append((line, parts or {ASIDE: list(line.snippets)}))
        if is_row or (has_rows and not band.stub):
            end = index + 1
            rows_kept = len(band.rows)
    del band.rows[rows_kept:]
    return end


def _most_prose_lines(band: Band, line: TokenLine, has_rows: bool) -> int:
    if band.stub and has_rows:
        return LONGEST_NOTE
    if band.stub and line.has_numbers:
        return 0
    return LONGEST_FOOTER


def _starts_something_else(
    band: Band, line: TokenLine, below: list[TokenLine], has_rows: bool
) -> bool:
    """Say whether a line ends the band, by starting other cards, another grid or a key."""
    label_row = read_label_row(line)
    if label_row and label_row.label_shape == band.label_shape:
        return True
    if not has_rows:
        return False
    is_like_a_key = re.fullmatch("(?:S?aB?r){2,}", line.shape)  # "A = 1-3  B = 4-6"
    if is_like_a_key and (line.after_blank or "=" in line.text):
        return True
    if not line.has_numbers:
        is_row_of_seats = re.fullmatch("D?[NEz-]+", line.shape) and not band.has_headings  # "NS EW"
        may_have_new_headings = band.stub or not band.label_shape
        return bool(may_have_new_headings and not is_row_of_seats and heading_at([line]))
    if label_row:
        both_are_axes = (
            label_row.label_shape in TABLE_OR_ROUND and band.label_shape in TABLE_OR_ROUND
        )
        return bool((both_are_axes and band.stub) or heading_at(below))
    corner, _, after_first_number = line.shape.partition("n")
    if band.label_shape and set(after_first_number) == {"n"}:
        top_line, _ = band.rows[0]
        if corner == top_line.shape.partition("n")[0]:
            return bool(corner)  # It is like 'Round 8 9 10', where a wide grid goes on.
    if not band.stub:
        return not _several_lanes_go_on(band, below) and is_plain_label(line)
    starts_a_row = STUB_ROLES.get(line.shape[0]) in band.stub or line.shape[0] in "NEn"
    return is_plain_label(line) and not starts_a_row


def _several_lanes_go_on(band: Band, lines: list[TokenLine]) -> bool:
    """Say whether several lanes have rows here, as when their cards are of different lengths."""
    lanes = set()
    for line in lines:
        parts = split_by_position(band, line) or {}
        lanes |= {lane for lane, snippets in parts.items() if _has_cells_of_a_row(snippets)}
    return len(lanes) > 1


def _has_values(band: Band, line: TokenLine, parts: SplitLine) -> bool:
    """Say whether a line's lanes hold seatings, or parts of them, and not only words."""
    lanes = [snippets for lane, snippets in parts.items() if lane not in (STUB, ASIDE)]
    if band.has_headings:
        if any(map(_has_cells_of_a_row, lanes)):
            return True
        if not line.has_numbers and not line.has_any("az"):
            return False
    cells = [kinds for kinds in map(shape_of_snippets, lanes) if _is_like_a_cell(kinds)]
    if band.stub:
        return len(cells) > 1 or (len(cells) == len(lanes) == 1 and line.is_like_a_row)
    return any(sum(kind in "nrdz" for kind in kinds) > 1 for kinds in cells)


def _is_like_a_cell(kinds: str) -> bool:
    has_a_value = kinds in ("N", "E") or any(kind in "nrdatpz?" for kind in kinds)
    return has_a_value and kinds.count("w") < 2 and "G" not in kinds


def _has_cells_of_a_row(snippets: list[Snippet]) -> bool:
    """Say whether over two cells start with a number, whatever names stand beside them."""
    return sum(shape_of_text(each.text).startswith(("n", "r")) for each in snippets) > 2


def _lane_by_lane(band: Band) -> Iterator[TokenLine]:
    """Yield the first lane from top to bottom, then the second, and last whatever is in none."""
    (top_line, labels), *rows = band.rows
    is_grid = bool(band.stub)
    stubs = list(_read_stubs(band, rows))
    boards_by_table = _boards_by_table(top_line, labels)
    for lane in range(band.lanes):
        if lane in labels:
            starts_sheet = top_line.starts_sheet and lane == 0
            yield top_line.with_snippets(
                labels[lane], in_grid=is_grid, after_blank=True, starts_sheet=starts_sheet
            )
        for (line, parts), stub in zip(rows, stubs, strict=True):
            if lane in parts and stub:
                part = line.with_snippets(parts[lane], in_grid=is_grid)
                yield _complete_cell(band, part, stub, boards_by_table) if is_grid else part
            elif lane == 0 and not is_grid and list(parts) == [ASIDE]:
                yield line
    if is_grid:
        for (line, parts), stub in zip(rows, stubs, strict=True):
            if not stub or parts.keys() <= {STUB, ASIDE}:
                yield replace(line, is_aside=True)


def _read_stub(band: Band, line: TokenLine, parts: SplitLine) -> _Stub | None:
    """Return what a row's stub says, or None if that is not clear."""
    tokens = [each for each in line.with_snippets(parts.get(STUB, ())).tokens if each.kind != "w"]
    marker = ""
    if match := _MARKER_AT_END.search(shape(tokens)):
        marker = " ".join(each.text for each in tokens[match.start() :] if each.kind != "D")
        tokens = tokens[: match.start()]
    row = read_marked(tokens)[0]
    fields = row.fields
    bare = [each for each in row.bare if each.kind != "O"]
    for role in [each for each in band.stub if each not in fields]:
        if value := read_as(role, bare[:1]):
            fields |= value
            del bare[0]
    if bare or "?" in shape(tokens):
        return None
    return _Stub(fields, marker)


def _read_stubs(band: Band, rows: list[tuple[TokenLine, SplitLine]]) -> Iterator[_Stub | None]:
    """Yield each row's stub, or None for a row about something else, such as who sits out."""
    previous: Fields = {}
    for line, parts in rows:
        if not band.stub:
            yield _Stub({})
            continue
        if not _has_values(band, line, parts):
            yield None if line.has_numbers and STUB in parts else _Stub({})
            continue
        stub = _read_stub(band, line, parts)
        if not stub:
            raise InputError(
                f"line {line.number}: {line.text!r:.40} should start with one {band.stub[0]}. "
                "Look for a stray or a missing number."
            )
        if re.fullmatch("P?[wz]+P?", shape_of_snippets(parts.get(STUB, []))):  # "Pair sitting out"
            yield None
            continue
        if stub.fields == previous and not band.has_headings:
            yield _Stub({}, stub.marker)  # It is a merged cell, beside a seating's several lines.
        elif stub.fields and band.is_unsure:
            yield _Stub(stub.fields | {UNSURE: 1}, stub.marker)
        else:
            yield stub
        previous = stub.fields or previous


def _boards_by_table(top_line: TokenLine, labels: SplitLine) -> dict[int, Fields]:
    """Return the boards that stay at each table, from labels such as 'Table 1 boards 1-4'."""
    boards = {}
    for snippets in labels.values():
        label = read_marked(top_line.with_snippets(snippets).tokens)[0].fields
        if has_all(label, ("table", "first")):
            boards[label["table"]] = {"first": label["first"], "last": label["last"]}
    return boards


def _complete_cell(
    band: Band, cell: TokenLine, stub: _Stub, boards_by_table: dict[int, Fields]
) -> TokenLine:
    """Return a grid's cell with all that its stub, its title and the labels add to it."""
    fields = stub.fields
    other_table = _BOARDS_OF_TABLE.search(cell.text) if boards_by_table else None
    if other_table:
        fields = fields | boards_by_table.get(int(other_table[1]), {})
        cell = cell.with_snippets([Snippet(cell.text.replace(other_table[0], ""), 0, 0)])
    marker = stub.marker
    if not marker and cell.shape == "n" and not band.has_headings:
        marker = band.implied_marker
    if marker:
        first, *rest = cell.snippets
        cell = cell.with_snippets([first._replace(text=f"{marker} {first.text}"), *rest])
    return replace(cell, stub_fields=fields)
