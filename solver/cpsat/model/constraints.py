"""The one function that adds every rule and limit to a model."""

from movesmith.solver.cpsat.model.limits.encodings import ENCODINGS
from movesmith.solver.cpsat.model.rules import RULE_ENCODERS
from movesmith.solver.cpsat.model.variables.base import Model


def add_constraints(model: Model) -> None:
    """Every rule of its shape, and every limit that it is given."""
    for rule in dict.fromkeys(each for n, each in RULE_ENCODERS.items() if n in model.shape.rules):
        rule(model)
    for name, encoding in ENCODINGS.items():
        if name in model.given:
            encoding.state(model, model.given[name])
