"""The fixtures that tests in several folders share."""

import gc
import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from movesmith._cli import run

pytest_plugins = ["clicking", "visiting"]

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT.parent / "shared" / "data"


def pytest_collection_finish():
    """Spare the garbage collector from going through every library again and again."""
    gc.freeze()
    gc.set_threshold(200_000)  # as the command line does


@pytest.fixture(scope="session")
def published():
    """Return the folder of other people's files, which are not ours to ship."""
    if not DATA.is_dir():
        pytest.skip("the published movements are not beside this checkout")
    return DATA


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """Build a wheel from a copy of the source, and return its path."""
    copy = tmp_path_factory.mktemp("wheel")
    for folder in ("app", "catalogue", "docs", "formats", "models", "solver"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, copy)
    build = "import setuptools.build_meta as backend; backend.build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=copy, check=True, capture_output=True)
    return next((copy / "dist").glob("*.whl"))


class Ran(NamedTuple):
    """This is what a command returned and printed."""

    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def prose(self):
        """Return the output with its line wrapping undone."""
        return " ".join(self.out.split())


@pytest.fixture
def cli(capsys):
    """Run a command in this process, as in cli("design --teams 12 -o", path).

    Strings are split into words, and paths are kept whole.
    """

    def invoke(*parts):
        words = [w for part in parts for w in (part.split() if isinstance(part, str) else [part])]
        code = run([str(word) for word in words])
        return Ran(code, *capsys.readouterr())

    return invoke


@pytest.fixture
def saved(tmp_path):
    """Give a function that writes text or bytes to a file, and returns its path."""

    def save(content, name="movement.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture(scope="session", autouse=True)
def no_data_of_the_users(tmp_path_factory):
    """Keep every test, and every shared fixture, away from the user's own data folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.getbasetemp() / "users-data"))
        yield


@pytest.fixture
def ctrl_c_is_heard():
    """A suite that is run in the background ignores Ctrl-C, and so would what it starts."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)
