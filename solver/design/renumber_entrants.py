"""Meet wishes by giving a movement's places to other entrants. Nothing else about it changes.

A place is known by the entrant who has it in the movement as it stands.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations, product
from math import ceil
from typing import TypeVar

from movesmith.models.movement import (
    Movement,
    Seating,
    numbers_at,
    round_lengths,
    stationary_pairs,
    units_at,
    with_numbers,
)
from movesmith.models.shape import Unit
from movesmith.models.wishes import Who, Wish, named_in
from movesmith.solver.design.absences import struck_together
from movesmith.solver.tuning import TUNING

Thing = TypeVar("Thing")
Placing = Mapping[Who, Who]  # for each entrant whom a wish names, the place that it takes
Choices = Mapping[Who, Sequence[Who]]  # for each entrant, the places that it might yet take
Lost = frozenset[int]  # the seatings that absences strike out, by their index in the movement

ANY_TABLE = 0  # a wish to stay at this table is met by any place that never moves
TOGETHER = "together"  # a kind of wish: whenever these two both play, it is at one table


class EntrantRenumbering:
    """This is a backtracking search for places that meet the wishes, and lose the least play.

    No absence may make anybody else sit out more than `longest_sit_out` boards, if that is given.
    """

    def __init__(
        self, movement: Movement, wishes: Sequence[Wish], longest_sit_out: int | None = None
    ) -> None:
        self.movement, self.shape = movement, movement.shape
        self.wishes = [w._replace(who=tuple(map(self._entrant, w.who))) for w in wishes]
        self.places = [Who.of(each) for each in movement.entrants]
        self.longest_sit_out = longest_sit_out
        self.in_doubt = False  # the search gave up before it had tried everything

        # These are the tables that each place never leaves. A team of eight keeps two.
        self.homes: dict[Who, list[int]] = {}
        for unit, route in stationary_pairs(movement).items():
            self.homes.setdefault(self._entrant(unit), []).append(route[0].table)

        self._rounds_away: dict[Who, set[int]] = {}
        for wish in self.wishes:
            if wish.kind == "away":
                self._rounds_away.setdefault(wish.who[0], set()).update(wish.rounds)

        self._round_of = [each.round for each in movement.seatings]
        self._tries_left = 0

    def best(self, *, homes_last: bool = False) -> Placing | None:
        """Return a placing that meets every wish, if one is found.

        Each keeps its own place if it can. But those who are away take the places that cost least,
        which have their sit-outs then, or are drawn against each other. With `homes_last`, they
        leave the stationary places to others where they can.
        """
        named = [who for wish in self.wishes for who in wish.who]
        if not set(named) <= set(self.places):
            return None

        sides = {Who.of(each): each.side for each in self.movement.entrants}

        def places_for(who: Who) -> list[Who]:
            places = (e for e in self.places if e.line == who.line and sides[e] == sides[who])
            suitable = (each for each in places if self._suit({who: each}, who))
            return sorted(
                suitable, key=lambda e: (homes_last and e in self.homes, e != who, e in named)
            )

        most_named_first = sorted(dict.fromkeys(named), key=named.count, reverse=True)
        choices = {who: places_for(who) for who in most_named_first}
        # A wish that fails by itself would otherwise fail again under every placing of the others.
        if not all(self._can_meet_alone(each, choices) for each in self.wishes):
            return None
        self._tries_left = TUNING.entrant_places_tried
        best = self._extended({}, choices)
        self.in_doubt = best is None and self._tries_left < 0

        self._tries_left = TUNING.entrant_places_tried
        while best and self.cost(best) > self._least_cost():
            cheaper = self._extended({}, choices, most_lost=self.cost(best) - 1)
            if cheaper is None:
                break
            best = cheaper
        return best

    def best_in_order(self, order: Sequence[int]) -> Placing | None:
        """Return the best placing if the rounds were played in that order. They count from 0."""
        new_number = {old + 1: new for new, old in enumerate(order, 1)}
        self._round_of = [new_number[each.round] for each in self.movement.seatings]
        vars(self).pop("_lost_by_place", None)
        return self.best()

    def best_at_any_tables(self) -> Placing | None:
        """Return the best placing if those who stay would be content with any table."""
        wishes = [each._replace(table=ANY_TABLE) for each in self.wishes]
        if self.shape.units == 1:
            stays = [each for each in self.wishes if each.kind == "stay"]
            wishes += [each for each in apart_or_together(stays) if each.kind == TOGETHER]
        content = EntrantRenumbering(self.movement, wishes, self.longest_sit_out)
        best = content.best()
        self.in_doubt = content.in_doubt
        return best

    def suits(self, placing: Placing) -> bool:
        """Say whether a placing of everybody who is named meets every wish."""
        lost = self._lost(placing)
        if not all(self._meets(wish, placing, lost) for wish in self.wishes):
            return False
        return not self._makes_a_long_sit_out(placing, lost)

    def cost(self, placing: Placing) -> int:
        """Count the seatings that absences would strike out."""
        return len(self._lost(placing))

    def seatings_played(self, who: Who, placing: Placing) -> list[Seating]:
        """Return an entrant's seatings under a placing, but for those that absences strike out."""
        played = self._seatings_of[placing[who]] - self._lost(placing)
        return [self.movement.seatings[index] for index in sorted(played)]

    def _entrant(self, unit: Unit | Who) -> Who:
        """Return the entrant whom a unit belongs to. Both of a team's lines are one entrant."""
        return Who(unit.section, unit.line if self.shape.units == 1 else "", unit.number)

    @cached_property
    def _places_at(self) -> list[list[Who]]:
        """These are the places at each seating."""
        seated = (units_at(self.movement, each) for each in self.movement.seatings)
        return [[self._entrant(unit) for unit in units] for units in seated]

    @cached_property
    def _seatings_of(self) -> dict[Who, set[int]]:
        seatings = defaultdict(set)
        for index, places in enumerate(self._places_at):
            for place in places:
                seatings[place].add(index)
        return seatings

    @cached_property
    def _meetings(self) -> dict[frozenset[Who], list[int]]:
        """These are the seatings at which each two places meet."""
        meetings = defaultdict(list)
        for index, places in enumerate(self._places_at):
            for two in combinations(places, 2):
                meetings[frozenset(two)].append(index)
        return meetings

    @cached_property
    def _lost_by_place(self) -> dict[tuple[Who, Who], Lost]:
        """This is what each absent entrant would cost in each place, unless that is nothing."""
        lost: dict[tuple[Who, Who], Lost] = defaultdict(frozenset)
        for together in struck_together(self.movement):
            for index in together:
                for who, rounds in self._rounds_away.items():
                    if self._round_of[index] in rounds:
                        for place in self._places_at[index]:
                            lost[who, place] |= together
        return lost

    def _lost(self, placing: Placing) -> Lost:
        lost: Lost = frozenset()
        for who in self._rounds_away:
            if who in placing:
                lost |= self._lost_by_place[who, placing[who]]
        return lost

    def _least_cost(self) -> int:
        """Return a bound on the cost: the absent take every sit-out, and then fill whole tables."""
        least = 0
        for number in set().union(*self._rounds_away.values()).intersection(self._round_of):
            absent = sum(number in rounds for rounds in self._rounds_away.values())
            at_tables = zip(self._round_of, self._places_at, strict=True)
            seated = {place for when, places in at_tables if when == number for place in places}
            resting = len(self.places) - len(seated)
            least += ceil(max(absent - resting, 0) / self.shape.per_table)
        return least

    def _meets(self, wish: Wish, placing: Placing, lost: Lost) -> bool:
        if wish.kind == "away":
            return True
        if wish.kind == "stay":
            homes = self.homes.get(placing[wish.who[0]], [])
            return bool(homes) if wish.table == ANY_TABLE else wish.table in homes
        if wish.kind == TOGETHER:
            one, other = (self._seatings_of[placing[who]] - lost for who in wish.who)
            rounds_of_one = {self._round_of[each] for each in one - other}
            return rounds_of_one.isdisjoint(self._round_of[each] for each in other - one)
        meetings = self._meetings.get(frozenset(placing[who] for who in wish.who), [])
        if wish.kind == "apart":
            # They may be drawn together while one of them is away. No other absence will do.
            if self._rounds_away:
                return self._lost({who: placing[who] for who in wish.who}).issuperset(meetings)
            return not meetings
        rounds = [self._round_of[each] for each in meetings if each not in lost]
        if not (rounds and wish.rounds):
            return bool(rounds)
        # A match counts as played in the round in which it ends.
        return wish.rounds[0] == max(rounds) if self.shape.has_matches else wish.rounds[0] in rounds

    def _suit(self, few: Placing, newest: Who) -> bool:
        """Say whether a few places meet the wishes that name the newest, and only those few."""
        theirs = [w for w in self.wishes if newest in w.who and all(who in few for who in w.who)]
        lost = self._lost(few) if theirs else frozenset()
        return all(self._may_be_met(each, few, lost) for each in theirs)

    def _may_be_met(self, wish: Wish, few: Placing, lost: Lost) -> bool:
        if wish.kind == TOGETHER:  # in a round with an absence, one of them may yet be left idle
            away = set().union(*self._rounds_away.values())
            lost = frozenset(index for index, number in enumerate(self._round_of) if number in away)
        return self._meets(wish, few, lost)

    def _can_meet_alone(self, wish: Wish, choices: Choices) -> bool:
        """Say whether any places would do for those whom one wish names."""
        for places in product(*(choices[who] for who in wish.who)):
            few = dict(zip(wish.who, places, strict=True))
            if len(set(places)) == len(places) and self._may_be_met(wish, few, self._lost(few)):
                return True
        return False

    def _makes_a_long_sit_out(self, placing: Placing, lost: Lost) -> bool:
        """Say whether somebody who loses a seating, and is not away, then sits out too long."""
        if self.longest_sit_out is None or not lost:
            return False
        movement = self.movement
        away = {placing[who]: rounds for who, rounds in self._rounds_away.items()}
        busy = defaultdict(set)
        for index, seating in enumerate(movement.seatings):
            if index not in lost:
                for unit in units_at(movement, seating):
                    busy[unit].add(self._round_of[index])
        for unit in {unit for each in lost for unit in units_at(movement, movement.seatings[each])}:
            boards = 0
            for number, length in enumerate(round_lengths(movement), 1):
                is_waiting = number not in {*busy[unit], *away.get(self._entrant(unit), ())}
                boards = boards + length if is_waiting else 0
                if boards > self.longest_sit_out:
                    return True
        return False

    def _extended(
        self, placing: Placing, choices: Choices, most_lost: int | None = None
    ) -> Placing | None:
        """Place all who still have `choices`, beginning with whoever has fewest.

        Where only so many seatings may be lost, the absent are placed first, as they decide that.
        """
        if not choices:
            if self.suits(placing):
                return placing
            self._tries_left -= len(self.movement.seatings)
            return None
        waiting: Collection[Who] = choices
        if most_lost is not None and all(choices.values()):
            waiting = [who for who in choices if who in self._rounds_away] or choices
        who = min(waiting, key=lambda each: len(choices[each]))

        costs = {place: self.cost({**placing, who: place}) for place in choices[who]}
        for place in sorted(costs, key=costs.__getitem__):
            self._tries_left -= 1
            if self._tries_left < 0 or (most_lost is not None and costs[place] > most_lost):
                return None
            self._tries_left -= len(choices)
            left = self._choices_left(choices, who, place)
            found = self._extended({**placing, who: place}, left, most_lost)
            if found is not None:
                return found
        return None

    def _choices_left(self, choices: Choices, who: Who, place: Who) -> Choices:
        """Return the others' choices, once one entrant has taken a place."""
        linked = named_in(each for each in self.wishes if who in each.who)
        left = {}
        for other, places in choices.items():
            if other == who:
                continue
            left[other] = [each for each in places if each != place]
            if other in linked:
                left[other] = [p for p in left[other] if self._suit({who: place, other: p}, other)]
        return left


def apart_or_together(stays: Sequence[Wish]) -> list[Wish]:
    """Return what each two who stay need of the draw, at different tables or at the same one."""
    return [
        Wish(TOGETHER if one.table == other.table else "apart", (*one.who, *other.who))
        for one, other in combinations(stays, 2)
        if one.who != other.who
    ]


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
