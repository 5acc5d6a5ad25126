"""Check the numbers in a movement's name, which heads a file of calls, against the movement."""

import re
from collections import Counter

from movesmith.models.movement import Movement

_SIZE = r" for ([0-9]{1,3}) (?:pairs|teams|players)"  # as in "Howell for 8 pairs"
_REPLANNED = r"re-planned after round ([0-9]{1,3})"
_PARTS = r"\b([0-9]{1,3}) (sections|sessions)\b"  # as in "Stagger in 2 sessions"


def name_fits(name: str, movement: Movement) -> bool:
    """Say whether the name is true of the field, the sections, the sessions and any re-plan."""
    by_section = Counter(each.section for each in movement.entrants)
    sizes = {int(each) for each in re.findall(_SIZE, name.lower())}
    if any(int(each) != movement.history for each in re.findall(_REPLANNED, name.lower())):
        return False
    sections = {each.section for each in movement.seatings}
    parts = {"sections": len(sections), "sessions": movement.sessions}
    return sizes <= {len(movement.entrants), *by_section.values()} and all(
        parts[noun] == int(number) for number, noun in re.findall(_PARTS, name.lower())
    )


def fitting_name(movement: Movement) -> str:
    """Return the movement's name, without a size that is no longer true, or else nothing."""
    name = " ".join(movement.name.split())
    names = name, re.sub(f"{_SIZE}(?: of eight)?", "", name)
    return next((each for each in names if name_fits(each, movement)), "")
