"""One timed run, in a process of its own: contender.py search|baseline LOG FLAG...

Prints the answer as `movesmith design` does, and adds a line to LOG for every model solved.
"""

import logging
import sys


def baseline(flags: list[str]) -> int:
    """The direct model: a literal for each seating, with no bounds, symmetry or renumbering.

    It has the search's own constraints and solver settings, and races a seed on each core.
    """
    import math
    import time

    from movesmith._cli.design_command import design
    from movesmith._text.answer import text_of
    from movesmith.models.plan import deal, with_copies
    from movesmith.models.request import Request
    from movesmith.solver.cpsat.attempt import Attempt
    from movesmith.solver.cpsat.orbits import Orbits, orbits_of
    from movesmith.solver.cpsat.runner import OutOfTimeError, Runner, usable_cores
    from movesmith.solver.cpsat.symmetry import Symmetry
    from movesmith.solver.design.brief import Brief

    class Direct(Attempt):
        def orbits(self) -> Orbits:
            return orbits_of(self.symmetry)

    given = design.make_context("design", flags).params
    runner = Runner(
        time.monotonic() + given.pop("time_limit"), given.pop("workers") or usable_cores()
    )
    seed, _ = given.pop("seed"), [given.pop(name) for name in ("source", "format", "output")]
    problem = Brief(Request(**given)).problems[0]
    identity = Symmetry.identity(problem.entrants, problem.rounds, problem.sets)
    seeds = range(seed * runner.workers, (seed + 1) * runner.workers)
    try:
        for _, result in runner.run([Direct(problem, identity, math.inf, each) for each in seeds]):
            if not result.plan:
                print("Impossible.")
                return 1
            plan = with_copies(result.plan, problem.copies)
            print(text_of(deal(plan, problem.evening, name="Direct model", shape=problem.shape)))
            return 0
    except OutOfTimeError:
        pass
    print("Undecided.")
    return 3


if __name__ == "__main__":
    which, log, *arguments = sys.argv[1:]
    logger = logging.getLogger("movesmith.solver")
    logger.setLevel(logging.DEBUG)
    logger.addHandler(logging.FileHandler(log, encoding="utf-8"))
    if which == "baseline":
        sys.exit(baseline(arguments))
    from movesmith._cli import main

    sys.argv[1:] = ["design", *arguments]
    main()
