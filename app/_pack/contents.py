"""Gathers the parts of the pack that the director asked for, as the data that `pack.typ` prints."""

from dataclasses import asdict
from typing import Any

from movesmith._pack.announcement import announcement
from movesmith._pack.card import Card
from movesmith._pack.director_pages import grids_of, listing, matrix, sheet
from movesmith._pack.fixtures_page import fixtures_page
from movesmith._pack.guide_cards import guide_card, guide_cards
from movesmith._pack.options import PAPERS, usual_parts
from movesmith._pack.room_plan import room_plan
from movesmith._pack.section import Section
from movesmith._pack.session import PackSession
from movesmith._pack.stand_cards import half_table_cards, stand_cards
from movesmith._pack.table_cards import table_card
from movesmith._text.starting_list import starting_tables
from movesmith.models.errors import InputError
from movesmith.models.late_entrants import LateSlip
from movesmith.models.messages import say
from movesmith.models.movement import with_changes
from movesmith.models.words import listed

# These are the most rounds that stay legible with four cards on a page, and with two.
MOST_ROUNDS_FOUR_TO_A_PAGE = 14
MOST_ROUNDS_TWO_TO_A_PAGE = 26


def contents(*sessions: PackSession, slip: LateSlip | None = None) -> dict[str, object]:
    """Return the pack for these sessions, which all have the same options, ready to become JSON."""
    first = sessions[0]
    options, event = first.options, first.whole_event
    pages = [_director_pages(each, section) for each in sessions for section in each.sections]
    speech = []
    if options.wants("announcement"):
        speech = [paragraph for each in sessions for paragraph in announcement(each)]
    lists = _starting_lists(first) if options.wants("starting-list") else []
    fixtures = []
    if options.wants("fixtures") and "fixtures" in (options.parts or usual_parts(event)):
        fixtures = [fixtures_page(event)]
    slips = [_late_slip(slip)] if slip else []
    cards = _piles_of_cards(sessions)
    has_pages = any(e["sheet"] or e["plan"] or e["listing"] or e["matrix"] for e in pages)
    if not (has_pages or speech or lists or fixtures or slips or cards):
        if options.wants("late-slip") and len(options.parts or ()) == 1 and not event.history:
            raise InputError(say("a late slip needs to know how many may come. Give {may_join}."))
        if options.wants("starting-list") and len(options.parts or ()) == 1:
            raise InputError(say("a starting list needs names. Give them with {names}."))
        parts = listed(options.parts or (), "or")
        raise InputError(say("this movement has no {} to print. Choose other {parts}.", parts))
    return {
        "title": first.title,
        "club": first.club,
        "movement": first.movement_name,
        "paper": PAPERS[options.paper],
        "fixtures": fixtures,
        "sections": pages,
        "announcement": speech,
        "starting_lists": lists,
        "late_slips": slips,
        "cards": cards,
    }


def _late_slip(slip: LateSlip) -> dict[str, object]:
    arrivals = []
    for each in slip.arrivals:
        routes = [{"title": route.title, "grids": grids_of(route.rows)} for route in each.routes]
        arrivals.append({"title": each.title, "steps": each.steps, "routes": routes})
    return {"notes": slip.notes, "arrivals": arrivals}


def _starting_lists(session: PackSession) -> list[dict[str, object]]:
    event = session.whole_event
    if session.options.pre_dealt:
        event = with_changes(event, pre_dealt=True)
    return [
        {"title": each.title, "label": each.label, "rows": each.rows}
        for each in starting_tables(event)
    ]


def _director_pages(session: PackSession, section: Section) -> dict[str, Any]:
    wants = session.options.wants
    return {
        "label": section.label,
        "sheet": sheet(session, section) if wants("sheet") else None,
        "plan": room_plan(section) if wants("plan") else None,
        "listing": list(listing(section)) if wants("listing") else [],
        "matrix": list(matrix(section)) if wants("matrix") else [],
    }


def _piles_of_cards(sessions: tuple[PackSession, ...]) -> list[dict[str, object]]:
    """Return the cards that stay on tables and stands, and then those that are carried."""
    options = sessions[0].options
    on_tables: list[Card] = []
    carried: list[Card] = []
    for session in sessions:
        for section in session.sections:
            if options.wants("tables"):
                cards = [table_card(section, table) for table in section.tables]
                on_tables += _to_print(session, section, cards)
            if options.wants("stands"):
                on_tables += _to_print(session, section, list(stand_cards(section)))
            elif options.wants("tables"):  # The other tables' cards send pairs to the half table.
                on_tables += _to_print(session, section, list(half_table_cards(section)))
            if options.wants("guides"):
                carried += _guides_to_print(session, section)
    rounds = max(section.movement.rounds for each in sessions for section in each.sections)
    most = _most_cards_on_a_page(rounds)
    return [
        {"per_page": options.cards_per_page or per_page, "cards": list(map(asdict, cards))}
        for cards, per_page in ((on_tables, min(most, 2)), (carried, most))
        if cards
    ]


def _guides_to_print(session: PackSession, section: Section) -> list[Card]:
    """Return the guide cards. A saved re-plan may ask for one for a pair who do not move."""
    if not session.options.only_changed:
        return list(guide_cards(section))
    return _to_print(session, section, [guide_card(section, each) for each in section.seats])


def _to_print(session: PackSession, section: Section, cards: list[Card]) -> list[Card]:
    """Return all of the cards, unless only those that have changed are wanted."""
    amendment = section.movement.amendment
    if amendment and session.options.only_changed:
        return [card for card in cards if card.id in amendment.new_cards]
    return cards


def _most_cards_on_a_page(rounds: int) -> int:
    if rounds <= MOST_ROUNDS_FOUR_TO_A_PAGE:
        return 4
    if rounds <= MOST_ROUNDS_TWO_TO_A_PAGE:
        return 2
    return 1
