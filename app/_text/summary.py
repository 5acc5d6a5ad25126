"""A movement's facts in a director's words."""

import re
from collections import defaultdict
from itertools import groupby

from movesmith._text.event_words import byes_in_words, event_rows
from movesmith._text.player_words import company
from movesmith._text.sharing import shared_tables, sharers_in_words
from movesmith.catalogue.scoring_programs import ebuscore_entry, scorebridge_name
from movesmith.models.check.checker import ALLOWED_BY_FAMILY
from movesmith.models.check.facts import Facts
from movesmith.models.check.sharing import copies_named
from movesmith.models.clock import time_of
from movesmith.models.messages import Either, say
from movesmith.models.movement import (
    Movement,
    has_sections,
    itineraries,
    rounds_behind,
    slots_of,
    stationary_pairs,
    units_here,
)
from movesmith.models.sections import as_pairs, sessions_apart
from movesmith.models.shape import Shape, shape_of
from movesmith.models.words import count, distance, numbered, span

MOST_LISTED = 24  # couples who never meet, before they are grouped


Rows = list[tuple[str, str]]


def summary(movement: Movement, facts: Facts) -> Rows:
    return [*essentials(movement, facts), *arrangements(movement, facts), *details(movement, facts)]


def heading(movement: Movement, facts: Facts) -> Rows:
    """Of a movement that is to be played tonight."""
    return [*essentials(movement, facts), *time_rows(movement), *scorer_rows(movement)]


def essentials(movement: Movement, facts: Facts) -> Rows:
    shape = shape_of(facts)
    winners = f", {count(facts.winners, 'winner')}" if shape.matchpointed else ""
    winners *= not shape.changes_partners
    sections = f" in {facts.sections} sections" if facts.sections > 1 else ""
    half = shape.per_table == 2 and facts.entrants == 2 * facts.tables + 1
    tables = f"{facts.tables} 1/2 tables" if half else count(facts.tables, "table")
    if shape.per_table == 2 and facts.entrants == 2 * facts.tables - 1:  # it is laid, or it moves
        tables = f"{facts.tables - 1} 1/2 tables"
    return [
        ("Field", f"{count(facts.entrants, shape.entrant)} at {tables}{sections}{winners}"),
        *event_rows(movement),
        ("Rounds", rounds_in_words(facts)),
        ("Boards", _boards(facts)),
    ]


def arrangements(movement: Movement, facts: Facts) -> Rows:
    shape, rows = shape_of(facts), [("Sharing", _sharing(movement, facts))]
    if shape.has_matches:
        rows.append(("Scores", _scores(facts, movement.history)))
    if facts.sit_outs and (byes := byes_in_words(movement)):
        rows.append(("Byes", byes))
    elif facts.sit_outs:
        when = "to come" if rounds_behind(movement) else "in all"
        longest = count(facts.longest_sit_out, "board")
        rows.append(("Sit-outs", f"{facts.sit_outs} {when}, the longest {longest}"))
    anybody_moves = not shape.changes_partners or facts.tables > 1
    if anybody_moves and (
        not shape.home_tables or any(each.ns != each.table for each in movement.seatings)
    ):
        rows.append(("Stationary", _stationary(as_pairs(movement))))
    if facts.longest_walk is not None:
        rows.append(("Room", room_in_words(facts)))
    return rows


def details(movement: Movement, facts: Facts, longest_opponents: int | None = None) -> Rows:
    """What nobody needs before play."""
    of_players = shape_of(facts).changes_partners
    rows = company(movement, facts) if of_players else [("Opponents", _opponents(movement, facts))]
    if longest_opponents and not of_players and len(rows[0][1]) > longest_opponents:
        rows = [("Opponents", rows[0][1].split(";")[0])]
    if facts.qf is not None and facts.winners == 1:
        rows.append(("Balance", f"Qf {facts.qf:.2f} (100 is ideal), sd {facts.sd:.4f}"))
    return rows + [("Advice", " ".join(facts.advice))] * bool(facts.advice)


def time_rows(movement: Movement) -> Rows:
    slots = max(map(slots_of, sessions_apart(movement)), key=lambda each: each[-1].end)
    start, end = slots[0].start, slots[-1].end
    pauses = [slot.end - slot.start for slot in slots if not slot.round and slot.end > slot.start]
    pause = (
        f", with {count(len(pauses), 'break')} of {count(pauses[0], 'minute')}" if pauses else ""
    )
    hours, minutes = divmod(end - start, 60)
    parts = [count(hours, "hour")] * bool(hours) + [count(minutes, "minute")] * bool(minutes)
    lasts = f"about {' '.join(parts)}{pause}"
    if movement.clock.start is not None:
        lasts = f"play starts at {time_of(start)} and ends at {time_of(end)}: {lasts}"
    return [("Time", lasts + ", in the longest session" * (movement.sessions > 1))]


def scorer_rows(movement: Movement) -> Rows:
    rows = [("Scorebridge", f'select "{name}"') for name in [scorebridge_name(movement)] if name]
    if entry := ebuscore_entry(movement):
        name, *missing = entry
        code = re.match(r"\[(\w+)\]", name)
        text = "EBUScore: " + (f"{code[1]}. Select " if code else "select ") + f'"{name}"'
        rows.append(("Scoring", text + "".join(f", with {pair} missing" for pair in missing)))
    return rows


def _stationary(movement: Movement) -> str:
    """The numbers to give to pairs who cannot move."""
    groups = defaultdict(list)
    here = set(units_here(movement))
    for pair, route in (each for each in stationary_pairs(movement).items() if each[0] in here):
        section = f"section {pair.section}" if has_sections(movement) else ""
        noun = " ".join(f"{section} {pair.line} {shape_of(movement).unit}".split())
        groups[len(route) < movement.rounds, noun].append(pair.number)
    fate = {True: " (with a sit-out)", False: " (with no sit-out)" * (len(movement.entrants) % 2)}
    named = (numbered(noun, each) + fate[sits] for (sits, noun), each in sorted(groups.items()))
    listing = "; ".join(named)
    give = ". Give these numbers to those who cannot move" * (not movement.history)
    return listing + give if listing else "nobody"


def room_in_words(facts: Facts, longest: str | None = None) -> str:
    """`longest` says which the longest walk is, where the half table has a place in the room."""
    which = " (leaving out sit-outs)" * bool(facts.sit_outs) if longest is None else longest
    parts = [
        f"longest walk {distance(facts.longest_walk or 0)}{which}",
        f"all walks together {distance(facts.total_walk or 0)}",
        f"longest carry of boards {distance(facts.longest_carry or 0)}",
    ]
    if facts.widest_share:
        parts.append(f"sharing tables at most {distance(facts.widest_share)} apart")
    return "; ".join(parts)


def break_in_words(shape: Shape) -> str:
    return "score break" if shape.has_matches else "break"


def rounds_in_words(facts: Facts) -> str:
    runs = [(length, len(list(run))) for length, run in groupby(facts.boards_per_round)]
    return ", then ".join(
        f"{count(rounds, 'round')} of {count(length, 'board') if length else 'no play'}"
        for length, rounds in runs
    )


def _boards(facts: Facts) -> str:
    played = span(facts.fewest_boards_played, facts.boards_played)
    unit = shape_of(facts).unit
    text = f"{played} played by each {unit}, {facts.boards_in_circulation} in circulation"
    if facts.sessions > 1:
        text = f"{played} played by each pair in all, from a box of {facts.highest_board}"
    elif facts.highest_board > facts.boards_in_circulation:
        text += f", numbered up to {facts.highest_board}"
    return text + (f", in {facts.copies} copies" if facts.copies > 1 else "")


def _opponents(movement: Movement, facts: Facts) -> str:
    entrant = shape_of(facts).entrant
    if facts.complete:
        two_fields = facts.winners == 2
        met = "every NS meets every EW" if two_fields else f"every {entrant} meets every other"
        return met + (" in its section" if facts.sections > 1 else "")
    met = f"each {entrant} meets {facts.opponents}"
    missed = defaultdict(list)
    for one, other in facts.never_meet:
        missed[one].append(other)
        if facts.winners == 1:
            missed[other].append(one)
    routes = itineraries(movement)
    pairs = units_here(movement)
    if (
        movement.team_size == 4
        and movement.meetings == 1
        and any(sum(not each.void for each in routes[pair]) > facts.opponents for pair in pairs)
    ):
        met += " or more" * (movement.family not in ALLOWED_BY_FAMILY)
    if facts.sections > 1:
        return met
    if len(facts.never_meet) <= MOST_LISTED:
        side = ("NS ", "EW ") if facts.winners == 2 else ("", "")
        couples = (f"{side[0]}{one} v {side[1]}{other}" for one, other in facts.never_meet)
        return f"{met}; these never meet: {', '.join(couples)}"
    if not shape_of(facts).home_tables:  # so that numbers say nothing of places
        return met
    away = {frozenset((other - one) % facts.entrants for other in missed[one]) for one in missed}
    if len(away) == 1 and len(missed) == facts.entrants:
        places = numbered("place", away.pop()).split(" ", 1)[1]
        return f"{met}; team t never meets team t + {places}, counting round from the last to 1"
    if facts.entrants > MOST_LISTED:
        return say("{}{}", met, Either("; `verify --format json` lists who never meet", ""))
    return f"{met}; " + "; ".join(
        f"team {one} misses {numbered(entrant, others).split(' ', 1)[1]}"
        for one, others in sorted(missed.items())
    )


def _sharing(movement: Movement, facts: Facts) -> str:
    if not facts.max_shares:
        return "none"
    most = count(facts.max_shares, "share")
    each = f"{most} in every round" if len(set(facts.shares)) == 1 else f"up to {most} in a round"
    if facts.sections > 1 or facts.copies > copies_named(movement):
        return each
    groups = {shared_tables(movement, number) for number in range(1, facts.rounds + 1)}
    return (
        f"{each}, between the same tables: {sharers_in_words(groups.pop())}"
        if len(groups) == 1
        else each
    )


def _scores(facts: Facts, played: int) -> str:
    early = [after for after in facts.compare_after[:-1] if after >= played]
    if not early:
        return "may be compared only at the end"
    if len(facts.compare_after) == facts.rounds:
        return "may be compared after every round"
    return f"may be compared after {numbered('round', early)}, and at the end"
