"""A line on the terminal that shows that a search is alive."""

import shutil
import sys
import time

REDRAW_SECONDS = 0.2


class ProgressLine:
    """A ProgressLine is wiped at the end of each `with` block.

    It uses no escape codes, since old Windows consoles lack them.
    """

    def __init__(self, time_limit: float) -> None:
        self._time_limit = time_limit
        self._started_at = time.monotonic()
        self._drawn_at = 0.0

    def show(self, activity: str) -> None:
        now = time.monotonic()
        if now - self._drawn_at >= REDRAW_SECONDS and sys.stderr.isatty():
            self._drawn_at = now
            clock = f"{now - self._started_at:.0f} of {self._time_limit:g} s"
            self._draw(f"Searching, {clock} (Ctrl-C stops): {activity}")

    def __enter__(self) -> None:
        self._drawn_at = 0.0

    def __exit__(self, *_: object) -> None:
        if self._drawn_at:
            self._draw("")

    def _draw(self, text: str) -> None:
        width = shutil.get_terminal_size().columns - 1
        sys.stderr.write(f"\r{text[:width].ljust(width)}\r")
        sys.stderr.flush()
