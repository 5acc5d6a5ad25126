"""Counting arguments for events besides the plain evening, for which bounds.py's do not hold."""

from collections.abc import Iterator
from math import comb

from movesmith.models.evenings import left_over, meetings_of, most_rounds
from movesmith.models.limits import box_of
from movesmith.models.request import Request, in_eights, is_head_to_head, shape_asked, turnout
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.words import count, times

Reason = tuple[str, tuple[str, ...]]  # with the limits that it rests on


def tables_in_play(request: Request) -> int:
    """At the least, in any round."""
    shape, entrants = shape_asked(request), turnout(request)
    if not shape.has_matches:
        return entrants // shape.per_table
    return (entrants - entrants % 2 * (request.odd_team == "bye")) * (1 + in_eights(request))


def against_the_evening(request: Request, evening: RoundLengths) -> Iterator[Reason]:
    n, shape, odd = turnout(request), shape_asked(request), left_over(evening, request)
    meetings = meetings_of(request)
    most = most_rounds(request)
    is_triangle = bool(odd) and request.odd_team == "triangle"
    # Those in a triangle meet one opponent more.
    extra = -(-3 * len(odd) // n) * is_triangle
    if evening.rounds + extra > most:
        but = f", and for a triangle {extra} more" * bool(extra)
        yield (
            f"With opponents met only {times(meetings)}, {n} {shape.kind} have matches for "
            f"{count(most, 'round')}. This has {evening.rounds}{but}.",
            ("rounds",),
        )
    if shape.has_matches and n % 2 and not request.odd_team:
        if is_head_to_head(request):
            yield f"In head-to-head matches, one of {n} teams is left over in every round.", ()
        for stanza in (each for each in evening.stanzas if len(each) % 2):
            yield (
                f"{n} teams in {count(len(stanza), 'round')} play {n * len(stanza)} half-matches, "
                "an odd number, but every match has two halves.",
                ("rounds",),
            )
    if is_triangle and n == 5 and meetings == 1 and evening.rounds > 1:
        yield (
            "Three teams that have met in a triangle must all play the other two, who cannot "
            "have that many matches and also meet during the triangle.",
            (),
        )
    matches = evening.rounds * (n + 3) // 2
    if is_triangle and len(odd) == evening.rounds and matches > meetings * comb(n, 2):
        yield (
            f"With a triangle in each of {count(evening.rounds, 'round')} there are {matches} "
            f"matches, and {n} teams can play only {meetings * comb(n, 2)}.",
            ("rounds",),
        )
    if is_triangle and any(evening.lengths[index] < 2 for index in odd):
        yield "A triangle plays two short matches in one round, which takes two boards.", ()
    sit_out = request.max_sit_out
    rests = (
        [evening.lengths[i] for i in odd if not is_triangle]
        if shape.has_matches
        else evening.lengths * (n % 2)
    )
    if sit_out is not None and rests and min(evening.lengths) > sit_out:
        yield (
            f"Somebody must sit out, and these rounds are longer than {count(sit_out, 'board')}.",
            (),
        )


def against_the_supply(request: Request, evening: RoundLengths) -> Iterator[Reason]:
    box, copies, shares = box_of(request), request.copies or 1, request.max_shares
    tables, shortest = tables_in_play(request), min(evening.lengths)
    every = "rounds", "boards", "max_boards", "copies"
    short = request.odd_team == "triangle" and turnout(request) % 2
    if evening.total > box and not (
        left_over(evening, request) and turnout(request) < 2 * evening.rounds + 4
    ):
        yield (
            f"The evening takes {evening.total} different boards, but the box holds only {box}.",
            every[:3],
        )
    at_once = shortest if request.barometer else box
    if tables > at_once * copies:
        yield (
            f"Each of {tables} tables needs a board to itself, and only {at_once * copies} can be "
            "in play at once.",
            every,
        )
    sets = 1 if request.barometer else box // shortest
    fewest = 0 if short else tables - sets * copies
    if is_head_to_head(request) and copies == 1:
        fewest = max(fewest, (tables - 3 * short) // 2)
    if shares is not None and fewest > shares:
        yield (
            f"With {count(copies, 'copy', 'copies')} of the boards, {tables} tables make at least "
            f"{count(fewest, 'share')} in a round of this event, and the limit is {shares}.",
            every,
        )
