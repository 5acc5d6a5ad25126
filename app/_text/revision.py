"""The answer to a repair or a re-plan as text, to go before the movement itself."""

from collections.abc import Iterator
from itertools import groupby

from movesmith._text.layout import grid, page, paragraphs, section, wrapped
from movesmith.models.check.endings import endings
from movesmith.models.clock import time_of
from movesmith.models.messages import Either, say
from movesmith.models.movement import NEW_CARD, Movement, has_sections
from movesmith.models.results import Revision
from movesmith.models.shape import shape_of
from movesmith.models.words import count, listed, numbered, span

CHOOSING = Either(
    "To take one, save this answer as JSON and give its number to `cards --entry`.", ""
)


def revision_text(revision: Revision) -> str:
    if not (movement := revision.movement):
        return page(wrapped(f"{revision.status.capitalize()}. {revision.reason}", indent=""))
    title = "Say this now" if revision._is_plan else "Changes" if revision.changes else "No change"
    others = [line for n, e in enumerate(revision.trades, 2) for line in wrapped(e, label=f"{n}. ")]
    stopping = ending_rows(movement) if revision._is_plan else []
    return page(
        [title, *paragraphs(revision.changes, "- "), *paragraphs(revision_notes(revision))],
        section("In the scoring program", paragraphs(revision.scoring, "- ")),
        section("Equally small: check which was meant", paragraphs(revision.equally_small, "- ")),
        section("Other plans", others and [*others, *wrapped(str(CHOOSING))]),
        section("If play stops early", grid(stopping) if stopping else []),
    )


def revision_notes(revision: Revision) -> list[str]:
    """Which cards are to be printed again, and what is proved."""
    movement = revision.movement
    cards = list(_new_cards(movement)) if movement and revision.changes else []
    if cards:
        how = Either(" `cards --only-changed` prints them, from this answer as JSON.", "")
        cards[-1] = say("{}{}", cards[-1], how)
    elif movement and revision._is_plan and movement.history < movement.rounds:
        cards = ["Keep your cards: none changes."]
    return [*cards, revision.optimality]


def _new_cards(movement: Movement) -> Iterator[str]:
    new = (each for each in movement.remarks if each.rule == NEW_CARD)
    for number, run in groupby(new, lambda each: each.section):
        tables = [each.table for each in cards if each.table] if (cards := list(run)) else []
        others = [each.message for each in cards if not each.table]
        guides = [each for each in others if each.startswith(("NS", "EW", "Pair"))]
        named = [numbered("table", tables)] * bool(tables)
        named += [
            "the half table" if each == "Half table" else each.replace("Stand", "stand")
            for each in others
            if each not in guides
        ]
        named += [count(len(guides), "moving pair")] * bool(guides)
        place = f"In section {number}, new" if has_sections(movement) else "New"
        yield f"{place} cards are needed for {listed(named)}."


def ending_rows(movement: Movement) -> list[list[str]]:
    """What each possible last round costs; nothing, if there is only one."""
    stops = list(endings(movement))
    rows = {
        "Last round": [str(each.round) for each in stops],
        "Boards each": [span(each.fewest_boards, each.most_boards) for each in stops],
    }
    if shape_of(movement).has_matches:
        rows["Matches half played"] = [str(each.half_played) for each in stops]
    if movement.clock.start is not None:
        rows["Ends at"] = [time_of(each.minute) for each in stops]
    return [[heading, *cells] for heading, cells in rows.items()] if stops[1:] else []
