"""Work out the running totals of a Swiss from what was typed, and say which look doubtful."""

from collections import Counter
from contextlib import suppress
from math import inf
from statistics import mean, median
from typing import NamedTuple

from movesmith._web.fields import Values
from movesmith._web.swiss.record import SCORES, total_box, typing_box
from movesmith.models.errors import InputError
from movesmith.models.movement import Movement
from movesmith.models.swiss_scores import parse_score

Totals = dict[int, float]  # by entrant

DECIMALS = 6  # to which sums are rounded, so that 0.1 + 0.2 is level with 0.3
LARGE_SCORE = 3  # times the round's median, as when a decimal point is left out
LARGE_ROUND = 1.6  # a median over the earlier rounds' mean, as when totals are typed for scores


class Place(NamedTuple):
    """A Place is one line of the standings."""

    rank: str  # such as "3", or "3=" for a tie
    entrant: int
    total: float


def figure(number: float) -> str:
    return f"{number:.10g}"


def typed_after(boxes: Values, round: int, size: int) -> Totals:
    """Return the figures typed for a round, without any that are not numbers."""
    typed = {}
    for entrant in range(1, size + 1):
        with suppress(InputError):
            typed[entrant] = parse_score("", boxes.get(total_box(round, entrant), ""))
    return typed


def totals_after(boxes: Values, round: int, size: int) -> Totals:
    """Return the totals after a round. An entrant with no figure for it keeps their last."""
    totals: Totals = {}
    for each in range(1, round + 1):
        are_scores = boxes.get(typing_box(each)) == SCORES
        for entrant, typed in typed_after(boxes, each, size).items():
            totals[entrant] = _sum(totals.get(entrant, 0), typed) if are_scores else typed
    return totals


def standings(totals: Totals) -> list[Place]:
    """Return the entrants in order, with the highest total first."""
    order = sorted(totals.values(), reverse=True)
    places = []
    for entrant, total in sorted(totals.items(), key=lambda each: (-each[1], each[0])):
        tie = "=" if order.count(total) > 1 else ""
        places.append(Place(f"{order.index(total) + 1}{tie}", entrant, total))
    return places


def doubts_about(boxes: Values, round: int, size: int, event: Movement) -> dict[int, str]:
    """Return, by entrant, why a figure typed for that round may be a slip."""
    before, after = totals_after(boxes, round - 1, size), totals_after(boxes, round, size)
    typed = typed_after(boxes, round, size)
    playing = {n for each in event.in_round(round) for n in (each.ns, each.ew)}
    gains = {n: _sum(after[n], -before.get(n, 0)) for n in typed}
    played = [gain for n, gain in gains.items() if n in playing]
    if not played or (round > 1 and not before):  # A Swiss from a file lacks its early totals.
        return {}
    # Net IMPs and average percentages go down as often as up.
    is_net = sum(total < 0 for total in after.values()) > 1
    may_fall = is_net or any("%" in boxes[total_box(round, n)] for n in typed)
    sums = _match_sums(event, round, gains)
    usual_sum = _usual(list(sums.values()))
    middle = median(played) if 2 * len(played) > len(playing) else 0
    is_large_round = (
        not may_fall
        and bool(before)
        and boxes.get(typing_box(round)) == SCORES
        and len(played) == len(playing)
        and middle > LARGE_ROUND * mean(before.values()) / (round - 1) > 0
    )

    doubts = {}
    for entrant, gain in gains.items():
        adds_up = usual_sum is not None and sums.get(entrant) == usual_sum
        is_seated = entrant in playing
        # A latecomer who has not yet played may be given a total for all the rounds so far.
        rounds = 1 if is_seated or entrant in before else round
        if gain < 0 and not may_fall:
            doubts[entrant] = "lower than last round" if entrant in before else "below zero"
        elif gain == 0 and is_seated and entrant in before and not (adds_up and any(played)):
            doubts[entrant] = "the same as last round"
        elif is_large_round and is_seated and gain >= before.get(entrant, inf):
            doubts[entrant] = "more like a total than a score"
        elif gain > LARGE_SCORE * middle * rounds > 0 and not (adds_up or may_fall):
            doubts[entrant] = "far more than the others scored"
        elif usual_sum is not None and entrant in sums and not adds_up:
            doubts[entrant] = (
                f"the match adds up to {figure(sums[entrant])}, not {figure(usual_sum)}"
            )
    return doubts


def _sum(one: float, other: float) -> float:
    return round(one + other, DECIMALS)


def _match_sums(event: Movement, round: int, gains: Totals) -> Totals:
    """Return what each entrant and their opponents scored between them. A triangle is left out."""
    return {
        entrant: _sum(gains[each.ns], gains[each.ew])
        for each in event.in_round(round)
        if not each.part and each.ns in gains and each.ew in gains
        for entrant in (each.ns, each.ew)
    }


def _usual(sums: list[float]) -> float | None:
    """Return what the matches add up to, as victory points do, if most and at least two agree."""
    for value, entrants in Counter(sums).most_common(1):
        if entrants >= 4 and 2 * entrants > len(sums):
            return value
    return None
