"""The answer to a repair or a re-plan as text, to go before the movement itself."""

from collections.abc import Sequence
from itertools import groupby

from movesmith._text.layout import grid, page, paragraphs, section, wrapped
from movesmith._text.phrasing import refusal_text
from movesmith.models.amendment import CardId
from movesmith.models.check.endings import endings
from movesmith.models.clock import time_of
from movesmith.models.messages import Either, say
from movesmith.models.movement import Movement, has_sections
from movesmith.models.revision import Revision
from movesmith.models.round_names import goes_by_sessions, on_the_cards
from movesmith.models.shape import Player, Unit
from movesmith.models.words import count, listed, numbered, sentence, span

MOST_NAMED = 4  # pairs whose guide cards are new; any more are only counted
HOW_TO_CHOOSE = "To take one, save this answer as JSON and give its number to `cards --entry`."
HOW_TO_PRINT = Either(" `cards --only-changed` prints them, from this answer as JSON.", "")


def revision_text(revision: Revision) -> str:
    """Return what changes, what to tell the scoring program, and what else might be done."""
    movement = revision.movement
    if not movement:
        return refusal_text(revision)
    if revision._is_plan:
        return _plan_text(revision, movement)
    notes = filter(None, [*revision_notes(revision), revision.optimality])
    title = "Changes" if revision.changes else "No change"
    return page(
        [title, *paragraphs(revision.changes, "- "), *paragraphs(notes)],
        section("Equally small: check which was meant", paragraphs(revision.equally_small, "- ")),
    )


def _plan_text(plan: Revision, movement: Movement) -> str:
    other_plans = []
    for number, trade in enumerate(plan.trades, 2):
        other_plans += wrapped(trade, label=f"{number}. ")
    if other_plans:
        other_plans += wrapped(HOW_TO_CHOOSE)
    stopping = ending_rows(movement, plan._rounds_before)
    for_the_director = [*plan._for_the_director, *_card_notes(plan)]
    return page(
        section("Say this now", paragraphs(said_aloud(plan), "- ")),
        section("For the director", paragraphs(for_the_director, "- ")),
        section("What it costs", paragraphs(plan.costs, "- ")),
        section("In the scoring program", paragraphs(plan.scoring, "- ")),
        section("Other plans", other_plans),
        section("If play stops early", grid(stopping) if stopping else []),
        section("Could it be bettered?", paragraphs(filter(None, [plan.optimality]))),
    )


def said_aloud(revision: Revision) -> list[str]:
    """Return those of the changes that the room is to hear."""
    return [each for each in revision.changes if each not in revision._for_the_director]


def revision_notes(revision: Revision) -> list[str]:
    """Return sentences that say what a repair costs, and which cards are to be printed again."""
    costs = () if revision._is_plan else revision.costs  # a plan has a heading for its own
    return [*costs, *_card_notes(revision)]


def _card_notes(revision: Revision) -> list[str]:
    movement = revision.movement
    if not (movement and movement.amendment and revision.changes):
        return []
    notes = []
    for place, cards in _by_place(movement, movement.amendment.new_cards):
        names = _card_names(movement, cards, MOST_NAMED)
        notes.append(sentence(f"{place}new cards are needed for {names}"))
    if notes:
        notes[-1] = say("{}{}", notes[-1], HOW_TO_PRINT)
    for place, cards in _by_place(movement, movement.amendment.old_cards):
        names = _card_names(movement, cards, len(cards))
        notes.append(sentence(f"{place}take back the cards for {names}, which no longer apply"))
    if not notes and revision._is_plan and movement.history < movement.rounds:
        notes.append("Keep your cards: none changes.")
    return notes


def _by_place(movement: Movement, cards: Sequence[CardId]) -> list[tuple[str, list[CardId]]]:
    """Group cards by session and section, each with words such as 'in section 2, '."""
    groups = []
    for (session, section_number), run in groupby(cards, lambda each: (each.session, each.section)):
        places = []
        if movement.sessions > 1:
            places.append(f"session {session}")
        if has_sections(movement):
            places.append(f"section {section_number}")
        groups.append((f"in {', '.join(places)}, " if places else "", list(run)))
    return groups


def _card_names(movement: Movement, cards: Sequence[CardId], most_guides: int) -> str:
    """Return words such as 'tables 1-3, stand A and pair 7'."""
    names = []
    tables = [each.table for each in cards if each.kind == "table"]
    if tables:
        names.append(numbered("table", tables))
    for card in cards:
        if card.kind == "stand":
            names.append(f"stand {card.stand}")
        elif card.kind == "half-table":
            names.append("the half table")
    guides = [_owner_of(movement, each) for each in cards if each.kind == "guide"]
    if len(guides) <= most_guides:
        return listed([*names, *guides])
    moving = count(len(guides), f"moving {movement.shape.unit}")
    # The count is kept apart, or it would read as one more table.
    return f"{listed(names)}, and for {moving}" if names else moving


def _owner_of(movement: Movement, card: CardId) -> str:
    """Return whose guide card this is."""
    make = Player if movement.shape.changes_partners else Unit
    return str(make(card.section, card.line, card.number, card.member))


def _last_round_rows(movement: Movement, rounds: Sequence[int]) -> list[list[str]]:
    """Return the rows that say which round each column is, as the cards number it."""
    places = [on_the_cards(movement, each) for each in rounds]
    sessions = [str(session) for session, _ in places]
    if goes_by_sessions(movement):
        return [["Last session", *sessions]]
    rows = [["Last round", *(str(number) for _, number in places)]]
    return [*rows, ["Of session", *sessions]] if movement.sessions > 1 else rows


def ending_rows(movement: Movement, rounds_before: int = 0) -> list[list[str]]:
    """Return a table of what each possible last round costs, or nothing if there is only one."""
    stops = [each for each in endings(movement) if each.round >= rounds_before]
    if len(stops) < 2:
        return []
    rows = [
        *_last_round_rows(movement, [each.round for each in stops]),
        ["Boards each", *(span(each.fewest_boards, each.most_boards) for each in stops)],
    ]
    if movement.shape.has_matches:
        rows.append(["Matches half played", *(str(each.half_played) for each in stops)])
    if movement.clock.start is not None:
        rows.append(["Ends at", *(time_of(each.minute) for each in stops)])
    return rows
