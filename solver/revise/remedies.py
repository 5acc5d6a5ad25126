"""What a director would do from memory. Each remedy is a change of course, said in a sentence."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, product
from typing import NamedTuple

from movesmith.models.changes import Change, NewCall, NewRounds, OtherRounds, ShorterRounds
from movesmith.models.check.facts import facts_of
from movesmith.models.check.field import connected_groups
from movesmith.models.errors import InputError
from movesmith.models.limits import boards_in_time, box_of, breaks_of, lengths_of, totals_of
from movesmith.models.maximums import HIGHEST_ROUND
from movesmith.models.messages import say
from movesmith.solver.revise.course import Booking, Course, Pattern, Settled, seatings_of, settled
from movesmith.solver.revise.latecomers import with_latecomers
from movesmith.solver.revise.mishap import Situation
from movesmith.solver.revise.shifts import LINES, usual_step

MOST_CALLS, MOST_ON_SPARE_BOARDS = 3, 4


class Remedy(NamedTuple):
    course: Course
    said: tuple[Change, ...] = ()
    unseated: "Remedy | None" = None  # before any latecomer was given a seat


def remedies(situation: Situation) -> Iterator[Remedy]:
    """For each length that the evening might have, and each way to seat any latecomers."""
    for evening in _evenings(situation):
        course, said, _ = _with_calls(evening, situation)
        for seated, how in with_latecomers(course, situation):
            yield Remedy(seated, (*said, *how), Remedy(course, said) if how else None)


def on_spare_boards(course: Course, situation: Situation) -> Settled | None:
    """A few seatings that cannot be played get a new set, which two of them are enough to score."""
    seatings, lost, void = settled(seatings_of(course), situation)
    if not 1 < len(lost) <= MOST_ON_SPARE_BOARDS or situation.shape.has_matches:
        return None
    first = max(each.last_board for each in situation.printed.seatings) + 1
    last, copy = first + min(len(each.boards) for each in lost) - 1, min(each.copy for each in lost)
    if last > box_of(situation.limits):
        return None
    dealt = (replace(each, first_board=first, last_board=last, copy=copy) for each in lost)
    mended = settled(sorted([*seatings, *dealt]), situation)
    return None if mended.lost else mended._replace(void=void)


def _evenings(situation: Situation) -> Iterator[Remedy]:
    """To finish in time, rounds can be dropped, or a board taken out of each."""
    limits, pattern = situation.limits, Pattern(situation)
    course, totals = pattern.course(), totals_of(limits)
    if totals and not limits.rounds and facts_of(situation.printed).boards_played in totals:
        totals = None  # which sit-outs may help to meet
    breaks = breaks_of(limits) or situation.actual.breaks
    most = totals[-1] if totals else boards_in_time(limits, len(breaks))
    done = sum(pattern.lengths[: situation.played])

    def is_short() -> bool:
        return bool(totals) and done + sum(map(_length, course.values())) < totals[0]  # type: ignore[index]

    last = len(pattern.lengths)
    while last < (limits.rounds or HIGHEST_ROUND * is_short()):
        row = course.get(last) or pattern.round(last)
        last += 1
        course[last] = pattern.following(last, row)
    whole = course
    course = {number: row for number, row in course.items() if number <= (limits.rounds or last)}
    longest = max(map(_length, course.values()), default=0)
    if asked := lengths_of(limits):
        choices = [{r: asked[0 if r <= min(breaks, default=r) else -1] for r in course}]
        _require_no_longer(choices[0], course)
    else:
        late = most is not None and done + sum(map(_length, course.values())) > most
        shorter = range(longest - 1, 1, -1) if late else ()
        choices = [dict.fromkeys(course, length) for length in (longest, *shorter)]
    for lengths in choices:
        cut = _shortened(course, lengths, situation)
        ends = accumulate(map(_length, cut.values()))
        in_time = {
            r: cut[r]
            for r, end in zip(cut, ends, strict=True)
            if done + end <= (most or end + done)
        }
        yield Remedy(in_time, (*_rounds(in_time, situation), *_shorter(course, in_time)))
        if situation.shape.has_matches and 0 < len(in_time) < len(whole):
            yield from _closing_matches(whole, lengths, len(in_time), situation)
        if len(in_time) == len(cut):
            return


def _closing_matches(
    whole: Course, lengths: dict[int, int], rounds: int, situation: Situation
) -> Iterator[Remedy]:
    """Teams play the rounds that finish their matches, and then others that finish their own."""
    halves = [*situation.past, *seatings_of(whole)]
    when = {(each.ns, each.ew): each.round for each in halves if not each.void}
    past = min(whole) - 1
    ties = ((max(r, past), max(when.get((ew, ns), r), past)) for (ns, ew), r in when.items())
    kept: list[int] = []
    for group in sorted(connected_groups(ties), key=min):
        if len(kept) + len(later := sorted(group - {past})) <= rounds:
            kept += later
        elif past in group:
            kept += later[:rounds]
    if kept and (order := sorted(kept)) != list(whole)[: len(kept)]:
        course = {number: whole[old] for number, old in enumerate(order, past + 1)}
        cut = _shortened(course, lengths, situation)
        yield Remedy(cut, (OtherRounds(order), *_rounds(cut, situation), *_shorter(course, cut)))


def _length(row: list[Booking]) -> int:
    return max((len(each.boards) for each in row), default=0)


def _require_no_longer(lengths: dict[int, int], course: Course) -> None:
    gains = [lengths[number] - _length(row) for number, row in course.items()]
    if gains and max(gains) > 0 <= min(gains):
        template = (
            "{boards_per_round} is more than the {} boards of a round to come, and rounds can only "
            "be shortened. To play more, add {rounds}."
        )
        shortest = min(map(_length, course.values()))
        raise InputError(say(template, shortest, boards_per_round=max(lengths.values())))


def _shortened(course: Course, lengths: dict[int, int], situation: Situation) -> Course:
    """The second half of a match keeps the length of its first."""
    first_halves = situation.past if situation.shape.has_matches else ()
    settled_at = {(s.ew, s.ns): len(s.boards) for s in first_halves if not s.void}

    def cut(number: int, booking: Booking) -> Booking:
        ns, ew = (pair.number if pair else 0 for pair in (booking.ns, booking.ew))
        if situation.shape.has_matches:
            length = settled_at.setdefault((ns, ew), settled_at.get((ew, ns), lengths[number]))
            return booking._replace(
                boards=booking.boards[: length if ns and ew else lengths[number]]
            )
        return booking._replace(boards=booking.boards[: lengths[number]])

    return {number: [cut(number, each) for each in row] for number, row in course.items()}


def _rounds(course: Course, situation: Situation) -> Iterator[NewRounds]:
    if (last := max(course, default=situation.played)) != situation.printed.rounds:
        yield NewRounds(situation.printed.rounds, last)


def _shorter(before: Course, after: Course) -> Iterator[ShorterRounds]:
    cut = {
        (number, board)
        for number, row in after.items()
        for old, new in zip(before[number], row, strict=True)
        for board in old.boards[len(new.boards) :]
    }
    if rounds := sorted({number for number, _ in cut}):
        needed = {board for row in after.values() for each in row for board in each.boards}
        whole = [n for n in after if _length(after[n]) == _length(before[n])]
        boards = sorted({board for _, board in cut})
        shortest = min(len(each.boards) for number in rounds for each in after[number])
        yield ShorterRounds(rounds, shortest, boards, not needed.isdisjoint(boards), whole)


def _with_calls(remedy: Remedy, situation: Situation) -> Remedy:
    """A call is changed only where most of a round could otherwise not be played."""
    for _ in range(MOST_CALLS):
        course, said, _ = remedy
        lost = Counter(each.round for each in settled(seatings_of(course), situation).lost)
        spoilt = [number for number in course if 2 * lost[number] > len(course[number])]
        if not spoilt or len({len(row) for row in course.values()}) > 1:
            break
        best, fewest = remedy, lost.total() - len(course[spoilt[0]]) // 2
        for call in _calls(course, {situation.played, spoilt[0] - 1}, situation):
            called = _called(course, call)
            if (left := len(settled(seatings_of(called), situation).lost)) < fewest:
                best, fewest = Remedy(called, (*said, call)), left
            if not fewest:
                break
        if best is remedy:
            break
        remedy = best
    return remedy


def _calls(course: Course, afters: set[int], situation: Situation) -> Iterator[NewCall]:
    """The most natural first: EW, and one table further the way that they were going."""
    tables, pattern = len(course[min(course)]), Pattern(situation)
    for line, after in product((1, 2), sorted(afters, reverse=True)):
        rows = [course.get(n) or pattern.round(n) for n in (after, after + 1) if n]
        old = usual_step(
            [[(0, each.ew, each.boards.start) for each in row] for row in rows], line, 1
        )
        ups = filter(None, range(-(tables // 2), (tables + 1) // 2))
        for up in sorted(ups, key=lambda up: (abs(up), up * (old or 1) < 0)):
            new = None if old is None else (old + up + tables // 2) % tables - tables // 2
            yield NewCall(LINES[line], after, False, up, old, new)


def _called(course: Course, call: NewCall) -> Course:
    def moved(row: list[Booking]) -> list[Booking]:
        sources = (row[(index - call.further) % len(row)] for index in range(len(row)))
        return [
            each._replace(ew=source.ew)
            if call.line == "EW"
            else each._replace(boards=source.boards, copy=source.copy)
            for each, source in zip(row, sources, strict=True)
        ]

    return {number: moved(row) if number > call.after else row for number, row in course.items()}
