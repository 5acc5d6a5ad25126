"""Re-plan a crossover, one session at a time.

Within a session the sections are separate fields, and are re-planned as any others are, with the
earlier sessions as their history. Whoever leaves or joins does so in every session to come. The
whole event is checked at the end, since only that shows a rematch across sections.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from movesmith.models.changes import (
    Change,
    InSection,
    LimitGivenUp,
    NewRounds,
    RevisionAnswer,
    SessionLength,
)
from movesmith.models.crossover import in_own_sections, sections_by_session, with_wishes_by_section
from movesmith.models.entrants import Entrant
from movesmith.models.errors import InputError
from movesmith.models.limits import Limits, wishes_as_limits, wishes_of
from movesmith.models.messages import say
from movesmith.models.movement import (
    Movement,
    entrants_still_here,
    itineraries,
    session_rounds,
    units_at,
    units_of,
    with_changes,
)
from movesmith.models.plan_measures import PlanMeasures
from movesmith.models.results import Claim
from movesmith.models.saved_limits import with_limits_saved
from movesmith.models.wishes import Who, Wish
from movesmith.solver.effort import Effort
from movesmith.solver.revise.replan.limits import PlanLimits
from movesmith.solver.revise.replan.mishap import Mishap, Turnout, turnout_after
from movesmith.solver.revise.replan.timing import restart_at

# This re-plans an event whose sections are separate fields, and changes nobody's number.
PlanSections = Callable[[Movement, Mishap, Limits, Effort], RevisionAnswer]


def replan_crossover(
    old: Movement, mishap: Mishap, limits: PlanLimits, effort: Effort, plan: PlanSections
) -> RevisionAnswer:
    """Return the plan that upsets each session least, with any others for the next session."""
    sessions = session_rounds(old)
    to_come = [n for n, rounds in sessions.items() if rounds[-1] > mishap.played] or [old.sessions]
    rounds_in_all = None if limits.session else limits.given.rounds
    if rounds_in_all and rounds_in_all < sessions[old.sessions].start:
        template = "{rounds} counts through the whole event, whose last session starts at round {}."
        raise InputError(say(template, sessions[old.sessions].start, rounds=limits.given.rounds))
    turnout = turnout_after(old, mishap, limits)
    # A finish that counts from now suits only the first session to come, until the start is moved.
    as_given = limits
    if mishap.now is not None:
        _, timed = restart_at(mishap.now, old, mishap.played, limits.given)
        limits = PlanLimits.of(old, timed, limits.allow, limits.session)

    def for_session(event: Movement, session: int, time: Effort) -> RevisionAnswer:
        own, own_limits = mishap, as_given
        if session > to_come[0]:  # then all that has gone wrong so far is in the seatings already
            own = mishap._replace(played_boards={}, sat={}, missed_call=None, now=None)
            own_limits = limits
        view = _view_of(event, session)
        newcomers = _newcomers_in(view, event, session, turnout)
        own = own._replace(
            played=max(mishap.played, view.history),
            leave=[str(Who.of(each)) for each in _those_in(view, turnout.leaving)],
            newcomers=newcomers,
        )
        answer = plan(view, own, _given_for(event, session, own_limits, newcomers), time)
        if not answer.movement:
            return replace(answer, reason=say("Take session {}. {}", session, answer.reason))
        return answer

    def carried_on_from(first: RevisionAnswer) -> RevisionAnswer:
        event = old
        answers: list[RevisionAnswer] = []
        for session in to_come:
            time = effort.part(1 / (len(to_come) - len(answers)))
            answer = for_session(event, session, time) if answers else first
            if not answer.movement:
                return answer
            answers.append(answer)
            event = _with_session_replaced(event, session, answer.movement)
        whole = _as_one_answer(old, replace(event, history=mishap.played), answers, limits)
        return replace(whole, gains=first.gains, costs=first.costs)

    next_session = for_session(old, to_come[0], effort.part(1 / len(to_come)))
    best = carried_on_from(next_session)
    if not best.movement:
        return best
    others = map(carried_on_from, next_session.alternatives)
    return replace(best, alternatives=tuple(each for each in others if each.movement))


def _view_of(event: Movement, session: int) -> Movement:
    """Return the event up to that session, in which those who have changed section have left it."""
    view = in_own_sections(event, session)
    return replace(view, history=max(view.history, session_rounds(event)[session].start - 1))


def _those_in(view: Movement, entrants: Sequence[Entrant]) -> list[Entrant]:
    """Return these entrants of the whole event, as entrants of the sections where they now sit."""
    wanted = {(each.direction, each.number) for each in entrants}
    return [each for each in entrants_still_here(view) if (each.direction, each.number) in wanted]


def _opponents_of(event: Movement, entrant: Entrant) -> list[tuple[int, Who]]:
    """Return each opponent that a pair have had, after the section in which they met."""
    (pair,) = units_of(event, replace(entrant, section=1))
    return [
        (seating.section, Who(1, other.line, other.number))
        for seating in itineraries(event).get(pair, ())
        for other in units_at(event, seating)
        if other != pair
    ]


def _newcomers_in(view: Movement, event: Movement, session: int, turnout: Turnout) -> list[Entrant]:
    """Give each newcomer a section with new opponents: one with a half table, or the smallest."""
    here = _those_in(view, turnout.staying)
    sections = sorted(set(sections_by_session(event)[session].values()))
    placed: list[Entrant] = []
    for newcomer in turnout.joining:
        sizes = Counter(each.section for each in (*here, *placed))
        in_line = Counter(e.section for e in (*here, *placed) if e.direction == newcomer.direction)
        opponents = {who for _, who in _opponents_of(event, newcomer)}
        met = Counter(e.section for e in here if Who.of(e)._replace(section=1) in opponents)
        drawbacks = []
        for each in sections:
            has_a_gap = 2 * in_line[each] < sizes[each] if newcomer.direction else sizes[each] % 2
            # An old opponent or two can be avoided, but not a line of them.
            drawbacks.append((2 * met[each] > len(opponents), not has_a_gap, sizes[each], each))
        placed.append(replace(newcomer, section=min(drawbacks)[-1]))
    return placed


def _given_for(
    event: Movement, session: int, limits: PlanLimits, newcomers: list[Entrant]
) -> Limits:
    """Return the limits for one session, in which no newcomer meets an opponent from elsewhere."""
    given = limits.given
    if not limits.sets_length_of(session):
        given = replace(given, boards=None, boards_per_round=None)
    sections = dict(sections_by_session(event)[session])
    wishes = list(wishes_of(given))
    for each in newcomers:
        (pair,) = units_of(event, replace(each, section=1))
        sections[pair] = each.section
        elsewhere = (who for section, who in _opponents_of(event, each) if section != each.section)
        wishes += (Wish("apart", (Who(1, pair.line, pair.number), who)) for who in elsewhere)
    rounds = given.rounds if session == (limits.session or event.sessions) else None
    given = replace(given, rounds=rounds, **wishes_as_limits(wishes))
    return with_wishes_by_section(given, sections)


def _with_session_replaced(event: Movement, session: int, planned: Movement) -> Movement:
    """Return the event with a new plan for all up to the end of that session."""
    last = session_rounds(event)[session][-1]
    gained = planned.rounds - last
    later = (replace(s, round=s.round + gained) for s in event.seatings if s.round > last)
    entrants = {Who.of(each): each for each in event.entrants}
    # Those who are in two sections come last as they are in this session.
    for each in (*planned.entrants, *entrants_still_here(planned)):
        entrant = replace(each, section=1)
        entrants[Who.of(entrant)] = entrant
    return with_changes(
        event,
        entrants=tuple(entrants.values()),
        seatings=(*planned.seatings, *later),
        breaks=(*planned.breaks, *(after + gained for after in event.breaks if after >= last)),
        room=planned.room,
        clock=planned.clock,
        meetings=max(event.meetings, planned.meetings),
        history=min(event.history, planned.rounds),
    )


def _as_one_answer(
    old: Movement, event: Movement, answers: list[RevisionAnswer], limits: PlanLimits
) -> RevisionAnswer:
    """Check the whole event, and tell its changes one session after another."""
    first, *_ = answers
    verdict = limits.judge(event)
    if verdict.faults:
        template = "No plan was found that mends this in every section. {}"
        return RevisionAnswer(status="undecided", reason=say(template, verdict.faults[0].message))
    changes: list[Change] = []
    for answer in answers:
        changes += _to_tell(answer, old, is_later=answer is not first)
    claim = first.claim
    if event.seatings != old.seatings:
        claim = Claim("plan", proved=False)
        event = replace(event, remarks=(), amendment=None)
    not_kept = list(limits.explain(old, event, verdict.given_up))
    return RevisionAnswer(
        status="found",
        movement=with_limits_saved(event, limits.without([each.limit for each in not_kept])),
        changes=(*changes, *not_kept),
        claim=claim,
        measures=_measures_of_all(answers),
    )


def _to_tell(answer: RevisionAnswer, old: Movement, *, is_later: bool) -> Iterator[Change]:
    """Yield one session's changes. Of a later session, only the sections that change are told."""
    assert answer.movement
    session = answer.movement.sessions
    ours, before = (
        {replace(each, round=1) for each in movement.seatings if each.session == session}
        for movement in (answer.movement, old)
    )
    changed = {each.section for each in ours ^ before}
    earlier = session_rounds(answer.movement)[session].start - 1
    for change in answer.changes:
        if isinstance(change, LimitGivenUp):  # which is told of the whole event
            continue
        if not isinstance(change, InSection):
            yield change
        elif isinstance(change.change, NewRounds) and session < old.sessions:
            # Play does not end here, and the later sessions' rounds are renumbered.
            last = change.change
            length = SessionLength(session, last.old - earlier, last.new - earlier)
            yield change._replace(change=length, session=session if is_later else None)
        elif not is_later:
            yield change
        elif change.section in changed:
            yield change._replace(session=session)


def _measures_of_all(answers: list[RevisionAnswer]) -> dict[int, PlanMeasures]:
    """Return each section's measures, with the sit-outs and the boards of every session."""
    found = {}
    for number, measures in answers[0].measures.items():
        every = [each.measures[number] for each in answers if number in each.measures]
        cut = sum(each.boards_as_printed - each.boards for each in every)
        found[number] = replace(
            measures,
            sit_outs=sum(each.sit_outs for each in every),
            boards=every[-1].boards,
            boards_as_printed=every[-1].boards + cut,
        )
    return found
