"""The course that the event is on: every table in every round to come, idle ones included.

Remedies change the course, and `what_can_be_played` then leaves out whatever breaks a rule.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from movesmith.models.changes import Change
from movesmith.models.maximums import HIGHEST_NUMBER
from movesmith.models.movement import (
    SEATINGS_IN_A_TRIANGLE,
    Movement,
    Seating,
    deals_of,
    numbers_at,
    round_length,
    unfinished_halves,
    units_at,
    with_units,
)
from movesmith.models.other_line import deals_seen_in_the_other_line
from movesmith.models.shape import Unit
from movesmith.solver.revise.replan.situation import Situation

PHANTOM = HIGHEST_NUMBER  # the number in an empty seat


class Round(NamedTuple):
    """A Round has a seating for each table, in order, and the phantom in any empty seat.

    Everybody sits as if there were no arrow-switch, so that a line can be moved as one.
    """

    seatings: list[Seating]
    switched: frozenset[int] = frozenset()  # the tables that then arrow-switch

    @property
    def session(self) -> int:
        return self.seatings[0].session

    @property
    def length(self) -> int:
        """This is the number of boards at its longest table."""
        return max(map(round_length, self.seatings))

    @property
    def in_play(self) -> list[Seating]:
        """These are the seatings that have no empty seat."""
        return [each for each in self.seatings if PHANTOM not in numbers_at(each)]

    def with_seatings(self, seatings: Iterable[Seating]) -> "Round":
        return Round(list(seatings), self.switched)

    def with_seating(self, old: Seating, new: Seating) -> "Round":
        return self.with_seatings(new if each is old else each for each in self.seatings)

    def with_heirs(self, heirs: Mapping[Unit, Unit], movement: Movement) -> "Round":
        """Return the round with the seat of each of these taken by their heir."""
        seatings = []
        for seating in self.seatings:
            units = units_at(movement, seating)
            if heirs.keys().isdisjoint(units):
                seatings.append(seating)
            else:
                seatings.append(with_units(seating, [heirs.get(unit, unit) for unit in units]))
        return self.with_seatings(seatings)

    def with_table(self, added: Seating, like: Seating) -> "Round":
        """Return the round with a new last table, which arrow-switches when `like` does."""
        switched = self.switched | {added.table} if like.table in self.switched else self.switched
        return Round([*self.seatings, added], switched)

    def renumbered(self, number: int) -> "Round":
        if self.seatings[0].round == number:
            return self
        return self.with_seatings(replace(each, round=number) for each in self.seatings)


Course = dict[int, Round]  # by the round's number in the whole event


class Remedy(NamedTuple):
    """A Remedy is what a director would do from memory: a course, and what is said to the room."""

    course: Course
    breaks: tuple[int, ...]  # which move up if an earlier round is dropped
    changes: tuple[Change, ...] = ()
    # A newcomer's route, or a triangle's new match, is not worth announcing if a search or a wish
    # then changes it. Those changes are told from this earlier remedy instead.
    if_changed_again: "Remedy | None" = None

    def then(self, course: Course, *changes: Change) -> "Remedy":
        """Return the remedy with a further change of course."""
        return self._replace(course=course, changes=(*self.changes, *changes))


def arrow_switched(seating: Seating) -> Seating:
    """Return the seating with its two pairs in each other's seats."""
    return replace(seating, ns=seating.ew, ew=seating.ns)


def seatings_of(course: Course) -> list[Seating]:
    """Return the seatings that have no empty seat, arrow-switched where they are meant to be."""
    return [
        arrow_switched(each) if each.table in row.switched else each
        for row in course.values()
        for each in row.in_play
    ]


def tables_in_play(seatings: Iterable[Seating]) -> int:
    """Count the tables in each round, so that a triangle's two parts are one seating's worth."""
    return len({(each.round, each.table) for each in seatings})


class Play(NamedTuple):
    """A Play is what comes of some seatings, once the rules are applied to them."""

    seatings: list[Seating]  # that can be played
    lost: list[Seating]  # since somebody has met those boards or opponents, or it is half a match
    void: list[Seating]  # halves already played, whose matches will never be complete


def what_can_be_played(seatings: Iterable[Seating], situation: Situation) -> Play:
    """Take the seatings in order, and keep each that those who are here can still play."""
    movement, shape = situation.actual, situation.shape
    present = set(situation.present)
    deals_seen = deals_seen_in_the_other_line(movement)
    times_met: Counter[frozenset[Unit]] = Counter()

    def note(seating: Seating, units: tuple[Unit, ...]) -> None:
        times_met[frozenset(units)] += 1
        for unit in units:
            deals_seen[unit].update(deals_of(seating))

    def breaks_a_rule(seating: Seating, units: tuple[Unit, ...]) -> bool:
        if not all(deals_seen[unit].isdisjoint(deals_of(seating)) for unit in units):
            return True
        if "rematch" in shape.rules and times_met[frozenset(units)] >= shape.meetings:
            return True
        if situation.are_on_one_side(units[0], units[-1]):
            return True
        return not shape.may_meet(units[0], units[-1])

    for seating in situation.past:
        note(seating, units_at(movement, seating))
    kept, lost = [], []
    for seating in seatings:
        units = units_at(movement, seating)
        if not present.issuperset(units):
            continue
        if breaks_a_rule(seating, units):
            lost.append(seating)
        else:
            kept.append(seating)
            note(seating, units)
    if shape.has_matches:
        return _in_whole_matches(kept, lost, situation)
    return Play(kept, lost, [])


def _in_whole_matches(kept: list[Seating], lost: list[Seating], situation: Situation) -> Play:
    """Leave out the halves of incomplete matches, and any triangle that lacks a match."""
    spoilt = set(unfinished_halves(situation.shape, [*situation.past, *kept]))
    # After a missed call, a team's two pairs may have met each other.
    spoilt.update(each for each in situation.past if each.ns == each.ew and not each.void)
    in_triangles = [each for each in kept if each.part and each not in spoilt]
    in_round = Counter(each.round for each in in_triangles)
    spoilt.update(each for each in in_triangles if in_round[each.round] % SEATINGS_IN_A_TRIANGLE)
    return Play(
        seatings=[each for each in kept if each not in spoilt],
        lost=sorted([*lost, *spoilt.intersection(kept)]),
        void=sorted(spoilt.difference(kept)),
    )
