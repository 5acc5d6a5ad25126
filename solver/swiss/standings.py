"""Work out, from a Swiss's rounds so far, everything on which its next draw depends."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from statistics import median

from movesmith.models.entrants import Entrant, strengths_of
from movesmith.models.event import Event, Swiss
from movesmith.models.maximums import HIGHEST_ROUND
from movesmith.models.movement import Seating
from movesmith.solver.swiss.pairing import BYE, TRIANGLE, Standing


def scores_of(playing: Sequence[Entrant], totals: Mapping[int, float]) -> dict[int, float]:
    """Return everybody's score, the leader's first. Anybody with no total is in the middle.

    Of those who are level the stronger is higher, and then the one with the lower number. Before
    there is anything to go by the sides take turns, so that neighbours can meet.
    """
    middle = median(totals.values()) if totals else 0
    strengths = strengths_of(playing) or [0] * len(playing)
    earlier_on_side: Counter[str] = Counter()
    keys = []
    for entrant, strength in zip(playing, strengths, strict=True):
        turn = 0 if totals else earlier_on_side[entrant.side]
        earlier_on_side[entrant.side] += 1
        keys.append((-totals.get(entrant.number, middle), -strength, turn, entrant.number))
    return {number: totals.get(number, middle) for *_, number in sorted(keys)}


def kept_apart(event: Event, playing: Sequence[Entrant]) -> list[list[Entrant]]:
    """Return the groups within which nobody meets: each side, and the pairs who cannot move.

    A team that cannot move keeps its NS pair at home, as every team does, and may meet any other.
    """
    groups = _sides_of(playing)
    if not event.shape.home_tables:
        groups.append([each for each in playing if each.stationary])
    return [group for group in groups if len(group) > 1]


def _sides_of(playing: Sequence[Entrant]) -> list[list[Entrant]]:
    sides = defaultdict(list)
    for entrant in playing:
        if entrant.side:
            sides[entrant.side].append(entrant)
    return list(sides.values())


def standing_of(
    event: Event, rules: Swiss, past: Collection[Seating], scores: Mapping[int, float]
) -> Standing:
    """Return the standing after the `past` seatings, of those who have `scores`, in their order."""
    place = {number: index for index, number in enumerate(scores)}
    playing = [each for each in event.entrants if each.number in place]
    played = max((each.round for each in past), default=0)
    still_here = (each for each in past if each.ns in place and each.ew in place)
    leanings = Counter(each.ns for each in past)
    leanings.subtract(each.ew for each in past)
    was_ns = {number: number == each.ns for each in past for number in (each.ns, each.ew)}
    sides = [] if event.shape.has_matches else _sides_of(playing)
    return Standing(
        scores=list(scores.values()),
        met={tuple(sorted((place[each.ns], place[each.ew]))) for each in still_here},
        odd_turns=_odd_turns(list(scores), rules, past, played),
        odd_size=TRIANGLE if rules.odd_team == "triangle" else BYE,
        ahead=(rules.rounds or HIGHEST_ROUND) - played - 1,
        apart=[frozenset(place[e.number] for e in group) for group in kept_apart(event, playing)],
        spared={place[each.number] for each in playing if each.stationary},
        is_seeded=not played and len(set(strengths_of(playing) or ())) > 1,
        leanings=() if event.shape.has_matches else [leanings[number] for number in scores],
        last_ns={place[number] for number in scores if was_ns.get(number)},
        sides=[frozenset(place[each.number] for each in side) for side in sides],
    )


def _odd_turns(order: list[int], rules: Swiss, past: Collection[Seating], played: int) -> list[int]:
    """Count each entrant's byes and triangles. Coming late counts as one.

    Somebody who joins now is counted as having had more than anybody, and so is sure to play.
    """
    whole_matches = Counter(
        number for number, _ in {(n, s.round) for s in past if not s.part for n in (s.ns, s.ew)}
    )
    turns = {number: played - whole_matches[number] for number in order}
    joined = {number: first for number, first in rules.joined if number in turns}
    for number, first in joined.items():
        turns[number] -= max(first - 2, 0)
    most = max(turns.values())
    return [most + 1 if joined.get(number) == played + 1 else turns[number] for number in order]


def tables_kept(
    playing: Sequence[Entrant], rules: Swiss, past: Sequence[Seating], redrawn: Sequence[Seating]
) -> dict[int, int]:
    """Return the table of each stationary pair who have played, which is where they last did.

    Any who have yet to play keep their table in the round that is being `redrawn`. A pair who have
    only now become stationary give way if that table is another's.
    """
    last = {number: each for each in (*redrawn, *past) for number in (each.ns, each.ew)}
    since = dict(rules.changed)
    staying = [each.number for each in playing if each.stationary and each.number in last]
    staying.sort(key=lambda n: (last[n] in redrawn, last[n].round < since.get(n, 1)))
    holders: dict[int, int] = {}
    for number in staying:
        holders.setdefault(last[number].table, number)
    return {number: table for table, number in holders.items()}
