"""Run one request by one contender, check its answer, and say what it cost."""

import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from importlib.metadata import version
from pathlib import Path
from typing import Any

from movesmith.solver.cpsat.runner import usable_cores

Run = dict[str, Any]
CONTENDER = Path(__file__).with_name("contender.py")
NOT_FOR_VERIFY = ("teams", "pairs", "prefer", "movement")


def machine() -> dict[str, object]:
    info = Path("/proc/cpuinfo")
    model = info.exists() and re.search(r"model name\s*: (.*)", info.read_text(encoding="utf-8"))
    return {
        "processor": model[1] if model else platform.processor(),
        "cores": usable_cores(),
        "system": platform.system(),
        "python": platform.python_version(),
        **{name: version(name) for name in ("movesmith", "ortools", "numpy")},
    }


def _flags(request: dict[str, str]) -> list[str]:
    """'yes' in a column turns on a flag that takes no value."""
    typed = (["--" + name.replace("_", "-"), value] for name, value in request.items() if value)
    return [word for flag in typed for word in flag if word != "yes"]


def measure(request: dict[str, str], contender: str, seed: int, time_limit: float) -> Run:
    """A movement is timed as the whole command, and a refusal up to its verdict."""
    search = ["--source", "search", "--seed", str(seed), "--time-limit", str(time_limit)]
    with tempfile.TemporaryDirectory() as folder:
        log, answer = Path(folder, "log"), Path(folder, "answer.txt")
        command = [sys.executable, str(CONTENDER), contender, str(log), *_flags(request), *search]
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
            assert child.stdout
            text = child.stdout.readline()
            refusal = re.match(rb"(Impossible|Undecided)\.", text)
            if refusal:
                seconds = time.perf_counter() - start
                child.kill()
            text += child.stdout.read()
            peak = _peak_megabytes(child)
        if not refusal:
            seconds = time.perf_counter() - start
            answer.write_bytes(text)
            limits = _flags({k: v for k, v in request.items() if k not in NOT_FOR_VERIFY})
            verify = [sys.executable, "-m", "movesmith", "verify", str(answer), *limits]
            if subprocess.run(verify, stdout=subprocess.DEVNULL).returncode:
                sys.exit(f"{contender} gave no valid movement for {' '.join(_flags(request))}")
        lines = log.read_text(encoding="utf-8").splitlines() if log.exists() else []
    models = [[float(number) for number in re.findall(r"\d[\d.]*", line)] for line in lines]
    return {
        "status": refusal[1].decode().lower() if refusal else "found",
        "seconds": round(seconds, 3),
        "models": len(models),
        "build_seconds": round(sum(each[0] for each in models), 3),  # over all workers
        "solve_seconds": round(sum(each[1] for each in models), 3),
        "variables": int(max((each[2] for each in models), default=0)),  # of the largest model
        "constraints": int(max((each[3] for each in models), default=0)),
        "peak_megabytes": peak,
    }


def _peak_megabytes(child: "subprocess.Popen[bytes]") -> int | None:
    """Waits for the child. Windows does not say."""
    if sys.platform == "win32" or child.returncode is not None:
        child.wait()
        return None
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return round(usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
