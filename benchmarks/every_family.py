"""Put the members of the teams and pairs families through the checker, at every turnout.

    python benchmarks/every_family.py [FAMILY ...]

It prints how many members each family has, and any that is unsound, and then exits 1 if there was
one. The tests make the same checks on a sample.
"""

import argparse
import sys
from collections.abc import Iterator

import movesmith
from movesmith import Limits, Movement
from movesmith.catalogue.families import Family, families_of
from movesmith.models.plan import movement_from_plan, with_copies
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import shape_for

BOARDS_PER_ROUND = 4  # enough for four tables to share a set
PLENTY_OF_COPIES = 30
EVERY_BREAK_UP_TO = 20  # teams
MOST_PAIRS_ROUNDS = 27


def members(family: Family, entrants: int, evening: RoundLengths, copies: int) -> list[Movement]:
    """Return the family's movements for an evening, with two winners wherever it can have them."""
    shape = shape_for(family.kind, 1 if family.ns_move else 2)
    return [
        movement_from_plan(
            with_copies(plan, copies), evening, name=family.title, family=family.key, shape=shape
        )
        for plan in family.plans(entrants, evening)
    ]


def flaws_for_teams(movement: Movement, evening: RoundLengths, copies: int) -> Iterator[str]:
    """Yield any fault, and any way in which the movement is not the evening that was asked for."""
    report = movesmith.verify(movement, limits=Limits(copies=copies))
    yield from (fault.message for fault in report.faults)
    if movement.tables == len(movement.entrants):  # so there is no phantom
        if (report.facts.opponents, report.facts.sit_outs) != (evening.rounds, 0):
            yield "Somebody does not meet a new team in every round."
        if report.facts.boards_played != evening.total:
            yield f"They play {report.facts.boards_played} boards."
    if not set(evening.breaks) <= set(report.facts.compare_after):
        yield "A match is open at a break."


def flaws_for_pairs(movement: Movement, copies: int) -> Iterator[str]:
    """Yield any fault. A long Web partition on one copy may clash, and `design` then drops it."""
    may_clash = len(movement.entrants) > BOARDS_PER_ROUND * movement.rounds
    for fault in movesmith.verify(movement, limits=Limits(copies=copies)).faults:
        if not (may_clash and fault.rule == "board-clash"):
            yield fault.message


def evenings_for_teams(teams: int) -> Iterator[RoundLengths]:
    """Yield every evening with at most one break; or, for a large field, a few of them."""
    if teams <= EVERY_BREAK_UP_TO:
        sizes = {(rounds, after) for rounds in range(1, teams) for after in range(rounds)}
    else:
        lengths = 2, 3, 12, teams // 4 * 2, teams // 2 - 1, teams // 2, teams - 1
        sizes = {(rounds, after) for rounds in lengths for after in (0, rounds // 2)}
    for rounds, after in sorted(sizes):
        yield RoundLengths((BOARDS_PER_ROUND,) * rounds, (after,) if after else ())


def evenings_for_pairs(pairs: int) -> Iterator[RoundLengths]:
    """Yield the usual numbers of rounds, and those near which some family begins or ends."""
    tables = (pairs + 1) // 2
    for rounds in sorted({3, 8, 13, *range(tables - 3, tables + 3), 2 * tables - 1}):
        if 2 <= rounds <= MOST_PAIRS_ROUNDS:
            yield RoundLengths((BOARDS_PER_ROUND,) * rounds)


def flaws_of_members(family: Family, entrants: int) -> Iterator[tuple[RoundLengths, list[str]]]:
    """Yield the evening and the flaws of each member for a turnout."""
    if shape_for(family.kind).has_matches:
        for evening in evenings_for_teams(entrants):
            for movement in members(family, entrants, evening, copies=1):
                yield evening, list(flaws_for_teams(movement, evening, copies=1))
    else:
        for evening in evenings_for_pairs(entrants):
            for movement in members(family, entrants, evening, PLENTY_OF_COPIES):
                yield evening, list(flaws_for_pairs(movement, PLENTY_OF_COPIES))


def main() -> None:
    families = {each.key: each for each in (*families_of("teams"), *families_of("pairs"))}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", metavar="FAMILY", help="only these")
    is_sound = True
    for key in parser.parse_args().families or families:
        if key not in families:
            parser.error(f"{key} is none of {', '.join(families)}.")
        checked = 0
        for entrants in shape_for(families[key].kind).turnouts:
            for evening, flaws in flaws_of_members(families[key], entrants):
                checked += 1
                if flaws:
                    is_sound = False
                    print(f"{key} for {entrants}, in {evening}: {flaws[0]}")
        print(f"{key}: {checked} members checked", flush=True)
    sys.exit(0 if is_sound else 1)


if __name__ == "__main__":
    main()
