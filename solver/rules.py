"""The rules of a movement as CP-SAT constraints, one function each."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np
from ortools.sat.python.cp_model import LinearExpr

from movesmith.models.shape import Kind
from movesmith.solver.model import Literal, Model


def every_pair_plays_every_round(model: Model) -> None:
    seating, places = model.orbits, model.problem.entrants * model.problem.rounds
    for pair in model.directions:
        model.exactly_once(pair, seating.round, places=places)


def ns_meet_each_foreign_ew_once(model: Model) -> None:
    """At most once in a shorter movement. No orbit seats a team against itself."""
    seating, teams = model.orbits, model.problem.entrants
    if model.problem.complete:
        model.exactly_once(seating.ns, seating.ew, places=teams * (teams - 1))
    else:
        model.at_most_once(seating.ns, seating.ew)


def both_halves_use_the_same_boards(model: Model) -> None:
    """And on the same side of every break, so that no match is open while teams score."""
    seating, played = model.orbits, halves_mirror_each_other(model)
    # Implied by the other rules, but it lets the solver reason about whole matches.
    for other in (seating.set, seating.ew):
        for _, tally in seating.tallies(seating.ns, other):
            model.cp.add_at_most_one([played[each] for each in tally.orbits if each in played])


def halves_mirror_each_other(model: Model) -> dict[int, Literal]:
    """Returns a literal for each match on each set, under the first orbit of either half."""
    seating = model.orbits
    halves = dict(seating.tallies(seating.ns, seating.ew, seating.set, model.stanza))
    mirrors = dict(seating.tallies(seating.ew, seating.ns, seating.set, model.stanza))
    played: dict[int, Literal] = {}
    for match in sorted(halves.keys() | mirrors.keys()):
        sides = halves.get(match), mirrors.get(match)
        if any(side and side.orbits[0] in played for side in sides):
            continue
        literal = model.new_literal()
        for side in sides:
            model.cp.add_exactly_one([~literal, *(model.literals(side) if side else ())])
            played.update({side.orbits[0]: literal} if side else {})
    return played


def nobody_replays_a_board(model: Model) -> None:
    for pair in model.directions:
        model.at_most_once(pair, model.orbits.set)


def sets_are_shared_without_clashes(model: Model) -> None:
    """A copy serves as many tables as it has boards, and each table after its first is a share."""
    seating, problem = model.orbits, model.problem
    copies = 1 if problem.copies_placed else problem.copies
    shares = defaultdict(list)
    for (in_round, *_), tally in seating.tallies(seating.round, seating.set, seating.copy):
        most = copies * (problem.evening.lengths[in_round] - 1)
        most = min(most, problem.shares // tally.alike)
        sharing = model.cp.new_int_var(0, most, "") if most else 0
        tables = LinearExpr.weighted_sum(model.literals(tally), tally.times)
        model.cp.add(tables <= problem.sides * (copies + sharing))
        shares[in_round].append(tally.alike * sharing)
    for of_round in shares.values():
        model.cp.add(sum(of_round) <= problem.shares)


def boards_are_fresh_after_a_break(model: Model) -> None:
    if not model.problem.fresh:
        return
    stanzas = defaultdict(list)
    for (on_set, _), tally in model.orbits.tallies(model.orbits.set, model.stanza):
        stanzas[on_set].append(tally.alike * model.any_of(tally))
    for of_set in stanzas.values():
        model.cp.add(sum(of_set) <= 1)


def the_box_holds_every_set(model: Model) -> None:
    """A set needs boards for its longest round. With one length, `Problem.sets` sees to that."""
    seating, evening = model.orbits, model.problem.evening
    if not evening.mixed:
        return
    length = np.array(evening.lengths)[seating.round]
    sizes = {}
    for (on_set, boards), tally in seating.tallies(seating.set, length):
        if on_set not in sizes:
            alike = len(np.unique(seating.set[:, tally.orbits[0]]))
            sizes[on_set] = model.cp.new_int_var(0, max(evening.lengths), ""), alike
        model.cp.add(sizes[on_set][0] >= boards).only_enforce_if(model.any_of(tally))
    model.cp.add(sum(size * alike for size, alike in sizes.values()) <= model.problem.box)


def pairs_meet_at_most_once(model: Model) -> None:
    """The same constraint as for teams, since each seating is written both ways round."""
    ns_meet_each_foreign_ew_once(model)


_BOARDS = (
    nobody_replays_a_board,
    sets_are_shared_without_clashes,
    boards_are_fresh_after_a_break,
    the_box_holds_every_set,
)
RULES: dict[Kind, tuple[Callable[[Model], None], ...]] = {
    "teams": (
        every_pair_plays_every_round,
        ns_meet_each_foreign_ew_once,
        both_halves_use_the_same_boards,
        *_BOARDS,
    ),
    "pairs": (every_pair_plays_every_round, pairs_meet_at_most_once, *_BOARDS),
}
