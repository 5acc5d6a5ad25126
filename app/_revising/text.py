"""A repair or a re-plan as text: what changed, before the movement itself."""

from movesmith._layout import page, section, wrapped
from movesmith.models.movement import has_sections
from movesmith.models.revision import Revision
from movesmith.models.words import numbered


def revision_notes(revision: Revision) -> list[str]:
    """Which cards are to be printed again, and what is proved."""
    several = bool(revision.movement and has_sections(revision.movement))
    cards = [
        f"New cards are needed for {f'section {number}, ' * several}"
        f"{numbered('table', (table for each, table in revision.new_cards if each == number))}."
        for number in sorted({each for each, _ in revision.new_cards})
    ]
    return [*cards, revision.optimality]


def revision_text(revision: Revision) -> str:
    if not revision.movement:
        return page(wrapped(f"{revision.status.capitalize()}. {revision.reason}", indent=""))

    def items(sentences: tuple[str, ...]) -> list[str]:
        return [line for each in sentences for line in wrapped(each, label="- ")]

    notes = [line for each in revision_notes(revision) for line in wrapped(each)]
    return page(
        ["Changes" if revision.changes else "No change", *items(revision.changes), *notes],
        section("Equally small: check which was meant", items(revision.equally_small)),
    )
