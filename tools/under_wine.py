"""Install the Windows installer under Wine, and use it: python tools/under_wine.py setup.exe

It needs Debian's wine, wine64 and binutils-mingw-w64-x86-64, and port 8452 free. Each step prints
a line, and the first that fails ends the run. Wine is not Windows.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import lxml.html
from PIL import Image, ImageDraw, ImageFont

FOLDER = "C:\\Bridge club\\Zoé"
PAGE = "http://127.0.0.1:8452"
SEARCH = (
    "--teams 12 --rounds 11 --boards-per-round 2 --max-boards 28 --max-shares 0 --source search"
)
LISTING = (
    "Round Table NS EW Boards",
    *("1 1 4 1 1-4", "2 1 4 2 5-8", "3 1 4 3 9-12"),
    *("1 2 2 3 1-4", "2 2 3 1 5-8", "3 2 1 2 9-12"),
)
PATIENCE = 90  # seconds
# Wine 8's C runtime lacks a function that numpy calls, so the bundled one is used.
OVERRIDES = "mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d;ucrtbase=n,b"
# Nor has it this DLL, which typst needs.
FORWARDER = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


class Wine:
    """This is a Windows of its own, in a temporary Wine prefix."""

    def __init__(self, prefix: Path) -> None:
        self.drive = prefix / "drive_c"
        self.installed = self.drive.joinpath(*FOLDER.split("\\")[1:])
        self._environment = os.environ | {
            "WINEPREFIX": str(prefix),
            "HOME": str(prefix),  # or Wine would use your own desktop and menus
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": OVERRIDES,
            "LC_ALL": "C.UTF-8",
        }
        self._prefix = prefix

    def prepare(self) -> None:
        """Make the prefix, with what Wine lacks, and a stand-in for the browser."""
        (self._prefix / "Desktop").mkdir()
        self.run("wineboot", "--init")
        self.run("winecfg", "-v", "win10")
        definition = self._prefix / "forwarder.def"
        definition.write_text(FORWARDER, encoding="ascii")
        dll = self.drive / "windows" / "system32" / "bcryptprimitives.dll"
        link = "x86_64-w64-mingw32-ld", "--shared", "--entry", "0", "-o", dll, definition
        subprocess.run(link, check=True)
        # The page is not shown: each time that it would be, a line is added to a file.
        opener = "cmd /c echo %1>> C:\\opened.txt"
        self.run("reg", "add", "HKCR\\http\\shell\\open\\command", "/ve", "/f", "/d", opener)
        self.run("reg", "delete", "HKCR\\http\\shell\\open\\ddeexec", "/f")

    def run(self, *command: object) -> int:
        """Run a Windows program, and return its exit code.

        Under Wine, Python needs a pipe for its output. What is left running holds that open, so a
        thread drains it.
        """
        process = subprocess.Popen(
            ["wine", *map(str, command)],
            env=self._environment,
            cwd=self.drive if self.drive.exists() else None,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert process.stdout
        threading.Thread(target=process.stdout.read, daemon=True).start()
        return process.wait(PATIENCE)

    def batch(self, line: str) -> tuple[int, str]:
        """Run a line from a batch file, since Wine's own quoting would alter it."""
        self._environment |= {"FOLDER": FOLDER}
        script = f"@{line} > said.txt 2>&1\r\n@exit /b %errorlevel%\r\n"
        (self.drive / "line.cmd").write_bytes(script.encode("ascii"))
        code = self.run("cmd", "/c", "C:\\line.cmd")
        return code, (self.drive / "said.txt").read_text(encoding="utf-8", errors="replace")

    def movesmith(self, arguments: str) -> tuple[int, str]:
        """Run a command. Wine's `call` is not used, as it turns every exit code but 0 into 1."""
        return self.batch(f'"%FOLDER%\\movesmith.cmd" {arguments}')

    def shortcuts(self) -> list[Path]:
        return [*self._prefix.glob("Desktop/*.lnk"), *self.drive.glob("users/**/Programs/*.lnk")]

    def click(self) -> None:
        """Open a copy of the desktop's shortcut, since Wine cannot open one on its desktop."""
        shutil.copy(self.shortcuts()[0], self.drive / "copy.lnk")
        self.run("start", "C:\\copy.lnk")

    def times_opened(self) -> int:
        path = self.drive / "opened.txt"
        return path.read_bytes().count(PAGE.encode()) if path.exists() else 0

    def switch_off(self) -> None:
        for option in "--kill", "--wait":
            subprocess.run(["wineserver", option], env=self._environment)


def fetch(path: str, form: str | None = None) -> str:
    """Return a page of the running movesmith, posting any form; or "" if nothing answers."""
    with suppress(OSError):
        sent = None if form is None else form.encode()
        with build_opener(ProxyHandler({})).open(PAGE + path, sent, PATIENCE) as response:
            return str(response.read().decode(errors="replace"))
    return ""


def parsed(page: str) -> Any:
    """Return a page's tree. The types that are published for lxml do not know of its forms."""
    return lxml.html.fromstring(page or "<p>")


def send(page: str, button: str, **typed: str) -> str:
    """Type in the form that has the button with this id, press it, and return what comes back."""
    found = parsed(page).xpath("//button[@id=$it]", it=button)
    if not found:
        return ""
    form = next(found[0].iterancestors("form"))
    boxes = dict(form.form_values()) | typed
    if found[0].get("name"):
        boxes[found[0].get("name")] = found[0].get("value", "")
    return fetch(found[0].get("formaction") or form.action, urlencode(boxes))


def type_for_tonight(**typed: str) -> str:
    """Change some of the boxes on Before play, as its script does."""
    form = parsed(fetch("/")).get_element_by_id("settings")
    seen = json.loads(form.fields["seen"])
    changed = typed | {"seen": json.dumps({name: seen[name] for name in typed})}
    return fetch(form.action, urlencode(changed))


class Trial:
    """A Trial prints each step with its time, and ends the run at the first that fails."""

    def __init__(self) -> None:
        self._since = time.monotonic()

    def require(self, what: str, holds: object) -> None:
        print(f"{'ok' if holds else 'FAILED':6} {time.monotonic() - self._since:5.1f} s  {what}")
        if not holds:
            raise SystemExit(1)
        self._since = time.monotonic()

    def wait_for(self, what: str, condition: Callable[[], object]) -> None:
        while not condition() and time.monotonic() < self._since + PATIENCE:
            time.sleep(0.05)
        self.require(what, condition())


def try_the_command_line(wine: Wine, trial: Trial) -> None:
    trial.require("a search", wine.movesmith(f"design {SEARCH} -o found.json")[0] == 0)
    trial.require("a pack", wine.movesmith("cards found.json -o pack.pdf")[0] == 0)
    code, said = wine.movesmith("verify pack.p* found.json")
    trial.require("the pack is read back, by a wildcard", code == 0 and "pack.pdf" in said)
    trial.require("a workbook", wine.movesmith("convert found.json -o a.xlsx")[0] == 0)
    trial.require("which is read back", wine.movesmith("verify a.xlsx")[0] == 0)
    trial.require("a refusal exits 1", wine.movesmith("design --teams 13 --rounds 9")[0] == 1)
    trial.require("a Swiss", wine.movesmith("swiss --teams 9 -o swiss.json")[0] == 0)
    (wine.drive / "requests.csv").write_bytes(b"teams,rounds\n7,6\n")
    trial.require("a benchmark", wine.movesmith("benchmark requests.csv -o results.json")[0] == 0)


def try_a_picture(wine: Wine, trial: Trial) -> None:
    """Have a photograph read, or, in the smaller build, be told how to get that."""
    picture = Image.new("L", (560, 330), 230)
    pen = ImageDraw.Draw(picture)
    for down, row in enumerate(LISTING):
        for across, cell in enumerate(row.split()):
            pen.text((30 + 105 * across, 25 + 40 * down), cell, 20, ImageFont.load_default(24))
    skewed = picture.rotate(4, Image.Resampling.BICUBIC, expand=True, fillcolor=70)
    skewed.save(wine.drive / "card.jpg")
    code, said = wine.movesmith("verify card.jpg")
    said = " ".join(said.split())
    if (wine.installed / "movesmith-licences" / "rapidocr").is_dir():
        trial.require("a photograph is read", code == 0 and "read from a picture" in said)
    else:
        trial.require(
            "a photograph needs the other build", code == 2 and "larger installer" in said
        )


def try_starting(wine: Wine, trial: Trial) -> None:
    """Start from the shortcut, and see that nothing starts a second server on the same folder."""
    wine.click()
    trial.wait_for("from the shortcut to the first page", lambda: "Before play" in fetch("/"))
    trial.wait_for("the browser is opened", lambda: wine.times_opened() == 1)
    wine.click()
    trial.wait_for("a second click opens the same page", lambda: wine.times_opened() == 2)
    code, said = wine.movesmith("serve --port 0")
    is_refused = code == 2 and f"already running at {PAGE}" in " ".join(said.split())
    trial.require("serve, on another port, says where the first is running", is_refused)
    trial.wait_for("and opens that", lambda: wine.times_opened() == 3)


def try_the_help(trial: Trial) -> None:
    trial.require("the manual's contents", "first-evening" in fetch("/help"))
    page = fetch("/help/first-evening")
    pictures = re.findall(r'<img src="([^"]+)"', page)  # <img src="/help/before-play.png"
    trial.require("a page of it, with its pictures", pictures and "PNG" in fetch(pictures[0])[:8])


def try_an_evening(trial: Trial) -> None:
    """Go through the three screens, and leave a mishap being worked out."""
    club = "club=Ashby&start=19:15&scorer=ebuscore"
    trial.require("the club is set up", "Saved" in fetch("/club", club))
    type_for_tonight(turnout="14", names="EW4 Zoé & the Kites")
    trial.wait_for("Before play has an answer", lambda: 'id="print"' in fetch("/"))
    trial.require("Print", send(fetch("/"), "print").startswith("%PDF"))
    trial.require("Files gives the scorer's file", "Mitchell" in send(fetch("/files"), "scorer"))
    send(fetch("/play"), "next")
    trial.require("During play has reached round 2", is_in_round_2(send(fetch("/play"), "next")))
    left = send(fetch("/play/mishaps/left"), "send", leave="EW3", played="2")
    trial.require("a pair has left", left)


def is_in_round_2(page: str) -> bool:
    return "Round 2 <span>of" in page


def try_carrying_on(wine: Wine, trial: Trial, install: Callable[[], bool]) -> None:
    """Cut the power, and then upgrade, in the middle of the evening."""
    wine.switch_off()
    trial.require("a power cut", not fetch("/"))
    wine.click()
    trial.wait_for("it starts again, so no lock was left", lambda: fetch("/"))
    trial.wait_for("what to say about the mishap", lambda: "Say this now" in fetch("/play"))
    is_whole = is_in_round_2(fetch("/play")) and "Zoé &amp; the Kites" in fetch("/")
    trial.require("the round and the names are as they were", is_whole)
    stale = wine.installed / "movesmith-runtime" / "stale.py"
    stale.touch()
    trial.require("installed over the running one", install() and not stale.exists())
    wine.click()
    trial.wait_for("the evening is still there", lambda: "Say this now" in fetch("/play"))
    trial.require("Quit", "has stopped" in fetch("/quit", ""))
    trial.wait_for("nothing is left running", lambda: "python" not in wine.batch("tasklist")[1])


def try_everything(wine: Wine, setup: Path) -> None:
    def install() -> bool:
        return wine.run(setup, "/S", *f"/D={FOLDER}".split()) == 0  # it takes no quotes

    trial = Trial()
    trial.require(f"installed, from {setup.stat().st_size / 10**6:.1f} MB", install())
    trial.require(
        "a shortcut on the desktop, and one in the Start menu", len(wine.shortcuts()) == 2
    )
    trial.require("licences", (wine.installed / "movesmith-licences" / "ortools").is_dir())
    try_starting(wine, trial)
    try_the_help(trial)
    try_an_evening(trial)
    try_carrying_on(wine, trial, install)
    try_the_command_line(wine, trial)
    try_a_picture(wine, trial)
    theirs = wine.installed / "the club's own.txt"
    theirs.touch()
    wine.run(wine.installed / "uninstall-movesmith.exe", "/S")
    trial.wait_for(
        "uninstalled", lambda: [*wine.installed.iterdir(), *wine.shortcuts()] == [theirs]
    )
    trial.require("the club's data is kept", any(wine.drive.glob("users/**/movesmith/club.json")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setup", type=Path)
    setup = parser.parse_args().setup.absolute()
    if not setup.is_file():
        parser.error(f"there is no {setup}. Build it with tools/installer.py.")
    if fetch("/running"):
        parser.error(f"quit the movesmith at {PAGE} first.")
    with TemporaryDirectory() as prefix:
        wine = Wine(Path(prefix))
        try:
            wine.prepare()
            try_everything(wine, setup)
        finally:
            wine.switch_off()


if __name__ == "__main__":
    main()
