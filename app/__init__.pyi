from ._answers import design, design_in_stages, examples, repair, replan, verify
from ._files import write
from ._pack.writing import write_pack
from ._reading import read
from .models.checker import Report
from .models.errors import InputError
from .models.limits import Limits
from .models.movement import Finding, Movement, Seating
from .models.request import Request
from .models.results import Outcome, Revision

__all__ = [
    "Finding", "InputError", "Limits", "Movement", "Outcome", "Report", "Request", "Revision",
    "Seating", "design", "design_in_stages", "examples", "read", "repair", "replan", "verify",
    "write", "write_pack",
]  # fmt: skip
