"""The pack as data, and as a PDF. Users' words reach the templates only as JSON strings."""

import json
from collections.abc import Iterable
from dataclasses import asdict

from movesmith._pack.announcement import announcement
from movesmith._pack.card import Card
from movesmith._pack.cards import guide_cards, stand_cards, table_card
from movesmith._pack.director_pages import listing, matrix, sheet
from movesmith._pack.options import PAPERS, PackOptions
from movesmith._pack.room_plan import room_plan
from movesmith._pack.section import Section
from movesmith._pack.session import PackSession, pack_sessions
from movesmith._text.layout import page, wrapped
from movesmith.models.errors import InputError
from movesmith.models.messages import say
from movesmith.models.movement import Movement
from movesmith.models.words import listed

TEMPLATES = ("pack.typ", "common.typ", "cards.typ", "sheet.typ", "plan.typ")
MOST_ROUNDS = {4: 14, 2: 26}  # that stay legible with so many cards on a page
# Latin, Greek and Cyrillic; then accented Latin and Greek, punctuation and signs; then the suits.
BUILT_IN_LETTERS = (range(0x530), range(0x1E00, 0x2200), range(0x2660, 0x2668))


def contents(*events: PackSession) -> dict[str, object]:
    """Of all the sessions, which have the same options."""
    event = events[0]
    wants, sections = event.options.wants, [part for each in events for part in each.sections]
    on_tables: list[Card] = []
    guides: list[Card] = []

    def due(section: Section, cards: Iterable[Card]) -> list[Card]:
        amendment = section.entered.amendment
        if amendment and event.options.only_changed:
            return [each for each in cards if each.id in amendment.new_cards]
        return list(cards)

    for section in sections:
        tables = (table_card(section, table) for table in section.tables)
        on_tables += due(section, tables) if wants("tables") else []
        on_tables += due(section, stand_cards(section)) if wants("stands") else []
        guides += due(section, guide_cards(section)) if wants("guides") else []
    pages = [
        {
            "label": section.label,
            "sheet": sheet(session, section) if wants("sheet") else None,
            "plan": room_plan(section) if wants("plan") else None,
            "listing": list(listing(section)) if wants("listing") else [],
            "matrix": list(matrix(section)) if wants("matrix") else [],
        }
        for session in events
        for section in session.sections
    ]
    speech = (
        [said for each in events for said in announcement(each)] if wants("announcement") else []
    )
    if not (on_tables or guides or speech or any(any([*each.values()][1:]) for each in pages)):
        parts = listed(event.options.parts or (), "or")
        raise InputError(say("this movement has no {} to print. Choose other {parts}.", parts))
    rounds = max(section.movement.rounds for section in sections)
    fitting = [number for number, most in MOST_ROUNDS.items() if rounds <= most] or [1]
    chosen = event.options.cards_per_page
    piles = (on_tables, chosen or fitting[-1]), (guides, chosen or fitting[0])
    return {
        "title": event.title,
        "club": event.club,
        "movement": event.movement_name,
        "paper": PAPERS[event.options.paper],
        "sections": pages,
        "announcement": speech,
        "cards": [{"per_page": n, "cards": [*map(asdict, cards)]} for cards, n in piles if cards],
    }


def foreign_letters(event: PackSession) -> str:
    """Those in users' words that the built-in fonts lack."""
    names = (entrant.name for section in event.sections for entrant in section.movement.entrants)
    letters = set("".join([event.title, event.club, event.movement_name, *names]))
    return "".join(sorted(c for c in letters if not any(ord(c) in r for r in BUILT_IN_LETTERS)))


def pdf(*events: PackSession) -> bytes:
    from importlib.resources import files

    import typst

    folder = files("movesmith._pack")
    sources = {name: folder.joinpath(name).read_bytes() for name in TEMPLATES}
    typeset: bytes = typst.compile(  # type: ignore[call-overload]  # its stubs lack the dict
        {"main.typ": sources.pop("pack.typ"), **sources},
        sys_inputs={"pack": json.dumps(contents(*events))},
        pdf_tags=False,
        ignore_system_fonts=not foreign_letters(events[0]),
    )
    return typeset


def render_pack(
    movement: Movement, options: PackOptions, *, whole: bool
) -> tuple[bytes, list[str]]:
    """The pack, or only its announcement as text; and any notices."""
    event, *_ = events = pack_sessions(movement, options)
    if not whole:
        paragraphs = (
            wrapped(each, indent="") for session in events for each in announcement(session)
        )
        return page(*paragraphs).encode("utf-8"), event.notices
    letters = foreign_letters(event)
    fonts = (
        f"The built-in fonts may lack some letters ({letters[:10]}), so this computer's fonts "
        "were tried too. Look at the names before you print."
    )
    return pdf(*events), event.notices + [fonts] * bool(letters)
