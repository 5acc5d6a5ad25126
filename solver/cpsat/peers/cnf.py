"""A CP-SAT model as clauses, for a plain SAT solver. It needs python-sat."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import gcd

from ortools.sat.python.cp_model_helper import ConstraintProto, CpModelProto, LinearConstraintProto
from pysat.card import CardEnc, EncType

Clause = list[int]
LONGEST_SUM = 100_000  # literals, when integers and coefficients are written out in unary
PAIRWISE = 100  # literals; a clause for each two serves CaDiCaL best, until they are too many
COUNTED = 4  # the highest bound for a sequential counter, which grows with it


class Cnf:
    """An integer is its least value and a literal for each step above that, lowest first.

    Whatever it cannot say exactly raises NotImplementedError.
    """

    def __init__(self) -> None:
        self._top = 0
        self._integers: list[tuple[int, range]] = []
        self._stated = 0

    def clauses(self, model: CpModelProto) -> Iterator[Clause]:
        """For all that the model has gained since the last call."""
        if model.has_objective() or model.has_floating_point_objective() or len(model.assumptions):
            raise NotImplementedError("an objective or an assumption has no translation to CNF")
        variables, constraints = model.variables, model.constraints
        for index in range(len(self._integers), len(variables)):
            yield from self._integer(*_interval(variables[index].domain))
        for index in range(self._stated, len(constraints)):
            constraint = constraints[index]
            unless = [-each for each in self._literals(constraint.enforcement_literal)]
            yield from (clause + unless for clause in self._constraint(constraint))
        self._stated = len(constraints)

    def values(self, assignment: Sequence[int]) -> list[int]:
        """Of the model's variables. A literal that is in no clause may be left out, as false."""
        true = {each for each in assignment if each > 0}
        return [least + len(true.intersection(steps)) for least, steps in self._integers]

    def _integer(self, least: int, most: int) -> Iterator[Clause]:
        if most - least > LONGEST_SUM:
            raise NotImplementedError(f"an integer from {least} to {most} is too wide for CNF")
        # The constants 0 and 1 may be used as literals, so they are Booleans that are fixed.
        fixed = least == most and least in (0, 1)
        steps = range(self._top + 1, self._top + 1 + (most - least + fixed))
        self._top += len(steps)
        self._integers.append((0 if fixed else least, steps))
        if fixed:
            yield [steps[0] if least else -steps[0]]
        yield from ([lower, -higher] for lower, higher in pairwise(steps))

    def _literals(self, references: Sequence[int]) -> list[int]:
        integers = self._integers
        return [
            integers[each][1][0] if each >= 0 else -integers[~each][1][0] for each in references
        ]

    def _constraint(self, constraint: ConstraintProto) -> list[Clause]:
        if constraint.has_exactly_one():
            literals = self._literals(constraint.exactly_one.literals)
            return [literals, *self._at_most(literals, 1)]
        if constraint.has_at_most_one():
            return self._at_most(self._literals(constraint.at_most_one.literals), 1)
        if constraint.has_bool_or():
            return [self._literals(constraint.bool_or.literals)]
        if constraint.has_bool_and():
            return [[each] for each in self._literals(constraint.bool_and.literals)]
        if constraint.has_linear():
            return self._linear(constraint.linear)
        raise NotImplementedError(
            f"{' '.join(str(constraint).split()):.60} has no translation to CNF"
        )

    def _linear(self, linear: LinearConstraintProto) -> list[Clause]:
        """As a count of literals, each repeated as often as its coefficient says."""
        low, high = _interval(linear.domain)
        unit, base = gcd(*linear.coeffs) or 1, 0
        literals: list[int] = []
        for variable, coefficient in zip(linear.vars, linear.coeffs, strict=True):
            (least, steps), times = self._integers[variable], abs(coefficient) // unit
            if len(literals) + len(steps) * times > LONGEST_SUM:
                raise NotImplementedError("a sum is too large for CNF")
            base += coefficient * (least if coefficient > 0 else least + len(steps))
            literals += [each if coefficient > 0 else -each for each in steps] * times
        most, fewest = (high - base) // unit, -((base - low) // unit)
        negated = [-each for each in literals]
        return self._at_most(literals, most) + self._at_most(negated, len(literals) - fewest)

    def _at_most(self, literals: list[int], most: int) -> list[Clause]:
        if most < 0:
            return [[]]
        if most >= len(literals):
            return []
        if most == 1 and len(literals) <= PAIRWISE:
            encoding = EncType.pairwise
        else:
            encoding = EncType.seqcounter if most <= COUNTED else EncType.kmtotalizer
        encoded = CardEnc.atmost(literals, most, top_id=self._top, encoding=encoding)
        self._top = max(self._top, encoded.nv)
        return list(encoded.clauses)


def _interval(domain: Sequence[int]) -> tuple[int, int]:
    if len(domain) != 2:
        raise NotImplementedError("a domain with holes has no translation to CNF")
    return domain[0], domain[1]
