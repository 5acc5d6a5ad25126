"""The calls between rounds, in plain words."""

from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

from movesmith._text.event_words import draw_in_words, partners, triangle_in_words
from movesmith._text.moves import Moves
from movesmith._text.player_words import players_move
from movesmith._text.set_out import placing, step_in_words
from movesmith._text.sharing import shared_tables, sharers_in_words
from movesmith.models import words
from movesmith.models.calls import Call, Step, seats, sets_overlap, step_from_home
from movesmith.models.check.facts import resting_teams
from movesmith.models.movement import triangles
from movesmith.models.routes import Rover
from movesmith.models.shape import DIRECTIONS, Direction
from movesmith.models.words import count, listed, numbered, sentence, span


class SpokenCall(NamedTuple):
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


def spoken_calls(moves: Moves) -> list[SpokenCall]:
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
        rows.append(SpokenCall(rounds, move, sharing, odd))
    last = moves.played + moves.movement.rounds
    end = "Return to home tables and score." if moves.shape.has_matches else "End of play."
    return [*rows, SpokenCall(range(last, last + 1), end)]


def _call(moves: Moves, call: Call) -> str:
    is_break = call.after in moves.movement.breaks
    going = [move for way in DIRECTIONS if (move := _pairs_move(moves, call, way))]
    going = [f"pairs move {moves.elsewhere}"] if None in moves.guided else going
    going = _named_moves(moves, call.after + 1) if call.named else going
    going = players_move(moves.players, call.after, moves.elsewhere) if moves.players else going
    boards = _boards_move(moves, call)
    plain = not (call.fresh or call.named) and not any(" to table " in move for move in going)
    said = [", ".join([*going, boards])] if plain else [*going, boards]
    if moves.rover and call.after:
        said += _roving(moves, moves.rover)
    if is_break:
        said[:1] = _break(moves, call, said[0])
    if (spared := moves.switched.get(call.after + 1)) is not None:
        where = _switching(moves, spared)
        said.append(f"then arrow-switch: {where}, NS play the EW cards in the next round")
    said += _changes_of_length(moves, call.after)
    if is_break and moves.movement.pivot:
        stanza = moves.movement.breaks.index(call.after) + 1
        said.insert(1, f"change partners: {partners(stanza)}")
    if call.after + 1 in triangles(moves.movement):
        said.append(triangle_in_words(moves.movement, call.after + 1).removesuffix("."))
    return " ".join(map(sentence, said))


def _named_moves(moves: Moves, number: int) -> list[str]:
    """A triangle's own are told apart."""
    movement = moves.movement
    seatings = [each for each in movement.in_round(number) if not each.part]
    ways = DIRECTIONS[moves.ns_stay :]
    each_pair = (f"{w} {getattr(s, w.lower())} to table {s.table}" for w in ways for s in seatings)
    going = (moves.ns_stay and draw_in_words(movement, number)) or ", ".join(each_pair)
    resting = resting_teams(movement, number)
    return [*filter(None, [going]), *(f"team {team} has a bye" for team in resting)] or ["all move"]


def _break(moves: Moves, call: Call, move: str) -> list[str]:
    """Teams have left their seats, so the move must say where it is from."""
    if not moves.shape.has_matches:
        return ["break: leave the boards where they are", f"after the break, {move}"]
    stepping = [way for way in DIRECTIONS if way not in moves.guided and None not in moves.guided]
    relative = [way for way in stepping if (step := getattr(call, way.lower())) and step.up]
    lost = not call.named and (
        moves.guided or not all(_from_home(moves, call, way) for way in relative)
    )
    back = "return to the seats that you left, and then " * bool(lost)
    return [
        "score break: go home to compare, and leave the boards where they are",
        f"after the break, {back}{move}",
    ]


def _from_home(moves: Moves, call: Call, way: Direction) -> Step | None:
    """After a score break, if one step takes them all from home and the other line stays."""
    scoring = call.after in moves.movement.breaks and moves.at_home and not moves.guided
    alone = way == "EW" and moves.ns_stay
    return step_from_home(moves.movement, call, way) if scoring and alone else None


def _switching(moves: Moves, spared: set[int]) -> str:
    others = {each.table for each in moves.movement.seatings} - spared
    if len(spared) >= len(others):
        return f"at {numbered('table', others)} only"
    return "at every table" + f" but {numbered('table', spared)}" * bool(spared)


def _roving(moves: Moves, rover: Rover) -> list[str]:
    if not moves.bumps_from_home:
        return [f"the rover moves {moves.elsewhere}"]
    last, circuit, tables = moves.movement.tables, rover.without.tables, rover.tables.values()
    ups = {(after - before) % circuit for before, after in pairwise(tables)}
    up = ups.pop() if len(ups) == 1 else 0
    step = words.step(up if 2 * up < circuit else up - circuit)
    sharing = ", and share its boards" * bool(moves.roving_share)
    return [
        f"EW due at their home table go to table {last} instead{sharing}",
        f"from table {last}, count from your home table",
        f"EW {rover.number} take the seat that is left" + f", {step} each time" * bool(up),
    ]


def _is_eventful(moves: Moves, after: int) -> bool:
    switch = after + 1 in moves.switched
    return switch or after in moves.movement.breaks or bool(_changes_of_length(moves, after))


def _sharing_next(moves: Moves, call: Call) -> str:
    groups = shared_tables(moves.movement, call.after + 1)
    if moves.swaps_half_way and moves.drawn:
        return ""
    if not (groups and moves.sharing_varies) or (moves.roving_share and call.after):
        return ""
    return f"Sharing next: {'table' if len(groups) == 1 else 'tables'} {sharers_in_words(groups)}."


def _pairs_move(moves: Moves, call: Call, way: Direction) -> str:
    if home := _from_home(moves, call, way):
        return f"{way} {step_in_words(moves, home)} from their home table"
    step: Step | None = getattr(call, way.lower())
    if step and (moves.by_steps(way) or (call.after == 0 and not step.exceptions)):
        if way == "NS" and not (step.up or step.exceptions):
            return ""
        others = [f"{way} {pair} to table {table}" for pair, table in step.exceptions]
        if not others or call.after > 0:
            who = f"{way} at tables {span(step.first, step.circuit)}" if step.others_stay else way
            return f"{who} {step_in_words(moves, step)}" + (
                f", but {listed(others)}" if others else ""
            )
    if call.after == 0 or way not in moves.guided:
        tables = sorted(seats(moves.movement, call.after + 1, way).items())
        return ", ".join(f"{way} {pair} to table {table}" for pair, table in tables)
    return f"{way} move {moves.elsewhere}"


def _boards_move(moves: Moves, call: Call) -> str:
    if call.boards and (moves.boards_by_calls or call.after == 0):
        return f"boards {step_in_words(moves, call.boards)}"
    if not call.after and moves.on_tables[0] == moves.on_tables[1]:
        return "boards stay"
    if not moves.boards_by_calls and call.after > 0:
        return f"boards move {moves.elsewhere}"
    out = moves.on_tables[call.after].values()
    away = [moves.boards_of(held, call.after) for held in out]
    old = words.boards(board for boards in away for board in boards)
    new = placing(moves, call.after + 1)
    return ", and ".join([f"take away {old}"] * any(away) + [f"put {new}"] * bool(new))


def _changes_of_length(moves: Moves, after: int) -> list[str]:
    """Boards that leave, or join, a set that is played both before and after this call."""
    before: dict[int, set[int]] = {}
    following: dict[int, set[int]] = {}
    for seating in (each for each in moves.movement.seatings if not each.part):
        side = before if seating.round <= after else following
        side.setdefault(seating.first_board, set()).update(seating.boards)
    now, then = ([s for s in moves.movement.in_round(n) if not s.part] for n in (after, after + 1))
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
