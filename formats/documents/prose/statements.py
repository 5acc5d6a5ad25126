"""These records are the things that a document can say in words. A `Script` collects them."""

from typing import NamedTuple

BOARDS = "boards"  # as the subject of a move
ALL_TABLES = 0  # as the table on which boards are put


class Move(NamedTuple):
    """A Move sends pairs or boards a step round a circuit, or to a table by its number."""

    who: str  # "NS", "EW" or BOARDS
    pairs: frozenset[int] = frozenset()  # none, for all of them
    up: int | None = None  # down, if negative
    circuit: range | None = None
    to: tuple[int, ...] = ()
    seat: str = ""  # the direction in which they sit there
    from_home: bool = False  # The step is counted from each pair's own table.
    to_stand: bool = False  # Boards go to a stand.


class Displace(NamedTuple):
    """A pair whose step would take it home goes to this table, and shares with home."""

    who: str
    table: int


class Skip(NamedTuple):
    """EW go one table further than usual."""


class Share(NamedTuple):
    """These tables play the same boards. On a card, its own table is one more."""

    tables: tuple[int, ...]


class SharesWithPair(NamedTuple):
    """This table plays the boards of whichever table an EW pair is at."""

    table: int
    ew: int


class BoardSet(NamedTuple):
    """A BoardSet is one copy of one set of boards."""

    first: int
    last: int
    copy: int = 1

    @property
    def boards(self) -> range:
        return range(self.first, self.last + 1)


class PutBoards(NamedTuple):
    """Each of these tables is given its set by name."""

    sets: tuple[tuple[int, BoardSet], ...]


class SetOut(NamedTuple):
    """Sets of this size are put out in order, from table 1."""

    size: int
    last_table: int | None


class SetSupply(NamedTuple):
    """There are so many sets, or so many boards to a set, or both."""

    sets: int | None
    size: int | None


class MitchellVariant(NamedTuple):
    """The document names a 'skip' or a 'relay' Mitchell, which implies the usual arrangement."""

    word: str


class Rover(NamedTuple):
    """A Rover is what is said of a pair that takes another pair's seat for a round."""

    pair: int | None = None
    seat: str = ""
    first_round: int | None = None
    tables: tuple[int, ...] = ()
    up: int = 0  # its step from the last of those


class ArrowSwitch(NamedTuple):
    """NS and EW change places in these rounds, of which -1 is the last."""

    rounds: frozenset[int]


class EwOffset(NamedTuple):
    """An EW pair's number is this much more than its first table's."""

    by: int


class Stand(NamedTuple):
    """So many sets rest between this table and the next."""

    after_table: int
    sets: int = 1


class Circuit(NamedTuple):
    """Steps go round these tables, and leave the others out."""

    tables: range


class RemoveBoards(NamedTuple):
    """These boards are taken out of play. If none is named, the last of each set is."""

    boards: frozenset[int]
    stride: int = 0  # with which the list goes on, where it ends "and so on"

    def includes(self, board: int) -> bool:
        """Say whether a board is in the list, or in its continuation."""
        if board in self.boards:
            return True
        beyond_list = board - max(self.boards)
        return self.stride > 0 and beyond_list > 0 and beyond_list % self.stride == 0


class ScoreBreak(NamedTuple):
    """Teams compare scores."""


class GoHome(NamedTuple):
    """Teams return to their own tables. That is the end, or a score break if play goes on."""


class RoundLengths(NamedTuple):
    """There are so many rounds, perhaps of a stated number of boards."""

    rounds: int
    boards: int | None


class BoardTotal(NamedTuple):
    """There are so many boards in all."""

    of: str  # "in circulation", "played", or nothing for either
    boards: int


Statement = (
    Move | Displace | Skip | Share | SharesWithPair | PutBoards | SetOut | SetSupply
    | MitchellVariant | Rover | ArrowSwitch | EwOffset | Stand | Circuit | RemoveBoards
    | ScoreBreak | GoHome | RoundLengths | BoardTotal
)  # fmt: skip


def table_after_step(table: int, up: int, circuit: range) -> int:
    """Return the table that is so many up from this one, going round the circuit."""
    return circuit[(circuit.index(table) + up) % len(circuit)]
