"""Set up movesmith in .venv and run it, with nothing but Python.

python run.py design --teams 12     any movesmith command
python run.py test                  the tests; further arguments go to pytest
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
SOURCES = ("app", "catalogue", "formats", "models", "solver")


def fingerprint() -> str:
    """What an install depends on: a strict editable install links each file by itself."""
    files = [
        path
        for folder in SOURCES
        for path in sorted((ROOT / folder).rglob("*"))
        if "__pycache__" not in path.parts
    ]
    # On Windows the links are hard ones, which a checkout or an editor breaks.
    marks = [f"{path} {path.stat().st_mtime_ns if os.name == 'nt' else ''}" for path in files]
    linked = any((ROOT / "build").glob("__editable__*"))
    return "\n".join([*marks, str(linked), (ROOT / "pyproject.toml").read_text(encoding="utf-8")])


def install(extras: str) -> None:
    stamp = VENV / f"installed{extras}.txt"
    if stamp.exists() and stamp.read_text(encoding="utf-8") == fingerprint():
        return
    print("Setting up in .venv (the first time takes about a minute) ...", file=sys.stderr)
    if not any(PYTHON.parent.glob("pip*")):
        venv.create(VENV, with_pip=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    editable = ["--editable", f".{extras}", "--config-settings", "editable_mode=strict"]
    if subprocess.call([*pip, *editable], cwd=ROOT, stdout=sys.stderr):
        print("Setting up failed: see pip's message above, then run this again.", file=sys.stderr)
        sys.exit(2)
    stamp.write_text(fingerprint(), encoding="utf-8")


def run(arguments: list[str], folder: Path) -> int:
    child = subprocess.Popen([str(PYTHON), "-m", *arguments], cwd=folder)
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            continue  # The child got the same Ctrl-C, and chooses the exit code.


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script runs before anything is installed
        print("movesmith needs Python 3.11 or later.", file=sys.stderr)
        return 2
    if arguments[:1] == ["test"]:
        install("[dev]")
        return run(["pytest", *arguments[1:]], ROOT)
    install("")
    return run(["movesmith", *arguments], Path.cwd())


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
