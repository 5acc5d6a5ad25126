"""Divide a field into sections, and run the design loop for each on one and the same evening."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import combinations_with_replacement, islice, pairwise
from math import ceil, comb
from typing import Any

from movesmith.models.check.checker import Report, check
from movesmith.models.criteria import CAN_BE_PLAYED, RANKINGS, Shortfall, score
from movesmith.models.entry_list import EntryList
from movesmith.models.errors import InputError
from movesmith.models.evenings import totals_for
from movesmith.models.instructions.effort import hardest_of
from movesmith.models.limits import supplies_of, wishes_as_limits, wishes_in, wishes_of
from movesmith.models.merits import Merits
from movesmith.models.messages import say
from movesmith.models.movement import Movement, session_rounds
from movesmith.models.request import (
    Request,
    shape_asked,
    sides_of,
    smallest_section,
    turnout,
    with_usual_limits,
)
from movesmith.models.results import Answer, Assumption, Claim, RunnerUp
from movesmith.models.room import Locate, Point
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.sections import join_sections
from movesmith.models.troubles import sharing_burden
from movesmith.models.words import capital
from movesmith.solver.bounds.wishes import wishes_at_odds
from movesmith.solver.design import refusals
from movesmith.solver.design.alternatives import alternatives_among
from movesmith.solver.design.basis import EverySplit, SelfEvident
from movesmith.solver.design.candidates import with_event_of
from movesmith.solver.design.loop import Designer
from movesmith.solver.design.section_rounds import most_for_one_section, refusal_of_every_length
from movesmith.solver.design.turned_sections import sections_to_turn, with_sections_turned
from movesmith.solver.design_task import DesignTask
from movesmith.solver.problem import Problem
from movesmith.solver.tuning import TUNING

MOST_LISTED = 5000  # splits of one unevenness
MOST_WHO_CAN_MEET = 14  # pairs, for each session of two-board rounds

Split = list[DesignTask]  # one for each section
Problems = Callable[[DesignTask], list[Problem]]
Join = Callable[[list[Answer]], Answer | None]  # makes one event of each section's answer


def answer_in_sections(whole: DesignTask, designer: Designer) -> Answer:
    """Answer with sections as equal as will do, on a usual evening and from the catalogue if so."""
    request = whole.request
    for wish in wishes_of(request, "meet"):
        if wish.who[0].section != wish.who[1].section:
            reason = f"{capital(wish.in_words(shape_asked(request).entrant))}: sections never meet."
            return Answer(request=request, status="impossible", reason=reason, basis=SelfEvident())
    if at_odds := _wishes_at_odds_in_any_split(whole):
        return Answer(request=request, status="impossible", reason=at_odds, basis=SelfEvident())
    if refusal := _refusal_of_every_split(whole, designer):
        return refusal

    if answer := first_for_splits(
        partial(_splits, whole), whole, designer, partial(_joined, request)
    ):
        return answer
    if refusal := refusal_of_every_length(whole, partial(_task_for_size, whole), designer.effort):
        return refusal
    reason = "No evening was found that every section can play within its share of the limits."
    return Answer(request=request, status="undecided", reason=reason)


def first_for_splits(
    every_split: Callable[[], Iterable[Split]], whole: DesignTask, designer: Designer, join: Join
) -> Answer | None:
    """Return the best event that `join` makes of the first split whose sections can all play."""
    # Each tier has the problems to look up, and the problems to search for.
    tiers: list[tuple[Problems, Problems]] = [
        (lambda task: task.catalogue_problems, lambda task: task.open_problems),
        (_every_open_problem, _every_open_problem),
    ]
    if whole.request.event.sessions > 1:
        tiers[0] = _usual_sessions, _usual_sessions
    for to_look_up, to_search in tiers:
        splits = (each for each in every_split() if designer.effort.has_grace())
        open_splits = (each for each in splits if _evenings_in_common(each, to_look_up))
        for split in islice(open_splits, TUNING.most_splits):
            if designer.source != "search":
                quick = replace(designer, source="catalogue")
                known = list(_playable(split, to_look_up, whole, quick))
                known.sort(key=partial(_worst_scores, split))
                if answer := _best_of(known, split, designer, join):
                    return answer
            if designer.source != "catalogue":
                brisk = replace(designer, effort=designer.effort.part(2 / 3))
                for parts in _playable(split, to_search, whole, brisk):
                    if answer := join(parts):
                        return answer
    return None


def _usual_sessions(task: DesignTask) -> list[Problem]:
    """Return the usual problems, and then the others whose sessions are equal and full.

    By itself a section would have everybody meet, which unequal ones cannot do in the same rounds.
    """
    totals = totals_for(task.request).enough
    others = (
        each
        for each in task.open_problems + task.last_resorts
        if len(set(each.evening.sessions)) == 1
        and each.evening.total in totals
        and each.evening.longest.rounds > 1
        and 1 not in each.evening.lengths
    )
    return list(dict.fromkeys([*task.catalogue_problems, *others]))


def _every_open_problem(task: DesignTask) -> list[Problem]:
    """Return the last resorts and then the rest, which may be last resorts for another section."""
    return list(dict.fromkeys(task.last_resorts + task.problems_despite_absences))


def _best_of(
    known: list[list[Answer]], split: Split, designer: Designer, join: Join
) -> Answer | None:
    """Return the first of these evenings, with any others that a director might rather have."""
    found: list[tuple[Answer, list[Answer]]] = []
    for parts in known:
        if found and not (designer.with_alternatives and designer.effort.has_grace(0)):
            break
        if answer := join(parts):
            found.append((answer, parts))
    if not found:
        return None
    (first, our_parts), *others = found
    if not others:
        return first
    ours = _as_asked(split, our_parts)
    rivals = (_as_asked(split, parts) for _, parts in others)
    # One that lost for its Howells may well be better by the criteria that explain a choice.
    alike = (each for each in rivals if _has_howells(each) == _has_howells(ours))
    return replace(
        first,
        runner_up=next((_runner_up(ours, theirs) for theirs in alike), None),
        alternatives=alternatives_among([each for each, _ in others], first, designer.source),
    )


def _runner_up(ours: list[Merits], theirs: list[Merits]) -> RunnerUp:
    """Compare two evenings by the first criterion on which their worst sections differ."""
    for criterion in RANKINGS[ours[0].request.prefer]:
        our_worst, their_worst = max(ours, key=criterion), max(theirs, key=criterion)
        if criterion(our_worst) != criterion(their_worst):
            return RunnerUp(None, their_worst, criterion, our_worst)
    return RunnerUp(None, theirs[0], None, ours[0])


def _evenings_in_common(split: Split, problems: Problems) -> list[RoundLengths]:
    choices = [{problem.evening for problem in problems(task)} for task in split]
    return [p.evening for p in problems(split[-1]) if all(p.evening in each for each in choices)]


def _playable(
    split: Split, problems: Problems, whole: DesignTask, designer: Designer
) -> Iterator[list[Answer]]:
    """Yield an answer for each section, for each evening that all of them can play."""
    designer = replace(designer, with_alternatives=False)
    for evening in _evenings_in_common(split, problems):
        if not designer.effort.has_grace():
            return
        parts: list[Answer] = []
        for index, task in enumerate(split):
            if task in split[:index] and not whole.locate:  # so it would get the same answer
                parts.append(parts[split.index(task)])
                continue
            request = _for_evening(task.request, evening, parts)
            locate = _part_of_the_room(whole, parts, split[index + 1 :])
            part = designer.answer(replace(task, request=request, locate=locate))
            if not part.movement:
                break
            parts.append(part)
        else:
            yield parts


def _for_evening(request: Request, evening: RoundLengths, earlier: list[Answer]) -> Request:
    """Return a section's request for just this evening, with as many winners as the first has."""
    first = earlier[0].movement if earlier else None
    return replace(
        request,
        rounds=evening.rounds,
        boards_per_round=evening.boards_per_round,
        break_after=evening.breaks,
        winners=first.winners if first and first.shape.matchpointed else request.winners,
    )


def _part_of_the_room(whole: DesignTask, earlier: list[Answer], later: Split) -> Locate | None:
    """Return where a section's tables stand, between the earlier sections and the later ones.

    A half table may need no place, and a ring's shape depends on how many tables it has.
    """
    locate = whole.locate
    if locate is None:
        return None
    before = sum(len(each.movement.room) for each in earlier if each.movement)
    after = sum(whole.request.event.shape.tables_for(turnout(each.request)) for each in later)

    def between(tables: int) -> Sequence[Point]:
        return locate(before + tables + after)[before : before + tables]

    return between


def _as_asked(split: Split, parts: list[Answer]) -> list[Merits]:
    """Return each section's merits, by what was asked of it and not by the evening it was given."""
    asked = zip(parts, split, strict=True)
    return [replace(part.merits, request=task.request) for part, task in asked if part.merits]


def _worst_scores(split: Split, parts: list[Answer]) -> tuple[Shortfall, ...]:
    """Return the worst of the sections' scores by each criterion."""
    ranking = split[0].ranking
    if split[0].request.prefer == "simple":
        ranking = (*CAN_BE_PLAYED, _howells_in_a_large_section, *ranking)
    scores = [score(each, ranking) for each in _as_asked(split, parts)]
    return tuple(map(max, zip(*scores, strict=True)))


def _howells_in_a_large_section(merits: Merits) -> int:
    """A section of pairs that is too large for all to meet plays Mitchells in every session."""
    request = merits.request
    is_large = (request.pairs or 0) > MOST_WHO_CAN_MEET * request.event.sessions
    return 1 if is_large and merits.evening.ends and merits.effort.needs_cards else 0


def _has_howells(sections: list[Merits]) -> bool:
    return any(map(_howells_in_a_large_section, sections))


def _splits(whole: DesignTask) -> Iterator[Split]:
    """Yield the most equal first, with the largest section first. Pairs go by the table."""
    request = whole.request
    shape, sections = shape_asked(request), request.sections or 1
    total = shape.tables_for(turnout(request))
    task_for = cache(partial(section_task, whole))
    for spread in range(total):
        if comb(sections + spread, sections) > MOST_LISTED:
            return
        for rising in _table_counts(total, sections, spread):
            orders = [rising[::-1]]
            if spread and wishes_of(request):  # a wish may name somebody in a later section
                orders.append(rising)
            for tables in orders:
                sizes = [shape.per_table * each for each in tables]
                sizes[0] -= sum(sizes) - turnout(request)
                if split := _split_into(sizes, request, task_for):
                    yield split
        # Equal sections may take a half table each, and so are no first choice.
        if spread == 1 and shape.per_table > 1:
            each, larger = divmod(turnout(request), sections)
            sizes = [each + 1] * larger + [each] * (sections - larger)
            has_half_tables = sum(size % shape.per_table > 0 for size in sizes) > 1
            if has_half_tables and (split := _split_into(sizes, request, task_for)):
                yield split


def _table_counts(total: int, sections: int, spread: int) -> Iterator[tuple[int, ...]]:
    """Yield rising numbers that add up to the total, with the last `spread` above the first."""
    for least in range(max(total // sections - spread, 1), total // sections + 1):
        for rising in combinations_with_replacement(range(least, least + spread + 1), sections):
            if sum(rising) == total and (rising[0], rising[-1]) == (least, least + spread):
                yield rising


def _split_into(
    sizes: Sequence[int], request: Request, task_for: Callable[[int, int], DesignTask]
) -> Split | None:
    """Return the split, unless a section is too small to play or for those whom wishes name."""
    if min(sizes) < smallest_section(shape_asked(request)):
        return None
    # With no wishes, sections of one size are the same task.
    numbers = [1] * len(sizes)
    if wishes_of(request) or request.may_join:
        numbers = list(range(1, len(sizes) + 1))
    try:
        return list(map(task_for, numbers, sizes))
    except InputError:
        return None


def section_task(whole: DesignTask, number: int, size: int) -> DesignTask:
    """Return a section's task, with its part of the supplies, the wishes and those who stay."""
    request = whole.request
    limits: dict[str, Any] = wishes_as_limits(wishes_in(request, number))
    limits |= supplies_of(request, request.sections or 1)
    if isinstance(request.entrants, EntryList):
        limits["entrants"] = request.entrants.for_a_section(size)
    if number > 1:
        limits["may_join"] = None  # since a late entrant is provided for in one section only
    if request.stationary:
        limits["stationary"] = ceil(request.stationary * size / turnout(request))
    return _task_for_size(whole, size, limits)


def _task_for_size(whole: DesignTask, size: int, limits: dict[str, Any]) -> DesignTask:
    """Return a section's task. It is out of the room, since its place there is not yet known."""
    # A refusal must hold however the sides are divided, so it leaves the entrants out.
    values = {shape_asked(whole.request).plural: size, "sections": None, "entrants": None, **limits}
    return DesignTask(replace(whole.request, **values), None, whole.library, is_a_section=True)


def _with_each_sections_absences(
    whole: DesignTask, size: int, limits: dict[str, Any]
) -> list[DesignTask]:
    """Return the task for a section of this size as it would be with each section's absences.

    If no section of that size could have those who are away, there is just the task without them.
    """
    numbers = range(1, (whole.request.sections or 1) + 1)
    absences = (wishes_as_limits(wishes_in(whole.request, each))["away"] for each in numbers)
    tasks = []
    for away in dict.fromkeys(absences):
        with suppress(InputError):
            tasks.append(_task_for_size(whole, size, limits | {"away": away}))
    return tasks or [_task_for_size(whole, size, limits)]


def _wishes_at_odds_in_any_split(whole: DesignTask) -> str | None:
    """Return a reason why one section's wishes conflict at every size and on every evening."""
    request = whole.request
    for number in sorted({each.who[0].section for each in wishes_of(request)}):
        limits = wishes_as_limits(wishes_in(request, number))
        limits["boards"] = None  # those who play most may all be in another section
        common: list[str] | None = None
        for problem in _problems_at_any_size(whole, limits):
            reasons = list(wishes_at_odds(problem))
            common = reasons if common is None else [each for each in common if each in reasons]
            if not common:
                break
        if common:
            return f"Take section {number}. {common[0]}"
    return None


def _problems_at_any_size(whole: DesignTask, limits: dict[str, Any]) -> Iterator[Problem]:
    """Yield a problem for each evening of each size of section that has all whom `limits` name."""
    request = whole.request
    fewest = smallest_section(shape_asked(request))
    for size in range(turnout(request) - fewest * ((request.sections or 1) - 1), fewest - 1, -1):
        try:
            task = _task_for_size(whole, size, limits)
        except InputError:
            continue
        yield from map(task.problem_for, task.evenings)


def _refusal_of_every_split(whole: DesignTask, designer: Designer) -> Answer | None:
    """Return a refusal if every split has a section that fails, even with all that is spare."""
    request, sections, total = whole.request, whole.request.sections or 1, turnout(whole.request)
    shape = shape_asked(request)
    fewest = smallest_section(shape)
    unburdened = wishes_as_limits(()) | most_for_one_section(request)
    refused: dict[int, Answer] = {}
    refused_tasks = []
    playable: list[int] = []
    sizes = range(fewest, total - fewest * (sections - 1) + 1)
    for size in sorted(sizes, key=lambda each: abs(each * sections - total)):
        if not designer.effort.has_grace():
            return None
        # The limit on boards is for those who play most, who may all be in another section.
        limits = unburdened | {"boards": None} if size % shape.per_table else unburdened
        tasks = _with_each_sections_absences(whole, size, limits)
        if all(each.is_refuted_by_counting for each in tasks):
            answers = [refusals.by_counting(each) for each in tasks]
            if all(each.status == "impossible" for each in answers):
                refused[size] = max(answers, key=lambda each: len(each.assumed))
                refused_tasks += tasks
                continue
        playable.append(size)
        sums = {0}
        for _ in range(sections):
            sums = {so_far + each for so_far in sums for each in playable}
        if total in sums:
            return None
    size, proof = next(iter(refused.items()))
    template = "However the field is divided, some section cannot play. Take one of {} {}. {}"
    assumed = dict.fromkeys(each for other in refused.values() for each in other.assumed)
    assumed[Assumption("own copies")] = None
    reason = say(template, size, shape.plural, proof.reason)
    basis = EverySplit(sizes, tuple(refused_tasks))
    return replace(proof, request=request, reason=reason, assumed=tuple(assumed), basis=basis)


def _joined(request: Request, parts: list[Answer]) -> Answer | None:
    """Return one answer for all the sections, which are separate fields."""
    copies = (request.copies or 1) // len(parts)
    event = join_sections([part.movement for part in parts if part.movement], copies)
    in_full = join_sections([part.in_full for part in parts if part.in_full], copies)
    if request.pairs and sides_of(request):
        turned = sections_to_turn(in_full)
        event, in_full = with_sections_turned(event, turned), with_sections_turned(in_full, turned)
    return checked_as_one(request, event, in_full, parts)


def checked_as_one(
    request: Request, event: Movement, in_full: Movement, parts: list[Answer]
) -> Answer | None:
    """Return the answer for an event that was put together from these sections' answers.

    The result is None if together they break a limit, as by needing more fresh boards.
    """
    if request.fresh_boards:
        shifts = _shifts_for_fresh_boards(in_full)
        event, in_full = _shifted(event, shifts), _shifted(in_full, shifts)
    event = with_event_of(request, event)
    report = check(event, with_usual_limits(request))
    if any(fault.rule in ("limit", "room", "side-directions") for fault in report.faults):
        return None
    if not report.valid:
        raise RuntimeError(f"the sections do not make a valid event: {report.faults}")
    return Answer(
        request=request,
        status="found",
        movement=event,
        in_full=in_full,
        merits=_merits_of_all([part.merits for part in parts if part.merits], request, report),
        source="search" if any(part.source == "search" for part in parts) else "catalogue",
        claims=(Claim("sections", proved=False),),
    )


def _merits_of_all(sections: list[Merits], request: Request, report: Report) -> Merits:
    """Return merits that are true of the whole event, with each as in the worst section."""
    most_crowded = max(sections, key=sharing_burden)
    effort = hardest_of(each.effort for each in sections)
    balances = [each.qf for each in sections if each.qf is not None]
    score_breaks = None
    if request.teams:
        score_breaks = report.facts.compare_after[:-1]
    return replace(
        most_crowded,
        request=request,
        opponents=min(each.opponents for each in sections),
        partners=min(each.partners for each in sections),
        circulation=max(each.circulation for each in sections),
        effort=effort._replace(shares=report.facts.max_shares),
        planned_shares=sum(each.planned_shares for each in sections),
        lone_sets=any(each.rule == "no-comparison" for each in report.warnings),
        score_breaks=score_breaks,
        distances=max((each.distances for each in sections), key=sum),
        qf=min(balances, default=None),
        rest_gap=max(each.rest_gap for each in sections),
    )


def _shifts_for_fresh_boards(event: Movement) -> dict[tuple[int, int], int]:
    """Return what to add to the boards' numbers, by section and round.

    After each break, every section starts above the boards that any section has played.
    """
    shifts: dict[tuple[int, int], int] = {}
    for rounds in session_rounds(event).values():
        highest = 0
        stops = [after for after in event.breaks if after in rounds[:-1]]
        for before, last in pairwise([rounds.start - 1, *stops, rounds[-1]]):
            stanza = [each for each in event.seatings if before < each.round <= last]
            played = highest
            for section in {each.section for each in stanza}:
                own = [each for each in stanza if each.section == section]
                shift = max(played + 1 - min(each.first_board for each in own), 0)
                shifts |= {(section, each.round): shift for each in own}
                highest = max(highest, *(each.last_board + shift for each in own))
    return shifts


def _shifted(event: Movement, shifts: dict[tuple[int, int], int]) -> Movement:
    seatings = []
    for each in event.seatings:
        shift = shifts[each.section, each.round]
        first, last = each.first_board + shift, each.last_board + shift
        seatings.append(replace(each, first_board=first, last_board=last))
    return replace(event, seatings=tuple(seatings))
