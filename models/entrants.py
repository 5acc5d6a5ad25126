"""The entrants of an event: those who enter it and are ranked."""

from dataclasses import dataclass, field

from movesmith.models.errors import require_whole
from movesmith.models.maximums import HIGHEST_NUMBER
from movesmith.models.shape import Direction


@dataclass(frozen=True, kw_only=True)
class Entrant:
    """An entrant is a team, a pair or a player. Only two-winner pairs have a direction."""

    section: int = 1
    number: int
    direction: Direction | None = None
    name: str = ""
    # After a re-plan, an entrant with no seat to come has left, unless this says otherwise.
    sits_out_the_rest: bool = field(default=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        for name in ("section", "number"):
            require_whole(name, getattr(self, name), 1, HIGHEST_NUMBER)
