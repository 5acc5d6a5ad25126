import json
from pathlib import Path
from typing import NamedTuple

import pytest

from movesmith._cli import run

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def published():
    """Other people's files, which are not ours to ship."""
    if not DATA.is_dir():
        pytest.skip("the published movements are not beside this checkout")
    return DATA


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def prose(self):
        """The output with its line wrapping undone."""
        return " ".join(self.out.split())


@pytest.fixture
def cli(capsys):
    """cli("design --teams 12 -o", path): strings are split into words, paths are kept whole."""

    def invoke(*parts):
        words = [w for part in parts for w in (part.split() if isinstance(part, str) else [part])]
        code = run([str(word) for word in words])
        return Ran(code, *capsys.readouterr())

    return invoke


@pytest.fixture
def saved(tmp_path):
    def save(content, name="movement.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save
