"""Find every schedule in a document, and return its other lines too."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from movesmith.formats.documents.schedules.blocks import Block
from movesmith.formats.documents.schedules.build_versions import build_versions
from movesmith.formats.documents.schedules.collect_rows import collect_rows
from movesmith.formats.documents.schedules.headings import heading_at
from movesmith.formats.documents.schedules.labels import is_plain_label
from movesmith.formats.documents.schedules.lanes import unfold_lanes
from movesmith.formats.documents.schedules.runs import split_into_runs
from movesmith.formats.documents.schedules.set_key import SetKey
from movesmith.formats.documents.schedules.token_lines import TokenLine, token_lines
from movesmith.formats.documents.schedules.tokens import count_values
from movesmith.formats.documents.schedules.versions import Version
from movesmith.formats.hints import Hints
from movesmith.formats.lines import Line
from movesmith.formats.sources.pages import Page
from movesmith.models.errors import InputError


class Contents(NamedTuple):
    """The Contents of a document are its lines in the order of reading, and its schedules."""

    lines: list[Line]
    versions: list[Version]
    strays: list[Line]  # mostly numbers, but in no schedule


def find_schedules(pages: Sequence[Page], hints: Hints) -> Contents:
    """Return each version of each schedule in the pages, with all their lines."""
    lines = [line for page in pages for line in _in_reading_order(page)]
    _renumber(lines)
    key = SetKey(lines, hints)
    without_key = [line for line in lines if line.number not in key.lines]
    blocks, strays = collect_rows(without_key, guessing=False)
    if not blocks and not all(each.is_aside for each in strays):
        blocks, strays = collect_rows(without_key, guessing=True)
    _refuse_lost_rows(strays, blocks)
    return Contents(
        [Line(line.number, line.text) for line in lines],
        [version for run in split_into_runs(blocks) for version in build_versions(run, key)],
        [Line(line.number, line.text) for line in dict.fromkeys(strays)],
    )


def _in_reading_order(page: Page) -> list[TokenLine]:
    lines = _join_split_labels(list(token_lines(page)))
    lines = _level_side_by_side(lines)
    lines = list(unfold_lanes(lines))
    return _move_labels_to_the_top(lines)


def _join_split_labels(lines: list[TokenLine]) -> list[TokenLine]:
    """Join 'Table' on one line to a large number on the next, as a table's mat may have them."""
    joined = lines[:1]
    for line in lines[1:]:
        above = joined[-1]
        labels = len(above.snippets)
        is_only_markers = above.shape in ("T" * labels, "P" * labels)
        if (
            labels
            and is_only_markers
            and line.shape == "n" * labels
            and len(line.snippets) == labels
        ):
            both = zip(above.snippets, line.snippets, strict=True)
            snippets = [word._replace(text=f"{word.text} {number.text}") for word, number in both]
            joined[-1] = above.with_snippets(snippets)
        else:
            joined.append(line)
    return joined


def _level_side_by_side(lines: list[TokenLine]) -> list[TokenLine]:
    """Make one line of the labels, or the headings, of cards that are not quite level."""
    levelled = lines[:1]
    for line in lines[1:]:
        left, right = sorted((levelled[-1], line), key=lambda each: each.snippets[0].left)
        is_beside = left.snippets[-1].right < right.snippets[0].left and not line.in_cells
        if is_beside and left.shape == right.shape and (is_plain_label(line) or heading_at([line])):
            levelled[-1] = levelled[-1].with_snippets([*left.snippets, *right.snippets])
        else:
            levelled.append(line)
    return levelled


def _move_labels_to_the_top(lines: list[TokenLine]) -> list[TokenLine]:
    """Move each card's label to its head, if every card has its label at the foot."""
    labels = []
    rows = 0  # since the last label
    for index, line in enumerate(lines):
        if line.shape == "Tn" and is_plain_label(line):
            if rows < 2:
                return lines
            labels.append(index)
            rows = 0
        elif re.search("(?<!G)Tn", line.shape):  # "Howell, table 3", but not "go to table 3"
            return lines
        elif line.is_like_a_row:
            rows += 1
    if rows or not labels:
        return lines
    start = 1 if lines[0].starts_sheet else 0
    moved = lines[:start]
    for label in labels:
        moved += [lines[label], *lines[start:label]]
        start = label + 1
    return moved + lines[start:]


def _renumber(lines: list[TokenLine]) -> None:
    """Number the lines in this order, leaving a gap for each blank line."""
    order = 0
    for line in lines:
        order += 2 if line.after_blank else 1
        line.number = line.number.reordered(order)


def _refuse_lost_rows(strays: list[TokenLine], blocks: list[Block]) -> None:
    """Raise an error for a stray line that is written just as the schedule's rows are."""
    shapes = {row.line.shape for block in blocks for row in block.rows}
    for line in strays:
        if line.shape in shapes and count_values(line.tokens) > 3 and set(line.shape) != {"n"}:
            raise InputError(
                f"line {line.number}: {line.text!r:.80} is like the rows of the schedule, but is "
                "under no heading. Put it with its table or round, or take it out."
            )
