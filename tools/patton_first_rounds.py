"""Find the Patton's first rounds again: python tools/patton_first_rounds.py"""

import json
import sys
from pathlib import Path

from movesmith.models.request import MOST_TEAMS
from movesmith.solver.howell import howell_first_round

TARGET = Path(__file__).resolve().parent.parent / "catalogue" / "patton.json"
# Clubs already own cards for this one, so it is kept in place of whatever the search finds.
PUBLISHED = {12: [[7, 3, 1], [12, 5, 2], [1, 11, 3], [9, 4, 4], [2, 10, 6], [8, 6, 7]]}


def first_round(teams: int) -> list[list[int]]:
    if teams in PUBLISHED:
        return PUBLISHED[teams]
    tables = howell_first_round(teams) or sys.exit(f"No first round was found for {teams} teams.")
    print(f"{teams} teams", file=sys.stderr)
    return [[number + 1 for number in table] for table in tables]


if __name__ == "__main__":
    lines = [
        f'  "{teams}": {json.dumps(first_round(teams), separators=(",", ":"))}'
        for teams in range(8, MOST_TEAMS + 1, 2)
    ]
    TARGET.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8", newline="\n")
