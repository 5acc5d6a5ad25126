"""Name rounds as the players know them, in an event that may have several sessions.

Each session's cards count from round 1, so a round of a later session is named with its session.
In a league each session is one round, and only the session is named.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from movesmith.models.movement import Movement, Seating, has_sections, session_rounds
from movesmith.models.words import listed, numbered


def goes_by_sessions(movement: Movement) -> bool:
    """Say whether this is a league, or is what remains of one from some session on."""
    if movement.sessions == 1 or movement.swiss or not movement.shape.has_matches:
        return False
    return all(len(rounds) == 1 for rounds in session_rounds(movement).values())


class Nouns(NamedTuple):
    """These are the words for a round, and for missing one."""

    round: str = "round"
    sit_out: str = "sit-out"
    units: int = 1  # the pairs who are idle in one sit-out, of whom a team's bye has several

    def idle(self, idle_units: int) -> int:
        """Return how many sit-outs or byes are made by so many idle pairs or players."""
        return -(-idle_units // self.units)


def nouns_for(movement: Movement) -> Nouns:
    """Return sessions and byes for a league, and rounds and sit-outs for any other event."""
    return Nouns("session", "bye", movement.shape.units) if goes_by_sessions(movement) else Nouns()


def on_the_cards(movement: Movement, number: int) -> tuple[int, int]:
    """Return a round's session, and its number in that session."""
    sessions = session_rounds(movement)
    if goes_by_sessions(movement):  # whose rounds beyond the last would be further sessions
        return min(sessions) + number - 1, 1
    session = next((n for n, rounds in sessions.items() if number < rounds.stop), max(sessions))
    return session, number - sessions[session].start + 1


def rounds_named(
    movement: Movement, numbers: Iterable[int], shortest_run: int = 3, *, in_full: bool = False
) -> str:
    """Return words such as 'rounds 6 and 7 of session 1 and round 2 of session 2'.

    Rounds that are all in the first session need no more than their numbers, unless `in_full`.
    """
    if movement.sessions == 1:
        return numbered("round", numbers, shortest_run)
    by_session = defaultdict(list)
    for each in sorted(numbers):
        session, number = on_the_cards(movement, each)
        by_session[session].append(number)
    if goes_by_sessions(movement):
        return numbered("session", by_session, shortest_run)
    first = min(session_rounds(movement))
    if set(by_session) == {first} and not in_full:
        return numbered("round", by_session[first], shortest_run)
    return listed(
        f"{numbered('round', rounds, shortest_run)} of session {session}"
        for session, rounds in by_session.items()
    )


def round_named(movement: Movement, number: int) -> str:
    """Return words such as 'round 3', 'round 3 of session 2', or in a league 'session 2'."""
    return rounds_named(movement, [number])


def round_in_full(movement: Movement, number: int) -> str:
    """Return a round's name with its session, even if that is the first of several."""
    return rounds_named(movement, [number], in_full=True)


def place_named(movement: Movement, seating: Seating) -> str:
    """Return a phrase such as 'round 2 of session 3, table 7', with any part and section."""
    parts = [round_in_full(movement, seating.round)]
    if seating.part:
        parts.append(f"part {seating.part}")
    if has_sections(movement):
        parts.append(f"section {seating.section}")
    return ", ".join([*parts, f"table {seating.table}"])
