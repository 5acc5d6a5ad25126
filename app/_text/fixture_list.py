"""Words the fixtures, which say who meets whom in each session, for the text, pack and page."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from movesmith._text.layout import grid, section
from movesmith.models.byes import teams_with_a_bye
from movesmith.models.entrants import Entrant
from movesmith.models.fixtures import fixtures_of, is_a_league
from movesmith.models.movement import (
    Movement,
    entrants_still_here,
    has_sections,
    session_rounds,
    units_at,
    units_of,
)
from movesmith.models.sessions import split_into_sessions
from movesmith.models.words import capital, numbered


class Who(NamedTuple):
    """A Who is one side of a meeting, or somebody who rests."""

    number: str  # such as '7', 'NS 3', or '1 & 2' for two players
    name: str = ""

    def __str__(self) -> str:
        return self.name or self.number

    @property
    def in_full(self) -> str:
        """This is a team's name with its number, by which the set-out and the cards know it."""
        name = " ".join(self.name.split())
        return f"{name} ({self.number})" if name else f"Team {self.number}"


class FixtureRound(NamedTuple):
    """A FixtureRound is the meetings of one section that are played at the same time."""

    session: int
    label: str  # such as 'Section 2, round 3'; a league in one section needs none
    meetings: list[tuple[Who, Who]]
    resting: list[Who]


class FixtureList(NamedTuple):
    """A FixtureList is all that is shown of an event's fixtures."""

    is_league: bool
    rounds: list[FixtureRound]
    resting_heading: str
    entrants: list[Who]  # everybody, as a key to the numbers


def fixture_list(event: Movement) -> FixtureList:
    """Return who meets whom: match by match for teams, and table by table for anybody else."""
    has_matches = event.shape.has_matches
    rounds = _matches(event) if has_matches else _meetings(event)
    entrants = [
        _who(each, f"{each.section}:" if _numbers_recur(event) else "") for each in event.entrants
    ]
    heading = "Bye" if has_matches else "Sitting out"
    return FixtureList(is_a_league(event), list(rounds), heading, entrants)


def league_lines(event: Movement) -> list[str]:
    """Return a league's fixtures as plain text, or nothing for any other event."""
    if not is_a_league(event):
        return []
    rows = [["Session", "Section", "Home", "", "Away"]]
    for each in fixture_list(event).rounds:
        lines = [[home.in_full, "v", away.in_full] for home, away in each.meetings]
        lines += [[team.in_full, "", "has a bye"] for team in each.resting]
        rows.append([str(each.session), each.label, *lines[0]])
        rows += [["", "", *line] for line in lines[1:]]
    if not has_sections(event):
        rows = [[session, *rest] for session, _, *rest in rows]
    return section("Fixtures", grid(rows, left=True))


def _numbers_recur(event: Movement) -> bool:
    return len({(each.direction, each.number) for each in event.entrants}) < len(event.entrants)


def _who(entrant: Entrant, prefix: str = "") -> Who:
    return Who(prefix + f"{entrant.direction or ''} {entrant.number}".strip(), entrant.name)


def _label(event: Movement, section: int, rounds: tuple[int, ...]) -> str:
    parts = []
    if has_sections(event):
        parts.append(f"section {section}")
    if not is_a_league(event):
        parts.append(numbered("round", rounds))
    return capital(", ".join(parts))


def _matches(event: Movement) -> Iterator[FixtureRound]:
    sessions = split_into_sessions(event)
    starts = [rounds.start for rounds in session_rounds(event).values()]
    together = defaultdict(list)
    for each in fixtures_of(event):
        together[each.session, each.section, each.rounds].append(each)
    for (number, part, rounds), fixtures in sorted(together.items()):
        session = sessions[number - 1]
        teams = {each.number: _who(each) for each in session.entrants if each.section == part}
        before = starts[number - 1] - 1
        resting = teams_with_a_bye(event, part, [before + each for each in rounds])
        yield FixtureRound(
            number,
            _label(event, part, rounds),
            [(teams[each.home], teams[each.away]) for each in fixtures],
            list(map(_who, resting)),
        )


def _meetings(event: Movement) -> Iterator[FixtureRound]:
    for number, session in enumerate(split_into_sessions(event), 1):
        entrants = {units_of(session, each)[0]: each for each in session.entrants}
        tables = defaultdict(list)
        for each in session.seatings:
            tables[each.section, each.round].append([entrants[u] for u in units_at(session, each)])
        for (part, in_round), seated in sorted(tables.items()):
            playing = {entrant for table in seated for entrant in table}
            here = _here(session, part, in_round)
            yield FixtureRound(
                number,
                _label(event, part, (in_round,)),
                list(map(_two_sides, seated)),
                [_who(each) for each in here if each not in playing],
            )


def _two_sides(table: list[Entrant]) -> tuple[Who, Who]:
    """Return NS and EW, each of whom is a pair or two players."""
    if len(table) == 2:
        return _who(table[0]), _who(table[1])
    north, south, east, west = (each.number for each in table)
    return Who(f"{north} & {south}"), Who(f"{east} & {west}")


def _here(session: Movement, part: int, in_round: int) -> list[Entrant]:
    """Return a section's entrants in a round of a session, without any who had left by then."""
    here = entrants_still_here(session) if in_round > session.history else session.entrants
    return [each for each in here if each.section == part]
