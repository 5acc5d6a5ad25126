"""The checker: every rule, applied to a finished schedule, with no help from the solver."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from movesmith.models import words
from movesmith.models.balance import has_balance
from movesmith.models.check import rules
from movesmith.models.check.comparison import boards_without_comparison
from movesmith.models.check.facts import Facts, facts_of, times_met
from movesmith.models.check.field import fields, is_split
from movesmith.models.check.limits import CHECKS, DISTANCE_CHECKS, beyond_limits
from movesmith.models.check.sharing import copies_per_pool, copies_to_part_sections, sharing_of
from movesmith.models.check.wishes import WISH_CHECKS
from movesmith.models.entrants import Entrant
from movesmith.models.errors import InputError
from movesmith.models.limits import Limits, breaks_of, distances_of
from movesmith.models.messages import joined, say
from movesmith.models.movement import Finding, Movement, has_sections, triangles
from movesmith.models.options import mentions
from movesmith.models.shape import shape_of


class Rule(NamedTuple):
    breaches: Callable[[Movement, Limits], Iterator[Finding]]
    promise: str


RULES = {
    "double-seating": Rule(rules.double_seating, "no pair or table is booked twice in a round"),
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
WARNINGS = ("repeated-partnership",)  # many published individuals have them by design
ALLOWABLE = ("rematch",)
ALLOWED_BY_FAMILY = {"blackpool": ("rematch",)}  # what naming a family allows
_AS_TYPED = (CHECKS.keys() - DISTANCE_CHECKS) | WISH_CHECKS.keys()
ROOM_KEPT = "nothing and nobody goes further than the room's limits allow"


@dataclass(frozen=True, kw_only=True)
class Report:
    """The verdict on one movement."""

    name: str
    faults: tuple[Finding, ...]
    warnings: tuple[Finding, ...]
    checked: tuple[str, ...]  # what was tested and holds, in words
    assumed: tuple[str, ...]  # what the reader took for granted
    facts: Facts
    solver_accepts: bool | None = None  # the CP-SAT model's own verdict, if it was asked

    @property
    def valid(self) -> bool:
        return not self.faults


def rules_allowed(rules: Collection[str], family: str | None = None) -> set[str]:
    named = {rules} if isinstance(rules, str) else set(rules)
    if unknown := named.difference(ALLOWABLE):
        raise InputError(f"only rematch can be allowed, not {min(unknown)!r:.40}.")
    return named.union(ALLOWED_BY_FAMILY.get(family or "", ()))


def check(movement: Movement, limits: Limits, allow: Collection[str] = ()) -> Report:
    """Every broken rule. Those named in `allow`, and those wholly in history, are warnings."""
    applied = {name: rule for name, rule in RULES.items() if name in shape_of(movement).rules}
    if not (movement.breaks or breaks_of(limits)):
        applied.pop("open-match-at-break", None)
    if (most := limits.meetings or movement.meetings) > 1 and "rematch" in applied:
        promise = f"no two pairs meet more than {words.times(most)}"
        applied["rematch"] = applied["rematch"]._replace(promise=promise)
    tolerated = {*allow, *WARNINGS, *rules_allowed((), movement.family)}
    tolerated |= set() if rules.copies_are_known(movement, limits) else {"board-clash"}
    breaches = [each for rule in applied.values() for each in rule.breaches(movement, limits)]
    beyond = list(beyond_limits(movement, limits))
    breaches += [each for each in beyond if each.rule == "room"]
    if triangles(movement):  # the other tables are seen in both its parts
        breaches = list(dict.fromkeys(breaches))
    breaches.sort(key=lambda each: (each.round, each.section or 0, each.table))
    breaches += [each for each in beyond if each.rule == "limit"]

    def excused(breach: Finding) -> bool:
        # A match left open at a break is spoilt only when its other half is played.
        past = breach.rule != "open-match-at-break" or movement.history == movement.rounds
        return breach.rule in tolerated or (past and 0 < (breach.round or 0) <= movement.history)

    def remarks(*kinds: str) -> list[Finding]:
        return [remark for remark in movement.remarks if remark.rule in kinds]

    broken = {breach.rule for breach in breaches}
    promises = (rule.promise for name, rule in applied.items() if name not in broken)
    checked = [each.replace("no pair", f"no {shape_of(movement).unit}") for each in promises]
    checked += [ROOM_KEPT] if distances_of(limits) and "room" not in broken else []
    kept = [each for name, each in mentions(limits).items() if name in _AS_TYPED]
    checked += [say("it keeps to {}", joined(kept))] if kept and "limit" not in broken else []
    facts = facts_of(movement, limits.copies)
    return Report(
        name=movement.name,
        faults=(*remarks("contradiction"), *(each for each in breaches if not excused(each))),
        warnings=(
            *split_field(movement),
            *filter(excused, breaches),
            *remarks("warning", "not-checked"),
            *_gaps(movement),
            *_no_comparison(movement),
            *_sections_share(movement, limits),
            *_uneven(movement),
            *_unlike_its_plan(movement, facts, most),
        ),
        checked=(*checked, *(remark.message for remark in remarks("agreement"))),
        assumed=(*(remark.message for remark in remarks("assumed")), *_dealt_out(movement, limits)),
        facts=facts,
    )


def _dealt_out(movement: Movement, limits: Limits) -> Iterator[str]:
    copies = copies_per_pool(movement, limits.copies)
    if copies > 1 and sharing_of(movement)[0] > 1:
        template = (
            "It has every table on copy 1. Where tables play the same boards at once, your {} "
            "copies{copies:aside} are dealt out among them."
        )
        yield say(template, copies)


def split_field(movement: Movement) -> Iterator[Finding]:
    groups, shape = fields(movement), shape_of(movement)
    if len(groups) < 2:
        return
    by_section = not is_split(movement)
    if by_section:
        who = f"each {shape.entrant} meets only those in its own section"
    else:
        who = f"{_named(movement, min(groups, key=len))} meet only each other"
    message = f"The field is split into {len(groups)} separate groups: {who}."
    if not by_section:
        message += " No chain of meetings links the groups, so rank each by itself."
    yield Finding(rule="split-field", message=message)


def _named(movement: Movement, group: list[Entrant]) -> str:
    """'teams 1, 3 and 5', or 'NS pairs 1-4 and EW pairs 1-4'."""
    lines: dict[str, list[int]] = {}
    for each in group:
        noun = f"{each.direction or ''} {shape_of(movement).entrant}".strip()
        lines.setdefault(noun, []).append(each.number)
    section = f"in section {group[0].section}, " * has_sections(movement)
    return section + " and ".join(words.numbered(*line) for line in lines.items())


def _gaps(movement: Movement) -> Iterator[Finding]:
    """Legal, but more often a page left out than a design."""
    for noun, highest in (("round", movement.rounds), ("table", movement.tables)):
        used = {getattr(seating, noun) for seating in movement.seatings}
        unused = set(range(1, highest + 1)) - used
        half_table = noun == "table" and len(movement.entrants) == 2 * highest - 1
        if len(unused) > half_table:
            yield Finding(
                rule="idle", message=f"Nothing is played for {words.numbered(noun, unused)}."
            )


def _no_comparison(movement: Movement) -> Iterator[Finding]:
    for session, boards in boards_without_comparison(movement).items():
        which = words.capital(words.boards(boards))
        if movement.sessions > 1:
            which += f" of session {session}"
        verb = "is" if len(boards) == 1 else "are"
        message = f"{which} {verb} scored at only one table, with no other result for comparison."
        yield Finding(rule="no-comparison", message=message, boards=tuple(boards))


def _sections_share(movement: Movement, limits: Limits) -> Iterator[Finding]:
    """Warn where sections must pass boards between them, which is legal but is not printed."""
    if needed := copies_to_part_sections(movement, limits.copies):
        template = (
            "The sections must pass boards between them. The pack gives each its own, which takes "
            "{} copies{copies:aside}."
        )
        yield Finding(rule="sections-share", message=say(template, needed, copies=needed))


def _uneven(movement: Movement) -> Iterator[Finding]:
    plays = Counter((each.session, each.first_board) for each in movement.seatings if not each.void)
    if has_balance(movement) and movement.winners == 1 and len(set(plays.values())) > 1:
        message = "Some boards are played more often than others, so the balance is approximate."
        yield Finding(rule="balance", message=message)


def _unlike_its_plan(movement: Movement, facts: Facts, most: int) -> Iterator[Finding]:
    fewest = min(times_met(movement).values(), default=0) * facts.complete
    if most > 1 and facts.meetings > fewest + 1:
        rarely = f"others only {words.times(fewest)}" if fewest else "others never"
        message = f"Some pairs meet {words.times(facts.meetings)}, and {rarely}."
        yield Finding(rule="warning", message=message)
    if movement.pivot and len(movement.breaks) != 2:
        message = "A pivot needs two score breaks, for each player to partner each team-mate."
        yield Finding(rule="warning", message=message)
