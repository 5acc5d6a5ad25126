"""Word what is particular to a bye, a triangle, a pivot, teams of eight and head-to-head play."""

from collections.abc import Iterator
from itertools import pairwise

from movesmith._text.crossover import changes_of_line
from movesmith.formats.calls import phrases
from movesmith.models import words
from movesmith.models.byes import teams_with_a_bye
from movesmith.models.check.checker import ALLOWED_BY_FAMILY
from movesmith.models.check.facts import resting_teams, times_met
from movesmith.models.fixtures import is_a_league
from movesmith.models.movement import Movement, has_sections, session_rounds, triangles
from movesmith.models.round_names import round_in_full, rounds_named
from movesmith.models.words import count, listed, numbered

SWAP_HALF_WAY = words.sentence(phrases.SWAP_HALF_WAY())
EIGHTS_NUMBERING = words.sentence(phrases.EIGHTS())
# In each stanza of a pivot, these are the players who sit North, South, East and West.
_PIVOT_SEATS = (0, 1, 2, 3), (0, 2, 1, 3), (0, 3, 1, 2)


def event_rows(movement: Movement) -> list[tuple[str, str]]:
    """Return the summary's rows for an event that is out of the ordinary, or none for a plain one.

    The reader of our own text, in `formats/calls/`, looks for these words.
    """
    sessions = session_rounds(movement)
    said = []
    if movement.team_size > 4:
        said.append("teams of eight")
    if movement.pivot:
        said.append("a pivot")
    if len(sessions) > 1:
        said.append(count(len(sessions), "session"))
    if movement.event.crossover:
        said.append("a crossover")
    if triangles(movement):
        said.append(f"a triangle in {rounds_named(movement, triangles(movement), in_full=True)}")
    meetings = movement.meetings
    if movement.family in ALLOWED_BY_FAMILY:  # so that the text allows them under any title
        meetings = max(meetings, *times_met(movement).values())
    if meetings > 1:
        said.append(f"pairs meet up to {words.times(meetings)}")
    if not said:
        return []
    rows = [("Event", "; ".join(said))]
    if len(sessions) > 1:
        for session, rounds in sessions.items():
            boards = [b for s in movement.seatings if s.round in rounds for b in s.boards]
            text = words.boards(boards)
            if not is_a_league(movement):
                text = f"{count(len(rounds), 'round')}, {text}"
            rows.append((f"Session {session}", text))
            if changes := changes_of_line(movement, session):
                rows.append(("Crossover", " ".join(changes)))
    return rows


def byes_in_words(movement: Movement, *, is_a_session: bool = False) -> str:
    """Return a phrase such as 'team 7 in round 3', for teams as first planned or for a league."""
    if is_a_league(movement):
        return listed(_byes_in_a_league(movement))
    is_one_match = is_a_session and movement.rounds == 1
    if not movement.shape.has_matches or has_sections(movement):
        return ""
    if movement.history and not is_one_match:
        return ""
    as_ns = {(each.round, each.ns) for each in movement.seatings}
    if as_ns != {(each.round, each.ew) for each in movement.seatings}:
        return ""  # since a team's two pairs sit out in different rounds
    resting = {n: resting_teams(movement, n) for n in range(1, movement.rounds + 1)}
    if is_one_match and resting[1]:
        return f"{numbered('team', resting[1])} in this session"
    return listed(
        f"{numbered('team', teams)} in {round_in_full(movement, number)}"
        for number, teams in resting.items()
        if teams
    )


def _byes_in_a_league(league: Movement) -> Iterator[str]:
    for number in range(league.history + 1, league.rounds + 1):
        for section in sorted({each.section for each in league.entrants}):
            if resting := teams_with_a_bye(league, section, (number,)):
                teams = numbered("team", (each.number for each in resting))
                if has_sections(league):
                    teams += f" of section {section}"
                yield f"{teams} in session {number}"


def number_on_card(number: int, member: int) -> int:
    """Return a unit's number as cards and calls give it: team 2's third pair is pair 23."""
    return 10 * number + member if member else number


def triangle_in_words(movement: Movement, number: int) -> str:
    """Say who sit where in each part of that round's triangle, and where its boards go."""
    first_part = [each for each in movement.in_round(number) if each.part == 1]
    second_part = [each for each in movement.in_round(number) if each.part == 2]
    first = listed(f"EW {each.ew} at table {each.table}" for each in first_part)
    second = listed(f"EW {each.ew} at table {each.table}" for each in second_part)
    onward = {each.boards: each.table for each in second_part}
    boards = listed(
        f"{words.span(s.first_board, s.last_board)} from table {s.table} to {onward[s.boards]}"
        for s in first_part
        if s.boards in onward
    )
    teams = numbered("Team", (each.ns for each in first_part), shortest_run=4)
    return f"{teams} play a triangle: first {first}; half way, {second}, with boards {boards}"


def pivot_partners(stanza: int, team_name: str = "") -> str:
    """Say who partner whom in a pivot's stanza, counting from 0.

    The players are A to D, unless the team's name lists four, as 'Ann, Bob, Cy and Di' does.
    """
    with_commas = team_name.replace(" and ", ",").replace("&", ",")
    players = [each.strip() for each in with_commas.split(",")]
    if len(players) != 4 or not all(players):
        players = list("ABCD")
    north, south, east, west = (players[each] for each in _PIVOT_SEATS[stanza % len(_PIVOT_SEATS)])
    return phrases.PARTNERS(north=north, south=south, east=east, west=west)


def partners_by_stanza(movement: Movement, team_name: str = "") -> list[str]:
    """Return a sentence for each stanza of a pivot, and none for any other event."""
    if not movement.pivot:
        return []
    breaks = [after for after in movement.breaks if after < movement.rounds]
    lines = []
    for stanza, (before, last) in enumerate(pairwise((0, *breaks, movement.rounds))):
        rounds = numbered("Round", range(before + 1, last + 1), shortest_run=2)
        lines.append(f"{rounds}: {pivot_partners(stanza, team_name)}.")
    return lines
