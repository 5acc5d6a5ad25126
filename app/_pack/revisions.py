"""A revision, with the cards that it changes. They are found by printing both packs' cards."""

from collections.abc import Iterator
from dataclasses import replace

from movesmith._pack.card import Card
from movesmith._pack.cards import guide_cards, stand_cards, table_card
from movesmith._pack.copies import sections_with_copies
from movesmith._pack.section import Section
from movesmith._text.amendments import revision_of
from movesmith.models.changes import Mending
from movesmith.models.check.sharing import copies_named
from movesmith.models.movement import NEW_CARD, OLD_CARD, REVISED, Finding, Movement
from movesmith.models.revision import Revision

Cards = dict[tuple[int, str], Card]  # by section and title


def revision(old: Movement, mending: Mending, *, is_plan: bool = False) -> Revision:
    told = revision_of(mending, is_plan=is_plan)
    if not (told.movement and (is_plan or told.changes)):
        return told
    printed = _cards(replace(old, history=told.movement.history))
    others = tuple(_with_new_cards(each, printed) for each in told._alternatives)
    alternatives = tuple(each.movement for each in others if each.movement)
    return replace(_with_new_cards(told, printed), alternatives=alternatives, _alternatives=others)


def _with_new_cards(told: Revision, printed: Cards) -> Revision:
    """The movement remembers them, so that a file of it can give just those cards."""
    assert told.movement
    movement, new = told.movement, list(_changed(printed, told.movement))
    remarks = [each for each in movement.remarks if each.rule not in (NEW_CARD, OLD_CARD, REVISED)]
    remarks += [Finding(rule=REVISED, message=each) for each in told.changes]
    return replace(
        told,
        movement=replace(movement, remarks=(*remarks, *new)),
        new_cards=tuple(
            sorted(
                (each.section or 1, each.table)
                for each in new
                if each.table and each.rule == NEW_CARD
            )
        ),
    )


def _changed(printed: Cards, movement: Movement) -> Iterator[Finding]:
    """A card may simply stop early."""
    rounds = range(movement.history + 1, movement.rounds + 1)
    cards = _cards(movement)
    for (section, title), card in sorted((printed | cards).items(), key=lambda each: each[0][0]):
        both = (each.get((section, title)) for each in (printed, cards))
        before, after = ([each.gist.get(n, {}) if each else {} for n in rounds] for each in both)
        if any(map(_differs, before, after)):
            rule = NEW_CARD if (section, title) in cards else OLD_CARD
            yield Finding(rule=rule, message=title, section=section, table=card.table or None)


def _differs(before: dict[str, str], after: dict[str, str]) -> bool:
    """Where somebody who has gone home was to go next is no matter."""
    return {k: v for k, v in before.items() if k in after or not k.endswith(" go")} != after


def _cards(movement: Movement) -> Cards:
    """Of the rounds to come, in a section that has any."""
    parts = sections_with_copies(movement, None)
    duplicated = max(map(copies_named, parts.values())) > 1
    cards: Cards = {}
    for number, part in parts.items():
        if part.rounds > movement.history:
            section = Section(part, number, "", duplicated)
            tables = (table_card(section, table) for table in section.tables)
            made = (*tables, *stand_cards(section), *guide_cards(section))
            cards |= {(number, each.title): each for each in made}
    return cards
