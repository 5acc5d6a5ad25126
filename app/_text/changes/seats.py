"""Put into words the changes in calls, seats and boards."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from movesmith._text.sharing import sharers_in_words
from movesmith.models import changes as records
from movesmith.models import words
from movesmith.models.check.findings import versus
from movesmith.models.movement import Movement, Seating, units_at
from movesmith.models.round_names import place_named, round_named, rounds_named
from movesmith.models.words import listed, numbered, step

MOST_TOLD = 24  # changed seatings; beyond that, the cards must tell them
MOST_FOR_A_TABLE = 3  # that can be said in one breath
MOST_SENT = 12  # pairs or players who are sent to their seats by name


def edits_by_table(movement: Movement, edits: list[records.NewSeating]) -> Iterator[str]:
    if len(edits) > MOST_TOLD:
        first_round = min(each.place.round for each in edits)
        rounds = range(first_round, max(each.place.round for each in edits) + 1)
        in_use = {each.table for each in movement.seatings if each.round in rounds}
        changed = {each.place.table for each in edits}
        if changed & in_use:
            tables = numbered("table", changed & in_use)
            yield f"From {round_named(movement, first_round)}, follow the new cards at {tables}."
        if closed := changed - in_use:
            tables = numbered("table", closed)
            yield f"There is no play at {tables} in {rounds_named(movement, rounds)}."
        return
    for table, run in groupby(edits, lambda each: each.place.table):
        own = list(run)
        clauses = [
            f"in {_when(movement, each.place)} {_for_its_table(movement, each)}" for each in own
        ]
        if len(own) > MOST_FOR_A_TABLE and not any(each.new for each in own):
            clauses = [f"you do not play in {rounds_named(movement, (e.place.round for e in own))}"]
        elif len(own) > MOST_FOR_A_TABLE:
            later = rounds_named(movement, (each.place.round for each in own[1:]))
            clauses[1:] = [f"in {later}, follow your new card"]
        yield f"Table {table}: {'; '.join(clauses)}."


def _for_its_table(movement: Movement, edit: records.NewSeating) -> str:
    """Return a change as it is said to the table, such as 'you have EW 2, not EW 4'."""
    old, new = edit
    if not new:
        return f"you do not play {who_and_boards(movement, edit.place)}"
    if not old:
        *seats_and_boards, _ = _entries(movement, new)
        return f"you have {listed(seats_and_boards)}"
    return f"you have {what_differs(movement, edit)}"


def _when(movement: Movement, seating: Seating) -> str:
    when = round_named(movement, seating.round)
    return f"{when}, part {seating.part}" if seating.part else when


def new_call(movement: Movement, call: records.NewCall) -> str:
    line, after, every_round, further, old, new, restores_the_cards = call
    if after == 0:
        when = "before round 1"
    elif after == movement.history:
        when = f"at the end of {round_named(movement, after)}"
    else:
        when = f"after {round_named(movement, after)}"
    if every_round:
        when += " and after every later round"
    if restores_the_cards and old is None:
        return f"make the usual move {when}, and then {line} go {step(further)} more"
    if old is None or new is None:
        return f"{line} go {step(further)} more than printed {when}"
    if line == "EW" and not every_round and abs(further) == 1 and old * further > 0:
        return f"EW skip a table {when}: they go {step(old + further)}, not {step(old)}"
    if old == 0:
        return f"{line} go {step(new)} {when}, and do not stay"
    if new == 0:
        return f"{line} stay {when}, and do not go {step(old)}"
    return f"{line} go {step(new)} {when}, not {step(old)}"


def new_seating(movement: Movement, edit: records.NewSeating) -> str:
    old, new = edit
    place = place_named(movement, edit.place)
    if old and new and (new.round, new.table, new.part) != (old.round, old.table, old.part):
        return f"{place}: move {who_and_boards(movement, old)} to {place_named(movement, new)}"
    return f"{place}: {what_differs(movement, edit, '; ')}"


def what_differs(movement: Movement, edit: records.NewSeating, between: str = ", and ") -> str:
    """Return words such as 'EW 2, not EW 4' for a change at one table in one round."""
    old, new = edit
    if not (old and new):
        return f"{'add' if new else 'strike out'} {who_and_boards(movement, edit.place)}"
    entries = zip(_entries(movement, new), _entries(movement, old), strict=True)
    return between.join(f"{now}, not {before}" for now, before in entries if now != before)


def _entries(movement: Movement, seating: Seating) -> Iterator[str]:
    for seat, unit in zip(movement.shape.seats, units_at(movement, seating), strict=True):
        yield f"{seat} {unit}" if unit.member else f"{seat} {unit.number}"
    yield words.boards(seating.boards)
    yield f"copy {seating.copy}"


def who_and_boards(movement: Movement, seating: Seating) -> str:
    return f"{versus(movement, seating)} on {words.boards(seating.boards)}"


def two_pairs(movement: Movement, seating: Seating) -> str:
    return listed(units_at(movement, seating))


def back_to_seats(movement: Movement, back: records.BackToSeats) -> str:
    number, seats, with_directions = back
    when = round_named(movement, number)
    if len(seats) > MOST_SENT:
        return f"For {when}, do not go by the call: take the seat that the cards give you."
    ending = "s" if movement.shape.changes_partners else ""
    places = []
    for unit, seat in seats:
        is_in_play = any(each.table == seat.table for each in movement.in_round(number))
        if is_in_play and unit.line and not with_directions:
            places.append(f"{unit} go to table {seat.table}")
        elif is_in_play:
            places.append(f"{unit} sit{ending} {seat.direction} at table {seat.table}")
        elif seat.table:
            places.append(f"{unit} wait{ending} at table {seat.table}")
        else:
            places.append(f"{unit} sit{ending} out")
    return f"For {when}, {listed(places)}."


def own_boards(movement: Movement, seatings: Sequence[Seating]) -> str:
    """Return words such as 'table 8 plays board 17 in round 6 and board 20 in round 7'."""
    turns = defaultdict(list)
    for each in seatings:
        turns[each.table].append(
            f"{words.boards(each.boards)} in {round_named(movement, each.round)}"
        )
    return "; ".join(f"table {table} plays {listed(own)}" for table, own in sorted(turns.items()))


def boards_at_tables(seatings: Sequence[Seating]) -> str:
    tables = defaultdict(list)
    for each in seatings:
        tables[each.boards].append(each.table)
    return listed(f"{words.boards(each)} at {numbered('table', at)}" for each, at in tables.items())


def new_shares(movement: Movement, change: records.NewShares) -> str:
    rounds_of = defaultdict(list)
    for number, groups in change.rounds.items():
        rounds_of[sharers_in_words(tuple(groups))].append(number)
    shares = (f"in {rounds_named(movement, rounds)}, {who}" for who, rounds in rounds_of.items())
    return f"These tables now share boards: {'; '.join(shares)}."
