"""Meet wishes by giving a movement's places to other entrants. Nothing else about it changes.

A place is known by the entrant who has it in the movement as it stands.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import TypeVar

from movesmith.models.movement import (
    Movement,
    Seating,
    itineraries,
    numbers_at,
    stationary_pairs,
    units_at,
    with_numbers,
)
from movesmith.models.shape import Unit
from movesmith.models.wishes import Who, Wish
from movesmith.solver.tuning import TUNING

Thing = TypeVar("Thing")
Placing = Mapping[Who, Who]  # for each entrant whom a wish names, the place that it takes


class EntrantRenumbering:
    """This is a backtracking search for places that meet the wishes."""

    def __init__(self, movement: Movement, wishes: Sequence[Wish]) -> None:
        self.movement, self.shape = movement, movement.shape
        self.wishes = [w._replace(who=tuple(map(self._entrant, w.who))) for w in wishes]
        self.places = [Who.of(each) for each in movement.entrants]
        # This has the table of each place that never leaves it.
        self.homes = {
            self._entrant(unit): route[0].table
            for unit, route in stationary_pairs(movement).items()
        }
        self._tried = 0
        self._rounds_met: dict[frozenset[Who], list[int]] = defaultdict(list)
        for seating in movement.seatings:
            for two in combinations(units_at(movement, seating), 2):
                self._rounds_met[frozenset(map(self._entrant, two))].append(seating.round)

    @property
    def in_doubt(self) -> bool:
        """This says whether the search gave up before it had tried everything."""
        return self._tried > TUNING.entrant_places_tried

    def best(self) -> Placing | None:
        """Return a placing that meets every wish, if one is found.

        Each keeps its own place if it can, but one who is away takes the place that costs least.
        """
        named = [who for wish in self.wishes for who in wish.who]
        if not set(named) <= set(self.places):
            return None

        def choices(who: Who) -> list[Who]:
            places = (place for place in self.places if place.line == who.line)
            return sorted(places, key=lambda each: (each != who, each in named))

        most_named_first = sorted(dict.fromkeys(named), key=named.count, reverse=True)
        return self._extended({}, {who: choices(who) for who in most_named_first})

    def suits(self, placing: Placing) -> bool:
        """Say whether a placing meets every wish whose entrants it has placed."""
        settled = (each for each in self.wishes if all(who in placing for who in each.who))
        return all(self._meets(wish, placing) for wish in settled)

    def cost(self, placing: Placing) -> int:
        """Count the seatings that absences would strike out."""
        return len(self._all_lost(placing))

    def _entrant(self, unit: Unit | Who) -> Who:
        """Return the entrant whom a unit belongs to. Both of a team's lines are one entrant."""
        return Who(unit.section, unit.line if self.shape.units == 1 else "", unit.number)

    def _meets(self, wish: Wish, placing: Placing) -> bool:
        if wish.kind == "away":
            return True
        if wish.kind == "stay":
            return self.homes.get(placing[wish.who[0]]) == wish.table
        rounds = self._rounds_met.get(frozenset(placing[who] for who in wish.who), [])
        if wish.kind == "apart":
            return not rounds
        if not self._rounds_away(wish.who).isdisjoint(rounds):
            return False
        # A match counts as played in the round in which it ends.
        counted = rounds if self.shape.changes_partners else rounds[-1:]
        return any(each in (wish.rounds or rounds) for each in counted)

    def _rounds_away(self, named: Collection[Who]) -> set[int]:
        absences = (each for each in self.wishes if each.kind == "away" and each.who[0] in named)
        return {number for each in absences for number in each.rounds}

    def _lost(self, who: Who, place: Who) -> set[Seating]:
        """Return the seatings that an entrant's absence would cost in that place."""
        away = self._rounds_away([who])
        if not away:
            return set()
        own = (route for unit, route in itineraries(self.movement).items() if place.includes(unit))
        return {each for route in own for each in route if each.round in away}

    def _all_lost(self, placing: Placing) -> set[Seating]:
        return {each for who, place in placing.items() for each in self._lost(who, place)}

    def _extended(self, placing: Placing, choices: Mapping[Who, Sequence[Who]]) -> Placing | None:
        """Place all who still have `choices`, beginning with whoever has fewest."""
        if not choices:
            return placing
        who = min(choices, key=lambda each: len(choices[each]))
        lost = self._all_lost(placing)
        for place in sorted(choices[who], key=lambda each: len(self._lost(who, each) - lost)):
            self._tried += len(choices)
            if self.in_doubt:
                return None
            more = {**placing, who: place}
            if not self.suits(more):
                continue
            left = {
                other: [p for p in places if p != place and self._suit({who: place, other: p})]
                for other, places in choices.items()
                if other != who
            }
            found = self._extended(more, left)
            if found is not None:
                return found
        return None

    def _suit(self, two: Placing) -> bool:
        """Say whether two places meet the second entrant's wishes that name nobody else."""
        _, second = two
        theirs = (each for each in self.wishes if second in each.who and {*two} >= {*each.who})
        return all(self._meets(each, two) for each in theirs)


def as_a_permutation(
    moves: Mapping[Thing, Thing], everything: Iterable[Thing]
) -> dict[Thing, Thing]:
    """Return a permutation that has these moves, and no more others than it takes."""
    back = {new: old for old, new in moves.items()}

    def vacated(thing: Thing) -> Thing:
        return vacated(back[thing]) if thing in back else thing

    return {each: moves[each] if each in moves else vacated(each) for each in everything}


def with_entrants_renumbered(movement: Movement, placing: Placing) -> Movement:
    """Return the movement with each entrant in the place that it takes."""
    lines = [line if movement.winners == 2 else "" for line in movement.shape.lines]
    places = as_a_permutation(placing, map(Who.of, movement.entrants))
    taker = {(place.line, place.number): who.number for who, place in places.items()}
    seatings = (
        with_numbers(each, (taker[place] for place in zip(lines, numbers_at(each), strict=True)))
        for each in movement.seatings
    )
    return replace(movement, seatings=tuple(seatings))
