"""EBUScore's libraries: for each movement a name, a header, and a line for each table."""

import unicodedata
from collections.abc import Iterator
from functools import partial

from movesmith.formats import sets
from movesmith.formats.build import MOST_TABLES, build_movement
from movesmith.formats.entries import Held, attempt
from movesmith.formats.hints import Hints
from movesmith.formats.remarks import assumption, warning
from movesmith.formats.scorers import phantoms
from movesmith.formats.scorers.number_lines import NumberLine, number_lines, whole
from movesmith.models.errors import InputError, place, require_whole
from movesmith.models.maximums import HIGHEST_ROUND, LONGEST_ROUND
from movesmith.models.movement import Movement, Seating, numbers_at, stationary_pairs
from movesmith.models.sections import apart
from movesmith.models.shape import Kind, Unit, shape_of
from movesmith.models.words import count

NAME = "EBUScore"
HOWELL, MITCHELL, SWITCHED_MITCHELL, TEAMS, LAST_TYPE = 0, 1, 2, 5, 7
INDIVIDUALS = (3, 4)
HEADER = "type,tables,boards,boards_per_round,rounds"


def is_header(line: NumberLine) -> bool:
    return len(line.cells) in (5, 6) and line.is_whole


def read(lines: list[NumberLine], hints: Hints) -> list[Held]:
    return [attempt(name, partial(_movement, name, rows, hints)) for name, rows in _entries(lines)]


def _entries(lines: list[NumberLine]) -> Iterator[tuple[str, list[NumberLine]]]:
    """Each name with its header and rows. Blank lines are not relied on: pasting loses them."""
    name = ""
    rows: list[NumberLine] = []
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        is_row = line.is_row and not (following and _is_name(line, following))
        if rows and (not is_row or _starts_unnamed(rows, line)):
            yield name, rows
            name, rows = "", []
        if is_row:
            rows.append(line)
        else:
            name = line.title
    if rows:
        yield name, rows


def _is_name(line: NumberLine, following: NumberLine) -> bool:
    """Such as '7-6-4' or '12 x 2', just above a header."""
    typed_as_a_row = line.is_whole and len(line.cells) >= 3 and "-" not in line.text
    return not typed_as_a_row and len(line.cells) < 6 and is_header(following)


def _starts_unnamed(rows: list[NumberLine], line: NumberLine) -> bool:
    full = is_header(rows[0]) and rows[0].cells[1] == str(len(rows) - 1)
    set_apart = line.number > rows[-1].number + 1 or len(line.cells) != len(rows[-1].cells)
    return full and set_apart and is_header(line)


def _movement(name: str, lines: list[NumberLine], hints: Hints) -> Movement:
    header, *rows = lines
    with place(f"line {header.number}"):
        type_, boards, size, rounds, missing = _header(header, len(rows))
    cell = "n,s,e,w,set" if type_ in INDIVIDUALS else "ns,ew,set"
    seatings = [s for t, row in enumerate(rows, 1) for s in _table(t, row, rounds, size, cell)]
    kind: Kind = "teams" if type_ >= TEAMS or missing is None else "pairs"
    notes = []
    if type_ in INDIVIDUALS:  # whose sixth field is the number of players
        kind, players = "individual", len({n for each in seatings for n in numbers_at(each)})
        if missing and missing != players:
            what = f"the header says {count(missing, 'player')}, but {players} have seats"
            notes.append(warning(header.number, what))
    if kind == "teams" and type_ < TEAMS:
        notes.append(
            assumption(f"Its header has five fields, so it is teams, despite type {type_}.")
        )
    if (hints.kind or kind) == "teams" and any(each.ns == each.ew for each in seatings):
        seatings = [each for each in seatings if each.ns != each.ew]
        notes.append(assumption("A team listed against itself marks an idle table."))
    if (highest := max((each.last_board for each in seatings), default=0)) != boards:
        what = f"the header says {count(boards, 'board')}, but the sets run up to board {highest}"
        notes.append(warning(header.number, what))
    winners = 2 if type_ == MITCHELL or kind == "teams" else 1
    if missing and kind == "pairs":
        line = "" if winners == 1 else "NS" if missing <= len(rows) else "EW"
        phantom = Unit(1, line, missing - len(rows) * (line == "EW"))
        seatings, note = phantoms.without(seatings, phantom, "The header")
        notes.append(note)
    with place(f"line {header.number}"):
        return build_movement(seatings, hints, name=name, kind=kind, winners=winners, remarks=notes)


def _header(line: NumberLine, rows: int) -> tuple[int, int, int, int, int | None]:
    if len(line.cells) not in (5, 6):
        raise InputError(f"an entry must start with {HEADER}. Mend that line, or the one above.")
    type_, tables, boards, size, rounds, *missing = map(whole, line.cells)
    require_whole("the type", type_, 0, LAST_TYPE)
    require_whole("the number of tables", tables, 1, MOST_TABLES)
    require_whole("the boards per round", size, 1, LONGEST_ROUND)
    require_whole("the number of rounds", rounds, 1, HIGHEST_ROUND)
    if rows != tables:
        raise InputError(
            f"the header says {count(tables, 'table')}, but has "
            f"{count(rows, 'row')} under it. Give one row for each table."
        )
    return type_, boards, size, rounds, missing[0] if missing else None


def _table(table: int, row: NumberLine, rounds: int, size: int, cell: str) -> list[Seating]:
    wide = len(cell.split(","))
    with place(f"line {row.number}"):
        numbers = [whole(cell) for cell in row.cells]
        if len(numbers) != wide * rounds:
            raise InputError(
                f"table {table} has {len(numbers)} numbers, where {count(rounds, 'round')} "
                f"need {wide * rounds}. Give {cell} for each round."
            )
        cells = enumerate((numbers[at : at + wide] for at in range(0, len(numbers), wide)), 1)
        return [sets.on_set(n, table, *each, size) for n, each in cells if all(each)]


def write(movement: Movement) -> bytes:
    """An entry for each section. A library may end with no blank line, so this starts with one."""
    numbering = sets.numbering(movement, NAME)
    lines = ["", *(line for part in apart(movement) for line in (*_entry(part, numbering), ""))]
    return "".join(f"{line}\r\n" for line in lines).encode("ascii")


def _entry(movement: Movement, numbering: sets.Numbering) -> Iterator[str]:
    movement, _ = phantoms.consecutive(movement, NAME)
    tables, phantom, sit_outs = phantoms.filled(movement)
    seated = sets.by_place(movement.seatings, NAME)
    boards = numbering.size * max(numbering.sets.values())
    header = [_type(movement), tables, boards, numbering.size, movement.rounds]
    missing = phantom.number + tables * (phantom.line == "EW") if phantom else 0
    missing = len(movement.entrants) if shape_of(movement).changes_partners else missing
    yield _name(movement)
    yield ",".join(map(str, header if movement.kind == "teams" else [*header, missing]))

    def cell(number: int, table: int) -> tuple[int, ...]:
        if seating := seated.get((number, table)):
            return *numbers_at(seating), numbering.sets[seating.boards]
        return *sit_outs.get((number, table), [table] * len(shape_of(movement).seats)), 0

    for table in range(1, tables + 1):
        yield ",".join(str(n) for at in range(1, movement.rounds + 1) for n in cell(at, table))


def _type(movement: Movement) -> int:
    if movement.kind == "teams":
        return TEAMS
    if shape_of(movement).changes_partners:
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


def _name(movement: Movement) -> str:
    """One line of ASCII that cannot be taken for a row."""
    letters = (
        c for c in unicodedata.normalize("NFKD", movement.name) if not unicodedata.combining(c)
    )
    name = "".join(c if " " <= c <= "~" else " " if c.isspace() else "?" for c in letters).strip()
    if not (lines := number_lines(name)):
        return f"{movement.tables}-table {movement.kind} movement"
    return "Movement_" + name.replace(" ", "_") if lines[0].is_row else name


def notices(movement: Movement) -> list[str]:
    found = sets.numbering(movement, NAME).notices
    for section in (sections := apart(movement)):
        section, renumbered = phantoms.consecutive(section, NAME)
        found += renumbered
        if phantom := phantoms.filled(section).phantom:
            found.append(f"The half table is written in full, with {phantom} as the missing pair.")
    if len(sections) > 1:
        found.append(f"Each of the {len(sections)} sections is written as an entry of its own.")
    elif movement.name and _name(movement) != movement.name:
        found.append(f"{NAME} names are plain text, so this one is written as {_name(movement)}.")
    if movement.kind == "teams" and any(each.ns == each.ew for each in movement.seatings):
        found.append(f"In {NAME}, a team that meets itself marks an idle table.")
    return found
