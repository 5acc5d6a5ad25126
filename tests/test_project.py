import ast
import zipfile
from pathlib import Path

import pytest

import movesmith

ROOT = Path(__file__).resolve().parents[1]
MAY_IMPORT = {
    "models": {"models"},
    "catalogue": {"catalogue", "models"},
    "formats": {"formats", "models"},
    "solver": {"solver", "models", "catalogue"},
}
FOLDERS = ["app", *MAY_IMPORT]


def imports(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path} has a relative import"
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_point_one_way(folder):
    ours = {f"{name}.".split(".")[1] for name in imports(folder) if name.startswith("movesmith")}
    assert ours <= MAY_IMPORT[folder]


def test_only_the_solver_imports_or_tools():
    users = [f for f in FOLDERS if any(name.startswith("ortools") for name in imports(f))]
    assert users == ["solver"]


def test_the_model_borrows_nothing_from_the_checker():
    checker = ("checker", "rules", "limit_checks", "matches", "sharing", "facts", "distances")
    prefixes = tuple(f"movesmith.models.{name}" for name in checker)
    assert not [name for name in imports("solver/cpsat") if name.startswith(prefixes)]


def test_the_public_names():
    assert set(movesmith.__all__) == {
        *(
            "design",
            "verify",
            "read",
            "write",
            "write_pack",
            "Request",
            "Limits",
            "Outcome",
            "Report",
        ),
        *("Movement", "Seating", "Finding", "InputError"),
        *("repair", "replan", "Revision", "design_in_stages", "examples"),
    }


def test_the_wheel_holds_every_module_and_data_file(wheel):
    expected = set()
    for folder in FOLDERS:
        package = "movesmith" if folder == "app" else f"movesmith/{folder}"
        found = (path for path in (ROOT / folder).rglob("*") if "__pycache__" not in path.parts)
        expected |= {
            f"{package}/{path.relative_to(ROOT / folder).as_posix()}"
            for path in found
            if path.is_file()
        }
    with zipfile.ZipFile(wheel) as packed:
        assert {name for name in packed.namelist() if ".dist-info" not in name} == expected
