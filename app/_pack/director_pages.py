"""Gathers the director's own pages: the sheet, the listing and the matrix for IMPs.

Each is returned as plain data, which `sheet.typ` prints. The web page shows the sheet's calls too.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple, TypeVar

from movesmith._pack.card_parts import pair_title, printed_number
from movesmith._pack.section import Section
from movesmith._pack.session import PackSession
from movesmith._pack.timetable import stanza_times, stanzas
from movesmith._text.fixture_list import Who
from movesmith._text.guides import guides_for
from movesmith._text.schedule import table_label
from movesmith._text.set_out import set_out_lines
from movesmith._text.sharing import where_sharers_start
from movesmith._text.starting_list import has_names
from movesmith._text.summary import (
    Rows,
    arrangements,
    details,
    essentials,
    scorer_rows,
    units_that_must_stay,
)
from movesmith.models.check.facts import facts_of
from movesmith.models.check.matches import matches
from movesmith.models.fixtures import fixtures_of, is_a_league
from movesmith.models.limits import wishes_in
from movesmith.models.movement import Movement, Seating, units_at
from movesmith.models.shape import Unit, shape_of
from movesmith.models.wishes import named_in
from movesmith.models.words import count, listed, numbered, sentence, span

# These are as many as fit a page.
GUIDE_COLUMNS = 19
MATRIX_COLUMNS = 20
LISTING_ROWS = 24
# In characters. A longer list of those who never meet would push the calls off the page.
LONGEST_OPPONENTS = 200

Item = TypeVar("Item")


def sheet(session: PackSession, section: Section) -> dict[str, object]:
    """Return the director's sheet for one section."""
    return {
        "facts": _facts(session, section),
        "set_out": _set_out(session, section),
        "calls": [(each.when, each.text, each.odd) for each in section.calls],
        "guides": [
            {"title": each.title, "sentences": each.sentences, "grids": grids_of(each.rows)}
            for each in guides_for(section.briefing)
        ],
        "timetable": _timetable(session),
        "names": [
            (f"{each.direction or ''} {each.number}".strip(), each.name)
            for each in section.movement.entrants
            if each.name
        ],
    }


def _facts(session: PackSession, section: Section) -> Rows:
    movement = section.movement
    # A later section's copies have high numbers, which are not how many it has.
    facts = replace(facts_of(movement), copies=len(section.copies))
    field, *other_essentials = essentials(movement, facts)
    rows = []
    if session.title != session.movement_name:
        rows.append(("Movement", session.movement_name))
    rows.append(field)
    if session.is_one_of_several:
        sessions = count(session.whole_event.sessions, "session")
        rows.append(("Event", f"{sessions}, of which this is session {session.number}"))
    rows += [
        *other_essentials,
        *scorer_rows(movement, session.options.scorer),
        *arrangements(movement, facts, is_a_session=session.is_one_of_several),
    ]
    rows.append(_director_row(session, section))
    if session.is_one_of_several:
        in_all = details(session.whole_event, session.event_facts)
        return rows + [(f"{label}, in all", text) for label, text in in_all]
    return rows + details(movement, facts, longest_opponents=LONGEST_OPPONENTS)


def _director_row(session: PackSession, section: Section) -> tuple[str, str]:
    return "Director", sentence(_best_seat(section, session))


def notes_for_the_director(session: PackSession, section: Section) -> Rows:
    """Return the sheet's facts that the page shows with the calls, having shown the rest above."""
    return [*scorer_rows(section.movement, session.options.scorer), _director_row(session, section)]


def _set_out(session: PackSession, section: Section) -> list[str]:
    lines = []
    if len(session.sections) > 1 and session.copies > 1:
        copies = numbered("copy", section.copies, plural="copies")
        lines.append(f"Of the {session.copies} identical copies, this section uses {copies}.")
    lines += session.warnings
    lines += _matches_by_name(session, section)
    lines += set_out_lines(section.briefing, session.number)
    lines += _start_of_sharing(section)
    if section.partitions:
        parts = [f"{numbered('table', each)} on copy {c}" for c, each in section.partitions.items()]
        lines.append(f"The partitions are {listed(parts)}. Each stand is an assembly table.")
    if session.changes_of_line:
        lines.append(" ".join(session.changes_of_line))
    return lines


def _matches_by_name(session: PackSession, section: Section) -> list[str]:
    """Say who play whom on a league night, since the set-out and the calls go by numbers."""
    if not (is_a_league(session.whole_event) and has_names(section.movement)):
        return []
    teams = {each.number: Who(str(each.number), each.name) for each in section.movement.entrants}
    said = [
        f"{teams[each.home].in_full} v {teams[each.away].in_full}"
        for each in fixtures_of(session.whole_event)
        if (each.session, each.section) == (session.number, section.number)
    ]
    return [f"Who plays whom: {'; '.join(said)}."] if said else []


def _start_of_sharing(section: Section) -> list[str]:
    """Say how three or more tables begin on one set, if the whole room plays it."""
    if section.played:
        return []
    lines = where_sharers_start(section.movement, 1, fewest=3)
    if lines and section.has_round_zero and not section.duplicated:
        lines.append("Share the boards out among those tables to be dealt, so that no team waits.")
    return lines


class _SeatMerits(NamedTuple):
    """These say how well a pair's place suits a playing director, the weightiest first."""

    is_free: bool  # it is not kept for a wish, or for somebody who cannot move
    few_tables: int  # the number of tables visited, negated
    is_ordinary: bool  # its number is its table's, and it sits out no more than once
    shares_with_many: bool
    is_by_a_stand: bool
    never_shares: bool


def _best_seat(section: Section, session: PackSession) -> str:
    """Suggest a seat that does not move: where most needs watching, or else where it is quiet."""
    visited = {pair: section.visited(pair) for pair in section.seats}
    sit_outs = Counter(pair for number in section.rounds for pair in section.idle(number))
    by_a_stand = {stand.end for stand in section.stands}
    different_sharers = {
        table: len({tuple(section.sharers(number, table)) for number in section.rounds} - {()})
        for table in (*section.tables, section.half_table)
    }

    wishes = wishes_in(session.whole_event.limits, section.number)
    spoken_for = named_in(each for each in wishes if each.kind in ("stay", "away"))

    must_stay = units_that_must_stay(section.movement)

    def merits(pair: Unit) -> _SeatMerits:
        table = min(visited[pair])
        # Where a file has kept no wishes, a pair who are renumbered or miss rounds show one.
        is_named = any(who.includes(pair) for who in spoken_for)
        is_renumbered = pair.line != "" and pair.number != table
        return _SeatMerits(
            is_free=not (is_named or pair in must_stay),
            few_tables=-len(visited[pair]),
            is_ordinary=not is_renumbered and sit_outs[pair] <= 1,
            shares_with_many=different_sharers[table] > 2,
            is_by_a_stand=table in by_a_stand,
            never_shares=different_sharers[table] == 0,
        )

    pair = max(section.seats, key=merits)
    name = f"pair {printed_number(pair)}" if pair.member else str(pair)
    if len(visited[pair]) > 1:
        unit = section.movement.shape.unit
        why = f"no {unit} stays at one table"
        if any(len(tables) == 1 for tables in visited.values()):
            why = "the places that stay at one table are taken"
        return f"{why}; if you play, {name} visits as few as any"
    advice = f"if you play, be {name} and stay at table {min(visited[pair])}"
    if merits(pair).shares_with_many:
        return f"{advice}, which shares with one table after another"
    if merits(pair).is_by_a_stand:
        return f"{advice}, where you can watch the stand"
    return advice


def _timetable(session: PackSession) -> dict[str, object]:
    play = listed(map(stanza_times, stanzas(session.slots)))
    if not session.has_start_time:
        play += ", counting from the start"
    slots = []
    for slot in session.slots:
        name = f"Round {slot.round}" if slot.round else "Break"
        slots.append({"name": name, "times": slot.times, "is_break": not slot.round})
    return {"summary": f"Play: {play}.", "slots": slots}


def grids_of(rows: Sequence[Sequence[object]]) -> list[list[list[str]]]:
    """Split a guide that is too wide for the page into grids, each with the first column again."""
    if not rows:
        return []
    grids = []
    for columns in _split_evenly(range(1, len(rows[0])), GUIDE_COLUMNS):
        grids.append([[str(row[column]) for column in (0, *columns)] for row in rows])
    return grids


def listing(section: Section) -> Iterator[dict[str, object]]:
    """Yield a block of the round-by-round listing for each round, or several in a large room."""
    movement = section.movement
    with_copy = len({seating.copy for seating in movement.seatings}) > 1
    headings = ["Table", *movement.shape.initials, "Boards"]
    if with_copy:
        headings.append("Copy")
    for number in range(1, movement.rounds + 1):
        title = f"Round {number} (played)" if number <= section.played else f"Round {number}"
        rows = [
            _listing_row(movement, each, with_copy=with_copy) for each in movement.in_round(number)
        ]
        *earlier, last = _split_evenly(rows, LISTING_ROWS) or [[]]
        for block in earlier:
            yield {"title": title, "rows": [headings, *block], "note": ""}
        yield {"title": title, "rows": [headings, *last], "note": _listing_note(section, number)}


def _listing_row(movement: Movement, seating: Seating, *, with_copy: bool) -> list[str]:
    boards = span(seating.first_board, seating.last_board)
    if seating.void:
        boards += "*"
    numbers = [str(printed_number(each)) for each in units_at(movement, seating)]
    row = [table_label(seating), *numbers, boards]
    if with_copy:
        row.append(str(seating.copy))
    return row


def _listing_note(section: Section, number: int) -> str:
    notes = []
    if any(each.void for each in section.movement.in_round(number)):
        notes.append("* Void.")
    if number in section.rounds and (idle := section.idle(number)):
        notes.append(f"Sitting out: {', '.join(map(pair_title, idle))}.")
    if number in section.movement.breaks and number in section.rounds_with_a_move:
        notes.append("A break follows.")
    return " ".join(notes)


def matrix(section: Section) -> Iterator[dict[str, object]]:
    """Yield the pages of the chart for IMPs, which only teams have.

    It has a row for each team, with a blank for each match that the team plays.
    """
    if not shape_of(section.movement).has_matches:
        return
    teams = section.movement.entrants
    meetings = {frozenset(match.teams) for match in matches(section.movement)}
    for others in _split_evenly([team.number for team in teams], MATRIX_COLUMNS):
        yield {
            "against": others,
            "rows": [
                (team.number, team.name, [{team.number, other} in meetings for other in others])
                for team in teams
            ],
        }


def _split_evenly(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    """Split the items into as few runs of up to `most` as will do, all of about one size."""
    if not items:
        return []
    runs = ceil(len(items) / most)
    size = ceil(len(items) / runs)
    return [items[start : start + size] for start in range(0, len(items), size)]
