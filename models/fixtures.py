"""The fixtures of an event: who meets whom in each session, and in a league who is at home."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from movesmith.models.home_and_away import spread_homes
from movesmith.models.movement import Movement, Seating
from movesmith.models.sessions import split_into_sessions


class Fixture(NamedTuple):
    """A Fixture is one match of teams. Only in a league does it matter which of them is `home`."""

    session: int
    rounds: tuple[int, ...]  # within the session; two, if its halves are played apart
    section: int
    home: int
    away: int


def is_a_league(movement: Movement) -> bool:
    """Say whether this is a season for teams, in which each session is one round of matches."""
    is_a_season = movement.rounds == movement.sessions > 1
    return movement.shape.has_matches and is_a_season and not movement.swiss


def fixtures_of(movement: Movement) -> list[Fixture]:
    """Return the matches of a teams event, in order of play.

    The home team is the one that sits NS at the lowest-numbered table of the match. In a league in
    which every team keeps its own table all season, the tables cannot show who is at home, and
    `spread_homes` chooses.
    """
    matches: dict[object, list[Seating]] = defaultdict(list)
    sessions = {}
    for number, session in enumerate(split_into_sessions(movement), 1):
        for each in session.seatings:
            if not each.void:
                match = number, each.section, frozenset((each.ns, each.ew)), each.first_board
                matches[match].append(each)
                sessions[match] = number
    fixtures = []
    for match, number in sessions.items():
        rounds = tuple(sorted({each.round for each in matches[match]}))
        lowest = min(matches[match], key=lambda each: each.table)
        fixtures.append(Fixture(number, rounds, lowest.section, lowest.ns, lowest.ew))
    if is_a_league(movement) and _keep_their_tables(movement):
        return _with_homes_spread(fixtures)
    return fixtures


def _keep_their_tables(league: Movement) -> bool:
    """Say whether each team has the same first table in every session in which it plays."""
    firsts: dict[tuple[int, int, int], int] = {}
    for each in league.seatings:  # which are in order of table
        firsts.setdefault((each.section, each.ns, each.session), each.table)
    tables = {(section, team, table) for (section, team, _), table in firsts.items()}
    return len(tables) == len({(section, team) for section, team, _ in tables})


def _with_homes_spread(fixtures: Sequence[Fixture]) -> list[Fixture]:
    matches = [((each.section, each.home), (each.section, each.away)) for each in fixtures]
    return [
        fixture._replace(home=home, away=away)
        for fixture, ((_, home), (_, away)) in zip(fixtures, spread_homes(matches), strict=True)
    ]
