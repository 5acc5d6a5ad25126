"""Words the calls that the director makes between rounds."""

from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

from movesmith._text.event_words import draw_in_words, pivot_partners, triangle_in_words
from movesmith._text.moves import Moves
from movesmith._text.player_words import players_move
from movesmith._text.set_out import board_placing, step_in_words
from movesmith._text.sharing import shared_tables, sharers_in_words
from movesmith.models import words
from movesmith.models.calls import Call, Step, pair_sitting, seats, sets_overlap, step_from_home
from movesmith.models.check.facts import resting_teams
from movesmith.models.movement import triangles
from movesmith.models.routes import Rover
from movesmith.models.shape import DIRECTIONS, Direction
from movesmith.models.words import count, listed, numbered, sentence, span


class SpokenCall(NamedTuple):
    """A SpokenCall is one call in words, with the run of rounds after which it is made."""

    after: range
    move: str
    sharing: str = ""  # in the next round, where that varies
    odd: bool = False  # it is not the usual call, or it does more than move the room

    @property
    def text(self) -> str:
        return f"{self.move} {self.sharing}".strip()

    @property
    def when(self) -> str:
        noun = "round" if len(self.after) == 1 else "rounds"
        return f"After {noun} {span(self.after[0], self.after[-1])}"


class _LineMove(NamedTuple):
    """This is what NS, or EW, are told. It is empty for NS who stay."""

    text: str
    names_pairs: bool = False  # which is too long to share a sentence with other moves


def spoken_calls(moves: Moves) -> list[SpokenCall]:
    """Return every call to the end of play. Rounds running that have the same call share one."""
    calls = moves.calls if moves.from_home else moves.calls[1:]
    said = {call.after: (_call_in_words(moves, call), _sharing_next(moves, call)) for call in calls}
    usual = _usual_call([move for move, _ in said.values()])
    found = []
    for (move, sharing), run in groupby(said, key=said.__getitem__):
        after = list(run)
        is_odd = (usual is not None and move != usual) or _does_more_than_move(moves, after[0])
        rounds = range(after[0] + moves.played, after[-1] + moves.played + 1)
        found.append(SpokenCall(rounds, move, sharing, is_odd))
    last = moves.played + moves.movement.rounds
    end = "Return to home tables and score." if moves.shape.has_matches else "End of play."
    return [*found, SpokenCall(range(last, last + 1), end)]


def _usual_call(calls: list[str]) -> str | None:
    """Return the commonest call, if it is repeated and is at least a third of them all."""
    if not calls:
        return None
    call, times = Counter(calls).most_common(1)[0]
    return call if times > 1 and 3 * times >= len(calls) else None


def _does_more_than_move(moves: Moves, after: int) -> bool:
    is_switch = after + 1 in moves.switched
    return is_switch or after in moves.movement.breaks or bool(_changes_of_length(moves, after))


def _call_in_words(moves: Moves, call: Call) -> str:
    movement = moves.movement
    next_round = call.after + 1
    first, *others = _move_sentences(moves, call)
    said = _with_the_break(moves, call, first) if call.after in movement.breaks else [first]
    said += others
    if moves.rover and call.after > 0:
        said += _rover_move(moves, moves.rover)
    if next_round in moves.switched:
        where = _tables_that_switch(moves, moves.switched[next_round])
        said.append(f"then arrow-switch: {where}, NS play the EW cards in the next round")
    said += _changes_of_length(moves, call.after)
    if next_round in triangles(movement):
        said.append(triangle_in_words(movement, next_round))
    return " ".join(map(sentence, said))


def _move_sentences(moves: Moves, call: Call) -> list[str]:
    """Say where everybody and the boards go: in one sentence, if all of it is short."""
    is_long = call.fresh or call.named
    if moves.players:
        going = players_move(moves.players, call.after, moves.elsewhere)
    elif call.named:
        going = _moves_by_name(moves, call.after + 1)
    elif None in moves.guided:
        going = [f"pairs move {moves.elsewhere}"]
    else:
        lines = [_line_move(moves, call, direction) for direction in DIRECTIONS]
        going = [line.text for line in lines if line.text]
        is_long = is_long or any(line.names_pairs for line in lines)
    said = [*going, _boards_move(moves, call)]
    return said if is_long else [", ".join(said)]


def _moves_by_name(moves: Moves, number: int) -> list[str]:
    """Say where each pair go for a drawn round. Those in a triangle are told separately."""
    movement = moves.movement
    going = draw_in_words(movement, number) if moves.ns_stay else ""
    if not going:
        seatings = [each for each in movement.in_round(number) if not each.part]
        moving: tuple[Direction, ...] = ("EW",) if moves.ns_stay else DIRECTIONS
        going = ", ".join(
            f"{direction} {pair_sitting(seating, direction)} to table {seating.table}"
            for direction in moving
            for seating in seatings
        )
    said = [going] if going else []
    said += [f"team {team} has a bye" for team in resting_teams(movement, number)]
    return said or ["all move"]


def _line_move(moves: Moves, call: Call, direction: Direction) -> _LineMove:
    if from_home := _step_after_scoring(moves, call, direction):
        return _LineMove(f"{direction} {step_in_words(moves, from_home)} from their home table")
    step = call.step_for(direction)
    if call.after == 0:
        if step and not step.exceptions:
            return _stepping(moves, direction, step)
    elif step and moves.by_steps(direction):
        return _stepping(moves, direction, step)
    elif direction in moves.guided:
        return _LineMove(f"{direction} move {moves.elsewhere}")
    tables = sorted(seats(moves.movement, call.after + 1, direction).items())
    each_pair = [f"{direction} {pair} to table {table}" for pair, table in tables]
    return _LineMove(", ".join(each_pair), names_pairs=bool(each_pair))


def _stepping(moves: Moves, direction: Direction, step: Step) -> _LineMove:
    if direction == "NS" and not (step.up or step.exceptions):
        return _LineMove("")
    who: str = direction
    if step.others_stay:
        who = f"{direction} at tables {span(step.first, step.circuit)}"
    text = f"{who} {step_in_words(moves, step)}"
    if not step.exceptions:
        return _LineMove(text)
    others = listed(f"{direction} {pair} to table {table}" for pair, table in step.exceptions)
    return _LineMove(f"{text}, but {others}", names_pairs=True)


def _step_after_scoring(moves: Moves, call: Call, direction: Direction) -> Step | None:
    """Return the step that takes EW from home after a score break, if NS stay and there is one."""
    are_at_home = call.after in moves.movement.breaks and moves.at_home and not moves.guided
    if are_at_home and direction == "EW" and moves.ns_stay:
        return step_from_home(moves.movement, call, direction)
    return None


def _with_the_break(moves: Moves, call: Call, move: str) -> list[str]:
    """Call a break, and then the move. Teams have left their seats, so it says where it is from."""
    if not moves.shape.has_matches:
        return ["break: leave the boards where they are", f"after the break, {move}"]
    said = ["score break: go home to compare, and leave the boards where they are"]
    if moves.movement.pivot:
        stanza = moves.movement.breaks.index(call.after) + 1
        said.append(f"change partners: {pivot_partners(stanza)}")
    if _counts_from_old_seats(moves, call):
        move = f"return to the seats that you left, and then {move}"
    return [*said, f"after the break, {move}"]


def _counts_from_old_seats(moves: Moves, call: Call) -> bool:
    """Return whether a move after a score break makes sense only from the last round's seats."""
    if call.named:
        return False
    if moves.guided:
        return True
    for direction in DIRECTIONS:
        step = call.step_for(direction)
        if step and step.up and not _step_after_scoring(moves, call, direction):
            return True
    return False


def _tables_that_switch(moves: Moves, unswitched: set[int]) -> str:
    switching = {each.table for each in moves.movement.seatings} - unswitched
    if len(unswitched) >= len(switching):
        return f"at {numbered('table', switching)} only"
    if unswitched:
        return f"at every table but {numbered('table', unswitched)}"
    return "at every table"


def _rover_move(moves: Moves, rover: Rover) -> list[str]:
    if not moves.bumps_from_home:
        return [f"the rover moves {moves.elsewhere}"]
    last = moves.movement.tables
    bumped = f"EW due at their home table go to table {last} instead"
    if moves.roving_share:
        bumped += ", and share its boards"
    roving = f"EW {rover.number} take the seat that is left"
    circuit = rover.without.tables
    steps = {(after - before) % circuit for before, after in pairwise(rover.tables.values())}
    if len(steps) == 1 and steps != {0}:
        (up,) = steps
        shorter_way = up if 2 * up < circuit else up - circuit
        roving += f", {words.step(shorter_way)} each time"
    return [bumped, f"from table {last}, count from your home table", roving]


def _sharing_next(moves: Moves, call: Call) -> str:
    """Say who share in the next round, unless the set-out or a guide has said so already."""
    groups = shared_tables(moves.movement, call.after + 1)
    if not (groups and moves.sharing_varies):
        return ""
    if (moves.swaps_half_way and moves.drawn) or (moves.roving_share and call.after > 0):
        return ""
    noun = "table" if len(groups) == 1 else "tables"
    return f"Sharing next: {noun} {sharers_in_words(groups)}."


def _boards_move(moves: Moves, call: Call) -> str:
    if call.boards and (moves.boards_by_calls or call.after == 0):
        return f"boards {step_in_words(moves, call.boards)}"
    if call.after == 0 and moves.on_tables[0] == moves.on_tables[1]:
        return "boards stay"
    if call.after > 0 and not moves.boards_by_calls:
        return f"boards move {moves.elsewhere}"
    said = []
    sets_out = moves.on_tables[call.after].values()
    if old := [board for held in sets_out for board in moves.boards_of(held, call.after)]:
        said.append(f"take away {words.boards(old)}")
    if new := board_placing(moves, call.after + 1):
        said.append(f"put {new}")
    return ", and ".join(said)


def _changes_of_length(moves: Moves, after: int) -> list[str]:
    """Say that the rounds change length, and which boards leave or join the sets that stay out."""
    movement = moves.movement
    now = [each for each in movement.in_round(after) if not each.part]
    then = [each for each in movement.in_round(after + 1) if not each.part]
    if not (now and then) or len(now[0].boards) == len(then[0].boards):
        return []
    new_length = f"rounds are now {count(len(then[0].boards), 'board')}"
    if sets_overlap(movement):
        return [new_length]
    earlier: dict[int, set[int]] = {}  # the boards of each set, by its first
    later: dict[int, set[int]] = {}
    for seating in movement.seatings:
        if not seating.part:
            sets = earlier if seating.round <= after else later
            sets.setdefault(seating.first_board, set()).update(seating.boards)
    in_both = earlier.keys() & later.keys()
    said = []
    if removed := [board for first in in_both for board in earlier[first] - later[first]]:
        said.append(f"remove {words.boards(removed)}")
    if added := [board for first in in_both for board in later[first] - earlier[first]]:
        said.append(f"add {words.boards(added)}, each to the set below it")
    return [*said, new_length]
