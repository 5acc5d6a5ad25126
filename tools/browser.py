"""Run `movesmith serve`, and Chromium to look at it, for the tests and the manual's pictures."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from playwright.sync_api import Browser, sync_playwright

# The headless shell opens a page in a third of the time that the whole browser takes.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "msedge")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]


def chromium() -> str | None:
    """Return the path of Chromium, or of a browser built on it, if there is one."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(), args=OFFLINE)


class Served:
    """This is a `movesmith serve` that can be killed, and started again at the same address."""

    def __init__(self, data: Path, installed_in: Path | None = None) -> None:
        self.data = data
        self.address = ""
        self._installed_in = installed_in
        self.start()

    def start(self) -> None:
        port = str(urlsplit(self.address).port or 0)
        options = "--port", port, "--no-browser", "--data", str(self.data)
        command = sys.executable, "-m", "movesmith", "serve", *options
        self.process = subprocess.Popen(command, cwd=self._installed_in, stdout=subprocess.PIPE)
        assert self.process.stdout
        with self.process.stdout as said:
            self.address = said.readline().decode().split()[-1]

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


@contextmanager
def serving(installed_in: Path | None = None) -> Iterator[Served]:
    """Serve the page from an empty data folder, until the block ends."""
    with TemporaryDirectory() as data:
        served = Served(Path(data), installed_in)
        try:
            yield served
        finally:
            served.kill()
