"""Hold what a document says in words against its schedule."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from movesmith.formats.documents.prose import statements as say
from movesmith.formats.documents.prose.enact import set_out
from movesmith.formats.documents.prose.statements import BOARDS, Move, Said, Script, stepped
from movesmith.formats.documents.schedules.versions import contradiction
from movesmith.formats.lines import lines_in_words
from movesmith.formats.remarks import assumption, warning
from movesmith.models import words
from movesmith.models.movement import Finding, Movement, itineraries
from movesmith.models.sections import apart
from movesmith.models.shape import shape_of

Clash = tuple[int, str] | None  # the table, and what is wrong there


def audit(script: Script, movement: Movement) -> list[Finding]:
    """Calls that name no section need fit only one of them."""
    each_section = (_Audit(script, each).calls() for each in apart(movement))
    findings = [*min(each_section, key=len), *_Audit(script, movement).totals()]
    if script.unknown:
        lines = lines_in_words(line for line, _ in script.unknown)
        findings.append(assumption(f"Not checked, being free prose: the instructions on {lines}."))
    return findings


class _Audit:
    def __init__(self, script: Script, movement: Movement) -> None:
        self.script, self.movement = script, movement
        rounds = map(movement.in_round, range(movement.rounds + 1))
        self._seated = [{each.table: each for each in seatings} for seatings in rounds]
        self._turning = False  # whether a call may mean either pair at its table
        self._tables = range(1, movement.tables + 1)
        self._circuit = script.circuit(movement.tables)

    def calls(self) -> list[Finding]:
        return [*self._contradictions(), *self._removals(), *self._rover()]

    def _rover(self) -> Iterator[Finding]:
        if not (told := self.script.every(say.Roves)):
            return
        rover, route = self.script.rover(self.movement.rounds, self.movement.tables)
        for number, table in route.items() if rover.pair else ():
            seating = self._seated[number].get(table)
            if not seating or rover.pair not in (seating.ns, seating.ew):
                what = (
                    f"line {told[0].line} puts the rover, pair {rover.pair}, here; the rows do not"
                )
                yield contradiction((number, table, self.movement.seatings[0].section), what)

    def _contradictions(self) -> Iterator[Finding]:
        """One for each statement, at the first place where it fails."""
        strictly, trials = self._trials(turning=False), None
        for said, results in strictly.items():
            # A call that holds in some rounds may mean the other pair where they are switched.
            if (
                shape_of(self.movement).turning
                and any(c for _, c in results)
                and _may_be_switched(said, results)
            ):
                trials = trials or self._trials(turning=True)
                results = trials[said]
            clashes = [(number, clash) for number, clash in results if clash]
            # Prose that is not understood may hold the exceptions to a general rule.
            excused = said.is_general and self.script.unknown and 2 * len(clashes) < len(results)
            if clashes and not excused:
                number, (table, what) = clashes[0]
                others = [later for later, _ in clashes[1:]]
                again = f" (likewise in {words.numbered('round', others)})" if others else ""
                yield contradiction(
                    (number, table, self.movement.seatings[0].section),
                    f"line {said.line} {what}{again}",
                )

    def _trials(self, *, turning: bool) -> dict[Said[object], list[tuple[int, Clash]]]:
        self._turning = turning
        trials: dict[Said[object], list[tuple[int, Clash]]] = {}
        for after in range(self.movement.rounds):
            for said, clash in self._call(after):
                trials.setdefault(said, []).append((after + 1, clash))
        return trials

    def _call(self, after: int) -> Iterator[tuple[Said[object], Clash]]:
        moves = list(self.script.moves(after))
        skips = [s for s in self.script.every(say.Skip) if after in s.when]
        singled_out = {(s.what.who, pair) for s in moves for pair in s.what.pairs}
        for said in moves:
            skipped = skips and said.what.who == "EW" and len(said.when) > 1
            if not skipped and (after or not said.is_general):
                yield said, self._move(said, after, singled_out)
        yield from ((skip, self._skip(after)) for skip in skips)
        for share in self.script.every(say.Share):
            if after in share.when:
                yield share, self._share([*filter(None, [share.card]), *share.what.tables], after)
        for follow in self.script.every(say.SharesWithPair):
            host = [s.table for s in self._seated[after + 1].values() if s.ew == follow.what.ew]
            yield follow, self._share([follow.what.table, *host], after)
        for put in self.script.every(say.Put):
            unmoved = not (after or shape_of(self.movement).home_tables or self.script.at(Move, 0))
            if unmoved if put.is_general else after in put.when:
                yield put, self._put(put.what, after)

    def _move(self, said: Said[Move], after: int, singled_out: set[tuple[str, int]]) -> Clash:
        """A step is wrong if it is wrong for most: stands, rovers and switches go unsaid."""
        move = said.what
        circuit = move.circuit or self._circuit
        if move.circuit is None and (said.card or move.up == 0):
            circuit = self._tables
        verdicts = []
        for table, name, arrivals in self._movers(move, after, singled_out):
            if said.card not in (None, table) and not move.pairs:
                continue
            if move.rests:
                what = f"sends {name} to a stand, but the schedule has them in play"
                verdicts.append((min(arrivals), what) if arrivals else None)
            elif move.to or table in circuit:
                due = move.to or (stepped(table, move.up or 0, circuit),)
                if arrivals and (move.to or due[0] in self._seated[after + 1]):
                    wrong = [each for each in due if each not in arrivals]
                    what = (
                        f"sends {name} to {words.numbered('table', due)}, "
                        f"but the schedule has {words.numbered('table', arrivals)}"
                    )
                    verdicts.append(
                        (wrong[0], what) if wrong else self._seat(move, table, due[0], after)
                    )
        clashes = [each for each in verdicts if each]
        return clashes[0] if 2 * len(clashes) > len(verdicts) else None

    def _seat(self, move: Move, table: int, due: int, after: int) -> Clash:
        """A pair that reaches the right table must also sit the right way there."""
        now, then = self._seated[after].get(table), self._seated[after + 1].get(due)
        if self._turning or move.who == BOARDS or not (move.seat and now and then):
            return None
        pair, turns = getattr(now, move.who.lower()), shape_of(self.movement).turning
        if getattr(then, move.seat.lower()) == pair and (turns or move.seat == move.who):
            return None
        return (
            due,
            f"sends {move.who} {pair} to sit {move.seat} here, but the schedule has the other seat",
        )

    def _movers(
        self, move: Move, after: int, singled_out: set[tuple[str, int]]
    ) -> Iterator[tuple[int, str, set[int]]]:
        """Where each starts, what it is called, and where the schedule has it next."""
        now, then = self._seated[after], self._seated[after + 1].values()
        places: dict[int, set[int]] = {}
        if move.who == BOARDS:
            for seating in then:
                for board in seating.boards:
                    places.setdefault(board, set()).add(seating.table)
            packs = set_out(self.script, len(self._tables)) if after == 0 else {}
            held = {int(t): p.boards for t, p in packs.items() if t == int(t)}
            for table, boards in (held or {t: s.boards for t, s in now.items()}).items():
                arrivals = {each for board in boards for each in places.get(board, ())}
                if move.rests and table in now:  # another copy may be in play
                    arrivals &= {each.table for each in then if each.copy == now[table].copy}
                yield table, words.boards(boards), arrivals
            return
        # With one winner a pair keeps its number when it turns.
        sides = ("ns", "ew") if shape_of(self.movement).turning else (move.who.lower(),)
        for seating in then:
            for side in sides:
                places.setdefault(getattr(seating, side), set()).add(seating.table)
        seats = {getattr(each, move.who.lower()): table for table, each in now.items()}
        if (after == 0 or move.from_home) and shape_of(self.movement).home_tables:
            seats = {entrant.number: entrant.number for entrant in self.movement.entrants}
        for pair, table in seats.items():
            if pair in move.pairs if move.pairs else (move.who, pair) not in singled_out:
                either = self._turning and not move.pairs
                meant = [getattr(now[table], side) for side in sides] if either else [pair]
                if pair in places:
                    yield table, f"{move.who} {pair}", {t for n in meant for t in places.get(n, ())}

    def _skip(self, after: int) -> Clash:
        steps = {number: self._usual_step(number) for number in range(1, self.movement.rounds)}
        if len(steps) < 2 or after not in steps:
            return None
        usual, times = Counter(steps.values()).most_common(1)[0]
        if steps[after] != usual or 2 * times <= len(steps):
            return None
        odd = [number for number, step in steps.items() if step != usual]
        instead = f"one after {words.numbered('round', odd)}" if odd else "none"
        return 1, f"has a skip after round {after}, but the schedule has {instead}"

    def _usual_step(self, after: int) -> int | None:
        before = {each.ew: table for table, each in self._seated[after].items()}
        then = self._seated[after + 1].values()
        steps = [(s.table - before[s.ew]) % len(self._tables) for s in then if s.ew in before]
        return max(set(steps), key=steps.count, default=None)

    def _share(self, tables: list[int], after: int) -> Clash:
        seated = self._seated[after + 1]
        playing = [seated[table] for table in tables if table in seated]
        if other := next((s for s in playing if s.boards != playing[0].boards), None):
            boards = " and ".join(words.boards(each.boards) for each in (playing[0], other))
            what = f"has {words.numbered('table', tables)} sharing, but they play {boards}"
            return playing[0].table, what
        return None

    def _put(self, put: say.Put, after: int) -> Clash:
        for table, pack in put.packs:
            for seating in self._seated[after + 1].values():
                fits = pack.first <= seating.first_board <= seating.last_board <= pack.last
                if table in (seating.table, say.ALL_TABLES) and not fits:
                    told, played = words.boards(pack.boards), words.boards(seating.boards)
                    return seating.table, f"puts {told} here, but the schedule has {played}"
        return None

    def _removals(self) -> Iterator[Finding]:
        lists = [said for said in self.script.every(say.Remove) if said.what.boards]
        for after in sorted({n for said in lists for n in said.when if n < self.movement.rounds}):
            told = [said for said in lists if after in said.when]
            later = {
                b: s for s in self.movement.seatings[::-1] if s.round > after for b in s.boards
            }
            earlier = {s.boards for s in self.movement.seatings if s.round <= after}
            cut = {b for boards in earlier if later.keys() & boards for b in boards} - later.keys()
            if omitted := [b for b in sorted(cut) if not any(s.what.names(b) for s in told)]:
                what = f"the list of boards to remove after round {after} omits"
                yield warning(told[0].line, f"{what} {words.listed(omitted)}")
            if kept := [b for b in sorted(later) if any(s.what.names(b) for s in told)]:
                seating = later[kept[0]]
                what = f"line {told[0].line} removes board {kept[0]}, but it is played here"
                yield contradiction((seating.round, seating.table, seating.section), what)

    def totals(self) -> Iterator[Finding]:
        movement = self.movement
        for said in self.script.every(say.Total):
            actual = {len({board for each in movement.seatings for board in each.boards})}
            if said.what.of != "in circulation":
                routes = itineraries(movement).values()
                played_by = {sum(len(each.boards) for each in route) for route in routes}
                either = actual | played_by | {len(each.boards) for each in movement.seatings}
                actual = played_by if said.what.of else either
            if said.what.boards not in actual:
                what = f"{words.count(said.what.boards, 'board')} {said.what.of}".strip()
                yield warning(said.line, f"it says {what}, but the schedule has {max(actual)}")
        lengths = [max((len(s.boards) for s in each.values()), default=0) for each in self._seated]
        played = [length for length in lengths if length]
        stated = self.script.lengths()
        if stated and stated not in (played, [None] * len(played)):
            what = f"it says {_in_runs(stated)}, but the schedule has {_in_runs(played)}"
            yield warning(self.script.every(say.Lengths)[0].line, what)
        for supply in self.script.every(say.Supply):
            if supply.what.size and supply.what.size not in played:
                what = (
                    f"it says sets of {supply.what.size}, but the schedule has {_in_runs(played)}"
                )
                yield warning(supply.line, what)
            sets = len({each.first_board for each in movement.seatings})
            if supply.is_general and (supply.what.sets or sets) < sets:
                said_sets = words.count(supply.what.sets or 0, "set")
                yield warning(supply.line, f"it says {said_sets}, but the schedule has {sets}")
        for out in self.script.every(say.SetOut):
            if out.is_general and out.what.size != max(played):
                what = f"it sets out {words.count(out.what.size, 'board')} a table"
                yield warning(out.line, f"{what}, but the schedule has {_in_runs(played)}")


def _may_be_switched(said: Said[object], results: list[tuple[int, Clash]]) -> bool:
    is_exact = isinstance(said.what, Move) and said.card and (said.what.to or said.what.seat)
    return not is_exact or any(clash is None for _, clash in results)


def _in_runs(lengths: Sequence[int | None]) -> str:
    return ", then ".join(
        words.count(len(list(run)), "round") + (f" of {words.count(n, 'board')}" if n else "")
        for n, run in groupby(lengths)
    )
