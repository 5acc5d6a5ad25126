"""A Swiss as a movement, which grows by a round at each draw."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from movesmith.catalogue.pairings import head_to_head_plan
from movesmith.models.check.checker import check
from movesmith.models.entrants import Entrant
from movesmith.models.errors import FaultyMovementError, InputError
from movesmith.models.event import Swiss
from movesmith.models.limits import Limits
from movesmith.models.maximums import HIGHEST_NUMBER, HIGHEST_ROUND
from movesmith.models.messages import say
from movesmith.models.movement import Movement, Seating, with_changes
from movesmith.models.options import given
from movesmith.models.plan import deal, with_copies_together
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.swiss_options import USUAL_MATCH, SwissOptions
from movesmith.models.words import count
from movesmith.solver.effort import Effort
from movesmith.solver.swiss.pairing import SMALL_FIELD, Group, Standing, draw_round


def first_round(options: SwissOptions, effort: Effort) -> Movement:
    """Team 1 meets team 2, and so on: the numbers are the director's to draw or to seed."""
    teams = range(1, (options.teams or 0) + 1)
    rules = _amended(Swiss(boards_per_round=USUAL_MATCH), options)
    return Movement(
        name=f"Swiss for {len(teams)} teams",
        kind="teams",
        entrants=tuple(Entrant(number=each) for each in teams),
        seatings=tuple(_round([], dict.fromkeys(teams, 0), rules, effort)),
        swiss=rules,
    )


def teams_still_playing(event: Movement, leaving: Collection[int]) -> list[int]:
    gone = {*leaving, *(team for team, _ in _rules_of(event).withdrawn)}
    return [each.number for each in event.entrants if each.number not in gone]


def without_last_round(event: Movement) -> Movement:
    if event.rounds == 1:
        raise InputError("round 1 is drawn from no scores. To change it, start the Swiss again.")
    earlier = tuple(each for each in event.seatings if each.round < event.rounds)
    breaks = tuple(after for after in event.breaks if after < event.rounds - 1)
    return replace(event, seatings=earlier, breaks=breaks, history=0)


def next_round(
    event: Movement, totals: Mapping[int, float], options: SwissOptions, effort: Effort
) -> Movement:
    """Whoever has no total has withdrawn."""
    rules = _amended(_rules_of(event), options)
    if faults := check(event, Limits()).faults:
        raise InputError(
            say("the rounds so far have a fault. Mend it first. {}", faults[0].message)
        )
    if event.rounds >= (last := rules.rounds or HIGHEST_ROUND):
        raise InputError(
            say("the {} planned are drawn. For more, give {rounds}.", count(last, "round"))
        )
    if len(totals) < 2:
        raise InputError("a draw needs two teams. Withdraw fewer.")
    gone = {each.number: event.rounds for each in event.entrants if each.number not in totals}
    rules = replace(rules, withdrawn=tuple(sorted((gone | dict(rules.withdrawn)).items())))
    rules = replace(rules, totals=tuple(sorted(totals.items())))
    seatings = (*event.seatings, *_round(event.seatings, totals, rules, effort))
    longer = with_changes(
        event, seatings=seatings, breaks=(*event.breaks, event.rounds), swiss=rules
    )
    if faults := check(longer, Limits()).faults:
        raise RuntimeError(f"the draw has a fault: {faults}")
    return longer


def _rules_of(event: Movement) -> Swiss:
    if not event.swiss:
        raise InputError(say("this is not a Swiss. Start one with {teams}, and save it as JSON."))
    return event.swiss


def _amended(rules: Swiss, options: SwissOptions) -> Swiss:
    return replace(
        rules, **{name: value for name, value in given(options).items() if name != "teams"}
    )


def _round(
    past: Collection[Seating], totals: Mapping[int, float], rules: Swiss, effort: Effort
) -> list[Seating]:
    played, length = max((each.round for each in past), default=0), rules.boards_per_round
    order = sorted(totals, key=lambda team: (-totals[team], team))
    has_triangle = rules.odd_team == "triangle" and len(order) % 2
    if has_triangle and length < 2:
        raise InputError(say("a triangle needs two boards: give a larger {boards_per_round}."))
    groups = _groups(order, totals, past, rules, effort)
    plan = head_to_head_plan(len(order), [groups])
    if rules.copies:
        plan = with_copies_together(plan, rules.copies)
    else:
        copy = {team: at for at, group in enumerate(e for e in groups if e[1:]) for team in group}
        plan = plan.changed(lambda r, t, cell: cell._replace(copy=copy.get(t, 0)))
    seatings = deal(
        plan._replace(numbers=dict(enumerate(order))), RoundLengths((length,)), name=""
    ).seatings
    session = max((each.session for each in past), default=1)
    used = max((each.last_board for each in past if each.session == session), default=0)
    needed, box = max(each.last_board for each in seatings), rules.max_boards or HIGHEST_NUMBER
    if needed > box:
        raise InputError(say("a round takes {} boards: give a larger {max_boards}.", needed))
    if rules.copies and rules.copies * length < len(order) // 2 * 2:
        raise InputError(say("the tables would not have a board each: give more {copies}."))
    if used + needed > box:
        session, used = session + 1, 0
    return [
        replace(
            s,
            round=played + 1,
            session=session,
            table=s.ns,
            first_board=s.first_board + used,
            last_board=s.last_board + used,
        )
        for s in seatings
    ]


def _groups(
    order: list[int],
    totals: Mapping[int, float],
    past: Collection[Seating],
    rules: Swiss,
    effort: Effort,
) -> list[Group]:
    place, played = {team: at for at, team in enumerate(order)}, {each.round for each in past}
    both = (each for each in past if each.ns in place and each.ew in place)
    whole = {(each.ns, each.round) for each in past if not each.part}
    standing = Standing(
        [totals[team] for team in order],
        {tuple(sorted((place[each.ns], place[each.ew]))) for each in both},
        [sum((team, number) not in whole for number in played) for team in order],
        3 if rules.odd_team == "triangle" else 1,
        (rules.rounds or HIGHEST_ROUND) - len(played) - 1,
    )
    if groups := draw_round(standing, effort):
        # A triangle's pairs go up its tables.
        return [tuple(sorted(group, key=order.__getitem__)) for group in groups]
    is_proved = len(order) <= SMALL_FIELD or len(order) % 2 == 0
    what = "Impossible. There is no draw" if is_proved else "No draw was found"
    bye = " A bye may still do{odd_team:aside}." * (len(order) % 2 and rules.odd_team == "triangle")
    raise FaultyMovementError(
        say("{} for round {} without a rematch." + bye, what, len(played) + 1)
    )
