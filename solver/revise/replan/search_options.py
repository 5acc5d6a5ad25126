"""The sets, tables and seats that the search for pairs and teams may offer to the solver."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, count

from movesmith.models.limits import USUAL_BOX, Limits, box_of, breaks_of, distances_of, wishes_of
from movesmith.models.movement import SESSION_OFFSET, Seating, pairs_at
from movesmith.models.shape import Unit
from movesmith.solver.revise.replan.course import Remedy, Round, seatings_of
from movesmith.solver.revise.replan.situation import Situation


class SearchOptions:
    """SearchOptions keep everybody near the course, and keep the boards within the box."""

    def __init__(self, remedy: Remedy, situation: Situation, limits: Limits) -> None:
        self.situation = situation
        self.limits = limits
        self.course = course = remedy.course
        self.sets = {number: self._sets_for(number, row) for number, row in course.items()}
        # This has each pair's table in each round, and whether they sit NS there.
        self._due: dict[tuple[Unit, int], tuple[int, bool]] = {}
        self._copies: dict[int, int] = {}  # by table
        for number, row in course.items():
            for seating in row.seatings:
                ns, ew = pairs_at(situation.actual, seating)
                is_switched = seating.table in row.switched
                self._due[ns, number] = seating.table, not is_switched
                self._due[ew, number] = seating.table, is_switched
                self._copies[seating.table] = seating.copy
        sessions = {row.session for row in course.values()}
        self._homes = {session: self._homes_in(session) for session in sessions}
        homes = [table for each in self._homes.values() for table in each.values()]
        self.tables = list(range(1, max(situation.most_tables(), *self._copies, *homes) + 1))
        if distances_of(limits):
            placed = {each.table for each in situation.actual.room}
            self.tables = [table for table in self.tables if table in placed]

    def includes(self, card: Seating) -> bool:
        """Say whether a seating of the course may be played as it is."""
        return card in self.on_every_set(card)

    def on_every_set(self, card: Seating) -> Iterator[Seating]:
        """Yield the same meeting at the same table, on each set that it could have."""
        if card.table not in self.tables:
            return
        sets = self.sets[card.round]
        if card.part:  # a triangle plays either half of a set
            length = len(card.boards)
            halves = [half for each in sets for half in (each[:length], each[length : 2 * length])]
            sets = [card.boards, *(each for each in halves if len(each) == length)]
        for boards in sets:
            yield card.on_boards(boards)

    def for_meeting(
        self,
        one: Unit,
        other: Unit,
        number: int,
        vacant: list[int],
        deals_seen: set[int],
        *,
        at_any_table: bool,
    ) -> Iterator[Seating]:
        """Yield the ways for two pairs to meet in a round, on boards that neither has seen."""
        session = self.course[number].session
        before = (session - 1) * SESSION_OFFSET
        sets = [
            boards
            for boards in self.sets[number]
            if deals_seen.isdisjoint(range(before + boards.start, before + boards.stop))
        ]
        for table, (ns, ew) in self._places(one, other, number, vacant, at_any_table).items():
            copy = self._copy_at(number, table)
            for boards in sets:
                yield Seating(
                    round=number,
                    session=session,
                    table=table,
                    ns=ns.number,
                    ew=ew.number,
                    ns_pair=ns.member,
                    ew_pair=ew.member,
                    first_board=boards[0],
                    last_board=boards[-1],
                    copy=copy,
                )

    def _sets_for(self, number: int, row: Round) -> list[range]:
        """Return the session's sets, cut to the round's length, and any more that the box holds."""
        situation, limits = self.situation, self.limits
        length = row.length
        sets = {each.boards for each in row.seatings if not each.part}
        highest = situation.highest_board(row.session)
        adds_boards = situation.may_add_boards and max(self.course) > situation.printed.rounds
        box = box_of(limits, usual=max(USUAL_BOX, highest) if adds_boards else highest)
        if not limits.max_boards:
            dealt_by_the_remedy = max(each.last_board for each in row.seatings)
            box = max(box, dealt_by_the_remedy)
        in_session = situation.printed_in(row.session)
        if not situation.limits.in_force.barometer:
            sets |= {each.boards[:length] for each in in_session if len(each.boards) >= length}
            sets |= {range(at, at + length) for at in range(highest + 1, box - length + 2, length)}
        stale: set[int] = set()
        if limits.fresh_boards:
            breaks = breaks_of(limits) or situation.printed.breaks
            for seating in in_session:
                first, last = sorted((seating.round, number))
                if any(first <= after < last for after in breaks):
                    stale.update(seating.boards)
        usable = (each for each in sets if each[-1] <= box and stale.isdisjoint(each))
        return sorted(usable, key=lambda each: (each.start, each.stop))

    def _copy_at(self, number: int, table: int) -> int:
        """Return the copy that a table has. In a barometer, that may differ from round to round."""
        if self.situation.limits.in_force.barometer:
            for seating in self.course[number].seatings:
                if seating.table == table:
                    return seating.copy
        return self._copies.get(table, min(self._copies.values()))

    def _homes_in(self, session: int) -> dict[Unit, int]:
        """Return the table of each pair who never leave it. A team that joins gets a free one."""
        situation = self.situation
        tables = defaultdict(set)
        for seating in (*situation.actual.seatings, *seatings_of(self.course)):
            if seating.session == session:
                for pair in pairs_at(situation.actual, seating):
                    tables[pair].add(seating.table)
        homes = {
            pair: min(tables[pair])
            for pair in situation.present
            if len(tables[pair]) == 1 and situation.direction_of(pair) != "EW"
        }
        for pair in situation.present:
            if not tables[pair] and situation.direction_of(pair) == "NS":
                choices = chain([pair.number], count(1))
                homes[pair] = next(table for table in choices if table not in homes.values())
        return homes

    def _with_one_free_to_visit(
        self, one: Unit, other: Unit, number: int, homes: dict[Unit, int]
    ) -> dict[Unit, int]:
        """Return the homes that hold when two stationary pairs are to meet.

        In an added round they may be the only opponents left, so either may go to the other's
        table. That is not for those who were wished to stay, or whom a limit counts.
        """
        if number <= self.situation.printed.rounds or self.situation.shape.has_matches:
            return homes
        wishes = wishes_of(self.limits, "stay")
        wished = [pair for pair in homes if any(each.is_among([pair]) for each in wishes)]
        counted = sorted(homes, key=lambda pair: (pair not in wished, pair))
        staying = {*wished, *counted[: self.situation.limits.in_force.stationary or 0]}
        free = {one, other} - staying
        return {pair: table for pair, table in homes.items() if pair not in free}

    def _places(
        self, one: Unit, other: Unit, number: int, vacant: list[int], at_any_table: bool
    ) -> dict[int, tuple[Unit, Unit]]:
        """Return NS and EW by table: where either was due, keeping that seat, or a vacant table."""
        homes = self._homes[self.course[number].session]
        if one in homes and other in homes:
            homes = self._with_one_free_to_visit(one, other, number, homes)
        places: dict[int, tuple[Unit, Unit]] = {}
        for host, guest in (one, other), (other, one):
            table, sits_ns = self._due.get((host, number), (0, True))
            table = homes.get(host, table)
            if direction := self.situation.direction_of(host):
                sits_ns = direction == "NS"
            if table in vacant and guest not in homes:
                places.setdefault(table, (host, guest) if sits_ns else (guest, host))
        if one in homes or other in homes:
            return places
        if at_any_table:
            return dict.fromkeys(vacant, (one, other)) | places
        return places or dict.fromkeys(vacant[-2:], (one, other))
