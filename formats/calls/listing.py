"""Read our own listing of a schedule, which `app/_text/schedule.py` writes.

Unlike other people's listings it may have sessions, sections, triangles, teams of eight, void
seatings and rounds that are history. Every line must be understood.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from movesmith.formats.calls.grammar import TextLine, simplified
from movesmith.models.errors import InputError, place
from movesmith.models.movement import Seating, seat_fields
from movesmith.models.shape import Shape

PART_LETTERS = {0: "", 1: "a", 2: "b"}
VOID_MARK = "*"
VOID_KEY = f"{VOID_MARK} Void: played, but not to be scored."
BREAK_AFTER = "Score break after round"
PLAYED_UP_TO = "Already played: up to round"

# For example "session 2" or "score break after round 4".
_LABEL = re.compile(
    rf"(session|section|{BREAK_AFTER}|{PLAYED_UP_TO}) ([1-9][0-9]{{0,2}})\.?", re.IGNORECASE
)
_ROUNDS = re.compile(r"(?:round [1-9][0-9]{0,2} ?)+")  # "round 1 round 2"
_TABLE = re.compile(r"([0-9]{1,3})([ab]?)")  # "7a"
_BOARDS = re.compile(rf"([0-9]{{1,3}})(?:-([0-9]{{1,3}}))?({re.escape(VOID_MARK)}?)")  # "4-6*"


@dataclass
class SessionListing:
    """This is what a listing says of one session, whose rounds count from 1."""

    seatings: list[Seating] = field(default_factory=list)
    breaks: set[int] = field(default_factory=set)
    history: int = 0


def read_listing(lines: Sequence[TextLine], shape: Shape) -> dict[int, SessionListing]:
    """Return each session that the lines list, by its number."""
    sessions: dict[int, SessionListing] = {}
    session = section = 1
    rounds: list[int] = []
    headings: list[str] = []
    usual_headings = [each.lower() for each in (*shape.initials, "Boards")]
    for line in lines:
        text = re.sub(" ?- ?", "-", simplified(re.sub("[|,;]", " ", line.text)))
        cells = text.split()
        if label := _LABEL.fullmatch(text):
            what, number = label[1], int(label[2])
            if what == "session":
                session, section = number, 1
            elif what == "section":
                section = number
            elif what == BREAK_AFTER.lower():
                sessions.setdefault(session, SessionListing()).breaks.add(number)
            else:
                sessions.setdefault(session, SessionListing()).history = number
        elif _ROUNDS.fullmatch(text):
            rounds, headings = list(map(int, re.findall("[0-9]+", text))), []
        elif cells[:1] == ["table"] and rounds:
            headings = [*usual_headings, "copy"] if "copy" in cells else usual_headings
            if cells[1:] != headings * len(rounds):
                raise InputError(f"line {line.number}: these are not the schedule's usual columns.")
        elif text and simplified(line.text) != simplified(VOID_KEY):
            with place(f"line {line.number}"):
                row = _read_row(cells, rounds, len(headings), section, shape)
            sessions.setdefault(session, SessionListing()).seatings += row
    return sessions


def _read_row(
    cells: list[str], rounds: list[int], width: int, section: int, shape: Shape
) -> list[Seating]:
    table = _TABLE.fullmatch(cells[0])
    if not (table and width) or len(cells) != 1 + width * len(rounds):
        raise InputError(
            "this is not a whole row of the schedule. "
            "It needs a table, and then an entry under each heading."
        )
    part = list(PART_LETTERS.values()).index(table[2])
    seats = len(shape.seats)
    seatings = []
    for index, number in enumerate(rounds):
        of_round = cells[1 + index * width :][:width]
        boards = _BOARDS.fullmatch(of_round[seats])
        if not boards:
            raise InputError(f'"{of_round[seats]:.20}" should be boards, such as 4-6.')
        people = list(map(_whole_number, of_round[:seats]))
        members = {}
        if shape.units > len(shape.lines):
            members = {"ns_pair": people[0] % 10, "ew_pair": people[1] % 10}
            people = [each // 10 for each in people]
        seating = Seating(
            round=number,
            section=section,
            table=int(table[1]),
            part=part,
            first_board=int(boards[1]),
            last_board=int(boards[2] or boards[1]),
            copy=_whole_number(of_round[-1]) if width > seats + 1 else 1,
            void=bool(boards[3]),
            **seat_fields(people) | members,
        )
        seatings.append(seating)
    return seatings


def _whole_number(cell: str) -> int:
    if not re.fullmatch("[0-9]{1,4}", cell):
        raise InputError(f'"{cell:.20}" should be a number.')
    return int(cell)
