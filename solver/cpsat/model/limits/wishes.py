"""The encoders of wishes, which are limits that name particular entrants."""

from collections.abc import Iterable
from itertools import combinations

import numpy as np

from movesmith.models.limits import wishes_of
from movesmith.models.wishes import Who
from movesmith.solver.cpsat.model.variables.base import Model
from movesmith.solver.cpsat.model.variables.views import View
from movesmith.solver.cpsat.symmetry.group import Mask


def _seatings_with(model: Model, view: View, everybody: Iterable[Who]) -> Mask:
    """Return which of the view's seatings hold all of these entrants."""
    holds_all = np.full(view.ns.shape, True)
    for who in everybody:
        as_ns = view.ns // model.members == model.entrant(who)
        as_ew = view.ew // model.members == model.entrant(who)
        if model.sides > 1 or not who.line:
            holds_all &= as_ns | as_ew
        elif who.line == "NS":
            holds_all &= as_ns
        else:
            holds_all &= as_ew
    return holds_all


def some_never_meet(model: Model, _: object) -> None:
    view = model.view()
    for wish in wishes_of(model.limits, "apart"):
        model.forbid(view, _seatings_with(model, view, wish.who))


def some_meet(model: Model, _: object) -> None:
    """A match counts as being in the round of its later half. Nobody meets while they are away."""
    scored = model.view(scored=True, past=True)
    to_come = model.view()
    for wish in wishes_of(model.limits, "meet"):
        meetings = _seatings_with(model, scored, wish.who)
        if wish.rounds:
            wished_round = wish.rounds.start - 1
            model.cp.add_bool_or(scored.literals_for(meetings & (scored.round == wished_round)))
            if model.shape.has_matches:
                model.forbid(scored, meetings & (scored.round > wished_round))
        else:
            model.cp.add_bool_or(scored.literals_for(meetings))
        for absence in wishes_of(model.limits, "away"):
            if absence.who[0] in wish.who:
                while_away = np.isin(to_come.round + 1, absence.rounds)
                model.forbid(to_come, _seatings_with(model, to_come, wish.who) & while_away)


def some_stay_at_their_tables(model: Model, _: object) -> None:
    """For a team, it is enough that one of its pairs stays."""
    view = model.view()
    wishes = wishes_of(model.limits, "stay")
    if not model.has_real_tables:
        # Tables can be given out later, to pairs who never meet each other.
        if model.shape.units == 1:
            for two in combinations(dict.fromkeys(wish.who[0] for wish in wishes), 2):
                model.forbid(view, _seatings_with(model, view, two))
        return
    for wish in wishes:
        (who,) = wish.who
        home = model.home(who, wish.table)
        elsewhere = (view.table != home) & (view.table != model.sit_out_table)
        strays = [
            model.implied_by_any(view.literals_for(seatings & elsewhere))
            for seatings in _seatings_of_each_pair(model, view, who)
        ]
        model.cp.add_bool_or([~each for each in strays])


def _seatings_of_each_pair(model: Model, view: View, who: Who) -> list[Mask]:
    """Return the seatings of each pair whom `who` may mean."""
    if model.members > 1:
        first = model.entrant(who) * model.members
        pairs = range(first, first + model.members)
        return [(view.ns == pair) | (view.ew == pair) for pair in pairs]
    if model.shape.units > 1 and not who.line:
        return [
            _seatings_with(model, view, [who._replace(line=each)]) for each in model.shape.lines
        ]
    return [_seatings_with(model, view, [who])]


def some_are_away(model: Model, _: object) -> None:
    view = model.view()
    for wish in wishes_of(model.limits, "away"):
        while_away = np.isin(view.round + 1, wish.rounds)
        model.forbid(view, _seatings_with(model, view, wish.who) & while_away)
