"""The room plan for one round, as plan.html draws it: every section, with its arrows and notes.

A spot is a complex number, so multiplying by 1j turns the room on its side.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from movesmith._pack.geometry import STAND, Router, Spot, bounds
from movesmith._pack.guide_cards import guide_card
from movesmith._pack.room_layout import shares
from movesmith._pack.section import Section
from movesmith._text.markers import where_numbers_go
from movesmith._text.summary import room_in_words
from movesmith._web.floor_plan import FloorPlan
from movesmith._web.movement_view import MovementView
from movesmith._web.section_round import SectionRound
from movesmith.models.check.distances import has_room
from movesmith.models.entrants import Entrant
from movesmith.models.markers import spare_tables
from movesmith.models.movement import Movement, units_of
from movesmith.models.shape import Unit
from movesmith.models.words import sentence

TABLE = 0.34  # half a side; plan.html draws it at 100 to the unit
MARGIN = 0.68 + 0.78j  # room for an arrow to bend
ACROSS_A_PHONE = 2.5  # table spacings


class PlanOptions(NamedTuple):
    """These say what the director has chosen to look at."""

    round: int | None = None
    who: Entrant | None = None  # whose route is shown
    boards: bool = False  # the arrows are for the boards, not the pairs
    narrow: bool = False  # the screen is a phone's


class PlanDrawing:
    """A PlanDrawing holds everything that the template needs, already placed."""

    def __init__(self, view: MovementView, options: PlanOptions) -> None:
        movement = view.movement
        self.unit = movement.shape.unit

        first = view.sessions[0]  # that is still to be played
        first_round = first.rounds_before + first.rounds[0]
        has_round_0 = first_round == 1 and all(each.has_round_zero for each in first.sections)
        self.rounds = range(first_round - 1 if has_round_0 else first_round, movement.rounds + 1)
        self.round = first_round
        if options.round is not None and options.round in self.rounds:
            self.round = options.round
        session = [each for each in view.sessions if each.rounds_before < max(self.round, 1)][-1]
        self.round_on_the_cards = self.round - session.rounds_before
        self.duplicated = session.copies > 1

        floor = FloorPlan(movement, session)
        self.scale = floor.scale
        self.turned = options.narrow and _is_too_wide_for_a_phone(floor)
        turn = 1j if self.turned else 1
        self.room = {table: spot * turn for table, spot in floor.room.items()}
        sections = [
            SectionRound(
                section,
                self.round_on_the_cards,
                {place: spot * turn for place, spot in floor.spots[section.number].items()},
                _units_in(section, movement, options.who),
            )
            for section in session.sections
        ]

        self.pieces = [piece for each in sections for piece in each.pieces()]
        sizes = {piece.spot: STAND if piece.shape == "stand" else TABLE for piece in self.pieces}
        spare = (point for each in session.sections for point in spare_tables(each.movement))
        self.spare = [complex(*point) / floor.scale * turn for point in spare]
        sizes |= dict.fromkeys(self.spare, TABLE)
        # The frame is the same in every round, so that the tables hold still.
        self.corner, far_corner = bounds(sizes, MARGIN)
        self.size = far_corner - self.corner
        router = Router(sizes, may_go_wide=False)
        self.lines = [line for each in sections for line in _lines(each, options, router)]

        self.route = [guide_card(each.section, unit) for each in sections for unit in each.chosen]
        self.cautions = view.cautions
        self.notes = [note for each in sections for note in _labelled_notes(each)]
        for section in session.sections:
            if said := where_numbers_go(section.briefing.markers):
                label = f"{section.label}: " if section.label else ""
                self.notes.append(("Numbers", label + " ".join(map(sentence, said))))
        if has_room(movement):
            self.notes.append(("Room", room_in_words(movement, view.report.facts)))


def _is_too_wide_for_a_phone(floor: FloorPlan) -> bool:
    corner, far_corner = bounds([spot / floor.scale for spot in floor.room.values()], 0j)
    size = far_corner - corner
    return size.real > max(size.imag, ACROSS_A_PHONE)


def _units_in(section: Section, movement: Movement, who: Entrant | None) -> list[Unit]:
    """Return the entrant's pairs or players in this section."""
    # In a crossover, the number alone shows whether the pair are in this section.
    if not who or not (movement.event.crossover or who.section == section.number):
        return []
    units = units_of(movement, replace(who, section=1))
    return [unit for unit in units if unit in section.seats]


def _lines(
    shown: SectionRound, options: PlanOptions, router: Router
) -> Iterator[tuple[str, list[Spot]]]:
    """Yield the style and the points of each line: first the shares, and then the arrows."""
    arrows = shown.route() if options.who else shown.moves(of_boards=options.boards)
    for style, start, end in (*shares(shown.section, shown.round), *arrows):
        if points := router.line(shown.spots[start], shown.spots[end]):
            yield style, points


def _labelled_notes(shown: SectionRound) -> Iterator[tuple[str, str]]:
    label = shown.section.label
    for heading, text in shown.notes():
        yield heading, ": ".join(part for part in (label, text) if part)
