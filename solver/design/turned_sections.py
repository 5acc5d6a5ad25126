"""Turn whole sections of a match between sides, so that their odd NS seats cancel each other."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace

from movesmith.models.movement import Movement, deals_of
from movesmith.models.seeding import entrants_seated


def sections_to_turn(event: Movement) -> set[int]:
    """Return the sections in which NS and EW should change places at every table."""
    leads: dict[int, Counter[tuple[int, str]]] = defaultdict(Counter)  # of NS over EW
    for seating, (ns, ew) in zip(event.seatings, entrants_seated(event), strict=True):
        for deal in deals_of(seating):
            leads[seating.section][deal, event.entrants[ns].side] += 1
            leads[seating.section][deal, event.entrants[ew].side] -= 1
    so_far: Counter[tuple[int, str]] = Counter()
    turned = set()
    for section, own in leads.items():
        if sum(so_far[key] * lead for key, lead in own.items()) > 0:
            turned.add(section)
            so_far.subtract(own)
        else:
            so_far.update(own)
    return turned


def with_sections_turned(event: Movement, turned: Collection[int]) -> Movement:
    seatings = (replace(s, ns=s.ew, ew=s.ns) if s.section in turned else s for s in event.seatings)
    return replace(event, seatings=tuple(seatings))
