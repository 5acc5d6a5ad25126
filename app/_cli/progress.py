"""A line on the terminal that shows a search is alive."""

import shutil
import sys
import time

REDRAW = 0.2  # seconds


class ProgressLine:
    """Wiped at the end of each `with` block. No escape codes: old Windows consoles lack them."""

    def __init__(self, time_limit: float) -> None:
        self._time_limit = time_limit
        self._start = time.monotonic()
        self._drawn = 0.0

    def show(self, doing: str) -> None:
        if (now := time.monotonic()) - self._drawn >= REDRAW and sys.stderr.isatty():
            self._drawn = now
            clock = f"{now - self._start:.0f} of {self._time_limit:g} s"
            self._draw(f"Searching, {clock} (Ctrl-C stops): {doing}")

    def __enter__(self) -> None:
        self._drawn = 0.0

    def __exit__(self, *_: object) -> None:
        if self._drawn:
            self._draw("")

    def _draw(self, text: str) -> None:
        width = shutil.get_terminal_size().columns - 1
        sys.stderr.write(f"\r{text[:width].ljust(width)}\r")
        sys.stderr.flush()
