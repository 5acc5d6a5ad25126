"""Words the set-out: who and which boards start where, and what holds all evening."""

from movesmith._text.event_words import SWAP_HALF_WAY, partners_by_stanza, triangle_in_words
from movesmith._text.guides import stand_place
from movesmith._text.moves import Moves
from movesmith._text.player_words import rovers_in_words
from movesmith._text.sharing import shared_tables, sharers_in_words, without_table
from movesmith.models import words
from movesmith.models.calls import Step, circuit_of, seats, step_from_home
from movesmith.models.movement import triangles
from movesmith.models.player_calls import player_calls_of
from movesmith.models.routes import BoardSet, holders
from movesmith.models.shape import DIRECTIONS
from movesmith.models.words import listed, numbered, sentence, span

MOST_EXCEPTIONS = 6  # to the usual numbering, beyond which the schedule is plainer
MOST_SPELLED_OUT = 4  # tables; more that simply run on are cut short with "and so on"


def set_out_lines(moves: Moves) -> list[str]:
    """Return the sentences of the set-out, for the start or for the first round of a new plan."""
    movement = moves.movement
    lines = []
    if len(moves.copies) > 1 and not moves.played:
        used = words.boards(board for seating in movement.seatings for board in seating.boards)
        lines.append(f"Beforehand, make {len(moves.copies)} identical copies of {used}.")
    lines.append(starting_seats(moves))
    if moves.partitions:
        lines.append(_partitions(moves))
    lines += _boards_lines(moves)
    lines += _sharing_lines(moves)
    if movement.pivot:
        lines.append("In each team, call the players A, B, C and D. A is the pivot, and stays NS.")
        lines += partners_by_stanza(movement)
    if not moves.from_home and 1 in triangles(movement):
        lines.append(sentence(triangle_in_words(movement, 1)))
    if moves.ns_stay:
        how_long = "between the breaks" if movement.pivot else _how_long(moves)
        lines.append(f"NS stay at their own tables {how_long}.")
    if half_table := moves.half_table or moves.empty_table:
        who = "EW" if moves.ns_stay else "pairs"
        lines.append(f"Table {half_table} is the half table: {who} who reach it sit out.")
    lines += circle_of_tables(moves)
    if moves.players:
        lines += rovers_in_words(moves.players)
    return lines


def _how_long(moves: Moves) -> str:
    return "from now on" if moves.played else "all evening"


def _partitions(moves: Moves) -> str:
    parts = [f"{numbered('table', each)} on copy {c}" for c, each in moves.partitions.items()]
    text = f"The partitions are {listed(parts)}."
    if any(leg.waiting for leg in moves.route or ()):
        text += " Each stand is its partition's assembly table."
    return text


def _boards_lines(moves: Moves) -> list[str]:
    """Say which boards go on the tables, which on the stands, and which are kept aside."""
    lines = []
    if moves.on_tables[0]:
        when = f" for round {moves.played + 1}" if moves.played else ""
        lines.append(f"Put {board_placing(moves, 0)}{when}.")
    placed = set(moves.on_tables[0].values())
    for leg in moves.route or ():
        if leg.waiting:
            order = ", to be used in that order" if len(leg.waiting) > 1 else ""
            pile = _pile(moves, leg.waiting)
            lines.append(f"On the stand {stand_place(leg)}, put {pile}{order}.")
            placed.update(leg.waiting)
    ready = {(board, held.copy) for held in placed for board in moves.boards_of(held, 1)}
    needed = {(board, each.copy) for each in moves.movement.seatings for board in each.boards}
    if needed - ready:
        later = words.boards(board for board, _ in needed - ready)
        if moves.played:
            lines.append(f"Keep {later} aside, as they are, until they are needed.")
        else:
            lines.append(f"Have {later} dealt too, and aside until they are needed.")
    return lines


def _pile(moves: Moves, sets: tuple[BoardSet, ...]) -> str:
    if len({held.copy for held in sets}) > 1 or len(moves.copies) == 1:
        return f"boards {listed(moves.set_name(held, 1) for held in sets)}"
    boards = listed(moves.set_name(held, 1, with_copy=False) for held in sets)
    return f"copy {sets[0].copy}'s boards {boards}"


def _sharing_lines(moves: Moves) -> list[str]:
    groups = shared_tables(moves.movement, 1)
    if moves.roving_share:  # which has a guide of its own
        groups = without_table(groups, moves.movement.tables)
    lines = []
    if groups and (moves.roving_share or not moves.sharing_varies):
        lines.append(f"These tables share boards {_how_long(moves)}: {sharers_in_words(groups)}.")
    elif groups and not moves.from_home:  # no call comes before this round to say so
        first = moves.played + 1
        lines.append(f"These tables share boards in round {first}: {sharers_in_words(groups)}.")
    if moves.swaps_half_way:
        lines.append(SWAP_HALF_WAY)
    return lines


def board_placing(moves: Moves, number: int) -> str:
    """Say where each set goes for a round, such as 'boards 1-2 on table 1 and 3-4 on table 2'."""
    sets = holders(moves.on_tables[number])
    if len(sets) > 2 and len({held.first_board for held in sets}) == 1:
        return _barometer_placing(moves, sets, number)
    playing = {seating.table for seating in moves.movement.in_round(max(number, 1))}
    parts = []
    for copy in sorted({held.copy for held in sets}):
        # A set that is shared goes on the lowest of its tables, and on one in play if possible.
        by_table = {
            min(playing.intersection(tables) or tables): moves.boards_of(held, number)
            for held, tables in sets.items()
            if held.copy == copy
        }
        whose = f"copy {copy}'s " if len(moves.copies) > 1 else ""
        parts.append(f"{whose}boards {_sets_on_tables(by_table)}")
    return "; and ".join(parts)


def _sets_on_tables(by_table: dict[int, set[int]]) -> str:
    # A triangle may take its boards from a set that other tables share.
    whole_sets = {
        table: boards
        for table, boards in by_table.items()
        if not any(boards < other for other in by_table.values())
    }
    in_turn = [board for boards in whole_sets.values() for board in sorted(boards)]
    boards_run_on = in_turn == list(range(in_turn[0], in_turn[-1] + 1))
    tables_run_on = max(whole_sets) - min(whole_sets) < len(whole_sets)
    placed = [f"{span(min(each), max(each))} on table {t}" for t, each in whole_sets.items()]
    return _listed_briefly(placed, run_on=boards_run_on and tables_run_on)


def _barometer_placing(moves: Moves, sets: dict[BoardSet, tuple[int, ...]], number: int) -> str:
    first_tables = {held.copy: tables[0] for held, tables in sorted(sets.items())}
    placed = [f"copy {copy} on table {table}" for copy, table in first_tables.items()]
    run_on = first_tables == {each: each for each in range(1, len(placed) + 1)}
    boards = words.boards(moves.boards_of(min(sets), number))
    return f"{boards}: {_listed_briefly(placed, run_on=run_on)}"


def _listed_briefly(placed: list[str], *, run_on: bool) -> str:
    if run_on and len(placed) > MOST_SPELLED_OUT:
        return f"{placed[0]}, {placed[1]}, and so on up to {placed[-1]}"
    return listed(placed)


def step_in_words(moves: Moves, step: Step) -> str:
    """Return a phrase such as 'stay', 'down 2 tables' or 'up 1 table within tables 1-11'."""
    if not step.up:
        return "stay"
    if step.others_stay:
        return f"{words.step(step.up)} within those"
    if step.circuit < circuit_of(moves.movement):
        return f"{words.step(step.up)} within tables 1-{step.circuit}"
    return words.step(step.up)


def circle_of_tables(moves: Moves) -> list[str]:
    """Say what "up" and "down" mean at the ends of the room, if any call says them."""
    if moves.players and player_calls_of(moves.players):
        last = moves.players.tables
    else:
        steps = [step for call in moves.calls for step in (call.ew, call.boards) if step]
        round_the_room = [step for step in steps if step.up and not step.others_stay]
        if not round_the_room or (moves.guided and not moves.boards_by_calls):
            return []
        last = round_the_room[0].circuit
    return [f"Tables 1-{last} form a circle: table {last} comes before table 1."]


def starting_seats(moves: Moves, shown: str = "of the schedule") -> str:
    """Say where everybody starts. `shown` says where to look that up, if no rule gives it."""
    movement = moves.movement
    if moves.players:
        go = "go" if moves.played else "draw numbers, and start"
        return f"Players {go} where round {moves.played + 1} {shown} seats them."
    if moves.played:
        return f"Pairs go where round {moves.played + 1} of the schedule seats them."
    if moves.from_home:
        dealing = "waits" if moves.duplicated else "shuffles and deals"
        return f"Round 0: each team {dealing} at the table with its number{moves.other_homes}."
    if moves.at_home and all(moves.home(s.ns) == s.table for s in movement.in_round(1)):
        if step := step_from_home(movement, moves.calls[0], "EW"):
            ew = f"start {step_in_words(moves, step)} from it"
        else:
            ew = f"start as round 1 {shown} says"
        home = f"the table with their team's number{moves.other_homes}"
        return f"The boards come dealt. NS sit at {home}, and EW {ew}."
    return _numbered_by_table(moves) or f"Pairs start where round 1 {shown} seats them."


def _numbered_by_table(moves: Moves) -> str:
    """Say that pairs take their first table's number, if all but a few do; or else say nothing."""
    movement, rover = moves.movement, moves.rover
    if movement.winners != 2:
        return ""
    if rover and rover.direction == "NS":
        first_round = rover.without.in_round(1)
    else:
        first_round = movement.in_round(1)
    starts = {("NS", s.ns): s.table for s in first_round}
    starts |= {("EW", s.ew): s.table for s in first_round}
    if not rover:  # add any pair who begin by sitting out
        for direction in DIRECTIONS:
            starts |= {(direction, p): table for p, table in seats(movement, 1, direction).items()}
    others = [f"{way} {pair} at table {t}" for (way, pair), t in starts.items() if pair != t]
    text = "Each pair takes the number of the table at which it starts"
    if others:
        accounted_for = len(starts) + 1 if rover else len(starts)
        too_many = len(others) > min(MOST_EXCEPTIONS, len(first_round) - 1)
        if too_many or accounted_for < len(movement.entrants):
            return ""
        text += f" (but {listed(others)})"
    if rover:
        return f"{text}. The rover is {rover.direction} {rover.number}."
    return f"{text}."
