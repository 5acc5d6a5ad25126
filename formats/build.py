"""Build a movement from the seatings that were read, working out its kind and its winners."""

import re
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from movesmith.formats.hints import Hints
from movesmith.formats.remarks import assumption, winners_assumption
from movesmith.formats.slips import likely_slips
from movesmith.models.errors import InputError, require_whole
from movesmith.models.messages import Either, say
from movesmith.models.movement import Finding, Movement, Seating
from movesmith.models.shape import SHAPES, Kind

MOST_TABLES = 200  # in a section
_IN_ORDER = attrgetter("round", "section", "table")

_TEAMS = re.compile(r"\b(teams?|american whist|thurner|stagger|patton)\b", re.IGNORECASE)
_PAIRS = re.compile(
    r"\b(mitchell|howell|web movement|pairs (movement|event|game|session))\b"
    r"|(^\W*|\bfor )\d+ pairs\b",
    re.IGNORECASE | re.MULTILINE,
)


def kind_in_words(text: str) -> Kind | None:
    teams, pairs = _TEAMS.search(text), _PAIRS.search(text)
    return None if bool(teams) == bool(pairs) else "teams" if teams else "pairs"


def build_movement(
    seatings: Sequence[Seating],
    hints: Hints,
    *,
    name: str = "",
    kind: Kind | None = None,
    winners: int | None = None,
    worded: Kind | None = None,
    remarks: Sequence[Finding] = (),
) -> Movement:
    """A movement, given what the file states (`kind`, `winners`) or only suggests (`worded`).

    The kind is never guessed from the schedule: a faulty teams movement is often valid for pairs.
    """
    notes = list(remarks)
    if not seatings:
        raise InputError("nothing is played in it. Give at least one table two pairs and boards.")
    require_whole("a table's number", max(each.table for each in seatings), 1, MOST_TABLES)
    kind = kind or ("individual" if seatings[0].south else None)
    if kind and hints.kind and kind != hints.kind:
        notes.append(assumption(f"Read as {hints.kind}, as asked, though the file says {kind}."))
        winners = None
    if not (kind := hints.kind or kind):
        if not (kind := worded or (hints.winners and "pairs") or None):
            way = Either("Add --kind teams or --kind pairs", say("Choose which under {kind}"))
            raise InputError(
                say("it does not say whether this is for teams or for pairs. {}.", way)
            )
        notes.append(assumption(f"Read as a {kind} movement, from its wording", "kind"))
    winners = (hints.winners or winners) if (kind, 2) in SHAPES else 1
    if winners is None:
        notes.append(winners_assumption(winners := _winners(seatings)))
    movement = Movement(
        name=name or hints.name,
        kind=kind,
        winners=winners,
        seatings=tuple(sorted(seatings, key=_IN_ORDER)),  # far quicker than comparing seatings
        remarks=tuple(notes),
    )
    slips = tuple(likely_slips(movement))
    return replace(movement, remarks=(*notes, *slips)) if slips else movement


def numbered_separately(seatings: Sequence[Seating]) -> bool:
    """Whether most numbers are NS and EW at once, as a team's is and no one pair's can be."""
    ns = {(each.round, each.section, each.ns) for each in seatings}
    ew = {(each.round, each.section, each.ew) for each in seatings}
    return 2 * len(ns & ew) > len(seatings)


def _winners(seatings: Sequence[Seating]) -> int:
    ns = {(each.section, each.ns) for each in seatings}
    one_way = ns.isdisjoint((each.section, each.ew) for each in seatings)
    return 2 if one_way or numbered_separately(seatings) else 1
