"""Build a movement from the seatings that a reader found, working out its kind and its winners."""

import re
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from movesmith.formats.hints import Hints
from movesmith.formats.remarks import assumption, winners_assumption
from movesmith.formats.slips import likely_slips
from movesmith.models.errors import InputError, require_whole
from movesmith.models.event import Event
from movesmith.models.maximums import MOST_TABLES
from movesmith.models.messages import Either, say
from movesmith.models.movement import Finding, Movement, Seating
from movesmith.models.shape import SHAPES, Kind

_IN_ORDER = attrgetter("round", "section", "table")

# For example "7 teams" or "Thurner".
_ABOUT_TEAMS = re.compile(r"\b(teams?|american whist|thurner|stagger|patton)\b", re.IGNORECASE)
# For example "Skip Mitchell", "our pairs event" or "for 14 pairs".
_ABOUT_PAIRS = re.compile(
    r"\b(mitchell|howell|web movement|pairs (movement|event|game|session))\b"
    r"|(^\W*|\bfor )\d+ pairs\b",
    re.IGNORECASE | re.MULTILINE,
)


def kind_in_words(text: str) -> Kind | None:
    """Return the kind of event that a document's words suggest, if they suggest only one."""
    teams = _ABOUT_TEAMS.search(text)
    pairs = _ABOUT_PAIRS.search(text)
    if teams and not pairs:
        return "teams"
    if pairs and not teams:
        return "pairs"
    return None


def build_movement(
    seatings: Sequence[Seating],
    hints: Hints,
    *,
    name: str = "",
    kind: Kind | None = None,
    winners: int | None = None,
    worded: Kind | None = None,
    crossover: bool = False,
    history: int = 0,
    remarks: Sequence[Finding] = (),
) -> Movement:
    """Return the movement, with remarks on what was assumed and on any likely slips.

    `kind` and `winners` are what the file states, and `worded` is the kind that its words only
    suggest. The hints override all three. The kind is never guessed from the schedule, since a
    faulty teams movement is often valid for pairs. Nor is a crossover.
    """
    notes = list(remarks)
    if not seatings:
        raise InputError("nothing is played in it. Give at least one table two pairs and boards.")
    require_whole("a table's number", max(each.table for each in seatings), 1, MOST_TABLES)

    if not kind and seatings[0].south:
        kind = "individual"
    if kind and hints.kind and kind != hints.kind:
        notes.append(assumption(f"Read as {hints.kind}, as asked, though the file says {kind}."))
        winners = None
    kind = hints.kind or kind
    if not kind:
        kind = _unstated_kind(worded, hints)
        notes.append(assumption(f"Read as a {kind} movement, from its wording", "kind"))

    may_have_two_winners = (kind, 2) in SHAPES
    winners = (hints.winners or winners) if may_have_two_winners else 1
    if winners is None:
        winners = _winners_from_numbers(seatings)
        notes.append(winners_assumption(winners))

    movement = Movement(
        name=name or hints.name,
        event=Event(kind=kind, winners=winners, crossover=crossover),
        seatings=tuple(sorted(seatings, key=_IN_ORDER)),  # far quicker than comparing seatings
        history=history,
        remarks=tuple(notes),
    )
    slips = tuple(likely_slips(movement))
    return replace(movement, remarks=(*notes, *slips)) if slips else movement


def _unstated_kind(worded: Kind | None, hints: Hints) -> Kind:
    if worded:
        return worded
    if hints.winners:
        return "pairs"
    way_out = Either("Add --kind teams or --kind pairs", say("Choose which under {kind}"))
    raise InputError(say("it does not say whether this is for teams or for pairs. {}.", way_out))


def numbered_separately(seatings: Sequence[Seating]) -> bool:
    """Say whether most numbers are NS and EW at once, as a team's is and no one pair's can be."""
    ns = {(each.round, each.section, each.ns) for each in seatings}
    ew = {(each.round, each.section, each.ew) for each in seatings}
    return 2 * len(ns & ew) > len(seatings)


def _winners_from_numbers(seatings: Sequence[Seating]) -> int:
    ns = {(each.section, each.ns) for each in seatings}
    nobody_turns = ns.isdisjoint((each.section, each.ew) for each in seatings)
    return 2 if nobody_turns or numbered_separately(seatings) else 1
