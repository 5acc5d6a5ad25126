"""Design for an entry list: ask for the seats that its entrants need, and then number them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, count
from time import monotonic

from movesmith.models.criteria import CAN_BE_PLAYED, score
from movesmith.models.entry_list import EntryList, Listed
from movesmith.models.limits import wishes_as_limits, wishes_of
from movesmith.models.movement import with_changes
from movesmith.models.request import (
    Request,
    SearchOptions,
    entry_list_of,
    shape_asked,
    sides_of,
    tables_in_play,
    turnout,
)
from movesmith.models.results import Answer
from movesmith.models.wishes import Who, Wish, named_in
from movesmith.solver.design.give_numbers import with_numbers_given
from movesmith.solver.design_task import DesignTask
from movesmith.solver.tuning import TUNING

Answers = Callable[[DesignTask, SearchOptions], Iterator[Answer]]


def answers_for_entrants(
    task: DesignTask, searching: SearchOptions, answers: Answers
) -> Iterator[Answer]:
    """Yield the answers, in which those who cannot move have no sit-out if that can be avoided."""
    entries = entry_list_of(task.request)
    assert entries
    request = _with_stationary_seats(task.request, entries)
    if entries.stationary and _may_be_spared(request):
        started = monotonic()
        spared = task.for_request(replace(request, spare_stationary=True))
        seconds = min(searching.time_limit * TUNING.sparing_share, TUNING.sparing_seconds)
        answer = next(answers(spared, replace(searching, time_limit=seconds)))
        if answer.merits and not any(score(answer.merits, CAN_BE_PLAYED)):
            yield with_numbers_given(answer, searching.seed)
            return
        left = max(searching.time_limit - (monotonic() - started), seconds)
        searching = replace(searching, time_limit=left)
    usual = answers(task.for_request(request), searching)
    first = next(usual)
    if wish := _wish_for_the_last_ns(first, entries):
        wishes = wishes_as_limits([*wishes_of(request), wish])
        kept = task.for_request(replace(request, winners=2, **wishes))
        answer = next(answers(kept, replace(searching, source="catalogue")))
        if answer.movement and first.movement and answer.movement.rounds == first.movement.rounds:
            yield with_numbers_given(_without_wish(answer, wish), searching.seed)
            return
    for answer in chain([first], usual):
        yield with_numbers_given(answer, searching.seed)


def _wish_for_the_last_ns(answer: Answer, entries: EntryList) -> Wish | None:
    """Return the wish that gives a half table its NS pair, if the list has that and not its EW.

    The usual half table has only an EW pair, so the listed pair would get another number. Sides,
    and those who cannot move, matter more than that.
    """
    if not answer.movement or entries.stationary or sides_of(answer.request):
        return None
    places = set(map(Who.of, answer.movement.entrants))
    listed = {Who(r.section or 1, r.direction or "", r.number) for r in entries.rows if r.number}
    for who in sorted(listed - places):
        if who.line == "NS" and who._replace(line="EW") in places - listed:
            return Wish("stay", (who,), table=who.number)
    return None


def _without_wish(answer: Answer, wish: Wish) -> Answer:
    """Return the answer with a movement that does not remember a wish which nobody made."""
    assert answer.movement
    limits = answer.movement.limits
    others = wishes_as_limits(each for each in wishes_of(limits) if each != wish)
    movement = with_changes(answer.movement, limits=replace(limits, **others))
    return replace(answer, movement=movement)


def _may_be_spared(request: Request) -> bool:
    """Say whether somebody must sit out, and nothing yet says that it must be somebody else."""
    if not request.stationary or request.spare_stationary or request.teams:
        return False
    seats = tables_in_play(request) * shape_asked(request).per_table
    return seats < turnout(request) or bool(request.sections and sides_of(request))


def _with_stationary_seats(request: Request, entries: EntryList) -> Request:
    """Return the request with enough stationary seats. Teams have one each without asking."""
    if not entries.stationary or request.teams:
        return request
    rows = enumerate(entries.rows, 1)
    must_stay = {_number_on_the_list(row, at, request) for at, row in rows if row.stationary}
    wishes, stays = wishes_of(request), wishes_of(request, "stay")
    # Whoever a wish names keeps that number, and so must be kept at a table by a wish too.
    tables = (table for table in count(1) if all(each.table != table for each in stays))
    for who in sorted(must_stay & named_in(wishes) - named_in(stays)):
        wishes.append(Wish("stay", (who,), table=next(tables)))
    needed = max(len(must_stay | named_in(stays)), request.stationary or 0)
    return replace(request, stationary=needed, **wishes_as_limits(wishes))


def _number_on_the_list(row: Listed, position: int, request: Request) -> Who:
    """Return a row's own number, or else the one that it has by its position in the list."""
    if row.number:
        return Who(row.section or 1, row.direction or "", row.number)
    in_first_line = turnout(request) // 2
    if request.winners != 2:
        return Who(1, "", position)
    if position <= in_first_line:
        return Who(1, "NS", position)
    return Who(1, "EW", position - in_first_line)
