"""Work out what must be said of a plan for one section, as records of each change."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from movesmith.models.changes import (
    Away,
    BackOnTheCards,
    BackToSeats,
    Change,
    InTheOtherLine,
    Joining,
    Leaving,
    NewBoards,
    NewRounds,
    NewSeating,
    NewShares,
    NoTriangle,
    OffTheCards,
    OtherRounds,
    PartnersAgain,
    Phantom,
    PutOut,
    Rematches,
    Replayed,
    RoutesExchanged,
    RoverSettles,
    SessionLength,
    SittingOut,
    StillToPlay,
    TakingOver,
    TurnToMatch,
    Unplayable,
    Void,
    WrongBoards,
    WrongSeats,
    WrongWayRound,
)
from movesmith.models.check.facts import times_partnered
from movesmith.models.check.sharing import pools_by_moment
from movesmith.models.instructions.record import OUT, Seat
from movesmith.models.movement import (
    Movement,
    Seating,
    deals_of,
    itineraries,
    triangles,
    units_at,
    units_of,
)
from movesmith.models.shape import Unit
from movesmith.solver.revise.replan.course import Play, Remedy, seatings_of
from movesmith.solver.revise.replan.scoring import boards_with_few_results, replayed_rounds, replays
from movesmith.solver.revise.replan.situation import Situation


@dataclass(frozen=True)
class Description:
    """A Description compares a plan with the cards, and with the remedy that it started from."""

    situation: Situation
    remedy: Remedy
    play: Play
    movement: Movement
    is_edited: bool  # whether the play is anything but what is left of the remedy

    def changes(self) -> Iterator[Change]:
        """Yield everything that is to be said, in the order in which to say it."""
        situation, movement = self.situation, self.movement
        yield from self._what_happened()
        is_over = movement.rounds == situation.played
        for change in self.remedy.changes:
            if not (is_over and any(change is each for each in situation.first_changes)):
                yield change
        # With the same field, an earlier or a later end is the main news.
        if self.situation.is_same_field:
            yield from self._new_end()
        yield from self._back_to_their_seats()
        yield from self._back_on_the_cards()
        if self.is_edited:
            yield from self._triangles_given_up()
        if self.edits:
            yield from self.edits
            yield from self._new_shares()
        else:
            yield from self._phantoms()
            if any(isinstance(each, TakingOver) for each in self.remedy.changes):
                yield from self._new_shares()
        if lost := tuple(each for each in self.play.lost if each.round <= movement.rounds):
            yield Unplayable(lost)
        if self.rematches:
            yield Rematches(tuple(self.rematches))
        yield from self._voids()
        yield from self._new_boards()
        yield from self._boards_to_put_out()
        if self.repeated_partnerships:
            yield PartnersAgain(self.repeated_partnerships)
        if self.sit_outs and not self._has_sit_outs_as_printed:
            yield SittingOut(tuple(self.sit_outs))
        if not self.situation.is_same_field:
            yield from self._new_end()
        sit_outs = sum(len(units) for _, units in self.sit_outs)
        yield StillToPlay(movement.rounds - situation.played, sit_outs)
        yield from self.replayed
        yield from boards_with_few_results(movement, situation)

    @cached_property
    def edits(self) -> list[NewSeating]:
        """These are the seatings that differ from the remedy's, table by table."""
        if not self.is_edited:
            return []
        situation = self.situation
        # No table is told that a seating is off if it was never printed, if somebody in it has
        # left or is away, or if it goes with the whole of a triangle.
        expected = [
            s for s in seatings_of(self.remedy.course) if s.round <= situation.printed.rounds
        ]
        before = {(each.table, each.round, each.part): each for each in expected}
        after = {(each.table, each.round, each.part): each for each in self.play.seatings}
        present = {number: set(situation.present_in(number)) for number in self.remedy.course}
        edits = []
        for place in sorted(before.keys() | after.keys()):
            old, new = before.get(place), after.get(place)
            if (
                old
                and not new
                and (old.part or not present[old.round].issuperset(units_at(self.movement, old)))
            ):
                continue
            if old != new:
                edits.append(NewSeating(old, new))
        return edits

    @cached_property
    def _absences(self) -> list[Away]:
        """These are the absences that the cards do not show yet."""
        situation = self.situation
        absences = []
        for entrant in situation.staying:
            own = units_of(self.movement, entrant)
            missed = [
                (unit, seating.round)
                for unit in own
                for seating in itineraries(situation.printed).get(unit, ())
                if seating.round in self.remedy.course and situation.is_away(unit, seating.round)
            ]
            if missed:
                units, rounds = zip(*missed, strict=True)
                absences.append(Away(tuple(dict.fromkeys(units)), sorted(set(rounds))))
        return absences

    @cached_property
    def sit_outs(self) -> list[tuple[int, tuple[Unit, ...]]]:
        """These are the rounds in which some sit out, each with who they are."""
        seatings = self.play.seatings
        last_round = max((each.round for each in seatings), default=0)
        busy = {(each.round, unit) for each in seatings for unit in units_at(self.movement, each)}
        sit_outs = []
        for number in self.remedy.course:
            idle = [
                unit for unit in self.situation.present_in(number) if (number, unit) not in busy
            ]
            if idle and number <= last_round:
                sit_outs.append((number, tuple(idle)))
        return sit_outs

    @cached_property
    def repeated_partnerships(self) -> int:
        """This is how many more of them the plan has than the cards."""
        before, after = (
            sum(times - 1 for times in times_partnered(each).values())
            for each in (self.situation.printed, self.movement)
        )
        return max(after - before, 0)

    @cached_property
    def rematches(self) -> list[Seating]:
        """These are the seatings to come of pairs who have met, if the event was to have none."""
        if self.situation.printed.meetings > 1 or self.movement.shape.changes_partners:
            return []
        times_met: Counter[frozenset[Unit]] = Counter()
        rematches = []
        for seating in self.movement.seatings:
            both = frozenset(units_at(self.movement, seating))
            if times_met[both] and seating.round > self.situation.played:
                rematches.append(seating)
            times_met[both] += 1
        return rematches

    @cached_property
    def replayed(self) -> list[Replayed]:
        """These are the rounds played in which somebody had boards that they had seen before."""
        return list(replayed_rounds(self.movement, self.situation))

    @property
    def _has_sit_outs_as_printed(self) -> bool:
        """This is whether the cards already show every sit-out to come, each in its round."""
        printed = self.situation.printed
        if not self.situation.is_same_field or self.movement.rounds > printed.rounds:
            return False
        return all(
            set(units).isdisjoint(units_at(printed, seating))
            for number, units in self.sit_outs
            for seating in printed.in_round(number)
        )

    def _new_end(self) -> Iterator[NewRounds]:
        """Yield any new last round. Those at the end in which nothing can be played are dropped."""
        old, new = self.situation.printed.rounds, self.movement.rounds
        if new != old:
            renumbered = any(
                isinstance(each, OtherRounds | SessionLength) for each in self.remedy.changes
            )
            asked = self.situation.limits.given.rounds
            short_by = max(asked - new, 0) if asked and self.movement.sessions == 1 else 0
            yield NewRounds(old, new, renumbered, not self.edits, short_by)

    def _what_happened(self) -> Iterator[Change]:
        situation, movement = self.situation, self.movement
        if situation.leaving:
            yield Leaving(tuple(situation.leaving))
        if situation.joining:
            yield Joining(tuple(situation.joining))
        yield from self._absences
        if situation.missed_call:
            yield situation.missed_call
        replaying = replays(situation.actual) if situation.mistakes else {}
        for due, actual in situation.mistakes:
            is_void = actual in self.play.void
            if units_at(movement, due) != units_at(movement, actual):
                is_inferred = (due.round, due.table) in situation.inferred
                yield WrongSeats(due, actual, is_inferred, is_void)
            if due.boards != actual.boards:
                yield WrongBoards(due, actual, replaying.get(actual, ()), is_void)
        for stray in situation.strays:
            yield stray._replace(same_boards=self._same_boards_as(stray))
        for seating in (each for each in situation.turned if each not in self.play.void):
            other_half = self._other_half_of(seating)
            yield WrongWayRound(seating, other_half)
            if other_half and other_half.round >= situation.played:
                yield TurnToMatch(other_half)
        yield from self._still_to_turn()

    def _still_to_turn(self) -> Iterator[TurnToMatch]:
        """Yield the halves that an earlier plan was to turn, wherever this one has them."""
        halves = {(each.ns, each.ew, deals_of(each).start) for each in self.situation.to_turn}
        for each in self.play.seatings:
            if (each.ns, each.ew, deals_of(each).start) in halves:
                yield TurnToMatch(each)

    def _same_boards_as(self, stray: InTheOtherLine) -> Seating | None:
        """Return any seating of another round in which that pair have played the same boards."""
        deals = set(deals_of(stray.seating))
        for each in self.situation.past:
            is_theirs = stray.pair in units_at(self.movement, each)
            if is_theirs and each.round != stray.seating.round and deals & {*deals_of(each)}:
                return each
        return None

    def _other_half_of(self, half: Seating) -> Seating | None:
        """Return the other half of a match, unless that was played the wrong way round too."""
        if not self.movement.shape.has_matches:
            return None
        for each in self.movement.seatings:
            if (each.ns, each.ew, deals_of(each)) == (half.ew, half.ns, deals_of(half)):
                return None if each in self.situation.turned else each
        return None

    def _back_to_their_seats(self) -> Iterator[BackToSeats]:
        """Yield the next seats of those whom the usual move would take on from a wrong table."""
        situation, movement = self.situation, self.movement
        if any(isinstance(each, RoutesExchanged) for each in self.remedy.changes):
            return
        astray: set[Unit] = set()
        for due, actual in situation.mistakes:
            if due.round == situation.played:
                both = zip(units_at(movement, due), units_at(movement, actual), strict=True)
                astray.update(unit for two in both if two[0] != two[1] for unit in two)
        other_way = self._sitting_the_other_way()
        astray |= other_way
        next_round = [each for each in movement.in_round(situation.played + 1) if each.part < 2]
        if not (astray and next_round) or next_round[0].session != situation.past[-1].session:
            return
        seats = {
            unit: Seat(seating.table, direction)
            for seating in next_round
            for unit, direction in zip(
                units_at(movement, seating), movement.shape.seats, strict=True
            )
        }
        if here := sorted(astray.intersection(situation.present)):
            places = tuple((unit, seats.get(unit, OUT)) for unit in here)
            yield BackToSeats(situation.played + 1, places, with_directions=bool(other_way))

    def _sitting_the_other_way(self) -> set[Unit]:
        """Return those who sat in the other line in the last round, and must now go back."""
        situation = self.situation
        pairs: set[Unit] = set()
        for seating in situation.turned:
            if seating.round == situation.played:
                pairs.update(units_at(self.movement, seating))
        for stray in situation.strays:
            if stray.seating.round == situation.played and not stray.takes_their_number:
                pairs.update((stray.pair, stray.in_place_of))
        return pairs

    def _back_on_the_cards(self) -> Iterator[BackOnTheCards]:
        """Yield the next round, if after a missed call only the cards' move to it is wrong."""
        situation = self.situation
        missed, number = situation.missed_call, situation.played + 1
        if not missed or missed.after == missed.played:
            return
        if any(isinstance(each, OffTheCards) for each in self.remedy.changes):
            return
        if missed.is_only_a_switch and missed.played > missed.after + 1:
            return  # since they have found their seats again already
        due = situation.printed.in_round(number)
        is_same_session = due and due[0].session == situation.past[-1].session
        if is_same_session and set(self.play.seatings) <= set(situation.printed.seatings):
            yield BackOnTheCards(number)

    def _triangles_given_up(self) -> Iterator[NoTriangle]:
        for number, row in self.remedy.course.items():
            if any(each.part for each in row.seatings) and number not in triangles(self.movement):
                yield NoTriangle(number)

    def _phantoms(self) -> Iterator[Phantom]:
        if any(isinstance(each, RoverSettles) for each in self.remedy.changes):
            return
        replaced = {each.leaver for each in self.remedy.changes if isinstance(each, TakingOver)}
        if self._absences or not replaced.issuperset(self.situation.leaving):
            yield Phantom(causes_sit_outs=bool(self.sit_outs))

    def _voids(self) -> Iterator[Void]:
        for number, run in groupby(self.play.void, lambda each: each.round):
            halves = list(run)
            if len(halves) == len(self.movement.in_round(number)) > 1:
                yield Void(number, None)
            else:
                yield from (Void(number, each) for each in halves)

    def _new_shares(self) -> Iterator[NewShares]:
        before, after = (
            {(pool.round, pool.tables) for pools in pools_by_moment(each) for pool in pools}
            for each in (self.situation.actual, self.movement)
        )
        sharers = defaultdict(list)
        for number, tables in sorted(after - before):
            shared_already = any(n == number and {*tables} <= {*old} for n, old in before)
            if len(tables) > 1 and not shared_already:
                sharers[number].append(tables)
        if sharers:
            yield NewShares(dict(sharers))

    def _new_boards(self) -> Iterator[NewBoards]:
        for session, run in groupby(sorted(self.play.seatings), lambda each: each.session):
            dealt = {board for each in self.situation.printed_in(session) for board in each.boards}
            if boards := sorted({board for each in run for board in each.boards} - dealt):
                yield NewBoards(boards, session)

    def _boards_to_put_out(self) -> Iterator[PutOut]:
        """Yield the tables of the next round whose boards are not where the cards take them."""
        situation = self.situation
        printed, played = situation.printed, situation.played
        next_round = printed.in_round(played + 1)
        last_round = printed.in_round(played)
        if not next_round or (last_round and last_round[0].session != next_round[0].session):
            return  # a new session is set out afresh
        due = {(each.table, each.first_board) for each in next_round}
        astray = set()
        for meant, actual in situation.mistakes:
            if meant.round == played and meant.boards != actual.boards:
                astray |= {meant.first_board, actual.first_board}

        def needs_its_boards(seating: Seating) -> bool:
            is_next = (seating.round, seating.session) == (played + 1, next_round[0].session)
            if not is_next or seating.part == 2 or seating.table > printed.tables:
                return False
            return (seating.table, seating.first_board) not in due or seating.first_board in astray

        if seatings := tuple(filter(needs_its_boards, self.play.seatings)):
            yield PutOut(seatings)
