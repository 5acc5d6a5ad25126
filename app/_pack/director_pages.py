"""The director's own pages: the sheet, the listing and the matrix for IMPs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import TypeVar

from movesmith._pack.cards import pair_title
from movesmith._pack.section import Section
from movesmith._pack.session import PackSession
from movesmith._pack.timetable import stanza_times, stanzas
from movesmith._text.event_words import EIGHTS_NUMBERING
from movesmith._text.guides import guides_for
from movesmith._text.set_out import set_out_lines
from movesmith._text.summary import arrangements, details, essentials, scorer_rows
from movesmith.models.check.facts import facts_of
from movesmith.models.check.matches import matches
from movesmith.models.movement import itineraries, numbers_at
from movesmith.models.shape import Unit, shape_of
from movesmith.models.words import listed, numbered, sentence, span

GUIDE_COLUMNS, MATRIX_COLUMNS, LISTING_ROWS = 19, 20, 24  # as many as fit a page
LONGEST_FACT = 200  # characters
Item = TypeVar("Item")


def sheet(event: PackSession, section: Section) -> dict[str, object]:
    movement, moves = section.entered, section.moves
    # A later section's copies have high numbers, which are not how many it has.
    counted = replace(facts_of(movement), copies=len(moves.copies))
    facts = [
        *([("Movement", event.movement_name)] if event.title != event.movement_name else []),
        *essentials(movement, counted)[:1],
        *event.whole[:1],
        *essentials(movement, counted)[1:],
        *scorer_rows(movement),
        *arrangements(movement, counted),
        ("Director", _best_seat(section)),
        *(
            (name, _in_brief(name, fact))
            for name, fact in details(movement, counted)
            if not event.session
        ),
        *((name, _in_brief(name, fact)) for name, fact in event.whole[1:]),
    ]
    return {
        "facts": facts,
        "set_out": _set_out(event, section),
        "calls": [(each.when, each.text, each.odd) for each in section.calls],
        "guides": [
            {"title": each.title, "sentences": each.sentences, "grids": _grids(each.rows)}
            for each in guides_for(moves)
        ],
        "timetable": _timetable(event),
        "names": [
            (f"{each.direction or ''} {each.number}".strip(), each.name)
            for each in movement.entrants
            if each.name
        ],
    }


def _in_brief(name: str, fact: str) -> str:
    """A long list of those who never meet would push the calls off the page."""
    return fact.split(";")[0] if name == "Opponents" and len(fact) > LONGEST_FACT else fact


def _set_out(event: PackSession, section: Section) -> list[str]:
    lines = [
        *event.warnings,
        *[EIGHTS_NUMBERING] * (section.entered.team_size > 4),
        *set_out_lines(section.moves),
    ]
    if event.sections[1:] and event.copies > 1:
        copies = numbered("copy", section.moves.copies, plural="copies")
        lines.insert(0, f"Of the {event.copies} identical copies, this section uses {copies}.")
    if section.stands and section.moves.from_home and not section.duplicated:
        lines.append("No team deals the boards on a stand, so have those dealt beforehand.")
    kind = "the assembly table " if section.moves.partitions else ""
    if places := [f"stand {each.letter} is {kind}{each.place}" for each in section.stands]:
        lines.append(sentence(f"on the cards, {'; '.join(places)}"))
    return lines


def _best_seat(section: Section) -> str:
    """A seat that does not move: where the movement most needs watching, or else is quietest."""
    partners = Counter(
        table
        for table in section.tables
        for _ in {tuple(section.sharers(number, table)) for number in section.rounds} - {()}
    )
    fed = {table for stand in section.stands for table in stand.leg.end}
    visited = {pair: section.visited(pair) - {0} for pair in section.seats}

    def merit(pair: Unit) -> tuple[int, bool, bool, bool, bool]:
        table, route = (
            min(visited[pair]),
            itineraries(section.moves.players or section.moves.schedule).get(pair, ()),
        )
        # A pair who are renumbered, or miss several rounds, are there by somebody's wish.
        is_free = (pair.number == table or not pair.line) and len(route) + 1 >= len(section.rounds)
        return -len(visited[pair]), is_free, partners[table] > 2, table in fed, not partners[table]

    pair = max(section.seats, key=merit)
    _, _, roving_share, by_stand, _ = merit(pair)
    if len(tables := visited[pair]) > 1:
        unit = shape_of(section.movement).unit
        return f"no {unit} stays at one table; if you play, {pair} visits as few as any"
    why = ", which shares with one table after another" * roving_share or (
        ", where you can watch the stand" * by_stand
    )
    return f"if you play, be {pair} and stay at table {min(tables)}{why}"


def _timetable(event: PackSession) -> dict[str, object]:
    play = listed(map(stanza_times, stanzas(event.slots)))
    return {
        "summary": f"Play: {play}" + ("." if event.on_the_clock else ", counting from the start."),
        "slots": [(f"Round {s.round}" if s.round else "Break", s.times) for s in event.slots],
    }


def _grids(rows: Sequence[Sequence[object]]) -> list[list[list[str]]]:
    """Columns that do not fit go below, beside the first again."""
    return [
        [[str(row[column]) for column in (0, *columns)] for row in rows]
        for columns in _chunks(range(1, len(rows[0]) if rows else 0), GUIDE_COLUMNS)
    ]


def listing(section: Section) -> Iterator[dict[str, object]]:
    movement = section.movement
    copies = len({seating.copy for seating in movement.seatings}) > 1
    for number in range(1, movement.rounds + 1):
        rows = [
            [
                f"{s.table}{('', 'a', 'b')[s.part]}",
                *map(str, numbers_at(s)),
                span(s.first_board, s.last_board) + "*" * s.void,
            ]
            + [str(s.copy)] * copies
            for s in movement.in_round(number)
        ]
        idle = section.idle(number) if number in section.rounds else []
        notes = [
            *(["* Void."] if any(each.void for each in movement.in_round(number)) else []),
            *([f"Sitting out: {', '.join(map(pair_title, idle))}."] if idle else []),
            *(
                ["A break follows."]
                if number in movement.breaks and number in section.rounds_with_a_move
                else []
            ),
        ]
        chunks = _chunks(rows, LISTING_ROWS) or [[]]
        for chunk in chunks:
            yield {
                "title": f"Round {number}" + " (played)" * (number <= section.played),
                "rows": [
                    ["Table", *shape_of(movement).initials, "Boards"] + ["Copy"] * copies,
                    *chunk,
                ],
                "note": " ".join(notes) if chunk is chunks[-1] else "",
            }


def matrix(section: Section) -> Iterator[dict[str, object]]:
    """A row for each team, with a blank for each match that it plays. Nothing for pairs."""
    teams = section.entered.entrants if shape_of(section.entered).has_matches else ()
    meetings = {frozenset(match.teams) for match in matches(section.entered)}
    for others in _chunks([team.number for team in teams], MATRIX_COLUMNS):
        yield {
            "against": others,
            "rows": [
                (team.number, team.name, [{team.number, other} in meetings for other in others])
                for team in teams
            ],
        }


def _chunks(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    """As few as will do, and of about one size."""
    size = ceil(len(items) / ceil(len(items) / most)) if items else 1
    return [items[start : start + size] for start in range(0, len(items), size)]
