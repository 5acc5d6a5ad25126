"""The room plan for one round: every section's scene, with its arrows, in one drawing."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import movesmith
from movesmith._pack.cards import guide_card
from movesmith._pack.drawing import STAND, Router, Spot, bounds
from movesmith._pack.furniture import furnished, sharing
from movesmith._text.summary import room_in_words
from movesmith._web.arrangement import arranged, scale_of
from movesmith._web.scene import Scene
from movesmith._web.shown import Shown
from movesmith.models.check.distances import has_room
from movesmith.models.limits import Limits, distances_of
from movesmith.models.movement import Entrant, pairs_of
from movesmith.models.words import sentence

TABLE = 0.34  # half a side; plan.html draws it at 100 to the unit
MARGIN = 0.68 + 0.78j  # room for an arrow to bend


class Viewing(NamedTuple):
    """What the director has chosen to look at."""

    round: int | None = None
    who: Entrant | None = None
    boards: bool = False  # the arrows are for the boards, not the pairs
    room: str | None = None


class LivePlan:
    def __init__(self, shown: Shown, view: Viewing) -> None:
        movement, event = shown.as_altered(view.room), shown.event
        from_home = all(section.moves.from_home for section in event.sections)
        first = event.rounds[0]
        self.rounds = range(first - from_home, event.rounds.stop)
        self.round = view.round if view.round is not None and view.round in self.rounds else first
        self.duplicated = event.copies > 1
        self.room = arranged(movement, event.sections)
        self.scale = scale_of(self.room)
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
        self.faults = []  # limits that the tables break where they now stand
        if has_room(movement):
            distances: dict[str, Any] = distances_of(shown.limits)
            limits = Limits(copies=shown.limits.copies, **distances)
            report = movesmith.verify(movement, limits=limits, allow=shown.allow)
            self.faults = [fault for fault in report.faults if fault.rule == "room"]
            self.notes.append(("Room", sentence(room_in_words(report.facts))))

    def _scenes(self, shown: Shown, who: Entrant | None) -> Iterator[Scene]:
        room = {place: spot / self.scale for place, spot in self.room.items()}
        taken = list(room.values())
        for section in shown.event.sections:
            tables = {table: spot for (each, table), spot in room.items() if each == section.number}
            spots = furnished(section, tables, taken)
            taken += spots.values()
            here = who and who.section == section.number
            pairs = pairs_of(shown.movement, replace(who, section=1)) if who and here else []
            yield Scene(section, self.round, spots, [p for p in pairs if p in section.seats])


def _lines(scene: Scene, view: Viewing, router: Router) -> Iterator[tuple[str, list[Spot]]]:
    """Each with its style."""
    moves = scene.route() if view.who else scene.moves(of_boards=view.boards)
    for style, start, end in (*sharing(scene.section, scene.round), *moves):
        if points := router.line(scene.spots[start], scene.spots[end]):
            yield style, points
