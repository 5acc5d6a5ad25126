"""The teams families. Each yields its plans for n teams and an evening, or none.

Tables t, rounds r, teams and sets count from 0.
"""

from collections.abc import Iterable, Iterator

from movesmith.catalogue import pairs
from movesmith.catalogue.stored import patton_first_rounds
from movesmith.models.plan import Cell, Plan
from movesmith.models.round_lengths import RoundLengths


def _whist(n: int, offsets: Iterable[tuple[int, int]]) -> list[list[Cell]]:
    """A round is two offsets: NS t meets EW t + the first, on set t + the second."""
    return [[Cell(t, (t + ew) % n, (t + on) % n) for t in range(n)] for ew, on in offsets]


def american_whist(n: int, evening: RoundLengths) -> Iterator[Plan]:
    """EW t + 2r + 2, set t + r + 1."""
    if n % 2 and evening.rounds == n - 1 and not evening.breaks:
        yield Plan(_whist(n, ((2 * r + 2, r + 1) for r in range(n - 1))), set_out=range(n))


def incomplete_american_whist(n: int, evening: RoundLengths) -> Iterator[Plan]:
    """One stanza meets the teams an even distance away, the other those an odd distance away.

    The other half of the match at offsets (d, s) is at (-d, s - d), so a stanza that is symmetric
    about its middle closes every match that it opens.
    """
    rounds = evening.rounds
    if rounds % 2 or rounds >= n or len(evening.breaks) > 1:
        return
    splits = evening.breaks or (rounds // 4 * 2,)
    if not evening.breaks and 2 < rounds < n - 1:
        splits = (0, *splits)  # without a break, the odd distances alone may do
    for after in splits:
        for evens, evens_first in ((after, True), (rounds - after, False)):
            half, odds = evens // 2, rounds - evens
            even = [(2 * j, j) for j in range(-half, half + 1) if j]
            odd = [(2 * r + 1 - odds, half + 1 + r) for r in range(odds)]
            distances = {ew % n for ew, _ in even + odd} - {0}
            if after % 2 == 0 and len(distances) == rounds:
                offsets = even + odd if evens_first else odd + even
                yield Plan(_whist(n, offsets), (after,) if after else (), set_out=range(n))
                break


def circulation(n: int, evening: RoundLengths) -> Iterator[Plan]:
    """Three head-to-head matches, the whole room on the same boards."""
    if n == 4 and evening.rounds == 3:
        yield Plan([[Cell(t, t ^ (r + 1), r) for t in range(n)] for r in range(3)])


def thurner(n: int, evening: RoundLengths) -> Iterator[Plan]:
    """Round m = n - 1 tables, table t plays set t + r and EW e sits at r - 2e.

    A pair due at its home table changes places with the last team's EW, and shares with home.
    """
    m = n - 1
    if n % 2 or n < 6 or m % 3 == 0 or evening.rounds != m or evening.breaks:
        return
    rounds = []
    for r in range(m):
        due = {(r - 2 * e) % m: e for e in range(m)}
        home = next(t for t in range(m) if due[t] == t)
        circuit = [Cell(t, m if t == home else due[t], (t + r) % m) for t in range(m)]
        rounds.append([*circuit, Cell(m, home, circuit[home].set)])
    yield Plan(rounds)


def stagger(n: int, evening: RoundLengths) -> Iterator[Plan]:
    """Table t shares with t + n/2 on set t + r + 1: even distances, then odd ones on new boards.

    The stanzas may change places, and either is a movement by itself.
    """
    half = n // 2
    evens, odds = range(2, n, 2), range(1, n, 2)
    for stanzas in ((evens, odds), (odds, evens), (odds,), (evens,)) if n % 2 == 0 else ():
        breaks = (len(stanzas[0]),) if len(stanzas) == 2 else ()
        if sum(map(len, stanzas)) == evening.rounds > 1 and evening.breaks in ((), breaks):
            rounds = [
                [Cell(t, (t + ew) % n, index * half + (t + r + 1) % half) for t in range(n)]
                for index, stanza in enumerate(stanzas)
                for r, ew in enumerate(stanza)
            ]
            yield Plan(rounds, breaks)
            return


def patton(n: int, evening: RoundLengths) -> Iterator[Plan]:
    """A Howell on half the tables, mirrored on the other half; it can stop after any round.

    Each round adds 1, modulo n - 1, to the sets and to every team but the last.
    """
    m = n - 1
    first_round = patton_first_rounds().get((n, m))
    if not first_round or evening.rounds > m:
        return

    def later(team: int, r: int) -> int:
        return m if team == m else (team + r) % m

    howell = [
        [Cell(later(c.ns, r), later(c.ew, r), (c.set + r) % m) for c in first_round]
        for r in range(evening.rounds)
    ]
    yield Plan([cells + [cell.switched() for cell in cells] for cells in howell])


def new_england_relay(n: int, evening: RoundLengths) -> Iterator[Plan]:
    """EW t - r - 1, set 2t - r + 1: tables t and t + n/2 share, and a set rests between tables."""
    if n % 2 == 0 and evening.rounds == n - 1 > 1 and not evening.breaks:
        yield Plan(
            [
                [Cell(t, (t - r - 1) % n, (2 * t - r + 1) % n) for t in range(n)]
                for r in range(n - 1)
            ]
        )


def parallel_row(n: int, evening: RoundLengths) -> Iterator[Plan]:
    """A Mitchell between two rows of teams, played the other way round at the table opposite.

    With odd n, the last team is a phantom.
    """
    row, rounds = (n + 1) // 2, evening.rounds
    if row < 3 or not 1 < rounds <= row:
        return
    mitchells = (pairs.mitchell, pairs.skip_mitchell, pairs.blackpool)
    plan = next(each for family in mitchells for each in family(row, rounds))
    mirrored = [[*cells, *(cell.switched() for cell in cells)] for cells in plan.rounds]
    yield Plan(mirrored, phantom=n if n % 2 else None)


def folded_american_whist(n: int, evening: RoundLengths) -> Iterator[Plan]:
    """EW t + 2r + 1 - R, and the set at place t + r; but place p + (n + 1)/2 repeats place p.

    In R rounds a team plays at R places running, and so never at two that are alike.
    """
    rounds, sets = evening.rounds, (n + 1) // 2
    if n % 2 and rounds % 2 == 0 and rounds < sets and not evening.breaks:
        plan = Plan(_whist(n, ((2 * r + 1 - rounds, r) for r in range(rounds))))
        yield plan.changed(lambda r, t, c: c._replace(set=c.set % sets, copy=c.set // sets))
