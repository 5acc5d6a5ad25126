"""Keep track of who is in a Swiss: who has joined or withdrawn, and what is known of each."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from movesmith.models.entrants import Entrant
from movesmith.models.entry_list import EntryList, Listed, name_key
from movesmith.models.entry_matching import with_entry_list
from movesmith.models.errors import InputError, require_whole
from movesmith.models.event import Swiss
from movesmith.models.messages import Mention, say
from movesmith.models.movement import Movement, entrant_name, with_changes
from movesmith.models.shape import Kind
from movesmith.models.swiss_options import FEWEST_ENTRANTS, MOST_ENTRANTS, THE_LIST, SwissOptions


def turnout_of(options: SwissOptions, entries: EntryList | None) -> tuple[Kind, int]:
    """Return who play in a new Swiss, and how many: as the options say, or else the list."""
    if options.pairs:
        return "pairs", options.pairs
    if options.teams or not entries:
        return "teams", options.teams or 0
    kind, rows = entries.kind or "teams", len(entries.rows)
    if kind not in FEWEST_ENTRANTS:
        template = (
            "{} seems to list single players, and a Swiss is for teams or pairs. "
            "Say which they are, with {teams} or {pairs}."
        )
        raise InputError(say(template, THE_LIST, teams=rows, pairs=rows))
    if not FEWEST_ENTRANTS[kind] <= rows <= MOST_ENTRANTS:
        template = "a Swiss has from {} to {} {}, but {} has {}."
        raise InputError(say(template, FEWEST_ENTRANTS[kind], MOST_ENTRANTS, kind, THE_LIST, rows))
    return kind, rows


def rules_of(event: Movement) -> Swiss:
    """Return what a Swiss remembers, or refuse a movement that is no Swiss."""
    if not event.swiss:
        template = "this is not a Swiss. Start one with {teams} or {pairs}, and save it as JSON."
        raise InputError(say(template))
    return event.swiss


def still_playing(event: Movement) -> list[Entrant]:
    """Return the entrants who have not withdrawn."""
    gone = dict(rules_of(event).withdrawn)
    return [each for each in event.entrants if each.number not in gone]


def joining_in(event: Movement, number: int) -> list[int]:
    """Return the numbers of the late entrants whose first round that is."""
    return [entrant for entrant, first in rules_of(event).joined if first == number]


def with_withdrawals(event: Movement, leaving: Collection[int], number: int) -> Movement:
    """Return the Swiss with these entrants out of that round, and of all that follow."""
    rules = rules_of(event)
    gone = dict.fromkeys(leaving, number - 1) | dict(rules.withdrawn)
    return with_changes(event, swiss=replace(rules, withdrawn=tuple(sorted(gone.items()))))


def with_returns(event: Movement, playing: Collection[int], number: int) -> Movement:
    """Return the Swiss with any of these who had withdrawn back in it, from that round.

    One who never played is a late entrant. For any other, the rounds missed count as sit-outs.
    """
    rules = rules_of(event)
    joined = dict(rules.joined)
    for entrant, last in rules.withdrawn:
        if entrant in playing and last < joined.get(entrant, 1):
            joined[entrant] = number
    gone = tuple(each for each in rules.withdrawn if each[0] not in playing)
    rules = replace(rules, withdrawn=gone, joined=tuple(sorted(joined.items())))
    return with_changes(event, swiss=rules)


def late_names(join: object) -> list[str]:
    """Return a name, which may be empty, for each who joins.

    `join` is how many they are, or a name, or a list of those.
    """
    names = []
    for each in join if isinstance(join, list | tuple) else [join]:
        if not isinstance(each, str):
            names += [""] * require_whole(Mention("join"), each, 0, MOST_ENTRANTS)
        elif each.strip() and not any(map(str.isalpha, each)):
            if not each.strip().isdecimal() or len(each) > 9:
                raise InputError(say("{join} takes how many join, or a name, not {!r:.40}.", each))
            names += late_names(int(each))
        else:
            names.append(" ".join(each.split()))
    return names


def with_late_entrants(event: Movement, names: Sequence[str], number: int) -> Movement:
    """Return the Swiss with more entrants, who take the next numbers and start in that round."""
    rules = rules_of(event)
    entrants, joined = list(event.entrants), dict(rules.joined)
    for name in names:
        same = [each for each in entrants if name and name_key(each.name) == name_key(name)]
        if not same:
            entrants.append(Entrant(number=entrants[-1].number + 1, name=name))
            joined[entrants[-1].number] = number
        elif dict(rules.joined).get(same[0].number) != number:  # as it is if a round is redrawn
            template = "{!r:.60} is {} already. Give {join} another name."
            raise InputError(say(template, name, entrant_name(event, same[0])))
    if len(entrants) > MOST_ENTRANTS:
        raise InputError(
            f"a Swiss may have {MOST_ENTRANTS} {event.shape.plural}, and this would have "
            f"{len(entrants)}. Let fewer join."
        )
    rules = replace(rules, joined=tuple(sorted(joined.items())))
    return with_changes(event, entrants=tuple(entrants), swiss=rules)


def with_sides_for_latecomers(event: Movement, number: int) -> Movement:
    """Return the Swiss with each who joins in that round on the shortest side, if they have none.

    Of sides that are equally short, one that is sitting out comes last, so that the two can meet.
    """
    playing = still_playing(event)
    sizes = Counter(each.side for each in playing if each.side)
    if not sizes:
        return event
    seated = {entrant for each in event.in_round(number) for entrant in (each.ns, each.ew)}
    resting = {each.side for each in playing if each.number not in seated}
    entrants = list(event.entrants)
    for at, entrant in enumerate(entrants):
        if entrant in playing and not entrant.side and entrant.number in joining_in(event, number):
            side = min(sizes, key=lambda each: (sizes[each], each in resting))
            sizes[side] += 1
            entrants[at] = replace(entrant, side=side)
    return with_changes(event, entrants=tuple(entrants))


def with_list_again(
    event: Movement, entries: EntryList, joining: Sequence[str], number: int
) -> Movement:
    """Return a Swiss under way with the list's details, and with its new rows as late entrants.

    `joining` has a name, or else an empty one, for each who is known to be joining in that round.
    """
    after = with_late_entrants(event, [name for name in joining if name], number)
    nameless = joining.count("")
    new_rows = _rows_that_join(after, entries, nameless)
    after = with_late_entrants(after, [row.name for row in new_rows], number)
    late = after.entrants[len(after.entrants) - len(new_rows) :]
    for row, entrant in zip(new_rows, late, strict=True):
        if row.number not in (None, entrant.number):
            raise InputError(
                f"{entries.where(row)}: {row.name!r:.60} joins as {entrant_name(after, entrant)}, "
                "which is the next number. Correct the number."
            )
    after = with_late_entrants(after, [""] * (nameless - len(new_rows)), number)
    after = with_entry_list(after, _numbered_if_new(after, entries))

    changed = dict(rules_of(event).changed)
    for old, new in zip(event.entrants, after.entrants, strict=False):
        if (old.side, old.stationary) != (new.side, new.stationary):
            changed[new.number] = number
    rules = replace(rules_of(after), changed=tuple(sorted(changed.items())))
    return with_changes(after, swiss=rules)


def _new_rows(event: Movement, entries: EntryList) -> list[Listed]:
    """Return the rows that have neither the name nor the number of an entrant."""
    names = {name_key(each.name) for each in event.entrants}
    numbers = {each.number for each in event.entrants}
    return [
        row for row in entries.rows if name_key(row.name) not in names and row.number not in numbers
    ]


def _without_names(event: Movement, entries: EntryList) -> list[Entrant]:
    """Return the entrants who have no name, and whose number is not on the list."""
    numbers = {row.number for row in entries.rows}
    return [each for each in event.entrants if not each.name and each.number not in numbers]


def _rows_that_join(event: Movement, entries: EntryList, expected: int) -> list[Listed]:
    """Return the last of the new rows: the `expected` number, and any that no entrant can be.

    A new name beside a missing one is more likely a change of spelling, and is refused.
    """
    new = _new_rows(event, entries)
    surplus = len(new) - len(_without_names(event, entries))
    joining = new[max(len(new) - max(expected, surplus), 0) :]
    names = {name_key(row.name) for row in entries.rows}
    numbers = {row.number for row in entries.rows}
    missing = [
        each
        for each in still_playing(event)
        if each.name and name_key(each.name) not in names and each.number not in numbers
    ]
    if missing and len(joining) > expected:
        template = (
            "{}: nobody in this Swiss is called {!r:.60}, and {!r:.60} is not on the list. "
            "Check the spelling; or, for a late entrant, give {join}."
        )
        where = entries.where(joining[0])
        raise InputError(say(template, where, joining[0].name, missing[0].name, join=len(joining)))
    return joining


def _numbered_if_new(event: Movement, entries: EntryList) -> EntryList:
    """Return the list with its new rows given, in order, to the entrants who have no name."""
    nameless = (each.number for each in _without_names(event, entries))
    numbers = dict(zip(_new_rows(event, entries), nameless, strict=False))
    rows = (replace(row, number=row.number or numbers.get(row)) for row in entries.rows)
    return replace(entries, rows=tuple(rows))
