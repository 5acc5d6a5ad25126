"""The calls between rounds, in plain words."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from movesmith._text.moves import Moves
from movesmith._text.set_out import placing
from movesmith._text.summary import break_in_words, shared_tables, sharers
from movesmith.models import words
from movesmith.models.calls import Call, Step, circuit_of, seats, sets_overlap
from movesmith.models.shape import DIRECTIONS, Direction
from movesmith.models.words import count, listed, sentence, span


class Spoken(NamedTuple):
    """One call, and the run of rounds after which it is made."""

    after: range
    move: str
    sharing: str = ""  # in the next round, where that varies
    odd: bool = False

    @property
    def text(self) -> str:
        return f"{self.move} {self.sharing}".strip()

    @property
    def when(self) -> str:
        noun = "round" if len(self.after) == 1 else "rounds"
        return f"After {noun} {span(self.after[0], self.after[-1])}"


def calls_spoken(moves: Moves) -> list[Spoken]:
    """Every call. One is odd if it is not the usual one, or does more than move the room."""
    said = {
        call.after: (_call(moves, call), _sharing_next(moves, call))
        for call in moves.calls[not moves.from_home :]
    }
    times = Counter(move for move, _ in said.values())
    usual = [move for move, n in times.most_common(1) if n > 1 and 3 * n >= len(said)]
    rows = []
    for (move, sharing), run in groupby(said, key=said.__getitem__):
        after = list(run)
        odd = bool(usual and move not in usual) or _is_eventful(moves, after[0])
        rounds = range(after[0] + moves.played, after[-1] + moves.played + 1)
        rows.append(Spoken(rounds, move, sharing, odd))
    last = moves.played + moves.movement.rounds
    end = "Return to home tables and score." if moves.shape.has_matches else "End of play."
    return [*rows, Spoken(range(last, last + 1), end)]


def _call(moves: Moves, call: Call) -> str:
    going = [move for way in DIRECTIONS if (move := _pairs_move(moves, call, way))]
    going = [f"pairs move {moves.elsewhere}"] if None in moves.guided else going
    boards = _boards_move(moves, call)
    plain = not call.fresh and not any(" to table " in move for move in going)
    said = [", ".join([*going, boards])] if plain else [*going, boards]
    if call.after in moves.movement.breaks:
        said.insert(0, break_in_words(moves.shape))
    if call.after + 1 in moves.switched:
        said.append("then arrow-switch: at every table, NS play the EW cards in the next round")
    said += _changes_of_length(moves, call.after)
    return " ".join(map(sentence, said))


def _is_eventful(moves: Moves, after: int) -> bool:
    switch = after + 1 in moves.switched
    return switch or after in moves.movement.breaks or bool(_changes_of_length(moves, after))


def _sharing_next(moves: Moves, call: Call) -> str:
    if not (moves.sharing_varies and (groups := shared_tables(moves.movement, call.after + 1))):
        return ""
    return f"Sharing next: {'table' if len(groups) == 1 else 'tables'} {sharers(groups)}."


def _pairs_move(moves: Moves, call: Call, way: Direction) -> str:
    step: Step | None = getattr(call, way.lower())
    if step and (moves.by_steps(way) or (call.after == 0 and not step.exceptions)):
        if way == "NS" and not (step.up or step.exceptions):
            return ""
        others = [f"{way} {pair} to table {table}" for pair, table in step.exceptions]
        if not others or call.after > 0:
            return f"{way} {_step(moves, step)}" + (f", but {listed(others)}" if others else "")
    if call.after == 0 or way not in moves.guided:
        tables = sorted(seats(moves.movement, call.after + 1, way).items())
        return ", ".join(f"{way} {pair} to table {table}" for pair, table in tables)
    return f"{way} move {moves.elsewhere}"


def _boards_move(moves: Moves, call: Call) -> str:
    if call.boards and (moves.boards_by_calls or call.after == 0):
        return f"boards {_step(moves, call.boards)}"
    if not moves.boards_by_calls and call.after > 0:
        return f"boards move {moves.elsewhere}"
    out = moves.on_tables[call.after].values()
    away = [moves.boards_of(held, call.after) for held in out]
    old = words.boards(board for boards in away for board in boards)
    new = placing(moves, call.after + 1)
    return ", and ".join([f"take away {old}"] * any(away) + [f"put {new}"] * bool(new))


def _step(moves: Moves, step: Step) -> str:
    if not step.up:
        return "stay"
    within = f" within tables 1-{step.circuit}" if step.circuit < circuit_of(moves.movement) else ""
    return f"{'up' if step.up > 0 else 'down'} {count(abs(step.up), 'table')}{within}"


def _changes_of_length(moves: Moves, after: int) -> list[str]:
    """Boards that leave, or join, a set that is played both before and after this call."""
    before: dict[int, set[int]] = {}
    following: dict[int, set[int]] = {}
    for seating in moves.movement.seatings:
        side = before if seating.round <= after else following
        side.setdefault(seating.first_board, set()).update(seating.boards)
    now, then = (moves.movement.in_round(number) for number in (after, after + 1))
    if not (now and then) or len(now[0].boards) == len(then[0].boards):
        return []
    both = () if sets_overlap(moves.movement) else before.keys() & following.keys()
    gone = sorted(board for first in both for board in before[first] - following[first])
    new = sorted(board for first in both for board in following[first] - before[first])
    return [
        *([f"remove {words.boards(gone)}"] if gone else []),
        *([f"add {words.boards(new)}, each to the set below it"] if new else []),
        f"rounds are now {count(len(then[0].boards), 'board')}",
    ]
