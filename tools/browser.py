"""A running `movesmith serve`, and Chromium to look at it: for the tests and the pictures."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "msedge")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]


def chromium() -> str | None:
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(), args=OFFLINE)


@contextmanager
def serving(installed_in: Path | None = None) -> Iterator[str]:
    """The page's address."""
    command = [sys.executable, "-m", "movesmith", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=installed_in, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().split()[-1]
        finally:
            server.kill()
