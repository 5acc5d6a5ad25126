"""Work out which boards a set's letter or number stands for, from what the document says."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from movesmith.formats.board_sets import assume_set_size
from movesmith.formats.documents.prose.spelling import standard_spelling
from movesmith.formats.documents.schedules.fields import AXES, PAIRS, SET_LETTER, Fields, read_as
from movesmith.formats.documents.schedules.token_lines import TokenLine
from movesmith.formats.documents.schedules.tokens import Token
from movesmith.formats.hints import Hints
from movesmith.formats.lines import LineNumber
from movesmith.formats.remarks import assumption
from movesmith.models.errors import InputError
from movesmith.models.maximums import LONGEST_ROUND
from movesmith.models.messages import say
from movesmith.models.movement import Finding
from movesmith.models.words import count

Boards = tuple[int, int]  # the first and the last
_SET_SIZES = (
    r"\b(?:sets?|rounds?|groups?) of (\d\d?)\b",  # "sets of 3"
    r"\b(\d\d?)[ -]boards?(?: (?:a|per|each|in each|to a))?[ /](?:round|set)",  # "3-board rounds"
    r"\bboards (?:a|per) (?:round|set)\W+(\d\d?)\b",  # "boards per round: 3"
    r"\brounds x (\d\d?) boards",  # "9 rounds x 3 boards"
    r"\b(\d\d?) spellen per ronde",  # "4 spellen per ronde"
)
_SET_SIZE = re.compile("|".join(_SET_SIZES))
# For example "A = 1-3" or "Set 2: boards 4-6".
_KEY_ENTRY = re.compile("(?:Sn|S?a)B?r")


@dataclass
class BoardResolver:
    """A BoardResolver gives the boards of each row of one schedule, however they are written."""

    listed: dict[int, Boards]  # by set
    size: int = 0  # 0 if it is not known
    lone_are_sets: bool = False
    lone_are_first_boards: bool = False
    remarks: list[Finding] = field(default_factory=list)

    def boards(self, fields: Fields) -> Boards | None:
        """Return a row's first and last boards, or None if it gives none."""
        if "first" in fields:
            first = fields["first"]
            return first, fields.get("last", first + max(self.size, 1) - 1)
        number = fields.get("set", fields.get("lone"))
        if number is None:
            return None
        if "set" in fields or self.lone_are_sets:
            return self.listed.get(number) or ((number - 1) * self.size + 1, number * self.size)
        if self.lone_are_first_boards:
            return number, number + self.size - 1
        return number, number


class SetKey:
    """A SetKey holds all that a document says of its sets: their size, or each one's boards."""

    def __init__(self, lines: Sequence[TokenLine], hints: Hints) -> None:
        self.hints = hints
        self.sizes: list[tuple[LineNumber, int]] = []
        self.listed: list[tuple[LineNumber, int, Boards]] = []
        above = None
        for line in lines:
            if line.has_numbers and "w" in line.shape:
                self.sizes += [(line.number, size) for size in _sizes_stated(line)]
            if "r" in line.shape and not line.in_grid:
                for name, boards in _key_entries(line, above):
                    number = (read_as("set", name) or {})["set"]
                    first, last = boards.numbers[0], boards.numbers[-1]
                    self.listed.append((line.number, number, (first, last)))
            above = line
        with_boards = {line for line, _, _ in self.listed}
        # These are the lines that the key takes up, which hold no seatings.
        self.lines = with_boards | {
            above.number
            for above, line in pairwise(lines)
            if line.number in with_boards and _is_key_in_two_rows(above, line)
        }

    def resolver_for(
        self, rows: Sequence[Fields], first_line: LineNumber, *, may_assume: bool
    ) -> BoardResolver:
        """Decide how to read one schedule's boards.

        What is said nearest above it holds, or else what is said below. If nothing is, a size is
        assumed only where we `may_assume` one, or the sets are letters.
        """

        def distance(line: LineNumber) -> tuple[bool, int]:
            return line > first_line, abs(line - first_line)

        size = self.hints.boards_per_round or 0
        if self.sizes:
            _, size = min(self.sizes, key=lambda each: distance(each[0]))
        nearest_last = sorted(self.listed, key=lambda each: distance(each[0]), reverse=True)
        resolver = BoardResolver({number: boards for _, number, boards in nearest_last}, size)

        sets = {row["set"] for row in rows if "set" in row}
        lone = {row["lone"] for row in rows if "lone" in row}
        may_be_sets = size > 1 or resolver.listed or (may_assume and not size)
        if lone and may_be_sets and not _gives_real_boards(rows):
            if size > 1 and len(lone) > 1 and all(number % size == 1 for number in lone):
                resolver.lone_are_first_boards = True
                what = "the first board of each set"
            else:
                resolver.lone_are_sets = True
                what = "set numbers"
                sets |= lone
            resolver.remarks.append(
                assumption(f"Single numbers for the boards are read as {what}.")
            )

        if sets <= resolver.listed.keys():
            return resolver
        if size:
            note = f"Each set is {count(size, 'board')}, and the sets run in order."
            resolver.remarks.append(assumption(note))
        elif may_assume or any(SET_LETTER in row for row in rows):
            rounds = max(row.get("round", 0) for row in rows)
            resolver.size, remarks = assume_set_size(self.hints, rounds)
            resolver.remarks += remarks
        else:
            template = "line {}: it gives set numbers, not boards. Add {boards_per_round}."
            raise InputError(say(template, first_line))
        return resolver


def _sizes_stated(line: TokenLine) -> Iterator[int]:
    for match in _SET_SIZE.finditer(standard_spelling(line.text)):
        size = int(next(group for group in match.groups() if group))
        if 0 < size <= LONGEST_ROUND:
            yield size


def _gives_real_boards(rows: Sequence[Fields]) -> bool:
    """Say whether some rows have ranges of boards, or there is a row for each board."""
    if any("first" in row for row in rows):
        return True
    seatings = {tuple(map(row.get, ("section", *AXES, *PAIRS, "pair", "opp"))) for row in rows}
    return 3 * len(seatings) < 2 * len(rows)


def _is_key_in_two_rows(above: TokenLine, line: TokenLine) -> bool:
    """Say whether the lines are like 'Set A B' over 'Boards 1-3 4-6'."""
    if len(above.shape) != len(line.shape):
        return False
    return bool(re.fullmatch("S(a+|n+)", above.shape) and re.fullmatch("Br+", line.shape))


def _key_entries(line: TokenLine, above: TokenLine | None) -> Iterator[tuple[list[Token], Token]]:
    """Yield the name and the boards of each set, if the line is a key and holds no seating."""
    if above and _is_key_in_two_rows(above, line):
        for name, boards in zip(above.tokens[1:], line.tokens[1:], strict=True):
            yield [name], boards
    elif set(_KEY_ENTRY.sub("", line.shape)).isdisjoint("nrNE"):
        for match in _KEY_ENTRY.finditer(line.shape):
            yield line.tokens[match.start() : match.end() - 1], line.tokens[match.end() - 1]
