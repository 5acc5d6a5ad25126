"""Keep a Swiss as a movement, which grows by a round at each draw. `pairing.py` draws it."""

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
from movesmith.models.options import options_given
from movesmith.models.plan import Plan, movement_from_plan, with_copies_together
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.swiss_options import USUAL_MATCH, SwissOptions
from movesmith.models.words import count
from movesmith.solver.effort import Effort
from movesmith.solver.swiss.pairing import BYE, SMALL_FIELD, TRIANGLE, Group, Standing, draw_round


def first_round(options: SwissOptions, effort: Effort) -> Movement:
    """Start a Swiss, in which team 1 meets team 2, and so on. The director draws or seeds them."""
    teams = range(1, (options.teams or 0) + 1)
    rules = _with_options(Swiss(boards_per_round=USUAL_MATCH), options)
    event = Movement(
        name=f"Swiss for {len(teams)} teams",
        kind="teams",
        entrants=tuple(Entrant(number=each) for each in teams),
        seatings=tuple(_seat_next_round([], dict.fromkeys(teams, 0), rules, effort)),
        swiss=rules,
    )
    return _checked(event)


def _checked(event: Movement) -> Movement:
    """Return the Swiss, once the checker has passed its last draw."""
    faults = check(replace(event, history=event.rounds - 1), Limits()).faults
    if faults:
        raise RuntimeError(f"the draw has a fault: {faults}")
    return event


def teams_still_playing(event: Movement, leaving: Collection[int]) -> list[int]:
    """Return the teams that have not withdrawn, and are not `leaving` now."""
    gone = {*leaving, *(team for team, _ in _rules_of(event).withdrawn)}
    return [each.number for each in event.entrants if each.number not in gone]


def without_last_round(event: Movement) -> Movement:
    """Return the Swiss as it was before its last draw, so that it can be drawn again."""
    if event.rounds == 1:
        raise InputError("round 1 is drawn from no scores. To change it, start the Swiss again.")
    earlier = tuple(each for each in event.seatings if each.round < event.rounds)
    breaks = tuple(after for after in event.breaks if after < event.rounds - 1)
    return replace(event, seatings=earlier, breaks=breaks, history=0)


def next_round(
    event: Movement, totals: Mapping[int, float], options: SwissOptions, effort: Effort
) -> Movement:
    """Return the Swiss with one more round. A team that has no total has withdrawn."""
    rules = _with_options(_rules_of(event), options)
    # Tables that were short of boards have managed somehow, and that spoils no later round.
    if faults := check(event, Limits(), ["board-clash"]).faults:
        raise InputError(
            say("the rounds so far have a fault. Mend it first. {}", faults[0].message)
        )
    last = rules.rounds or HIGHEST_ROUND
    if event.rounds >= last:
        raise InputError(
            say("the {} planned are drawn. For more, give {rounds}.", count(last, "round"))
        )
    if len(totals) < 2:
        raise InputError("a draw needs two teams. Withdraw fewer.")
    gone = {each.number: event.rounds for each in event.entrants if each.number not in totals}
    rules = replace(rules, withdrawn=tuple(sorted((gone | dict(rules.withdrawn)).items())))
    rules = replace(rules, totals=tuple(sorted(totals.items())))
    seatings = (*event.seatings, *_seat_next_round(event.seatings, totals, rules, effort))
    longer = with_changes(
        event, seatings=seatings, breaks=(*event.breaks, event.rounds), swiss=rules
    )
    return _checked(longer)


def _rules_of(event: Movement) -> Swiss:
    if not event.swiss:
        raise InputError(say("this is not a Swiss. Start one with {teams}, and save it as JSON."))
    return event.swiss


def _with_options(rules: Swiss, options: SwissOptions) -> Swiss:
    """Return the remembered rules, with whatever the options change."""
    changes = {name: value for name, value in options_given(options).items() if name != "teams"}
    return replace(rules, **changes)


def _seat_next_round(
    past: Collection[Seating], totals: Mapping[int, float], rules: Swiss, effort: Effort
) -> list[Seating]:
    """Draw a round, and return its seatings on the next boards in the box."""
    length = rules.boards_per_round
    order = sorted(totals, key=lambda team: (-totals[team], team))
    if _has_triangle(rules, len(order)) and length < 2:
        raise InputError(say("a triangle needs two boards: give a larger {boards_per_round}."))
    groups = _draw_groups(order, totals, past, rules, effort)
    plan = _with_copies(head_to_head_plan(len(order), [groups]), groups, rules.copies)
    plan = plan._replace(numbers=dict(enumerate(order)))
    seatings = movement_from_plan(plan, RoundLengths((length,)), name="").seatings

    needed = max(each.last_board for each in seatings)
    box = rules.max_boards or HIGHEST_NUMBER
    if needed > box:
        raise InputError(say("a round takes {} boards: give a larger {max_boards}.", needed))
    if rules.copies and rules.copies * length < len(order) // 2 * 2:
        raise InputError(say("the tables would not have a board each: give more {copies}."))
    session = max((each.session for each in past), default=1)
    used = max((each.last_board for each in past if each.session == session), default=0)
    if used + needed > box:
        session += 1
        used = 0
    number = max((each.round for each in past), default=0) + 1
    return [
        replace(
            seating,
            round=number,
            session=session,
            table=seating.ns,
            first_board=seating.first_board + used,
            last_board=seating.last_board + used,
        )
        for seating in seatings
    ]


def _has_triangle(rules: Swiss, teams: int) -> bool:
    return rules.odd_team == "triangle" and teams % 2 == 1


def _with_copies(plan: Plan, groups: list[Group], copies: int | None) -> Plan:
    """Share out so many copies of the boards; or, with no number, give each match its own."""
    if copies:
        return with_copies_together(plan, copies)
    playing = (group for group in groups if len(group) > 1)
    copy_of = {team: copy for copy, group in enumerate(playing) for team in group}
    return plan.changed(lambda r, table, cell: cell._replace(copy=copy_of.get(table, 0)))


def _draw_groups(
    order: list[int],
    totals: Mapping[int, float],
    past: Collection[Seating],
    rules: Swiss,
    effort: Effort,
) -> list[Group]:
    """Return the next round's groups, as places in `order`, or say that there is no draw."""
    place = {team: index for index, team in enumerate(order)}
    played = {each.round for each in past}
    still_here = (each for each in past if each.ns in place and each.ew in place)
    whole_matches = {(each.ns, each.round) for each in past if not each.part}
    standing = Standing(
        scores=[totals[team] for team in order],
        met={tuple(sorted((place[each.ns], place[each.ew]))) for each in still_here},
        odd_turns=[sum((team, r) not in whole_matches for r in played) for team in order],
        odd_size=TRIANGLE if rules.odd_team == "triangle" else BYE,
        ahead=(rules.rounds or HIGHEST_ROUND) - len(played) - 1,
    )
    if groups := draw_round(standing, effort):
        # A triangle's pairs go up its tables.
        return [tuple(sorted(group, key=order.__getitem__)) for group in groups]
    is_proved = len(order) <= SMALL_FIELD or len(order) % 2 == 0
    verdict = "Impossible. There is no draw" if is_proved else "No draw was found"
    template = "{} for round {} without a rematch."
    if _has_triangle(rules, len(order)):
        template += " A bye may still do{odd_team:aside}."
    raise FaultyMovementError(say(template, verdict, len(played) + 1))
