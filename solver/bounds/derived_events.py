"""Counting arguments for pairs and teams with rematches, rests, sessions or teams of eight.

They are weaker than those for a plain event, most of which do not hold here.
"""

from collections.abc import Iterator
from math import ceil, comb

from movesmith.models.evenings import most_rounds, rounds_with_an_odd_team
from movesmith.models.request import Request, entry_list_of, sides_of, tables_in_play, turnout
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.words import count, listed, times
from movesmith.solver.bounds.proof import BOX, SUPPLY, TOTAL, Proof
from movesmith.solver.problem import FEW_ROUNDS, Problem


def against_the_evening(problem: Problem) -> Iterator[Proof]:
    """Yield the proofs that these rounds cannot be played, whatever boards there are."""
    request, evening = problem.request, problem.evening
    assert request
    event, entrants = request.event, turnout(request)
    if sides_of(request):
        yield from _against_a_match(request, evening)
    if _has_a_side_outnumbering(request):
        return
    odd_rounds = rounds_with_an_odd_team(evening, request)
    has_triangles = bool(odd_rounds) and event.odd_team == "triangle"

    # Those in a triangle meet one opponent more.
    extra = ceil(3 * len(odd_rounds) / entrants) if has_triangles else 0
    most = most_rounds(request)
    if evening.rounds + extra > most:
        but = f", and for a triangle {extra} more" if extra else ""
        yield Proof(
            f"With opponents met only {times(event.meetings)}, {entrants} {event.kind} have "
            f"matches for {count(most, 'round')}. This has {evening.rounds}{but}.",
            ("rounds",),
        )
    if event.shape.has_matches and entrants % 2 and not event.odd_team:
        yield from _one_team_is_left_over(request, evening)
    if has_triangles:
        yield from _against_triangles(request, evening, odd_rounds)
    if not event.shape.has_matches:
        yield from _too_many_stationary_pairs(problem, event.meetings)

    if event.shape.has_matches:
        somebody_rests = bool(odd_rounds) and not has_triangles
    else:
        somebody_rests = entrants % 2 == 1
    longest = request.max_sit_out
    if somebody_rests and longest is not None and min(evening.lengths) > longest:
        yield Proof(
            f"Somebody must sit out, and these rounds are longer than {count(longest, 'board')}."
        )


def _has_a_side_outnumbering(request: Request) -> bool:
    """Say whether one side has more than all the rest. Its rests spoil the usual arguments."""
    return 2 * max(sides_of(request).values(), default=0) > turnout(request)


def _against_a_match(request: Request, evening: RoundLengths) -> Iterator[Proof]:
    """Count the opponents that there are in a match between sides."""
    entries, meetings = entry_list_of(request), request.event.meetings
    assert entries
    if evening.rounds > most_rounds(request):
        yield Proof(
            f"Sides of {listed(entries.sides.values())} have only enough opponents for "
            f"{count(most_rounds(request), 'round')}, if each is met {times(meetings)}.",
            ("rounds",),
        )
    all_play = request.pairs == 2 * tables_in_play(request)
    if not all_play or evening.rounds <= meetings:
        return
    for side in dict.fromkeys(row.side for row in entries.rows if row.stationary):
        opponents = sum(row.side != side and not row.stationary for row in entries.rows)
        if evening.rounds > opponents * meetings:
            yield Proof(
                "Stationary pairs cannot meet each other, which leaves one of them "
                f"{count(opponents, 'opponent')} of another side: too few for {evening.rounds} "
                "rounds.",
                ("rounds",),
            )


def _too_many_stationary_pairs(problem: Problem, meetings: int) -> Iterator[Proof]:
    """Count as for a plain event, with every opponent and the sit-out met so many times."""
    turns = 1 if problem.phantom is None else FEW_ROUNDS
    if problem.rounds <= turns * meetings:  # two pairs might stay at one table
        return
    moving = problem.entrants - problem.staying
    if problem.staying > problem.tables:
        yield Proof(
            "Two pairs who stay at one table would meet too often, so each of the "
            f"{problem.tables} tables can hold only one.",
            ("rounds",),
        )
    elif problem.staying > 1 and problem.rounds > moving * meetings:
        yield Proof(
            "Stationary pairs cannot meet each other, which leaves each of them "
            f"{count(moving, 'opponent')}: too few for {problem.rounds} rounds.",
            ("rounds",),
        )


def _too_few_boards_for_an_odd_field(
    teams: int, session: RoundLengths, box: int
) -> Iterator[Proof]:
    """Count a session's boards. Teams play them in twos, so an odd one out misses each board."""
    usable = box if session.mixed else box - box % session.lengths[0]
    plays = teams * session.total
    if plays > usable * (teams - 1):
        yield Proof(
            f"{teams} teams who play {session.total} boards each play {plays} in all. Teams play a "
            f"board in twos, so at most {teams - 1} play it: that takes at least "
            f"{ceil(plays / (teams - 1))} boards, and the box has {usable} in whole sets.",
            (*TOTAL, *SUPPLY),
        )


def _one_team_is_left_over(request: Request, evening: RoundLengths) -> Iterator[Proof]:
    teams = turnout(request)
    if request.event.head_to_head:
        yield Proof(f"In head-to-head matches, one of {teams} teams is left over in every round.")
    for stanza in evening.stanzas:
        if len(stanza) % 2:
            yield Proof(
                f"{teams} teams in {count(len(stanza), 'round')} play {teams * len(stanza)} "
                "half-matches, an odd number, but every match has two halves.",
                ("rounds",),
            )


def _against_triangles(
    request: Request, evening: RoundLengths, odd_rounds: list[int]
) -> Iterator[Proof]:
    teams, meetings = turnout(request), request.event.meetings
    if request.event.team_size == 4:  # a team of eight can meet another again, with other pairs
        if teams == 5 and meetings == 1 and evening.rounds > 1:
            yield Proof(
                "Three teams that have met in a triangle must all play the other two, who cannot "
                "have that many matches and also meet during the triangle."
            )
        matches, most = evening.rounds * (teams + 3) // 2, meetings * comb(teams, 2)
        if len(odd_rounds) == evening.rounds and matches > most:
            yield Proof(
                f"With a triangle in each of {count(evening.rounds, 'round')} there are {matches} "
                f"matches, and {teams} teams can play only {most}.",
                ("rounds",),
            )
    if any(evening.lengths[index] < 2 for index in odd_rounds):
        yield Proof("A triangle plays two short matches in one round, which takes two boards.")


def against_the_supply(problem: Problem) -> Iterator[Proof]:
    """Yield the proofs that there are too few boards, copies or shares."""
    request, evening, box, copies = problem.request, problem.evening, problem.box, problem.copies
    assert request
    if _has_a_side_outnumbering(request):
        return
    event, entrants = request.event, turnout(request)
    tables, shortest = tables_in_play(request), min(evening.lengths)
    has_triangles = event.odd_team == "triangle" and entrants % 2 == 1

    # In a small field, every team may be spared some boards by a bye or a triangle.
    all_may_rest = rounds_with_an_odd_team(evening, request) and entrants < 2 * evening.rounds + 4
    if evening.total > box and not all_may_rest:
        yield Proof(
            f"The evening takes {evening.total} different boards, but the box holds only {box}.",
            (*TOTAL, *BOX),
        )

    in_play = copies * (shortest if event.barometer else box)
    if tables > in_play:
        yield Proof(
            f"Each of {tables} tables needs a board to itself, and only {in_play} can be "
            "in play at once.",
            (*TOTAL, *SUPPLY),
        )

    if event.shape.has_matches and entrants % 2 and not rounds_with_an_odd_team(evening, request):
        yield from _too_few_boards_for_an_odd_field(entrants, evening.longest, box)

    in_a_match = event.shape.halves
    has_whole_matches = event.head_to_head and not (has_triangles and entrants == 3)
    if has_whole_matches and in_a_match > copies * shortest:
        yield Proof(
            f"A head-to-head match is {in_a_match} tables on the same boards at once, and "
            f"{count(shortest, 'board')} in {count(copies, 'copy', 'copies')} can serve only "
            f"{copies * shortest}.",
            (*TOTAL, *SUPPLY),
        )

    sets = 1 if event.barometer else box // shortest
    fewest = 0 if has_triangles else tables - sets * copies
    if event.head_to_head and copies == 1:
        in_a_triangle = 3 * event.team_size // 4 if has_triangles else 0
        fewest = max(fewest, (tables - in_a_triangle) // 2)
    # A problem has no more shares than one for each team, and teams of eight may need more.
    shares = problem.shares if problem.shares < problem.tables else request.max_shares
    if shares is not None and fewest > shares:
        yield Proof(
            f"With {count(copies, 'copy', 'copies')} of the boards, {tables} tables make at least "
            f"{count(fewest, 'share')} in a round of this event, and the limit is {shares}.",
            (*TOTAL, *SUPPLY),
        )
