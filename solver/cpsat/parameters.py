"""How CP-SAT is set up."""

from ortools.sat.python import cp_model


def new_solver(budget: float, seed: int) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    settings = solver.parameters
    settings.num_workers = 1  # cores go to different symmetries
    settings.random_seed = seed
    settings.max_deterministic_time = budget
    settings.catch_sigint_signal = False  # or CP-SAT takes Ctrl-C from Python for good
    # These models are small and tight: every kind of preparation costs more than it saves.
    settings.cp_model_presolve = False
    settings.cp_model_probing_level = 0
    settings.symmetry_level = 0
    settings.linearization_level = 0
    settings.use_sat_inprocessing = False
    # Short runs that differ beat one long one.
    settings.preferred_variable_order = type(settings).IN_RANDOM_ORDER
    settings.initial_polarity = type(settings).POLARITY_TRUE
    return solver
