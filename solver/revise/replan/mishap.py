"""Check what has happened against the movement, and work out each section's situation."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from movesmith.models.changes import InTheOtherLine
from movesmith.models.check.matches import halves_to_turn
from movesmith.models.entrants import Entrant
from movesmith.models.errors import InputError, require_whole
from movesmith.models.limits import wishes_of
from movesmith.models.messages import Mention, say
from movesmith.models.movement import (
    Movement,
    Seating,
    entrant_key,
    entrants_still_here,
    stationary_pairs,
    units_of,
)
from movesmith.models.other_line import remarks_on_lines
from movesmith.models.sections import section_alone
from movesmith.models.shape import DIRECTIONS
from movesmith.models.wishes import Who, parse_who, require_entrants
from movesmith.models.words import listed
from movesmith.solver.revise.replan.history import (
    SeatsTaken,
    Sitter,
    Spot,
    with_boards_played,
    with_seats_taken,
)
from movesmith.solver.revise.replan.limits import PlanLimits
from movesmith.solver.revise.replan.lines import remark_on
from movesmith.solver.revise.replan.missed_call import Drift, drifts
from movesmith.solver.revise.replan.situation import Situation
from movesmith.solver.revise.replan.timing import Restart

MOST_JOINING = 20


class Mishap(NamedTuple):
    """A Mishap is what the director says has happened, which may be nothing."""

    played: int  # rounds, counted through the whole event
    leave: Collection[int | str]
    join: int
    played_boards: Mapping[Spot, tuple[int, int]]  # the first and the last
    sat: Mapping[Spot, Sequence[Sitter]]  # who was in each seat
    missed_call: int | tuple[int, ...] | None  # the round before it, after any section
    now: str | None  # when the next round can start
    newcomers: Sequence[Entrant] = ()  # those who join, if their numbers are settled already
    side: str | None = None  # for which those who join play, if that is not left to the plan
    rounds_before: int = 0  # that were added to each round as it was given, for one session

    def require_in_range(self, movement: Movement, rounds: int | None) -> None:
        """Raise InputError unless the numbers suit the movement, and any `rounds` asked for."""
        require_whole(Mention("played"), self.played, movement.history, movement.rounds)
        require_whole(Mention("join"), self.join, 0, MOST_JOINING)
        if self.side is not None:
            self._require_a_side_of(movement)
        if rounds is not None and rounds < self.played:
            template = "{rounds} is fewer than the {} played."
            raise InputError(say(template, self.played, rounds=rounds))

    def _require_a_side_of(self, movement: Movement) -> None:
        sides = sorted({each.side for each in movement.entrants if each.side})
        if not (sides and self.join):
            raise InputError(say("{side} is only for those who {join} a match between sides."))
        if self.side not in sides:
            template = "{side} {!r:.40} is not in this match. Give {}."
            raise InputError(say(template, self.side, listed(sides, "or")))


class Turnout(NamedTuple):
    """A Turnout is who stay, who leave and who join, in the whole event."""

    staying: list[Entrant]
    leaving: list[Entrant]
    joining: list[Entrant]


def turnout_after(movement: Movement, mishap: Mishap, limits: PlanLimits) -> Turnout:
    """Return the new turnout, or raise InputError if somebody who is named is not there."""
    leaving = _leavers(movement, mishap.leave)
    staying = [each for each in entrants_still_here(movement) if each not in leaving]
    joining = list(mishap.newcomers or _newcomers(movement, staying, mishap.join))
    if mishap.side:
        joining = [replace(each, side=mishap.side) for each in joining]
    require_entrants(wishes_of(limits.given), [*movement.entrants, *joining], movement.shape.units)
    return Turnout(staying, leaving, joining)


def situations(
    movement: Movement, mishap: Mishap, limits: PlanLimits, restart: Restart | None
) -> dict[int, Situation]:
    """Return each section's situation, or raise InputError if the mishap makes no sense."""
    turnout = turnout_after(movement, mishap, limits)
    drifted: dict[int, Drift] = {}
    if mishap.missed_call is not None:
        drifted = drifts(movement, mishap.missed_call, mishap.played, mishap.rounds_before)
    printed = _with_drifts(movement, drifted, mishap.played)
    taken = with_seats_taken(printed, mishap.sat, mishap.rounds_before)
    actual = with_boards_played(taken.movement, mishap.played_boards, mishap.rounds_before)

    def in_section(number: int, entrants: Collection[Entrant]) -> list[Entrant]:
        return [replace(each, section=1) for each in entrants if each.section == number]

    found = {}
    for number in sorted({each.section for each in movement.seatings}):
        alone = section_alone(printed, number)
        situation = Situation(
            printed=alone,
            actual=section_alone(actual, number),
            last_planned_after=min(movement.history, alone.rounds),
            staying=in_section(number, turnout.staying),
            leaving=in_section(number, turnout.leaving),
            joining=in_section(number, turnout.joining),
            limits=limits.for_section(movement, number),
            restart=restart,
            spared=in_section(number, _to_be_spared(movement)),
            inferred=frozenset((spot[1], spot[2]) for spot in taken.inferred if spot[0] == number),
        )
        situation = _with_lines(situation, number, taken, mishap)
        to_turn = [each for each in halves_to_turn(movement) if each.section == number]
        situation = replace(situation, to_turn=to_turn)
        found[number] = _after(drifted[number], situation) if number in drifted else situation
    return found


def _with_lines(situation: Situation, section: int, taken: SeatsTaken, mishap: Mishap) -> Situation:
    """Return one section's situation with those who sat the other way, now or before."""
    actual = situation.actual

    def as_played(seating: Seating) -> Seating:
        return next(each for each in actual.in_round(seating.round) if each.table == seating.table)

    strays = [
        InTheOtherLine(
            as_played(seating),
            pair._replace(section=1),
            in_place_of._replace(section=1),
            takes_their_number and not mishap.leave,  # or it would be in doubt who has left
        )
        for seating, pair, in_place_of, takes_their_number, _ in taken.strays
        if seating.section == section
    ]
    earlier = remarks_on_lines(taken.movement)
    remarks = [replace(each, section=1) for each in earlier if each.section == section]
    remarks += [remark_on(actual, each) for each in strays if not each.takes_their_number]
    return replace(
        situation,
        actual=replace(actual, remarks=tuple(remarks)) if earlier or remarks else actual,
        turned=[as_played(each) for each in taken.turned if each.section == section],
        strays=strays,
    )


def _with_drifts(movement: Movement, drifted: Mapping[int, Drift], played: int) -> Movement:
    """Return the movement with so many rounds as history, played as any missed call had them."""
    seatings: list[Seating] = [
        each for each in movement.seatings if each.section not in drifted or each.round > played
    ]
    for number, drift in drifted.items():
        seatings += (replace(each, section=number) for each in drift.played)
    return replace(movement, seatings=tuple(seatings), history=played)


def _after(drift: Drift, situation: Situation) -> Situation:
    without_correction = None
    if drift.onward and drift.onward[-1].round == situation.printed.rounds:
        without_correction = replace(situation.printed, seatings=(*drift.played, *drift.onward))
    return replace(
        situation,
        missed_call=drift.missed,
        first_changes=drift.corrections,
        without_correction=without_correction,
    )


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


def _to_be_spared(movement: Movement) -> list[Entrant]:
    """Return those who cannot move, or failing that any who were promised no sit-out."""
    marked = [each for each in movement.entrants if each.stationary]
    if marked or not (movement.event.may_join and movement.limits.spare_stationary):
        return marked
    staying = stationary_pairs(movement)
    return [each for each in movement.entrants if units_of(movement, each)[0] in staying]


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
            # A rover displaces pairs of their own line, so it is the one with fewer to be spared.
            spared = Counter(e.direction for e in _to_be_spared(movement) if e.section == section)
            line = min(DIRECTIONS, key=lambda each: (in_line[each], spared[each]))
        taken = [e.number for e in everybody if (e.section, e.direction) == (section, line)]
        newcomer = Entrant(section=section, number=max(taken, default=0) + 1, direction=line)
        everybody.append(newcomer)
        here.append(newcomer)
        yield newcomer
