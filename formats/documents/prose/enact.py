"""Play out a set-out and its calls, round by round, to get the schedule."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from math import inf
from typing import Any, NamedTuple

from movesmith.formats.build import MOST_TABLES
from movesmith.formats.documents.prose import statements as say
from movesmith.formats.documents.prose.statements import BOARDS, Move, Pack, Script, stepped
from movesmith.formats.remarks import assumption
from movesmith.models.errors import InputError, place, require_whole
from movesmith.models.maximums import HIGHEST_ROUND
from movesmith.models.movement import Finding, Placement, Seating
from movesmith.models.shape import DIRECTIONS, Shape

Packs = dict[float, Pack]  # by table; a stand is part of the way to the next


class Played(NamedTuple):
    seatings: list[Seating]
    set_out: list[Placement]
    remarks: list[Finding]


def enact(script: Script, tables: int, shape: Shape, start: Sequence[Seating] = ()) -> Played:
    """From round 0, or from the seatings of round 1 if those are given."""
    if script.unknown:
        line, text = script.unknown[0]
        raise InputError(
            f"line {line}: '{text}' is not understood. "
            "Word it like 'After round 4, EW go down 2 tables', or give table cards."
        )
    require_whole("the number of tables", tables, 2, MOST_TABLES)
    rounds, remarks = _rounds(script, tables, shape)
    room = _Room(script, tables)
    seatings, set_out = list(start), []
    if start:
        room.seats = {way: {getattr(s, way.lower()): s.table for s in start} for way in DIRECTIONS}
        packs = {Pack(s.first_board, s.last_board, s.copy): s.table for s in reversed(start)}
        room.layout = {table: pack for pack, table in packs.items()}
        room.shares += [
            [s.table for s in start if (s.first_board, s.copy) == (pack.first, pack.copy)]
            for pack in packs
        ]
    elif shape.home_tables:
        set_out = [
            Placement(table=int(at), first_board=first, last_board=last, copy=copy)
            for at, (first, last, copy) in sorted(room.layout.items())
            if at == int(at)
        ]
    for after in range(1 if start else 0, rounds):
        moves = list(script.moves(after))
        if after == 0:
            moves, note = _opening(script, moves, shape.home_tables)
            remarks += [assumption(note)] if note else []
        with place(f"after round {after}"):
            room.call(after, moves)
            seatings += room.seatings(after + 1)
    if script.every(say.Roves):
        seatings = _with_rover(script, seatings, rounds, tables, remarks)
    if any(isinstance(said.what, say.Switch | say.Raise) for said in script.said):
        seatings = _switched(script, seatings, rounds, remarks)
    return Played(seatings, set_out, remarks)


def _with_rover(
    script: Script, seatings: list[Seating], rounds: int, tables: int, remarks: list[Finding]
) -> list[Seating]:
    rover, route = script.rover(rounds, tables)
    if (
        not route
        or len(rover.tables) > len(route)
        or max(route) < rounds
        or not set(route.values()) <= set(range(1, tables + 1))
    ):
        raise InputError(
            f"line {script.every(say.Roves)[0].line}: the rover needs one of the {tables} tables "
            f"for each round that it plays, up to round {rounds}. Word it like 'A rover, pair "
            f"{tables + 1}, sits out round 1 and then takes the NS seat at tables 1 3 5 2'."
        )
    seat, pair = rover.seat or "NS", rover.pair or tables + 1
    remarks.append(assumption(f"The rover is {seat} {pair}, and whoever it displaces sits out."))
    roving: dict[str, Any] = {seat.lower(): pair}
    return [replace(s, **roving) if route.get(s.round) == s.table else s for s in seatings]


def _switched(
    script: Script, seatings: list[Seating], rounds: int, remarks: list[Finding]
) -> list[Seating]:
    """A pair that turns must have a number of its own."""
    turned = {
        n if n > 0 else rounds + 1 + n
        for said in script.every(say.Switch)
        for n in said.what.rounds
    }
    if (by := next((said.what.by for said in script.every(say.Raise)), None)) is None:
        by = max(each.ns for each in seatings)
        remarks.append(assumption(f"For the arrow-switch, EW numbers are raised by {by}."))
    return [
        replace(s, ns=s.ew + by, ew=s.ns) if s.round in turned else replace(s, ew=s.ew + by)
        for s in seatings
    ]


def set_out(script: Script, tables: int, after: int | None = None) -> Packs:
    """The boards that are put out before round 0, or else in the call after a round."""
    layout: Packs = {}
    sharers = {table for share in script.at(say.Share, None) for table in share.tables[1:]}
    stands = [
        table + (n + 1) / (sets + 1)
        for table, sets in (said.what for said in script.every(say.StandAfter))
        for n in range(sets)
    ]
    for size, last in script.at(say.SetOut, after):
        stops = sorted([*(set(range(1, min(last or tables, tables) + 1)) - sharers), *stands])
        layout = {at: Pack(n * size + 1, (n + 1) * size) for n, at in enumerate(stops)}
    for table, pack in (each for put in script.at(say.Put, after) for each in put.packs):
        layout |= dict.fromkeys([table] if table else range(1, tables + 1), pack)
    return layout


def _rounds(script: Script, tables: int, shape: Shape) -> tuple[int, list[Finding]]:
    moves = script.every(Move)
    called = max((max(s.when, default=0) + 1 for s in moves if not s.is_general), default=0)
    stated, last_home = len(script.lengths()), max(script.rounds_of(say.GoHome), default=0)
    # A call after the last round only takes everybody home.
    home = last_home if last_home >= called - 1 else 0
    remarks = []
    if not any(move.up for move in script.at(Move, None)):
        rounds = home or (stated if stated >= called - 1 else 0) or called
    elif not (rounds := max(stated, home)):
        rounds = tables - (shape.units > 1)  # a team does not meet itself
        remarks.append(assumption(f"The text does not say how many rounds: {rounds}, a full lap."))
    return require_whole("the number of rounds", rounds, 1, HIGHEST_ROUND), remarks


def _opening(
    script: Script, moves: list[say.Said[Move]], from_home: bool
) -> tuple[list[say.Said[Move]], str]:
    """Teams must leave home before they can play; pairs start where they sit down."""
    named = [said for said in moves if not said.is_general]
    if named and (not from_home or set_out(script, MOST_TABLES, 0)):
        return named, ""
    if not from_home:
        return [], "In round 1, NS and EW sit at the tables with their numbers."
    if not any(said.what.who == "EW" for said in moves):
        raise InputError("nothing says where EW go after round 0, from home. Add that call.")
    usual = [said.what.who for said in moves if said.is_general and said.what.up]
    note = "Teams start at home in round 0"
    if usual:
        note += f", and the usual move of {' and '.join(dict.fromkeys(usual))} follows it"
    elif not any(said.what.who == BOARDS for said in moves):
        note += ", and the boards stay put after it"
    return moves, f"{note}."


class _Room:
    def __init__(self, script: Script, tables: int) -> None:
        self.script, self.tables = script, tables
        self.seats: dict[str, dict[int, int]]  # each pair's place on its circuit
        self.seats = {way: {t: t for t in range(1, tables + 1)} for way in DIRECTIONS}
        self.layout = set_out(script, tables)
        self.shares = [list(share.tables) for share in script.at(say.Share, None)]
        self.circuit = script.circuit(tables)
        self.displaced = next((said.what for said in script.every(say.Displace)), None)
        self.lengths = script.lengths()

    def call(self, after: int, moves: list[say.Said[Move]]) -> None:
        fresh = set_out(self.script, self.tables, after)
        named = {said.what.who for said in moves}
        if after and not ("EW" in named and (BOARDS in named or fresh)):
            who = "the boards" if "EW" in named else "EW"
            raise InputError(f"nothing says where {who} go. Add that call.")
        skips = bool(self.script.at(say.Skip, after))
        before = {way: dict(seats) for way, seats in self.seats.items()}
        layout = dict(self.layout)
        # Where two are at odds the first stands, and a named pair's own move stands above all.
        for said in sorted(moves, key=lambda said: len(said.what.pairs) or inf)[::-1]:
            move = said.what
            if skips and move.who == "EW" and move.up and len(said.when) > 1:
                move = move._replace(up=move.up + (1 if move.up > 0 else -1))
            if move.who == BOARDS:
                self._move_boards(move, layout)
            else:
                self._move_pairs(move, before[move.who])
        self.layout = fresh or self._shortened(after)

    def _move_pairs(self, move: Move, before: dict[int, int]) -> None:
        circuit = move.circuit or self.circuit
        if (
            max((*move.to, circuit[-1], self.displaced.table if self.displaced else 0))
            > self.tables
        ):
            raise InputError(f"a call names a table beyond the last, {self.tables}. Mend it.")
        for pair in move.pairs or before:
            if pair not in before:
                raise InputError(f"there is no {move.who} {pair} to move. Mend that call.")
            table = pair if move.from_home else before[pair]
            if move.to:
                away = self.displaced and move.to[0] == self.displaced.table
                table = pair if away else move.to[0]
            elif table in circuit:
                table = stepped(table, move.up or 0, circuit)
            self.seats[move.who][pair] = table

    def _move_boards(self, move: Move, before: Packs) -> None:
        stops = [at for at in sorted(before) if int(at) in (move.circuit or self.circuit)]
        for index, at in enumerate(stops):
            self.layout[stops[(index + (move.up or 0)) % len(stops)]] = before[at]

    def _shortened(self, after: int) -> Packs:
        """Every set is cut alike, so that a board left off a list is a warning and no more."""
        removed = self.script.at(say.Remove, after)
        stated = self.lengths[after - 1 : after + 1] if after else []
        length = stated[1] if len(set(stated)) == 2 else None
        if not (self.layout and (removed or length)):
            return self.layout

        def goes(board: int, pack: Pack) -> bool:
            return any(r.names(board) if r.boards else board == pack.last for r in removed)

        packs = self.layout.values()
        cuts = Counter(tuple(b - p.first for b in p.boards if goes(b, p)) for p in packs)
        size = max(pack.last - pack.first + 1 for pack in packs)
        cut = next((c for c, _ in cuts.most_common() if c), range(length or size, size))
        kept = [offset for offset in range(size) if offset not in cut][:length]
        if not kept or kept[-1] - kept[0] >= len(kept):
            raise InputError("only a set's first or last boards can be removed. Give table cards.")
        return {
            at: Pack(first + kept[0], first + kept[-1], copy)
            for at, (first, _, copy) in self.layout.items()
        }

    def seatings(self, number: int) -> list[Seating]:
        sitting: dict[str, dict[int, list[int]]] = {way: {} for way in DIRECTIONS}
        shares = [*self.shares, *(s.tables for s in self.script.at(say.Share, number - 1))]
        shares += [
            [said.what.table, self.seats["EW"].get(said.what.ew, 0)]
            for said in self.script.every(say.SharesWithPair)
        ]
        for way, seats in self.seats.items():
            for pair, table in seats.items():
                if self.displaced and (way, table) == (self.displaced.who, pair):
                    table = self.displaced.table
                    shares.append([table, pair])
                sitting[way].setdefault(table, []).append(pair)
        seatings = []
        for table in sitting["NS"].keys() & sitting["EW"].keys():
            sources = (at for tables in ([table], *shares) if table in tables for at in tables)
            if (source := next((at for at in sources if at in self.layout), None)) is None:
                raise InputError(
                    f"table {table} has no boards. Add a line like 'Set out 3 boards "
                    f"per table', or 'Table {table} shares with table 1'."
                )
            first, last, copy = self.layout[source]
            here = partial(Seating, round=number, table=table, first_board=first, last_board=last)
            ns, ew = sitting["NS"][table], sitting["EW"][table]  # more than one, if a call is wrong
            couples = islice(zip(cycle(ns), cycle(ew)), max(len(ns), len(ew)))
            seatings += [here(ns=one, ew=other, copy=copy) for one, other in couples]
        return seatings
