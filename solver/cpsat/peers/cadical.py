"""The SAT solver CaDiCaL in the place of CP-SAT, for the benchmark. It needs python-sat."""

from ortools.sat.python.cp_model_helper import CpSolverResponse
from pysat.solvers import Cadical195

from movesmith.solver.cpsat.or_tools import CpModel, CpSolver, Status
from movesmith.solver.cpsat.peers.cnf import Cnf


class Cadical(CpSolver):
    """A Cadical solves one model, which may gain constraints between calls.

    It has no budget and cannot be stopped, so it belongs in a process that can be killed.
    """

    def __init__(self, seed: int) -> None:
        super().__init__()
        self._cnf = Cnf()
        self._sat = Cadical195()
        self._sat.configure({"seed": seed})

    def load(self, model: CpModel) -> None:
        """Give CaDiCaL whatever the model has gained since the last call."""
        for clause in self._cnf.clauses(model.proto):
            self._sat.add_clause(clause)

    def solve(self, model: CpModel) -> Status:
        self.load(model)
        self.response = CpSolverResponse()
        if not self._sat.solve():
            return Status.INFEASIBLE
        self.response.solution.extend(self._cnf.values(self._sat.get_model()))
        return Status.OPTIMAL
