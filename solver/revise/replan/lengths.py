"""Remedies for the length of an evening: rounds that are added, dropped or shortened.

A number of rounds counts through the whole event. A number of boards, or a finish, is each
session's, so the sessions are fitted one by one and then numbered through again. A re-plan of
one session changes the length of that session alone.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from movesmith.models.changes import (
    Change,
    OtherRounds,
    SessionLength,
    ShorterRounds,
    TooFewToShare,
)
from movesmith.models.check.field import connected_groups
from movesmith.models.errors import InputError
from movesmith.models.limits import (
    board_totals_of,
    boards_in_time,
    breaks_of,
    lengths_of,
    wishes_of,
)
from movesmith.models.maximums import HIGHEST_NUMBER, HIGHEST_ROUND
from movesmith.models.messages import say
from movesmith.models.movement import (
    Seating,
    round_length,
    round_lengths,
    units_at,
    units_still_here,
)
from movesmith.solver.revise.replan import added_rounds
from movesmith.solver.revise.replan.course import PHANTOM, Course, Remedy, seatings_of
from movesmith.solver.revise.replan.short_sets import fewest_boards_to_share
from movesmith.solver.revise.replan.situation import Situation
from movesmith.solver.revise.replan.usual_moves import UsualMoves, usual_moves

SHORTEST_ROUND = 2  # boards, to which rounds are cut unasked

Lengths = dict[int, int]  # the boards to play in each round, by its printed number


class _Session(NamedTuple):
    """A _Session has its rounds to come under their printed numbers, and then any added ones."""

    moves: UsualMoves
    course: Course
    boards_left: float  # that there is time for, which may be without limit

    @property
    def first_to_come(self) -> int:
        return max(self.moves.rounds.start, self.moves.situation.played + 1)

    @property
    def is_left_alone(self) -> bool:
        return not self.moves.situation.limits.sets_length_of(self.moves.session)

    def has_time_for(self, lengths: Mapping[int, int]) -> bool:
        """Say whether rounds of these lengths fit: by the clock, if the time now is known."""
        if self.is_left_alone:
            return True
        restart = self.moves.situation.restart
        if restart and restart.minutes_left and restart.session == self.moves.session:
            minutes = restart.minutes_for(lengths, _breaks(self.moves.situation))
            return minutes <= restart.minutes_left
        return sum(lengths.values()) <= self.boards_left


class _Fitted(NamedTuple):
    """These are the rounds that a session will play, under their printed numbers."""

    session: _Session
    course: Course
    changes: tuple[OtherRounds, ...] = ()  # if they are not simply its next rounds


def evenings(situation: Situation) -> Iterator[Remedy]:
    """Yield a remedy for each length that the evening might have. There is at least one."""
    last_round = situation.limits.for_lengths.rounds or math.inf
    for sessions in _sessions_with_added_rounds(situation):
        wanted = [
            {n: row for n, row in each.course.items() if n <= last_round or each.is_left_alone}
            for each in sessions
        ]
        asked = _lengths_asked(sessions, wanted, situation)
        if asked:
            yield from _at_lengths_asked(sessions, wanted, asked, situation)
            continue
        for lengths in _lengths_to_try(sessions, wanted, situation):
            in_time = _fitted(sessions, wanted, lengths)
            yield from _each_choice_of_rounds(in_time, lengths, situation)
            if [len(each.course) for each in in_time] == [len(each) for each in wanted]:
                break  # every round fits, so there is no need to cut more


def _at_lengths_asked(
    sessions: Sequence[_Session], wanted: Sequence[Course], asked: Lengths, situation: Situation
) -> Iterator[Remedy]:
    """Yield the evening as it was asked for, and a longer one if tables could not then share."""
    yield from _each_choice_of_rounds(_fitted(sessions, wanted, asked), asked, situation)
    fewest = fewest_boards_to_share(situation)
    if min(asked.values()) < fewest:
        longer = {number: max(length, fewest) for number, length in asked.items()}
        for each in _each_choice_of_rounds(_fitted(sessions, wanted, longer), longer, situation):
            yield each.then(each.course, TooFewToShare(fewest))


def _fitted(
    sessions: Sequence[_Session], wanted: Sequence[Course], lengths: Lengths
) -> list[_Fitted]:
    return [
        _Fitted(
            session, course if session.is_left_alone else _rounds_in_time(session, course, lengths)
        )
        for session, course in zip(sessions, wanted, strict=True)
    ]


def _each_choice_of_rounds(
    in_time: Sequence[_Fitted], lengths: Lengths, situation: Situation
) -> Iterator[Remedy]:
    """Yield the evening that drops its last rounds, and any that is better for dropping others."""
    yield _as_one_course(in_time, situation)
    rearranged = [_with_other_rounds(each, lengths) for each in in_time]
    if any(each.changes for each in rearranged):
        yield _as_one_course(rearranged, situation)


def _sessions_with_added_rounds(situation: Situation) -> Iterator[list[_Session]]:
    """Yield the sessions with each number of added rounds that is wanted or that time allows."""
    sessions = []
    rounds_to_add = []
    for moves in usual_moves(situation).values():
        totals = _boards_wanted(moves)
        played = sum(round_lengths(situation.printed)[moves.rounds.start - 1 : situation.played])
        session = _Session(moves, moves.course(), _most_boards(moves, totals) - played)
        sessions.append(session)
        rounds_to_add.append(_rounds_to_add(session, totals[0] - played if totals else 0))
    yield from _on_old_and_new_boards(sessions, rounds_to_add, situation)
    for how_many in range(1, _rounds_in_spare_time(sessions[-1]) + 1):
        yield from _on_old_and_new_boards(sessions, [*rounds_to_add[:-1], how_many], situation)


def _rounds_in_spare_time(session: _Session) -> int:
    """Return how many rounds could follow the last before the finish, while opponents last."""
    moves, situation = session.moves, session.moves.situation
    restart = situation.restart
    if not (restart and restart.minutes_left) or restart.session != moves.session:
        return 0
    if situation.limits.given.rounds:
        return 0
    asked = lengths_of(situation.limits.given) or (HIGHEST_NUMBER,)
    lengths = {number: min(row.length, asked[-1]) for number, row in session.course.items()}
    entrants = len(situation.staying + situation.joining)
    most = min(situation.shape.most_rounds(entrants), HIGHEST_ROUND) - situation.printed.rounds
    for added, row in enumerate(islice(moves.following_rounds(), max(most, 0))):
        lengths[moves.rounds.stop + added] = min(row.length, asked[-1])
        if not session.has_time_for(lengths):
            return added
    return max(most, 0)


def _on_old_and_new_boards(
    sessions: Sequence[_Session], rounds_to_add: Sequence[int], situation: Situation
) -> Iterator[list[_Session]]:
    """Yield the sessions with so many added rounds on their own boards, and then on new ones."""
    on_old_boards = []
    on_new_boards = []
    for session, how_many in zip(sessions, rounds_to_add, strict=True):
        if not how_many:
            on_old_boards.append(session)
            on_new_boards.append(session)
            continue
        usual = added_rounds.by_the_usual_move(session.moves, how_many)
        on_old_boards.append(session._replace(course=session.course | usual))
        if not situation.may_add_boards:
            continue
        if new := added_rounds.on_new_boards(session.moves, how_many):
            on_new_boards.append(session._replace(course=session.course | new))
    has_new_boards = any(rounds_to_add) and len(on_new_boards) == len(sessions)
    # A barometer's old boards have been seen by everybody.
    if not (has_new_boards and situation.limits.in_force.barometer):
        yield on_old_boards
    if has_new_boards:
        yield on_new_boards


def _boards_wanted(moves: UsualMoves) -> range | None:
    """Return the boards that each is to play, unless the cards give so many, sit-outs and all."""
    situation = moves.situation
    limits = situation.limits.for_lengths
    totals = board_totals_of(limits)
    if not totals or limits.rounds:
        return totals
    boards = Counter(dict.fromkeys(units_still_here(situation.printed), 0))
    for seating in situation.printed_in(moves.session):
        for unit in units_at(situation.printed, seating):
            if unit in boards:
                boards[unit] += len(seating.boards)
    return None if max(boards.values()) in totals else totals


def _most_boards(moves: UsualMoves, totals: range | None) -> float:
    if totals:
        return totals[-1]
    limits = moves.situation.limits.for_lengths
    breaks = [after for after in _breaks(moves.situation) if after in moves.rounds]
    return boards_in_time(limits, len(breaks)) or math.inf


def _breaks(situation: Situation) -> tuple[int, ...]:
    return breaks_of(situation.limits.in_force) or situation.printed.breaks


def _rounds_to_add(session: _Session, boards_wanted: int) -> int:
    """Return how many rounds to add, if at least so many boards are still to be played."""
    moves = session.moves
    printed = moves.situation.printed
    if session.is_left_alone:
        return 0
    if rounds := moves.situation.limits.for_lengths.rounds:
        is_last_session = moves.rounds[-1] == printed.rounds
        may_grow = is_last_session or moves.situation.limits.session
        return max(rounds - moves.rounds[-1], 0) if may_grow else 0
    boards = sum(row.length for row in session.course.values())
    following = moves.following_rounds()
    most = (HIGHEST_ROUND - printed.rounds) // printed.sessions
    added = 0
    while boards < boards_wanted and added < most:
        boards += next(following).length
        added += 1
    return added


def _lengths_asked(
    sessions: Sequence[_Session], wanted: Sequence[Course], situation: Situation
) -> Lengths:
    """Return the length that was asked for in each round to come, or nothing if none was."""
    asked = lengths_of(situation.limits.for_lengths)
    if not asked:
        return {}
    numbers = [number for session in sessions for number in session.course]
    first_break = min(_breaks(situation), default=math.inf)
    lengths = {number: asked[0] if number <= first_break else asked[-1] for number in numbers}
    _require_no_longer(lengths, wanted)
    return lengths


def _lengths_to_try(
    sessions: Sequence[_Session], wanted: Sequence[Course], situation: Situation
) -> list[Lengths]:
    """Return the rounds' own length, and then shorter ones if there is not time for that."""
    numbers = [number for session in sessions for number in session.course]
    longest = max((row.length for course in wanted for row in course.values()), default=0)
    choices = [longest]
    for session, course in zip(sessions, wanted, strict=True):
        if not session.has_time_for({number: row.length for number, row in course.items()}):
            shortest = max(SHORTEST_ROUND, fewest_boards_to_share(situation))
            choices = [longest, *range(longest - 1, shortest - 1, -1)]
    return [dict.fromkeys(numbers, length) for length in choices]


def _require_no_longer(lengths: Lengths, courses: Sequence[Course]) -> None:
    """Refuse lengths that would make some round longer, and none shorter."""
    rounds = [(lengths[n], row.length) for course in courses for n, row in course.items()]
    if any(new > old for new, old in rounds) and all(new >= old for new, old in rounds):
        template = (
            "{boards_per_round} is more than the {} boards of a round to come, and rounds can only "
            "be shortened. To play more, add {rounds}."
        )
        shortest = min(old for _, old in rounds)
        raise InputError(say(template, shortest, boards_per_round=max(new for new, _ in rounds)))


def _rounds_in_time(session: _Session, course: Course, lengths: Lengths) -> Course:
    """Return the rounds cut to these lengths, up to the last that there is time for."""
    in_time = {}
    so_far = {}
    for number, row in _shortened(course, lengths, session.moves.situation).items():
        so_far[number] = row.length
        if session.has_time_for(so_far):
            in_time[number] = row
    return in_time


def _match_of(seating: Seating) -> tuple[object, ...]:
    """Return what the halves of one match have in common, even if one of them is cut short."""
    return frozenset((seating.ns, seating.ew)), seating.session, seating.first_board


def _shortened(course: Course, lengths: Lengths, situation: Situation) -> Course:
    """Leave out the last boards of each set. A match keeps the length at which it was begun."""
    has_matches = situation.shape.has_matches
    begun_with = {_match_of(each): len(each.boards) for each in situation.past if not each.void}

    def cut(seating: Seating) -> Seating:
        length = lengths[seating.round]
        if seating.part:
            length = max(length // 2, 1)
        if has_matches and PHANTOM not in (seating.ns, seating.ew):
            length = begun_with.setdefault(_match_of(seating), length)
        return seating.on_boards(seating.boards[:length])

    return {number: row.with_seatings(map(cut, row.seatings)) for number, row in course.items()}


def _with_other_rounds(fitted: _Fitted, lengths: Lengths) -> _Fitted:
    """Where rounds must be dropped, drop others than the last, if that serves better.

    The rounds that finish the matches already begun come first, then those with a meeting that
    was wished for, and then any that finish their own matches.
    """
    whole = fitted.session.course
    situation = fitted.session.moves.situation
    room_for = len(fitted.course)
    if not 0 < room_for < len(whole):
        return fitted
    past = min(whole) - 1
    wished_for = _rounds_wished_for(whole, situation)
    groups = _rounds_tied_by_matches(whole, situation)
    groups.sort(key=lambda group: (past not in group, wished_for.isdisjoint(group), min(group)))
    kept: list[int] = []
    for group in groups:
        to_come = sorted(group - {past})
        if len(kept) + len(to_come) <= room_for:
            kept += to_come
        elif past in group:
            kept += to_come[:room_for]
    kept.sort()
    if kept == list(whole)[: len(kept)]:
        return fitted
    # Each round that is kept is as long as the one whose place it takes.
    new_lengths = {old: lengths[new] for old, new in zip(kept, whole, strict=False)}
    course = _shortened({number: whole[number] for number in kept}, new_lengths, situation)
    return _Fitted(fitted.session, course, (OtherRounds(kept, past + 1),))


def _rounds_wished_for(course: Course, situation: Situation) -> set[int]:
    rounds = set()
    for wish in wishes_of(situation.limits.in_force, "meet"):
        for seating in seatings_of(course):
            if wish.is_among(units_at(situation.actual, seating)):
                rounds.add(seating.round)
    return rounds


def _rounds_tied_by_matches(course: Course, situation: Situation) -> list[set[int]]:
    """Group the rounds that hold halves of the same matches. All those played count as one."""
    if not situation.shape.has_matches:
        return [{number} for number in course]
    past = min(course) - 1
    rounds_of_match = defaultdict(list)
    for seating in (*situation.past, *seatings_of(course)):
        if not seating.void:
            rounds_of_match[_match_of(seating)].append(max(seating.round, past))
    ties = ((rounds[0], other) for rounds in rounds_of_match.values() for other in rounds)
    return connected_groups(ties)


def _as_one_course(sessions: Sequence[_Fitted], situation: Situation) -> Remedy:
    """Number the rounds through the event again, and say what has changed in each session."""
    course: Course = {}
    breaks = [after for after in situation.printed.breaks if after <= situation.played]
    changes: list[Change] = []
    last_round = situation.played
    for index, fitted in enumerate(sessions):
        moves = fitted.session.moves
        new_numbers = _new_numbers(fitted, last_round + 1)
        as_printed = {new: fitted.session.course[old] for old, new in new_numbers.items()}
        to_play = {new: fitted.course[old].renumbered(new) for old, new in new_numbers.items()}
        course |= to_play
        for after in situation.printed.breaks:
            rounds_before = [new for old, new in new_numbers.items() if old <= after]
            if after in moves.rounds and rounds_before:
                breaks.append(max(rounds_before))
        changes += [*fitted.changes, *_shorter_rounds(as_printed, to_play)]

        rounds_to_play = max(to_play, default=last_round) - last_round
        rounds = fitted.session.first_to_come - moves.rounds.start + rounds_to_play
        is_followed = any(later.course for later in sessions[index + 1 :])
        if is_followed and rounds != len(moves.rounds):
            changes.append(SessionLength(moves.session, len(moves.rounds), rounds))
        last_round += rounds_to_play
    return Remedy(course, tuple(breaks), tuple(changes))


def _new_numbers(fitted: _Fitted, first: int) -> dict[int, int]:
    """Return the new number of each round that a session will play, by its printed one."""
    if fitted.changes:  # its rounds have been picked out, and now follow one another
        return {old: new for new, old in enumerate(fitted.course, first)}
    return {old: old - fitted.session.first_to_come + first for old in fitted.course}


def _shorter_rounds(before: Course, after: Course) -> Iterator[ShorterRounds]:
    """Yield a record of the boards that one session's rounds have lost, if there are any."""
    rounds = set()
    left_out: set[int] = set()
    for number, row in after.items():
        for old, new in zip(before[number].seatings, row.seatings, strict=True):
            if old.boards != new.boards:
                rounds.add(number)
                left_out.update(old.boards[len(new.boards) :])
    if not rounds:
        return
    needed = {board for row in after.values() for each in row.seatings for board in each.boards}
    yield ShorterRounds(
        rounds=sorted(rounds),
        length=min(round_length(each) for number in rounds for each in after[number].seatings),
        left_out=sorted(left_out),
        still_needed=not needed.isdisjoint(left_out),
        whole=[number for number in after if after[number].length == before[number].length],
    )
