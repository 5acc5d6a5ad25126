import zipfile
from pathlib import Path

import movesmith

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = ["app", "catalogue", "formats", "models", "solver"]


def test_the_public_names():
    first_release = "Finding InputError Limits Movement Outcome Report Request Revision Seating"
    first_release += " design read repair replan verify write write_pack"
    since = "design_in_stages examples export read_entries swiss"
    assert sorted(movesmith.__all__) == sorted(f"{first_release} {since}".split())
    assert all(getattr(movesmith, name).__name__ == name for name in movesmith.__all__)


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
