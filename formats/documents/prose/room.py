"""Keep track of where the pairs and the boards are, while `play_out` makes a script's calls."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from movesmith.formats.documents.prose.script import Clause, Script
from movesmith.formats.documents.prose.statements import (
    ALL_TABLES,
    BOARDS,
    BoardSet,
    Displace,
    Move,
    PutBoards,
    RemoveBoards,
    SetOut,
    Share,
    SharesWithPair,
    Skip,
    Stand,
    table_after_step,
)
from movesmith.models.errors import InputError
from movesmith.models.movement import Placement, Seating
from movesmith.models.shape import DIRECTIONS

Layout = dict[float, BoardSet]  # by table; a stand between tables 4 and 5 is at 4.5


def boards_set_out(script: Script, tables: int, after: int | None = None) -> Layout:
    """Return the boards that are put out before round 0, or else in the call `after` a round."""
    borrowers = {table for share in script.after(Share, None) for table in share.tables[1:]}
    stands = []
    for clause in script.every(Stand):
        after_table, sets = clause.what
        stands += [after_table + nth / (sets + 1) for nth in range(1, sets + 1)]
    layout: Layout = {}
    for size, last_table in script.after(SetOut, after):
        with_sets = set(range(1, min(last_table or tables, tables) + 1)) - borrowers
        stops = enumerate(sorted([*with_sets, *stands]))
        layout = {stop: BoardSet(index * size + 1, (index + 1) * size) for index, stop in stops}
    for put in script.after(PutBoards, after):
        for table, board_set in put.sets:
            if table == ALL_TABLES:
                layout |= dict.fromkeys(range(1, tables + 1), board_set)
            else:
                layout[table] = board_set
    return layout


class Room:
    """A Room starts with each pair at the table of its number, and the boards as set out."""

    def __init__(self, script: Script, tables: int) -> None:
        self.script = script
        self.tables = tables
        # For each direction, this has each pair's place on its circuit.
        self.table_of: dict[str, dict[int, int]] = {
            direction: {table: table for table in range(1, tables + 1)} for direction in DIRECTIONS
        }
        self.layout = boards_set_out(script, tables)
        self.shares = [list(share.tables) for share in script.after(Share, None)]
        self.circuit = script.circuit(tables)
        self.displaced = script.first(Displace)
        self.round_lengths = script.round_lengths()

    def start_from(self, seatings: Sequence[Seating]) -> None:
        """Put the pairs and the boards where these seatings have them."""
        self.table_of = {
            "NS": {each.ns: each.table for each in seatings},
            "EW": {each.ew: each.table for each in seatings},
        }
        # A set that is shared belongs to the first table that plays it.
        first_table = {
            BoardSet(each.first_board, each.last_board, each.copy): each.table
            for each in reversed(seatings)
        }
        self.layout = {table: board_set for board_set, table in first_table.items()}
        for first, _, copy in first_table:
            playing = (each for each in seatings if each.first_board == first and each.copy == copy)
            self.shares.append([each.table for each in playing])

    def placements(self) -> list[Placement]:
        """Return the sets that are now on tables, and not on stands."""
        return [
            Placement(table=int(stop), first_board=first, last_board=last, copy=copy)
            for stop, (first, last, copy) in sorted(self.layout.items())
            if stop == int(stop)
        ]

    def make_call(self, after: int, moves: list[Clause[Move]]) -> None:
        """Move the pairs and the boards, as the call after this round says."""
        new_boards = boards_set_out(self.script, self.tables, after)
        movers = {each.what.who for each in moves}
        if after > 0 and "EW" not in movers:
            raise InputError("nothing says where EW go. Add that call.")
        if after > 0 and BOARDS not in movers and not new_boards:
            raise InputError("nothing says where the boards go. Add that call.")
        has_skip = bool(self.script.after(Skip, after))
        tables_before = {direction: dict(pairs) for direction, pairs in self.table_of.items()}
        layout_before = dict(self.layout)
        # Where two are at odds the first stands, and a named pair's own move stands above all.
        by_priority = sorted(moves, key=lambda each: len(each.what.pairs) or inf)
        for clause in reversed(by_priority):
            move = clause.what
            if has_skip and move.who == "EW" and move.up and len(clause.when) > 1:
                move = move._replace(up=move.up + 1 if move.up > 0 else move.up - 1)
            if move.who == BOARDS:
                self._move_boards(move, layout_before)
            else:
                self._move_pairs(move, tables_before[move.who])
        if new_boards:
            self.layout = new_boards
        else:
            self._shorten_sets(after)

    def _move_pairs(self, move: Move, before: dict[int, int]) -> None:
        circuit = move.circuit or self.circuit
        spare_table = self.displaced.table if self.displaced else None
        if max(*move.to, circuit[-1], spare_table or 0) > self.tables:
            raise InputError(f"a call names a table beyond the last, {self.tables}. Mend it.")
        for pair in move.pairs or before:
            if pair not in before:
                raise InputError(f"there is no {move.who} {pair} to move. Mend that call.")
            table = pair if move.from_home else before[pair]
            if move.to:
                # A pair at the spare table keeps its place on the circuit, which is its home.
                table = pair if move.to[0] == spare_table else move.to[0]
            elif table in circuit:
                table = table_after_step(table, move.up or 0, circuit)
            self.table_of[move.who][pair] = table

    def _move_boards(self, move: Move, before: Layout) -> None:
        circuit = move.circuit or self.circuit
        stops = [stop for stop in sorted(before) if int(stop) in circuit]
        for index, stop in enumerate(stops):
            destination = stops[(index + (move.up or 0)) % len(stops)]
            self.layout[destination] = before[stop]

    def _shorten_sets(self, after: int) -> None:
        """Cut every set alike, so that a board left off a list is a warning and no more."""
        removals = self.script.after(RemoveBoards, after)
        new_length = None
        if 0 < after < len(self.round_lengths):
            old, new = self.round_lengths[after - 1 : after + 1]
            new_length = new if new != old else None
        if not self.layout or not (removals or new_length):
            return

        size = max(last - first + 1 for first, last, _ in self.layout.values())
        cuts = Counter(_offsets_removed(each, removals) for each in self.layout.values())
        commonest_cut = next((cut for cut, _ in cuts.most_common() if cut), ())
        kept = [offset for offset in range(size) if offset not in commonest_cut]
        if new_length is not None:
            kept = kept[:new_length]
        if not kept or kept[-1] - kept[0] >= len(kept):
            raise InputError("only a set's first or last boards can be removed. Give table cards.")
        self.layout = {
            stop: BoardSet(first + kept[0], first + kept[-1], copy)
            for stop, (first, _, copy) in self.layout.items()
        }

    def seatings(self, round_number: int) -> list[Seating]:
        """Return a seating for each table that now has both NS and EW."""
        shares: list[Sequence[int]] = list(self.shares)
        shares += [share.tables for share in self.script.after(Share, round_number - 1)]
        for clause in self.script.every(SharesWithPair):
            shares.append([clause.what.table, self.table_of["EW"].get(clause.what.ew, 0)])
        pairs_at: dict[str, dict[int, list[int]]] = {direction: {} for direction in DIRECTIONS}
        for direction, pairs in self.table_of.items():
            for pair, table in pairs.items():
                if self.displaced and self.displaced.who == direction and table == pair:
                    table = self.displaced.table
                    shares.append([table, pair])
                pairs_at[direction].setdefault(table, []).append(pair)

        seatings = []
        for table in pairs_at["NS"].keys() & pairs_at["EW"].keys():
            boards = self._boards_at(table, shares)
            # A wrong call may bring several pairs to one seat. The checker will report them.
            ns, ew = pairs_at["NS"][table], pairs_at["EW"][table]
            for index in range(max(len(ns), len(ew))):
                seating = Seating(
                    round=round_number,
                    table=table,
                    ns=ns[index % len(ns)],
                    ew=ew[index % len(ew)],
                    first_board=boards.first,
                    last_board=boards.last,
                    copy=boards.copy,
                )
                seatings.append(seating)
        return seatings

    def _boards_at(self, table: int, shares: list[Sequence[int]]) -> BoardSet:
        """Return a table's own set, or else that of a table with which it shares."""
        if table in self.layout:
            return self.layout[table]
        for sharing in shares:
            if table in sharing:
                for other in sharing:
                    if other in self.layout:
                        return self.layout[other]
        raise InputError(
            f"table {table} has no boards. Add a line like 'Set out 3 boards "
            f"per table', or 'Table {table} shares with table 1'."
        )


def _offsets_removed(board_set: BoardSet, removals: list[RemoveBoards]) -> tuple[int, ...]:
    """Return the places in a set, from 0, of the boards that are taken out of it."""

    def is_removed(board: int, removal: RemoveBoards) -> bool:
        return removal.includes(board) if removal.boards else board == board_set.last

    return tuple(
        board - board_set.first
        for board in board_set.boards
        if any(is_removed(board, removal) for removal in removals)
    )
