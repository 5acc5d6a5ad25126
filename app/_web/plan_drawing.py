"""The room plan for one round: every section's scene, with its arrows, in one drawing."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from movesmith._pack.geometry import STAND, Router, Spot, bounds
from movesmith._pack.guide_cards import guide_card
from movesmith._pack.room_layout import shares
from movesmith._web.floor_plan import FloorPlan, cautions_of, room_as_drawn
from movesmith._web.movement_view import Shown
from movesmith._web.section_round import Scene
from movesmith.models.check.distances import has_room
from movesmith.models.entrants import Entrant
from movesmith.models.movement import units_of
from movesmith.models.sections import on_its_card
from movesmith.models.shape import shape_of
from movesmith.models.words import sentence

TABLE = 0.34  # half a side; plan.html draws it at 100 to the unit
MARGIN = 0.68 + 0.78j  # room for an arrow to bend
ACROSS_A_PHONE = 2.5  # table spacings


class Viewing(NamedTuple):
    """What the director has chosen to look at."""

    round: int | None = None
    who: Entrant | None = None
    boards: bool = False  # the arrows are for the boards, not the pairs
    narrow: bool = False  # the screen


class LivePlan:
    def __init__(self, shown: Shown, view: Viewing) -> None:
        movement, opening = shown.movement, shown.events[0]
        from_home = all(section.moves.from_home for section in opening.sections)
        first = opening.rounds[0]
        self.rounds = range(first - from_home, movement.rounds + 1)
        self.round = view.round if view.round is not None and view.round in self.rounds else first
        event = self._event = [e for e in shown.events if e.rounds_before < max(self.round, 1)][-1]
        self.unit = shape_of(movement).unit
        self.duplicated = event.copies > 1
        floor = self._floor = FloorPlan(movement, event)
        near, far = bounds([spot / floor.scale for spot in floor.room.values()], 0j)
        self.turned = view.narrow and (far - near).real > max((far - near).imag, ACROSS_A_PHONE)
        self._turn = 1j if self.turned else 1
        self.scale = floor.scale
        self.room = {place: spot * self._turn for place, spot in floor.room.items()}
        scenes = list(self._scenes(shown, view.who))
        self.pieces = [piece for scene in scenes for piece in scene.pieces()]
        sizes = {piece.spot: STAND if piece.shape == "stand" else TABLE for piece in self.pieces}
        # The frame is the same in every round, so that the tables hold still.
        self.corner, far = bounds(sizes, MARGIN)
        self.size = far - self.corner
        router = Router(sizes, may_go_wide=False)
        self.lines = [line for scene in scenes for line in _lines(scene, view, router)]
        self.route = [guide_card(scene.section, pair) for scene in scenes for pair in scene.chosen]
        self.notes = [
            (what, ": ".join(filter(None, (scene.section.label, text))))
            for scene in scenes
            for what, text in scene.notes()
        ]
        self.cautions = cautions_of(shown)
        if has_room(movement):
            self.notes.append(("Room", sentence(room_as_drawn(shown))))

    def _scenes(self, shown: Shown, who: Entrant | None) -> Iterator[Scene]:
        for section in self._event.sections:
            spots = {
                at: spot * self._turn for at, spot in self._floor.spots[section.number].items()
            }
            here = who and who.section == section.number
            pairs = units_of(shown.movement, replace(who, section=1)) if who and here else []
            chosen = [each for each in map(on_its_card, pairs) if each in section.seats]
            yield Scene(section, self.round - self._event.rounds_before, spots, chosen)


def _lines(scene: Scene, view: Viewing, router: Router) -> Iterator[tuple[str, list[Spot]]]:
    """Each with its style."""
    moves = scene.route() if view.who else scene.moves(of_boards=view.boards)
    for style, start, end in (*shares(scene.section, scene.round), *moves):
        if points := router.line(scene.spots[start], scene.spots[end]):
            yield style, points
