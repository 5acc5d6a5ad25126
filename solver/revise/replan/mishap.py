"""Check what has happened against the movement, and work out each section's situation."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from movesmith.models import words
from movesmith.models.entrants import Entrant
from movesmith.models.errors import InputError, place, require_whole
from movesmith.models.limits import wishes_of
from movesmith.models.messages import Either, Mention, say
from movesmith.models.movement import (
    Movement,
    Seating,
    entrant_key,
    entrants_still_here,
    has_sections,
)
from movesmith.models.sections import section_alone
from movesmith.models.shape import DIRECTIONS
from movesmith.models.wishes import Who, parse_who, require_entrants
from movesmith.solver.revise.replan.limits import PlanLimits
from movesmith.solver.revise.replan.situation import Situation

MOST_JOINING = 20

Spot = tuple[int, ...]  # a round and a table, after the section if there are several


class Mishap(NamedTuple):
    """A Mishap is what the director says has happened, which may be nothing."""

    played: int  # rounds, counted through the whole event
    leave: Collection[int | str]
    join: int
    played_boards: Mapping[Spot, tuple[int, int]]  # the first and the last


def situations(movement: Movement, mishap: Mishap, limits: PlanLimits) -> dict[int, Situation]:
    """Return each section's situation, or raise InputError if the mishap makes no sense."""
    require_whole(Mention("played"), mishap.played, movement.history, movement.rounds)
    require_whole(Mention("join"), mishap.join, 0, MOST_JOINING)
    rounds = limits.given.rounds
    if rounds is not None and rounds < mishap.played:
        raise InputError(say("{rounds} is fewer than the {} played.", mishap.played, rounds=rounds))
    leaving = _leavers(movement, mishap.leave)
    staying = [each for each in entrants_still_here(movement) if each not in leaving]
    joining = list(_newcomers(movement, staying, mishap.join))
    require_entrants(wishes_of(limits.given), [*movement.entrants, *joining], movement.shape.units)
    printed = replace(movement, history=mishap.played)
    actual = _as_played(printed, mishap.played_boards)

    def in_section(number: int, entrants: Collection[Entrant]) -> list[Entrant]:
        return [replace(each, section=1) for each in entrants if each.section == number]

    return {
        number: Situation(
            printed=section_alone(printed, number),
            actual=section_alone(actual, number),
            staying=in_section(number, staying),
            leaving=in_section(number, leaving),
            joining=in_section(number, joining),
            limits=limits.for_section(movement, number),
        )
        for number in sorted({each.section for each in movement.seatings})
    }


def _leavers(movement: Movement, names: Collection[int | str]) -> list[Entrant]:
    named = {_entrant_named(movement, name) for name in names}
    if gone_before := named.difference(entrants_still_here(movement)):
        key = min(entrant_key(movement, each) for each in gone_before)
        raise InputError(say("{leave} {} has left already. Check the number.", key))
    return [each for each in movement.entrants if each in named]


def _entrant_named(movement: Movement, name: int | str) -> Entrant:
    for each in movement.entrants:
        if Who.of(each) == parse_who(str(name)):
            return each
    example = entrant_key(movement, movement.entrants[-1])
    raise InputError(
        say("{leave} {!r:.40} is nobody in this movement. Write it like {}.", name, example)
    )


def _newcomers(movement: Movement, staying: list[Entrant], number: int) -> Iterator[Entrant]:
    """Yield so many new entrants, each with the next number.

    Each joins a section that has a half table, or else the smallest; and the shorter line.
    """
    everybody = list(movement.entrants)
    here = list(staying)
    per_table = movement.shape.per_table
    sections = sorted({each.section for each in everybody})
    for _ in range(number):
        sizes = Counter(each.section for each in here)
        section = min(sections, key=lambda each: (sizes[each] % per_table == 0, sizes[each]))
        line = None
        if movement.winners == 2:
            in_line = Counter(each.direction for each in here if each.section == section)
            line = min(DIRECTIONS, key=lambda each: in_line[each])
        taken = [e.number for e in everybody if (e.section, e.direction) == (section, line)]
        newcomer = Entrant(section=section, number=max(taken, default=0) + 1, direction=line)
        everybody.append(newcomer)
        here.append(newcomer)
        yield newcomer


def _as_played(movement: Movement, played_boards: Mapping[Spot, tuple[int, int]]) -> Movement:
    """Return the movement with the boards that were really played."""
    seatings = list(movement.seatings)
    for spot, (first, last) in played_boards.items():
        with place(Mention("played_boards", f"{':'.join(map(str, spot))}:{first}-{last}")):
            index = _index_of(movement, spot, first)
            seatings[index] = replace(seatings[index], first_board=first, last_board=last)
            _require_in_play(movement, seatings[index])
    return replace(movement, seatings=tuple(seatings))


def _index_of(movement: Movement, spot: Spot, first_board: int) -> int:
    """Return the index of the seating that played the wrong boards.

    A triangle's table has two. The first is meant, unless these boards are those of the first,
    which were then played again or played late.
    """
    if has_sections(movement) and len(spot) < 3:
        way = Either("Put the section first, as in 2:3:5:7-8", "Say which")
        raise InputError(say("there are several sections. {}.", way))
    *named_section, number, table = spot
    section = named_section[0] if named_section else 1
    indices = [
        index
        for index, each in enumerate(movement.seatings)
        if (each.section, each.round, each.table) == (section, number, table)
    ]
    if not indices or number > movement.history or len(named_section) > 1:
        raise InputError(
            f"that is not a table in play in rounds 1-{movement.history}. Check both numbers."
        )
    first = movement.seatings[indices[0]]
    return indices[-1] if first.part and first.first_board == first_board else indices[0]


def _require_in_play(movement: Movement, seating: Seating) -> None:
    sets = {
        each.boards
        for each in movement.seatings
        if (each.section, each.session) == (seating.section, seating.session)
    }
    in_play = {board for each in sets for board in each}
    if strays := set(seating.boards) - in_play:
        raise InputError(
            f"{words.boards(strays)} {'is' if len(strays) == 1 else 'are'} not in play: this "
            f"movement has {words.boards(in_play)}. Check the numbers."
        )
    longest = max(map(len, sets))
    if len(seating.boards) > longest:
        raise InputError(
            f"that is {len(seating.boards)} boards, and a set has {longest}. Check the numbers."
        )
