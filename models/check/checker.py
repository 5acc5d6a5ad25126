"""Apply every rule and limit to a finished schedule, with no help from the solver."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from movesmith.models import words
from movesmith.models.check import entrants, rules
from movesmith.models.check.facts import Facts, facts_of
from movesmith.models.check.limits import CHECKS, DISTANCE_CHECKS, beyond_limits
from movesmith.models.check.sharing import (
    copies_named,
    copies_per_pool,
    pools_by_round,
    shares_by_round,
    sharing_of,
)
from movesmith.models.check.warnings import other_warnings, split_field
from movesmith.models.check.wishes import WISH_CHECKS
from movesmith.models.errors import InputError
from movesmith.models.limits import Limits, breaks_of, distances_of
from movesmith.models.messages import joined, say
from movesmith.models.movement import Finding, Movement, itineraries, triangles
from movesmith.models.options import mentions
from movesmith.models.other_line import OTHER_LINE
from movesmith.models.seeding import Seeding, seeding_of


class Rule(NamedTuple):
    """A Rule finds its breaches, and has the words that a report uses if there are none."""

    breaches: Callable[[Movement, Limits], Iterator[Finding]]
    promise: str  # {unit} stands for "pair" or "player"


RULES = {
    "double-seating": Rule(rules.double_seating, "no {unit} or table is booked twice in a round"),
    "own-team": Rule(rules.own_team, "no team meets itself"),
    "replay": Rule(rules.replay, "nobody plays a board twice"),
    "rematch": Rule(rules.rematch, "no two pairs meet twice"),
    "repeated-partnership": Rule(rules.repeated_partnership, "no two players are partners twice"),
    "unmatched-half": Rule(
        rules.unmatched_half, "both halves of every match are on the same boards"
    ),
    "open-match-at-break": Rule(rules.open_match_at_break, "no match is open at a score break"),
    "board-clash": Rule(rules.board_clash, "tables that share have enough boards to go round"),
}
# These apply only where something is known of the entrants.
ENTRANT_RULES = {
    "own-side": Rule(entrants.own_side, "nobody meets their own side"),
    "side-directions": Rule(
        entrants.side_directions, "on every board each side sits NS as often as EW, or within one"
    ),
    "cannot-move": Rule(entrants.cannot_move, "those who cannot move stay at one table"),
}
WARNINGS = ("repeated-partnership",)  # many published individuals have them by design
ALLOWABLE = ("rematch",)  # by --allow
ALLOWED_BY_FAMILY = {"blackpool": ("rematch",)}  # what naming a family allows
# The report lists these limits by their flags, and sums up the distances as ROOM_KEPT.
_REPORTED_AS_FLAGS = (CHECKS.keys() - DISTANCE_CHECKS) | WISH_CHECKS.keys()
ROOM_KEPT = "nothing and nobody goes further than the room's limits allow"


@dataclass(frozen=True, kw_only=True)
class Report:
    """A Report is the checker's verdict on one movement."""

    name: str
    faults: tuple[Finding, ...]
    warnings: tuple[Finding, ...]
    checked: tuple[str, ...]  # what was tested and holds, in words
    assumed: tuple[str, ...]  # what the reader took for granted
    facts: Facts
    solver_accepts: bool | None = None  # the CP-SAT model's own verdict, if it was asked
    read: tuple[str, ...] = ()  # what the schedule is, in sentences to compare with its source
    copies_needed: int = 1  # the copies of the boards without which it cannot be played
    seeding: Seeding | None = None  # if the entrants have strengths

    @property
    def valid(self) -> bool:
        return not self.faults


def rules_allowed(rules: Collection[str], family: str | None = None) -> set[str]:
    """Return the rules that the user allows to be broken, with any that the family breaks."""
    named = {rules} if isinstance(rules, str) else set(rules)
    if unknown := named.difference(ALLOWABLE):
        raise InputError(f"only rematch can be allowed, not {min(unknown)!r:.40}.")
    return named.union(ALLOWED_BY_FAMILY.get(family or "", ()))


def check(movement: Movement, limits: Limits, allow: Collection[str] = ()) -> Report:
    """Hold a movement to its shape's rules and to the limits, and report all that is found.

    A breach of a rule named in `allow`, or one that lies wholly in rounds already played, is only a
    warning.
    """
    applied = _rules_that_apply(movement, limits)
    tolerated = {*allow, *WARNINGS, *rules_allowed((), movement.family)}
    if not rules.copies_are_known(movement, limits):
        tolerated.add("board-clash")
    if not _is_as_planned(movement, limits):
        tolerated.add("cannot-move")
        if not movement.swiss:  # whose directions are chosen afresh in every round
            tolerated.add("side-directions")
    breaches = _breaches(movement, limits, applied)
    faults = _remarks(movement, "contradiction")
    warnings = list(split_field(movement))
    for breach in breaches:
        if breach.rule in tolerated or _is_history(movement, breach):
            warnings.append(breach)
        else:
            faults.append(breach)
    facts = facts_of(movement, limits.copies)
    warnings += _remarks(movement, "warning", "not-checked")
    warnings += other_warnings(movement, limits, facts)
    checked = _promises_kept(movement, limits, applied, {breach.rule for breach in breaches})
    checked += [remark.message for remark in _remarks(movement, "agreement")]
    assumed = [remark.message for remark in _remarks(movement, "assumed", OTHER_LINE)]
    assumed += _assumed_of_copies(movement, limits)
    return Report(
        name=movement.name,
        faults=tuple(faults),
        warnings=tuple(warnings),
        checked=tuple(checked),
        assumed=tuple(assumed),
        facts=facts,
        copies_needed=_copies_needed(movement, limits, breaches),
        seeding=seeding_of(movement),
    )


def _is_as_planned(movement: Movement, limits: Limits) -> bool:
    """Say whether the movement has had no mishap or absence, to which the lesser rules give way."""
    has_changed = movement.history or movement.amendment or limits.away
    return not has_changed and all(itineraries(movement).values())


def _copies_needed(movement: Movement, limits: Limits, breaches: list[Finding]) -> int:
    """Return how many copies of the boards the movement takes, whether or not it names them."""
    copies = copies_named(movement)
    supplied = copies_per_pool(movement, limits.copies)
    if supplied == 1 and all(each.rule != "board-clash" for each in breaches):
        return copies
    for of_round in pools_by_round(movement):
        for pool in of_round:
            copies = max(copies, pool.copies_needed)
    if limits.max_shares is not None:  # To share less, tables need more than the fewest copies.
        while copies < supplied and max(shares_by_round(movement, copies)) > limits.max_shares:
            copies += 1
    return copies


def _rules_that_apply(movement: Movement, limits: Limits) -> dict[str, Rule]:
    applied = {name: rule for name, rule in RULES.items() if name in movement.shape.rules}
    if not (movement.breaks or breaks_of(limits)):
        applied.pop("open-match-at-break", None)
    meetings = limits.meetings or movement.meetings
    if meetings > 1 and "rematch" in applied:
        promise = f"no two pairs meet more than {words.times(meetings)}"
        applied["rematch"] = applied["rematch"]._replace(promise=promise)
    of_entrants = []
    if entrants.has_sides(movement):
        of_entrants.append("own-side")
        if not movement.shape.has_matches:
            of_entrants.append("side-directions")
    if any(each.stationary for each in movement.entrants):
        of_entrants.append("cannot-move")
    return applied | {name: ENTRANT_RULES[name] for name in of_entrants}


def _breaches(movement: Movement, limits: Limits, applied: dict[str, Rule]) -> list[Finding]:
    """Return the breaches of the rules and the room in order of play, and then those of limits."""
    breaches = [each for rule in applied.values() for each in rule.breaches(movement, limits)]
    beyond = [*beyond_limits(movement, limits), *entrants.places_lacking(movement, limits)]
    breaches += [each for each in beyond if each.rule == "room"]
    if triangles(movement):  # the other tables are seen in both its parts
        breaches = list(dict.fromkeys(breaches))
    breaches.sort(key=lambda each: (each.round or 0, each.section or 0, each.table or 0))
    return breaches + [each for each in beyond if each.rule == "limit"]


def _is_history(movement: Movement, breach: Finding) -> bool:
    """Return whether a breach lies wholly in rounds already played."""
    # A match left open at a break is spoilt only when its other half is played.
    if breach.rule == "open-match-at-break" and movement.history < movement.rounds:
        return False
    return breach.round is not None and breach.round <= movement.history


def _remarks(movement: Movement, *kinds: str) -> list[Finding]:
    return [remark for remark in movement.remarks if remark.rule in kinds]


def _promises_kept(
    movement: Movement, limits: Limits, applied: dict[str, Rule], broken: set[str]
) -> list[str]:
    unit = movement.shape.unit
    kept = [rule.promise.format(unit=unit) for name, rule in applied.items() if name not in broken]
    if distances_of(limits) and "room" not in broken:
        kept.append(ROOM_KEPT)
    flags = [mention for name, mention in mentions(limits).items() if name in _REPORTED_AS_FLAGS]
    if flags and "limit" not in broken:
        kept.append(say("it keeps to {}", joined(flags)))
    return kept


def _assumed_of_copies(movement: Movement, limits: Limits) -> Iterator[str]:
    copies = copies_per_pool(movement, limits.copies)
    if copies == 1:
        return
    most_on_a_set, _ = sharing_of(movement)
    if most_on_a_set > 1:
        template = (
            "It has every table on copy 1. Where tables play the same boards at once, your {} "
            "copies{copies:aside} are dealt out among them."
        )
        yield say(template, copies)
