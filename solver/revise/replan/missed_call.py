"""Work out what was really played after the usual move was made in place of an odd one.

The room's instructions are obeyed again with that one call changed. Comparing the two rooms gives
the call that puts everybody back where the cards have them.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from movesmith.models.changes import (
    BackToSeats,
    Change,
    FurtherMove,
    Line,
    MissedCall,
    NewCall,
    PutOut,
    SwitchNow,
)
from movesmith.models.errors import InputError
from movesmith.models.instructions.derive import derive
from movesmith.models.instructions.odd_calls import with_the_usual_move
from movesmith.models.instructions.play import (
    CannotBeObeyedError,
    RoomState,
    follow,
    play,
    seat_after_steps,
    seats_as_counted,
)
from movesmith.models.instructions.record import (
    Instructions,
    Moment,
    PeopleMove,
    Seat,
    SeatStep,
    Step,
)
from movesmith.models.messages import Mention, say
from movesmith.models.movement import Movement, Seating, session_rounds
from movesmith.models.round_names import rounds_named
from movesmith.models.sections import section_alone
from movesmith.models.sessions import split_into_sessions
from movesmith.models.shape import Unit
from movesmith.solver.revise.replan.usual_moves import without_double_bookings
from movesmith.solver.revise.steps import steps_round


class Drift(NamedTuple):
    """A Drift is how one section has gone since its call was missed."""

    missed: MissedCall
    played: list[Seating]  # all that was played, from the first round
    corrections: tuple[Change, ...]  # which put the room back on its cards
    onward: list[Seating] | None  # the rounds to come without those, if they would differ


def drifts(
    movement: Movement, missed_call: int | tuple[int, ...], played: int, rounds_before: int
) -> dict[int, Drift]:
    """Return the drift of each section that missed the call. Raise InputError if none had one."""
    numbers = missed_call if isinstance(missed_call, tuple) else (missed_call,)
    option = Mention("missed_call", ":".join(map(str, numbers))[:40])
    if len(numbers) not in (1, 2) or any(type(each) is not int for each in numbers):
        raise InputError(say("{} must be a round, such as 4, or 2:4 with a section.", option))
    *named, after = numbers
    option = Mention("missed_call", ":".join(map(str, (*named, after - rounds_before)))[:40])
    sections = sorted({each.section for each in movement.seatings})
    if named and named[0] not in sections:
        raise InputError(say("{}: there is no section {}. Check the number.", option, named[0]))
    alone = {number: section_alone(movement, number) for number in named or sections}
    calls = {number: _odd_calls(section, after) for number, section in alone.items()}
    if not any(after in each for each in calls.values()):
        raise InputError(
            _no_such_call(movement, option, {n for each in calls.values() for n in each})
        )
    if after > played:
        template = "{} is a call that is still to come. Check it, and {played}."
        raise InputError(say(template, option, played=played))
    try:
        return {n: _drift(alone[n], calls[n][after], played) for n in alone if after in calls[n]}
    except CannotBeObeyedError as error:
        template = (
            "{}: the room cannot have played on like that, since {} Say what was played with "
            "{sat} and {played_boards}."
        )
        raise InputError(say(template, option, error)) from None


def _no_such_call(movement: Movement, option: Mention, odd_rounds: set[int]) -> str:
    if odd_rounds:
        template = "{}: that round has no odd call to miss. The odd calls come after {}."
        return say(template, option, rounds_named(movement, odd_rounds, in_full=True))
    template = (
        "{}: this movement has no odd call to miss. Say what was played with {sat} and "
        "{played_boards}."
    )
    return say(template, option)


class _OddCall(NamedTuple):
    """An _OddCall is a moment of one session's instructions, with the usual move in its place."""

    session: int
    instructions: Instructions
    odd: Moment
    usual: Moment

    def instructions_up_to(self, last_round: int) -> Instructions:
        """Return what the room obeyed in place of its instructions, as far as that round."""
        moments = (self.usual if each is self.odd else each for each in self.instructions.moments)
        return replace(
            self.instructions, moments=tuple(m for m in moments if m.round <= last_round)
        )


def _odd_calls(section: Movement, missed_after: int) -> dict[int, _OddCall]:
    """Return a section's odd calls, by the round of the whole event that each comes after."""
    calls = {}
    both = zip(session_rounds(section).items(), split_into_sessions(section), strict=True)
    for (session, rounds), alone in both:
        instructions = derive(without_double_bookings(alone))
        # After an earlier re-plan, the instructions leave out the calls that came before it.
        reaches_back = missed_after > section.history and instructions.usual_people
        if alone.history and not reaches_back:
            instructions = derive(without_double_bookings(replace(alone, history=0)))
        for moment in instructions.between_rounds:
            usual = with_the_usual_move(moment, instructions)
            is_in_the_session = moment.round > 1 or session == 1
            if usual != moment and is_in_the_session:
                after = rounds.start + moment.round - 2
                calls[after] = _OddCall(session, instructions, moment, usual)
    return calls


def _drift(section: Movement, call: _OddCall, played: int) -> Drift:
    rounds = session_rounds(section)[call.session]
    before = rounds.start - 1
    after = before + call.odd.round - 1

    def with_rounds_replayed(last_round: int) -> list[Seating]:
        """Return the section's seatings, with the call missed in the rounds up to that one."""
        obeyed = play(call.instructions_up_to(last_round - before))
        obeyed = [replace(s, round=s.round + before, session=call.session) for s in obeyed]
        affected = range(after + 1, min(last_round, rounds[-1]) + 1)
        others = [each for each in section.seatings if each.round not in affected]
        return sorted([*others, *(each for each in obeyed if each.round in affected)])

    past = [each for each in section.seatings if each.round <= played]
    onward = None
    if played > after:
        past = [each for each in with_rounds_replayed(played) if each.round <= played]
        with suppress(CannotBeObeyedError):
            onward = [each for each in with_rounds_replayed(rounds[-1]) if each.round > played]
    if onward == [each for each in section.seatings if each.round > played]:
        onward = None
    corrections: tuple[Change, ...] = ()
    if played < rounds[-1]:
        corrections = tuple(_corrections(call, section, played, before))
    is_only_a_switch = replace(call.usual, switched=call.odd.switched) == call.odd
    return Drift(MissedCall(after, played, is_only_a_switch), past, corrections, onward)


def _corrections(call: _OddCall, section: Movement, played: int, before: int) -> Iterator[Change]:
    """Yield what must be said so that the next round is played as the cards have it.

    `before` is the number of rounds in earlier sessions.
    """
    number = played + 1 - before
    index = next(i for i, each in enumerate(call.instructions.moments) if each.round >= number)
    moment = call.instructions.moments[index]
    has_moved = moment is call.odd  # wrongly, and has yet to play
    due = _state_in(call.instructions, index)
    next_round = section.in_round(played + 1)
    try:
        obeyed = call.instructions_up_to(number)
        room = _state_in(obeyed, index)
    except CannotBeObeyedError:  # the next call makes no sense from where they are
        yield BackToSeats(played + 1, tuple(due.seats.items()))
        yield PutOut(tuple(each for each in next_round if each.part < 2))
        return

    def extra_step(line: Line, usual: Step, further: int, is_plain: bool) -> Change:
        if has_moved:
            return FurtherMove(
                line, further, is_a_skip=usual.up * further > 0 and abs(further) == 1
            )
        if is_plain:
            return NewCall(line, played, False, further, usual.up, usual.up + further, True)
        return NewCall(line, played, False, further, None, None, True)

    made = obeyed.moments[index]
    seats, due_seats = (seats_as_counted(each)[index] for each in (obeyed, call.instructions))
    by_name = False
    if seats != due_seats:
        step = next((each.step for each in made.people.steps if each.direction == "EW"), None)
        further = _ew_step_between(seats, due_seats, step) if step else None
        if step and further:
            yield extra_step("EW", step, further, not (made.people.turns or made.people.sends))
        else:
            by_name = True  # to their real seats, so that no arrow-switch need follow
            astray = [unit for unit, seat in room.seats.items() if seat != due.seats[unit]]
            yield BackToSeats(played + 1, tuple((unit, due.seats[unit]) for unit in astray))
    if room.boards != due.boards:
        step = next(iter(made.boards.steps), None)
        further = _board_step_between(room, due, step) if step else None
        if step and further:
            yield extra_step("boards", step, further, not made.boards.passes)
        else:
            tables = [t for t, boards in due.boards.items() if room.boards.get(t) != boards]
            if needing := [each for each in next_round if each.table in tables and each.part < 2]:
                yield PutOut(tuple(needing))
    if has_moved and moment.switched != made.switched and not by_name:
        is_everywhere = {each.table for each in next_round} <= set(moment.switched)
        yield SwitchNow(() if is_everywhere else moment.switched)


def _state_in(instructions: Instructions, index: int) -> RoomState:
    """Return the room at the moment with that index."""
    return [each for each in follow(instructions) if each.moment][index]


def _further_steps(circuit: Step) -> list[Step]:
    """Return each step round a circuit, with the shortest first, and then the usual way round."""
    ups = steps_round(circuit.last - circuit.first + 1)
    ups.sort(key=lambda up: (abs(up), up * circuit.up < 0))
    return [circuit._replace(up=up) for up in ups]


def _ew_step_between(
    seats: Mapping[Unit, Seat], due: Mapping[Unit, Seat], circuit: Step
) -> int | None:
    """Return how many tables up all EW must go to be where they are due, if one step will do."""
    for step in _further_steps(circuit):
        move = PeopleMove((SeatStep("EW", step, "EW"),))
        ends = ((seat_after_steps(seat, move), due[unit]) for unit, seat in seats.items())
        if all(end == wanted for end, wanted in ends):
            return step.up
    return None


def _board_step_between(room: RoomState, due: RoomState, circuit: Step) -> int | None:
    """Return how many tables up all the boards must go, if one step will do."""
    for step in _further_steps(circuit):
        after = {step.after(t) if step.covers(t) else t: each for t, each in room.boards.items()}
        if after == due.boards and room.piles == due.piles:
            return step.up
    return None
