"""Finds the cards that a repair or a re-plan changes, by comparing each with the one printed.

The old cards are kept if they can still be obeyed: those due to meet a leaver sit out, and a
rover's own card says whose place they take. After a mistake, the director's own words take people
and boards to where the cards have them in the next round.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise, product

from movesmith._pack.card import Card
from movesmith._pack.copies import sections_with_copies
from movesmith._pack.guide_cards import guide_cards
from movesmith._pack.section import Section
from movesmith._pack.stand_cards import stand_cards
from movesmith._pack.table_boards import place_in_set_out
from movesmith._pack.table_cards import table_card
from movesmith.models.amendment import Amendment, CardId
from movesmith.models.check.sharing import copies_named
from movesmith.models.instructions.snapshots import SeatedTwiceError
from movesmith.models.movement import Movement, Seating, itineraries, units_at
from movesmith.models.revision import Revision
from movesmith.models.sessions import split_into_sessions
from movesmith.models.shape import Unit

# This is a table in a round, with its part of a triangle.
TableInRound = tuple[int, int, int]


class _Pack:
    """A _Pack is the cards of one section in one session, which are made only when needed."""

    def __init__(self, section: Section) -> None:
        self.section = section

    @cached_property
    def cards(self) -> dict[CardId, Card]:
        section = self.section
        table_cards = [table_card(section, table) for table in section.tables]
        return {c.id: c for c in (*table_cards, *stand_cards(section), *guide_cards(section))}


def with_changed_cards(old: Movement, revision: Revision) -> Revision:
    """Return the revision with the cards that each of its plans changes."""
    if not (revision.movement and revision.changes):
        return revision
    printed = _packs(replace(old, history=min(old.history, revision.movement.history)))
    other_plans = tuple(
        each._replace(plan=_compared_with(printed, each.plan, is_plan=revision._is_plan))
        for each in revision._other_plans
    )
    revision = _compared_with(printed, revision, is_plan=revision._is_plan)
    return replace(revision, _other_plans=other_plans)


def _packs(movement: Movement) -> dict[tuple[int, int], _Pack]:
    """Return a pack for each session and section that has a round still to play."""
    packs = {}
    for session_number, session in enumerate(split_into_sessions(movement), 1):
        parts = sections_with_copies(session, None)
        is_duplicated = max(map(copies_named, parts.values())) > 1
        for number, part in parts.items():
            if part.rounds > session.history:
                packs[session_number, number] = _Pack(Section(part, number, "", is_duplicated))
    return packs


def _compared_with(
    printed: dict[tuple[int, int], _Pack], revision: Revision, *, is_plan: bool
) -> Revision:
    """Return the revision with the cards to print and to take back, in its amendment too."""
    movement = revision.movement
    assert movement
    new_cards, old_cards = [], []
    for (session, number), pack in sorted(_packs(movement).items()):
        old = printed.get((session, number))
        for id in _changed_cards(old, pack, is_plan=is_plan):
            if id in pack.cards:
                new_cards.append(id._replace(session=session))
            else:
                old_cards.append(id._replace(session=session))
    amendment = replace(
        movement.amendment or Amendment(), new_cards=tuple(new_cards), old_cards=tuple(old_cards)
    )
    tables = {(each.section, each.table) for each in new_cards if each.kind == "table"}
    return replace(
        revision, movement=replace(movement, amendment=amendment), new_cards=tuple(sorted(tables))
    )


def _changed_cards(old: _Pack | None, new: _Pack, *, is_plan: bool) -> list[CardId]:
    """Return the cards of one section that must be printed or taken back."""
    if not old:
        return list(new.cards)
    if not is_plan:  # no pack is made of a movement that needs repair
        return _changed_by_the_schedules(old.section.movement, new)
    slips = _slips_that_suffice(old.section.movement, new.section)
    if slips is not None:
        return slips
    try:
        printed = old.cards
    except SeatedTwiceError:
        return _changed_by_the_schedules(old.section.movement, new)
    misleading = {
        *_cards_that_mislead_those_resting(old.section, new.section),
        *_cards_that_feed_a_stand_wrongly(old.section, new.section),
    }
    rounds = new.section.rounds
    is_next_as_printed = _by_table(old.section.movement.seatings, rounds[:1]) == _by_table(
        new.section.movement.seatings, rounds[:1]
    )
    moves = rounds[1:] if is_next_as_printed else rounds
    return [
        id
        for id in new.cards | printed
        if id in misleading or _differs(printed.get(id), new.cards.get(id), rounds, moves)
    ]


def _by_table(seatings: Iterable[Seating], rounds: range) -> dict[TableInRound, Seating]:
    return {(s.round, s.table, s.part): s for s in seatings if s.round in rounds}


def _slips_that_suffice(old: Movement, section: Section) -> list[CardId] | None:
    """Return the new rovers' cards if the old cards serve everybody else, and otherwise None."""
    new = section.movement
    before, after = (_by_table(each.seatings, section.rounds) for each in (old, new))
    if not after.keys() <= before.keys():
        return None
    newcomers = [pair for pair in section.seats if pair not in itineraries(old)]
    for key, planned in before.items():
        due = units_at(old, planned)
        if key not in after:
            if all(pair in section.seats for pair in due):
                return None
            continue
        seating = after[key]
        if (seating.boards, seating.copy) != (planned.boards, planned.copy):
            return None
        for pair, expected in zip(units_at(new, seating), due, strict=True):
            in_place_of = section.displaced.get(pair, {}).get(seating.round)
            if pair != expected and not (pair in newcomers and in_place_of == expected):
                return None
    return [CardId.for_guide(section.number, pair) for pair in newcomers]


def _differs(old: Card | None, new: Card | None, rounds: range, moves: range) -> bool:
    """Compare two cards' rows for some rounds, and their moves to some.

    Where a leaver was to go next no longer matters.
    """
    old_rows, new_rows = (each.gist if each else {} for each in (old, new))
    old_moves, new_moves = (each.moves_to if each else {} for each in (old, new))
    if any(old_rows.get(number, {}) != new_rows.get(number, {}) for number in rounds):
        return True
    return not all(new_moves.get(n, {}).items() <= old_moves.get(n, {}).items() for n in moves)


def _cards_that_mislead_those_resting(old: Section, new: Section) -> Iterator[CardId]:
    """Yield the old cards that would misdirect somebody who sat out the last round played.

    The new cards cannot show this, since the new plan does not know where those people were.
    """
    played = new.played
    if played not in old.rounds_with_a_move or old.is_individual or old.goes_home_after(played):
        return
    for pair in old.idle(played):
        if pair in new.seats and new.seats[pair][played + 1] != old.seats[pair][played + 1]:
            table = old.seats[pair][played].table
            yield CardId("table" if table else "half-table", old.number, table=table)


def _cards_that_feed_a_stand_wrongly(old: Section, new: Section) -> Iterator[CardId]:
    """Yield the old cards that would put the last round's boards on a stand that has lost them.

    The next round may be just as printed, so that no row shows the change.
    """
    if new.played not in old.rounds_with_a_move:
        return
    state = old.at_end[new.played]
    for table, place in state.onward.items():
        is_a_stand = isinstance(place, str)
        if is_a_stand and place_in_set_out(new, state.boards[table]) != place:
            yield CardId("table", old.number, table=table)


def _changed_by_the_schedules(old: Movement, new: _Pack) -> list[CardId]:
    """Return the cards that differ from those of a faulty movement, which has no instructions."""
    section = new.section
    tables: set[int] = set()
    pairs: set[Unit] = set()
    for movement, other in ((old, section.movement), (section.movement, old)):
        for seating in set(movement.seatings) - set(other.seatings):
            if seating.round in section.rounds:
                tables.add(seating.table)
                pairs.update(units_at(movement, seating))
    for number, table, *_ in _journeys(section.movement) - _journeys(old):
        if number >= section.played:
            tables.add(table)
    changed = {CardId("table", section.number, table=table) for table in tables}
    changed |= {CardId.for_guide(section.number, pair) for pair in pairs}
    for stand in section.stands:
        if {stand.start, stand.end} & tables:
            changed.add(CardId("stand", section.number, stand=stand.letter))
    if any(pairs.intersection(section.sitting_out(number)) for number in section.rounds):
        changed.add(CardId("table", section.number, table=section.half_table))
        changed.add(CardId("half-table", section.number))
    return [id for id in new.cards if id in changed]


def _journeys(movement: Movement) -> set[tuple[int, int, object, int]]:
    """Return each move in a schedule: its round and table, who or what goes, and to which table."""
    tables: dict[object, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for seating in movement.seatings:
        for mover in (*units_at(movement, seating), (seating.first_board, seating.copy)):
            tables[mover][seating.round].append(seating.table)
    return {
        (number, start, mover, end)
        for mover, by_round in tables.items()
        for number, following in pairwise(by_round)
        for start, end in product(by_round[number], by_round[following])
    }
