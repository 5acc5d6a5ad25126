"""Jeanie's .mvt files: tab-separated lines, each led by four digits for its round and table."""

import re
from dataclasses import replace

from movesmith.formats import sets
from movesmith.formats.build import MOST_TABLES, build_movement
from movesmith.formats.entries import Held
from movesmith.formats.hints import Hints
from movesmith.formats.lines import raw_lines
from movesmith.formats.remarks import assumption, warning, winners_assumption
from movesmith.formats.sheet import whole_number
from movesmith.models.errors import InputError, place, require_whole
from movesmith.models.maximums import HIGHEST_ROUND, LONGEST_ROUND
from movesmith.models.movement import Seating
from movesmith.models.words import count

INDIVIDUALS = range(30, 40)
_FIRST_LINE = re.compile(r'^"?0000"?\t[^\t\n]*\t\d+\t', re.MULTILINE)


def read(text: str, hints: Hints) -> list[Held]:
    if not _FIRST_LINE.search(text[:10_000]):
        return []
    # Not CSV: the description holds stray quotes and commas.
    rows = [(n, [cell.strip('" ') for cell in raw.split("\t")]) for n, raw in raw_lines(text)]
    rows = [(n, cells + [""] * 9) for n, cells in rows if cells[0][:1].isdecimal()]
    first, header = next((n, cells) for n, cells in rows if cells[0] == "0000")
    with place(f"line {first}"):
        of_players = whole_number("the type", header[2]) in INDIVIDUALS
        tables = require_whole("tables", whole_number("tables", header[4]), 1, MOST_TABLES)
        rounds = require_whole("rounds", whole_number("rounds", header[5]), 1, HIGHEST_ROUND)
    size, remarks = sets.set_size(hints, rounds)
    if not hints.boards_per_round and header[7] in map(str, range(1, LONGEST_ROUND + 1)):
        size = int(header[7])
        note = f"The header seems to give {count(size, 'board')} a round"
        remarks = [assumption(note, "boards_per_round")]
    listed = []
    for number, cells in rows:
        if not (cells[0].startswith("00") or cells[0].endswith("00")):
            with place(f"line {number}"):
                listed.append(_seating(cells, size, of_players))
    if len(listed) != tables * rounds:
        what = f"{count(tables, 'table')} and {count(rounds, 'round')} need {tables * rounds} rows"
        remarks.append(warning(first, f"{what}, but there are {len(listed)}"))
    seated = [each for each in listed if each]
    if of_players:
        seatings = [
            _arrow_switched(seating) if switched else seating for seating, switched in seated
        ]
        return [build_movement(seatings, hints, name=header[1], kind="individual", remarks=remarks)]
    separate = all(max(seating.ns, seating.ew) <= tables for seating, _ in seated)
    if not hints.winners:
        remarks.append(winners_assumption(2 if separate else 1))
    if any(switched for _, switched in seated):
        raised = tables if separate else 0
        seated = [(_turned(seating, raised, switched), False) for seating, switched in seated]
        also = f", and EW numbers are raised by {raised}" if raised else ""
        remarks.append(assumption(f"In a row marked T the pairs change direction{also}."))
        separate = False
    seatings, winners = [seating for seating, _ in seated], 2 if separate else 1
    return [
        build_movement(
            seatings, hints, name=header[1], kind="pairs", winners=winners, remarks=remarks
        )
    ]


def _seating(cells: list[str], size: int, of_players: bool) -> tuple[Seating, bool] | None:
    """With whether it is arrow-switched; None where nothing is played."""
    names = ("round", "table", "NS", "EW", "set")
    number, table, ns, ew, on_set = map(whole_number, names, cells[1:6])
    if cells[6].upper() not in ("T", "F", ""):
        raise InputError(f"the arrow-switch must be T or F, not {cells[6]!r:.40}.")
    if not (ns and ew and on_set):
        return None
    seated = (*divmod(ns, 100), *divmod(ew, 100)) if of_players else (ns, ew)
    if not all(seated):
        raise InputError(f"{ns} and {ew} should each be two players, as 1002 is players 10 and 2.")
    return sets.on_set(number, table, *seated, on_set, size), cells[6].upper() == "T"


def _arrow_switched(s: Seating) -> Seating:
    return replace(s, ns=s.ew, south=s.west, ew=s.south, west=s.ns)


def _turned(seating: Seating, raised: int, switched: bool) -> Seating:
    ns, ew = seating.ns, seating.ew + raised
    return replace(seating, ns=ew, ew=ns) if switched else replace(seating, ns=ns, ew=ew)
