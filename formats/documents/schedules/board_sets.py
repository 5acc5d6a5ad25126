"""Which boards a set's letter or number stands for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from movesmith.formats import sets
from movesmith.formats.documents.prose.wording import plain
from movesmith.formats.documents.schedules.clues import AXES, PAIRS, SET_LETTER, Clues, read_as
from movesmith.formats.documents.schedules.passages import Passage
from movesmith.formats.documents.schedules.tokens import Token
from movesmith.formats.hints import Hints
from movesmith.formats.lines import Place
from movesmith.formats.remarks import assumption
from movesmith.models.errors import InputError
from movesmith.models.maximums import LONGEST_ROUND
from movesmith.models.messages import say
from movesmith.models.movement import Finding
from movesmith.models.words import count

Boards = tuple[int, int]
_SIZES = (
    r"\b(?:sets?|rounds?|groups?) of (\d\d?)\b",
    r"\b(\d\d?)[ -]boards?(?: (?:a|per|each|in each|to a))?[ /](?:round|set)",
    r"\bboards (?:a|per) (?:round|set)\W+(\d\d?)\b",
    r"\brounds x (\d\d?) boards",
    r"\b(\d\d?) spellen per ronde",
)
_SIZE = re.compile("|".join(_SIZES))
_KEY = re.compile("(?:Sn|S?a)B?r")


@dataclass
class SetKey:
    """What a document says of its sets."""

    hints: Hints
    sizes: list[tuple[Place, int]] = field(default_factory=list)
    listed: list[tuple[Place, int, Boards]] = field(default_factory=list)

    def read(self, passages: Sequence[Passage]) -> set[Place]:
        """Returns the lines that are a key: 'A = 1-3, B = 4-6', or the same as two rows."""
        for above, line in zip([None, *passages], passages, strict=False):
            if line.has_numbers and "w" in line.shape:
                sizes = (int(max(m.groups(""))) for m in _SIZE.finditer(plain(line.text)))
                self.sizes += [(line.place, size) for size in sizes if 0 < size <= LONGEST_ROUND]
            if "r" in line.shape and not line.in_grid:
                for name, boards in _entries(line, above):
                    number = (read_as("set", name) or {})["set"]
                    self.listed.append(
                        (line.place, number, (boards.numbers[0], boards.numbers[-1]))
                    )
        keys = {line for line, _, _ in self.listed}
        return keys | {
            a.place for a, b in pairwise(passages) if b.place in keys and _heads_a_key(a, b)
        }

    def for_rows(self, rows: Sequence[Clues], at: Place, *, may_assume: bool) -> "SetSizes":
        """What is said nearest above a schedule holds for it, or else what is said below."""

        def distance(entry: tuple[Place, object] | tuple[Place, int, Boards]) -> tuple[bool, int]:
            return entry[0] > at, abs(entry[0] - at)

        size = min(self.sizes, key=distance, default=(at, self.hints.boards_per_round or 0))[1]
        nearest_last = sorted(self.listed, key=distance, reverse=True)
        found = SetSizes({number: boards for _, number, boards in nearest_last}, size)
        lone = {each["lone"] for each in rows if "lone" in each}
        may_be_sets = size > 1 or found.listed or (may_assume and not size)
        if lone and may_be_sets and not _has_boards(rows):
            found.are_firsts = size > 1 and len(lone) > 1 and all(n % size == 1 for n in lone)
            found.are_sets = not found.are_firsts
            what = "the first board of each set" if found.are_firsts else "set numbers"
            found.remarks.append(assumption(f"Single numbers for the boards are read as {what}."))
        wanted = {each["set"] for each in rows if "set" in each}.union(
            lone if found.are_sets else ()
        )
        if wanted <= found.listed.keys():
            return found
        if size:
            note = f"Each set is {count(size, 'board')}, and the sets run in order."
            found.remarks.append(assumption(note))
        elif may_assume or any(SET_LETTER in each for each in rows):
            rounds = max(each.get("round", 0) for each in rows)
            found.size, notes = sets.set_size(self.hints, rounds)
            found.remarks += notes
        else:
            template = "line {}: it gives set numbers, not boards. Add {boards_per_round}."
            raise InputError(say(template, at))
        return found


def _has_boards(rows: Sequence[Clues]) -> bool:
    """Whether some are ranges, or there is a row for each board."""
    seatings = [tuple(map(each.get, ("section", *AXES, *PAIRS, "pair", "opp"))) for each in rows]
    return any("first" in each for each in rows) or 3 * len(set(seatings)) < 2 * len(seatings)


def _heads_a_key(above: Passage, line: Passage) -> bool:
    is_a_pair = re.fullmatch("S(a+|n+)", above.shape) and re.fullmatch("Br+", line.shape)
    return bool(is_a_pair) and len(above.shape) == len(line.shape)


def _entries(line: Passage, above: Passage | None) -> Iterator[tuple[list[Token], Token]]:
    if above and _heads_a_key(above, line):
        yield from zip(([each] for each in above.tokens[1:]), line.tokens[1:], strict=True)
    elif not re.search("[nrNE]", _KEY.sub("", line.shape)):
        for match in _KEY.finditer(line.shape):
            yield line.tokens[match.start() : match.end() - 1], line.tokens[match.end() - 1]


@dataclass
class SetSizes:
    listed: dict[int, Boards]
    size: int = 0
    are_sets: bool = False  # lone numbers are
    are_firsts: bool = False
    remarks: list[Finding] = field(default_factory=list)

    def boards(self, clues: Clues) -> Boards | None:
        if "first" in clues:
            return clues["first"], clues.get("last", clues["first"] + max(self.size, 1) - 1)
        if (number := clues.get("set", clues.get("lone"))) is None:
            return None
        if "set" in clues or self.are_sets:
            return self.listed.get(number) or ((number - 1) * self.size + 1, number * self.size)
        return number, number + (self.size - 1 if self.are_firsts else 0)
