"""Design for every count of teams and of rounds, and print a line of CSV for each.

python benchmarks/every_turnout.py
"""

import time
from collections.abc import Iterator

import movesmith
from movesmith.models.check.sharing import sharing_of

MOST_TEAMS, MOST_ROUNDS = 30, 14


def requests() -> Iterator[movesmith.Request]:
    for teams in range(2, MOST_TEAMS + 1):
        for rounds in range(1, min(teams - 1, MOST_ROUNDS) + 1):
            if teams * rounds % 2 == 0:
                yield movesmith.Request(teams=teams, rounds=rounds)
            else:
                yield movesmith.Request(teams=teams, rounds=rounds, odd_team="bye")
                yield movesmith.Request(teams=teams, rounds=rounds, odd_team="triangle")


if __name__ == "__main__":
    print("teams,rounds,odd_team,status,seconds,boards,most_on_a_set,name")
    for request in requests():
        start = time.perf_counter()
        outcome = next(movesmith.design_in_stages(request))
        row: list[object] = [request.teams, request.rounds, request.odd_team or "", outcome.status]
        row.append(f"{time.perf_counter() - start:.1f}")
        if movement := outcome.movement:
            boards = movesmith.verify(movement).facts.boards_played
            row += [boards, sharing_of(movement)[0], f'"{movement.name}"']
        print(*row, sep=",", flush=True)
