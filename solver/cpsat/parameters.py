"""The parameters that CP-SAT is given for nearly every model."""

from movesmith.solver.cpsat.or_tools import CpSolver, Parameters


def new_solver(budget: float, seed: int) -> CpSolver:
    """Return a solver that uses one core, and gives up after `budget` deterministic seconds."""
    solver = CpSolver()
    parameters = solver.parameters
    parameters.num_workers = 1  # cores go to different symmetries
    parameters.random_seed = seed
    parameters.max_deterministic_time = budget
    parameters.catch_sigint_signal = False  # or CP-SAT takes Ctrl-C from Python for good
    # These models are small and tight: every kind of preparation costs more than it saves.
    parameters.cp_model_presolve = False
    parameters.cp_model_probing_level = 0
    parameters.symmetry_level = 0
    parameters.linearization_level = 0
    parameters.use_sat_inprocessing = False
    # Short runs that differ beat one long one.
    parameters.preferred_variable_order = Parameters.IN_RANDOM_ORDER
    parameters.initial_polarity = Parameters.POLARITY_TRUE
    return solver


def restart_seldom(solver: CpSolver) -> None:
    """Make the solver stay longer with each line of search, which suits a room with no symmetry."""
    solver.parameters.merge_text_format(
        "default_restart_algorithms: 'LUBY_RESTART' restart_period: 300"
    )
