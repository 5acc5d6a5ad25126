"""Writes what the director says before play.

The announcement is made of the calls, so it cannot contradict them.
"""

from collections import defaultdict
from collections.abc import Iterator

from movesmith._pack.card_parts import stand_place
from movesmith._pack.section import Section
from movesmith._pack.session import PackSession
from movesmith._pack.timetable import stanza_times, stanzas
from movesmith._text.call_words import SpokenCall
from movesmith._text.event_words import EIGHTS_NUMBERING, SWAP_HALF_WAY, partners_by_stanza
from movesmith._text.guides import boards_route
from movesmith._text.player_words import rovers_in_words
from movesmith._text.set_out import circle_of_tables, starting_seats
from movesmith._text.sharing import sharers_in_words
from movesmith._text.summary import rounds_in_words
from movesmith.models.check.facts import facts_of
from movesmith.models.clock import Slot, time_of
from movesmith.models.shape import shape_of
from movesmith.models.words import count, listed, numbered, sentence

MOST_CALLS_ANNOUNCED = 4  # different ones; nobody remembers more
CARDS_FOR_PLAYERS = (
    "Carry your own card: it gives your table, your seat and your partner in each round. "
    "Before you take out your hands, North checks all four numbers, and the boards, against "
    "the card on the table."
)
CARDS_FOR_PAIRS = (
    "Each table has a card. Before you take out your hands, North checks the pairs and "
    "the boards against it. The card also says where everybody, and the boards, go next."
)


def announcement(session: PackSession) -> list[str]:
    """Return the paragraphs to read out."""
    is_under_way = any(section.played for section in session.sections)
    first_words = "The movement has changed." if is_under_way else _welcome(session)
    paragraphs = [f"{first_words} We are playing this movement: {session.movement_name}."]
    if is_under_way and session.changes:
        paragraphs.append(" ".join(session.changes))
    for section in session.sections:
        field = _about_the_field(section)
        paragraphs.append(f"{section.label}. {field}" if section.label else field)
        paragraphs += _about_the_moves(section)
        if boards := _about_the_boards(section):
            paragraphs.append(boards)
    paragraphs.append(_about_the_times(session))
    paragraphs.append(CARDS_FOR_PLAYERS if session.sections[0].moves.players else CARDS_FOR_PAIRS)
    return paragraphs


def _welcome(session: PackSession) -> str:
    names = []
    if session.title != session.movement_name:
        names.append(session.title)
    if session.club:
        names.append(session.club)
    return f"Welcome to {listed(names, 'at')}." if names else "Welcome."


def _about_the_field(section: Section) -> str:
    if section.as_entered.team_size > 4:
        movement = section.as_entered
    else:
        movement = section.moves.players or section.moves.schedule
    facts = facts_of(movement)
    shape = shape_of(facts)
    boards = listed(sorted({facts.fewest_boards_played, facts.boards_played}), "to")
    noun = "board" if facts.boards_played == 1 else "boards"
    said = [f"There are {count(facts.entrants, shape.entrant)}."]
    if section.played:
        said.append(f"We still have {rounds_in_words(facts)}. You play {boards} more {noun}.")
    else:
        said.append(f"We play {rounds_in_words(facts)}. You play {boards} {noun}.")
    if shape.changes_partners:
        said.append("You change partners after every round, and each of you has your own score.")
    elif facts.winners == 2:
        said.append("NS and EW are ranked separately.")
    elif shape.matchpointed:
        said.append("All pairs are ranked together.")
    if facts.sit_outs:
        said.append(f"Some {shape.unit}s sit out; the cards say who, and when.")
    if movement.team_size > 4:
        said.append(EIGHTS_NUMBERING)
    if movement.pivot:
        said += ["In each team, call yourselves A, B, C and D.", *partners_by_stanza(movement)]
    return " ".join(said)


def _about_the_moves(section: Section) -> Iterator[str]:
    """Yield a paragraph for the start, one for each call, and one for the end of play."""
    moves = section.moves
    *calls, end = section.calls
    if moves.from_home:
        dealing = "" if section.duplicated else ", and shuffle and deal any boards that are on it"
        home = f"the table with your team's number{moves.other_homes}"
        start = [f"Start at {home}{dealing}. Then, to begin: {calls[0].move}"]
        calls[0] = calls[0]._replace(after=calls[0].after[1:])  # round 0's has just been said
    elif section.played:
        start = ["Please take your seats for the next round as the new cards show."]
    else:
        start = [starting_seats(moves, "on the cards")]
    if moves.players:
        start += rovers_in_words(moves.players)
    elif all(moves.home(each.ns) == each.table for each in moves.schedule.seatings):
        start.append("NS stay at their own tables throughout.")
    yield " ".join([*start, *circle_of_tables(moves)])
    yield from _calls_announced(calls)
    yield f"{end.when}: {end.text}"


def _calls_announced(calls: list[SpokenCall]) -> Iterator[str]:
    """Yield each different call once; or only the usual one, if there are too many to remember."""
    rounds: dict[str, list[int]] = defaultdict(list)
    for call in calls:
        rounds[call.move] += call.after
    rounds = {move: after for move, after in rounds.items() if after}
    if len(rounds) <= MOST_CALLS_ANNOUNCED:
        for move, after in rounds.items():
            yield f"After {numbered('round', after)}: {move}"
        return
    usual = max(rounds, key=lambda move: len(rounds[move]))
    when = "from round to round"
    if len(rounds[usual]) > 1:
        yield f"After {numbered('round', rounds[usual])}: {usual}"
        when = "after the other rounds"
    yield f"The move differs {when}: listen for the call, and follow the cards."


def _about_the_boards(section: Section) -> str:
    moves = section.moves
    if moves.swaps_half_way:
        return SWAP_HALF_WAY
    said = []
    if moves.sharing_varies:
        said.append("Some tables share boards; the cards say which, and when.")
    elif shared := section.shared[section.rounds[0]]:
        said.append(f"These tables share boards throughout: {sharers_in_words(shared)}.")
    if moves.partitions:
        said.append("Each copy of the boards keeps to its own part of the room.")
    route = boards_route(moves.route).sentences if moves.route else ()
    if 0 < len(route) <= MOST_CALLS_ANNOUNCED:
        said += ["This is how the boards move.", *route]
    elif section.stands:
        places = listed(stand_place(stand) for stand in section.stands)
        said.append(f"Boards rest on a stand {places}; never take them past one.")
    return " ".join(said)


def _about_the_times(session: PackSession) -> str:
    breaks = [slot for slot in session.slots if not slot.round]
    said = []
    for stanza, pause in zip(stanzas(session.slots), [*breaks, None], strict=True):
        said.append(_time_allowed(session, stanza))
        if pause and pause.end > pause.start:
            text = f"then we break for {count(pause.end - pause.start, 'minute')}"
            if session.has_start_time:
                text += f": please be seated again by {time_of(pause.end)}"
            said.append(text)
    return " ".join(map(sentence, said))


def _time_allowed(session: PackSession, stanza: list[Slot]) -> str:
    rounds = numbered("round", (slot.round or 0 for slot in stanza))
    minutes = stanza[-1].end - stanza[0].start
    time = stanza_times(stanza) if session.has_start_time else count(minutes, "minute")
    if len(stanza) == 1:
        return f"we allow {time} for {rounds}"
    per_round, left_over = divmod(minutes, len(stanza))
    about = "about " if left_over else ""
    return f"we allow {time} for {rounds}, {about}{count(per_round, 'minute')} a round"
