"""Files that number sets of boards, not boards: a set is so many boards, the same all evening."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from movesmith.formats.hints import Hints, assumed
from movesmith.models import words
from movesmith.models.errors import InputError, require_whole
from movesmith.models.messages import say
from movesmith.models.movement import HIGHEST_NUMBER, Finding, Movement, Seating

USUAL_EVENING = 26  # boards


def boards_of(number: int, size: int) -> tuple[int, int]:
    require_whole(f"a set of {words.count(size, 'board')}", number, 1, HIGHEST_NUMBER // size)
    return (number - 1) * size + 1, number * size


def on_set(round: int, table: int, ns: int, ew: int, number: int, size: int) -> Seating:
    first, last = boards_of(number, size)
    return Seating(round=round, table=table, ns=ns, ew=ew, first_board=first, last_board=last)


def set_size(hints: Hints, rounds: int) -> tuple[int, list[Finding]]:
    """For a file that does not give it. Only sharing depends on it, so one may be assumed."""
    if hints.boards_per_round:
        return hints.boards_per_round, []
    size = max(2, round(USUAL_EVENING / max(rounds, 3)))
    note = "The file does not give the boards per round: {} ({boards_per_round} sets it)."
    return size, [assumed(say(note, size))]


class Numbering(NamedTuple):
    """A movement's boards as equal sets."""

    size: int
    sets: dict[range, int]

    def notices(self, format: str) -> list[str]:
        moved = [
            (boards, number)
            for boards, number in self.sets.items()
            if not (number - 1) * self.size < boards[0] <= boards[-1] <= number * self.size
        ]
        notices = []
        if any(len(boards) < self.size for boards in self.sets):
            notices.append(
                f"{format} does not hold rounds of different lengths, so every round is written "
                f"as {self.size} boards. In the shorter rounds, score the rest as not played."
            )
        if moved:
            boards, number = moved[0]
            notices.append(
                f"{format} numbers its sets evenly, so the boards are renumbered: "
                f"{words.boards(boards)} became set {number}, which starts at board "
                f"{(number - 1) * self.size + 1}."
            )
        return notices


def numbering(movement: Movement, format: str) -> Numbering:
    groups = _overlapping({seating.boards for seating in movement.seatings})
    for group in groups:
        if max(boards[0] for boards in group) > min(boards[-1] for boards in group):
            raise InputError(
                f"{format} cannot hold this movement: {words.boards(group[0])} and their "
                "neighbours are not kept together as one set. Write CSV or JSON instead."
            )
    extents = [(group[0][0], max(boards[-1] for boards in group)) for group in groups]
    size = max(last - first + 1 for first, last in extents)
    numbers: Sequence[int] = [(first - 1) // size + 1 for first, _ in extents]
    straddles = any((first - 1) // size != (last - 1) // size for first, last in extents)
    if straddles or len(set(numbers)) < len(numbers):
        numbers = range(1, len(groups) + 1)
    return Numbering(
        size, {boards: n for group, n in zip(groups, numbers, strict=True) for boards in group}
    )


def _overlapping(ranges: Iterable[range]) -> list[list[range]]:
    groups: list[list[range]] = []
    reach = 0
    for boards in sorted(ranges, key=lambda each: (each.start, each.stop)):
        if boards[0] > reach:
            groups.append([])
        groups[-1].append(boards)
        reach = max(reach, boards[-1])
    return groups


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
