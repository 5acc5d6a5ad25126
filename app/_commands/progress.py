"""A line on the terminal that shows a search is alive."""

import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

REDRAW = 0.2  # seconds


@contextmanager
def progress_line(time_limit: float) -> Iterator[Callable[[str], None] | None]:
    """None where standard error is not a terminal. No escape codes: old consoles lack them."""
    if not sys.stderr.isatty():
        yield None
        return
    start, drawn = time.monotonic(), 0.0
    width = shutil.get_terminal_size().columns - 1

    def draw(text: str) -> None:
        sys.stderr.write(f"\r{text[:width].ljust(width)}\r")
        sys.stderr.flush()

    def show(doing: str) -> None:
        nonlocal drawn
        if (now := time.monotonic()) - drawn >= REDRAW:
            drawn = now
            draw(f"Searching, {now - start:.0f} of {time_limit:g} s (Ctrl-C stops): {doing}")

    try:
        yield show
    finally:
        if drawn:
            draw("")
