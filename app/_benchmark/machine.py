"""What a benchmark runs on."""

import platform
import re
from collections.abc import Collection
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import psutil

from movesmith._benchmark.direct_model import cores
from movesmith._benchmark.records import CADICAL, Case, Results
from movesmith.models.request import Searching


def has_cadical() -> bool:
    return find_spec("pysat") is not None


def results_for(rows: list[Case], searching: Searching, contenders: Collection[str]) -> Results:
    """Before anything has run."""
    packages = ["movesmith", "ortools", "numpy", *["python-sat"] * (CADICAL in contenders)]
    return Results(
        benchmark_format=1,
        machine=_hardware(),
        versions={"python": platform.python_version()} | {name: version(name) for name in packages},
        settings={
            "source": searching.source,
            "time_limit": searching.time_limit,
            "workers": searching.workers or cores(),
        },
        rows=rows,
    )


def _hardware() -> dict[str, int | str]:
    info = Path("/proc/cpuinfo")
    model = info.exists() and re.search(r"model name\s*: (.*)", info.read_text(encoding="utf-8"))
    return {
        "processor": model[1] if model else platform.processor() or platform.machine(),
        "cores": cores(),
        "gigabytes": round(psutil.virtual_memory().total / 2**30),
        "system": platform.system(),
    }
