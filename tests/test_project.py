"""The package as a whole: its public names, its wheel, and the script that runs the tests."""

import runpy
import zipfile
from pathlib import Path

import pytest

import movesmith

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = {
    "app": "movesmith",
    "catalogue": "movesmith/catalogue",
    "docs": "movesmith/_manual",
    "formats": "movesmith/formats",
    "models": "movesmith/models",
    "solver": "movesmith/solver",
}


def test_the_public_names():
    first_release = "Finding InputError Limits Movement Outcome Report Request Revision Seating"
    first_release += " design read repair replan verify write write_pack"
    since = (
        "move_markers PartlyReadWarning design_in_stages examine examples export read_entries swiss"
    )
    since += " Listed late_slip"
    assert sorted(movesmith.__all__) == sorted(f"{first_release} {since}".split())
    assert all(getattr(movesmith, name).__name__ == name for name in movesmith.__all__)


def test_the_wheel_holds_every_module_and_data_file(wheel):
    expected = set()
    for folder, package in PACKAGES.items():
        found = (path for path in (ROOT / folder).rglob("*") if "__pycache__" not in path.parts)
        expected |= {
            f"{package}/{path.relative_to(ROOT / folder).as_posix()}"
            for path in found
            if path.is_file()
        }
    with zipfile.ZipFile(wheel) as packed:
        assert {name for name in packed.namelist() if ".dist-info" not in name} == expected


@pytest.mark.parametrize(
    ("arguments", "is_shared_out"),
    [
        ([], True),
        (["tests/models", "-n", "0"], True),  # where the user's -n comes later, and so wins
        (["--version"], False),
        (["tests/test_project.py::test_the_public_names"], False),
    ],
)
def test_run_py_shares_the_tests_among_the_cores(arguments, is_shared_out):
    given = runpy.run_path(str(ROOT / "run.py"))["on_all_cores"](arguments)
    added = [each.split("=")[0] for each in given[: len(given) - len(arguments)]]
    assert added == (["--numprocesses", "--dist"] if is_shared_out else [])
    assert given[len(added) :] == arguments
