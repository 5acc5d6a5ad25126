"""Lays out plain text to fit a terminal, or a sheet of A4. A block is a list of lines."""

import re
import textwrap
from collections.abc import Iterable, Sequence

WIDTH = 96
# This matches the space in 'round 7', and both of those in '3 v 4'.
_BEFORE_A_NUMBER = re.compile(r"(?<=\w) (?=\d|v \d)")
# This matches any control character but a newline, such as Escape, and half of a character.
_UNSAFE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def wrapped(text: str, indent: str = "  ", label: str = "") -> list[str]:
    """Wrap a paragraph beside its label. A number stays on the line of the word before it."""
    lines = textwrap.wrap(
        _BEFORE_A_NUMBER.sub("\0", text),  # textwrap does not break a line there
        WIDTH,
        initial_indent=indent + label,
        subsequent_indent=indent + " " * len(label),
        break_on_hyphens=False,
        break_long_words=False,
    )
    return [line.replace("\0", " ") for line in lines]


def paragraphs(texts: Iterable[str], label: str = "") -> list[str]:
    """Wrap each text as a paragraph of its own."""
    return [line for text in texts for line in wrapped(text, label=label)]


def labelled(items: Iterable[tuple[str, str]]) -> list[str]:
    """Wrap each text beside its label, with all of the texts aligned."""
    rows = list(items)
    width = max((len(label) for label, _ in rows), default=0) + 2
    return [line for label, text in rows for line in wrapped(text, label=label.ljust(width))]


def grid(rows: Sequence[Sequence[object]], *, left: bool = False) -> list[str]:
    """Align rows in columns, to the right unless `left` is set.

    Where right-aligned columns are too wide, later ones go below, beside the first again.
    """
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    groups: list[list[int]] = [[0]]  # of columns that go side by side
    for column in range(1, len(widths)):
        if not left and sum(widths[each] + 2 for each in (*groups[-1], column)) > WIDTH:
            groups.append([0])
        groups[-1].append(column)
    align = str.ljust if left else str.rjust

    def line(row: list[str], columns: list[int]) -> str:
        return "".join(f"  {align(row[each], widths[each])}" for each in columns).rstrip()

    return stacked([line(row, columns) for row in cells] for columns in groups)


def stacked(blocks: Iterable[Sequence[str]]) -> list[str]:
    """Join the blocks that have anything in them, with a blank line between."""
    lines: list[str] = []
    for block in blocks:
        if block and lines:
            lines.append("")
        lines += block
    return lines


def section(title: str, lines: Sequence[str]) -> list[str]:
    """Put a title over some lines, or return nothing if there are none."""
    return [title, *lines] if lines else []


def page(*blocks: Sequence[str]) -> str:
    """Return the blocks as one text.

    Names come from users' files, so nothing that a terminal would obey is let through.
    """
    text = "\n".join(stacked(blocks)) + "\n"
    return _UNSAFE.sub("?", text)
