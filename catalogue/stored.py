"""What search has found and the catalogue keeps. The scripts in tools/ find it all again.

A round is written as a word for each table: a letter each for NS, EW and the set, from ALPHABET.
"""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from string import ascii_letters, digits
from typing import Any

from movesmith.models.plan import Cell, Plan

ALPHABET = ascii_letters + digits

Size = tuple[int, int]  # entrants, rounds


def spelled(cells: Iterable[Cell]) -> str:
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
    """The best-balanced one-winner movements found: for one box of boards, and for three copies."""
    stored = _load("balanced.json").get((pairs, rounds), {})
    return [Plan([_round(text) for text in each]) for each in stored.values()]


def atlas_plan(teams: int, rounds: int) -> Plan | None:
    """With no sharing, on the fewest sets found."""
    stored = _load("atlas.json").get((teams, rounds))
    return Plan([_round(text) for text in stored]) if stored else None
