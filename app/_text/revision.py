"""The answer to a repair or a re-plan as text, to go before the movement itself."""

from collections.abc import Iterator
from itertools import groupby

from movesmith._text.layout import grid, page, paragraphs, section, wrapped
from movesmith._text.phrasing import refusal_text
from movesmith.models.check.endings import endings
from movesmith.models.clock import time_of
from movesmith.models.messages import Either, say
from movesmith.models.movement import NEW_CARD, OLD_CARD, Movement, has_sections
from movesmith.models.revision import Revision
from movesmith.models.shape import shape_of
from movesmith.models.words import count, listed, numbered, sentence, span

MOST_NAMED = 4  # pairs whose guide cards are new
_LOWER = {"Half table": "the half table"}
CHOOSING = Either(
    "To take one, save this answer as JSON and give its number to `cards --entry`.", ""
)


def revision_text(revision: Revision) -> str:
    if not (movement := revision.movement):
        return refusal_text(revision)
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
    if not (movement := revision.movement) or not revision.changes:
        return [revision.optimality]
    new = list(_cards(movement, NEW_CARD, "new cards are needed for {}"))
    old = list(_cards(movement, OLD_CARD, "take back the cards for {}, which no longer apply"))
    if new:
        how = Either(" `cards --only-changed` prints them, from this answer as JSON.", "")
        new[-1] = say("{}{}", new[-1], how)
    elif not old and revision._is_plan and movement.history < movement.rounds:
        new = ["Keep your cards: none changes."]
    return [*new, *old, revision.optimality]


def _cards(movement: Movement, rule: str, template: str) -> Iterator[str]:
    for number, run in groupby(
        (e for e in movement.remarks if e.rule == rule), lambda e: e.section
    ):
        cards = list(run)
        tables = [each.table for each in cards if each.table]
        others = [each.message for each in cards if not each.table]
        guides = [each for each in others if each.startswith(("NS", "EW", "Pair", "Player"))]
        named = [numbered("table", tables)] * bool(tables)
        named += [
            _LOWER.get(each, each[0].lower() + each[1:]) for each in others if each not in guides
        ]
        few = rule == OLD_CARD or len(guides) <= MOST_NAMED
        if few:
            whom = listed([*named, *(each.replace("P", "p") for each in guides)])
        else:  # kept apart, or their count would read as one more table
            moving = count(len(guides), f"moving {shape_of(movement).unit}")
            whom = f"{listed(named)}, and for {moving}" if named else moving
        yield sentence(f"in section {number}, " * has_sections(movement) + template.format(whom))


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
