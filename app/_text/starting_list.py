"""Works out the starting list, which tells everybody their number and where to sit down.

The terminal, the pack and the page all show the tables that are made here. They go on the wall, so
they never show anybody's strength, unless that is only the letter of a stratum.
"""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from movesmith._text.event_words import number_on_card
from movesmith._text.layout import grid, section, stacked
from movesmith.models.entrants import Entrant
from movesmith.models.movement import (
    Movement,
    Seating,
    entrants_still_here,
    itineraries,
    rounds_in_history,
    units_at,
    units_of,
)
from movesmith.models.sessions import split_into_sessions
from movesmith.models.shape import Unit
from movesmith.models.words import capital, numbered

TITLE = "Starting list"
# Unicode does not take these letters apart into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)


class StartingTable(NamedTuple):
    """A StartingTable is one list: everybody by name, or one section by table."""

    order: str  # "by name" or "by table"
    label: str  # such as "Session 2, Section 1", if there are several
    rows: list[list[str]]  # the first is the headings

    @property
    def title(self) -> str:
        return f"{TITLE} {self.order}"


class _Start(NamedTuple):
    """A _Start is where a pair or a player first sits, or where a team has its home."""

    entrant: Entrant
    number: str  # as the cards give it
    section: int
    table: int | None  # None, for somebody who sits out
    seat: str  # which is empty for a team
    notes: str


def has_names(movement: Movement) -> bool:
    return any(each.name for each in movement.entrants)


def starting_tables(event: Movement) -> list[StartingTable]:
    """Return the lists for each session that is not yet over, or none if nobody has a name.

    Sessions in which everybody starts in the same place share their lists.
    """
    if not has_names(event):
        return []
    alike: list[tuple[list[int], list[StartingTable]]] = []
    for number, session in enumerate(split_into_sessions(event), 1):
        if session.history == session.rounds and event.history < event.rounds:
            continue
        tables = tables_for_round(session, rounds_in_history(session) + 1)
        if alike and alike[-1][1] == tables:
            alike[-1][0].append(number)
        else:
            alike.append(([number], tables))
    if event.sessions == 1:
        return alike[0][1]
    return [
        table._replace(label=_joined(numbered("Session", numbers), table.label))
        for numbers, tables in alike
        for table in tables
    ]


def tables_for_round(session: Movement, first_round: int = 1) -> list[StartingTable]:
    """Return the list by name, and then each section's list by table, as play begins that round."""
    starts = list(_starts(session, first_round))
    sections = sorted({each.section for each in starts})
    when = f"Round {first_round}" if first_round > 1 else ""

    by_name = sorted(starts, key=lambda each: _alphabetical(each.entrant.name))
    who, where, about = _columns(session, by_name)
    if len(sections) > 1:
        who["Section"] = [str(each.section) for each in by_name]
    tables = [StartingTable("by name", when, _rows(who | where | about))]

    for number in sections:
        by_table = [each for each in starts if each.section == number]
        by_table.sort(key=lambda each: _in_the_room(session, each))
        who, where, about = _columns(session, by_table)
        label = _joined(f"Section {number}" if len(sections) > 1 else "", when)
        rows = _rows(where | dict(reversed(who.items())) | about)
        tables.append(StartingTable("by table", label, rows))
    return tables


def starting_list_lines(tables: Iterable[StartingTable]) -> list[str]:
    """Return the lists as one block of plain text."""
    return stacked(
        section(f"{each.title} ({each.label})" if each.label else each.title, _grid(each.rows))
        for each in tables
    )


def _grid(rows: list[list[str]]) -> list[str]:
    """Align the rows, each on one line, whatever white space a name holds."""
    return grid([[" ".join(cell.split()) for cell in row] for row in rows], left=True)


def _starts(session: Movement, first_round: int) -> Iterator[_Start]:
    routes = {
        unit: [each for each in route if each.round >= first_round]
        for unit, route in itineraries(session).items()
    }
    shape = session.shape
    for entrant in entrants_still_here(session):
        units = units_of(session, entrant)
        staying = [unit for unit in units if len({each.table for each in routes[unit]}) <= 1]
        # A team's home is where its NS pair sit, so that pair stand for the team.
        for unit in units[:1] if shape.home_tables else units:
            route = routes[unit]
            notes = _absence(session, unit, route, first_round)
            table, seat = None, ""
            if route and shape.home_tables:
                table = route[0].table
                if session.pre_dealt and routes[units[1]]:
                    notes.append(f"EW start at table {routes[units[1]][0].table}")
            elif route and route[0].round == first_round:
                table, seat = route[0].table, _seat(session, route[0], unit)
            if entrant.stationary and unit in staying:
                notes.append("stationary")
            elif entrant.stationary and not staying:
                notes.append("asked to stay, but has to move")
            yield _Start(
                entrant=entrant,
                number=f"{entrant.direction or ''} {number_on_card(unit.number, unit.member)}",
                section=route[0].section if route else entrant.section,
                table=table,
                seat=seat,
                notes=capital("; ".join(notes)),
            )


def _seat(session: Movement, seating: Seating, unit: Unit) -> str:
    return session.shape.seats[units_at(session, seating).index(unit)]


def _absence(
    session: Movement, unit: Unit, route: Sequence[Seating], first_round: int
) -> list[str]:
    """Return the notes for somebody who does not play in the first round."""
    if session.swiss and not route and unit.number in dict(session.swiss.withdrawn):
        return ["withdrawn"]
    is_late = session.swiss and unit.number in dict(session.swiss.joined)
    if is_late and not (route and route[0].round == first_round):
        return ["joins late"]
    if not route:
        return ["has a bye" if session.shape.has_matches else "sits out"]
    first = route[0]
    if first.round == first_round:
        return []
    rounds = numbered("round", range(first_round, first.round))
    if session.shape.home_tables:
        return [f"has a bye in {rounds}"]
    return [
        f"sits out {rounds}",
        f"then plays at table {first.table}, {_seat(session, first, unit)}",
    ]


_Columns = dict[str, list[str]]  # the cells under each heading


def _columns(session: Movement, starts: Sequence[_Start]) -> tuple[_Columns, _Columns, _Columns]:
    """Return the columns that say who, those that say where, and those that say anything else."""
    shape = session.shape
    noun = shape.entrant if shape.home_tables else shape.unit
    who = {
        "Name": [each.entrant.name for each in starts],
        capital(noun): [each.number.strip() for each in starts],
    }
    where = {
        "Home table" if shape.home_tables else "Table": [str(each.table or "") for each in starts],
        "Seat": [each.seat for each in starts],
    }
    strengths = [each.entrant.strength for each in starts]
    about = {
        "Side": [each.entrant.side for each in starts],
        "Stratum": [each if isinstance(each, str) else "" for each in strengths],
        "Notes": [each.notes for each in starts],
    }
    return who, where, about


def _rows(columns: _Columns) -> list[list[str]]:
    """Return the headings and the rows, without any column that has nothing in it."""
    filled = [[heading, *cells] for heading, cells in columns.items() if any(cells)]
    return [list(row) for row in zip(*filled, strict=True)]


def _in_the_room(session: Movement, start: _Start) -> tuple[bool, int, int]:
    """Order seats by table, and put those who sit out last."""
    seat = session.shape.seats.index(start.seat) if start.seat else 0
    return start.table is None, start.table or 0, seat


def _alphabetical(name: str) -> tuple[bool, list[str]]:
    """Order names without regard to case, accents or punctuation, and put the nameless last."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN_LETTERS)
    return not name, "".join(each for each in letters if each.isalnum() or each.isspace()).split()


def _joined(*labels: str) -> str:
    return ", ".join(filter(None, labels))
