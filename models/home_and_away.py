"""Chooses which team is at home in each match of a league."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import Generic, TypeVar

Team = TypeVar("Team", bound=Hashable)


def spread_homes(matches: Sequence[tuple[Team, Team]]) -> list[tuple[Team, Team]]:
    """Return the matches, which are in order of play, each with its home team first.

    Two teams who meet again do so at the other home, and every team's home and away matches are
    within one of each other. Runs at home or away are then made as few as a hill climb can.
    """
    firsts: dict[frozenset[Team], int] = {}
    for index, match in enumerate(matches):
        firsts.setdefault(frozenset(match), index)
    times = Counter(map(frozenset, matches))
    # Teams who meet an even number of times come out level, so the others must by themselves.
    odd = [index for two, index in firsts.items() if times[two] % 2]
    even = [index for two, index in firsts.items() if times[two] % 2 == 0]
    trails = [*_trails(matches, odd), *_trails(matches, even)]

    season = _Season(matches)
    for trail in trails:
        season.take_the_better_way(trail)
    while any([season.take_the_better_way(trail) for trail in trails]):  # noqa: C419
        pass
    return [
        match if season.homes[index] == match[0] else (match[1], match[0])
        for index, match in enumerate(matches)
    ]


def _trails(
    matches: Sequence[tuple[Team, Team]], indexes: Sequence[int]
) -> Iterator[dict[int, Team]]:
    """Yield groups of these matches, each with a home team for every match in it.

    Each team's matches are taken two by two, and it is at home in one of each two. That ties a
    match to at most two others, so the groups are paths and rings, which can be played either way.
    """
    unpaired: dict[Team, int] = {}
    tied: dict[tuple[int, Team], int] = {}
    for index in indexes:
        for team in matches[index]:
            if team in unpaired:
                earlier = unpaired.pop(team)
                tied[earlier, team], tied[index, team] = index, earlier
            else:
                unpaired[team] = index
    done: set[int] = set()
    for start in indexes:
        if start in done:
            continue
        homes = {start: matches[start][0]}
        to_follow = [start]
        while to_follow:
            index = to_follow.pop()
            for team in matches[index]:
                other = tied.get((index, team))
                if other is not None and other not in homes:
                    was_at_home = homes[index] == team
                    homes[other] = _opponent(matches[other], team) if was_at_home else team
                    to_follow.append(other)
        done.update(homes)
        yield homes


def _opponent(match: tuple[Team, Team], team: Team) -> Team:
    return match[1] if match[0] == team else match[0]


class _Season(Generic[Team]):
    """A _Season holds the home teams that have been chosen so far."""

    def __init__(self, matches: Sequence[tuple[Team, Team]]) -> None:
        self.matches = matches
        self.homes: dict[int, Team] = {}
        self.matches_of: dict[Team, list[int]] = defaultdict(list)
        self.meetings: dict[frozenset[Team], list[int]] = defaultdict(list)
        for index, match in enumerate(matches):
            self.meetings[frozenset(match)].append(index)
            for team in match:
                self.matches_of[team].append(index)

    def take_the_better_way(self, trail: dict[int, Team]) -> bool:
        """Play a trail the way that makes fewer runs, and say whether it had to be turned round."""
        now = {index: self.homes.get(index, home) for index, home in trail.items()}
        turned = {index: _opponent(self.matches[index], home) for index, home in now.items()}
        teams = {team for index in trail for team in self.matches[index]}
        self._play(turned)
        if_turned = self._runs(teams)
        self._play(now)
        if self._runs(teams) <= if_turned:
            return False
        self._play(turned)
        return True

    def _play(self, first_meetings: dict[int, Team]) -> None:
        for first, home in first_meetings.items():
            match = self.matches[first]
            for turn, index in enumerate(self.meetings[frozenset(match)]):
                self.homes[index] = _opponent(match, home) if turn % 2 else home

    def _runs(self, teams: set[Team]) -> tuple[int, int]:
        """Count the times that these teams are at home or away three times running, and twice."""
        threes = twos = 0
        for team in teams:
            own = self.matches_of[team]
            at_home = [self.homes[i] == team if i in self.homes else None for i in own]
            repeats = [one is not None and one == other for one, other in pairwise(at_home)]
            twos += sum(repeats)
            threes += sum(one and other for one, other in pairwise(repeats))
        return threes, twos
