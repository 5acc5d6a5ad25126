"""The draft, which is what every source hands to the design loop."""

from dataclasses import dataclass, replace

from movesmith.catalogue.families import Family
from movesmith.models.plan import Plan, with_copies
from movesmith.models.request import Request
from movesmith.models.results import Origin
from movesmith.models.round_lengths import RoundLengths


@dataclass(frozen=True, eq=False)
class Draft:
    """A draft is a plan for one evening. It is not yet checked, and may break any limit."""

    plan: Plan
    evening: RoundLengths
    name: str
    origin: Origin = "catalogue"
    family: Family | None = None
    winners: int = 1
    to_switch: bool = False  # its last rounds are yet to be arrow-switched
    to_deal: bool = False  # the request's copies of the boards are yet to be dealt out
    own: bool = False  # from the club's library
    balanced: bool = False  # it was made for its balance, and comes first when that is asked for
    adapted: bool = False  # for another kind of event, and so no longer quite its family's
    as_wished: bool = False  # its tables and entrants have the numbers that the wishes mean
    tables: list[int] | None = None  # a way to fit the room, if the search found one
    proved: tuple[str, ...] = ()  # the criteria by which the search proved it best


def with_copies_dealt(draft: Draft, request: Request) -> Draft:
    """Return the draft with a copy of the boards named at every table."""
    if not draft.to_deal:
        return draft
    return replace(draft, plan=with_copies(draft.plan, request.copies or 1), to_deal=False)
