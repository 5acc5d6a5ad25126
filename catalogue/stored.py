"""What search has found and the catalogue keeps. The scripts in tools/ find it all again.

A round is written as a word for each table: a letter each for NS, EW and the set, from ALPHABET.
"""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from string import ascii_letters, digits
from typing import Any

from movesmith.catalogue.patterns import CyclicPattern
from movesmith.models.plan import Cell, Plan

ALPHABET = ascii_letters + digits

Size = tuple[int, int]  # entrants, rounds


def encode_round(cells: Iterable[Cell]) -> str:
    return " ".join("".join(ALPHABET[number] for number in cell[:3]) for cell in cells)


def _round(text: str) -> list[Cell]:
    return [Cell(*map(ALPHABET.index, word)) for word in text.split()]


@cache
def _load(name: str) -> dict[Size, Any]:
    data = json.loads((Path(__file__).parent / "data" / name).read_text(encoding="utf-8"))
    return {(int(key.split("x")[0]), int(key.split("x")[1])): value for key, value in data.items()}


@cache
def patton_first_rounds() -> dict[Size, list[Cell]]:
    return {size: _round(text) for size, text in _load("patton.json").items()}


@cache
def howell_first_rounds() -> dict[Size, list[Cell]]:
    return {size: _round(text) for size, text in _load("howell.json").items()}


def balanced_plans(pairs: int, rounds: int) -> list[Plan]:
    """The best-balanced one-winner movements found: for one box first, and for other needs."""
    stored = _load("balanced.json").get((pairs, rounds), {})
    return [Plan([_round(text) for text in each]) for each in stored.values()]


def atlas_plan(teams: int, rounds: int) -> Plan | None:
    """With no sharing, on the fewest sets found."""
    stored = _load("atlas.json").get((teams, rounds))
    return Plan([_round(text) for text in stored]) if stored else None


def standard_forms(family: str, tables: int, rounds: int) -> Iterator[Plan]:
    """As the scoring program has it, numbers and all."""
    if form := _load("standard.json").get((2 * tables, rounds), {}).get(family):
        yield cyclic_plan(form, rounds)


def cyclic_plan(form: dict[str, Any], rounds: int) -> Plan:
    """Each round has the `next` pair in each seat, on the next set, `but` at some tables."""
    follower = [ALPHABET.index(letter) for letter in form["next"]]
    regular = [_round(form["first"])]
    while len(regular) < rounds:
        regular.append(
            [Cell(follower[c.ns], follower[c.ew], (c.set + 1) % rounds) for c in regular[-1]]
        )
    for word in form["but"].split():  # the round and the table, and then who plays what
        regular[ALPHABET.index(word[0])][ALPHABET.index(word[1])] = _round(word[2:])[0]
    return Plan(regular, numbers={pair: pair + 1 for pair in range(len(follower))})


def rover_route(family: str, pairs: int, rounds: int) -> list[int | None]:
    """The table for each round, as the scoring program has it; or nothing."""
    route = _load("standard.json").get((pairs, rounds), {}).get(family, "")
    return [None if letter == "-" else ALPHABET.index(letter) for letter in route]


def encode_pattern(pattern: CyclicPattern) -> str:
    """Its turns and orbits, and then its base rounds, with a word for each table."""
    words = (
        [ALPHABET[n] for n in table[:4]] + [str(table[4])] for t in pattern.base for table in t
    )
    sizes = "".join(ALPHABET[each] for each in (pattern.turns, *pattern.orbits))
    return " ".join([sizes, *map("".join, words)])


def stored_patterns(kind: str, players: int) -> Iterator[CyclicPattern]:
    """Individuals of that kind, as tools/individuals.py names them."""
    for (size, _), kinds in _load("individuals.json").items():
        if size == players and kind in kinds:
            sizes, *words = kinds[kind].split()
            turns, *orbits = map(ALPHABET.index, sizes)
            tables = [(*map(ALPHABET.index, w[:4]), int(w[4:])) for w in words]
            each = 1 if kind == "shift" else players // 4
            base = [tables[start : start + each] for start in range(0, len(tables), each)]
            yield CyclicPattern(tuple(orbits), turns, kind == "shift", base)
