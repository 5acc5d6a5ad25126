"""This module puts a movement's facts into labelled rows, for the text, the page and the pack.

The rows on the size of the event are short phrases, which the reader of our own text looks for.
All the others are sentences.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from movesmith._text.entrant_words import entrant_rows
from movesmith._text.event_words import byes_in_words, event_rows
from movesmith._text.player_words import partners_and_opponents
from movesmith._text.sharing import shared_tables, sharers_in_words
from movesmith.catalogue.scoring_programs import ebuscore_entry, scorebridge_name
from movesmith.formats.scorers.pair_numbers import renumber_from_one
from movesmith.models.check import distances
from movesmith.models.check.entrants import has_sides
from movesmith.models.check.facts import Facts, facts_of, sit_outs
from movesmith.models.check.sharing import copies_named
from movesmith.models.clock import time_of
from movesmith.models.fixtures import is_a_league
from movesmith.models.limits import NO_LIMITS, wishes_of
from movesmith.models.messages import Either, say
from movesmith.models.movement import (
    Movement,
    entrants_still_here,
    field_of,
    has_sections,
    numbers_by_section,
    rounds_in_history,
    stationary_pairs,
    timetable_of,
    units_at,
    units_of,
    units_still_here,
)
from movesmith.models.one_session import is_one_session
from movesmith.models.round_names import rounds_named
from movesmith.models.sessions import split_into_sessions
from movesmith.models.shape import DIRECTIONS, Shape, Unit, shape_of
from movesmith.models.wishes import Who, named_in
from movesmith.models.words import count, distance, listed, number_list, numbered, sentence, span

MOST_LISTED = 24  # couples who never meet, before they are grouped


Rows = list[tuple[str, str]]  # each is a label and its text


def summary(movement: Movement, facts: Facts) -> Rows:
    """Return all that `verify` and the catalogue say of a movement."""
    return [*essentials(movement, facts), *arrangements(movement, facts), *details(movement, facts)]


def heading(movement: Movement, facts: Facts, scorer: str | None = None) -> Rows:
    """Return the rows that come first for a movement that is to be played tonight."""
    return [*essentials(movement, facts), *time_rows(movement), *scorer_rows(movement, scorer)]


def essentials(movement: Movement, facts: Facts) -> Rows:
    """Return the size of the event: its field first, and then its rounds and boards."""
    return [
        ("Field", _field(facts)),
        *event_rows(movement),
        ("Rounds", rounds_in_words(facts)),
        ("Boards", _boards(movement, facts)),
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


def arrangements(movement: Movement, facts: Facts, *, is_a_session: bool = False) -> Rows:
    """Return what must be arranged in the room: sharing, scoring, sit-outs, seats and distances.

    Of a movement that `is_a_session` of a longer event, nothing is claimed for the other sessions.
    """
    shape = shape_of(facts)
    is_a_session = is_a_session or is_one_session(movement)
    is_one_match = shape.has_matches and movement.rounds == 1
    rows = [("Sharing", _sharing(movement, facts))]
    if shape.has_matches:
        rows.append(("Scores", _scores(movement, facts)))
    if facts.sit_outs and (byes := byes_in_words(movement, is_a_session=is_a_session)):
        rows.append(("Byes", f"There is a bye for {byes}."))
    elif facts.sit_outs:
        rows.append(("Sit-outs", _sit_outs(movement, facts)))
    # In these cases it goes without saying who stays. In a single match, EW leave their own table.
    players_at_one_table = shape.changes_partners and facts.tables == 1
    ns_at_home = shape.home_tables and all(each.ns == each.table for each in movement.seatings)
    # In a Swiss, no number is sure of its table until the next draw.
    if not (players_at_one_table or ns_at_home or is_one_match or movement.swiss):
        rows.append(("Stationary", _stationary(movement, is_a_session)))
    if facts.longest_walk is not None:
        rows.append(("Room", room_in_words(movement, facts)))
    return rows


def details(movement: Movement, facts: Facts, longest_opponents: int | None = None) -> Rows:
    """Return what nobody needs before play: who meets whom, the balance, and any advice.

    Those who never meet are left out if the row would have over `longest_opponents` characters.
    """
    if is_one_session(movement) and not shape_of(facts).changes_partners:
        playing = _without_byes(movement)
        met = _opponents_met(playing, facts_of(playing))
        if playing is not movement:
            met = f"leaving aside anybody with a bye, {met}"
        rows = [("Opponents", f"In this session, {met}.")]
    elif is_one_session(movement):
        about = partners_and_opponents(movement, facts)
        rows = [(label, f"In this session, {text}.") for label, text in about]
    elif shape_of(facts).changes_partners:
        rows = [(label, sentence(text)) for label, text in partners_and_opponents(movement, facts)]
    else:
        met = sentence(_opponents_met(movement, facts))
        opponents = _with_those_who_never_meet(met, facts)
        if longest_opponents and len(opponents) > longest_opponents:
            opponents = met
        rows = [("Opponents", opponents)]
    if facts.qf is not None and facts.winners == 1:
        scope = ", in this session alone" if is_one_session(movement) else ""
        rows.append(("Balance", f"Qf {facts.qf:.2f} (100 is ideal), sd {facts.sd:.4f}{scope}"))
    if facts.advice:
        rows.append(("Advice", " ".join(facts.advice)))
    return rows + entrant_rows(movement)


def _without_byes(movement: Movement) -> Movement:
    """Return a session without the entrants who have no seat in it at all."""
    seated = {unit for each in movement.seatings for unit in units_at(movement, each)}
    playing = [each for each in movement.entrants if seated.intersection(units_of(movement, each))]
    if len(playing) == len(movement.entrants):
        return movement
    event = replace(movement.event, entrants=tuple(playing), limits=NO_LIMITS)
    return replace(movement, event=event)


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
    subject = "The longest session" if movement.sessions > 1 else "Play"
    text = f"{subject} takes about {' '.join(duration)}"
    breaks = [slot.end - slot.start for slot in slots if not slot.round and slot.end > slot.start]
    if breaks:
        how_many = "a break" if len(breaks) == 1 else count(len(breaks), "break")
        text += f", including {how_many} of {count(breaks[0], 'minute')}"
    text += "."
    if movement.clock.start is not None:
        text += f" We start at {time_of(start)}, and should finish at about {time_of(end)}."
    return [("Time", text)]


def scorer_rows(movement: Movement, scorer: str | None = None) -> Rows:
    """Return what to select in each scoring program that has this movement already.

    Where the club's own `scorer` is known, no other is named.
    """
    rows = []
    if (not scorer or scorer == "scorebridge") and (name := scorebridge_name(movement)):
        rows.append(("Scorebridge", f'Select "{name}".'))
    if (not scorer or scorer == "ebuscore") and (entry := ebuscore_entry(movement)):
        name, *missing = entry
        # Most of EBUScore's names start with a code, such as '[M21]'.
        if code := re.match(r"\[(\w+)\]", name):
            text = f'EBUScore: {code[1]}. Select "{name}"'
        else:
            text = f'EBUScore: select "{name}"'
        if missing:
            text += f", with {listed(missing)} missing"
        rows.append(("Scoring", f"{text}."))
    return rows


def renumbering(movement: Movement, scorer: str | None = None) -> list[str]:
    """Say if a scorer's file will give a session's teams other numbers than the fixtures do."""
    if scorer not in (None, "asc") or not movement.shape.has_matches or has_sections(movement):
        return []
    return renumber_from_one(movement, "ASC", has_phantoms=False)[1]


def _sit_outs(movement: Movement, facts: Facts) -> str:
    """Say how many sit-outs there are, or after a re-plan how many remain, and how long."""
    when = "to come" if rounds_in_history(movement) else "in all"
    longest = count(facts.longest_sit_out, "board")
    if facts.sit_outs == 1:
        return f"There is 1 sit-out {when}, of {longest}."
    return f"There are {facts.sit_outs} sit-outs {when}. The longest wait is {longest}."


def _stationary(movement: Movement, is_a_session: bool) -> str:
    """Say who never change table, and so which numbers to give to those who cannot move."""
    here = set(units_still_here(movement))
    staying = [pair for pair in stationary_pairs(movement) if pair in here]
    if not staying:
        return "Everybody has to change table."
    sentences = [f"{_units_in_words(movement, staying)} need never change table"]
    if is_a_session:
        sentences[0] = f"in this session, {sentences[0]}"
    last_round = {field_of(movement, each): each.round for each in movement.seatings}
    # A section that finishes before the others is not sitting out.
    idle = {s.pair for s in sit_outs(movement) if s.rounds[0] <= last_round.get(s.pair.section, 0)}
    waiting = [pair for pair in staying if pair in idle]
    numbers = "this number" if len(staying) == 1 else "these numbers"
    if len(waiting) == len(staying):
        sentences[0] += ", but must sit out at some point"
    elif waiting:
        sentences.append(f"of these, {_units_in_words(movement, waiting)} must sit out")
        numbers = "the other numbers first"
    elif idle:
        sentences[0] += ", nor sit out"
    must_stay = units_that_must_stay(movement)
    if taken := [pair for pair in staying if pair in must_stay]:
        sentences.append(f"those who cannot move are {_units_in_words(movement, taken)}")
    elif not (movement.history or is_a_session):
        sentences.append(f"give {numbers} to anybody who cannot move")
    return " ".join(map(sentence, sentences))


def units_that_must_stay(movement: Movement) -> set[Unit]:
    """Return those whom the list of entrants, or a wish, keeps at one table."""
    named = named_in(wishes_of(movement.limits, "stay"))
    return {
        unit
        for entrant in movement.entrants
        for unit in units_of(movement, entrant)
        if entrant.stationary or any(who.includes(unit) for who in named)
    }


def _units_in_words(movement: Movement, units: Iterable[Unit]) -> str:
    """Return a phrase such as 'NS pairs 1-3 and EW pair 8', with the numbers that are on cards."""
    groups = defaultdict(list)
    for unit in units:
        # The third pair of team 2, in teams of eight, is pair 23.
        number = 10 * unit.number + unit.member if unit.member else unit.number
        groups[unit.section, unit.line].append(number)
    parts = []
    for (section, line), numbers in groups.items():
        part = numbered(f"{line} {movement.shape.unit}".strip(), numbers)
        parts.append(f"{part} of section {section}" if numbers_by_section(movement) else part)
    return listed(parts)


def room_in_words(movement: Movement, facts: Facts) -> str:
    """Say how far pairs walk, boards are carried and sharers stand apart."""
    longest = _about_walks_to_sit_outs(movement) if facts.sit_outs else ""
    text = (
        f"The longest walk is {distance(facts.longest_walk or 0)}{longest}, and all the walks "
        f"come to {distance(facts.total_walk or 0)}. Boards are carried no further than "
        f"{distance(facts.longest_carry or 0)}."
    )
    if facts.widest_share:
        text += f" Tables that share are at most {distance(facts.widest_share)} apart."
    return text


def _about_walks_to_sit_outs(movement: Movement) -> str:
    """Return words to follow the longest walk, if it leaves out a sit-out or is to or from one."""
    at_tables = distances.sit_outs_at_tables(movement)
    waits = sit_outs(movement, wishes_of(movement.limits))
    if any((each.pair, number) not in at_tables for each in waits for number in each.rounds):
        return " (leaving out sit-outs)"

    def is_in_play(trip: distances.Trip) -> bool:
        stops = trip.start, trip.end
        return not any(distances.is_a_sit_out(movement, trip.pair, stop) for stop in stops)

    trips = distances.measure(movement, distances.walks(movement, None))
    longest = max(trips, key=lambda trip: (round(trip.distance, 4), is_in_play(trip)), default=None)
    if not longest or not longest.distance or is_in_play(longest):
        return ""
    in_play = {(each.section, each.table) for each in movement.seatings}
    start, end = (
        f"table {stop.table}" if (stop.section, stop.table) in in_play else "the half table"
        for stop in (longest.start, longest.end)
    )
    return f", from {start} to {end}"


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


def _boards(movement: Movement, facts: Facts) -> str:
    fewest = facts.fewest_boards_played
    if not fewest and facts.sessions == 1 and movement.shape.has_matches:
        fewest = facts_of(_without_byes(movement)).fewest_boards_played
    played = span(fewest, facts.boards_played)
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
    if facts.complete and has_sides(movement):
        met = f"every {entrant} meets all those of another side"
        return f"{met} in its section" if numbers_by_section(movement) else met
    if facts.complete:
        two_fields = facts.winners == 2
        met = "every NS meets every EW" if two_fields else f"every {entrant} meets every other"
        return f"{met} in its section" if numbers_by_section(movement) else met
    opponents = count(facts.opponents, "opponent")
    opponents_of = defaultdict(set)
    ns_line, ew_line = DIRECTIONS if facts.winners == 2 else ("", "")
    for each in movement.seatings:
        if not each.void:
            section = field_of(movement, each)
            ns, ew = Who(section, ns_line, each.ns), Who(section, ew_line, each.ew)
            opponents_of[ns].add(ew)
            opponents_of[ew].add(ns)
    still_here = map(Who.of, entrants_still_here(movement))
    if any(len(opponents_of[each]) > facts.opponents for each in still_here):
        return f"each {entrant} meets at least {opponents}"
    return f"each {entrant} meets {opponents}"


def _with_those_who_never_meet(met: str, facts: Facts) -> str:
    """Add who never meet, if there is a short way to say it."""
    if facts.complete or facts.sections > 1:
        return met
    if len(facts.never_meet) <= MOST_LISTED:
        couple = "NS {} v EW {}" if facts.winners == 2 else "{} v {}"
        couples = ", ".join(couple.format(*each) for each in facts.never_meet)
        return f"{met} These never meet: {couples}."
    if not shape_of(facts).home_tables:  # so that numbers say nothing of places
        return met
    missed = defaultdict(list)
    for one, other in facts.never_meet:
        missed[one].append(other)
        missed[other].append(one)
    offsets = {frozenset((other - one) % facts.entrants for other in missed[one]) for one in missed}
    if len(offsets) == 1 and len(missed) == facts.entrants:
        places = number_list(offsets.pop())
        return f"{met} Team t never meets team t + {places}, counting round from the last to 1."
    if facts.entrants > MOST_LISTED:
        return say("{}{}", met, Either(" `verify --format json` lists those who never meet.", ""))
    each_team = [f"team {one} misses {number_list(missed[one])}" for one in sorted(missed)]
    return f"{met} {sentence('; '.join(each_team))}"


def _sharing(movement: Movement, facts: Facts) -> str:
    """Say which tables share boards in the rounds to come, or else how many do."""
    to_come = range(rounds_in_history(movement) + 1, facts.rounds + 1)
    rounds = [number for number in to_come if facts.shares[number - 1]]
    if not rounds:
        return "No table shares boards."
    noun = "session" if is_a_league(movement) else "round"
    when = (
        f"every {noun}"
        if len(rounds) == facts.rounds
        else rounds_named(movement, rounds, in_full=True)
    )
    # Table numbers would mislead across sections, or where the copies are not yet dealt out.
    if facts.sections > 1 or facts.copies > copies_named(movement):
        most = count(max(facts.shares[number - 1] for number in rounds), "share")
        return f"Some tables share boards in {when}, with at most {most} in a {noun}."
    by_round = {shared_tables(movement, number) for number in rounds}
    most_tables = max(sum(map(len, groups)) for groups in by_round)
    if len(by_round) > 1 or not most_tables:
        how_many = f"Up to {most_tables}" if most_tables > 2 else "Two"
        sharing = f"{how_many} tables share boards in {when}"
        groups_ever = set().union(*by_round)
        if groups_ever and len(set().union(*groups_ever)) == sum(map(len, groups_ever)):
            return f"{sharing}. Which of them do so varies, but each keeps the same partner."
        return f"{sharing}, but not always the same ones."
    groups = by_round.pop()
    in_play = {(each.round, each.table) for each in movement.seatings}
    others = set(to_come).difference(rounds)
    if others and not any(sum((n, t) in in_play for t in g) > 1 for n in others for g in groups):
        all_along = "from now on" if rounds_in_history(movement) else "all evening"
        when = f"{all_along}, though they are in play together only in {when}"
    else:
        when = f"in {when}"
    if len(groups) == 1:
        return f"Tables {listed(groups[0])} share boards {when}."
    sharers = "; ".join(sharers_in_words((group,)) for group in groups)
    return f"These tables share boards {when}: {sharers}."


def _scores(movement: Movement, facts: Facts) -> str:
    """Say when teams may compare scores, in the rounds to come."""
    if is_a_league(movement) and len(facts.compare_after) == facts.rounds:
        return "Teams may compare scores at the end of each session."
    played = movement.history
    early = [after for after in facts.compare_after[:-1] if after >= played]
    if not early:
        return "Teams may compare scores only at the end."
    if len(facts.compare_after) == facts.rounds:
        return "Teams may compare scores after every round."
    when = rounds_named(movement, early, in_full=True)
    return f"Teams may compare scores after {when}, and at the end."
