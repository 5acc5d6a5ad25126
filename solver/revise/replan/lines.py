"""Deal with pairs who sat the other way, where each is numbered as NS or as EW.

A schedule has each pair in their own line. So a table that sat the wrong way round is kept as it
should have sat, and a pair who met their own line are shown by the pair whose seat they took.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from movesmith.models.changes import InSection, InTheOtherLine, RevisionAnswer
from movesmith.models.check.rules import replay
from movesmith.models.entrants import with_details
from movesmith.models.errors import InputError
from movesmith.models.limits import NO_LIMITS, wishes_of
from movesmith.models.messages import say
from movesmith.models.movement import Finding, Movement, Seating, units_at, units_of, with_changes
from movesmith.models.other_line import OTHER_LINE, remarks_on_lines
from movesmith.models.round_names import place_named
from movesmith.models.shape import Unit
from movesmith.models.wishes import named_in
from movesmith.models.words import capital


class Stray(NamedTuple):
    """A Stray is a pair who met one of their own line."""

    at: int  # the index of the seating
    pair: Unit
    in_place_of: Unit


def in_their_own_lines(
    movement: Movement, sat: Mapping[int, Sequence[Unit]]
) -> tuple[dict[int, list[Unit]], list[int], list[Stray]]:
    """Take who sat at some seatings, by index, and return them as a schedule can hold them.

    The seatings that were the wrong way round are returned too, and then any pairs who strayed.
    """
    lines = movement.shape.lines
    held = {index: list(units) for index, units in sat.items()}
    if movement.shape.sits_either_way:
        return held, [], []
    turned = [index for index, (ns, ew) in held.items() if (ew.line, ns.line) == lines]
    for index in turned:
        held[index].reverse()
    misfits = [(i, seat) for i in held for seat in (0, 1) if held[i][seat].line != lines[seat]]
    if misfits and movement.shape.has_matches:
        template = (
            "{sat}: two {} pairs cannot play half of a match, so those boards cannot be scored. "
            "If one table sat the wrong way round, give both of its seats."
        )
        index, seat = misfits[0]
        raise InputError(say(template, held[index][seat].line))
    strays = []
    for index, seat in misfits:
        stand_in = _without_a_seat(movement, held, index, seat)
        strays.append(Stray(index, held[index][seat], stand_in))
        held[index][seat] = stand_in
    return held, turned, strays


def _without_a_seat(
    movement: Movement, held: Mapping[int, Sequence[Unit]], index: int, seat: int
) -> Unit:
    """Return a pair of that seat's line who have no seat in it that round, its own pair first."""
    own = movement.seatings[index]
    due, seated = [units_at(movement, own)[seat]], set()
    for at, each in enumerate(movement.seatings):
        if (each.section, each.round) == (own.section, own.round):
            due.append(units_at(movement, each)[seat])
            seated.add(held.get(at, units_at(movement, each))[seat])
    return next(each for each in due if each not in seated)


def can_exchange_numbers(movement: Movement, strays: Collection[Stray]) -> bool:
    """Say whether the strays can simply keep the numbers of the seats that they took."""
    heirs = {each.pair: each.in_place_of for each in strays}
    if movement.history > 1 or any(heirs.get(of, pair) != pair for pair, of in heirs.items()):
        return False
    pairs = {*heirs, *heirs.values()}
    entrants = [each for each in movement.entrants if units_of(movement, each)[0] in pairs]
    named = named_in(wishes_of(movement.limits))
    has_a_wish = any(who.includes(pair) for who in named for pair in pairs)
    has_a_need = any(each.stationary for each in entrants) or len({e.side for e in entrants}) > 1
    return not (has_a_wish or has_a_need)


def remark_on(movement: Movement, stray: InTheOtherLine) -> Finding:
    seating = stray.seating
    return Finding(
        rule=OTHER_LINE,
        message=f"{capital(place_named(movement, seating))} had {stray.pair} in the place of "
        f"{stray.in_place_of}, which the schedule cannot show.",
        round=seating.round,
        section=seating.section,
        table=seating.table,
        pair=str(stray.pair),
        boards=tuple(seating.boards),
    )


def with_strays_recorded(answer: RevisionAnswer, old: Movement) -> RevisionAnswer:
    """Return the answer with any strays under their new numbers, or else remembered in remarks."""
    movement = answer.movement
    strays = list(_strays_in(answer))
    if not movement or not (strays or remarks_on_lines(old)):
        return answer
    remarks = [*movement.remarks, *remarks_on_lines(old)]
    remarks += [remark_on(movement, each) for each in strays if not each.takes_their_number]
    entrants = {units_of(movement, each)[0]: each for each in movement.entrants}
    renumbered = dict(entrants)
    for stray in (each for each in strays if each.takes_their_number):
        section = 1 if movement.event.crossover else stray.seating.section
        one, other = (each._replace(section=section) for each in (stray.pair, stray.in_place_of))
        renumbered[one] = with_details(entrants[one], entrants[other])
        renumbered[other] = with_details(entrants[other], entrants[one])
    movement = with_changes(
        movement, entrants=tuple(renumbered.values()), remarks=tuple(dict.fromkeys(remarks))
    )
    if faults := [e for e in replay(movement, NO_LIMITS) if (e.round or 0) > movement.history]:
        raise RuntimeError(f"a pair who sat in the other line are given boards again: {faults}")
    others = tuple(with_strays_recorded(each, old) for each in answer.alternatives)
    return replace(answer, movement=movement, alternatives=others)


def _strays_in(answer: RevisionAnswer) -> Iterator[InTheOtherLine]:
    """Yield the records of a plan's strays, each with its seating in its own section."""
    for change in answer.changes:
        section = 1
        if isinstance(change, InSection):
            section, change = change.section, change.change
        if isinstance(change, InTheOtherLine):
            seating: Seating = replace(change.seating, section=section)
            yield change._replace(seating=seating)
