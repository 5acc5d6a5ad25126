"""Bring an evening.json of data folder format 1 up to date. These records are only ever read.

That format had no one state. Each design had its own limits, and the plan in force was the last
stage that had a movement. Here the other stages become the steps of the evening's history.
"""

from contextlib import suppress
from copy import deepcopy
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct, field

from movesmith._web.fields import Values
from movesmith._web.saved_evening import SavedEvening, Stage
from movesmith._web.tonight.game import Game, GameState, Step
from movesmith._web.tonight.requests import limits_of_request
from movesmith._web.tonight.roster import Numbers, as_listed, rows_in
from movesmith.models.entry_list import name_key
from movesmith.models.errors import InputError
from movesmith.models.wishes import parse_who

_ONCE_FOR_THE_PACK = "copies", "break_after", "pre_dealt"
# That format has no field for the kind of a stage, but always began its `about` with these.
_DRAW, _REPLAN = "Draw for round", "Re-plan"


class _Stage1(Struct):
    key: str
    about: str
    request: Values | None = None
    source: str = ""
    result: str = ""
    has_movement: bool = False
    chosen: int = 0
    source_choice: int = 0
    begun: datetime | None = None
    printing: Values = field(default_factory=dict)


class _Evening1(Struct):
    key: str
    usual: Values
    changed: datetime
    tonight: Values = field(default_factory=dict)
    names: Values = field(default_factory=dict)  # by entrant, such as "NS1"
    undragged: Values | None = None  # the room before its tables were moved
    address: tuple[Values, Values] | None = None
    stages: list[_Stage1] = field(default_factory=list)
    in_play: bool = False


def from_format_1(data: dict[str, Any]) -> SavedEvening:
    """Return the evening in a file of format 1."""
    old = msgspec.convert(data, _Evening1)
    numbers = _numbers_of(old)
    stages = [
        Stage(
            s.key, s.about, s.request, s.source, s.source_choice, s.result, s.has_movement, s.begun
        )
        for s in old.stages
    ]
    evening = SavedEvening(old.key, old.usual, old.address, stages, changed_at=old.changed)
    is_a_swiss = any(each.about.startswith(_DRAW) for each in old.stages)
    was_played = old.in_play or old.tonight or any(each.printing for each in old.stages[:1])
    if not is_a_swiss and (was_played or any(each.request for each in old.stages)):
        evening.game = _game_of(old, evening, numbers)
    return evening


def _numbers_of(old: _Evening1) -> Numbers:
    """Return each name's number. A list that would now give other names is first written out."""
    named = {str(parse_who(who)): name for who, name in old.names.items() if name}
    with suppress(InputError):
        if sorted(row.name for row in rows_in(old.tonight)) == sorted(named.values()):
            return {name_key(name): [who] for who, name in named.items()}
    if named:
        lines = (f"{n}, {name}" for n, name in enumerate(old.names.values(), 1) if name)
        old.tonight["names"] = "\n".join(lines)
    names = (row.name for row in rows_in(old.tonight)) if named else ()
    return {name_key(name): [who] for who, name in zip(named, names, strict=False)}


def _game_of(old: _Evening1, evening: SavedEvening, numbers: Numbers) -> Game:
    game = Game(taken_up_at=old.changed, used_at=old.changed)
    game.state = GameState(settings=dict(old.tonight))
    in_force = next((each for each in reversed(old.stages) if each.has_movement), None)
    if old.stages and not (in_force and old.stages[-1].result):  # work is under way, or found none
        last = old.stages[-1]
        in_force = last if last.request or not in_force else in_force
    is_past, taken = True, {""}
    for stage in old.stages:
        state, at = _state_at(stage, old, evening), stage.begun or old.changed
        state.numbers = deepcopy(numbers)
        with suppress(InputError):  # so that the numbers in the list are not taken for new ones
            state.listed = as_listed(rows_in(old.tonight))
        # To undo a re-plan was to move its source to the end of the list.
        if stage is in_force or (is_past and stage.source in taken):
            taken.add(stage.key)
            game.steps.append(Step(stage.about, at, game.state))
            game.state = state
        else:
            game.undone.append(Step(stage.about, at, state))
        is_past = is_past and stage is not in_force
    if old.stages and old.stages[-1].source and not old.stages[-1].result:
        game.replanning = game.undone.pop().other.job if game.undone else ""
    if old.undragged is not None:
        before = deepcopy(game.state)
        before.settings = {
            n: text for n, text in before.settings.items() if n not in ("room", "at")
        }
        before.settings |= old.undragged
        game.steps.append(Step("The tables were moved on the plan", old.changed, before))
    if old.in_play:
        game.printed = game.state.plan
    return game


def _state_at(stage: _Stage1, old: _Evening1, evening: SavedEvening) -> GameState:
    """Return the state in which that stage's chosen movement is in force."""
    first = evening.first_source_of(stage.key)
    request = first.request if first else None
    printing = {name: text for name, text in stage.printing.items() if text}
    settings = limits_of_request(request, old.usual) if request else {}
    differs = any(printing[n] != settings.get(n) for n in _ONCE_FOR_THE_PACK if n in printing)
    return GameState(
        settings=settings | old.tonight | printing,
        job=stage.key,
        choice=stage.chosen,
        is_given=request is None or differs,
        in_play=stage.about.startswith(_REPLAN),
    )
