"""A movement's facts in a director's words."""

from collections import defaultdict
from itertools import groupby

from movesmith.models.facts import Facts
from movesmith.models.movement import Movement
from movesmith.models.sharing import pools
from movesmith.models.words import count, listed, numbered, span

MOST_LISTED = 24  # couples who never meet, before they are grouped


def summary(movement: Movement, facts: Facts) -> list[tuple[str, str]]:
    entrant = "team" if facts.kind == "teams" else "pair"
    winners = "" if facts.kind == "teams" else f", {count(facts.winners, 'winner')}"
    rows = [
        ("Field", f"{count(facts.entrants, entrant)} at {count(facts.tables, 'table')}{winners}"),
        ("Rounds", rounds_in_words(facts)),
        ("Boards", _boards(facts)),
        ("Opponents", _opponents(facts, entrant)),
        ("Sharing", _sharing(movement, facts)),
    ]
    if facts.kind == "teams":
        rows.append(("Scores", _scores(facts)))
    if facts.sit_outs:
        rows.append(("Sit-outs", f"{facts.sit_outs} in all"))
    return rows


def rounds_in_words(facts: Facts) -> str:
    runs = [(length, len(list(run))) for length, run in groupby(facts.boards_per_round)]
    return ", then ".join(
        f"{count(rounds, 'round')} of {count(length, 'board') if length else 'no play'}"
        for length, rounds in runs
    )


def _boards(facts: Facts) -> str:
    played = span(facts.fewest_boards_played, facts.boards_played)
    text = f"{played} played by each pair, {facts.boards_in_circulation} in circulation"
    if facts.highest_board > facts.boards_in_circulation:
        text += f", numbered up to {facts.highest_board}"
    return text + (f", in {facts.copies} copies" if facts.copies > 1 else "")


def _opponents(facts: Facts, entrant: str) -> str:
    if facts.complete:
        two_fields = facts.winners == 2
        return "every NS meets every EW" if two_fields else f"every {entrant} meets every other"
    met = f"each {entrant} meets {facts.opponents}"
    missed = defaultdict(list)
    for one, other in facts.never_meet:
        missed[one].append(other)
        if facts.winners == 1:
            missed[other].append(one)
    if len(missed) < facts.entrants // facts.winners or len(set(map(len, missed.values()))) > 1:
        met += " or more"
    if len(facts.never_meet) <= MOST_LISTED:
        side = ("NS ", "EW ") if facts.winners == 2 else ("", "")
        couples = (f"{side[0]}{one} v {side[1]}{other}" for one, other in facts.never_meet)
        return f"{met}; these never meet: {', '.join(couples)}"
    who, whom = ("NS", "EW") if facts.winners == 2 else (entrant, entrant)
    return f"{met}; " + "; ".join(
        f"{who} {one} misses {numbered(whom, others).split(' ', 1)[1]}"
        for one, others in sorted(missed.items())
    )


def _sharing(movement: Movement, facts: Facts) -> str:
    if not facts.max_shares:
        return "none"
    most = count(facts.max_shares, "share")
    each = f"{most} in every round" if len(set(facts.shares)) == 1 else f"up to {most} in a round"
    groups = {shared_tables(movement, number) for number in range(1, facts.rounds + 1)}
    return f"{each}, between the same tables: {sharers(groups.pop())}" if len(groups) == 1 else each


def shared_tables(movement: Movement, number: int) -> tuple[tuple[int, ...], ...]:
    return tuple(pool.tables for pool in pools(movement.in_round(number)) if len(pool.tables) > 1)


def sharers(groups: tuple[tuple[int, ...], ...]) -> str:
    return ", ".join(f"{first} with {listed(rest)}" for first, *rest in groups)


def _scores(facts: Facts) -> str:
    early = facts.compare_after[:-1]
    if not early:
        return "may be compared only at the end"
    if len(facts.compare_after) == facts.rounds:
        return "may be compared after every round"
    return f"may be compared after {numbered('round', early)}, and at the end"
