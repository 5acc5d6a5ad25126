"""Read what search has found and the catalogue keeps. The scripts in tools/ find it all again.

Each file in data/ is keyed by a size, such as "8x7" for 8 entrants in 7 rounds. A round is written
as a word for each table, with a letter from ALPHABET each for NS, EW and the set: "haa gcb".
"""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from string import ascii_letters, digits
from typing import Any

from movesmith.catalogue.patterns import SET, CyclicPattern
from movesmith.models.plan import Cell, Plan

ALPHABET = ascii_letters + digits
KINDS_ACROSS = ("shift",)  # the kinds of stored individual whose symmetry goes across the room

# For each of these turnouts on each of these boxes, awkward.json has whatever search could add.
AWKWARD_TEAMS, AWKWARD_BOXES = range(3, 31), range(24, 37)

Size = tuple[int, int]  # entrants, rounds


def encode_round(cells: Iterable[Cell]) -> str:
    return " ".join("".join(ALPHABET[number] for number in cell[:3]) for cell in cells)


def _decode_round(text: str) -> list[Cell]:
    return [Cell(*map(ALPHABET.index, word)) for word in text.split()]


@cache
def _load(name: str) -> dict[Size, Any]:
    data = json.loads((Path(__file__).parent / "data" / name).read_text(encoding="utf-8"))
    by_size = {}
    for key, value in data.items():
        entrants, rounds = key.split("x")
        by_size[int(entrants), int(rounds)] = value
    return by_size


@cache
def patton_first_rounds() -> dict[Size, list[Cell]]:
    return {size: _decode_round(text) for size, text in _load("patton.json").items()}


@cache
def howell_first_rounds() -> dict[Size, list[Cell]]:
    return {size: _decode_round(text) for size, text in _load("howell.json").items()}


@cache
def interwoven_first_rounds() -> dict[Size, list[Cell]]:
    return {size: _decode_round(text) for size, text in _load("interwoven.json").items()}


@cache
def match_first_rounds() -> dict[Size, list[Cell]]:
    return {size: _decode_round(text) for size, text in _load("match_howells.json").items()}


def balanced_plans(pairs: int, rounds: int) -> list[Plan]:
    """Return the best-balanced one-winner plans found: for one box first, then for other needs."""
    stored = _load("balanced.json").get((pairs, rounds), {})
    return [Plan([_decode_round(text) for text in each]) for each in stored.values()]


def atlas_plan(teams: int, rounds: int) -> Plan | None:
    """Return the teams plan with no sharing on the fewest sets found, if this size has one."""
    stored = _load("atlas.json").get((teams, rounds))
    return Plan([_decode_round(text) for text in stored]) if stored else None


def encode_teams_plan(plan: Plan) -> str:
    """Return a word for each round of a plan in which NS stay at home, with a "/" for any break.

    A word has two letters for each table, for EW and the set: "bacbac / caabbc".
    """
    words = []
    for number, cells in enumerate(plan.rounds, 1):
        words.append("".join(ALPHABET[cell.ew] + ALPHABET[cell.set] for cell in cells))
        if number in plan.breaks:
            words.append("/")
    return " ".join(words)


def decode_teams_plan(text: str) -> Plan:
    rounds: list[list[Cell]] = []
    breaks = []
    for word in text.split():
        if word == "/":
            breaks.append(len(rounds))
            continue
        numbers = [ALPHABET.index(letter) for letter in word]
        tables = range(len(word) // 2)
        rounds.append([Cell(each, numbers[2 * each], numbers[2 * each + 1]) for each in tables])
    return Plan(rounds, tuple(breaks))


def awkward_plans(teams: int, rounds: int) -> list[Plan]:
    """Return the easiest plans found for the boxes on which no named family serves these teams."""
    return [decode_teams_plan(text) for text in _load("awkward.json").get((teams, rounds), [])]


def standard_forms(family: str, tables: int, rounds: int) -> Iterator[Plan]:
    """Yield the family's plan as EBUScore has it, pair numbers and all, if it has one."""
    if form := _load("standard.json").get((2 * tables, rounds), {}).get(family):
        yield cyclic_plan(form, rounds)


def cyclic_plan(form: dict[str, Any], rounds: int) -> Plan:
    """Return the plan of a stored form.

    After its `first` round, each round has the `next` pair in each seat, on the next set, `but`
    at some tables.
    """
    follower = [ALPHABET.index(letter) for letter in form["next"]]
    regular = [_decode_round(form["first"])]
    while len(regular) < rounds:
        regular.append(
            [Cell(follower[c.ns], follower[c.ew], (c.set + 1) % rounds) for c in regular[-1]]
        )
    for word in form["but"].split():
        number, table, *cell = map(ALPHABET.index, word)
        regular[number][table] = Cell(*cell)
    return Plan(regular, numbers={pair: pair + 1 for pair in range(len(follower))})


def rover_route(family: str, pairs: int, rounds: int) -> list[int | None]:
    """Return a rover's table in each round as EBUScore has it, or an empty list."""
    route = _load("standard.json").get((pairs, rounds), {}).get(family, "")
    return [None if letter == "-" else ALPHABET.index(letter) for letter in route]


def encode_pattern(pattern: CyclicPattern) -> str:
    """Return a word for the turns and the orbits, and then one for each table of the base rounds.

    A table has a letter for each player, and then its set in figures: "ddb dabc0".
    """
    words = ["".join(ALPHABET[size] for size in (pattern.turns, *pattern.orbits))]
    for tables in pattern.base:
        for table in tables:
            words.append("".join(ALPHABET[player] for player in table[:SET]) + str(table[SET]))
    return " ".join(words)


def stored_patterns(kind: str, players: int) -> Iterator[CyclicPattern]:
    """Yield the individuals of a kind that tools/individuals.py names, for any number of rounds."""
    for (size, _), kinds in _load("individuals.json").items():
        if size == players and kind in kinds:
            yield _decode_pattern(kinds[kind], players, across=kind in KINDS_ACROSS)


def _decode_pattern(text: str, players: int, *, across: bool) -> CyclicPattern:
    sizes, *words = text.split()
    turns, *orbits = map(ALPHABET.index, sizes)
    tables = [(*map(ALPHABET.index, word[:SET]), int(word[SET:])) for word in words]
    in_a_round = 1 if across else players // 4
    base = [tables[start : start + in_a_round] for start in range(0, len(tables), in_a_round)]
    return CyclicPattern(tuple(orbits), turns, across, base)
