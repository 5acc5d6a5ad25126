"""A quick subset, to keep the benchmark working. No time is asserted."""

import json
import subprocess
import sys
from pathlib import Path

SEARCH = Path(__file__).parents[1] / "benchmarks" / "search.py"
REQUESTS = """teams,rounds,boards_per_round,max_boards,max_shares,answer
6,5,2,10,1,found
13,9,2,26,0,impossible
"""


def test_the_benchmark_measures_resumes_compares_and_draws(saved, tmp_path):
    results = tmp_path / "results.json"

    def run(*more):
        command = [sys.executable, SEARCH, results, "--requests", saved(REQUESTS, "mine.csv")]
        return subprocess.run([*command, *more], capture_output=True, text=True, check=True)

    first = run("--seeds", "1")
    runs = json.loads(results.read_bytes())["runs"]
    assert [(each["contender"], each["status"]) for each in runs] == [
        ("search", "found"),
        ("search", "impossible"),
        ("baseline", "found"),
    ]
    assert runs[2]["variables"] > runs[0]["variables"] > runs[1]["variables"] == 0
    assert "2 of 2 runs settled" in first.stdout

    second = run("--seeds", "2", "--compare", results)
    assert json.loads(results.read_bytes())["runs"][:3] == runs
    assert len(second.stderr.splitlines()) >= 2 and "geometric mean: 1.00" in second.stdout
    assert results.with_suffix(".png").read_bytes().startswith(b"\x89PNG")
