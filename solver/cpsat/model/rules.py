"""The rules of a movement as CP-SAT constraints. Each function is named for what it makes true."""

from collections.abc import Callable

from movesmith.solver.cpsat.model.variables.base import Model
from movesmith.solver.cpsat.or_tools import IntVar, LinearExpr


def nobody_is_booked_twice(model: Model) -> None:
    """No pair and no table has two seatings at once.

    In a new movement, everybody also plays in every round, or meets the phantom.
    """
    view = model.view(timed=True)
    field = model.full_field
    for line in model.views_by_line(view):
        if field:
            model.exactly_once(line, line.ns, line.round, places=field.entrants * field.rounds)
        else:
            model.at_most_once(line, line.ns, line.round)
    if model.has_real_tables:
        for _, tally in view.tallies(view.table, view.round):
            model.at_most(tally, 1)


def nobody_meets_too_often(model: Model) -> None:
    line = model.views_by_line(model.view(scored=True))[0]
    field = model.full_field
    most = model.shape.meetings
    if most > 1:
        for _, tally in line.tallies(line.ns, line.ew):
            model.cp.add(LinearExpr.weighted_sum(tally.literals, tally.counts) <= most)
    elif field and field.rounds == field.entrants - 1:  # a round robin
        model.exactly_once(line, line.ns, line.ew, places=field.entrants * field.rounds)
    else:
        model.at_most_once(line, line.ns, line.ew)


def no_team_meets_itself(model: Model) -> None:
    view = model.view()
    model.forbid(view, view.ns // model.members == view.ew // model.members)


def both_halves_use_the_same_boards(model: Model) -> None:
    """A match's halves have one set and one stanza, so that no match is open while teams score."""
    view = model.halves()
    stanza = view.stanzas(model.breaks)
    ns_team, ew_team = view.ns // model.members, view.ew // model.members
    halves = dict(view.tallies(ns_team, ew_team, view.set, stanza))
    other_halves = dict(view.tallies(ew_team, ns_team, view.set, stanza))
    tables_each_way = model.shape.halves // 2
    matches: dict[int, IntVar] = {}  # each match on each set, under the first orbit of either half
    for match in sorted(halves.keys() | other_halves.keys()):
        both = halves.get(match), other_halves.get(match)
        if any(half and half.orbits[0] in matches for half in both):
            continue
        is_played = model.new_literal()
        for half in both:
            tables = half.literals if half else []
            if tables_each_way == 1:
                model.cp.add_exactly_one([~is_played, *tables])
            else:
                model.cp.add(sum(tables) == tables_each_way * is_played)
            if half:
                matches[half.orbits[0]] = is_played
    if model.full_field and model.shape.meetings == 1:
        # The other rules imply this, but it lets the solver reason about whole matches.
        for set_or_opponent in (view.set, view.ew):
            for _, tally in view.tallies(view.ns, set_or_opponent):
                model.cp.add_at_most_one(matches[each] for each in tally.orbits if each in matches)


def nobody_replays_a_board(model: Model) -> None:
    """Let nobody play a set twice. With no more sets than rounds, everybody plays them all."""
    field = model.full_field
    for line in model.views_by_line(model.view(by_board=True)):
        if field and model.all_play and line.set.max(initial=0) + 1 == field.rounds:
            model.exactly_once(line, line.ns, line.set, places=field.entrants * field.rounds)
        else:
            model.at_most_once(line, line.ns, line.set)


def sets_are_shared_without_clashes(model: Model) -> None:
    """A copy serves as many tables as it has boards, and each table after its first is a share."""
    view = model.view(pooled=True, on_tables=True, timed=True)
    copies = model.copies_available
    for (in_round, *_), tally in view.tallies(view.round, view.set, view.copy):
        boards = int(view.length[0, tally.orbits].max())
        most_shares = min(copies * (boards - 1), model.most_shares // tally.places)
        if not most_shares:
            model.at_most(tally, copies)
            continue
        shares = model.cp.new_int_var(0, most_shares)
        tables = LinearExpr.weighted_sum(tally.literals, tally.counts)
        model.cp.add(tables <= model.sides * (copies + shares))
        model.shares[in_round].append(tally.places * shares)


# The keys are the checker's names for the rules.
RULE_ENCODERS: dict[str, Callable[[Model], None]] = {
    "double-seating": nobody_is_booked_twice,
    "rematch": nobody_meets_too_often,
    "own-team": no_team_meets_itself,
    "unmatched-half": both_halves_use_the_same_boards,
    "open-match-at-break": both_halves_use_the_same_boards,
    "replay": nobody_replays_a_board,
    "board-clash": sets_are_shared_without_clashes,
}
