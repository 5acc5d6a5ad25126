"""The objective for a movement that is run by calls: as few odd calls as can be."""

from movesmith.solver.cpsat.model.variables.orbit_model import OrbitModel

EW_DOWN, BOARDS_DOWN = 2, 1  # tables, in the usual call


def minimise_odd_calls(model: OrbitModel) -> None:
    """Minimise the calls that differ from the usual one.

    Every table does what table 1 does, so each orbit is one whole round. After the usual call,
    table 1 has the pair and the boards that a higher table had.
    """
    orbits = model.orbits
    columns = orbits.round, orbits.ew, orbits.set, orbits.copy
    at_table_one = zip(*(column[0].tolist() for column in columns), strict=True)
    literals = dict(zip(at_table_one, model.view().literals, strict=True))
    next_sets = orbits.set[BOARDS_DOWN].tolist()
    is_odd = [model.new_literal() for _ in range(model.problem.rounds - 1)]
    for (seating, is_played), next_set in zip(literals.items(), next_sets, strict=True):
        in_round, ew, _, copy = seating
        if in_round < len(is_odd):
            clause = [~is_played, is_odd[in_round]]
            usual = in_round + 1, (ew + EW_DOWN) % model.problem.entrants, next_set, copy
            if usual in literals:
                clause.append(literals[usual])
            model.cp.add_bool_or(clause)
    # Sets can be renumbered, so let table 1 begin with the first.
    model.cp.add_bool_or(
        literal for (in_round, _, on_set, _), literal in literals.items() if in_round == on_set == 0
    )
    model.cp.minimize(sum(is_odd))
