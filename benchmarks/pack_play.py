"""Play many evenings by their packs alone: python benchmarks/pack_play.py [LIBRARY...]

It plays every teams family at every size to 22, the first answer for 4 to 46 pairs, 500 irregular
evenings, and the valid movements in any files given. It names each that misses its schedule.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

import movesmith

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from playing import TEAMS, assert_pack_gives_the_schedule, irregular


def designed() -> Iterator[movesmith.Movement]:
    requests = [movesmith.Request(pairs=pairs) for pairs in range(4, 47)]
    requests += [movesmith.Request(teams=n, movement=each) for each in TEAMS for n in range(3, 23)]
    for request in requests:
        if movement := next(movesmith.design_in_stages(request, source="catalogue")).movement:
            yield movement


def published(paths: list[str]) -> Iterator[movesmith.Movement]:
    for path in paths:
        for movement in movesmith.read(path):
            if movesmith.verify(movement, allow=["rematch"]).valid:
                yield movement


def plays_back(name: str, movement: movesmith.Movement) -> bool:
    try:
        assert_pack_gives_the_schedule(movement)
    except Exception as error:  # the simulated players raise whatever stops them
        print(f"{name}: {type(error).__name__}", flush=True)
        return False
    return True


if __name__ == "__main__":
    regular = (*designed(), *published(sys.argv[1:]))
    results = [plays_back(each.name, each) for each in regular]
    results += [plays_back(f"seed {n}", irregular(Random(n))) for n in range(500)]
    print(f"{results.count(True)} of {len(results)} evenings played back to their schedules.")
    sys.exit(0 if all(results) else 1)
