"""The rules of a movement as CP-SAT constraints, under the checker's names for them."""

from collections.abc import Callable

from ortools.sat.python.cp_model import LinearExpr

from movesmith.solver.cpsat.model.variables.base import Literal, Model


def nobody_is_booked_twice(model: Model) -> None:
    """In a new movement everybody plays every round, or meets the phantom."""
    seating = model.view(timed=True)
    for seats in model.seats(seating):
        if model.field:
            model.exactly_once(seats, seats.ns, seats.round, places=model.field[0] * model.field[1])
        else:
            model.at_most_once(seats, seats.ns, seats.round)
    for _, tally in seating.tallies(seating.table, seating.round) if model.has_tables else ():
        model.at_most(tally, 1)


def nobody_meets_too_often(model: Model) -> None:
    seats, most = model.seats(model.view(scored=True))[0], model.shape.meetings
    entrants, rounds = model.field or (0, 0)
    if most > 1:
        for _, tally in seats.tallies(seats.ns, seats.ew):
            model.cp.add(LinearExpr.weighted_sum(tally.literals, tally.times) <= most)
    elif rounds == entrants - 1:
        model.exactly_once(seats, seats.ns, seats.ew, places=entrants * rounds)
    else:
        model.at_most_once(seats, seats.ns, seats.ew)


def no_team_meets_itself(model: Model) -> None:
    seating = model.view()
    model.forbid(seating, seating.ns // model.members == seating.ew // model.members)


def both_halves_use_the_same_boards(model: Model) -> None:
    """And on the same side of every break, so that no match is open while teams score."""
    seating = model.halves()
    stanza = seating.stanzas(model.breaks)
    ns, ew = seating.ns // model.members, seating.ew // model.members
    halves = dict(seating.tallies(ns, ew, seating.set, stanza))
    mirrors = dict(seating.tallies(ew, ns, seating.set, stanza))
    played: dict[int, Literal] = {}  # each match on each set, under the first orbit of either half
    for match in sorted(halves.keys() | mirrors.keys()):
        sides = halves.get(match), mirrors.get(match)
        if any(side and side.orbits[0] in played for side in sides):
            continue
        literal = model.new_literal()
        for side in sides:
            tables = side.literals if side else []
            if (each_way := model.shape.halves // 2) == 1:
                model.cp.add_exactly_one([~literal, *tables])
            else:
                model.cp.add(sum(tables) == each_way * literal)
            played.update({side.orbits[0]: literal} if side else {})
    # Implied by the other rules, but it lets the solver reason about whole matches.
    for other in (seating.set, seating.ew) if model.field and model.shape.meetings == 1 else ():
        for _, tally in seating.tallies(seating.ns, other):
            model.cp.add_at_most_one([played[each] for each in tally.orbits if each in played])


def nobody_replays_a_board(model: Model) -> None:
    """With no more sets than rounds, everybody plays them all."""
    entrants, rounds = model.field or (0, 0)
    for seats in model.seats(model.view(by_board=True)):
        if model.all_play and seats.set.max(initial=0) + 1 == rounds:
            model.exactly_once(seats, seats.ns, seats.set, places=entrants * rounds)
        else:
            model.at_most_once(seats, seats.ns, seats.set)


def sets_are_shared_without_clashes(model: Model) -> None:
    """A copy serves as many tables as it has boards, and each table after its first is a share."""
    seating = model.view(pooled=True, on_tables=True, timed=True)
    for (in_round, *_), tally in seating.tallies(seating.round, seating.set, seating.copy):
        most = model.stock * (int(seating.length[0, tally.orbits].max()) - 1)
        if not (most := min(most, model.most_shares // tally.alike)):
            model.at_most(tally, model.stock)
            continue
        sharing = model.cp.new_int_var(0, most, "")
        tables = LinearExpr.weighted_sum(tally.literals, tally.times)
        model.cp.add(tables <= model.sides * (model.stock + sharing))
        model.shares[in_round].append(tally.alike * sharing)


RULE_ENCODERS: dict[str, Callable[[Model], None]] = {
    "double-seating": nobody_is_booked_twice,
    "rematch": nobody_meets_too_often,
    "own-team": no_team_meets_itself,
    "unmatched-half": both_halves_use_the_same_boards,
    "open-match-at-break": both_halves_use_the_same_boards,
    "replay": nobody_replays_a_board,
    "board-clash": sets_are_shared_without_clashes,
}
