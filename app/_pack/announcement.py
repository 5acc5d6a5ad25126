"""Write what the director says before play.

The announcement is worded from the same briefing as the calls, so it cannot contradict them.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

from movesmith._pack.section import Section
from movesmith._pack.session import PackSession
from movesmith._pack.timetable import stanza_times, stanzas
from movesmith._text.briefing import Briefing
from movesmith._text.call_words import call_in_brief, compare_scores, is_left_to_the_cards
from movesmith._text.guides import displaced_sentences
from movesmith._text.markers import where_numbers_go
from movesmith._text.move_words import joined, send_in_words
from movesmith._text.set_out import (
    circles,
    lasting_shares,
    pivot_sentences,
    stationary_pairs,
    ways_to_share,
    who_sit_out,
    who_stay,
)
from movesmith._text.starting_seats import (
    boards_move_as_usual,
    first_seats,
    people_move_as_usual,
    start_of,
    step_of_boards,
    step_of_ew,
)
from movesmith.formats.calls import phrases
from movesmith.models.clock import HOUR, time_of
from movesmith.models.instructions.record import Stand
from movesmith.models.movement import round_length
from movesmith.models.shape import COMPASS, DIRECTIONS
from movesmith.models.words import count, listed, numbered, sentence, step

MOST_CALLS_ANNOUNCED = 4  # different ones; nobody remembers more
MOST_STANDS_ANNOUNCED = 2
CARDS_FOR_PLAYERS = (
    "Carry your own card: it gives your table, your seat and your partner in each round. "
    "Before you take out your hands, North checks all four numbers, and the boards, against "
    "the card on the table."
)
CARDS_FOR_PAIRS = (
    "Each table has a card. Before you take out your hands, North checks the pairs and "
    "the boards against it. The card also says where everybody, and the boards, go next."
)
CARDS_SHOW_SWITCHES = "The cards already allow for every arrow-switch, so sit just as they say."


def announcement(session: PackSession) -> list[str]:
    """Return the paragraphs to read out."""
    briefings = [section.briefing for section in session.sections]
    if session.whole_event.swiss and session.whole_event.history:
        paragraphs = ["The draw has been made for the next round."]
    elif any(briefing.is_under_way for briefing in briefings):
        paragraphs = [" ".join(["The movement has changed.", *session.changes])]
    else:
        paragraphs = [f"{_welcome(session)} We are playing this movement: {session.movement_name}."]
    for section in session.sections:
        field = _about_the_field(section)
        paragraphs.append(f"{section.label}. {field}" if section.label else field)
        if not section.briefing.is_under_way:
            paragraphs.append(_sentences(where_numbers_go(section.briefing.markers)))
        paragraphs.append(_sentences(_about_the_start(section.briefing, session.has_moved)))
        paragraphs += _about_the_moves(section.briefing, is_whole=not section.movement.swiss)
        if not _goes_on_as_usual(section.briefing):
            paragraphs.append(
                _sentences(circles(section.briefing) + _about_the_stands(section.briefing))
            )
        paragraphs.append(_sentences(_about_sharing(section.briefing)))
    paragraphs.append(" ".join(session.changes_of_line))
    paragraphs.append(_sentences(_about_the_times(session)))
    cards = [CARDS_FOR_PLAYERS if briefings[0].shape.changes_partners else CARDS_FOR_PAIRS]
    if any(moment.switched for briefing in briefings for moment in briefing.given.moments):
        cards.append(CARDS_SHOW_SWITCHES)
    return [*filter(None, paragraphs), " ".join(cards)]


def _sentences(said: list[str]) -> str:
    return " ".join(map(sentence, said))


def _goes_on_as_usual(briefing: Briefing) -> bool:
    """Say whether the room knows its way already, as a re-plan has left the moves as they were."""
    return people_move_as_usual(briefing) and boards_move_as_usual(briefing)


def _welcome(session: PackSession) -> str:
    names = []
    if session.title != session.movement_name:
        names.append(session.title)
    if session.club:
        names.append(session.club)
    if not names:
        return "Welcome."
    welcome = f"Welcome to {listed(names, 'at')}"
    return welcome if welcome.endswith((".", "!", "?")) else f"{welcome}."


def _about_the_field(section: Section) -> str:
    briefing = section.briefing
    shape, units = briefing.shape, briefing.set_out.seats
    entrants = len({unit.number for unit in units}) if shape.has_matches else len(units)
    rounds, boards = _rounds_in_words(briefing), _boards_each(briefing)
    fewest_to_most = listed(sorted({min(boards), max(boards)}), "to")
    noun = "board" if max(boards) == 1 else "boards"
    if briefing.is_under_way and section.movement.swiss:  # whose later rounds are not yet drawn
        said = [f"you play {count(max(boards), 'board')}"]
    elif briefing.is_under_way:  # the field is not counted, as some may only be sitting out
        said = [f"we still have {rounds}", f"you play {fewest_to_most} more {noun}"]
    else:
        said = [f"there are {count(entrants, shape.entrant)}"]
        said += [f"we play {rounds}", f"you play {fewest_to_most} {noun}"]
        if shape.changes_partners:
            said.append("you change partners after every round, and each of you has your own score")
        elif shape.winners == 2:
            said.append(phrases.TWO_WINNERS())
        elif shape.matchpointed:
            said.append("all pairs are ranked together")
    if _some_sit_out(briefing) and not section.movement.amendment:  # whose changes say who
        rest = "teams have a bye" if shape.has_matches else f"{briefing.units} sit out a round"
        said.append(f"some {rest}; the cards say who, and when")
    if any(unit.member for unit in units):
        said.append(phrases.EIGHTS())
    return _sentences(said + pivot_sentences(briefing))


def _some_sit_out(briefing: Briefing) -> bool:
    full_tables = len(briefing.set_out.seats) / len(briefing.shape.seats)
    at_starts = [state for state in briefing.states if state.moment and state.moment.part < 2]
    return any(len(state.seatings) < full_tables for state in at_starts)


def _rounds_in_words(briefing: Briefing) -> str:
    """Return a phrase such as '4 rounds of 3 boards, then 6 rounds of 2 boards'."""
    lengths: dict[int, int] = defaultdict(int)
    for state in briefing.states:
        for each in state.seatings:
            lengths[each.round] = max(lengths[each.round], round_length(each))
    runs = groupby(lengths.values())
    return ", then ".join(
        f"{count(len(list(run)), 'round')} of {count(length, 'board')}" for length, run in runs
    )


def _boards_each(briefing: Briefing) -> list[int]:
    """Return how many boards each pair or player has still to play."""
    boards = dict.fromkeys(briefing.set_out.seats, 0)
    for state in briefing.states:
        lengths = {each.table: len(each.boards) for each in state.seatings}
        for unit, seat in state.seats.items():
            boards[unit] += lengths.get(seat.table, 0)
    return list(boards.values())


def move_to_a_new_plan(briefing: Briefing, has_moved: bool, is_after_a_break: bool) -> str:
    """Return what takes the place of the call after the last round that a re-plan kept."""
    said = ["check your seats and your boards against the cards"]
    if not has_moved:
        said = _to_the_next_round(briefing)
    if is_after_a_break and briefing.shape.has_matches:
        said.insert(0, f"{phrases.SCORE_BREAK()}: {compare_scores(briefing)}")
    elif is_after_a_break:
        said.insert(0, phrases.BREAK())
    return _sentences(said)


def _about_the_start(briefing: Briefing, has_moved: bool) -> list[str]:
    if briefing.is_under_way and has_moved:
        said = ["then check your seats and your boards against the cards"]
    elif briefing.is_under_way:
        said = _to_the_next_round(briefing)
    elif briefing.homes:
        said = _from_the_home_tables(briefing)
    elif start_of(briefing).in_a_grid:
        said = ["find your number on the table cards for round 1, and sit where they say"]
    else:
        said = start_of(briefing).sentences
    if not briefing.is_under_way:
        said += who_stay(briefing) + who_sit_out(briefing)
    switches = [index for index in briefing.called if briefing.moments[index].switched]
    if not all(is_left_to_the_cards(briefing, index) for index in switches):
        said += stationary_pairs(briefing)
    if rovers := briefing.set_out.rovers:
        who = listed(map(briefing.name, rovers))
        are = "are rovers" if rovers[1:] else f"{briefing.verbs['are']} the rover"
        said.append(f"{who} {are}, with a card that shows whose place to take in each round")
        said += displaced_sentences(briefing)
    return said


def _to_the_next_round(briefing: Briefing) -> list[str]:
    """Say how the room gets from the last round played to the first of a new plan."""
    number = briefing.moments[0].round
    if people_move_as_usual(briefing):
        said = [f"for round {number}, make the usual move"]
        if briefing.moments[0].switched:
            said.append("sit the way that the cards show, since the round is arrow-switched")
        last_played = briefing.given.last_played
        newcomers = briefing.seats[0].keys() - (last_played.seats if last_played else {})
        if newcomers:
            seats = first_seats(briefing)
            said.append(joined([send_in_words(briefing, u, seats[u]) for u in sorted(newcomers)]))
    elif up := step_of_ew(briefing):
        said = [f"for round {number}, EW go {step(up)}"]
    else:
        return [f"for round {number}, take your seats as the cards show", _boards_on(briefing)]
    for rover, seat, displaced_to in briefing.moments[0].visits:
        others = f"go to table {displaced_to.table}" if displaced_to.table else "sit out"
        goes = f"{briefing.name(rover)} {briefing.verbs['go']} to table {seat.table}"
        said.append(f"{goes} {seat.direction}, and those who were due to sit there {others}")
    return [*said, _boards_on(briefing)]


def _boards_on(briefing: Briefing) -> str:
    if boards_move_as_usual(briefing):
        return "pass the boards on as usual"
    if up := step_of_boards(briefing):
        return f"boards go {step(up)}"
    return "pass the boards on as the cards show"


def _from_the_home_tables(briefing: Briefing) -> list[str]:
    home = "your home table is the one with your team's number"
    others = [phrases.OTHER_HOME(number=t, table=at) for t, at in briefing.homes.items() if t != at]
    said = [f"{home}, but {joined(others)}" if others else home]
    if not briefing.set_out.round_zero:
        return [phrases.PRE_DEALT(), *said, *start_of(briefing).sentences[1:]]
    if briefing.duplicated:
        return [*said, "please start there"]
    return [*said, "please start there, and shuffle and deal any boards that are on it"]


def _about_the_moves(briefing: Briefing, *, is_whole: bool) -> Iterator[str]:
    """Yield each different call once; or only the usual one, if there are too many to remember."""
    rounds: dict[str, list[int]] = defaultdict(list)
    for index in briefing.called:
        moment = briefing.moments[index]
        joint = ", " if moment.after_break else ": "  # as a break has a colon of its own
        rounds[joint + _in_mid_sentence(call_in_brief(briefing, index))].append(moment.round - 1)
    if briefing.set_out.round_zero:
        first = next(iter(rounds))
        rounds[first].remove(0)
        if len(rounds) == 1 and rounds[first]:
            yield f"To begin, and again after every round{first}"
            rounds.clear()
        else:
            yield f"To begin{first}"
    rounds = {call: after for call, after in rounds.items() if after}
    if len(rounds) > MOST_CALLS_ANNOUNCED:
        yield from _usual_call_only(rounds)
    else:
        for call, after in rounds.items():
            is_every = len(rounds) == 1 and len(after) > 1
            when = "every round" if is_every else numbered("round", after)
            yield f"After {when}{call}"
    if triangles := {moment.round for moment in briefing.moments if moment.triangle}:
        yield (
            f"In {numbered('round', triangles)}, three teams play a triangle. Their EW pairs, and "
            "their boards, move on half way through the round, as the cards say."
        )
    if briefing.shape.has_matches:
        last = f"round {briefing.moments[-1].round}"
        if is_whole:
            last += ", which is the last"
        yield f"After {last}, {compare_scores(briefing)}."


def _usual_call_only(rounds: dict[str, list[int]]) -> Iterator[str]:
    usual = max(rounds, key=lambda call: len(rounds[call]))
    when = "from round to round"
    if len(rounds[usual]) > 1:
        yield f"After {numbered('round', rounds[usual])}{usual}"
        when = "after the other rounds"
    yield f"The move differs {when}: listen for the call, and follow the cards."


def _in_mid_sentence(text: str) -> str:
    """Return the text with a small first letter, unless it starts with a name such as EW."""
    first_word = text.partition(" ")[0]
    return text if first_word in (*DIRECTIONS, *COMPASS, "I") else text[0].lower() + text[1:]


def _about_sharing(briefing: Briefing) -> list[str]:
    ways = ways_to_share(briefing)
    if briefing.is_head_to_head and ways == [phrases.SWAP_HALF_WAY()]:
        return ways
    said = lasting_shares(briefing)
    if any(moment.shares for moment in briefing.moments) and not briefing.displaced_share:
        which = "other" if said else "some"
        said.append(f"{which} tables share boards, and their cards say when")
    return said + ways


def _about_the_stands(briefing: Briefing) -> list[str]:
    said = []
    stands = briefing.set_out.stands
    if len(stands) > MOST_STANDS_ANNOUNCED:
        said.append(f"boards rest on {len(stands)} stands, and the cards say who uses each")
    else:
        said += map(_about_a_stand, stands)
    if stands:
        said.append("never take boards past a stand")
    if any(len(stand.pile) > 1 for stand in stands):
        said.append("put boards at the bottom of a stand's pile, and take them from the top")
    return said


def _about_a_stand(stand: Stand) -> str:
    if stand.start == stand.end:
        return f"table {stand.start} puts its boards on stand {stand.letter}, and takes the next"
    return (
        f"table {stand.start} puts its boards on stand {stand.letter}, "
        f"and table {stand.end} takes its next boards from there"
    )


def _about_the_times(session: PackSession) -> list[str]:
    slots = session.slots
    lengths = [slot.end - slot.start for slot in slots if slot.round]
    said = []
    if max(lengths) - min(lengths) <= 1:
        said.append(f"you have about {count(max(lengths), 'minute')} for each round")
    else:
        said.append(f"you have {min(lengths)} to {max(lengths)} minutes for a round")
    if session.has_start_time and len(stanzas(slots)) > 1:
        said.append(f"the times of play are {listed(map(stanza_times, stanzas(slots)))}")
    elif session.has_start_time:
        said.insert(0, f"round {slots[0].round} starts at {time_of(slots[0].start)}")
    breaks = {
        each.round: pause.end - pause.start for each, pause in pairwise(slots) if not pause.round
    }
    if length := max(breaks.values(), default=0):
        rounds = numbered("round", filter(None, breaks))
        said.append(f"after {rounds} we break for {count(length, 'minute')}")
    if session.has_start_time:
        return [*said, f"we should finish at about {time_of(slots[-1].end)}"]
    hours, minutes = divmod(slots[-1].end - slots[0].start, HOUR)
    parts = (hours, "hour"), (minutes, "minute")
    duration = [count(number, noun) for number, noun in parts if number]
    return [*said, f"we should finish in about {listed(duration)}"]
