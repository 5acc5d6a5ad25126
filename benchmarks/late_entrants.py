"""See what --may-join changes: python benchmarks/late_entrants.py [-v]

Each turnout is designed with and without it, and then the late entrants join. Prints a Markdown
table of how often the first answer changes, and of the other entrants' seats that the re-plan
changes. A seat is one pair or player in one round, and it changes if its table, direction or boards
do, or if it is lost. With -v there is a line for each turnout too.
"""

import sys
import time
from statistics import mean
from typing import Any

import movesmith
from movesmith.models.movement import Movement, units_at

TURNOUTS = {"pairs": range(6, 41), "teams": range(4, 17), "players": (8, 9, 11, 12, 14, 16, 20)}
SECONDS_TO_REPLAN = 2


def seats(movement: Movement) -> set[tuple[object, ...]]:
    return {
        (unit, seat, each.round, each.table, each.boards)
        for each in movement.seatings
        for seat, unit in enumerate(units_at(movement, each))
    }


def seats_changed(movement: Movement, played: int, join: int) -> int | None:
    """Count the seats that the re-plan changes, or return None if it finds no plan."""
    plan = movesmith.replan(
        movement, played=played, join=join, workers=1, time_limit=SECONDS_TO_REPLAN
    ).movement
    return len(seats(movement) - seats(plan)) if plan else None


def row(kind: str, join: int) -> str:
    differ, longest = 0, 0.0
    changed: dict[tuple[int, bool], list[int | None]] = {}
    for size in TURNOUTS[kind]:
        turnout: dict[str, Any] = {kind: size}
        usual = movesmith.design(movesmith.Request(**turnout), workers=1).movement
        start = time.perf_counter()
        outcome = movesmith.design(movesmith.Request(**turnout, may_join=join), workers=1)
        assert usual and outcome.movement
        movesmith.late_slip(outcome.movement)
        seconds = time.perf_counter() - start
        longest = max(longest, seconds)
        is_another = usual.seatings != outcome.movement.seatings
        differ += is_another
        for played in 0, 1:
            for is_expected, movement in (False, usual), (True, outcome.movement):
                number = seats_changed(movement, played, join)
                changed.setdefault((played, is_expected), []).append(number)
        if "-v" in sys.argv:
            names = f"{usual.name} -> {outcome.movement.name}" if is_another else usual.name
            last = [each[-1] for each in changed.values()]
            print(f"{size} {kind} + {join}: {names}, {last}, {seconds:.1f} s", flush=True)
    cells = [f"{kind} + {join}", f"{differ} of {len(TURNOUTS[kind])}"]
    for numbers in changed.values():
        unplanned = f" ({numbers.count(None)} with no plan)" if None in numbers else ""
        cells.append(f"{mean(each for each in numbers if each is not None):.1f}{unplanned}")
    return f"| {' | '.join(cells)} | {longest:.1f} |"


if __name__ == "__main__":
    print("| Event | First answer changes | Before play | With --may-join ", end="")
    print("| After round 1 | With --may-join | Longest design and slip, s |")
    print("|---|---|---|---|---|---|---|")
    for name in TURNOUTS:
        for late in 1, 2:
            print(row(name, late), flush=True)
