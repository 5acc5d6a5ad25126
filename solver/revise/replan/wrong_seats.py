"""The remedy for those who changed places in the last round: they keep each other's routes."""

from movesmith.models.changes import RoutesExchanged
from movesmith.models.movement import units_at
from movesmith.models.shape import Unit
from movesmith.solver.revise.replan.course import Course, Remedy, seatings_of, what_can_be_played
from movesmith.solver.revise.replan.situation import Situation


def with_routes_exchanged(evening: Remedy, situation: Situation) -> Remedy:
    """Let everybody carry on from where they sat, if that saves all that their mistake spoils.

    It does when they have had each other's seats from the first round.
    """
    heirs = _who_took_each_seat(situation)
    if not heirs or not _loses_play(evening.course, situation):
        return evening
    session = situation.past[-1].session
    course = {
        number: row.with_heirs(heirs, situation.actual) if row.session == session else row
        for number, row in evening.course.items()
    }
    if _loses_play(course, situation):
        return evening
    return evening.then(course, RoutesExchanged(tuple((heir, of) for of, heir in heirs.items())))


def _loses_play(course: Course, situation: Situation) -> bool:
    return bool(what_can_be_played(seatings_of(course), situation).lost)


def _who_took_each_seat(situation: Situation) -> dict[Unit, Unit]:
    """Return who took the place of each who was not in their own seat in the last round."""
    heirs: dict[Unit, Unit] = {}
    for due, actual in situation.mistakes:
        if due.round == situation.played:
            both = units_at(situation.actual, due), units_at(situation.actual, actual)
            heirs |= {owner: heir for owner, heir in zip(*both, strict=True) if owner != heir}
    # Somebody who played when they were due to sit out has left that turn to another.
    due_to_sit_out = [each for each in heirs.values() if each not in heirs]
    sat_out = [each for each in heirs if each not in heirs.values()]
    return heirs | dict(zip(due_to_sit_out, sat_out, strict=True))
