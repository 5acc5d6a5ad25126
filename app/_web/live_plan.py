"""The room plan for one round: every section's scene, with its arrows, in one drawing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import movesmith
from movesmith._pack.card import Card
from movesmith._pack.cards import guide_card
from movesmith._pack.drawing import STAND, Router, Spot
from movesmith._pack.furniture import furnished, sharing
from movesmith._text.summary import room_in_words
from movesmith._web.arrangement import Arrangement, arranged, scale_of
from movesmith._web.scene import Piece, Scene
from movesmith._web.shown import Shown
from movesmith.models.check.distances import has_room
from movesmith.models.limits import Limits, distances_of
from movesmith.models.movement import Entrant, Finding, Movement, pairs_of
from movesmith.models.words import sentence

TABLE = 0.34  # half a side; plan.html draws it at 100 to the unit
MARGIN = 0.68 + 0.78j  # room for an arrow to bend


class Viewing(NamedTuple):
    """What the director has chosen to look at."""

    round: int | None = None
    who: Entrant | None = None
    boards: bool = False  # the arrows are for the boards, not the pairs
    room: str | None = None


@dataclass(frozen=True)
class LivePlan:
    rounds: range
    round: int
    room: Arrangement
    scale: float
    corner: Spot  # the same in every round, so that the tables hold still
    size: Spot
    pieces: list[Piece]
    lines: list[tuple[str, list[Spot]]]  # each with its style
    notes: list[tuple[str, str]]
    route: list[Card]
    faults: list[Finding]  # limits that the tables break where they now stand
    duplicated: bool


def plan_of(shown: Shown, view: Viewing) -> LivePlan:
    movement, sections = shown.as_altered(view.room), shown.event.sections
    first = min(section.rounds[0] for section in sections)
    from_home = all(section.moves.from_home for section in sections)
    rounds = range(first - from_home, movement.rounds + 1)
    number = view.round if view.round is not None and view.round in rounds else first
    room = arranged(movement, sections)
    scale = scale_of(room)
    scenes = list(_scenes(shown, room, scale, number, view.who))
    pieces = [piece for scene in scenes for piece in scene.pieces()]
    corner, size = _frame([piece.spot for piece in pieces])
    sizes = {piece.spot: STAND if piece.shape == "stand" else TABLE for piece in pieces}
    router = Router(sizes, may_go_wide=False)
    notes = [
        (what, ": ".join(filter(None, (scene.section.label, text))))
        for scene in scenes
        for what, text in scene.notes()
    ]
    distances, faults = _as_it_stands(movement, shown) if has_room(movement) else ([], [])
    return LivePlan(
        rounds=rounds,
        round=number,
        room=room,
        scale=scale,
        corner=corner,
        size=size,
        pieces=pieces,
        lines=[line for scene in scenes for line in _lines(scene, view, router)],
        notes=notes + distances,
        route=[guide_card(scene.section, pair) for scene in scenes for pair in scene.chosen],
        faults=faults,
        duplicated=shown.event.copies > 1,
    )


def _scenes(
    shown: Shown, room: Arrangement, scale: float, round: int, who: Entrant | None
) -> Iterator[Scene]:
    taken = [spot / scale for spot in room.values()]
    numbers = dict.fromkeys(number for number, _ in room)
    for number, section in zip(numbers, shown.event.sections, strict=True):
        tables = [(table, spot / scale) for (each, table), spot in room.items() if each == number]
        spots = furnished(section, tables, taken)
        taken += spots.values()
        here = who and who.section == number
        pairs = pairs_of(shown.movement, replace(who, section=1)) if who and here else []
        yield Scene(section, number, round, spots, [p for p in pairs if p in section.seats])


def _frame(spots: list[Spot]) -> tuple[Spot, Spot]:
    xs, ys = sorted(spot.real for spot in spots), sorted(spot.imag for spot in spots)
    corner = complex(xs[0], ys[0]) - MARGIN
    return corner, complex(xs[-1], ys[-1]) + MARGIN - corner


def _lines(scene: Scene, view: Viewing, router: Router) -> Iterator[tuple[str, list[Spot]]]:
    moves = scene.route() if view.who else scene.moves(of_boards=view.boards)
    for style, start, end in (*sharing(scene.section, scene.round), *moves):
        if points := router.line(scene.spots[start], scene.spots[end]):
            yield style, points


def _as_it_stands(movement: Movement, shown: Shown) -> tuple[list[tuple[str, str]], list[Finding]]:
    distances: dict[str, Any] = distances_of(shown.limits)
    limits = Limits(copies=shown.limits.copies, **distances)
    report = movesmith.verify(movement, limits=limits, allow=shown.allow)
    faults = [fault for fault in report.faults if fault.rule == "room"]
    return [("Room", sentence(room_in_words(report.facts)))], faults
