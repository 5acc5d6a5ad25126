"""Turn a remedy, or what a search found, into a plan that is checked, described and measured."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from movesmith.models import words
from movesmith.models.changes import Change, OffTheCards, TooFewToShare
from movesmith.models.check.matches import matches
from movesmith.models.check.sharing import pools_by_round, sharing_of
from movesmith.models.fixtures import is_a_league
from movesmith.models.instructions.effort import RunningEffort
from movesmith.models.movement import (
    Finding,
    Movement,
    round_lengths,
    session_rounds,
    triangles,
    units_at,
    units_of,
)
from movesmith.models.plan_measures import PlanMeasures
from movesmith.models.request import Demand
from movesmith.models.round_names import round_in_full
from movesmith.solver.revise.new_movement import with_new_seatings, with_resting
from movesmith.solver.revise.replan.course import (
    Play,
    Remedy,
    seatings_of,
    tables_in_play,
    what_can_be_played,
)
from movesmith.solver.revise.replan.describe import Description
from movesmith.solver.revise.replan.limits import Verdict
from movesmith.solver.revise.replan.newcomers_sides import with_newcomers_on_sides
from movesmith.solver.revise.replan.situation import Situation, effort_to_run

FOR_NEW_CARDS = 2  # announcements, for a room that is told to leave its cards


class CheckedPlan(NamedTuple):
    """A CheckedPlan is for the rest of one section's event. It may have faults."""

    movement: Movement
    situation: Situation
    remedy: Remedy  # from which it started
    changes: tuple[Change, ...]
    measures: PlanMeasures
    faults: tuple[Finding, ...]
    given_up: tuple[Demand, ...]  # the saved limits that it does not keep
    seats_the_newcomers: bool
    fills_any_added_rounds: bool
    skips_a_session: bool  # it has no play in one session, but has some in a later one
    carries_on: bool  # the same entrants play every printed seating of the rounds that it keeps

    @property
    def is_sound(self) -> bool:
        is_as_asked = self.seats_the_newcomers and self.fills_any_added_rounds
        return is_as_asked and not (self.faults or self.skips_a_session)


def checked_plan(
    situation: Situation, remedy: Remedy, found: Play | None = None
) -> CheckedPlan | None:
    """Return the remedy as it stands, or else what was `found`, told as changes to the remedy.

    There is no plan if nobody has played or will play.
    """
    if found and remedy.if_changed_again:
        remedy = remedy.if_changed_again
    play = found or what_can_be_played(seatings_of(remedy.course), situation)
    if not (play.seatings or situation.past):
        return None
    situation = with_newcomers_on_sides(situation, play.seatings)
    void = set(play.void)
    past = [replace(each, void=True) if each in void else each for each in situation.past]
    movement = with_new_seatings(situation.actual, [*past, *play.seatings], situation.joining)
    movement = _with_those_who_rest_marked(movement, situation)
    breaks = tuple(sorted({after for after in remedy.breaks if after < movement.rounds}))
    if breaks != movement.breaks:
        movement = replace(movement, breaks=breaks)
    movement = _without_breaks_spoilt(movement, situation)
    verdict = situation.limits.judge(movement)
    verdict = verdict._replace(faults=verdict.faults or _board_clashes(movement, situation))
    description = Description(situation, remedy, play, movement, is_edited=found is not None)
    is_longer = max(remedy.course, default=0) > situation.printed.rounds
    return CheckedPlan(
        movement=movement,
        situation=situation,
        remedy=remedy,
        changes=tuple(description.changes()),
        measures=_measures(description, verdict),
        faults=verdict.faults,
        given_up=verdict.given_up,
        seats_the_newcomers=set(movement.entrants).issuperset(situation.joining),
        fills_any_added_rounds=not is_longer or _needs_its_last_round(movement, play, situation),
        skips_a_session=len(session_rounds(movement)) < movement.sessions,
        carries_on=situation.is_same_field and not (is_longer or found or play.lost or play.void),
    )


def _with_those_who_rest_marked(movement: Movement, situation: Situation) -> Movement:
    """Mark those who stay but have no seat to come, so that they are not taken to have left."""
    to_come = [each for each in movement.seatings if each.round > situation.played]
    seated = {unit for seating in to_come for unit in units_at(movement, seating)}
    resting = [each for each in situation.staying if seated.isdisjoint(units_of(movement, each))]
    if not to_come:
        resting = []
    return with_resting(movement, resting)


def _without_breaks_spoilt(movement: Movement, situation: Situation) -> Movement:
    """Return the plan without any score break that has passed while a mistake left a match open.

    Such a match can still be finished, except in a pivot, whose partners have changed since.
    """
    has_gone_wrong = situation.missed_call or situation.mistakes
    if not (has_gone_wrong and movement.breaks and situation.shape.has_matches) or movement.pivot:
        return movement
    open_after = {number for each in matches(movement) for number in each.open_rounds}
    kept = [n for n in movement.breaks if n > situation.played or n not in open_after]
    return replace(movement, breaks=tuple(kept))


def _board_clashes(movement: Movement, situation: Situation) -> tuple[Finding, ...]:
    """Return a fault for each set to come that is too short for its tables to share.

    The checker only warns of these where nobody has said how many copies there are.
    """
    faults = []
    for of_round in pools_by_round(movement)[situation.played :]:
        for pool in of_round:
            if pool.copies_needed > situation.copies_of_a_set:
                tables, boards = words.numbered("table", pool.tables), words.boards(pool.boards)
                when = round_in_full(movement, pool.round)
                message = f"In {when}, {tables} would all need {boards}."
                faults.append(Finding(rule="board-clash", message=message))
    return tuple(faults)


def _needs_its_last_round(movement: Movement, play: Play, situation: Situation) -> bool:
    """Say whether a longer evening has more play than could be fitted into one round fewer.

    A last round for less than half the room is worth having only if a newcomer needs it.
    """
    if movement.rounds <= situation.printed.rounds:
        return False
    last_round = tables_in_play(movement.in_round(movement.rounds))
    if 2 * last_round < situation.most_tables(movement.rounds) and not situation.joining:
        return False
    earlier_rounds = range(situation.played + 1, movement.rounds)
    return tables_in_play(play.seatings) > sum(map(situation.most_tables, earlier_rounds))


def _measures(description: Description, verdict: Verdict) -> PlanMeasures:
    situation, remedy, movement = description.situation, description.remedy, description.movement
    shape = situation.shape
    entrants = len(situation.staying + situation.joining)
    meets_new_opponents = (
        situation.printed.meetings == 1 and shape.halves <= 2 and not shape.changes_partners
    )
    most_on_a_set, _ = sharing_of(movement, situation.played)
    most_tables = sum(map(situation.most_tables, remedy.course))
    effort = RunningEffort() if verdict.faults else effort_to_run(movement)
    not_as_asked = [each for each in remedy.changes if isinstance(each, TooFewToShare)]
    return PlanMeasures(
        limits_given_up=len(verdict.given_up) + len(not_as_asked),
        needs_permission=movement.meetings > situation.printed.meetings,
        upsets_others=_upsets_others(description, effort),
        announcements=_announcements(remedy, situation),
        tables_told=len({edit.place.table for edit in description.edits}),
        unplayed=most_tables - tables_in_play(description.play.seatings),
        sit_outs=sum(len(units) for _, units in description.sit_outs),
        void=len(description.play.void),
        replayed=sum(len(each.seatings) for each in description.replayed),
        rematches=len(description.rematches),
        most_sit_outs=_most_sit_outs(description) if shape.changes_partners else 0,
        repeated_partnerships=description.repeated_partnerships,
        boards=sum(round_lengths(movement)),
        boards_as_printed=sum(round_lengths(situation.printed)),
        shortest_round=min(round_lengths(movement)),
        rounds=movement.rounds,
        opponents=movement.rounds - entrants % shape.per_table if meets_new_opponents else None,
        is_round_robin=shape.winners == 1 and movement.rounds == shape.most_rounds(entrants),
        tables=movement.tables,
        is_crowded=most_on_a_set > _usual_tables_on_a_set(situation),
        effort=effort,
        effort_as_printed=situation.effort_as_printed,
    )


def _announcements(remedy: Remedy, situation: Situation) -> int:
    """Count what the whole room must be told. Rounds that only fill spare time are welcome."""
    announcements = len(remedy.changes)
    if any(isinstance(each, OffTheCards) for each in remedy.changes):
        announcements += FOR_NEW_CARDS
    last_round = max(remedy.course, default=situation.played)
    fills_spare_time = situation.restart and last_round > situation.printed.rounds
    if last_round != situation.printed.rounds and not fills_spare_time:
        announcements += 1
    return announcements


def _upsets_others(description: Description, effort: RunningEffort) -> bool:
    """Say whether a plan alters seatings that a director would leave alone, whatever it saves.

    One pair who go home become the phantom, unless another plan is as easy to run. After a wrong
    seat, only what that spoils is altered, except in teams, where it spoils whole matches.
    A league's fixtures have been published, and stand unless somebody joins.
    """
    situation = description.situation
    if situation.shape.changes_partners or not description.edits:
        return False
    spoilt = what_can_be_played(seatings_of(description.remedy.course), situation).lost
    if situation.loses_one_pair:
        before = situation.effort_as_printed
        is_harder = effort.needs_cards or effort.things_said > before.things_said
        return is_harder and not spoilt
    has_fixtures = is_a_league(situation.printed) and not situation.joining
    if has_fixtures or (situation.has_wrong_seats and not situation.shape.has_matches):
        return any(edit.old and edit.old not in spoilt for edit in description.edits)
    return False


def _most_sit_outs(description: Description) -> int:
    sit_outs = Counter(unit for _, units in description.sit_outs for unit in units)
    return max(sit_outs.values(), default=0)


def _usual_tables_on_a_set(situation: Situation) -> int:
    """Return two, unless the format itself puts more tables on a set."""
    limits = situation.limits.in_force
    as_printed = sharing_of(situation.printed)[0]
    if situation.is_on_one_set:
        return max(as_printed, situation.most_tables())
    if triangles(situation.printed):
        return max(as_printed, 3)  # one of its tables may borrow from a match, for half a round
    if limits.barometer or limits.head_to_head or situation.shape.halves > 2:
        return max(as_printed, 2)
    return 2
