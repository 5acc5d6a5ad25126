"""Meet wishes by giving a movement's places to other entrants. Nothing else about it changes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, starmap
from typing import TypeVar

from movesmith.models.movement import (
    Movement,
    Seating,
    itineraries,
    numbers_at,
    reseated,
    stationary_pairs,
    units_at,
)
from movesmith.models.shape import Unit, shape_of
from movesmith.models.wishes import Who, Wish, is_away

Thing = TypeVar("Thing")
Placing = Mapping[Who, Who]  # for an entrant, the one whose place it takes
PATIENCE = 20_000  # places tried


class EntrantRenumbering:
    def __init__(self, movement: Movement, wishes: Sequence[Wish]) -> None:
        self.movement, self.shape = movement, shape_of(movement)
        self.wishes = [w._replace(who=tuple(map(self._entrant, w.who))) for w in wishes]
        self.places = [Who.of(each) for each in movement.entrants]
        self.tried = 0
        self._met: dict[frozenset[Who], list[int]] = defaultdict(list)
        for seating in movement.seatings:
            for two in combinations(units_at(movement, seating), 2):
                self._met[frozenset(map(self._entrant, two))].append(seating.round)
        staying = stationary_pairs(movement).items()
        self.homes = {self._entrant(pair): route[0].table for pair, route in staying}

    @property
    def in_doubt(self) -> bool:
        return self.tried > PATIENCE

    def _entrant(self, unit: Unit | Who) -> Who:
        return Who(unit.section, unit.line * (self.shape.units == 1), unit.number)

    def suits(self, cast: Placing) -> bool:
        """Whether it meets every wish that it has a say in."""
        settled = (each for each in self.wishes if all(who in cast for who in each.who))
        return all(self._meets(wish, cast) for wish in settled)

    def _meets(self, wish: Wish, cast: Placing) -> bool:
        if wish.kind in ("stay", "away"):
            return not wish.table or self.homes.get(cast[wish.who[0]]) == wish.table
        rounds = self._met.get(frozenset(cast[who] for who in wish.who), [])
        if wish.kind == "apart":
            return not rounds
        are_there = self._away(wish.who).isdisjoint(rounds)
        due = rounds if self.shape.changes_partners else rounds[-1:]
        return are_there and any(each in (wish.rounds or rounds) for each in due)

    def _away(self, named: Collection[Who]) -> set[int]:
        absences = (each for each in self.wishes if each.kind == "away" and each.who[0] in named)
        return {number for each in absences for number in each.rounds}

    def _lost(self, who: Who, place: Who) -> set[Seating]:
        """The seatings that its absence would cost there."""
        away = self._away([who])
        routes = itineraries(self.movement).items() if away else ()
        own = (route for pair, route in routes if place.includes(pair))
        return {each for route in own for each in route if each.round in away}

    def cost(self, cast: Placing) -> int:
        """In seatings that absences strike out."""
        return len(set[Seating]().union(*starmap(self._lost, cast.items())))

    def best(self) -> Placing | None:
        """Each keeps its own place if it can, but one who is away takes one that costs least."""
        named = [who for wish in self.wishes for who in wish.who]
        if not set(named) <= set(self.places):
            return None

        def choices(who: Who) -> list[Who]:
            places = (place for place in self.places if place.line == who.line)
            return sorted(places, key=lambda each: (each != who, each in named))

        order = sorted(dict.fromkeys(named), key=named.count, reverse=True)
        return self._onward({}, {who: choices(who) for who in order})

    def _onward(self, cast: Placing, choices: Mapping[Who, Sequence[Who]]) -> Placing | None:
        if not choices:
            return cast
        who = min(choices, key=lambda each: len(choices[each]))
        lost = set[Seating]().union(*starmap(self._lost, cast.items()))
        for place in sorted(choices[who], key=lambda each: len(self._lost(who, each) - lost)):
            self.tried += len(choices)
            if self.in_doubt or not self.suits(more := {**cast, who: place}):
                continue
            rest = {
                other: [p for p in places if p != place and self._may_both(more, who, other, p)]
                for other, places in choices.items()
                if other != who
            }
            if (found := self._onward(more, rest)) is not None:
                return found
        return None

    def _may_both(self, cast: Placing, who: Who, other: Who, place: Who) -> bool:
        theirs = (each for each in self.wishes if other in each.who and {who, other} >= {*each.who})
        return all(self._meets(each, {who: cast[who], other: place}) for each in theirs)


def completed(moves: Mapping[Thing, Thing], everything: Iterable[Thing]) -> dict[Thing, Thing]:
    """A permutation with these moves, and no more others than it takes."""
    back = {new: old for old, new in moves.items()}

    def vacated(thing: Thing) -> Thing:
        return vacated(back[thing]) if thing in back else thing

    return {each: moves[each] if each in moves else vacated(each) for each in everything}


def with_entrants_renumbered(movement: Movement, cast: Placing) -> Movement:
    lines = [line * (movement.winners == 2) for line in shape_of(movement).lines]
    places = completed(cast, map(Who.of, movement.entrants))
    number = {(place.line, place.number): who.number for who, place in places.items()}
    seatings = (
        reseated(s, map(number.__getitem__, zip(lines, numbers_at(s), strict=True)))
        for s in movement.seatings
    )
    return replace(movement, seatings=tuple(seatings))


def without_the_absent(movement: Movement, wishes: Sequence[Wish]) -> Movement:
    """Their opponents sit out. A match that loses one half loses both."""

    def meeting(seating: Seating) -> object:
        return frozenset((seating.ns, seating.ew)) if shape_of(movement).has_matches else seating

    def is_missed(seating: Seating) -> bool:
        return any(is_away(wishes, each, seating.round) for each in units_at(movement, seating))

    lost = set(map(meeting, filter(is_missed, movement.seatings)))
    if not (lost and (kept := [each for each in movement.seatings if meeting(each) not in lost])):
        return movement
    breaks = tuple(after for after in movement.breaks if after <= kept[-1].round)
    return replace(movement, seatings=tuple(kept), breaks=breaks)
