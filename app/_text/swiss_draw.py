"""Words the draw for a round of a Swiss, to be read out or pinned up."""

from typing import NamedTuple

from movesmith._text.event_words import SWAP_HALF_WAY, triangle_in_words
from movesmith._text.layout import grid, page, paragraphs
from movesmith._text.sharing import shared_tables, sharers_in_words
from movesmith.models import words
from movesmith.models.check.facts import resting_teams
from movesmith.models.movement import Movement, triangles


class Draw(NamedTuple):
    """A Draw is one round's pairings in words, for the terminal or the page."""

    title: str
    rows: list[list[str]]  # the first is the headings
    notes: list[str]


def last_draw(event: Movement) -> Draw:
    """Return the latest round's draw, with a row for each team so that each can find its own."""
    number = event.rounds
    seatings = event.in_round(number)
    names = {each.number: f"{each.number} {each.name}".strip() for each in event.entrants}
    rows = [["Team", "Plays", "EW go to table", "Boards"]]
    for team in sorted({*(each.ns for each in seatings), *resting_teams(event, number)}):
        away = sorted((each for each in seatings if each.ew == team), key=lambda each: each.part)
        opponents = words.listed(names[each.ns] for each in away) or "a bye"
        tables = ", then ".join(str(each.table) for each in away)
        boards = words.number_list((b for each in away for b in each.boards), shortest_run=2)
        rows.append([names[team], opponents, tables, boards])
    return Draw(f"{event.name}: round {number}", rows, _notes(event))


def _notes(event: Movement) -> list[str]:
    number = event.rounds
    notes = ["NS stay at the table with their team's number."]
    if groups := shared_tables(event, number):
        opponent = {each.table: each.ew for each in event.in_round(number) if not each.part}
        if all(len(each) == 2 and opponent.get(each[0]) == each[1] for each in groups):
            notes.append(SWAP_HALF_WAY)
        else:
            notes.append(f"These tables pass one set of boards round: {sharers_in_words(groups)}.")
    if number in triangles(event):
        notes.append(words.sentence(triangle_in_words(event, number)))
    if number > 1 and event.in_round(number - 1)[0].session < event.sessions:
        notes.append("The boards are dealt again for this round.")
    if event.swiss and event.swiss.withdrawn:
        gone = [team for team, _ in event.swiss.withdrawn]
        notes.append(f"Withdrawn: {words.numbered('team', gone)}.")
    return notes


def stale_totals_warnings(before: Movement | None, after: Movement) -> list[str]:
    """Return a warning if a new round was drawn from the same totals as the round before it."""
    if not (before and before.swiss and after.swiss and after.rounds > before.rounds):
        return []
    if set(after.swiss.totals) <= set(before.swiss.totals):
        return [
            "No total has changed since the last draw. If these are old, draw this round again."
        ]
    return []


def draw_text(event: Movement) -> str:
    """Return the latest round's draw as plain text."""
    title, rows, notes = last_draw(event)
    return page([title], grid(rows, left=True), paragraphs(notes))
