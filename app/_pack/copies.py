"""Decides which copy of the boards goes where, for a movement that does not say.

How many copies that takes is the checker's to say, in `models/check/sharing.py`. They are dealt
out by `models/copies.py`.
"""

from dataclasses import replace

from movesmith.models.check.sharing import (
    copies_by_section,
    copies_named,
    copies_to_part_sections,
    pools_by_round,
    sections_overlap,
)
from movesmith.models.copies import Crowd, deal_copies
from movesmith.models.errors import InputError
from movesmith.models.messages import say
from movesmith.models.movement import Movement, Seating
from movesmith.models.sections import section_alone


def require_copies_for_sections(movement: Movement, copies: int | None) -> None:
    """Raise InputError if the director has too few copies for each section to have its own."""
    if needed := copies_to_part_sections(movement, copies):
        template = "each section needs its own boards, which takes {} copies: use {copies}."
        raise InputError(say(template, needed, copies=needed))


def sections_with_copies(movement: Movement, copies: int | None) -> dict[int, Movement]:
    """Return each section as a movement of its own, with a copy named at every table.

    `copies` is how many the director has, with which the checker must have passed the movement.
    Without it, as few are used as will do. Sections on the same boards get copies of their own.
    """
    overlap = sections_overlap(movement)
    sections = {}
    taken = 0
    for number, allowed in _copies_allowed(movement, copies, overlap).items():
        section = section_alone(movement, number)
        if copies_named(movement) == 1:
            section = _spread_over_copies(section, allowed)
        if overlap:
            section = _renumber_copies(section, first=taken + 1)
            taken = copies_named(section)
        sections[number] = section
    return sections


def _copies_allowed(movement: Movement, copies: int | None, overlap: bool) -> dict[int, int]:
    """Return how many copies each section may use: what it needs, or an equal share if more."""
    if not copies:
        return copies_by_section(movement)
    # The checker excuses a clash in a round already played, so that takes no further copy.
    needed = copies_by_section(movement, after=movement.history)
    share = copies
    while overlap and share > 1 and sum(max(each, share) for each in needed.values()) > copies:
        share -= 1
    return {section: max(each, share) for section, each in needed.items()}


def _renumber_copies(movement: Movement, first: int) -> Movement:
    by = first - min(seating.copy for seating in movement.seatings)
    return replace(
        movement,
        seatings=tuple(replace(each, copy=each.copy + by) for each in movement.seatings),
        set_out=tuple(replace(each, copy=max(each.copy + by, 1)) for each in movement.set_out),
    )


def _spread_over_copies(movement: Movement, copies: int) -> Movement:
    """Deal the copies out among the tables that are on the same boards at once."""
    if copies == 1:
        return movement
    pools = [pool for of_round in pools_by_round(movement) for pool in of_round]
    claims_by_pool = [pool.claims for pool in pools]
    if max(map(len, claims_by_pool)) == 1:
        return movement
    crowds = []
    for pool, claims in zip(pools, claims_by_pool, strict=True):
        tables = tuple(claim[0].table for claim in claims)
        triangles = len([claim for claim in claims if claim[0].part])
        crowds.append(Crowd(pool.round, pool.boards[0], tables, triangles))
    seatings: list[Seating] = []
    for claims, given in zip(claims_by_pool, deal_copies(crowds, copies), strict=True):
        for claim, copy in zip(claims, given, strict=True):
            seatings += [replace(seating, copy=copy + 1) for seating in claim]
    return replace(movement, seatings=tuple(seatings), set_out=())
