"""One movement from the versions of it that a document gives, with every disagreement noted."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from movesmith.formats.documents.schedules.versions import (
    GUIDE,
    Printed,
    Seats,
    Version,
    Where,
    contradiction,
)
from movesmith.formats.remarks import warning
from movesmith.models.check.checker import check
from movesmith.models.errors import InputError, place
from movesmith.models.limits import Limits
from movesmith.models.movement import Finding, Movement, Seating
from movesmith.models.words import listed

IN_WORDS = "text"  # the form of a version that is played out from calls
MOST_WEIGHED = 12  # disagreements that are each tried both ways


def same_movement(one: Version, other: Version) -> bool:
    """Cards and a listing of one size always belong together; otherwise most rows must agree."""
    common = one.entries.keys() & other.entries.keys()
    either = one.entries.keys() | other.entries.keys()
    if one.first_line == other.first_line or (
        one.form != other.form and 4 * len(common) >= 3 * len(either)
    ):
        return True
    agreed = sum(
        not any(_differences(one.entries[at][0].seats, other.entries[at][0].seats)) for at in common
    )
    return 2 * agreed > min(len(one.entries), len(other.entries))


def reconcile(versions: list[Version], build: Callable[[list[Seating]], Movement]) -> Movement:
    """Where versions differ, take the reading that breaks fewest rules."""
    places = sorted({where for version in versions for where in version.entries})
    readings = {where: _readings(where, versions) for where in places}
    unfilled = [where for where in places if not any(readings[where].values())]
    disputed = [where for where in places if len(set(readings[where].values())) > 1]

    def movement_from(choice: dict[Where, Version]) -> Movement:
        return build([seating for at in places for seating in readings[at][choice[at]]])

    def faults(choice: dict[Where, Version]) -> int:
        return len(check(movement_from(choice), Limits()).faults)

    choice = {where: next(iter(readings[where])) for where in places}
    if disputed:
        wholesale = ({at: v for at in disputed if v in readings[at]} for v in versions[:3])
        choice = min([choice | each for each in wholesale], key=faults)
        for where in disputed if len(disputed) <= MOST_WEIGHED else ():
            others = [choice | {where: version} for version in list(readings[where])[:3]]
            choice = min([choice, *others], key=faults)
    movement = movement_from(choice)
    sound = bool(disputed) and not check(movement, Limits()).faults

    blocks = {each: {_block(each, at) for at in each.entries} for each in versions}
    remarks = [remark for version in versions for remark in version.remarks]
    for where in places:
        remarks += _disagreements(where, versions, choice[where] if sound else None, blocks)
    for where in unfilled:
        what = (
            f"round {where[0]}, table {where[1]} lacks a pair or boards, so it is read as a sit-out"
        )
        remarks.append(warning(choice[where].entries[where][0].line, what))
    whole = {v.first_line: v.form for v in versions if not any(map(v.lacks, Seats._fields))}
    if len(whole) > 1 and not any(remark.rule == "contradiction" for remark in remarks):
        forms = listed(
            dict.fromkeys(f"{each}s" if "card" in each else each for each in whole.values())
        )
        message = f"the document's {len(whole)} versions ({forms}) agree in every row"
        remarks.append(Finding(rule="agreement", message=message))
    breaks = {n for version in versions for n in version.breaks if 0 < n < movement.rounds}
    return replace(
        movement, breaks=tuple(breaks), remarks=(*movement.remarks, *dict.fromkeys(remarks))
    )


def _readings(where: Where, versions: list[Version]) -> dict[Version, tuple[Seating, ...]]:
    """A row that makes no sense is an error only if no other version has that seating."""
    readings, errors = {}, []
    present = [each for each in versions if where in each.entries]
    for version in present:
        try:
            entries = (_filled(each, where, present) for each in version.entries[where])
            readings[version] = tuple(_seating(where, e) for e in entries if None not in e.seats)
        except InputError as error:
            errors.append(error)
    if not readings:
        raise errors[0]
    return readings


def _filled(entry: Printed, where: Where, versions: list[Version]) -> Printed:
    """With whatever it leaves out taken from the first version that says."""
    told = zip(entry.seats, *(each.entries[where][0].seats for each in versions), strict=True)
    return entry._replace(
        seats=Seats._make(next((n for n in part if n is not None), None) for part in told)
    )


def _seating(where: Where, entry: Printed) -> Seating:
    with place(f"line {entry.line} (round {where[0]}, table {where[1]})"):
        return Seating(round=where[0], table=where[1], section=where[2], **entry.seats._asdict())


def _disagreements(
    where: Where, versions: list[Version], right: Version | None, blocks: dict[Version, set[object]]
) -> Iterator[Finding]:
    first = next(version for version in versions if where in version.entries)
    ours = first.entries[where][0]
    for version in versions:
        says = f"the {first.form} (line {ours.line})"
        if where not in version.entries:
            # A whole card or round left out is a shorter document; a single row is a slip.
            if _has_a_place(version, where, ours.seats, blocks[version]) and None not in ours.seats:
                what = f"{says} has this seating, but the {version.form} has not"
                yield contradiction(where, what)
            continue
        theirs = version.entries[where][0]
        if differences := list(_differences(ours.seats, theirs.seats)):
            one, other = zip(*differences, strict=True)
            what = (
                f"{says} says {listed(one)}, "
                f"but the {version.form} (line {theirs.line}) says {listed(other)}"
            )
            if right:
                what += f". Line {right.entries[where][0].line} fits the rest of the movement"
            yield contradiction(where, what)


def _has_a_place(version: Version, where: Where, seats: Seats, blocks: set[object]) -> bool:
    if version.form == GUIDE:
        return seats[version.seat] in version.owners
    return _block(version, where) in blocks and version.form != IN_WORDS


def _block(version: Version, where: Where) -> object:
    """The card, or the round, that a seating is on."""
    return where[1 if version.form == "card" else 0], where[2]


def _differences(one: Seats, other: Seats) -> Iterator[tuple[str, str]]:
    for told in ("NS {0.ns}", "EW {0.ew}", "boards {0.first_board}-{0.last_board}"):
        both = told.format(one), told.format(other)
        if both[0] != both[1] and "None" not in "".join(both):
            yield both
