"""What to put where before play, in plain words."""

from movesmith._text.event_words import SWAP_HALF_WAY, partners_by_stanza, triangle_in_words
from movesmith._text.guides import stand
from movesmith._text.moves import Moves
from movesmith._text.player_words import rovers_in_words
from movesmith._text.sharing import shared_tables, sharers_in_words, without_table
from movesmith.models import words
from movesmith.models.calls import Step, circuit_of, seats, step_from_home
from movesmith.models.movement import triangles
from movesmith.models.player_calls import player_calls_of
from movesmith.models.routes import BoardSet, holders
from movesmith.models.shape import DIRECTIONS
from movesmith.models.words import listed, numbered, span

MOST_EXCEPTIONS = 6  # to the usual numbering, beyond which the schedule is plainer


def placing(moves: Moves, number: int) -> str:
    """Where each set goes; in short, if the sets simply run up the tables."""
    sets, parts = holders(moves.on_tables[number]), []
    if len(sets) > 2 and len({held.first_board for held in sets}) == 1:
        return _on_every_table(moves, sets, number)
    playing = {seating.table for seating in moves.movement.in_round(max(number, 1))}
    for copy in sorted({held.copy for held in sets}):
        on = {
            min(playing.intersection(tables) or tables): moves.boards_of(held, number)
            for held, tables in sets.items()
            if held.copy == copy
        }
        # A triangle may take its boards from a set that other tables share.
        on = {t: each for t, each in on.items() if not any(each < other for other in on.values())}
        run = [board for each in on.values() for board in sorted(each)]
        placed = [f"{span(min(each), max(each))} on table {table}" for table, each in on.items()]
        in_order = run == list(range(run[0], run[-1] + 1)) and max(on) - min(on) < len(on)
        where = listed(placed)
        if in_order and len(on) > 4:
            where = f"{placed[0]}, {placed[1]}, and so on up to {placed[-1]}"
        whose = f"copy {copy}'s " if len(moves.copies) > 1 else ""
        parts.append(f"{whose}boards {where}")
    return "; and ".join(parts)


def _on_every_table(moves: Moves, sets: dict[BoardSet, tuple[int, ...]], number: int) -> str:
    """As in a barometer."""
    firsts = {held.copy: tables[0] for held, tables in sorted(sets.items())}
    placed = [f"copy {copy} on table {table}" for copy, table in firsts.items()]
    where = listed(placed)
    if len(placed) > 4 and [*firsts] == [*firsts.values()] == [*range(1, len(placed) + 1)]:
        where = f"{placed[0]}, {placed[1]}, and so on up to {placed[-1]}"
    return f"{words.boards(moves.boards_of(min(sets), number))}: {where}"


def set_out_lines(moves: Moves) -> list[str]:
    movement = moves.movement
    copies, fresh = len(moves.copies), not moves.played
    when, how_long = (
        ("", "all evening") if fresh else (f" for round {moves.played + 1}", "from now on")
    )
    used = words.boards(board for seating in movement.seatings for board in seating.boards)
    lines = [
        *([f"Beforehand, make {copies} identical copies of {used}."] * (copies > 1) * fresh),
        starting_seats(moves),
        *([_partitions(moves)] if moves.partitions else []),
        *([f"Put {placing(moves, 0)}{when}."] if moves.on_tables[0] else []),
    ]
    placed = set(moves.on_tables[0].values())
    for leg in moves.route or ():
        if leg.waiting:
            waiting = _pile(moves, leg.waiting)
            order = ", to be used in that order" if len(leg.waiting) > 1 else ""
            lines.append(f"On {stand(leg)}, put {waiting}{order}.")
            placed.update(leg.waiting)
    ready = {(board, held.copy) for held in placed for board in moves.boards_of(held, 1)}
    if later := {b for s in movement.seatings for b in s.boards if (b, s.copy) not in ready}:
        boards = words.boards(later)
        aside = (
            f"Have {boards} dealt too, and aside" if fresh else f"Keep {boards} aside, as they are,"
        )
        lines.append(f"{aside} until they are needed.")
    groups = shared_tables(movement, 1)
    if moves.roving_share:
        groups = without_table(groups, movement.tables)
    if groups and (moves.roving_share or not moves.sharing_varies):
        lines.append(f"These tables share boards {how_long}: {sharers_in_words(groups)}.")
    elif groups and not moves.from_home:  # no call comes before this round to say so
        first = moves.played + 1
        lines.append(f"These tables share boards in round {first}: {sharers_in_words(groups)}.")
    lines += [SWAP_HALF_WAY] * moves.swaps_half_way
    if movement.pivot:
        lines.append("In each team, call the players A, B, C and D. A is the pivot, and stays NS.")
        lines += partners_by_stanza(movement)
    if not moves.from_home and 1 in triangles(movement):
        lines.append(triangle_in_words(movement, 1))
    if moves.ns_stay:
        how_long = "between the breaks" if movement.pivot else how_long
        lines.append(f"NS stay at their own tables {how_long}.")
    if half := moves.half_table or moves.empty_table:
        who = "EW" if moves.ns_stay else "pairs"
        lines.append(f"Table {half} is the half table: {who} who reach it sit out.")
    return (
        lines + circle_of_tables(moves) + (rovers_in_words(moves.players) if moves.players else [])
    )


def _pile(moves: Moves, sets: tuple[BoardSet, ...]) -> str:
    if len({held.copy for held in sets}) > 1 or len(moves.copies) == 1:
        return f"boards {listed(moves.set_name(held, 1) for held in sets)}"
    boards = listed(moves.set_name(held, 1, with_copy=False) for held in sets)
    return f"copy {sets[0].copy}'s boards {boards}"


def step_in_words(moves: Moves, step: Step) -> str:
    if not step.up:
        return "stay"
    within = " within those" if step.others_stay else ""
    if not within and step.circuit < circuit_of(moves.movement):
        within = f" within tables 1-{step.circuit}"
    return words.step(step.up) + within


def circle_of_tables(moves: Moves) -> list[str]:
    """What "up" and "down" mean at the ends of the room, if any call says them."""
    if moves.players and player_calls_of(moves.players):
        last = moves.players.tables
        return [f"Tables 1-{last} form a circle: table {last} comes before table 1."]
    steps = [step for call in moves.calls for step in (call.ew, call.boards) if step and step.up]
    steps = [step for step in steps if not step.others_stay]
    if steps and (not moves.guided or moves.boards_by_calls):
        last = steps[0].circuit
        return [f"Tables 1-{last} form a circle: table {last} comes before table 1."]
    return []


def starting_seats(moves: Moves, shown: str = "of the schedule") -> str:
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
        step = step_from_home(movement, moves.calls[0], "EW")
        ew = (
            f"start {step_in_words(moves, step)} from it"
            if step
            else f"start as round 1 {shown} says"
        )
        home = f"the table with their team's number{moves.other_homes}"
        return f"The boards come dealt. NS sit at {home}, and EW {ew}."
    opening_round = (
        moves.rover.without if moves.rover and moves.rover.direction == "NS" else movement
    ).in_round(1)
    starts = {("NS", s.ns): s.table for s in opening_round}
    starts |= {("EW", s.ew): s.table for s in opening_round}
    if not moves.rover:  # with any pair who begin by sitting out
        starts |= {(w, p): t for w in DIRECTIONS for p, t in seats(movement, 1, w).items()}
    others = [f"{way} {pair} at table {t}" for (way, pair), t in starts.items() if pair != t]
    is_whole = len(starts) + bool(moves.rover) >= len(movement.entrants)
    is_brief = is_whole and len(others) <= min(MOST_EXCEPTIONS, len(opening_round) - 1)
    if movement.winners == 2 and (is_brief or not others):
        but = f" (but {listed(others)})" if others else ""
        rover = moves.rover and f" The rover is {moves.rover.direction} {moves.rover.number}."
        return f"Each pair takes the number of the table at which it starts{but}.{rover or ''}"
    return f"Pairs start where round 1 {shown} seats them."


def _partitions(moves: Moves) -> str:
    parts = (f"{numbered('table', each)} on copy {c}" for c, each in moves.partitions.items())
    stands = any(leg.waiting for leg in moves.route or ())
    assembly = " Each stand is its partition's assembly table." if stands else ""
    return f"The partitions are {listed(parts)}.{assembly}"
