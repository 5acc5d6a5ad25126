"""Number a movement's boards as equal sets, for the programs that know only sets."""

from typing import NamedTuple

from movesmith.models import words
from movesmith.models.errors import InputError
from movesmith.models.movement import Movement


class SetNumbering(NamedTuple):
    """A SetNumbering gives a movement's boards as sets that are all of one size."""

    size: int
    numbers: dict[range, int]  # the set that each seating's boards are in
    notices: list[str]  # what that changes

    @property
    def highest(self) -> int:
        return max(self.numbers.values())


def number_sets(movement: Movement, program: str) -> SetNumbering:
    """Number the sets, so that the boards keep their numbers if they can."""
    starts = _set_starts(movement, program)
    size = max(boards.stop - start for boards, start in starts.items())
    by_start = {start: (start - 1) // size + 1 for start in starts.values()}
    straddles = any(boards[-1] > by_start[start] * size for boards, start in starts.items())
    if straddles or len(set(by_start.values())) < len(by_start):
        by_start = {start: number for number, start in enumerate(by_start, 1)}
    numbers = {boards: by_start[start] for boards, start in starts.items()}

    notices = []
    if any(len(boards) < size for boards in numbers):
        notices.append(
            f"{program} does not hold rounds of different lengths, so every round is written "
            f"as {size} boards. In the shorter rounds, score the rest as not played."
        )
    for boards, number in numbers.items():
        first = (number - 1) * size + 1
        if boards[0] < first or boards[-1] >= first + size:
            notices.append(
                f"{program} numbers its sets evenly, so the boards are renumbered: "
                f"{words.boards(boards)} became set {number}, which starts at board {first}."
            )
            break
    return SetNumbering(size, numbers, notices)


def _set_starts(movement: Movement, program: str) -> dict[range, int]:
    """Return the first board of each seating's set, in order. Overlapping boards are one set."""
    starts: dict[range, int] = {}
    next_unused = 0
    played = {seating.boards for seating in movement.seatings}
    for boards in sorted(played, key=lambda each: (each.start, each.stop)):
        if boards.start >= next_unused:
            first_of_set = boards
            common_stop = boards.stop  # All of one set must have a board below this in common.
        if boards.start >= common_stop:
            raise InputError(
                f"{program} cannot hold this movement: {words.boards(first_of_set)} and their "
                "neighbours are not kept together as one set. Write CSV or JSON instead."
            )
        starts[boards] = first_of_set.start
        next_unused = max(next_unused, boards.stop)
        common_stop = min(common_stop, boards.stop)
    return starts
