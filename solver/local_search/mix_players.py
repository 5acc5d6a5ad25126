"""Renumber an individual's players for each later session, so that they have new partners.

Every session plays the same movement. A hill climb swaps two players' places at a time.
"""

from collections.abc import Collection, Sequence
from itertools import product
from random import Random

from movesmith.solver.tuning import TUNING

Table = tuple[int, ...]  # North, South, East, West, and then the set
Rounds = Sequence[Sequence[Table]]
Counts = list[list[int]]  # for each two players

# A second turn to sit out, and then a repeated partnership, matter far more than opponents do.
REST_WEIGHT, PARTNER_WEIGHT, OPPONENT_WEIGHT = 400, 20, 1


def mixed(
    rounds: Rounds, lengths: Sequence[int], players: int, kept: Collection[int], random: Random
) -> list[list[Table]]:
    """Return the rounds of every session. Each plays so many of `rounds`, from the first.

    The players who are `kept` have the same places in every session.
    """
    event = [list(tables) for tables in rounds[: lengths[0]]]
    free = [player for player in range(players) if player not in kept]
    for length in lengths[1:]:
        session = rounds[:length]
        taker = _best_takers(_counts(session, players), _counts(event, players), free, random)
        for tables in session:
            event.append([(*(taker[place] for place in table[:4]), table[4]) for table in tables])
    return event


def _counts(rounds: Rounds, players: int) -> tuple[Counts, Counts, list[int]]:
    """Count the partnerships, the oppositions, and each player's sit-outs."""
    partners = [[0] * players for _ in range(players)]
    opponents = [[0] * players for _ in range(players)]
    rests = [len(rounds)] * players
    for tables in rounds:
        for north, south, east, west, _ in tables:
            for one, other in (north, south), (south, north), (east, west), (west, east):
                partners[one][other] += 1
                rests[one] -= 1
            for one, other in product((north, south), (east, west)):
                opponents[one][other] += 1
                opponents[other][one] += 1
    return partners, opponents, rests


def _best_takers(
    session: tuple[Counts, Counts, list[int]],
    earlier: tuple[Counts, Counts, list[int]],
    free: list[int],
    random: Random,
) -> list[int]:
    """Return who takes each place in the session, so that little is repeated."""
    partners, opponents, rests = session
    old_partners, old_opponents, old_rests = earlier
    taker = list(range(len(rests)))
    partners_of = [[(b, times) for b, times in enumerate(row) if times] for row in partners]
    opponents_of = [[(b, times) for b, times in enumerate(row) if times] for row in opponents]

    def cost(place: int) -> int:
        player = taker[place]
        partnered = sum(times * old_partners[player][taker[b]] for b, times in partners_of[place])
        opposed = sum(times * old_opponents[player][taker[b]] for b, times in opponents_of[place])
        rested = rests[place] * old_rests[player]
        return REST_WEIGHT * rested + PARTNER_WEIGHT * partnered + OPPONENT_WEIGHT * opposed

    if len(free) < 2:
        return taker
    for _ in range(TUNING.player_mixing_steps):
        one, other = random.sample(free, 2)
        before = cost(one) + cost(other)
        taker[one], taker[other] = taker[other], taker[one]
        if cost(one) + cost(other) > before:
            taker[one], taker[other] = taker[other], taker[one]
    return taker
