"""Keep a Swiss as a movement, which grows by a round at each draw. `pairing.py` draws it."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from movesmith.models.check.checker import check
from movesmith.models.check.facts import resting_teams
from movesmith.models.entrants import Entrant
from movesmith.models.errors import FaultyMovementError, InputError
from movesmith.models.event import Event, Swiss
from movesmith.models.limits import Limits
from movesmith.models.maximums import HIGHEST_ROUND
from movesmith.models.messages import say
from movesmith.models.movement import Movement, Seating, with_changes
from movesmith.models.options import options_given
from movesmith.models.shape import Kind
from movesmith.models.swiss_entrants import rules_of, still_playing
from movesmith.models.swiss_options import TURNOUTS, USUAL_MATCH, SwissOptions
from movesmith.models.words import count
from movesmith.solver.effort import Effort
from movesmith.solver.swiss.pairing import (
    SMALL_FIELD,
    TRIANGLE,
    Group,
    Standing,
    draw_round,
    with_directions,
    with_even_sides,
)
from movesmith.solver.swiss.seating import as_next_round, seat_pairs, seat_teams
from movesmith.solver.swiss.standings import kept_apart, scores_of, standing_of, tables_kept


def not_yet_drawn(kind: Kind, turnout: int) -> Movement:
    """Return a new Swiss. A movement must have a seating, so it has one for the draw to replace."""
    event = Event(
        kind=kind,
        entrants=tuple(Entrant(number=each) for each in range(1, turnout + 1)),
        barometer=kind == "pairs",
        swiss=Swiss(boards_per_round=USUAL_MATCH),
    )
    seating = Seating(round=1, table=1, ns=1, ew=2, first_board=1, last_board=1)
    return Movement(name=_usual_name(event, turnout), event=event, seatings=(seating,))


def _usual_name(event: Event, turnout: int) -> str:
    return f"Swiss for {turnout} {event.shape.plural}"


def require_sound(event: Movement, rounds: int) -> None:
    """Refuse to go on from so many rounds, if they have a fault."""
    past = tuple(each for each in event.seatings if each.round <= rounds)
    if not past:
        return
    so_far = replace(event, seatings=past, breaks=_breaks(event, rounds), history=0)
    # Tables that were short of boards have managed somehow. That spoils no later round, and nor
    # do uneven directions.
    if faults := check(so_far, Limits(), ["board-clash", "side-directions"]).faults:
        raise InputError(
            say("the rounds so far have a fault. Mend it first. {}", faults[0].message)
        )


def _breaks(event: Movement, rounds: int) -> tuple[int, ...]:
    return tuple(after for after in event.breaks if after < rounds)


def with_round(
    event: Movement,
    number: int,
    totals: Mapping[int, float],
    options: SwissOptions,
    effort: Effort,
) -> Movement:
    """Return the Swiss with that round drawn from the totals: its next round, or its last again.

    Round 1 has no totals, and somebody who joins now need have none.
    """
    rules = _with_options(rules_of(event), options)
    playing = still_playing(event)
    _require_a_round(event, rules, number, playing)
    past = [each for each in event.seatings if each.round < number]
    scores = scores_of(playing, totals)
    order = list(scores)
    standing = standing_of(event.event, rules, past, scores)
    is_new = len(event.seatings) == 1  # and so has only the seating that `not_yet_drawn` gave it
    kept = tables_kept(playing, rules, past, [] if is_new else event.in_round(number))
    if draw := _with_the_bye_filled(event, number, totals, order, standing):
        kept |= {each.ns: each.table for each in event.in_round(number)}
        draw = with_even_sides(standing, draw, effort)
    else:
        draw = _new_draw(standing, number, effort)
    groups = [tuple(order[place] for place in group) for group in draw]
    if event.shape.has_matches:
        seatings = seat_teams(groups, order, rules)
    else:
        seatings = seat_pairs(groups, kept, rules)

    name = event.name
    if name in (_usual_name(event.event, turnout) for turnout in range(len(event.entrants))):
        name = _usual_name(event.event, len(event.entrants))
    longer = with_changes(
        event,
        name=name,
        seatings=(*past, *as_next_round(seatings, past, rules)),
        breaks=(*_breaks(event, number), number - 1) if past else (),
        history=0,
        swiss=replace(
            rules, totals=tuple(sorted(totals.items())), latest_totals=(), finished=False
        ),
    )
    if faults := check(replace(longer, history=number - 1), Limits()).faults:
        raise RuntimeError(f"the draw has a fault: {faults}")
    return longer


def _with_options(rules: Swiss, options: SwissOptions) -> Swiss:
    """Return the remembered rules, with whatever the options change."""
    given = options_given(options)
    return replace(rules, **{name: given[name] for name in given if name not in TURNOUTS})


def _require_a_round(
    event: Movement, rules: Swiss, number: int, playing: Collection[Entrant]
) -> None:
    """Refuse a round that the rules, or a count of who may meet, do not allow."""
    last = rules.rounds or HIGHEST_ROUND
    plural = event.shape.plural
    if number > last:
        raise InputError(
            say("only {} can be drawn, as planned. For more, give {rounds}.", count(last, "round"))
        )
    if len(playing) < 2:
        raise InputError(f"a draw needs two {plural}. Withdraw fewer.")
    if rules.odd_team == "triangle" and not event.shape.has_matches:
        raise InputError(say("a triangle is for teams, and an odd pair sits out{odd_team:aside}."))
    if rules.odd_team == "triangle" and len(playing) % 2 and rules.boards_per_round < 2:
        raise InputError(say("a triangle needs two boards: give a larger {boards_per_round}."))
    for group in kept_apart(event.event, list(playing)):
        if 2 * len(group) > len(playing) + 1:
            sides = {each.side for each in group}
            is_a_side = len(sides) == 1 and group[0].side
            why = f"are on the side {group[0].side!r:.60}" if is_a_side else "cannot move"
            template = (
                "Impossible. {} of the {} {} {}, and so cannot meet each other. That leaves too "
                "few opponents for them in round {}. Correct the list, or withdraw some of them."
            )
            raise FaultyMovementError(say(template, len(group), len(playing), plural, why, number))


def _with_the_bye_filled(
    event: Movement, number: int, totals: Mapping[int, float], order: list[int], standing: Standing
) -> list[Group] | None:
    """Return the round as it stands, but with a late entrant to meet whoever had the bye.

    Return None unless that is all that has changed since the round was drawn, and those two may
    meet. Nobody who has already sat down then has to move.
    """
    seatings, rules = event.in_round(number), rules_of(event)
    resting = resting_teams(event, number)
    late = [entrant for entrant, first in rules.joined if first == number and entrant in resting]
    if len(resting) != 2 or len(late) != 1 or any(each.part for each in seatings):
        return None
    seated = {entrant for each in seatings for entrant in (each.ns, each.ew)}
    is_changed = number in dict(rules.changed).values() or not seated.issubset(order)
    if is_changed or any(totals.get(entrant) != total for entrant, total in rules.totals):
        return None
    two = tuple(sorted(map(order.index, resting)))
    if not seated or not standing.may_meet(two):
        return None
    matches = {frozenset((each.ns, each.ew)): (each.ns, each.ew) for each in seatings}
    draw = [tuple(map(order.index, match)) for match in matches.values()]
    (filled,) = with_directions(standing, [two])
    return max([*draw, filled], [*draw, filled[::-1]], key=standing.has_even_sides)


def _new_draw(standing: Standing, number: int, effort: Effort) -> list[Group]:
    """Return the next round's groups, or say that there is no draw."""
    if draw := draw_round(standing, effort):
        return draw
    field = len(standing.scores)
    is_proved = field <= SMALL_FIELD or field % 2 == 0
    verdict = "Impossible. There is no draw" if is_proved else "No draw was found"
    template = "{} for round {} without a rematch"
    if standing.apart:
        template += ", or a meeting of two who are on one side"
        template += " or who both cannot move" if standing.leanings else ""
    template += "."
    if standing.odd_size == TRIANGLE and field % 2:
        template += " A bye may still do{odd_team:aside}."
    raise FaultyMovementError(say(template, verdict, number))
