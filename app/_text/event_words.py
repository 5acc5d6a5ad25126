"""What is particular to a triangle, a pivot, teams of eight and head-to-head play, in words."""

from itertools import pairwise

from movesmith.models import words
from movesmith.models.check.facts import resting_teams
from movesmith.models.movement import Movement, session_rounds, triangles
from movesmith.models.shape import shape_of
from movesmith.models.words import count, listed, numbered

SWAP_HALF_WAY = (
    "The two tables of a match start on different halves of the boards, and swap them half way."
)
EIGHTS_NUMBERING = "A pair's number is its team's, and then its own: 23 is team 2's third pair."
_PARTNERS = (0, 1, 2, 3), (0, 2, 1, 3), (0, 3, 1, 2)


def event_rows(movement: Movement) -> list[tuple[str, str]]:
    """Our own reader looks for these words, in documents/our_own.py."""
    sessions, with_triangle = session_rounds(movement), triangles(movement)
    said = ["teams of eight"] * (movement.team_size > 4) + ["a pivot"] * movement.pivot
    said += [count(len(sessions), "session")] * (len(sessions) > 1)
    said += [f"a triangle in {numbered('round', with_triangle)}"] * bool(with_triangle)
    said += [f"pairs meet up to {words.times(movement.meetings)}"] * (movement.meetings > 1)
    rows = [("Event", "; ".join(said))] * bool(said)
    for session, rounds in sessions.items() if len(sessions) > 1 else ():
        boards = {b for number in rounds for s in movement.in_round(number) for b in s.boards}
        rows.append(
            (f"Session {session}", f"{numbered('round', rounds, 2)}, {words.boards(boards)}")
        )
    return rows


def byes_in_words(movement: Movement) -> str:
    if not shape_of(movement).has_matches or movement.history or movement.entrants[-1].section > 1:
        return ""
    resting = {n: resting_teams(movement, n) for n in range(1, movement.rounds + 1)}
    return listed(
        f"{numbered('team', teams)} in round {n}" for n, teams in resting.items() if teams
    )


def draw_in_words(movement: Movement, number: int) -> str:
    """For a round in which each EW pair go to the table of the team that visits theirs."""
    seatings = [each for each in movement.in_round(number) if not each.part]
    if {(s.ns, s.ew) for s in seatings} != {(s.ew, s.ns) for s in seatings}:
        return ""
    matches = listed(f"{each.ns} v {each.ew}" for each in seatings if each.ns < each.ew)
    return f"EW go to their opponents' table, for the matches {matches}" * bool(matches)


def triangle_in_words(movement: Movement, number: int) -> str:
    parts = [[s for s in movement.in_round(number) if s.part == part] for part in (1, 2)]
    first, second = (listed(f"EW {s.ew} at table {s.table}" for s in each) for each in parts)
    onward = {each.boards: each.table for each in parts[1]}
    boards = listed(
        f"{words.span(s.first_board, s.last_board)} from table {s.table} to {onward[s.boards]}"
        for s in parts[0]
        if s.boards in onward
    )
    teams = numbered("Team", (each.ns for each in parts[0]), 4)
    return f"{teams} play a triangle: first {first}; half way, {second}, with boards {boards}."


def partners(stanza: int, team_name: str = "") -> str:
    """In a pivot, counting from 0. A name that lists four players gives their own names."""
    players = [
        each.strip() for each in team_name.replace(" and ", ",").replace("&", ",").split(",")
    ]
    players = players if len(players) == 4 and all(players) else list("ABCD")
    north, south, east, west = (players[each] for each in _PARTNERS[stanza % len(_PARTNERS)])
    return f"{north} and {south} sit NS, {east} and {west} sit EW"


def partners_by_stanza(movement: Movement, team_name: str = "") -> list[str]:
    stops = [after for after in movement.breaks if after < movement.rounds]
    stanzas = pairwise((0, *stops, movement.rounds)) if movement.pivot else ()
    return [
        f"{numbered('Round', range(before + 1, last + 1), 2)}: {partners(at, team_name)}."
        for at, (before, last) in enumerate(stanzas)
    ]
