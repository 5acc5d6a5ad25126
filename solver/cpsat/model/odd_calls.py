"""The objective for a movement that is run by calls: as few odd calls as can be."""

from movesmith.solver.cpsat.model.variables.orbit_model import OrbitModel

EW_DOWN, BOARDS_DOWN = 2, 1  # the usual call


def minimise_odd_calls(model: OrbitModel) -> None:
    """Each orbit is one whole round. After the usual call, table 1 holds what a higher one did."""
    seating, teams = model.orbits, model.problem.entrants
    at_table_one = (
        each[0].tolist() for each in (seating.round, seating.ew, seating.set, seating.copy)
    )
    literals = dict(zip(zip(*at_table_one, strict=True), model.view().literals, strict=True))
    next_set = seating.set[BOARDS_DOWN].tolist()
    odd = [model.new_literal() for _ in range(model.problem.rounds - 1)]
    for ((in_round, ew, _, copy), chosen), on_set in zip(literals.items(), next_set, strict=True):
        if in_round < len(odd):
            usual = literals.get((in_round + 1, (ew + EW_DOWN) % teams, on_set, copy))
            model.cp.add_bool_or([~chosen, odd[in_round], *([] if usual is None else [usual])])
    # Sets can be renumbered, so let table 1 begin with the first.
    model.cp.add_bool_or([each for (r, _, on, _), each in literals.items() if r == on == 0])
    model.cp.minimize(sum(odd))
