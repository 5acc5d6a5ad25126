"""The constructions of the teams families, each beside its formula.

Each yields its plans for n teams and an evening, or none. Tables t, rounds r, teams and sets count
from 0, and NS t stay at table t unless the formula says otherwise.
"""

from collections.abc import Iterable, Iterator, Sequence

from movesmith.catalogue import pairs
from movesmith.catalogue.stored import patton_first_rounds
from movesmith.models.plan import Cell, Plan
from movesmith.models.round_lengths import RoundLengths

Offsets = tuple[int, int]  # of a round in which table t has EW t + the first, on set t + the second


def _rounds_at(n: int, offsets: Iterable[Offsets]) -> list[list[Cell]]:
    return [[Cell(t, (t + ew) % n, (t + on_set) % n) for t in range(n)] for ew, on_set in offsets]


def _mirrored(rounds: Iterable[Sequence[Cell]]) -> list[list[Cell]]:
    """Return the rounds with a second row of tables, which play the other half of each match."""
    return [[*cells, *(cell.switched() for cell in cells)] for cells in rounds]


def american_whist(n: int, evening: RoundLengths) -> Iterator[Plan]:
    """Table t has EW t + 2r + 2, and set t + r + 1."""
    if n % 2 and evening.rounds == n - 1 and not evening.breaks:
        yield Plan(_rounds_at(n, ((2 * r + 2, r + 1) for r in range(n - 1))), set_out=range(n))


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
        if after % 2 == 0 and (offsets := _two_stanzas(n, after, rounds - after)):
            yield Plan(_rounds_at(n, offsets), (after,) if after else (), set_out=range(n))


def _two_stanzas(n: int, first: int, second: int) -> list[Offsets]:
    """Return offsets for stanzas of so many rounds, with no opponent twice; or an empty list.

    The even distances come first if they can.
    """
    for evens, odds, evens_first in (first, second, True), (second, first, False):
        half = evens // 2
        even = [(2 * j, j) for j in range(-half, half + 1) if j]
        odd = [(2 * r + 1 - odds, half + 1 + r) for r in range(odds)]
        distances = {ew % n for ew, _ in even + odd} - {0}
        if len(distances) == first + second:
            return even + odd if evens_first else odd + even
    return []


def circulation(n: int, evening: RoundLengths) -> Iterator[Plan]:
    """There are three head-to-head matches, with the whole room on the same boards."""
    if n == 4 and evening.rounds == 3:
        yield Plan([[Cell(t, t ^ (r + 1), r) for t in range(n)] for r in range(3)])


def thurner(n: int, evening: RoundLengths) -> Iterator[Plan]:
    """On a circuit of m = n - 1 tables, table t plays set t + r, and EW e sits at r - 2e.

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
    """Table t shares set t + r + 1 with t + n/2. EW come from even distances, and then odd ones.

    The second stanza has new boards. The stanzas may change places, and either is a movement by
    itself.
    """
    if n % 2 or evening.rounds < 2:
        return
    half = n // 2
    evens, odds = range(2, n, 2), range(1, n, 2)
    for stanzas in (evens, odds), (odds, evens), (odds,), (evens,):
        breaks = (len(stanzas[0]),) if len(stanzas) == 2 else ()
        if sum(map(len, stanzas)) == evening.rounds and evening.breaks in ((), breaks):
            rounds = [
                [Cell(t, (t + ew) % n, index * half + (t + r + 1) % half) for t in range(n)]
                for index, stanza in enumerate(stanzas)
                for r, ew in enumerate(stanza)
            ]
            yield Plan(rounds, breaks)
            return


def patton(n: int, evening: RoundLengths) -> Iterator[Plan]:
    """A Howell on half the tables is mirrored on the other half. It can stop after any round.

    Each round adds 1, modulo n - 1, to the sets and to every team but the last.
    """
    first_round = patton_first_rounds().get((n, n - 1))
    if first_round and evening.rounds < n:
        howell = (pairs.howell_round(first_round, n - 1, r) for r in range(evening.rounds))
        yield Plan(_mirrored(howell))


def new_england_relay(n: int, evening: RoundLengths) -> Iterator[Plan]:
    """Table t has EW t - r - 1, and set 2t - r + 1.

    So tables t and t + n/2 share, and a set rests between each table and the next.
    """
    if n % 2 == 0 and n > 2 and evening.rounds == n - 1 and not evening.breaks:
        yield Plan(
            [
                [Cell(t, (t - r - 1) % n, (2 * t - r + 1) % n) for t in range(n)]
                for r in range(n - 1)
            ]
        )


def parallel_row(n: int, evening: RoundLengths) -> Iterator[Plan]:
    """A Mitchell between two rows of teams is played the other way round at the table opposite.

    With odd n, the last team is a phantom.
    """
    row, rounds = (n + 1) // 2, evening.rounds
    if row < 3 or not 1 < rounds <= row:
        return
    mitchells = (pairs.mitchell, pairs.skip_mitchell, pairs.blackpool)
    plan = next(each for family in mitchells for each in family(row, rounds))
    yield Plan(_mirrored(plan.rounds), phantom=n if n % 2 else None)


def folded_american_whist(n: int, evening: RoundLengths) -> Iterator[Plan]:
    """Table t has EW t + 2r + 1 - R, and the set at place t + r. Place p + (n + 1)/2 repeats p.

    In R rounds a team plays at R places running, and so never at two that are alike.
    """
    rounds, sets = evening.rounds, (n + 1) // 2
    if n % 2 and rounds % 2 == 0 and rounds < sets and not evening.breaks:
        plan = Plan(_rounds_at(n, ((2 * r + 1 - rounds, r) for r in range(rounds))))
        yield plan.changed(lambda r, t, c: c._replace(set=c.set % sets, copy=c.set // sets))
