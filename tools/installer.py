"""Build the Windows installer, on Linux, from this checkout: python tools/installer.py -o FILE

With --scan it builds the larger one, which reads photographs and scans.
It needs micromamba, makensis (Debian's nsis) and pip, and fetches what it bundles.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bundled_licences import gather_licences

ROOT = Path(__file__).resolve().parents[1]
WINDOWS = ROOT / "tools" / "windows"
SOURCES = "app", "catalogue", "docs", "formats", "models", "solver"
PYTHON = "3.11"  # 3.12 cannot be tried under Wine 8
LARGEST = 80 * 10**6  # bytes
LARGEST_WITH_SCAN = 140 * 10**6
ONLY_ON_WINDOWS = ["colorama"]  # pip goes by this machine in judging who needs it
# Of conda's folder, these are wanted. Its DLLs go beside python.exe, where Windows looks first.
OF_PYTHON = "python.exe", "pythonw.exe", "*.dll", "Library/bin/*.dll", "DLLs", "Lib"
UNUSED = [
    *("tcl*.dll", "tk*.dll", "sqlite3.dll", "vcamp*.dll", "vccorlib*.dll", "vcomp*.dll"),
    *("DLLs/_tkinter*", "DLLs/_sqlite3*", "DLLs/*test*", "DLLs/xx*"),
    *(f"Lib/{each}" for each in ("test", "idlelib", "tkinter", "turtledemo", "ensurepip")),
    *(f"Lib/{each}" for each in ("lib2to3", "pydoc_data", "sqlite3", "venv", "distutils")),
    *("**/__pycache__", "**/tests", "**/*.pdb", "**/*.lib", "**/*.h", "**/*.pyx", "**/*.pxd"),
    "Lib/site-packages/bin",
    "Lib/site-packages/movesmith-*/direct_url.json",  # it names a folder of this machine
    "Lib/site-packages/PIL/_avif*",
    "Lib/site-packages/matplotlib/mpl-data/sample_data",
    # Only OR-Tools' `cp_model` imports it, and solver/cpsat/or_tools.py does without that.
    *("Lib/site-packages/pandas", "Lib/site-packages/pandas.libs", "Lib/site-packages/pandas-*"),
]
# Of RapidOCR only two networks are used. OpenCV's FFmpeg is for video, and is under the LGPL.
UNUSED_BY_SCAN = [
    f"Lib/site-packages/{each}"
    for each in (
        *("rapidocr/**/*.py", "rapidocr/**/*.yaml", "rapidocr/models/*_cls_*"),
        *("cv2/*ffmpeg*", "cv2/data/*.xml"),
        *(f"onnxruntime/{part}" for part in ("datasets", "quantization", "tools", "transformers")),
    )
]


def call(*command: object, **options: object) -> None:
    """Run a command quietly. If it fails, show what it said, and stop."""
    words = [str(each) for each in command]
    done = subprocess.run(words, capture_output=True, **options)  # type: ignore[call-overload]
    if done.returncode:
        sys.stderr.buffer.write(done.stdout + done.stderr)
        sys.exit(f"Error: {' '.join(words[:4])} failed. Its message is above.")


def fetch_python(conda: Path, runtime: Path) -> None:
    """Fetch conda-forge's Python, which comes with the Visual C++ runtime that OR-Tools needs."""
    where = "--platform", "win-64", "--override-channels", "--channel", "conda-forge"
    environment = os.environ | {"CONDA_OVERRIDE_WIN": "10"}
    call("micromamba", "create", "--yes", "-p", conda, *where, f"python={PYTHON}", env=environment)
    runtime.mkdir(parents=True)
    for path in (each for pattern in OF_PYTHON for each in conda.glob(pattern)):
        if path.is_dir():
            shutil.copytree(path, runtime / path.name)
        else:
            shutil.copy(path, runtime / path.name)
    # With this file, Python ignores the environment and the registry, and so any other Python.
    paths = runtime / f"python{PYTHON.replace('.', '')}._pth"
    paths.write_text("Lib\nDLLs\nLib\\site-packages\n", encoding="ascii")


def fetch_packages(scratch: Path, runtime: Path, *, with_scan: bool) -> None:
    """Install movesmith and the Windows wheels that it needs into the runtime.

    Its wheel is built from a copy, as setuptools would add whatever an earlier build left.
    """
    for name in SOURCES:
        shutil.copytree(ROOT / name, scratch / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in "pyproject.toml", "README.md":
        shutil.copy(ROOT / name, scratch)
    pip = sys.executable, "-m", "pip"
    call(*pip, "wheel", "--no-deps", "--wheel-dir", scratch / "dist", scratch)
    for_windows = "--platform", "win_amd64", "--python-version", PYTHON, "--only-binary=:all:"
    install = *pip, "install", "--no-compile", "--target", runtime / "Lib" / "site-packages"
    wanted = [*(scratch / "dist").glob("*.whl"), *ONLY_ON_WINDOWS]
    if with_scan:
        extra = read_project()["optional-dependencies"]["scan"]
        (networks,) = (each for each in extra if each.startswith("rapidocr"))
        # Its dependencies are only for its own code, and one of them holds GEOS, under the LGPL.
        call(*install, *for_windows, "--no-deps", networks)
        wanted += [each for each in extra if each != networks]
    call(*install, *for_windows, *wanted)


def read_project() -> dict[str, Any]:
    """Return the [project] table of pyproject.toml."""
    return dict(tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"])


def prune(runtime: Path) -> None:
    """Delete what movesmith never loads."""
    for path in [each for pattern in (*UNUSED, *UNUSED_BY_SCAN) for each in runtime.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def compress(staged: Path, output: Path, *, quickly: bool) -> None:
    """Make the installer, which unpacks what is in `staged`."""
    values = {"STAGED": staged, "OUTPUT": output, "VERSION": read_project()["version"]}
    values |= {"COMPRESSOR": "zlib" if quickly else "lzma"}
    call("makensis", *(f"-D{name}={each}" for name, each in values.items()), WINDOWS / "setup.nsi")


def build(output: Path, *, quickly: bool, with_scan: bool) -> None:
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        runtime = scratch / "staged" / "movesmith-runtime"
        print("Fetching Python and the packages ...", flush=True)
        fetch_python(scratch / "conda", runtime)
        fetch_packages(scratch / "project", runtime, with_scan=with_scan)
        prune(runtime)
        gather_licences(scratch / "conda", runtime, scratch / "staged" / "movesmith-licences")
        shutil.copy(WINDOWS / "movesmith.ico", runtime)
        print("Compressing, which takes some minutes ...", flush=True)
        compress(scratch / "staged", scratch / "setup.exe", quickly=quickly)
        size = (scratch / "setup.exe").stat().st_size
        if size >= (LARGEST_WITH_SCAN if with_scan else LARGEST) and not quickly:
            sys.exit(f"Error: it would be {size / 10**6:.1f} MB. Add something to UNUSED.")
        shutil.move(scratch / "setup.exe", output)
    print(f"{output}: {size / 10**6:.1f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE")
    parser.add_argument("--quick", action="store_true", help="compress less, for a trial")
    parser.add_argument("--scan", action="store_true", help="include the reading of pictures")
    given = parser.parse_args()
    if missing := [each for each in ("micromamba", "makensis") if not shutil.which(each)]:
        parser.error(f"{' and '.join(missing)} must be on PATH: see docs/windows.md.")
    if given.output.is_dir() or not given.output.parent.is_dir():
        parser.error(f"{given.output} must name a file, in a folder that exists.")
    build(given.output, quickly=given.quick, with_scan=given.scan)


if __name__ == "__main__":
    main()
