"""Set up movesmith in .venv and run it, with nothing but Python.

python run.py design --teams 12     any movesmith command
python run.py install-scan          add what is needed to read photographs and scans
python run.py test                  the tests, on all cores; further arguments go to pytest
"""

# An old Python must get as far as being told so: it cannot read an annotation like list[str].
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PIP = [str(PYTHON), "-m", "pip", "--quiet", "--disable-pip-version-check"]
SOURCES = ("app", "catalogue", "docs", "formats", "models", "solver")
THIS_PYTHON = f"Python {sys.version_info[0]}.{sys.version_info[1]} on {sysconfig.get_platform()}"
OR_THE_INSTALLER = " Or use the installer, which has its own." if os.name == "nt" else ""
# With one of these, pytest runs no tests, or cannot share them out.
ONE_PROCESS = {
    "--version",
    "-V",
    "--help",
    "-h",
    "--co",
    "--collect-only",
    "--pdb",
    "-s",
    "no:xdist",
}


def give_up(why: str) -> NoReturn:
    print(why, file=sys.stderr)
    sys.exit(2)


def require_a_fit_python() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script runs before anything is installed
        wanted = "Python 3.11 or later"
    elif sys.maxsize < 2**32:
        wanted = "a 64-bit Python"
    elif sysconfig.get_platform() == "win-arm64":
        wanted = "the x64 build of Python, which Windows 11 on ARM can run"
    else:
        return
    give_up(
        f"This is {THIS_PYTHON}. movesmith and its solver, OR-Tools, need {wanted}. "
        f"Install that, and run this with it.{OR_THE_INSTALLER}"
    )


def fingerprint() -> str:
    """Return all that an install depends on: a strict editable one links each file by itself."""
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
    """Set up .venv with extras such as "[dev]", unless it is up to date."""
    stamp = VENV / f"installed{extras}.txt"
    if stamp.exists() and stamp.read_text(encoding="utf-8") == fingerprint():
        return
    print("Setting up in .venv (the first time takes about a minute) ...", file=sys.stderr)
    is_new = not VENV.exists()
    try:
        set_up(extras)
    except BaseException:
        if is_new:
            shutil.rmtree(VENV, ignore_errors=True)
        raise
    stamp.write_text(fingerprint(), encoding="utf-8")


def set_up(extras: str) -> None:
    if not any(PYTHON.parent.glob("pip*")):
        try:  # a copy of uv's or mise's Python cannot find its library
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError) as error:
            give_up(f"Cannot make {VENV} ({error}). On Debian or Ubuntu, install python3-venv.")
    editable = ["--editable", f".{extras}", "--config-settings", "editable_mode=strict"]
    if subprocess.call([*PIP, "install", *editable], cwd=ROOT, stdout=sys.stderr):
        if can_fetch("click") and not can_fetch("ortools>=9.15,<9.16"):
            give_up(
                f"movesmith's solver, OR-Tools, has no build for {THIS_PYTHON}. If this Python is "
                f"very new, run this with the one before it.{OR_THE_INSTALLER}"
            )
        give_up("Setting up failed: see pip's message above, then run this again.")
    if subprocess.call([str(PYTHON), "-c", "from ortools.sat.python import cp_model_helper"]):
        give_up(
            f"movesmith's solver, OR-Tools, cannot run here ({THIS_PYTHON}). The processor may be "
            "too old; on Windows, Microsoft's Visual C++ Redistributable may be missing."
        )


def can_fetch(package: str) -> bool:
    """Say whether pip can find a wheel of the package for this Python."""
    trial = ["install", "--dry-run", "--no-deps", "--only-binary=:all:", "--retries=0", package]
    return not subprocess.run([*PIP, *trial], capture_output=True).returncode


def run(arguments: "list[str]", folder: Path) -> int:
    """Run a module in .venv, and return its exit code."""
    child = subprocess.Popen([str(PYTHON), "-m", *arguments], cwd=folder)
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            continue  # The child got the same Ctrl-C, and chooses the exit code.


def on_all_cores(arguments: "list[str]") -> "list[str]":
    """Put before pytest's arguments those that share out the tests. A later -n overrides them."""
    names_one_test = sum("::" in each for each in arguments) == 1
    if names_one_test or ONE_PROCESS.intersection(arguments):
        return arguments
    # In a container, xdist's own count would be of the host's cores.
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return [f"--numprocesses={cores or 1}", "--dist=worksteal", *arguments]


def main(arguments: "list[str]") -> int:
    require_a_fit_python()
    if arguments[:1] == ["test"]:
        install("[dev]")
        return run(["pytest", *on_all_cores(arguments[1:])], ROOT)
    if arguments == ["install-scan"]:
        install("[scan]")
        print("movesmith can now read photographs and scans: python run.py verify card.jpg")
        return 0
    install("")
    return run(["movesmith", *arguments], Path.cwd())


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
