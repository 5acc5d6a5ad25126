"""Find what is said in some instructions but makes no difference to who plays whom.

Playing the instructions out cannot show that such a number is wrong, so it is checked here: a
table that nobody comes to, a set that is never played, or a reminder that is not true.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from movesmith.formats.calls import phrases, room_facts
from movesmith.formats.calls.grammar import Phrase
from movesmith.formats.calls.section_reader import SectionWords
from movesmith.models import words
from movesmith.models.instructions.play import RoomState, at_home, seats_as_counted
from movesmith.models.instructions.record import OUT, Boards, Instructions, Moment, Seat
from movesmith.models.movement import Seating
from movesmith.models.words import numbered


def loose_ends(
    section: SectionWords, states: Sequence[RoomState], played: Sequence[Seating]
) -> Iterator[str]:
    """Yield a sentence for each. `played` has the section's seatings from before a re-plan."""
    instructions = section.instructions
    yield from _false_reminders(section, states)
    yield from _people_without_play(instructions, states)
    yield from _boards_without_play(instructions, states, played)
    yield from _empty_moves(instructions)
    sharers = {share.table for share in instructions.set_out.shares}
    for table in sorted(sharers - {each.table for state in states for each in state.seatings}):
        yield f"table {table} is to share boards, but nobody plays there."
    for state in states:
        if state.moment:
            for what in _wrong_tables(state.moment, state, instructions):
                yield f"in round {state.round}, {what}."


def _false_reminders(section: SectionWords, states: Sequence[RoomState]) -> Iterator[str]:
    instructions = section.instructions
    half_tables = room_facts.half_tables(states)
    truths: dict[Phrase, dict[str, object]] = {
        phrases.USE_TABLES: {"tables": room_facts.tables_in_use(states)},
        phrases.STATIONARY: {"tables": room_facts.stationary_tables(instructions)},
        phrases.COPIES: {
            "number": len(room_facts.copies_in_use(instructions)),
            "boards": room_facts.boards_in_use(instructions),
        },
    }
    named_half_tables: set[int] = set()
    for phrase, values, line in section.reminders:
        if phrase is phrases.HALF_TABLE:
            is_true = values["table"] in set(half_tables) - named_half_tables
            named_half_tables.add(values["table"])
        elif phrase is phrases.GIVES_WAY:
            displaced = room_facts.displaced_at_once(instructions).items()
            named = ((unit.number, table) for unit, table in displaced)
            is_true = (values["who"].number, values["table"]) in named
        else:
            is_true = truths[phrase].items() <= values.items()
        if not is_true:
            yield f'line {line} says "{phrase(**values)}", but the rest does not bear that out.'


def _people_without_play(instructions: Instructions, states: Sequence[RoomState]) -> Iterator[str]:
    set_out = instructions.set_out
    playing = set()
    for state in states:
        tables = {each.table for each in state.seatings}
        playing |= {unit for unit, seat in state.seats.items() if seat.table in tables}
    teams = {unit.number for unit in playing}
    for unit in set_out.seats:
        if unit not in playing and not (set_out.round_zero and unit.number in teams):
            yield f"{unit} is in the set-out, but never plays."
    homes = dict(set_out.homes)
    if homes and homes.keys() != teams:
        yield f"{numbered('team', homes.keys() ^ teams)} should have both a home table and play."
    for unit, seat in set_out.seats.items():
        home = homes.get(unit.number, unit.number)
        if unit.line == "NS" and home not in (unit.number, seat.table) and seat != OUT:
            yield f"{unit} do not start at their home table, which is table {home}."


def _boards_without_play(
    instructions: Instructions, states: Sequence[RoomState], played: Sequence[Seating]
) -> Iterator[str]:
    seatings = [each for state in states for each in state.seatings]
    in_play = {(number, each.copy) for each in seatings for number in each.boards}
    finished_with = {Boards(each.first_board, each.last_board, each.copy) for each in played}
    put_out = set()
    for boards in room_facts.sets_named(instructions):
        each_board = {(number, boards.copy) for number in boards.numbers}
        put_out |= each_board
        if not each_board <= in_play and boards not in finished_with:
            yield f"{words.boards(boards.numbers)} are put out, but are not all played."
    aside = {(n, each.copy) for each in instructions.set_out.aside for n in each.numbers}
    if unused := aside - put_out:
        yield f"there is no call to put out {words.boards(number for number, _ in unused)}."


def _empty_moves(instructions: Instructions) -> Iterator[str]:
    """Yield a sentence for each turn that is from a seat in which nobody ever is."""
    seats = instructions.set_out.seats
    turns, made = set(), set()
    for moment, after in zip(instructions.moments, seats_as_counted(instructions), strict=True):
        if moment.people.from_home:
            seats = at_home(seats, dict(instructions.set_out.homes))
        taken = set(seats.values())
        turns |= set(moment.people.turns)
        made |= {turn for turn in moment.people.turns if turn.start in taken}
        seats = after
    for start, _ in sorted(turns - made):
        yield f"a move starts from {start.direction} at table {start.table}, where nobody sits."


def _wrong_tables(moment: Moment, state: RoomState, instructions: Instructions) -> Iterator[str]:
    """Yield what is said of a table at this moment that does not apply to it."""
    in_play = {each.table: each for each in state.seatings}
    seated = Counter(seat.table for seat in state.seats.values() if seat != OUT)
    named = [each.table for each in moment.shares] + [each.table for each in moment.portions]
    for table in (*moment.triangle, *named):
        if table not in in_play:
            yield f"table {table} is named, but nobody plays there"
    for table, times in Counter(moment.idle).items():
        if seated[table] < len(instructions.shape.seats) or times > 1:
            yield f"table {table} is told not to play, but could not have played anyway"
    for table in moment.switched:
        if Seat(table, "NS") not in instructions.set_out.seats.values() or not seated[table]:
            yield f"table {table} is switched, but has no stationary pair"
