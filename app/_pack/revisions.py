"""Find the cards that a repair or a re-plan changes, by making the cards of both movements."""

from collections.abc import Iterator
from dataclasses import replace

from movesmith._pack.card import Card
from movesmith._pack.copies import sections_with_copies
from movesmith._pack.guide_cards import guide_cards
from movesmith._pack.section import Section
from movesmith._pack.stand_cards import stand_cards
from movesmith._pack.table_cards import table_card
from movesmith.models.amendment import Amendment, CardId
from movesmith.models.check.sharing import copies_named
from movesmith.models.movement import Movement
from movesmith.models.revision import Revision
from movesmith.models.sessions import split_into_sessions


def with_changed_cards(old: Movement, revision: Revision) -> Revision:
    """Return the revision with the cards that each of its plans changes."""
    if not (revision.movement and revision.changes):
        return revision
    printed = _cards_to_come(replace(old, history=revision.movement.history))
    other_plans = tuple(
        each._replace(plan=_compared_with(printed, each.plan)) for each in revision._other_plans
    )
    return replace(_compared_with(printed, revision), _other_plans=other_plans)


def _compared_with(printed: dict[CardId, Card], revision: Revision) -> Revision:
    """Return the revision with the cards that differ from those printed, in its amendment too."""
    movement = revision.movement
    assert movement
    cards = _cards_to_come(movement)
    changed = list(_changed_cards(printed, cards, movement))
    amendment = replace(
        movement.amendment or Amendment(),
        new_cards=tuple(each for each in changed if each in cards),
        old_cards=tuple(each for each in changed if each not in cards),
    )
    tables = {(each.section, each.table) for each in amendment.new_cards if each.kind == "table"}
    return replace(
        revision, movement=replace(movement, amendment=amendment), new_cards=tuple(sorted(tables))
    )


def _changed_cards(
    printed: dict[CardId, Card], cards: dict[CardId, Card], movement: Movement
) -> Iterator[CardId]:
    """Yield each card that differs in a round to come. One that only stops early is the same."""
    rounds_to_come = {
        number: range(session.history + 1, session.rounds + 1)
        for number, session in enumerate(split_into_sessions(movement), 1)
    }
    for id in sorted(printed | cards, key=lambda each: (each.session, each.section)):
        rounds = rounds_to_come.get(id.session, range(0))
        if any(_differs(printed.get(id), cards.get(id), number) for number in rounds):
            yield id


def _differs(old: Card | None, new: Card | None, number: int) -> bool:
    """Compare one round of two cards. Where a leaver was to go next no longer matters."""
    old_row, new_row = (each.gist.get(number, {}) if each else {} for each in (old, new))
    old_moves, new_moves = (each.moves_to.get(number, {}) if each else {} for each in (old, new))
    return old_row != new_row or not new_moves.items() <= old_moves.items()


def _cards_to_come(movement: Movement) -> dict[CardId, Card]:
    """Return the cards of each session and section that has a round still to play."""
    cards = {}
    for session_number, session in enumerate(split_into_sessions(movement), 1):
        parts = sections_with_copies(session, None)
        is_duplicated = max(map(copies_named, parts.values())) > 1
        for number, part in parts.items():
            if part.rounds <= session.history:
                continue
            section = Section(part, number, "", is_duplicated)
            table_cards = [table_card(section, table) for table in section.tables]
            for card in (*table_cards, *stand_cards(section), *guide_cards(section)):
                cards[card.id._replace(session=session_number)] = card
    return cards
