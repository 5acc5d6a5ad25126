"""Play many evenings by their packs alone: python benchmarks/pack_play.py [--seeds N] [LIBRARY...]

A simulated room obeys the calls, the announcement and the cards together. It plays every teams
family at every size to 22, the first answer for 4 to 46 pairs, and the valid movements in any files
given. For each seed it also plays an event of every kind with a re-plan of it, and ten irregular
evenings. It names each that misses its schedule.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random

import movesmith

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from drawn_events import KINDS, assert_drawn_event_is_obeyed
from playing import TEAMS, assert_pack_gives_the_schedule, irregular

Trial = tuple[str, Callable[[], object]]  # its name, and what plays it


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


def trials(paths: list[str], seeds: int) -> Iterator[Trial]:
    for movement in (*designed(), *published(paths)):
        yield movement.name, partial(assert_pack_gives_the_schedule, movement)
    for seed in range(seeds):
        for kind in KINDS:
            yield f"{kind}, seed {seed}", partial(assert_drawn_event_is_obeyed, kind, seed)
    for seed in range(10 * seeds):
        movement = irregular(Random(seed))
        yield f"irregular, seed {seed}", partial(assert_pack_gives_the_schedule, movement)


def plays_back(name: str, play: Callable[[], object]) -> bool:
    try:
        play()
    except Exception as error:  # the simulated players raise whatever stops them
        print(f"{name}: {error!r:.120}", flush=True)
        return False
    return True


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", nargs="*", metavar="LIBRARY")
    parser.add_argument("--seeds", type=int, default=30)
    arguments = parser.parse_args()
    results = [plays_back(*each) for each in trials(arguments.libraries, arguments.seeds)]
    print(f"{results.count(True)} of {len(results)} evenings played back to their schedules.")
    sys.exit(0 if all(results) else 1)
