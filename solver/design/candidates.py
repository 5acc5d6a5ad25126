"""Drafts dealt, checked and measured. Nothing leaves here that the checker has not seen."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil, comb

from movesmith.catalogue.families import FAMILIES
from movesmith.catalogue.scoring_programs import ebuscore_entry, scorebridge_name
from movesmith.models.balance import with_last_rounds_switched
from movesmith.models.calls import odd_calls
from movesmith.models.check.checker import Report, check
from movesmith.models.check.facts import times_met, times_partnered
from movesmith.models.check.field import is_split
from movesmith.models.check.sharing import copies_named, sharing_of
from movesmith.models.criteria import minutes_over
from movesmith.models.evenings import left_over
from movesmith.models.limits import distances_of, wishes_of, without_wishes
from movesmith.models.merits import Merits
from movesmith.models.movement import Movement, itineraries
from movesmith.models.plan import boards_needed, deal, most_shares
from movesmith.models.player_calls import player_calls_of
from movesmith.models.request import (
    Request,
    in_eights,
    is_head_to_head,
    kind_of,
    with_limits,
    with_usual_limits,
)
from movesmith.models.room import Room, placed
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.sections import as_pairs, sessions_apart
from movesmith.models.shape import EIGHTS, shape_for
from movesmith.solver.design.drafts import Draft
from movesmith.solver.design.renumber_entrants import (
    Placing,
    with_entrants_renumbered,
    without_the_absent,
)


def shares_by_design(request: Request, evening: RoundLengths) -> bool:
    """Whether the two tables of a match, or of a team, are expected to pass boards."""
    return is_head_to_head(request) or in_eights(request) or bool(left_over(evening, request))


def hopes(draft: Draft, request: Request) -> Merits:
    """What can be seen at a glance. By no criterion will the dealt movement do better."""
    plan, evening, family, copies = draft.plan, draft.evening, draft.family, request.copies or 1
    as_meant = family and family.staple and copies >= (family.copies or 1) and plan.rover is None
    tables = len(plan.rounds[0])
    merits = Merits(
        request,
        evening,
        # A Blackpool's last rounds bring no new ones.
        opponents=min(evening.rounds, tables) if family and family.spare_rounds else evening.rounds,
        circulation=boards_needed(plan, evening),
        tables=tables,
        winners=draft.winners,
        shares=0 if shares_by_design(request, evening) else most_shares(plan, copies),
        family=FAMILIES.index(family) if family else None,
        staple=bool(draft.own or as_meant),
        own=draft.own,
        breaks=evening.breaks or plan.breaks,
    )
    # A score break that nobody asked for is not taken where there is no time for it.
    unasked = not evening.breaks and not request.break_minutes
    return replace(merits, breaks=()) if unasked and minutes_over(merits) else merits


@dataclass(frozen=True, eq=False)
class Candidate:
    draft: Draft
    movement: Movement
    report: Report
    hoped: Merits
    in_full: Movement  # as if nobody were away, which is how the room moves

    @cached_property
    def merits(self) -> Merits:
        movement, facts = self.in_full, self.report.facts
        on_a_copy, fixed_sharers = sharing_of(movement)
        shares, request = max(facts.shares), self.hoped.request
        planned, odd = shares * (on_a_copy <= 2), left_over(self.draft.evening, request)
        if not (is_head_to_head(request) or in_eights(request)):
            planned = shares - max(
                (n for r, n in enumerate(facts.shares) if r not in odd), default=0
            )
        fixed_sharers |= shares_by_design(request, self.draft.evening)
        # There the call is the draw, and one evening is as simple as another.
        is_drawn = is_head_to_head(request) or request.barometer
        measured = replace(
            self.hoped,
            shares=shares,
            planned_shares=planned,
            on_a_copy=on_a_copy,
            fixed_sharers=fixed_sharers,
            split=is_split(movement),
            qf=facts.qf,
        )
        if request.players:
            return _of_players(measured, movement)
        return replace(
            measured,
            in_scorer=bool(
                self.draft.own or ebuscore_entry(movement) or scorebridge_name(movement)
            ),
            odd_calls=0 if is_drawn else odd_calls(as_pairs(sessions_apart(movement)[0])),
            score_breaks=facts.compare_after[:-1],
        )


def _of_players(merits: Merits, movement: Movement) -> Merits:
    seated = [len(each) for each in itineraries(movement).values()]
    couples, opposed = comb(len(seated), 2), times_met(movement).values()
    plays = Counter(each.first_board for each in movement.seatings)
    unavoidable = ceil(2 * len(movement.seatings) / couples)
    return replace(
        merits,
        odd_calls=0 if player_calls_of(movement) else None,
        rest_gap=max(seated) - min(seated),
        opposed_gap=max(opposed) - min(opposed) * (len(opposed) == couples),
        lone_sets=movement.tables > 1 and 1 in plays.values(),
        needless_repeats=max(times_partnered(movement).values()) > unavoidable,
    )


def judged(
    draft: Draft, request: Request, room: Room | None = None, cast: Placing | None = None
) -> Candidate:
    """Against the request with its defaults; its room and wishes count once they are fitted."""
    draft, hoped = _switched(draft), hopes(draft, request)
    movement = deal(
        draft.plan._replace(breaks=hoped.breaks),
        draft.evening,
        name=draft.name,
        family=draft.family.key if draft.family and not draft.adapted else None,
        shape=EIGHTS if in_eights(request) else shape_for(kind_of(request), draft.winners),
    )
    limits = with_usual_limits(request)
    if cast is not None:
        movement = with_entrants_renumbered(movement, cast)
    elif wishes_of(request):
        limits = without_wishes(limits)
    if room:
        movement = placed(movement, lambda _: room.points)
    else:
        limits = with_limits(limits, dict.fromkeys(distances_of(request))) or limits
    movement = with_event_of(request, movement)
    played = without_the_absent(movement, wishes_of(limits)) if limits.away else movement
    return Candidate(draft, played, check(played, limits), hoped, movement)


def with_event_of(request: Request, movement: Movement) -> Movement:
    """Return a movement that was made for the request, with the event that it is for."""
    asked = request.event
    limits, meetings = asked.limits, asked.meetings
    if meetings > 1:
        meetings = min(max(times_met(movement).values()), meetings)
    if (limits.copies or 1) > 1 and copies_named(movement) == 1:
        # The other copies will not have been dealt, so no later plan may count on them.
        limits = replace(limits, copies=None)
    event = replace(
        asked,
        winners=movement.winners,
        entrants=movement.entrants,
        meetings=meetings,
        limits=limits,
    )
    return replace(movement, event=event, set_out=() if event.pre_dealt else movement.set_out)


def _switched(draft: Draft) -> Draft:
    if not draft.to_switch:
        return draft
    two_lines = draft.family and not draft.family.ns_move
    name = f"{draft.name}, with one winner" if two_lines else draft.name
    return replace(draft, plan=with_last_rounds_switched(draft.plan), name=name, to_switch=False)
