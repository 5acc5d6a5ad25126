"""This module says what a repair costs, in sentences for the director."""

from collections import defaultdict
from collections.abc import Iterator

from movesmith.models import words
from movesmith.models.changes import NewHeading, RevisionAnswer
from movesmith.models.movement import Movement, entrant_name, has_sections
from movesmith.models.repair_costs import RepairCosts, Sharers, repair_costs
from movesmith.models.shape import Unit
from movesmith.models.words import count, listed, numbered, sentence

NO_COSTS = "The repair brings no new sit-out and no new sharing."


def repair_costs_in_words(
    faulty: Movement, answer: RevisionAnswer, copies: int | None
) -> tuple[str, ...]:
    """Return a sentence for each cost of a repair, or one to say that it has none.

    Nothing is said where play is as it was printed, or where only a heading was wrong.
    """
    mended = answer.movement
    if not mended or mended.seatings == faulty.seatings:
        return ()
    if any(isinstance(each, NewHeading) for each in answer.changes):
        return ()
    costs = repair_costs(faulty, mended, copies)
    return tuple(map(sentence, _clauses(mended, costs))) or (NO_COSTS,)


def _clauses(mended: Movement, costs: RepairCosts) -> Iterator[str]:
    yield from _sit_outs(mended, costs.sit_outs)
    for sharers, rounds in costs.shares.items():
        yield f"{_tables(mended, sharers)} now share boards in {numbered('round', rounds)}"
    if costs.unseated:
        names = listed(entrant_name(mended, each) for each in costs.unseated)
        yield f"there is no longer a seat for {names}"
    if costs.repeated_partnerships:
        yield f"the repair brings {count(costs.repeated_partnerships, 'repeated partnership')}"
    for session, boards in costs.lone_boards.items():
        which = words.boards(boards)
        if mended.sessions > 1:
            which += f" of session {session}"
        yield f"only one table now plays {which}, so there is no other result to compare with"
    if costs.splits_the_field:
        yield "the field is now split into groups that never meet"
    if costs.needs_cards:
        yield "the moves can no longer be called aloud, so everybody must follow the cards"
    if costs.has_harder_calls:
        yield "the movement is harder to call, since not every move is the usual one"


def _sit_outs(mended: Movement, rounds_of: dict[Unit, list[int]]) -> Iterator[str]:
    """Yield a clause for each group of pairs or players who now sit out the same rounds."""
    groups = defaultdict(list)
    for unit, rounds in rounds_of.items():
        groups[tuple(rounds), unit.section].append(unit)
    for (missed, section), units in sorted(groups.items()):
        place = f"in section {section}, " if has_sections(mended) else ""
        is_one_player = mended.shape.changes_partners and len(units) == 1
        sit = "sits" if is_one_player else "sit"
        yield f"{place}{listed(units)} now {sit} out in {numbered('round', missed)}"


def _tables(mended: Movement, sharers: Sharers) -> str:
    if has_sections(mended):
        return listed(f"table {table} of section {section}" for section, table in sharers)
    return f"tables {listed(table for _, table in sharers)}"
