from ._answers import design, design_in_stages, examples, verify
from ._files import examine, export, read, read_entries, write, write_pack
from ._late import late_slip
from ._markers import move_markers
from ._revise import repair, replan
from ._swiss import swiss
from .models.check.checker import Report
from .models.entry_list import Listed
from .models.errors import InputError, PartlyReadWarning
from .models.limits import Limits
from .models.movement import Finding, Movement, Seating
from .models.request import Request
from .models.results import Outcome
from .models.revision import Revision

__all__ = [
    "Finding", "InputError", "Limits", "Listed", "Movement", "Outcome", "PartlyReadWarning",
    "Report", "Request", "Revision", "Seating", "design", "design_in_stages", "examine",
    "examples", "export", "late_slip", "move_markers", "read", "read_entries", "repair", "replan",
    "swiss", "verify", "write", "write_pack",
]  # fmt: skip
