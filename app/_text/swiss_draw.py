"""Words the draw for a round of a Swiss, to be read out or pinned up."""

from collections import defaultdict
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from movesmith._text.event_words import SWAP_HALF_WAY, triangle_in_words
from movesmith._text.layout import grid, page, paragraphs
from movesmith._text.sharing import shared_tables, sharers_in_words, where_sharers_start
from movesmith._text.starting_list import (
    StartingTable,
    has_names,
    starting_list_lines,
    tables_for_round,
)
from movesmith.models import words
from movesmith.models.check.facts import resting_teams
from movesmith.models.check.sharing import pools
from movesmith.models.messages import say
from movesmith.models.movement import Movement, triangles
from movesmith.models.swiss_entrants import joining_in, rules_of


class Draw(NamedTuple):
    """A Draw is one round's pairings in words, for the terminal or the page."""

    title: str
    rows: list[list[str]]  # the first is the headings
    notes: list[str]
    starting_lists: list[StartingTable]  # for round 1, so that everybody can find their number


def last_draw(event: Movement, *, with_advice: bool = True) -> Draw:
    """Return the latest round's draw, with a row for each entrant so that each can find its own.

    The advice is for a director who is short of boards, and is no concern of the room's.
    """
    number = event.rounds
    names = {each.number: f"{each.number} {each.name}".strip() for each in event.entrants}
    if event.shape.has_matches:
        rows, notes = _rows_for_teams(event, names), list(_notes_for_teams(event))
    else:
        rows, notes = _rows_for_pairs(event, names), list(_notes_for_pairs(event))
    notes += _notes_for_all(event)
    if with_advice and not rules_of(event).copies:
        notes += _one_box_for_teams(event) if event.shape.has_matches else _fewer_copies(event)
    by_name = []
    if number == 1 and has_names(event):
        by_name = tables_for_round(event)[:1]
    return Draw(f"{event.name}: round {number}", rows, notes, by_name)


def _rows_for_teams(event: Movement, names: dict[int, str]) -> list[list[str]]:
    seatings = event.in_round(event.rounds)
    rows = [["Team", "Plays", "EW go to table", "Boards"]]
    for team in sorted({*(each.ns for each in seatings), *resting_teams(event, event.rounds)}):
        away = sorted((each for each in seatings if each.ew == team), key=lambda each: each.part)
        opponents = words.listed(names[each.ns] for each in away) or "a bye"
        tables = ", then ".join(str(each.table) for each in away)
        boards = words.number_list((b for each in away for b in each.boards), shortest_run=2)
        rows.append([names[team], opponents, tables, boards])
    return rows


def _rows_for_pairs(event: Movement, names: dict[int, str]) -> list[list[str]]:
    rows = {pair: ["", "", "sits out"] for pair in resting_teams(event, event.rounds)}
    for each in event.in_round(event.rounds):
        rows[each.ns] = [str(each.table), "NS", names[each.ew]]
        rows[each.ew] = [str(each.table), "EW", names[each.ns]]
    return [["Pair", "Table", "Sits", "Plays"], *([names[n], *rows[n]] for n in sorted(rows))]


def _notes_for_teams(event: Movement) -> Iterator[str]:
    number = event.rounds
    yield "NS stay at the table with their team's number."
    yield from _copies_for_teams(event)
    if groups := shared_tables(event, number):
        opponent = {each.table: each.ew for each in event.in_round(number) if not each.part}
        if all(len(each) == 2 and opponent.get(each[0]) == each[1] for each in groups):
            yield SWAP_HALF_WAY
        else:
            yield f"These tables pass one set of boards round: {sharers_in_words(groups)}."
            yield from where_sharers_start(event, number, fewest=3)
    if number in triangles(event):
        yield words.sentence(triangle_in_words(event, number))


def _copies_for_teams(event: Movement) -> Iterator[str]:
    """Say how many copies of the boards the matches take, and which tables have each."""
    seatings = event.in_round(event.rounds)
    tables_on = defaultdict(set)
    for each in seatings:
        tables_on[each.copy].add(each.table)
    copies = words.count(len(tables_on), "copy", "copies")
    boards = words.boards(sorted({board for each in seatings for board in each.boards}))
    yield f"This draw needs {copies} of {boards}."
    if any(len(tables) > 1 for tables in tables_on.values()) and len(tables_on) > 1:
        groups = sorted(sorted(tables) for tables in tables_on.values())
        places = "; ".join(words.number_list(tables) for tables in groups)
        yield f"Put a copy at tables {places}."


def _notes_for_pairs(event: Movement) -> Iterator[str]:
    """Say which boards are played, how many copies of them that takes, and where each goes."""
    seatings = event.in_round(event.rounds)
    boards = seatings[0].boards
    on_copies = [pool.tables for pool in pools(seatings)]
    copies = words.count(len(on_copies), "copy", "copies")
    yield f"Everybody plays {words.boards(boards)}. This draw needs {copies} of them."
    if len(on_copies) == len(seatings):
        yield "Each table has a copy to itself."
        return
    places = "; ".join(words.number_list(tables, shortest_run=2) for tables in on_copies)
    yield (
        f"Put {'a' if len(on_copies) > 1 else 'the'} copy at tables {places}. Tables that share "
        "a copy pass each board on when they have played it."
    )
    yield from where_sharers_start(event, event.rounds, fewest=2)


def _fewer_copies(event: Movement) -> Iterator[str]:
    seatings = event.in_round(event.rounds)
    fewest = ceil(len(seatings) / len(seatings[0].boards))
    if fewest < len(pools(seatings)):
        template = (
            "If you have fewer copies, it can be drawn again for as few as {}{copies:aside}, with "
            "more tables sharing."
        )
        yield say(template, words.count(fewest, "copy", "copies"), copies=fewest)


def _one_box_for_teams(event: Movement) -> Iterator[str]:
    if len({each.copy for each in event.in_round(event.rounds)}) > 1:
        yield (
            "If you have no copies, give each match that many boards of its own, whatever their "
            "numbers, to shuffle and deal. Only the tables of one match need the same hands."
        )


def _notes_for_all(event: Movement) -> Iterator[str]:
    number, noun, rules = event.rounds, event.shape.entrant, rules_of(event)
    if number > 1 and event.in_round(number - 1)[0].session < event.sessions:
        yield "The boards are dealt again for this round."
    if late := joining_in(event, number):
        yield f"Joining in this round: {words.numbered(noun, late)}."
        for each in event.entrants:
            if each.number in late and each.side:
                yield f"{words.capital(noun)} {each.number} plays for {each.side}."
        if number > 1 and (unscored := set(late) - dict(rules.totals).keys()):
            yield f"With no total, {words.numbered(noun, unscored)} went in mid-field."
    if rules.withdrawn:
        yield f"Withdrawn: {words.numbered(noun, dict(rules.withdrawn))}."


def draw_warnings(before: Movement | None, after: Movement) -> list[str]:
    """Return what was assumed of the entrants, and a warning if the totals seem to be old ones."""
    warnings = [each.message for each in after.remarks]
    if not before or after.rounds == before.rounds:
        return warnings
    if set(rules_of(after).totals) <= set(rules_of(before).totals):
        warnings.append(
            "No total has changed since the last draw. If these are old, draw this round again."
        )
    return warnings


def draw_text(event: Movement) -> str:
    """Return the latest round's draw as plain text."""
    title, rows, notes, starting_lists = last_draw(event)
    return page(
        [title], grid(rows, left=True), paragraphs(notes), starting_list_lines(starting_lists)
    )
