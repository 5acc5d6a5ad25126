"""Make a draft into a movement, check it and measure it. No other way leads to an answer."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil

from movesmith.catalogue.scoring_programs import ebuscore_entry, scorebridge_name
from movesmith.models.check.checker import Report, check
from movesmith.models.check.comparison import boards_without_comparison
from movesmith.models.check.facts import times_met, times_partnered
from movesmith.models.check.field import is_split
from movesmith.models.check.sharing import copies_named
from movesmith.models.criteria import is_a_large_field
from movesmith.models.evenings import rounds_with_an_odd_team
from movesmith.models.instructions.derive import derive_all
from movesmith.models.instructions.effort import RunningEffort, hardest_of, running_effort
from movesmith.models.late_entrants import Upset
from movesmith.models.limits import distances_of, wishes_of, without_wishes
from movesmith.models.markers import Longest
from movesmith.models.merits import Merits, most_met, shares_too_many
from movesmith.models.movement import Movement, itineraries
from movesmith.models.plan import Plan, boards_needed, movement_from_plan
from movesmith.models.request import Request, is_derived, with_limits, with_usual_limits
from movesmith.models.room import Room, placed_in_room
from movesmith.models.sessions import split_into_sessions
from movesmith.solver.design.absences import without_the_absent
from movesmith.solver.design.renumber_entrants import Placing, with_entrants_renumbered
from movesmith.solver.design.switches import with_switches
from movesmith.solver.draft import Draft, with_copies_dealt


@dataclass(frozen=True, eq=False)
class Candidate:
    """A candidate is a draft's movement, with the checker's report on it."""

    draft: Draft
    movement: Movement
    report: Report
    at_a_glance: Merits
    in_full: Movement  # as if nobody were away, which is how the room moves
    late_upset: Upset = Upset.LEAST  # until it has been tried with late entrants

    @property
    def compares_nothing(self) -> bool:
        """This says whether the event is matchpointed, and yet no board is played twice."""
        lone = sum(map(len, boards_without_comparison(self.in_full).values()))
        return lone >= self.report.facts.boards_in_circulation

    @cached_property
    def merits_of_schedule(self) -> Merits:
        """These are all the merits but those that take the instructions, and so are a bound."""
        movement, facts, request = self.in_full, self.report.facts, self.at_a_glance.request
        effort = self.at_a_glance.effort._replace(shares=max(facts.shares))
        measured = replace(
            self.at_a_glance,
            effort=effort,
            planned_shares=self._planned_shares(effort.on_a_copy),
            split=is_split(movement),
            qf=facts.qf,
            distances=Longest.of(self.movement, request.copies),
            lone_sets=bool(boards_without_comparison(movement)),
            lost_seatings=len(movement.seatings) - len(self.movement.seatings),
        )
        if movement.shape.changes_partners:
            return _with_merits_of_players(measured, movement)
        if not request.away:  # or else the facts count the meetings that the absent will miss
            measured = replace(measured, opponents=facts.opponents)
        in_scorer = self.draft.own or ebuscore_entry(movement) or scorebridge_name(movement)
        return replace(measured, in_scorer=bool(in_scorer), score_breaks=facts.compare_after[:-1])

    @cached_property
    def merits(self) -> Merits:
        """These are all the merits, with the effort as measured on the instructions."""
        request = self.at_a_glance.request
        parts = derive_all(self.in_full)
        effort = hardest_of([self.at_a_glance.effort, *map(running_effort, parts)])
        if _shares_by_design(request, self.draft):
            effort = effort._replace(sharers_change=False)
        if request.event.head_to_head or request.event.barometer:
            # Each call is the draw, so one evening is as simple to call as another.
            effort = effort._replace(needs_cards=False, odd_calls=0)
        # A Web's extra table is fed by a rover, which only the instructions show.
        has_roving_pair = request.pairs and any(each.set_out.rovers for each in parts)
        return replace(
            self.merits_of_schedule,
            effort=effort,
            planned_shares=self._planned_shares(effort.on_a_copy),
            staple=self.at_a_glance.staple and not has_roving_pair,
            late_upset=self.late_upset,
        )

    def _planned_shares(self, on_a_copy: int) -> int:
        """Count the shares that go with this kind of event, and so are no mark against it."""
        request, shares = self.at_a_glance.request, self.report.facts.shares
        if request.event.head_to_head or request.event.team_size == 8:
            return max(shares) if on_a_copy <= 2 else 0
        odd = _odd_rounds(self.draft, request)
        return max(shares) - max((n for r, n in enumerate(shares) if r not in odd), default=0)


def _odd_rounds(draft: Draft, request: Request) -> list[int]:
    """Return the rounds that are changed for an odd team's sake. A phantom changes none."""
    if draft.family and draft.family.key == "stagger":
        return []
    return rounds_with_an_odd_team(draft.evening, request)


def _shares_by_design(request: Request, draft: Draft) -> bool:
    """Say whether the two tables of a match, or of a team, are expected to pass boards."""
    event = request.event
    has_odd_team = bool(_odd_rounds(draft, request))
    return event.head_to_head or event.team_size == 8 or has_odd_team


def _with_merits_of_players(merits: Merits, movement: Movement) -> Merits:
    """Return the merits with what is measured of an individual, on its longest session."""
    session = max(split_into_sessions(movement), key=lambda each: each.rounds)
    players = len(movement.entrants)
    rounds_played = [len(each) for each in itineraries(session).values()]
    rounds_played += [0] * (players - len(rounds_played))
    opposed = [(one, other) for _, one, _, other, _ in times_met(session)]
    partnered = [(one, other) for _, one, other in times_partnered(session)]
    return replace(
        merits,
        opponents=_fewest_met(opposed, players),
        partners=_fewest_met(partnered, players),
        rest_gap=max(rounds_played) - min(rounds_played),
    )


def _fewest_met(couples: list[tuple[int, int]], players: int) -> int:
    """Count the couples that a player is in, for the player who is in fewest."""
    couples_of = Counter(player for couple in couples for player in couple)
    return min(couples_of.values()) if len(couples_of) == players else 0


def merits_at_a_glance(draft: Draft, request: Request) -> Merits:
    """Return what can be seen of a draft at once. By no criterion will its movement do better."""
    plan, evening, family = draft.plan, draft.evening, draft.family
    shares, on_a_copy = 0, 1
    if not _shares_by_design(request, draft):
        shares, on_a_copy = _least_sharing(plan, request.copies or 1)
    opponents, partners = most_met(request, evening, draft.winners)
    merits = Merits(
        request,
        evening,
        opponents=opponents,
        partners=partners,
        circulation=boards_needed(plan, evening),
        tables=len(plan.rounds[0]),
        winners=draft.winners,
        effort=RunningEffort(_is_on_cards(draft, request), on_a_copy, shares=shares),
        family=family.key if family else None,
        staple=_is_a_staple(draft, request.copies or 1, shares),
        own=draft.own,
        balanced=draft.balanced,
        breaks=evening.breaks or plan.breaks,
    )
    # A score break that nobody asked for is not taken where there is no time for it.
    if merits.minutes_late and not (evening.breaks or request.break_minutes):
        return replace(merits, breaks=())
    return merits


def _is_on_cards(draft: Draft, request: Request) -> bool:
    """Say whether its family is known to need cards, which saves deriving its instructions."""
    if not draft.family or is_derived(request):
        return False
    # With only a round or two more than it has tables, a Howell may be a hesitation in disguise.
    is_long = draft.evening.rounds > len(draft.plan.rounds[0]) + 2
    return draft.family.on_cards and is_long and is_a_large_field(request)


def _least_sharing(plan: Plan, copies: int) -> tuple[int, int]:
    """Return the plan's shares and its most tables on one copy, with the copies spread evenly."""
    shares, most_on_a_set = 0, 1
    for cells in plan.played():
        sets = [cell.set for cell in cells.values()]
        if len(set(sets)) < len(sets):
            crowds = Counter(sets).values()
            shares = max(shares, sum([tables - copies for tables in crowds if tables > copies]))
            most_on_a_set = max(most_on_a_set, *crowds)
    return shares, ceil(most_on_a_set / copies)


def _is_a_staple(draft: Draft, copies: int, shares: int) -> bool:
    """Say whether this is a staple family as clubs know it: with no rover, and on enough copies."""
    family, plan = draft.family, draft.plan
    if not (family and family.staple) or plan.rover is not None:
        return False
    if not family.copies:
        return True
    return copies >= family.copies and not shares_too_many(shares, len(plan.rounds[0]))


def candidate_from(
    draft: Draft, request: Request, room: Room | None = None, placing: Placing | None = None
) -> Candidate:
    """Check a draft against the request and its usual limits.

    The distances count only once it is in a `room`, and the wishes once it has a `placing`.
    """
    at_a_glance = merits_at_a_glance(draft, request)
    draft = _with_switches_made(with_copies_dealt(draft, request))
    movement = movement_from_plan(
        draft.plan._replace(breaks=at_a_glance.breaks),
        draft.evening,
        name=draft.name,
        family=draft.family.key if draft.family and not draft.adapted else None,
        shape=replace(request.event, winners=draft.winners, meetings=1).shape,
    )
    limits = with_usual_limits(request)
    if placing is not None:
        movement = with_entrants_renumbered(movement, placing)
    elif wishes_of(request) and not draft.as_wished:
        limits = without_wishes(limits)
    if room:
        movement = placed_in_room(movement, lambda _: room.points)
    elif distances := distances_of(request):
        limits = with_limits(limits, dict.fromkeys(distances)) or limits
    movement = with_event_of(request, movement)
    played = without_the_absent(movement, wishes_of(limits)) if limits.away else movement
    return Candidate(draft, played, check(played, limits), at_a_glance, movement)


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


def _with_switches_made(draft: Draft) -> Draft:
    if not draft.to_switch:
        return draft
    is_meant_for_two_winners = draft.family and not draft.family.ns_move
    is_news = is_meant_for_two_winners and not draft.evening.ends  # sessions usually have one
    name = f"{draft.name}, with one winner" if is_news else draft.name
    return replace(draft, plan=with_switches(draft.plan, draft.evening), name=name, to_switch=False)
