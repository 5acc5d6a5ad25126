"""What has happened, checked against the movement; and how that leaves each section."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from movesmith.models import words
from movesmith.models.changes import Change, Joining, Leaving, WrongBoards
from movesmith.models.check.facts import facts_of
from movesmith.models.entrants import Entrant
from movesmith.models.errors import InputError, place, require_whole
from movesmith.models.limits import Limits, as_limits, wishes_in, wishes_of
from movesmith.models.messages import Either, Mention, say
from movesmith.models.movement import (
    Movement,
    Seating,
    entrant_key,
    has_sections,
    itineraries,
    still_here,
    units_at,
    units_of,
)
from movesmith.models.sections import section_alone
from movesmith.models.shape import DIRECTIONS, Shape, Unit, shape_of
from movesmith.models.wishes import Who, require_entrants, who_typed

MOST_JOINING = 20

Spot = tuple[int, ...]  # a round and a table, after the section if there are several


class Mishap(NamedTuple):
    played: int
    leave: Collection[int | str]
    join: int
    played_boards: Mapping[Spot, tuple[int, int]]


@dataclass(frozen=True)
class Situation:
    """One section, as a movement of its own."""

    printed: Movement  # as the cards have it
    actual: Movement  # as it was played; both have the rounds played as their history
    staying: list[Entrant]
    leaving: list[Entrant]
    joining: list[Entrant]
    limits: Limits
    allow: Collection[str]

    @property
    def played(self) -> int:
        return self.actual.history

    @cached_property
    def shape(self) -> Shape:
        return shape_of(self.actual).allowing(self.allow)

    @cached_property
    def present(self) -> list[Unit]:
        return [p for each in self.staying + self.joining for p in units_of(self.actual, each)]

    @cached_property
    def past(self) -> list[Seating]:
        return [each for each in self.actual.seatings if each.round <= self.played]

    @property
    def news(self) -> list[Change]:
        both = zip(self.printed.seatings, self.actual.seatings, strict=True)
        wrong = (WrongBoards(due, s, self._replaying(s)) for due, s in both if due != s)
        gone = [Leaving(tuple(self.leaving))] if self.leaving else []
        return [*gone, *map(Joining, self.joining), *wrong]

    def _replaying(self, seating: Seating) -> tuple[Unit, ...]:
        def had_played(pair: Unit) -> bool:
            earlier = (s for s in itineraries(self.actual)[pair] if s.round < seating.round)
            return any(set(each.boards).intersection(seating.boards) for each in earlier)

        return tuple(filter(had_played, units_at(self.actual, seating)))


def situations(
    movement: Movement, mishap: Mishap, limits: Limits, allow: Collection[str]
) -> dict[int, Situation]:
    """By section."""
    played, leave, join, played_boards = mishap
    require_whole(Mention("played"), played, movement.history, movement.rounds)
    require_whole(Mention("join"), join, 0, MOST_JOINING)
    if limits.rounds is not None and limits.rounds < played:
        template = "{rounds} is fewer than the {} played."
        raise InputError(say(template, played, rounds=limits.rounds))
    gone = {_entrant(movement, each) for each in leave}
    if before := sorted(entrant_key(movement, e) for e in gone - set(still_here(movement))):
        raise InputError(say("{leave} {} has left already. Check the number.", before[0]))
    staying = [each for each in still_here(movement) if each not in gone]
    joining = list(_newcomers(movement, staying, join))
    require_entrants(wishes_of(limits), [*movement.entrants, *joining], shape_of(movement).units)
    printed = replace(movement, history=played)
    actual = _as_played(printed, played_boards)
    sections = sorted({each.section for each in movement.seatings})

    def of(section: int, entrants: Collection[Entrant]) -> list[Entrant]:
        return [replace(each, section=1) for each in entrants if each.section == section]

    return {
        number: Situation(
            section_alone(printed, number),
            section_alone(actual, number),
            of(number, staying),
            of(number, [each for each in movement.entrants if each in gone]),
            of(number, joining),
            _own_limits(limits, movement, number, sections),
            allow,
        )
        for number in sections
    }


def _own_limits(limits: Limits, movement: Movement, number: int, sections: list[int]) -> Limits:
    """The other sections keep the shares that they have."""
    if len(sections) == 1:
        return limits
    others = (facts_of(section_alone(movement, each)) for each in sections if each != number)
    spare = limits.max_shares and max(limits.max_shares - sum(f.max_shares for f in others), 0)
    limits = replace(limits, **as_limits(wishes_in(limits, number)))
    return replace(limits, sections=None, stationary=None, spare_stationary=False, max_shares=spare)


def _as_played(movement: Movement, actual: Mapping[Spot, tuple[int, int]]) -> Movement:
    seatings, several = list(movement.seatings), has_sections(movement)
    for spot, (first, last) in actual.items():
        with place(Mention("played_boards", f"{':'.join(map(str, spot))}:{first}-{last}")):
            if several and len(spot) < 3:
                way = Either("Put the section first, as in 2:3:5:7-8", "Say which")
                raise InputError(say("there are several sections. {}.", way))
            *section, number, table = spot
            wanted = (number, *(section or [1]), table)
            at = [i for i, s in enumerate(seatings) if (s.round, s.section, s.table) == wanted]
            if not at or number > movement.history:
                raise InputError(
                    f"that is not a table in play in rounds 1-{movement.history}. "
                    "Check both numbers."
                )
            seatings[at[0]] = replace(seatings[at[0]], first_board=first, last_board=last)
            _require_in_play(movement, seatings[at[0]])
    return replace(movement, seatings=tuple(seatings))


def _require_in_play(movement: Movement, seating: Seating) -> None:
    sets = {each.boards for each in movement.seatings if each.section == seating.section}
    in_play = {board for each in sets for board in each}
    if strays := set(seating.boards) - in_play:
        raise InputError(
            f"{words.boards(strays)} {'is' if len(strays) == 1 else 'are'} not in play: this "
            f"movement has {words.boards(in_play)}. Check the numbers."
        )
    if len(seating.boards) > (longest := max(map(len, sets))):
        raise InputError(
            f"that is {len(seating.boards)} boards, and a set has {longest}. Check the numbers."
        )


def _entrant(movement: Movement, name: int | str) -> Entrant:
    for each in movement.entrants:
        if Who.of(each) == who_typed(str(name)):
            return each
    example = entrant_key(movement, movement.entrants[-1])
    raise InputError(
        say("{leave} {!r:.40} is nobody in this movement. Write it like {}.", name, example)
    )


def _newcomers(movement: Movement, staying: list[Entrant], number: int) -> Iterator[Entrant]:
    """Each joins a section that has a half table, or else the smallest; and the shorter line."""
    everybody, here = list(movement.entrants), list(staying)
    per_table, sections = shape_of(movement).per_table, sorted({e.section for e in everybody})
    for _ in range(number):
        sizes = Counter(each.section for each in here)
        section = min(sections, key=lambda each: (not sizes[each] % per_table, sizes[each]))
        lines = Counter(each.direction for each in here if each.section == section)
        line = min(DIRECTIONS, key=lines.__getitem__) if movement.winners == 2 else None
        numbers = (e.number for e in everybody if (e.section, e.direction) == (section, line))
        new = Entrant(section=section, number=max(numbers, default=0) + 1, direction=line)
        everybody.append(new)
        here.append(new)
        yield new
