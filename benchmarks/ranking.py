"""Count the first answers that each criterion of the ranking decides.

    python benchmarks/ranking.py
    python benchmarks/ranking.py --every 5 --show familiar

Each request of a wide sweep is answered from the catalogue. Each criterion is then left out in
turn. It decides the answer if, without it, a movement that it had put lower would come first or
tie for first. A criterion that decides next to nothing should be deleted, or merged with another.
The result is a Markdown table.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import islice, product
from typing import Any

from movesmith import Request
from movesmith._text.phrasing import command
from movesmith.catalogue.families import families_of
from movesmith.models.criteria import RANKINGS, Criterion, score
from movesmith.models.request import SearchOptions, is_derived, shape_asked
from movesmith.solver.design.candidates import Candidate
from movesmith.solver.design.loop import DesignLoop
from movesmith.solver.design.shortlist import Shortlist
from movesmith.solver.design_task import DesignTask
from movesmith.solver.effort import Effort

Options = dict[str, Any]

COLUMNS = "teams", "pairs", "players", "other events"
TURNOUTS = {"teams": range(3, 31), "pairs": range(4, 61), "players": range(4, 41)}
FOR_ANY_TURNOUT: list[Options] = [
    {},
    {"copies": 2},
    {"max_boards": 32},
    {"max_boards": 24},
    {"start": "19:00", "finish": "22:00"},
]
OTHER_EVENTS: list[tuple[str, range, Options]] = [
    ("teams", range(3, 9), {"meetings": 2}),
    ("teams", range(2, 9), {"team_size": 8}),
    ("teams", range(3, 11), {"pivot": True}),
    ("teams", range(4, 17, 2), {"head_to_head": True}),
    ("teams", range(5, 15, 2), {"odd_team": "bye"}),
    ("teams", range(7, 15, 2), {"sessions": 2}),
    ("pairs", range(4, 13), {"meetings": 2}),
    ("pairs", range(8, 21, 4), {"barometer": True, "copies": 10}),
    ("players", range(8, 25, 4), {"sessions": 2}),
]


def sweep() -> Iterator[Options]:
    """Yield the options of each request."""
    for plural, turnouts in TURNOUTS.items():
        for turnout, options in product(turnouts, FOR_ANY_TURNOUT):
            yield {plural: turnout, **options}
    for teams in TURNOUTS["teams"]:
        yield {"teams": teams, "prefer": "fair"}
        yield {"teams": teams, "break_minutes": 15}
    for pairs in range(6, 31, 2):
        yield {"pairs": pairs, "prefer": "fair"}
        yield {"pairs": pairs, "winners": 1}
        yield {"pairs": pairs, "winners": 2, "prefer": "fair"}
    for players in TURNOUTS["players"]:
        yield {"players": players, "prefer": "fair"}
    for family, teams in product(families_of("teams"), range(4, 21)):
        yield {"teams": teams, "movement": family.key}
    for family, pairs in product(families_of("pairs"), range(6, 31, 3)):
        yield {"pairs": pairs, "movement": family.key}
    for plural, turnouts, options in OTHER_EVENTS:
        for turnout in turnouts:
            yield {plural: turnout, **options}


def rival_without(left_out: Criterion, first: Candidate, shortlist: Shortlist) -> Candidate | None:
    """Return a movement that only this criterion keeps from first place, if there is one."""
    others = [each for each in shortlist.task.ranking if each is not left_out]
    first_score = score(first.merits, others)
    for candidate in shortlist.ranked(others):
        if score(candidate.merits, others) > first_score:
            break
        if score(candidate.merits, [left_out]) > score(first.merits, [left_out]):
            return candidate
    return None


def main() -> None:
    criteria = list(dict.fromkeys([*RANKINGS["simple"], *RANKINGS["fair"]]))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth request")
    parser.add_argument(
        "--show", choices=[each.__name__ for each in criteria], help="list what it decides"
    )
    options = parser.parse_args()

    answered: Counter[str] = Counter()
    decided: dict[Criterion, Counter[str]] = {each: Counter() for each in criteria}
    for asked in islice(sweep(), 0, None, options.every):
        request = Request(**asked)
        task = DesignTask(request)
        if task.is_refuted_by_counting:
            continue
        loop = DesignLoop(task, "catalogue", Effort.starting_now(SearchOptions(workers=1), None))
        first = loop.run()
        if not first:
            continue
        column = COLUMNS[-1] if is_derived(request) else shape_asked(request).plural
        answered[column] += 1
        for criterion in task.ranking:
            rival = rival_without(criterion, first, loop.shortlist)
            if rival:
                decided[criterion][column] += 1
            if rival and criterion.__name__ == options.show:
                both = (f"{each.movement.name}, {each.draft.evening}" for each in (first, rival))
                print(f"{command(request)}: {'; and not '.join(both)}")

    print(f"| Criterion | {' | '.join(COLUMNS)} | all |")
    print("|---" * (len(COLUMNS) + 2) + "|")
    rows = {f"`{each.__name__}`": decided[each] for each in criteria} | {"Requests": answered}
    for title, counts in rows.items():
        cells = [title, *(counts[column] for column in COLUMNS), counts.total()]
        print(f"| {' | '.join(map(str, cells))} |")


if __name__ == "__main__":
    main()
