"""Read and write EBUScore's libraries of movements.

Each entry of a library has a name, a header, and a line for each table.
"""

import unicodedata
from collections.abc import Iterator
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from movesmith.formats.board_sets import seating_on_set
from movesmith.formats.build import build_movement
from movesmith.formats.entries import ReadResult, try_to_read
from movesmith.formats.hints import Hints
from movesmith.formats.remarks import assumption, warning, what_was_read
from movesmith.formats.scorers.grid import by_round_and_table
from movesmith.formats.scorers.number_lines import (
    Fit,
    NumberLine,
    cell_number,
    number_lines,
    require_only_notes,
    usual_width,
)
from movesmith.formats.scorers.pair_numbers import names_by_number, renumber_from_one
from movesmith.formats.scorers.phantoms import fill_field, remove_phantom
from movesmith.formats.scorers.set_numbers import SetNumbering, number_sets
from movesmith.models.errors import InputError, place, require_whole
from movesmith.models.maximums import HIGHEST_ROUND, LONGEST_ROUND, MOST_TABLES
from movesmith.models.movement import Movement, Seating, numbers_at, stationary_pairs
from movesmith.models.one_session import is_one_session
from movesmith.models.sections import split_into_sections
from movesmith.models.shape import Kind, Unit
from movesmith.models.words import count, listed

NAME = "EBUScore"
HEADER = "type,tables,boards,boards_per_round,rounds"

# These are the types of movement.
HOWELL = 0
MITCHELL = 1
SWITCHED_MITCHELL = 2
INDIVIDUALS = (3, 4)
TEAMS = 5  # and all above it
LAST_TYPE = 7

# These are in the guide to the teams program. Those of the pairs program are not known.
MOST_IN_A_SECTION = {"table": 50, "round": 30, "board": 64}
MOST_BOARDS_A_ROUND = 24


class _Header(NamedTuple):
    """A _Header is the line of numbers under an entry's name."""

    type: int
    tables: int
    boards: int
    set_size: int
    rounds: int
    # Teams have no sixth number. For pairs it is the missing pair or 0, and in an individual it is
    # the number of players.
    sixth: int | None = None


class _Entry(NamedTuple):
    """An _Entry is the lines of one movement in a library."""

    name: str
    lines: list[NumberLine]  # the header and the rows
    notes: list[NumberLine]  # any text between its last row and the next name


def is_header(line: NumberLine) -> bool:
    """Say whether a line has as many numbers as an entry's header."""
    return len(line.cells) in (5, 6) and line.is_all_numbers


def fit(line: NumberLine, rows: list[NumberLine]) -> Fit:
    """Say how well the rows that come straight after a line fit it, if it is an entry's header."""
    if not is_header(line) or max(map(len, line.cells)) > 18:
        return Fit.NOT_AT_ALL
    header = _Header(*map(int, line.cells))
    tables = next(_split_into_entries([line, *rows])).lines[1:] or rows
    width = usual_width(tables)
    has_every_table = len(tables) == header.tables
    per_round = len(_columns(header))
    has_every_round = width == per_round * header.rounds
    if width == len(line.cells):  # It may be the first row of a card, so its boards must fit too.
        sets = [cell for row in tables for cell in row.cells[per_round - 1 :: per_round]]
        highest = max((int(cell[:18]) for cell in sets if cell.isdecimal()), default=0)
        agreements = [has_every_table, header.boards == highest * header.set_size]
        if not has_every_round or not any(agreements):
            return Fit.NOT_AT_ALL
        return Fit.EXACTLY if all(agreements) else Fit.NEARLY
    if has_every_table and has_every_round:
        return Fit.EXACTLY
    return Fit.NEARLY if has_every_table or has_every_round else Fit.NOT_AT_ALL


def read(lines: list[NumberLine], hints: Hints) -> list[ReadResult]:
    """Return each entry of a library, as a movement or as the reason why it is not one."""
    return [
        try_to_read(entry.name, partial(_read_entry, entry, hints))
        for entry in _split_into_entries(lines)
    ]


def _split_into_entries(lines: list[NumberLine]) -> Iterator[_Entry]:
    """Yield each entry. Pasting loses blank lines, so none is needed between them."""
    entry = None
    text: list[NumberLine] = []  # since the last row
    for line, following in zip_longest(lines, lines[1:]):
        is_row = line.is_row and not (following and _is_name_made_of_numbers(line, following))
        if not is_row or not (entry or line.could_be_seatings or is_header(line)):
            text.append(line)
        elif entry and not text and not _starts_unnamed_entry(entry.lines, line):
            entry.lines.append(line)
        else:
            name = text.pop().title if text else ""
            if entry:
                yield entry._replace(notes=entry.notes + text)
                text = []
            entry = _Entry(name, [line], [each for each in text if each.could_be_seatings])
            text = []
    if entry:
        yield entry._replace(notes=entry.notes + text)


def _is_name_made_of_numbers(line: NumberLine, following: NumberLine) -> bool:
    """Say whether a line is a name such as '7-6-4' or '12 x 2', just above a header."""
    typed_as_a_row = line.is_all_numbers and len(line.cells) >= 3 and "-" not in line.text
    return not typed_as_a_row and len(line.cells) < 6 and is_header(following)


def _starts_unnamed_entry(rows: list[NumberLine], line: NumberLine) -> bool:
    has_every_table = is_header(rows[0]) and rows[0].cells[1] == str(len(rows) - 1)
    is_set_apart = line.number > rows[-1].number + 1 or len(line.cells) != len(rows[-1].cells)
    return has_every_table and is_set_apart and is_header(line)


def _read_entry(entry: _Entry, hints: Hints) -> Movement:
    first, *rows = entry.lines
    with place(f"line {first.number}"):
        header = _read_header(first, len(rows))
    require_only_notes(entry.notes, f"in no entry of this {NAME} file")
    seatings: list[Seating] = []
    for table, row in enumerate(rows, 1):
        with place(f"line {row.number}"):
            seatings += _read_table(table, row, header)

    where = f"lines {first.number}-{rows[-1].number}"
    remarks = [what_was_read(f"An {NAME} entry of type {header.type}, on {where}.")]
    kind: Kind
    if header.type in INDIVIDUALS:
        kind = "individual"
        players = len({player for each in seatings for player in numbers_at(each)})
        if header.sixth and header.sixth != players:
            what = f"the header says {count(header.sixth, 'player')}, but {players} have seats"
            remarks.append(warning(first.number, what))
    elif header.type >= TEAMS:
        kind = "teams"
    elif header.sixth is None:
        kind = "teams"
        note = f"Its header has five fields, so it is teams, despite type {header.type}."
        remarks.append(assumption(note))
    else:
        kind = "pairs"

    if (hints.kind or kind) == "teams" and any(each.ns == each.ew for each in seatings):
        seatings = [each for each in seatings if each.ns != each.ew]
        remarks.append(assumption("A team listed against itself marks an idle table."))
    highest = max((each.last_board for each in seatings), default=0)
    if highest != header.boards:
        stated = count(header.boards, "board")
        what = f"the header says {stated}, but the sets run up to board {highest}"
        remarks.append(warning(first.number, what))
    winners = 2 if header.type == MITCHELL or kind == "teams" else 1
    if kind == "pairs" and header.sixth:
        phantom = _missing_pair(header.sixth, header.tables, winners)
        seatings, remark = remove_phantom(seatings, phantom, "The header")
        remarks.append(remark)
    with place(f"line {first.number}"):
        return build_movement(
            seatings, hints, name=entry.name, kind=kind, winners=winners, remarks=remarks
        )


def _missing_pair(number: int, tables: int, winners: int) -> Unit:
    """Return the pair that a header names. With two winners, EW are numbered on from NS there."""
    if winners == 1:
        return Unit(1, "", number)
    if number <= tables:
        return Unit(1, "NS", number)
    return Unit(1, "EW", number - tables)


def _read_header(line: NumberLine, rows: int) -> _Header:
    if len(line.cells) not in (5, 6):
        raise InputError(f"an entry must start with {HEADER}. Mend that line, or the one above.")
    header = _Header(*map(cell_number, line.cells))
    require_whole("the type", header.type, 0, LAST_TYPE)
    require_whole("the number of tables", header.tables, 1, MOST_TABLES)
    require_whole("the boards per round", header.set_size, 1, LONGEST_ROUND)
    require_whole("the number of rounds", header.rounds, 1, HIGHEST_ROUND)
    if header.sixth and header.type >= TEAMS:
        raise InputError(
            f"type {header.type} is for teams, whose header has no sixth number. "
            f"Remove the {header.sixth}, or mend the type."
        )
    if header.type not in INDIVIDUALS:
        require_whole("the missing pair", header.sixth or 0, 0, 2 * header.tables)
    if rows != header.tables:
        raise InputError(
            f"the header says {count(header.tables, 'table')}, but has "
            f"{count(rows, 'row')} under it. Give one row for each table."
        )
    return header


def _columns(header: _Header) -> tuple[str, ...]:
    """Return what a table's row gives for each round."""
    return ("n", "s", "e", "w", "set") if header.type in INDIVIDUALS else ("ns", "ew", "set")


def _read_table(table: int, row: NumberLine, header: _Header) -> list[Seating]:
    """Return one table's seatings. A round with a 0 in it is not played."""
    columns = _columns(header)
    width = len(columns)
    numbers = list(map(cell_number, row.cells))
    if len(numbers) != width * header.rounds:
        raise InputError(
            f"table {table} has {len(numbers)} numbers, where {count(header.rounds, 'round')} "
            f"need {width * header.rounds}. Give {','.join(columns)} for each round."
        )
    seatings = []
    for round_number, start in enumerate(range(0, len(numbers), width), 1):
        *seated, set_number = numbers[start : start + width]
        if set_number and all(seated):
            seating = seating_on_set(round_number, table, seated, set_number, header.set_size)
            seatings.append(seating)
    return seatings


def write(movement: Movement) -> bytes:
    """Return an entry for each section, to be pasted at the end of a library."""
    sets = number_sets(movement, NAME)
    lines = [""]  # The library may not end with a blank line.
    for section in split_into_sections(movement):
        lines += _entry_lines(section, sets, _keeps_numbers(movement))
        lines.append("")
    return "".join(f"{line}\r\n" for line in lines).encode("ascii")


def _keeps_numbers(movement: Movement) -> bool:
    """Say whether these are teams whose numbers must agree with those of their other sessions.

    The file then has a table for every number, and a team with no match sits alone at an idle one.
    """
    if not (movement.shape.has_matches and is_one_session(movement)):
        return False
    return _highest_team(movement) <= MOST_IN_A_SECTION["table"]


def _highest_team(movement: Movement) -> int:
    return max(each.number for each in movement.entrants)


def _teams_at_idle_tables(movement: Movement, tables: int, round_number: int) -> dict[int, int]:
    """Return the team that marks each idle table, which is one with no match if there is any."""
    seatings = movement.in_round(round_number)
    numbers = set(range(1, tables + 1))
    idle = numbers - {each.table for each in seatings}
    resting = numbers - {team for each in seatings for team in numbers_at(each)}
    return dict(zip(sorted(idle - resting), sorted(resting - idle), strict=False))


def _entry_lines(movement: Movement, sets: SetNumbering, keeps_numbers: bool) -> Iterator[str]:
    if not keeps_numbers:
        movement, _ = renumber_from_one(movement, NAME)
    shape = movement.shape
    tables, phantom, sit_outs = fill_field(movement)
    if keeps_numbers:
        tables = max(tables, _highest_team(movement))
    grid = by_round_and_table(movement.seatings, NAME)
    if shape.has_matches and (excess := _beyond_the_limits(movement, sets)):
        raise InputError(f"{NAME} cannot hold {excess}. Write CSV or JSON instead.")
    yield _entry_name(movement)

    header = [_type_of(movement), tables, sets.size * sets.highest, sets.size, movement.rounds]
    if shape.changes_partners:
        header.append(len(movement.entrants))
    elif phantom:
        header.append(phantom.number + tables if phantom.line == "EW" else phantom.number)
    elif not shape.has_matches:
        header.append(0)
    yield ",".join(map(str, header))

    for table in range(1, tables + 1):
        numbers: list[int] = []
        for round_number in range(1, movement.rounds + 1):
            if seating := grid.get((round_number, table)):
                numbers += [*numbers_at(seating), sets.numbers[seating.boards]]
            elif (round_number, table) in sit_outs:
                numbers += [*sit_outs[round_number, table], 0]
            elif keeps_numbers:
                team = _teams_at_idle_tables(movement, tables, round_number).get(table, table)
                numbers += [team, team, 0]
            else:
                numbers += [table] * len(shape.seats) + [0]
        yield ",".join(map(str, numbers))


def _beyond_the_limits(section: Movement, sets: SetNumbering) -> str:
    """Return a phrase on the sizes that are too great for the teams program, if any are."""
    sizes = {
        "table": fill_field(section).tables,
        "round": section.rounds,
        "board": sets.size * sets.highest,
    }
    excess = [
        f"over {count(most, noun)} (this has {sizes[noun]})"
        for noun, most in MOST_IN_A_SECTION.items()
        if sizes[noun] > most
    ]
    if sets.size > MOST_BOARDS_A_ROUND:
        excess.append(f"over {MOST_BOARDS_A_ROUND} boards a round (this has {sets.size})")
    return listed(excess, "or")


def _type_of(movement: Movement) -> int:
    shape = movement.shape
    if shape.has_matches:
        return TEAMS
    if shape.changes_partners:
        return INDIVIDUALS[0]
    if movement.winners == 2:
        return MITCHELL
    return SWITCHED_MITCHELL if _is_switched_mitchell(movement) else HOWELL


def _is_switched_mitchell(movement: Movement) -> bool:
    """Say whether a one-winner movement is a Mitchell, with or without arrow-switches.

    In a Mitchell, a line of pairs who start NS only ever meets the line who start EW. That can be
    true of a Howell too, so the NS line must also stay at their tables, or mostly stay NS. This
    gives each entry of EBUScore's own library its type, and there a Hesitation Mitchell is type 0.
    """
    in_ns_line: dict[int, bool] = {}
    for seating in movement.seatings:
        # A pair who sat out until now are in the line that their opponents are not in.
        if seating.ns not in in_ns_line:
            in_ns_line[seating.ns] = not in_ns_line.get(seating.ew, False)
        if seating.ew not in in_ns_line:
            in_ns_line[seating.ew] = not in_ns_line[seating.ns]
        if in_ns_line[seating.ns] == in_ns_line[seating.ew]:
            return False
    stationary = {pair.number for pair in stationary_pairs(movement)}
    if all(pair in stationary for pair, is_ns in in_ns_line.items() if is_ns):
        return True
    unswitched = [seating for seating in movement.seatings if in_ns_line[seating.ns]]
    return 3 * len(unswitched) >= 2 * len(movement.seatings)


def _entry_name(movement: Movement) -> str:
    """Return the movement's name as one line of ASCII that cannot be taken for a row."""
    letters = unicodedata.normalize("NFKD", movement.name)
    name = "".join(map(_as_ascii, letters)).strip()
    lines = list(number_lines(name))
    if not lines:
        return f"{movement.tables}-table {movement.kind} movement"
    if lines[0].is_row:
        return "Movement_" + name.replace(" ", "_")
    return name


def _as_ascii(character: str) -> str:
    if unicodedata.combining(character):  # an accent, which has been parted from its letter
        return ""
    if " " <= character <= "~":
        return character
    return " " if character.isspace() else "?"


def notices(movement: Movement) -> list[str]:
    """Return what writing changes in the movement."""
    sets = number_sets(movement, NAME)
    messages = list(sets.notices)
    sections = split_into_sections(movement)
    numbers = sorted({each.section for each in movement.seatings})
    for number, section in zip(numbers, sections, strict=True):
        own: list[str] = []
        if not _keeps_numbers(movement):
            section, own = renumber_from_one(section, NAME)
        if own:
            own += names_by_number(section)
        if phantom := fill_field(section).phantom:
            own.append(f"The half table is written in full, with {phantom} as the missing pair.")
        if excess := _beyond_the_limits(section, sets):
            own.append(
                f"{NAME} may refuse it. Its teams program cannot hold {excess}, and its other "
                "programs may have the same limits."
            )
        messages += (f"Section {number}: {each}" if len(sections) > 1 else each for each in own)
    name = _entry_name(movement)
    if len(sections) > 1:
        messages.append(f"Each of the {len(sections)} sections is written as an entry of its own.")
    elif movement.name and name != movement.name:
        messages.append(f"{NAME} names are plain text, so this one is written as {name}.")
    if movement.kind == "teams" and any(each.ns == each.ew for each in movement.seatings):
        messages.append(f"In {NAME}, a team that meets itself marks an idle table.")
    return [*messages, _where_to_paste(movement)]


def _where_to_paste(movement: Movement) -> str:
    """Say which file takes the entry. Teams, pairs and individuals each have their own program."""
    if movement.shape.has_matches:
        return "Paste it at the end of the teams program's TSUserMovements.txt."
    if movement.shape.changes_partners:
        return "Paste it at the end of the individual program's file of user movements."
    return (
        "Paste it at the end of the pairs program's file of user movements, which is probably "
        "PSUserMovements.txt."
    )
