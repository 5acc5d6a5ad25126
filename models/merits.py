"""All that the criteria know of a movement that answers a request."""

from dataclasses import dataclass

from movesmith.models.request import Request, kind_of, turnout
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import shape_for


@dataclass(frozen=True)
class Merits:
    """Each default is the best that could be, so what is not yet measured is a bound."""

    request: Request
    evening: RoundLengths
    opponents: int  # counting a sit-out as one
    circulation: int = 0
    tables: int = 0
    winners: int = 1
    shares: int = 0
    planned_shares: int = 0  # of those, the ones that go with the kind of event
    on_a_copy: int = 1  # the most tables that play one copy of a set at once
    fixed_sharers: bool = True
    split: bool = False
    family: int | None = None  # its place in the catalogue
    staple: bool = False  # the room knows it
    own: bool = False  # from the club's library
    in_scorer: bool = True
    odd_calls: int | None = 0  # None if it needs cards
    breaks: tuple[int, ...] = ()  # that are taken
    score_breaks: tuple[int, ...] | None = None  # that could be
    qf: float | None = 100
    # Of an individual:
    rest_gap: int = 0  # between the most sit-outs and the fewest
    opposed_gap: int = 0  # the same, for the times that two are opponents
    lone_sets: bool = False  # played at one table of several, and so compared with nothing
    needless_repeats: bool = False  # of partnerships

    @property
    def same_boards(self) -> bool:
        """Sit-outs aside."""
        return self.circulation == self.evening.total

    @property
    def most_rounds(self) -> int:
        """One for everybody whom one could meet."""
        lap = shape_for(kind_of(self.request), self.winners).most_rounds(turnout(self.request))
        return lap * (self.request.meetings or 1)

    @property
    def complete(self) -> bool:
        return self.evening.rounds == self.most_rounds
