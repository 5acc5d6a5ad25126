from ._design import design, design_in_stages
from ._files import write
from ._pack.writing import write_pack
from ._reading import read
from ._revising.repair import repair
from ._revising.replan import replan
from ._verify import verify
from .models.checker import Report
from .models.errors import InputError
from .models.limits import Limits
from .models.movement import Finding, Movement, Seating
from .models.outcome import Outcome
from .models.request import Request
from .models.revision import Revision

__all__ = [
    "Finding", "InputError", "Limits", "Movement", "Outcome", "Report", "Request", "Revision",
    "Seating", "design", "design_in_stages", "read", "repair", "replan", "verify", "write",
    "write_pack",
]  # fmt: skip
