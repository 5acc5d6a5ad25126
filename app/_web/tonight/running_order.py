"""The rounds of the plan in force as the room meets them, each with its call and its length."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from werkzeug.utils import cached_property  # functools' takes a lock, and can deadlock

from movesmith._pack.announcement import move_to_a_new_plan
from movesmith._pack.section import Section
from movesmith._pack.session import PackSession
from movesmith._text.call_words import call_within, last_call
from movesmith._web.answers import current_view
from movesmith._web.movement_view import MovementView
from movesmith._web.tonight.round_clock import RoundClock
from movesmith._web.tonight.screen import Screen
from movesmith.models.check.matches import halves_to_turn
from movesmith.models.clock import Slot
from movesmith.models.entrants import Entrant
from movesmith.models.instructions.odd_calls import rounds_before_odd_calls
from movesmith.models.movement import (
    Movement,
    entrant_name,
    entrants_still_here,
    round_lengths,
    session_rounds,
    timetable_of,
    units_at,
    units_of,
)
from movesmith.models.shape import Unit
from movesmith.models.words import capital, count, numbered

MINUTE = 60  # seconds
OTHER_BOARDS = "Some tables now have other boards, so check yours against the card."


class Call(NamedTuple):
    """A Call is what is said after a round, to the whole room or to some of its sections."""

    text: str
    odd: bool
    label: str = ""  # such as "Section 2", unless it is for everybody
    starts_a_plan: bool = False  # it is the move into a re-plan, which may well be the usual one


class RunningOrder:
    """A RunningOrder answers for any round of an evening that has a plan.

    Rounds are counted through the whole event, and are named as the cards count them.
    """

    def __init__(self, screen: Screen) -> None:
        assert screen.view
        self._screen, self._view = screen, screen.view
        self.movement = screen.view.movement
        self.sessions = session_rounds(self.movement)
        self.last_place = RoundClock(self.movement.rounds + 1).place
        self.clock = screen.game.clock
        if not screen.game.state.in_play:
            self.clock = RoundClock(self.movement.history + 1)
        elif self.clock.place > self.last_place:  # rounds have been dropped
            self.clock = RoundClock.at(self.last_place)

    # How rounds are counted.

    def session_of(self, number: int) -> int:
        """Return a round's session. Round 0 is in the first, and any after the end in the last."""
        later = (session for session, rounds in self.sessions.items() if number <= rounds[-1])
        return next(later, max(self.sessions))

    def rounds_with(self, number: int) -> range:
        return self.sessions[self.session_of(number)]

    def on_the_cards(self, number: int) -> int:
        return number - self.rounds_with(number).start + 1

    def name(self, number: int) -> str:
        """Return words such as "round 3", or "round 3 of session 2"."""
        session = f" of session {self.session_of(number)}" if len(self.sessions) > 1 else ""
        return f"round {self.on_the_cards(number)}{session}"

    # Where the clock is, and where it goes.

    @property
    def is_over(self) -> bool:
        return self.clock.place == self.last_place

    @property
    def is_before_a_session(self) -> bool:
        number = self.clock.round
        return not self.clock.has_begun and number == self.rounds_with(number).start

    @property
    def is_a_break(self) -> bool:
        return not self.clock.has_begun and self.clock.round - 1 in self._breaks

    @cached_property
    def places(self) -> list[int]:
        """These are the clock's stops: each round, each break, and each end of a session."""
        places = []
        for number in range(1, self.movement.rounds + 1):
            if number == self.rounds_with(number).start or number - 1 in self._breaks:
                places.append(RoundClock(number).place)
            places.append(RoundClock(number, has_begun=True).place)
        return [*places, self.last_place]

    @property
    def next_place(self) -> int | None:
        return next((each for each in self.places if each > self.clock.place), None)

    @property
    def previous_place(self) -> int | None:
        return max((each for each in self.places if each < self.clock.place), default=None)

    def place_name(self, place: int) -> str:
        clock = RoundClock.at(place)
        if place >= self.last_place:
            return "the end of play"
        if clock.has_begun:
            return self.name(clock.round)
        if clock.round - 1 in self._breaks:
            return f"the break after {self.name(clock.round - 1)}"
        return f"the wait for {self.name(clock.round)}"

    # The time.

    @cached_property
    def _breaks(self) -> dict[int, Slot]:
        """These are the breaks within sessions, by the round that each follows."""
        pairs = pairwise(timetable_of(self.movement))
        return {slot.round: after for slot, after in pairs if slot.round and not after.round}

    def seconds_for(self, place: int) -> float:
        """Return the length of a round or a break. Any other wait has none."""
        clock = RoundClock.at(place)
        if clock.has_begun:
            boards = round_lengths(self.movement)[clock.round - 1]
            return MINUTE * self.movement.clock.minutes_for(boards)
        pause = self._breaks.get(clock.round - 1)
        return MINUTE * (pause.end - pause.start) if pause else 0

    @property
    def is_timed(self) -> bool:
        return self.clock.has_begun or self.is_a_break

    @property
    def seconds_left(self) -> float:
        """This is what is left of the round or the break, which is negative in overtime."""
        return self.seconds_for(self.clock.place) - self.clock.seconds_gone if self.is_timed else 0

    @property
    def seconds_after(self) -> float:
        """This is how long the rest of the session takes, once this round or break is over."""
        end = RoundClock(self.rounds_with(self.clock.round).stop).place
        return sum(self.seconds_for(each) for each in self.places if self.clock.place < each < end)

    @property
    def planned_finish(self) -> int | None:
        """This is the minute of the day at which the pack has the session end, if it has times."""
        session = _session_with(self._view, self.clock.round)
        return session.slots[-1].end if session and session.has_start_time else None

    # What is said.

    @property
    def coming_session(self) -> PackSession | None:
        """This is the session that the room is waiting for, if its set-out can be shown."""
        view = self._plan_for(self.clock.round)
        return _session_with(view, self.clock.round) if view and self.is_before_a_session else None

    def calls_now(self) -> list[Call]:
        """Return the call to make next, which for a session yet to begin is any for its round 0."""
        if session := self.coming_session:
            return _merged({e.number: _call_in(e, 0) for e in session.sections})
        return [] if self.is_before_a_session else self.calls_after(self.clock.played)

    def calls_within_this_round(self) -> list[Call]:
        """Return the move that any triangle makes before the round is over."""
        view = self._plan_for(self.clock.round) if self.clock.has_begun else None
        session = _session_with(view, self.clock.round) if view else None
        if not session:
            return []
        own = self.clock.round - session.rounds_before
        texts = {
            each.number: call_within(each.briefing, own) or self._to_turn(each, self.clock.round)
            for each in session.sections
        }
        return _merged({n: Call(text, odd=True) if text else None for n, text in texts.items()})

    def calls_after(self, number: int) -> list[Call]:
        view = self._plan_for(number)
        old = _session_with(view, number) if view else None
        calls = {}
        if view and old:
            own = number - old.rounds_before
            calls = {each.number: _call_in(each, own) for each in old.sections}
        if number == self.rounds_with(number)[-1]:
            sections = old.sections if old else self._view.sessions[-1].sections
            said = [last_call(sections[0].briefing)]
            if number < self.movement.rounds:
                said.append(f"Session {self.session_of(number) + 1} is next.")
            return [Call(" ".join(said), odd=False)]
        # A re-plan has no call after the last round that it kept. Often the old one still serves.
        onward = self._plan_for(number + 1)
        if onward and onward is not view and (new := _session_with(onward, number + 1)):
            before = view.movement if view else None
            length = _new_length(before, onward.movement, number + 1)
            for section in new.sections:
                call = calls.get(section.number)
                is_alike = before and _people_move_alike(before, onward.movement, number, section)
                if call and before and is_alike and not length:
                    if not _has_the_same_boards(before, onward.movement, number + 1, section):
                        call = call._replace(text=f"{call.text} {OTHER_BOARDS}", odd=True)
                else:
                    is_a_break = number in self._breaks
                    text = move_to_a_new_plan(section.briefing, new.has_moved, is_a_break)
                    if length:
                        text += f" The next round has {count(length, 'board')}."
                    call = Call(text, odd=True, starts_a_plan=True)
                calls[section.number] = call
        for section in self._view.sessions[-1].sections:
            call, reminder = calls.get(section.number), self._to_turn(section, number + 1)
            if call and reminder:
                calls[section.number] = call._replace(text=f"{call.text} {reminder}", odd=True)
        return _merged(calls)

    def _to_turn(self, section: Section, number: int) -> str:
        """Remind any table that is to sit the wrong way round in that round, to save its match."""
        plans = (self._plan_for(number) or self._view, self._view)
        tables = {
            half.table
            for plan in plans
            for half in halves_to_turn(plan.movement)
            if (half.section, half.round) == (section.number, number)
        }
        if not tables:
            return ""
        where = capital(numbered("table", tables))
        return f"{where}: sit the wrong way round in {self.name(number)}, as the other table did."

    def odd_calls(self) -> Iterator[tuple[int, dict[int, str]]]:
        """Yield each round from this session on that has an odd call, with each section's words."""
        first = self.rounds_with(max(self.clock.played, 1)).start
        for number in range(first if first > 1 else 0, self.movement.rounds):
            view = self._plan_for(max(number, 1))
            session = _session_with(view, max(number, 1)) if view else None
            if not session:
                continue
            own = number - session.rounds_before
            calls = {
                section.number: call.text
                for section in session.sections
                if own in rounds_before_odd_calls(section.instructions)
                if (call := _call_in(section, own))
            }
            if calls:
                yield number, calls

    def sitting_out(self, number: int) -> list[str]:
        """Return those who have no seat in a round, by number and by name."""
        view = self._plan_for(number)
        if not view:
            return []
        movement = view.movement
        seatings = self.movement.in_round(number)  # which show any mistake made in that round
        seated = {unit for each in seatings for unit in units_at(movement, each)}
        playing = {unit.section for unit in seated}
        labels = []
        for entrant in entrants_still_here(movement):
            units = units_of(movement, entrant)
            idle = [each for each in units if each not in seated and each.section in playing]
            if idle == units:
                labels.append(person_label(movement, entrant))
            else:
                labels += [person_label(movement, entrant, each) for each in idle]
        return labels

    @cached_property
    def _plans(self) -> list[MovementView]:
        """These are the plan in force and those from which it was re-planned, latest first."""
        plans, evening = [self._view], self._screen.evening
        stage = evening.stage(self._screen.game.state.job)
        while stage and stage.source and plans[-1].movement.history:
            plans.append(current_view(stage.source, stage.source_choice))
            stage = evening.stage(stage.source)
        return plans

    def _plan_for(self, number: int) -> MovementView | None:
        """Return the latest plan in which that round was still to come."""
        if number > self.movement.history:
            return self._view
        return next((each for each in self._plans if each.movement.history < number), None)


def person_label(movement: Movement, entrant: Entrant, unit: Unit | None = None) -> str:
    """Return words such as "NS 3 (Lee & Day)", for an entrant or for one of a team's pairs."""
    label = entrant_name(movement, entrant)
    if unit and movement.shape.units > 1:
        label += f"'s pair {unit.member}" if unit.member else f"'s {unit.line} pair"
    return f"{capital(label)} ({entrant.name})" if entrant.name else capital(label)


def _session_with(view: MovementView, number: int) -> PackSession | None:
    return next((each for each in view.sessions if number in each.rounds_in_event), None)


def _call_in(section: Section, after: int) -> Call | None:
    return next((Call(e.text, e.odd) for e in section.calls if after in e.after), None)


def _merged(calls: dict[int, Call | None]) -> list[Call]:
    """Return each different call once, naming its sections unless they all have it."""
    sections: dict[Call, list[int]] = {}
    for number, call in calls.items():
        if call:
            sections.setdefault(call, []).append(number)
    return [
        call._replace(label=capital(numbered("section", its)) if len(its) < len(calls) else "")
        for call, its in sections.items()
    ]


def _people_move_alike(old: Movement, new: Movement, after: int, section: Section) -> bool:
    """Say whether the old call after a round still takes everybody to their seats."""

    def seats(movement: Movement) -> set[tuple[object, ...]]:
        seatings = (*movement.in_round(after), *movement.in_round(after + 1))
        return {
            (each.round, each.table, units_at(movement, each))
            for each in seatings
            if each.section == section.number
        }

    has_moved = new.amendment and new.amendment.has_moved
    if has_moved or (after in old.breaks) != (after in new.breaks):
        return False
    return seats(new) <= seats(old)


def _new_length(old: Movement | None, new: Movement, number: int) -> int | None:
    """Return the boards in a round, if a re-plan has changed how many they are."""
    if not old or number > old.rounds:
        return None
    before, now = (round_lengths(plan)[number - 1] for plan in (old, new))
    return now if now != before else None


def _has_the_same_boards(old: Movement, new: Movement, number: int, section: Section) -> bool:
    """Say whether each table that still plays in a round has the set that it was to have."""
    before, now = (
        {(e.table, e.first_board) for e in plan.in_round(number) if e.section == section.number}
        for plan in (old, new)
    )
    return now <= before
