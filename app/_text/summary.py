"""Words the checker's facts about a movement, as labelled rows for the text and the pack."""

import re
from collections import defaultdict
from itertools import groupby

from movesmith._text.event_words import byes_in_words, event_rows
from movesmith._text.player_words import partners_and_opponents
from movesmith._text.sharing import shared_tables, sharers_in_words
from movesmith.catalogue.scoring_programs import ebuscore_entry, scorebridge_name
from movesmith.models.as_on_cards import as_pairs
from movesmith.models.check.checker import ALLOWED_BY_FAMILY
from movesmith.models.check.facts import Facts
from movesmith.models.check.sharing import copies_named
from movesmith.models.clock import time_of
from movesmith.models.messages import Either, say
from movesmith.models.movement import (
    Movement,
    has_sections,
    itineraries,
    rounds_in_history,
    stationary_pairs,
    timetable_of,
    units_still_here,
)
from movesmith.models.sessions import split_into_sessions
from movesmith.models.shape import Shape, shape_of
from movesmith.models.words import count, distance, number_list, numbered, span

MOST_LISTED = 24  # couples who never meet, before they are grouped


Rows = list[tuple[str, str]]  # each is a label and its text


def summary(movement: Movement, facts: Facts) -> Rows:
    """Return all that `verify` and the catalogue say of a movement."""
    return [*essentials(movement, facts), *arrangements(movement, facts), *details(movement, facts)]


def heading(movement: Movement, facts: Facts) -> Rows:
    """Return the rows that come first for a movement that is to be played tonight."""
    return [*essentials(movement, facts), *time_rows(movement), *scorer_rows(movement)]


def essentials(movement: Movement, facts: Facts) -> Rows:
    """Return the size of the event: its field first, and then its rounds and boards."""
    return [
        ("Field", _field(facts)),
        *event_rows(movement),
        ("Rounds", rounds_in_words(facts)),
        ("Boards", _boards(facts)),
    ]


def _field(facts: Facts) -> str:
    shape = shape_of(facts)
    # The facts count a half table if it is laid for play, or if the sit-out moves about.
    if shape.per_table == 2 and abs(facts.entrants - 2 * facts.tables) == 1:
        tables = f"{facts.entrants // 2} 1/2 tables"
    else:
        tables = count(facts.tables, "table")
    text = f"{count(facts.entrants, shape.entrant)} at {tables}"
    if facts.sections > 1:
        text += f" in {facts.sections} sections"
    if shape.matchpointed and not shape.changes_partners:
        text += f", {count(facts.winners, 'winner')}"
    return text


def arrangements(movement: Movement, facts: Facts) -> Rows:
    """Return what must be arranged in the room: sharing, scoring, sit-outs, seats and distances."""
    shape = shape_of(facts)
    rows = [("Sharing", _sharing(movement, facts))]
    if shape.has_matches:
        rows.append(("Scores", _scores(facts, movement.history)))
    if facts.sit_outs and (byes := byes_in_words(movement)):
        rows.append(("Byes", byes))
    elif facts.sit_outs:
        when = "to come" if rounds_in_history(movement) else "in all"
        longest = count(facts.longest_sit_out, "board")
        rows.append(("Sit-outs", f"{facts.sit_outs} {when}, the longest {longest}"))
    # In these two cases it goes without saying who stays.
    players_at_one_table = shape.changes_partners and facts.tables == 1
    ns_at_home = shape.home_tables and all(each.ns == each.table for each in movement.seatings)
    if not (players_at_one_table or ns_at_home):
        rows.append(("Stationary", _stationary(as_pairs(movement))))
    if facts.longest_walk is not None:
        rows.append(("Room", room_in_words(facts)))
    return rows


def details(movement: Movement, facts: Facts, longest_opponents: int | None = None) -> Rows:
    """Return what nobody needs before play: who meets whom, the balance, and any advice.

    Those who never meet are left out if the row would have over `longest_opponents` characters.
    """
    if shape_of(facts).changes_partners:
        rows = partners_and_opponents(movement, facts)
    else:
        met = _opponents_met(movement, facts)
        opponents = _with_those_who_never_meet(met, facts)
        if longest_opponents and len(opponents) > longest_opponents:
            opponents = met
        rows = [("Opponents", opponents)]
    if facts.qf is not None and facts.winners == 1:
        rows.append(("Balance", f"Qf {facts.qf:.2f} (100 is ideal), sd {facts.sd:.4f}"))
    if facts.advice:
        rows.append(("Advice", " ".join(facts.advice)))
    return rows


def time_rows(movement: Movement) -> Rows:
    """Return how long the evening lasts, or the longest session if there are several."""
    slots = max(map(timetable_of, split_into_sessions(movement)), key=lambda each: each[-1].end)
    start, end = slots[0].start, slots[-1].end
    hours, minutes = divmod(end - start, 60)
    duration = []
    if hours:
        duration.append(count(hours, "hour"))
    if minutes:
        duration.append(count(minutes, "minute"))
    text = f"about {' '.join(duration)}"
    breaks = [slot.end - slot.start for slot in slots if not slot.round and slot.end > slot.start]
    if breaks:
        text += f", with {count(len(breaks), 'break')} of {count(breaks[0], 'minute')}"
    if movement.clock.start is not None:
        text = f"play starts at {time_of(start)} and ends at {time_of(end)}: {text}"
    if movement.sessions > 1:
        text += ", in the longest session"
    return [("Time", text)]


def scorer_rows(movement: Movement) -> Rows:
    """Return what to select in each scoring program that has this movement already."""
    rows = []
    if name := scorebridge_name(movement):
        rows.append(("Scorebridge", f'select "{name}"'))
    if entry := ebuscore_entry(movement):
        name, *missing = entry
        # Most of EBUScore's names start with a code, such as '[M21]'.
        if code := re.match(r"\[(\w+)\]", name):
            text = f'EBUScore: {code[1]}. Select "{name}"'
        else:
            text = f'EBUScore: select "{name}"'
        rows.append(("Scoring", text + "".join(f", with {pair} missing" for pair in missing)))
    return rows


def _stationary(movement: Movement) -> str:
    """Say which numbers to give to pairs who cannot move."""
    groups = defaultdict(list)
    here = set(units_still_here(movement))
    for pair, route in stationary_pairs(movement).items():
        if pair in here:
            noun = f"{pair.line} {movement.shape.unit}".strip()
            if has_sections(movement):
                noun = f"section {pair.section} {noun}"
            sits_out = len(route) < movement.rounds
            groups[sits_out, noun].append(pair.number)
    if not groups:
        return "nobody"
    parts = []
    for (sits_out, noun), numbers in sorted(groups.items()):
        part = numbered(noun, numbers)
        if sits_out:
            part += " (with a sit-out)"
        elif len(movement.entrants) % 2:
            part += " (with no sit-out)"
        parts.append(part)
    if movement.history:
        return "; ".join(parts)
    return f"{'; '.join(parts)}. Give these numbers to those who cannot move"


def room_in_words(facts: Facts, longest: str | None = None) -> str:
    """Say how far pairs walk, boards are carried and sharers stand apart.

    `longest` says which the longest walk is, where the half table has a place in the room.
    """
    if longest is None:
        longest = " (leaving out sit-outs)" if facts.sit_outs else ""
    parts = [
        f"longest walk {distance(facts.longest_walk or 0)}{longest}",
        f"all walks together {distance(facts.total_walk or 0)}",
        f"longest carry of boards {distance(facts.longest_carry or 0)}",
    ]
    if facts.widest_share:
        parts.append(f"sharing tables at most {distance(facts.widest_share)} apart")
    return "; ".join(parts)


def break_in_words(shape: Shape) -> str:
    """Return what a break is called in an event of this shape."""
    return "score break" if shape.has_matches else "break"


def rounds_in_words(facts: Facts) -> str:
    """Return a phrase such as '4 rounds of 3 boards, then 6 rounds of 2 boards'."""
    parts = []
    for length, run in groupby(facts.boards_per_round):
        boards = count(length, "board") if length else "no play"
        parts.append(f"{count(len(list(run)), 'round')} of {boards}")
    return ", then ".join(parts)


def _boards(facts: Facts) -> str:
    played = span(facts.fewest_boards_played, facts.boards_played)
    unit = shape_of(facts).unit
    if facts.sessions > 1:
        text = f"{played} played by each {unit} in all, from a box of {facts.highest_board}"
    else:
        text = f"{played} played by each {unit}, {facts.boards_in_circulation} in circulation"
        if facts.highest_board > facts.boards_in_circulation:
            text += f", numbered up to {facts.highest_board}"
    if facts.copies > 1:
        text += f", in {facts.copies} copies"
    return text


def _opponents_met(movement: Movement, facts: Facts) -> str:
    entrant = shape_of(facts).entrant
    if facts.complete:
        two_fields = facts.winners == 2
        met = "every NS meets every EW" if two_fields else f"every {entrant} meets every other"
        return f"{met} in its section" if facts.sections > 1 else met
    # Where nobody meets twice, a pair who play more rounds than that have more opponents.
    has_rematches = movement.meetings > 1 or movement.family in ALLOWED_BY_FAMILY
    if movement.team_size == 4 and not has_rematches:
        routes = itineraries(movement)
        for pair in units_still_here(movement):
            if sum(not each.void for each in routes[pair]) > facts.opponents:
                return f"each {entrant} meets {facts.opponents} or more"
    return f"each {entrant} meets {facts.opponents}"


def _with_those_who_never_meet(met: str, facts: Facts) -> str:
    """Add who never meet, if there is a short way to say it."""
    if facts.complete or facts.sections > 1:
        return met
    if len(facts.never_meet) <= MOST_LISTED:
        couple = "NS {} v EW {}" if facts.winners == 2 else "{} v {}"
        couples = ", ".join(couple.format(*each) for each in facts.never_meet)
        return f"{met}; these never meet: {couples}"
    if not shape_of(facts).home_tables:  # so that numbers say nothing of places
        return met
    missed = defaultdict(list)
    for one, other in facts.never_meet:
        missed[one].append(other)
        missed[other].append(one)
    offsets = {frozenset((other - one) % facts.entrants for other in missed[one]) for one in missed}
    if len(offsets) == 1 and len(missed) == facts.entrants:
        places = number_list(offsets.pop())
        return f"{met}; team t never meets team t + {places}, counting round from the last to 1"
    if facts.entrants > MOST_LISTED:
        return say("{}{}", met, Either("; `verify --format json` lists who never meet", ""))
    each_team = [f"team {one} misses {number_list(missed[one])}" for one in sorted(missed)]
    return "; ".join([met, *each_team])


def _sharing(movement: Movement, facts: Facts) -> str:
    if not facts.max_shares:
        return "none"
    most = count(facts.max_shares, "share")
    text = f"{most} in every round" if len(set(facts.shares)) == 1 else f"up to {most} in a round"
    # Table numbers would mislead across sections, or where the copies are not yet dealt out.
    if facts.sections > 1 or facts.copies > copies_named(movement):
        return text
    groups = {shared_tables(movement, number) for number in range(1, facts.rounds + 1)}
    if len(groups) > 1:
        return text
    return f"{text}, between the same tables: {sharers_in_words(groups.pop())}"


def _scores(facts: Facts, played: int) -> str:
    """Say when teams may compare scores, in the rounds to come."""
    early = [after for after in facts.compare_after[:-1] if after >= played]
    if not early:
        return "may be compared only at the end"
    if len(facts.compare_after) == facts.rounds:
        return "may be compared after every round"
    return f"may be compared after {numbered('round', early)}, and at the end"
