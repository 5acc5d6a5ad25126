"""Note which of the catalogue's movements EBUScore has, and the forms in which it has them.

    python tools/standard_forms.py FOLDER

FOLDER holds that program's PSMovements.txt and TSMovements.txt. Only facts about them are kept: a
Howell's first round and who follows whom, a rover's route, and a fingerprint of each seating plan.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

from stored_data import DATA, save

import movesmith
from movesmith import Movement
from movesmith.catalogue.families import families_of
from movesmith.catalogue.scoring_programs import fingerprint
from movesmith.catalogue.stored import ALPHABET, cyclic_plan, encode_round
from movesmith.models.balance import with_last_rounds_switched
from movesmith.models.instructions.derive import derive
from movesmith.models.movement import with_changes
from movesmith.models.plan import movement_from_plan, plan_of
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import PAIRS, TEAMS, TWO_WINNERS

# By what the library calls them, as in "[M37] Full Howell". Its Double and Interwoven Howells are
# other families.
CYCLIC = {
    "double_hesitation_mitchell": r"Double Hesitation Mitchell",
    "hesitation_mitchell": r"(?<!Double )Hesitation Mitchell",
    "howell": r"^(?!.*(Double|Interwoven|Barometer|Extended)).*Howell",
}
MOST_DEPARTURES = 0.4  # of the seatings, from the cycle
MISSING = {1: "pair {}", 2: "NS {}"}  # by the number of winners


def read_library(folder: Path) -> list[Movement]:
    """Return the valid entries. Those with a number in the EBU's manual, as "[M6]", come first."""
    files = (folder / name for name in ("PSMovements.txt", "TSMovements.txt"))
    found = (entry.movement for file in files for entry in movesmith.read_entries(file))
    valid = (m for m in found if m and movesmith.verify(m, allow=_allowed(m)).valid)
    return sorted(valid, key=lambda each: not re.match(r"\[M\d", each.name))


def _allowed(movement: Movement) -> list[str]:
    return ["rematch"] if "Extended Mitchell" in movement.name else []


def cyclic_form(movement: Movement) -> dict[str, str] | None:
    """Return the movement as `cyclic_plan` reads it, or None if it is far from cyclic."""
    plan = plan_of(movement)
    pairs = len(movement.entrants)
    if plan.phantom is not None or movement.winners == 2 or pairs != 2 * movement.tables:
        return None
    followers: dict[int, Counter[int]] = defaultdict(Counter)
    for before, after in pairwise(plan.rounds):
        for one, other in zip(before, after, strict=True):
            followers[one.ns][other.ns] += 1
            followers[one.ew][other.ew] += 1
    follower = (max(followers[p], key=followers[p].__getitem__, default=p) for p in range(pairs))
    form = {"first": encode_round(plan.rounds[0]), "next": "".join(ALPHABET[p] for p in follower)}
    regular = cyclic_plan(form | {"but": ""}, movement.rounds)
    departures = [
        ALPHABET[r] + ALPHABET[t] + encode_round([cell])
        for r, cells in enumerate(plan.rounds)
        for t, cell in enumerate(cells)
        if cell[:3] != regular.rounds[r][t][:3]
    ]
    sets = {cell.set for cells in plan.rounds for cell in cells}
    cyclic = len(departures) <= MOST_DEPARTURES * len(movement.seatings)
    return form | {"but": " ".join(departures)} if cyclic and len(sets) == movement.rounds else None


def rover_tables(movement: Movement) -> dict[int, int]:
    """Return the rover's table in each round that they play, if there is exactly one rover."""
    instructions = derive(movement)
    if len(instructions.set_out.rovers) != 1:
        return {}
    return {each.round: visit.seat.table for each in instructions.moments for visit in each.visits}


def standard_forms(movements: list[Movement]) -> dict[str, dict[str, Any]]:
    """Return the content of standard.json: by size and family, a form or a rover's route."""
    forms: dict[str, dict[str, Any]] = defaultdict(dict)
    for movement in (each for each in movements if each.kind == "pairs"):
        size = f"{len(movement.entrants)}x{movement.rounds}"
        for family, name in CYCLIC.items():
            if re.search(name, movement.name) and (form := cyclic_form(movement)):
                forms[size].setdefault(family, form)
        if "+ Rover" in movement.name and (visited := rover_tables(movement)):
            tables = (visited.get(r) for r in range(1, movement.rounds + 1))
            family = "mitchell" if movement.tables % 2 else "share_mitchell"
            route = "".join(ALPHABET[table - 1] if table else "-" for table in tables)
            forms[size].setdefault(family, route)
    return forms


def catalogue_fingerprints(kind: str, entrants: int, rounds: int) -> Iterator[str]:
    """Yield the fingerprints of all that the catalogue has for this size."""
    for family in families_of("teams" if kind == "teams" else "pairs"):
        for after in range(rounds if kind == "teams" else 1):
            evening = RoundLengths((2,) * rounds, (after,) if after else ())
            for plan in family.plans(entrants, evening):
                if kind == "teams":
                    forms = [(plan, TEAMS)]
                else:
                    forms = [(plan, PAIRS), (with_last_rounds_switched(plan), PAIRS)]
                    if not family.ns_move:
                        forms.append((plan, TWO_WINNERS))
                yield from (
                    fingerprint(movement_from_plan(p, evening, name="", shape=s)) for p, s in forms
                )


def full_and_short(movement: Movement) -> Iterator[tuple[Movement, list[str]]]:
    """Yield the movement, and again with its highest pair missing, each with what to select."""
    name = " ".join(movement.name.split())
    yield movement, [name]
    if movement.kind == "pairs" and len(movement.entrants) == 2 * movement.tables:
        # With two winners it is an NS pair, and the EW pair of that number plays on.
        seats = {s: (s.ns,) if movement.winners == 2 else (s.ns, s.ew) for s in movement.seatings}
        last = max(map(max, seats.values()))
        rest = (each for each in movement.seatings if last not in seats[each])
        fewer = with_changes(movement, entrants=(), seatings=tuple(rest), set_out=())
        yield fewer, [name, MISSING[movement.winners].format(last)]


def main(folder: Path) -> None:
    movements = read_library(folder)
    save("standard.json", standard_forms(movements))  # before the catalogue first reads it
    known: dict[str, list[str]] = {}
    for played, entry in chain.from_iterable(map(full_and_short, movements)):
        mark = fingerprint(played)
        if mark in catalogue_fingerprints(played.kind, len(played.entrants), played.rounds):
            known.setdefault(mark, entry)
    marks = sorted(known, key=lambda mark: (int(mark.split()[0]), mark))
    lines = ",\n".join(f'  "{mark}": {json.dumps(known[mark])}' for mark in marks)
    (DATA / "ebuscore.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
