"""Files that number sets of boards, not boards: a set is so many boards, the same all evening."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from movesmith.formats.hints import Hints
from movesmith.formats.remarks import assumption
from movesmith.models import words
from movesmith.models.errors import InputError, require_whole
from movesmith.models.maximums import HIGHEST_NUMBER
from movesmith.models.messages import say
from movesmith.models.movement import Finding, Movement, Seating, seats_taken

USUAL_EVENING = 26  # boards


@lru_cache(maxsize=1000)
def boards_of(number: int, size: int) -> tuple[int, int]:
    require_whole(f"a set of {words.count(size, 'board')}", number, 1, HIGHEST_NUMBER // size)
    return (number - 1) * size + 1, number * size


def on_set(round: int, table: int, *numbers: int) -> Seating:
    """The numbers are who sits in each seat, and then the set and its size."""
    first, last = boards_of(*numbers[-2:])
    seats = seats_taken(numbers[:-2])
    return Seating(round=round, table=table, **seats, first_board=first, last_board=last)


def set_size(hints: Hints, rounds: int) -> tuple[int, list[Finding]]:
    """For a file that does not give it. Only sharing depends on it, so one may be assumed."""
    if hints.boards_per_round:
        return hints.boards_per_round, []
    size = max(2, round(USUAL_EVENING / max(rounds, 3)))
    note = "The file does not give the boards per round: {} ({boards_per_round} sets it)."
    return size, [assumption(say(note, size))]


class Numbering(NamedTuple):
    """A movement's boards as equal sets."""

    size: int
    sets: dict[range, int]
    notices: list[str]  # what that changes


def numbering(movement: Movement, format: str) -> Numbering:
    starts = _set_starts(movement, format)
    size = max(boards.stop - start for boards, start in starts.items())
    numbers = {start: (start - 1) // size + 1 for start in starts.values()}
    straddles = any(boards[-1] > numbers[start] * size for boards, start in starts.items())
    if straddles or len(set(numbers.values())) < len(numbers):
        numbers = {start: number for number, start in enumerate(numbers, 1)}
    sets = {boards: numbers[start] for boards, start in starts.items()}
    notices = []
    if any(len(boards) < size for boards in sets):
        notices.append(
            f"{format} does not hold rounds of different lengths, so every round is written "
            f"as {size} boards. In the shorter rounds, score the rest as not played."
        )
    for boards, number in sets.items():
        if not (first := (number - 1) * size + 1) <= boards[0] <= boards[-1] < first + size:
            notices.append(
                f"{format} numbers its sets evenly, so the boards are renumbered: "
                f"{words.boards(boards)} became set {number}, which starts at board {first}."
            )
            break
    return Numbering(size, sets, notices)


def _set_starts(movement: Movement, format: str) -> dict[range, int]:
    """The first board of each round's set, in order. Boards that overlap are of one set."""
    starts: dict[range, int] = {}
    reach = 0
    for boards in sorted({s.boards for s in movement.seatings}, key=lambda b: (b.start, b.stop)):
        if boards.start >= reach:
            leader, common_stop = boards, boards.stop
        if boards.start >= common_stop:
            raise InputError(
                f"{format} cannot hold this movement: {words.boards(leader)} and their "
                "neighbours are not kept together as one set. Write CSV or JSON instead."
            )
        starts[boards] = leader.start
        reach, common_stop = max(reach, boards.stop), min(common_stop, boards.stop)
    return starts


def by_place(seatings: Iterable[Seating], format: str) -> dict[tuple[int, int], Seating]:
    """One section's seatings by round and table."""
    found: dict[tuple[int, int], Seating] = {}
    for seating in seatings:
        if found.setdefault((seating.round, seating.table), seating) is not seating:
            raise InputError(
                f"{format} cannot hold two seatings at table {seating.table} in round "
                f"{seating.round}. Mend that fault, or write CSV or JSON."
            )
    return found
