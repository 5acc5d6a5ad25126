"""Design and verify duplicate-bridge movements.

The names in `__all__` are the public API. Every module and subpackage is private.
"""

from movesmith._design import design
from movesmith._files import read, write
from movesmith._pack.writing import write_pack
from movesmith._verify import verify
from movesmith.models.checker import Report
from movesmith.models.errors import InputError
from movesmith.models.movement import Finding, Movement, Seating
from movesmith.models.outcome import Outcome
from movesmith.models.request import Limits, Request

__all__ = [
    "Finding",
    "InputError",
    "Limits",
    "Movement",
    "Outcome",
    "Report",
    "Request",
    "Seating",
    "design",
    "read",
    "verify",
    "write",
    "write_pack",
]
