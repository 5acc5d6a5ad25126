"""CaDiCaL in the place of CP-SAT, for one model. It needs python-sat."""

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model_helper import CpSolverResponse, CpSolverStatus, ResponseHelper
from pysat.solvers import Cadical195

from movesmith.solver.cpsat.peers.cnf import Cnf


class Cadical(cp_model.CpSolver):
    """It has no budget and cannot be stopped, so it belongs in a process that can be killed."""

    def __init__(self, seed: int) -> None:
        super().__init__()
        self._cnf, self._sat, self._response = Cnf(), Cadical195(), CpSolverResponse()
        self._sat.configure({"seed": seed})

    def load(self, model: cp_model.CpModel) -> None:
        for clause in self._cnf.clauses(model.proto):
            self._sat.add_clause(clause)

    def solve(self, model: cp_model.CpModel, solution_callback: object = None) -> CpSolverStatus:
        self.load(model)
        self._response = CpSolverResponse()
        if not self._sat.solve():
            return cp_model.INFEASIBLE
        self._response.solution.extend(self._cnf.values(self._sat.get_model()))
        return cp_model.OPTIMAL

    @property
    def response_proto(self) -> CpSolverResponse:
        return self._response

    @property
    def deterministic_time(self) -> float:
        return 0

    def value(self, expression: cp_model.LinearExprT) -> int:
        return ResponseHelper.value(self._response, expression)

    def boolean_value(self, literal: cp_model.LiteralT) -> bool:
        return ResponseHelper.boolean_value(self._response, literal)
