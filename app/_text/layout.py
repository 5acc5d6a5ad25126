"""Plain text that fits a terminal, or a sheet of A4."""

import re
import textwrap
from collections.abc import Iterable, Sequence

WIDTH = 96


def wrapped(text: str, indent: str = "  ", label: str = "") -> list[str]:
    """A paragraph, hanging beside its label. A number stays on the line of the word before it."""
    lines = textwrap.wrap(
        re.sub(r"(?<=\w) (?=\d|v \d)", "\0", text),
        WIDTH,
        initial_indent=indent + label,
        subsequent_indent=indent + " " * len(label),
        break_on_hyphens=False,
        break_long_words=False,
    )
    return [line.replace("\0", " ") for line in lines]


def paragraphs(texts: Iterable[str], label: str = "") -> list[str]:
    return [line for text in texts for line in wrapped(text, label=label)]


def labelled(items: Iterable[tuple[str, str]]) -> list[str]:
    rows = list(items)
    width = max((len(label) for label, _ in rows), default=0) + 2
    return [line for label, text in rows for line in wrapped(text, label=label.ljust(width))]


def grid(rows: Sequence[Sequence[object]], *, left: bool = False) -> list[str]:
    """Aligned columns. Where they are too wide, later columns go below, beside the first again."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    pages: list[list[int]] = [[0]]
    for column in range(1, len(widths)):
        if not left and sum(widths[each] + 2 for each in (*pages[-1], column)) > WIDTH:
            pages.append([0])
        pages[-1].append(column)
    align = str.ljust if left else str.rjust
    return stacked(
        ["".join(f"  {align(row[each], widths[each])}" for each in page).rstrip() for row in cells]
        for page in pages
    )


def stacked(blocks: Iterable[Sequence[str]]) -> list[str]:
    """The blocks that have anything in them, with a blank line between."""
    return [line for block in blocks if block for line in ("", *block)][1:]


def section(title: str, lines: Sequence[str]) -> list[str]:
    return [title, *lines] if lines else []


def page(*blocks: Sequence[str]) -> str:
    """Names come from users' files, so nothing that a terminal would obey is let through."""
    text = "\n".join(stacked(blocks)) + "\n"
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "?", text)
