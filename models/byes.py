"""Says which teams have a bye, as against those who have left or have yet to join."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from movesmith.models.entrants import Entrant
from movesmith.models.movement import Movement, entrants_still_here


def teams_with_a_bye(event: Movement, section: int, rounds: Sequence[int]) -> list[Entrant]:
    """Return a section's teams that have no match in these rounds, counted through the event."""
    seated = defaultdict(set)
    for each in event.seatings:
        if each.section == section:
            seated[each.ns].add(each.round)
            seated[each.ew].add(each.round)
    still_here = entrants_still_here(event)
    highest = _highest_number_by(event, seated, rounds[-1])
    resting = []
    for team in event.entrants:
        own = seated.get(team.number, set())
        if team.section != section or own.intersection(rounds):
            continue
        has_left = team not in still_here and max(own, default=0) < rounds[0]
        is_yet_to_join = rounds[-1] <= event.history and team.number > highest
        if not (has_left or is_yet_to_join):
            resting.append(team)
    return resting


def _highest_number_by(event: Movement, seated: Mapping[int, set[int]], last_round: int) -> int:
    """Return the highest number that had been given out by a round. Latecomers take the next."""
    seen = [team for team, rounds in seated.items() if min(rounds) <= last_round]
    highest = max(seen, default=0)
    # An odd field must have had a bye in its first round, which may have been its last team's.
    if last_round == 1 and event.event.odd_team == "bye" and len(seen) == highest:
        return highest + 1
    return highest
