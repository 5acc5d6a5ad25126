"""Which copy of the boards goes where, for a movement that does not say."""

from collections import Counter, defaultdict
from dataclasses import replace

from movesmith.models.check.sharing import Pool, copies_named, pools
from movesmith.models.errors import InputError
from movesmith.models.messages import say
from movesmith.models.movement import Movement, Seating
from movesmith.models.sections import section_alone


def sections_with_copies(movement: Movement, copies: int | None) -> dict[int, Movement]:
    """Each section alone. Sections on the same boards have copies of their own."""
    numbers = sorted({seating.section for seating in movement.seatings})
    uses = {(b, s.copy, s.section) for s in movement.seatings for b in s.boards}
    clash = len({use[:2] for use in uses}) < len(uses)
    spare = copies if copies and copies_named(movement) == 1 else 1
    sections, taken = {}, 0
    for number in numbers:
        part = _spread(section_alone(movement, number), spare // len(numbers) if clash else spare)
        if clash:
            part = _raised(part, taken + 1 - min(seating.copy for seating in part.seatings))
        sections[number], taken = part, max(taken, copies_named(part))
    if copies and taken > copies:
        template = "each section needs its own boards, which takes {} copies: use {copies}."
        raise InputError(say(template, taken, copies=taken))
    return sections


def _raised(movement: Movement, by: int) -> Movement:
    return replace(
        movement,
        seatings=tuple(replace(each, copy=each.copy + by) for each in movement.seatings),
        set_out=tuple(replace(each, copy=max(each.copy + by, 1)) for each in movement.set_out),
    )


def _spread(movement: Movement, copies: int) -> Movement:
    """Over `copies`, or as many as the boards need to go round. A table keeps to one if it can."""
    rounds = range(1, movement.rounds + 1)
    groups = [pool for number in rounds for pool in pools(movement.in_round(number))]
    largest = max(len(pool.seatings) for pool in groups)
    copies = min(max(copies, *(pool.copies_needed for pool in groups)), largest)
    if copies == 1 or copies_named(movement) > 1:
        return movement
    votes: dict[int, Counter[int]] = defaultdict(Counter)
    for pool in groups:
        if len(pool.seatings) >= copies:
            for seating in _in_order(pool, copies):
                votes[seating.table][seating.copy] += 1
    seatings: list[Seating] = []
    for pool in groups:
        usual = [
            replace(each, copy=max(range(1, copies + 1), key=votes[each.table].__getitem__))
            for each in pool.seatings
        ]
        shares = len({each.copy for each in usual}) < len(usual)
        seatings += _in_order(pool, copies) if shares else usual
    return replace(movement, seatings=tuple(seatings), set_out=())


def _in_order(pool: Pool, copies: int) -> list[Seating]:
    """The lowest tables take copy 1, so that those which still share are neighbours."""
    tables = sorted(pool.seatings)
    return [
        replace(each, copy=index * copies // len(tables) + 1) for index, each in enumerate(tables)
    ]
