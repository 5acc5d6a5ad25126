"""Judge a movement."""

from collections.abc import Collection
from dataclasses import replace

from movesmith._rooms import placed, points_for, tables_of
from movesmith.models.checker import Report, check
from movesmith.models.distances import has_room
from movesmith.models.errors import InputError
from movesmith.models.limits import Limits, require_needs
from movesmith.models.movement import Movement

ALLOWABLE = ("rematch",)


def verify(
    movement: Movement,
    *,
    limits: Limits | None = None,
    allow: Collection[str] = (),
    with_solver: bool = False,
) -> Report:
    """Check every rule and any `limits` given. `allow=["rematch"]` lets pairs meet twice.

    `with_solver` also pins the schedule in the CP-SAT model, for a second opinion on the rules.
    """
    if not isinstance(movement, Movement):
        raise InputError(f"verify needs one Movement, such as read(path)[0], not {movement!r:.40}.")
    limits, allow = limits or Limits(), rules_allowed(allow)
    movement = in_its_room(movement, limits)
    own = {"room": has_room(movement), "break_after": movement.breaks}
    require_needs(limits, [option for option, has in own.items() if has])
    report = check(movement, limits, allow)
    if with_solver:
        from movesmith.solver.cpsat.pinned import accepts

        return replace(report, solver_accepts=accepts(movement, limits, allow))
    return report


def rules_allowed(rules: Collection[str]) -> set[str]:
    named = {rules} if isinstance(rules, str) else set(rules)
    if unknown := named.difference(ALLOWABLE):
        raise InputError(f"only rematch can be allowed, not {min(unknown)!r:.40}.")
    return named


def in_its_room(movement: Movement, limits: Limits) -> Movement:
    """A room among the limits takes the place of the movement's own."""
    if limits.room is None:
        return movement
    return placed(movement, points_for(limits, len(tables_of(movement))))
