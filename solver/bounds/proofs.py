"""Counting arguments. They settle at once what CP-SAT would take hours over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import starmap

from movesmith.models.room import Room
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.words import count, listed, numbered
from movesmith.solver.bounds.events import against_the_evening, against_the_supply
from movesmith.solver.bounds.individuals import against_the_box, against_the_rests
from movesmith.solver.bounds.room import most_shares_in, smallest_island, stuck_pairs
from movesmith.solver.bounds.wishes import wishes_at_odds
from movesmith.solver.problem import Problem

TOTAL = ("rounds", "boards")
BOX = ("max_boards",)
SUPPLY = (*BOX, "copies")


@dataclass(frozen=True)
class Proof:
    reason: str
    limits: tuple[str, ...]  # those that it rests on, of the limits that have a usual value


def counting_proof(problem: Problem) -> Proof | None:
    """Why no movement exists, if counting shows it."""
    return next(_proofs(problem), None)


def common_proof(problems: Sequence[Problem]) -> Proof | None:
    """One argument that rules them all out."""
    others = [set(_proofs(problem)) for problem in problems[1:]]
    return next((p for p in _proofs(problems[0]) if all(p in each for each in others)), None)


def fewest_shares(problem: Problem) -> int:
    """The lowest limit on shares that counting leaves open."""
    limits = range(problem.shares)
    open_ = (q for q in limits if not counting_proof(replace(problem, shares=q)))
    return next(open_, problem.shares)


def fewest_boards(problem: Problem) -> int:
    """The smallest box that counting leaves open."""
    boxes = range(problem.evening.total, problem.box)
    return next(
        (box for box in boxes if not counting_proof(replace(problem, box=box))), problem.box
    )


def evening_proofs(problem: Problem) -> Iterator[Proof]:
    """Those that no supply of boards would answer. The usual evening gives way to them."""
    if problem.event and problem.event.players:
        yield from starmap(Proof, against_the_rests(problem.event, problem.evening))
        return
    teams, stanzas = problem.entrants, problem.evening.stanzas
    yield from (Proof(reason, ()) for reason in wishes_at_odds(problem))
    if problem.event:
        yield from starmap(Proof, against_the_evening(problem.event, problem.evening))
        return
    most = problem.limits.max_sit_out
    if problem.phantom is not None and most is not None and max(problem.evening.lengths) > most:
        long = f", and these rounds are longer than {count(most, 'board')}" * bool(most)
        yield Proof(f"With {teams - 1} pairs, somebody sits out every round{long}.", ())
    for stanza in [range(problem.rounds), *stanzas] if problem.shape.has_matches else ():
        if teams * len(stanza) % 2:
            yield Proof(
                f"{teams} teams in {_rounds(stanza, stanzas)} play {teams * len(stanza)} "
                "half-matches, an odd number, but every match has two halves.",
                ("rounds",),
            )


def most_plays(sets: int, teams: int, rounds: int, copies: int, shares: int) -> int:
    """The most times that these sets can be played, each an even number of times."""
    free, extra = copies * rounds, shares * rounds
    # Where the free plays are odd, a set's first share also unlocks its last free play.
    unlocked = min(sets, extra) if free % 2 else 0
    return min(sets * (free - free % 2) + extra + unlocked, sets * (teams - teams % 2))


def _proofs(problem: Problem) -> Iterator[Proof]:
    evening = problem.evening
    yield from evening_proofs(problem)
    if problem.event:
        against = against_the_box if problem.event.players else against_the_supply
        yield from starmap(Proof, against(problem.event, evening))
        return
    yield from _teams_proofs(problem) if problem.shape.has_matches else _pairs_proofs(problem)
    if problem.staying > problem.tables * (2 if problem.may_stay_together else 1):
        yield Proof(
            f"Two pairs who stay at one table would meet again, so each of the {problem.tables} "
            "tables can hold only one.",
            ("rounds",),
        )
    if evening.total > problem.box:
        yield Proof(
            f"The evening takes {evening.total} different boards, but the box holds only "
            f"{problem.box}.",
            (*TOTAL, *BOX),
        )
    whole = [] if evening.mixed or not evening.breaks else [range(problem.rounds)]
    for stanza in whole + evening.stanzas:
        yield from _supply_proofs(problem, stanza)
    if problem.limits.fresh_boards and evening.breaks:
        parts = (RoundLengths(tuple(evening.lengths[r] for r in each)) for each in evening.stanzas)
        least = [fewest_boards(replace(problem, evening=each)) for each in parts]
        if sum(least) > problem.box:
            yield Proof(
                f"With fresh boards after a break, the parts of the evening need at least "
                f"{listed(least)} boards: {sum(least)} in all, and the box holds {problem.box}.",
                (*TOTAL, *SUPPLY),
            )
    if problem.room and problem.phantom is None:
        yield from _room_proofs(problem, problem.room)


def _teams_proofs(problem: Problem) -> Iterator[Proof]:
    teams = problem.entrants
    if problem.rounds > problem.shape.most_rounds(teams):
        yield Proof(
            f"Each of {teams} teams has only {teams - 1} opponents, so {problem.rounds} rounds "
            "would need a rematch.",
            ("rounds",),
        )
    plays, most = teams * problem.evening.total, teams - teams % 2
    if problem.evening.mixed and teams % 2 and plays > problem.box * most:
        yield Proof(
            f"{teams} teams who play {problem.evening.total} boards each play {plays} in all; a "
            f"board is played an even number of times, so at most {most}: that takes at least "
            f"{-(-plays // most)} boards, and the box holds {problem.box}.",
            (*TOTAL, *BOX),
        )


def _pairs_proofs(problem: Problem) -> Iterator[Proof]:
    rounds, staying = problem.rounds, problem.staying
    counted = "" if problem.phantom is None else ", counting a sit-out as one"
    opponents = problem.shape.most_rounds(problem.entrants)
    if "rematch" not in problem.shape.rules:
        return
    if rounds > opponents:
        yield Proof(
            f"Each pair has only {opponents} possible opponents{counted}, so {rounds} rounds "
            "would need a rematch.",
            ("rounds",),
        )
    if (
        not problem.may_stay_together
        and problem.tables >= staying
        and rounds > problem.entrants - staying
    ):
        yield Proof(
            "Stationary pairs cannot meet each other, which leaves each of them "
            f"{count(problem.entrants - staying, 'opponent')}: too few for {rounds} rounds.",
            ("rounds",),
        )


def _room_proofs(problem: Problem, room: Room) -> Iterator[Proof]:
    walk, apart = problem.limits.max_walk, problem.limits.share_within
    if walk is not None and problem.rounds > 1:
        if not problem.roaming and (reason := stuck_pairs(room, walk)):
            yield Proof(reason, ("room",))
        island = smallest_island(room, walk)
        if problem.rounds > (2 * len(island) - 1 if problem.shape.turning else len(island)):
            yield Proof(
                f"No short walk leads away from {numbered('table', island)}, so the pairs there "
                f"cannot meet {problem.rounds} different opponents.",
                ("room", "rounds"),
            )
    most = problem.shares if apart is None else most_shares_in(room, apart)
    if most < problem.shares and (
        proof := counting_proof(replace(problem, locate=None, shares=most))
    ):
        close = f"Tables that share must stand close, which allows {count(most, 'share')} a round."
        yield Proof(f"{close} {proof.reason}", (*proof.limits, "room"))


def _supply_proofs(problem: Problem, stanza: range) -> Iterator[Proof]:
    teams, copies, shares, rounds = problem.entrants, problem.copies, problem.shares, len(stanza)
    length = problem.evening.lengths[stanza[0]]
    sets, plays = problem.box // length, teams * rounds
    box = f"{problem.box} boards make only {count(sets, 'set')} of {length}"
    stock = f"{box} ({sets * copies} with {copies} copies)" if copies > 1 else box
    sharing = f"with {count(shares, 'share')} a round" if shares else "without sharing"
    when = _rounds(stanza, problem.evening.stanzas)
    limits = (*TOTAL, *SUPPLY)

    def needs(capacity: int) -> str:
        least = -(-plays // capacity)
        return f"that takes at least {least} sets ({least * length} boards), and {box}"

    tables = problem.tables - (problem.phantom is not None)
    if tables > sets * copies * length:
        yield Proof(
            f"A set goes round only as many tables as it has boards, and {stock}: "
            f"enough for {count(sets * copies * length, 'table')}, not {tables}.",
            limits,
        )
    if tables > sets * copies + shares:
        yield Proof(
            f"Each of {tables} tables needs a set in every round, but {stock}: "
            f"that takes {count(tables - sets * copies, 'share')} a round, "
            f"and the limit is {shares}.",
            limits,
        )
    if not problem.shape.has_matches:
        return
    even = "both halves of a match use one set, so a set is played an even number of times"
    if plays > sets * (teams - teams % 2):
        yield Proof(
            f"{teams} teams in {when} play {plays} half-matches; {even}, and with no replays at "
            f"most {teams - teams % 2}: {needs(teams - teams % 2)}.",
            limits,
        )
    # A set of one board cannot be shared at all.
    for allowed in shares, teams if length > 1 else 0:
        if plays <= (most := most_plays(sets, teams, rounds, copies, allowed)):
            continue
        if allowed == 0 and rounds * copies == 1:
            end = f"which in one round takes {teams // 2} shares"
        elif allowed == 0:
            end = f"and without sharing at most {rounds * copies - 1}: {needs(rounds * copies - 1)}"
        else:
            end = f"and {box}, which {sharing} can be played at most {most} times in all"
        yield Proof(f"{teams} teams in {when} play {plays} half-matches; {even}, {end}.", limits)


def _rounds(stanza: range, stanzas: list[range]) -> str:
    rounds = count(len(stanza), "round")
    if len(stanza) == stanzas[-1].stop:
        return rounds
    if stanza.stop == stanzas[-1].stop:
        return f"the {rounds} after the break"
    return f"the {rounds} before the break after round {stanza.stop}"
