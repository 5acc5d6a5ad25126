"""A Swiss round's draw, to read out or to pin up."""

from typing import NamedTuple

from movesmith._text.event_words import SWAP_HALF_WAY, triangle_in_words
from movesmith._text.layout import grid, page, paragraphs
from movesmith._text.sharing import shared_tables, sharers_in_words
from movesmith.models import words
from movesmith.models.check.facts import resting_teams
from movesmith.models.movement import Movement, triangles


class Draw(NamedTuple):
    title: str
    rows: list[list[str]]  # under their headings
    notes: list[str]


def last_draw(event: Movement) -> Draw:
    """A row for each team, so that each finds its own by its number."""
    number, names = event.rounds, {each.number: each.name for each in event.entrants}
    seatings, resting = event.in_round(number), resting_teams(event, event.rounds)
    rows = [["Team", "Plays", "EW go to table", "Boards"]]

    def named(team: int) -> str:
        return f"{team} {names[team]}".strip()

    for team in sorted({*(each.ns for each in seatings), *resting}):
        away = sorted((each for each in seatings if each.ew == team), key=lambda each: each.part)
        boards = (board for each in away for board in each.boards)
        opponents = words.listed(named(each.ns) for each in away) or "a bye"
        tables = ", then ".join(str(each.table) for each in away)
        rows.append([named(team), opponents, tables, words.boards(boards).partition(" ")[2]])
    notes = ["NS stay at the table with their team's number.", _sharing(event)]
    notes = list(filter(None, notes))
    notes += [triangle_in_words(event, number)] * (number in triangles(event))
    if number > 1 and event.in_round(number - 1)[0].session < event.sessions:
        notes.append("The boards are dealt again for this round.")
    if gone := [team for team, _ in (event.swiss.withdrawn if event.swiss else ())]:
        notes.append(f"Withdrawn: {words.numbered('team', gone)}.")
    return Draw(f"{event.name}: round {number}", rows, notes)


def _sharing(event: Movement) -> str:
    opponent = {each.table: each.ew for each in event.in_round(event.rounds) if not each.part}
    groups = shared_tables(event, event.rounds)
    if all(len(each) == 2 and opponent.get(each[0]) == each[1] for each in groups):
        return SWAP_HALF_WAY * bool(groups)
    return f"These tables pass one set of boards round: {sharers_in_words(groups)}."


def stale_totals_warnings(before: Movement | None, after: Movement) -> list[str]:
    """About the totals from which it was drawn."""
    if not (before and before.swiss and after.swiss and after.rounds > before.rounds):
        return []
    is_same = set(after.swiss.totals) <= set(before.swiss.totals)
    return [
        "No total has changed since the last draw. If these are old, draw this round again."
    ] * is_same


def draw_text(event: Movement) -> str:
    title, rows, notes = last_draw(event)
    return page([title], grid(rows, left=True), paragraphs(notes))
