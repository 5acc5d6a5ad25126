"""The encoders of wishes."""

from collections.abc import Callable, Iterable
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from movesmith.models.limits import wishes_of
from movesmith.models.wishes import Who
from movesmith.solver.cpsat.model.variables.base import Model, View

Mask = NDArray[np.bool_]


def _seated(model: Model, view: View, named: Iterable[Who]) -> Mask:
    """The seatings that hold them all."""

    def holds(who: Who) -> Mask:
        line = who.line if model.sides == 1 else ""
        seats = [each for way, each in (("NS", view.ns), ("EW", view.ew)) if line in ("", way)]
        return np.logical_or.reduce([e // model.members == model.entrant(who) for e in seats])  # type: ignore[no-any-return]

    return np.logical_and.reduce(list(map(holds, named)))  # type: ignore[no-any-return]


def some_never_meet(model: Model, _: object) -> None:
    for wish in wishes_of(model.limits, "apart"):
        model.forbid(view := model.view(), _seated(model, view, wish.who))


def some_meet(model: Model, _: object) -> None:
    """A match ends in the round of its later half."""
    scored, to_come = model.view(scored=True, past=True), model.view()
    for wish in wishes_of(model.limits, "meet"):
        meetings, last = _seated(model, scored, wish.who), wish.rounds.start - 1
        then = meetings & (scored.round == last) if wish.rounds else meetings
        model.cp.add_bool_or(scored.among(then))
        if wish.rounds and model.shape.has_matches:
            model.forbid(scored, meetings & (scored.round > last))
        for away in (each for each in wishes_of(model.limits, "away") if each.who[0] in wish.who):
            absent = np.isin(to_come.round + 1, away.rounds)
            model.forbid(to_come, _seated(model, to_come, wish.who) & absent)


def some_stay_at_their_tables(model: Model, _: object) -> None:
    """Of a team, either pair will do. Tables can be given out later to pairs who never meet."""
    view, wishes = model.view(), wishes_of(model.limits, "stay")
    if not model.has_tables:
        stayers = dict.fromkeys(each.who[0] for each in wishes if model.shape.units == 1)
        for two in combinations(stayers, 2):
            model.forbid(view, _seated(model, view, two))
        return
    for (who,), table in ((each.who, each.table) for each in wishes):
        elsewhere = (view.table != model.table(who.section, table)) & (view.table != model.nowhere)
        lines = model.shape.lines if model.shape.units > 1 and not who.line else [who.line]
        astray = (_seated(model, view, [who._replace(line=line)]) & elsewhere for line in lines)
        if model.members > 1:
            pairs = model.entrant(who) * model.members + np.arange(model.members)
            astray = (((view.ns == each) | (view.ew == each)) & elsewhere for each in pairs)
        model.cp.add_bool_or([~model.any_of(view.among(each)) for each in astray])


def some_are_away(model: Model, _: object) -> None:
    view = model.view()
    for wish in wishes_of(model.limits, "away"):
        model.forbid(view, _seated(model, view, wish.who) & np.isin(view.round + 1, wish.rounds))


ENCODERS: dict[str, Callable[[Model, Any], None]] = {
    "apart": some_never_meet,
    "meet": some_meet,
    "stay": some_stay_at_their_tables,
    "away": some_are_away,
}
