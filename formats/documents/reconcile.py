"""Make one movement from the versions of it that a document gives, noting every disagreement."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from movesmith.formats.documents.schedules.versions import (
    Form,
    PrintedRow,
    Seats,
    Version,
    Where,
    contradiction,
    parts_lacking,
)
from movesmith.formats.remarks import warning
from movesmith.models.check.checker import check
from movesmith.models.errors import InputError, place
from movesmith.models.limits import Limits
from movesmith.models.movement import Finding, Movement, Seating
from movesmith.models.words import listed

MOST_WEIGHED = 12  # disagreements that are each tried both ways

Choice = dict[Where, Version]  # the version that is believed at each place


def are_one_movement(one: Version, other: Version) -> bool:
    """Say whether two versions are of one schedule.

    Cards and a listing of one size always are. Otherwise most of their rows must agree.
    """
    common = one.rows.keys() & other.rows.keys()
    either = one.rows.keys() | other.rows.keys()
    are_one_size = 4 * len(common) >= 3 * len(either)
    if one.first_line == other.first_line or (one.form != other.form and are_one_size):
        return True
    agreed = [
        where
        for where in common
        if not _differences(one.rows[where][0].seats, other.rows[where][0].seats)
    ]
    return 2 * len(agreed) > min(len(one.rows), len(other.rows))


def reconcile(versions: list[Version], build: Callable[[list[Seating]], Movement]) -> Movement:
    """Return the movement. Where versions differ, take the reading that breaks fewest rules."""
    places = sorted({where for version in versions for where in version.rows})
    readings = {where: _readings_at(where, versions) for where in places}
    disputed = [where for where in places if len(set(readings[where].values())) > 1]

    def movement_from(choice: Choice) -> Movement:
        return build([seating for where in places for seating in readings[where][choice[where]]])

    def count_faults(choice: Choice) -> int:
        return len(check(movement_from(choice), Limits()).faults)

    choice = {where: next(iter(readings[where])) for where in places}
    if disputed:
        believing_one = [
            choice | {where: version for where in disputed if version in readings[where]}
            for version in versions[:3]
        ]
        choice = min(believing_one, key=count_faults)
    if len(disputed) <= MOST_WEIGHED:
        for where in disputed:
            changed_here = [choice | {where: version} for version in list(readings[where])[:3]]
            choice = min([choice, *changed_here], key=count_faults)
    movement = movement_from(choice)
    choice_fits = bool(disputed) and not check(movement, Limits()).faults

    remarks = [remark for version in versions for remark in version.remarks]
    blocks = {each: {_block_of(each, where) for where in each.rows} for each in versions}
    for where in places:
        remarks += _disagreements(where, versions, choice[where] if choice_fits else None, blocks)
    for where in places:
        if not any(readings[where].values()):
            what = f"round {where.round}, table {where.table} lacks a pair or boards"
            line = choice[where].rows[where][0].line
            remarks.append(warning(line, f"{what}, so it is read as a sit-out"))
    if not any(remark.rule == "contradiction" for remark in remarks):
        remarks += _agreement(versions)
    breaks = {after for each in versions for after in each.breaks if 0 < after < movement.rounds}
    return replace(
        movement, breaks=tuple(breaks), remarks=(*movement.remarks, *dict.fromkeys(remarks))
    )


def _agreement(versions: list[Version]) -> list[Finding]:
    """Return a remark that the whole versions agree, if there are several."""
    # The two versions that guide cards give start on one line, and count as one.
    forms = {each.first_line: each.form for each in versions if not parts_lacking([each])}
    if len(forms) < 2:
        return []
    names = [
        f"{form}s" if form in (Form.CARD, Form.GUIDE_CARD) else form for form in forms.values()
    ]
    which = listed(dict.fromkeys(names))
    message = f"the document's {len(forms)} versions ({which}) agree in every row"
    return [Finding(rule="agreement", message=message)]


def _readings_at(where: Where, versions: list[Version]) -> dict[Version, tuple[Seating, ...]]:
    """Return the seatings that each version has at one place.

    A row that makes no sense is an error only if no other version has that seating.
    """
    readings = {}
    errors = []
    present = [version for version in versions if where in version.rows]
    for version in present:
        rows = [_fill_from_others(row, where, present) for row in version.rows[where]]
        try:
            readings[version] = tuple(_seating(where, row) for row in rows if None not in row.seats)
        except InputError as error:
            errors.append(error)
    if not readings:
        raise errors[0]
    return readings


def _fill_from_others(row: PrintedRow, where: Where, versions: list[Version]) -> PrintedRow:
    """Return the row with whatever it leaves out taken from the first version that says."""
    seats = row.seats
    for version in versions:
        if None in seats:
            both = zip(seats, version.rows[where][0].seats, strict=True)
            seats = Seats._make(theirs if own is None else own for own, theirs in both)
    return PrintedRow(seats, row.line)


def _seating(where: Where, row: PrintedRow) -> Seating:
    with place(f"line {row.line} (round {where.round}, table {where.table})"):
        return Seating(**where._asdict(), **row.seats._asdict())


def _disagreements(
    where: Where, versions: list[Version], right: Version | None, blocks: dict[Version, set[object]]
) -> Iterator[Finding]:
    """Yield a contradiction for each version that differs from the first at this place.

    `right` is the version that makes the movement valid, if one does.
    """
    first = next(version for version in versions if where in version.rows)
    ours = first.rows[where][0]
    first_named = f"the {first.form} (line {ours.line})"
    for version in versions:
        if where not in version.rows:
            if None not in ours.seats and _ought_to_have(version, where, ours, blocks[version]):
                what = f"{first_named} has this seating, but the {version.form} has not"
                yield contradiction(where, what)
            continue
        theirs = version.rows[where][0]
        if differences := _differences(ours.seats, theirs.seats):
            one, other = zip(*differences, strict=True)
            what = (
                f"{first_named} says {listed(one)}, "
                f"but the {version.form} (line {theirs.line}) says {listed(other)}"
            )
            if right:
                what += f". Line {right.rows[where][0].line} fits the rest of the movement"
            yield contradiction(where, what)


def _ought_to_have(version: Version, where: Where, row: PrintedRow, blocks: set[object]) -> bool:
    """Say whether a version has the card or the round that this row belongs on.

    A whole card or round left out is a shorter document, but a single row is a slip.
    """
    if version.form is Form.GUIDE_CARD:
        pair = row.seats.ns if version.seat == 0 else row.seats.ew
        return pair in version.card_owners
    return _block_of(version, where) in blocks and version.form is not Form.WORDS


def _block_of(version: Version, where: Where) -> object:
    """Return something that stands for the card, or the round, that a seating is on."""
    return where.table if version.form is Form.CARD else where.round, where.section


def _differences(one: Seats, other: Seats) -> list[tuple[str, str]]:
    """Return, in words, each thing that both rows give and that they give differently."""
    differences = []
    for seat, ours, theirs in (("NS", one.ns, other.ns), ("EW", one.ew, other.ew)):
        if ours != theirs and None not in (ours, theirs):
            differences.append((f"{seat} {ours}", f"{seat} {theirs}"))
    our_boards = one.first_board, one.last_board
    their_boards = other.first_board, other.last_board
    if our_boards != their_boards and None not in our_boards + their_boards:
        in_words = "boards {}-{}".format
        differences.append((in_words(*our_boards), in_words(*their_boards)))
    return differences
