"""Design and verify duplicate-bridge movements.

The names in `__all__` are the public API. Every module and subpackage is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from movesmith._design import design
    from movesmith._files import write
    from movesmith._pack.writing import write_pack
    from movesmith._reading import read
    from movesmith._revising.repair import repair
    from movesmith._revising.replan import replan
    from movesmith._verify import verify
    from movesmith.models.checker import Report
    from movesmith.models.errors import InputError
    from movesmith.models.movement import Finding, Movement, Seating
    from movesmith.models.outcome import Outcome
    from movesmith.models.request import Limits, Request
    from movesmith.models.revision import Revision

__all__ = [
    "Finding",
    "InputError",
    "Limits",
    "Movement",
    "Outcome",
    "Report",
    "Request",
    "Revision",
    "Seating",
    "design",
    "read",
    "repair",
    "replan",
    "verify",
    "write",
    "write_pack",
]

_HOMES = {
    "design": "_design",
    "write": "_files",
    "read": "_reading",
    "write_pack": "_pack.writing",
    "repair": "_revising.repair",
    "replan": "_revising.replan",
    "verify": "_verify",
    "Report": "models.checker",
    "InputError": "models.errors",
    "Finding": "models.movement",
    "Movement": "models.movement",
    "Seating": "models.movement",
    "Outcome": "models.outcome",
    "Limits": "models.request",
    "Request": "models.request",
    "Revision": "models.revision",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Load each name when it is first used, so that a command pays only for what it needs."""
        if name not in _HOMES:
            raise AttributeError(f"module 'movesmith' has no attribute {name!r}")
        return getattr(import_module(f"movesmith.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
