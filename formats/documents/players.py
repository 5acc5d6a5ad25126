"""An individual in a document: table cards, a listing, players' own cards, or a grid."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from movesmith.formats import sets
from movesmith.formats.build import build_movement
from movesmith.formats.dates import restore_boards
from movesmith.formats.hints import Hints
from movesmith.formats.lines import Line, Place, lines_in_words, unmarked
from movesmith.formats.sheet import whole_number
from movesmith.formats.slips import require_most_pairs_seated
from movesmith.formats.sources.pages import Page
from movesmith.models.errors import InputError, place
from movesmith.models.movement import Finding, Movement, Seating, seats_taken
from movesmith.models.shape import COMPASS
from movesmith.models.words import listed

_SEATS = {name: way for way in COMPASS for name in (way.lower(), way[0].lower())}
_LABELS = {"round": "round", "rd": "round", "rnd": "round", "table": "table", "tbl": "table"}
_COLUMNS = _SEATS | _LABELS | {each: each for each in ("boards", "set", "copy", "seat", "partner")}
_COLUMNS |= {"board": "boards", "bds": "boards", "direction": "seat", "position": "seat"}
_LABEL = re.compile(r"\b(round|rd|rnd|table|tbl|player)\.? ?#?(\d{1,3})\b")
_TWO = r"(?<!\d)(\d{1,3}) ?(?:[&+/-]|and) ?(\d{1,3})(?!\d)"
_CELL = re.compile(
    rf"{_TWO},? ?(?:vs?|versus)\.? ?{_TWO}[ (:,]*(?:(boards?|bds?|set) ?)?"
    r"(\d{1,3}(?:-\d{1,3})?|[a-z])\b(?! ?[&+/-])\)?"
)
_OURS = re.compile(r"field \d+ players at \d")
_BREAK = re.compile(r"(?:score )?break after round (\d{1,3})\.?")
_SIDE = re.compile(r"(?<![\d&])\d{1,3} ?& ?\d{1,3}(?![\d&])")
_SIDES = re.compile(r"\b([ne])[/-]?([sw])\b")
_RESTS = re.compile(r"\b(sits?|sitting)[ -]?out\b|\b(bye|rests?|out)\b")

Tellings = dict[str, dict[str, list[int]]]  # of a seat or the boards: each version, with its lines


@dataclass
class _Told:
    """What the lines so far say of each table in each round, and what the next row stands under."""

    facts: dict[tuple[int, int], Tellings] = field(default_factory=lambda: defaultdict(dict))
    columns: list[str] = field(default_factory=list)
    labels: dict[str, list[int]] = field(default_factory=dict)
    in_twos: bool = False  # a column headed NS or EW has two players

    def note(self, said: dict[str, str], line: Line) -> None:
        if lacking := [each for each in ("round", "table") if not said.get(each, "").isdecimal()]:
            raise InputError(
                f"it is not clear which {lacking[0]} this is. Head it '{lacking[0].title()} 3'."
            )
        number, table = int(said["round"]), int(said["table"])
        if "seat" in said:
            if said["seat"] not in _SEATS or "player" not in said:
                raise InputError(
                    "a player's card needs a heading like 'Player 3', and seats N, S, E or W."
                )
            seat = COMPASS.index(_SEATS[said["seat"]])
            said[COMPASS[seat]] = said["player"]
            said |= {COMPASS[seat ^ 1]: said["partner"]} if "partner" in said else {}
        for name in (each for each in (*COMPASS, "boards", "set", "copy") if each in said):
            versions = self.facts[number, table].setdefault(name, {})
            versions.setdefault(said[name], []).append(line.number)

    def clashes(self) -> Iterator[Finding]:
        for (number, table), tellings in self.facts.items():
            for name, versions in tellings.items():
                usual = _commonest(versions)
                for odd in sorted(versions.keys() - {usual}):
                    message = (
                        f"Round {number}, table {table}: {name} is {odd} on "
                        f"{lines_in_words(versions[odd])}, but {usual} on "
                        f"{lines_in_words(versions[usual])}."
                    )
                    yield Finding(rule="contradiction", message=message, round=number, table=table)

    def under_labels(self, index: int, of: int) -> dict[str, str]:
        """For that one of several cells or cards, side by side."""
        if any(len(each) not in (1, of) for each in self.labels.values()):
            raise InputError("this row has too few tables or rounds for its heading. Fill it in.")
        return {name: str(each[index % len(each)]) for name, each in self.labels.items()}


def read(pages: Sequence[Page], hints: Hints) -> Movement | None:
    """Nothing, unless some heading or cell has four players."""
    strips = [(page.name, strip) for page in pages for strip in page.strips]
    lines = [
        Line(Place.of(turn, s.number, name), unmarked(s.text))
        for turn, (name, s) in enumerate(strips)
    ]
    texts = [each.cells.lower() for each in lines]
    is_ours = any(map(_OURS.match, texts[:20]))
    if is_ours and "schedule" not in texts:
        raise InputError(
            "movesmith's pack for an individual cannot be read again. "
            "Give the movement's JSON, CSV or text."
        )
    in_twos = hints.kind == "individual" or sum(len(_SIDE.findall(e)) > 1 for e in texts) > 2
    # Pairs may be headed N S E W too, but their rows are shorter.
    headings = ((_heading(a, in_twos), b.split()) for a, b in pairwise(texts))
    is_headed = any(names and (in_twos or len(row) != len(names) - 2) for names, row in headings)
    if not (is_headed or any(map(_CELL.search, texts))):
        return None
    is_titled = not (
        _heading(texts[0], in_twos) or _LABEL.search(texts[0]) or _CELL.search(texts[0])
    )
    title = lines[0].text * is_titled
    if is_ours:  # the rest only says again what the schedule does
        lines = lines[
            texts.index("schedule") : texts.index("details") if "details" in texts else None
        ]
    told, breaks, strays = _Told(in_twos=in_twos), [], []
    for line in lines[bool(title) :]:
        with place(f"line {line.number}"):
            if pause := _BREAK.fullmatch(line.cells.lower()):
                breaks.append(int(pause[1]))
            elif not _take_in(line, told) and re.search(r"\d", line.text):
                strays.append(line.number)
    if not told.facts:
        return None
    rounds = max(number for number, _ in told.facts)
    in_sets = any("set" in each for each in told.facts.values())
    size, remarks = sets.set_size(hints, rounds) if in_sets else (1, [])
    if strays:
        message = f"Not read, being in no schedule: the numbers on {lines_in_words(strays)}."
        remarks.append(Finding(rule="not-checked", message=message))
    seatings = [_seating(*where, said, size) for where, said in told.facts.items()]
    movement = build_movement(seatings, hints, name=title, remarks=[*remarks, *told.clashes()])
    require_most_pairs_seated(movement)
    return replace(movement, breaks=tuple(breaks))


def _commonest(versions: dict[str, list[int]]) -> str:
    return max(versions, key=lambda each: len(versions[each]))


def _heading(text: str, in_twos: bool) -> list[str]:
    text = _SIDES.sub(r"\1 \2", text) if in_twos else text
    names = [_COLUMNS.get(each, "") for each in re.sub(r"board set", "set", text).split()]
    has_players = set(names) >= {*COMPASS} or set(names) >= {"seat", "partner"}
    return names if has_players and all(names) else []


def _take_in(line: Line, told: _Told) -> bool:
    """Whether it is a heading or a row."""
    text = line.cells.lower()
    if columns := _heading(text, told.in_twos):
        told.columns = columns
        return True
    cells, rest = list(_CELL.finditer(text)), _CELL.sub("", text)
    labels: dict[str, list[int]] = defaultdict(list)
    for name, number in (
        _LABEL.findall(rest)
        if _LABEL.match(rest.lstrip()) or rest.startswith(tuple(_LABELS))
        else ()
    ):
        labels[_LABELS.get(name, name)].append(int(number))
    told.labels |= labels
    rest = _LABEL.sub("", rest) if labels else rest
    if cells or re.search(rf"{_TWO} ?vs?\b", rest):
        _take_cells(cells, rest, line, told)
        return True
    words = re.sub(r" ?(?:[-&+]|to) ?(?=\d)", "-", text).split()
    if labels or (_RESTS.search(text) and len(words) < 12):
        return not labels or not re.search(r"\d", rest) or bool(_RESTS.search(rest))
    is_row = 2 * sum(each[0].isdecimal() for each in words) > len(words) > 2
    if is_row and told.columns:
        for said in _groups(_in_seats(words, told.columns), told):
            told.note(said, line)
    elif is_row:
        raise InputError(
            "this row cannot be read. Head its columns 'Round N S E W Boards', "
            "or write '1&2 v 3&4 boards 5-6'."
        )
    return is_row


def _take_cells(cells: list[re.Match[str]], rest: str, line: Line, told: _Told) -> None:
    """A bare number in front is the round, unless the columns are rounds."""
    rest = _RESTS.split(rest)[0]
    numbers = re.findall(r"\d+", rest)
    if numbers[1:] or re.search(r"\bvs?\b", rest):
        raise InputError("a cell here cannot be read. Write each like '1&2 v 3&4 boards 5-6'.")
    if numbers:
        by_rounds = len(told.labels.get("round", ())) > 1 or (
            len(cells) == 1 and "round" in told.labels and "table" not in told.labels
        )
        front = {"table" if by_rounds else "round": numbers[0]}
    else:
        front = {}
    for index, cell in enumerate(cells):
        is_set = cell[5] == "set" or cell[6].isalpha() or not (cell[5] or "-" in cell[6])
        said = dict(zip(COMPASS, cell.groups(), strict=False)) | {
            "set" if is_set else "boards": cell[6]
        }
        in_turn = {"table": str(index + 1)} if cells[1:] else {}
        told.note(in_turn | told.under_labels(index, len(cells)) | front | said, line)


def _in_seats(words: list[str], columns: list[str]) -> list[str]:
    """'8-1', under North and South, is two entries."""
    entries: list[str] = []
    for word in words:
        is_a_side = {*columns[len(entries) :][:2]} in ({*COMPASS[:2]}, {*COMPASS[2:]})
        entries += word.split("-") if is_a_side else [word]
    return entries


def _groups(words: list[str], told: _Told) -> Iterator[dict[str, str]]:
    """Cards or rounds may stand side by side, and share their first column."""
    if len(words) != len(told.columns):
        raise InputError(
            f"this row has {len(words)} entries under {len(told.columns)} headings. "
            "Give one for each."
        )
    seen: Counter[str] = Counter()
    groups: dict[int, dict[str, str]] = defaultdict(dict)
    for name, word in zip(told.columns, words, strict=True):
        groups[seen[name]][name] = word
        seen[name] += 1
    shared = {name: word for name, word in groups[0].items() if seen[name] == 1}
    return (told.under_labels(index, len(groups)) | shared | each for index, each in groups.items())


def _seating(number: int, table: int, facts: Tellings, size: int) -> Seating:
    said = {name: _commonest(versions) for name, versions in facts.items()}
    first_line = min(lines[0] for versions in facts.values() for lines in versions.values())
    with place(f"line {first_line}: round {number}, table {table}"):
        boards = restore_boards(said.get("boards") or said.get("set", ""))
        if lacking := [each for each in COMPASS if each not in said] + ["boards"] * (not boards):
            raise InputError(f"nothing gives its {listed(lacking, 'or')}. Give every card.")
        if len(boards) == 1 and boards.isalpha():
            boards, said["set"] = str(ord(boards) - ord("a") + 1), boards
        ends = [whole_number("a board", each) for each in boards.split("-", 1)]
        first, last = (
            sets.boards_of(ends[0], size) if "set" in said and not ends[1:] else (ends[0], ends[-1])
        )
        seats = seats_taken(whole_number(each, said[each]) for each in COMPASS)
        copy = whole_number("the copy", said.get("copy", "1"))
        return Seating(
            round=number, table=table, **seats, first_board=first, last_board=last, copy=copy
        )
