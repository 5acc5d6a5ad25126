"""What the director says before play. It is made of the calls, so it cannot contradict them."""

from collections import defaultdict
from collections.abc import Iterator

from movesmith._pack.section import Section
from movesmith._pack.session import PackSession
from movesmith._pack.timetable import stanza_times, stanzas
from movesmith._text.event_words import EIGHTS_NUMBERING, SWAP_HALF_WAY, partners_by_stanza
from movesmith._text.guides import boards_route
from movesmith._text.player_words import rovers_in_words
from movesmith._text.set_out import circle, starting_seats
from movesmith._text.sharing import sharers_in_words
from movesmith._text.summary import rounds_in_words
from movesmith.models.check.facts import facts_of
from movesmith.models.clock import time_of
from movesmith.models.shape import shape_of
from movesmith.models.words import count, listed, numbered, sentence

MOST_CALLS_ANNOUNCED = 4  # different ones; nobody remembers more


def announcement(event: PackSession) -> list[str]:
    """Paragraphs to read out."""
    named = event.title != event.movement_name
    welcome = listed([event.title] * named + [event.club] * bool(event.club), "at")
    again = any(section.played for section in event.sections)
    greeting = f"Welcome to {welcome}." if welcome else "Welcome."
    first_words = "The movement has changed." if again else greeting
    paragraphs = [f"{first_words} We are playing this movement: {event.movement_name}."]
    paragraphs += [" ".join(event.changes)] * bool(again and event.changes)
    for section in event.sections:
        first, *rest = filter(None, (_field(section), *_moves(section), _boards(section)))
        paragraphs += [f"{section.label}. {first}" if section.label else first, *rest]
    players = (
        "Carry your own card: it gives your table, your seat and your partner in each round. "
        "Before you take out your hands, North checks all four numbers, and the boards, against "
        "the card on the table."
    )
    return [
        *paragraphs,
        _times(event),
        players
        if event.sections[0].moves.players
        else "Each table has a card. Before you take out your hands, North checks the pairs and "
        "the boards against it. The card also says where everybody, and the boards, go next.",
    ]


def _field(section: Section) -> str:
    movement = (
        section.entered
        if section.entered.team_size > 4
        else section.moves.players or section.moves.schedule
    )
    facts = facts_of(movement)
    boards = listed(sorted({facts.fewest_boards_played, facts.boards_played}), "to")
    more = "more " if section.played else ""
    said = [
        f"There are {count(facts.entrants, shape_of(facts).entrant)}.",
        f"We {'still have' if section.played else 'play'} {rounds_in_words(facts)}.",
        f"You play {boards} {more}{'board' if facts.boards_played == 1 else 'boards'}.",
    ]
    if shape_of(facts).changes_partners:
        said.append("You change partners after every round, and each of you has your own score.")
    elif shape_of(facts).matchpointed:
        two = "NS and EW are ranked separately."
        said.append(two if facts.winners == 2 else "All pairs are ranked together.")
    if facts.sit_outs:
        said.append(f"Some {shape_of(facts).unit}s sit out; the cards say who, and when.")
    said += [EIGHTS_NUMBERING] * (movement.team_size > 4)
    if movement.pivot:
        said += ["In each team, call yourselves A, B, C and D.", *partners_by_stanza(movement)]
    return " ".join(said)


def _moves(section: Section) -> Iterator[str]:
    moves = section.moves
    *calls, end = section.calls
    start = "Please take your seats for the next round as the new cards show."
    if moves.from_home:
        dealing = "" if section.duplicated else ", and shuffle and deal any boards that are on it"
        first = calls[0]
        home = f"the table with your team's number{moves.other_homes}"
        start = f"Start at {home}{dealing}. Then, to begin: {first.move}"
        calls[0] = first._replace(after=first.after[1:])
    elif not section.played:
        start = starting_seats(moves, "on the cards")
    staying = all(moves.home(each.ns) == each.table for each in moves.schedule.seatings)
    stay = ["NS stay at their own tables throughout."] * staying
    stay = rovers_in_words(moves.players) if moves.players else stay
    yield " ".join([start, *stay, *circle(moves)])
    rounds: dict[str, list[int]] = defaultdict(list)
    for call in calls:
        rounds[call.move] += call.after
    said = {text: after for text, after in rounds.items() if after}
    if too_many := len(said) > MOST_CALLS_ANNOUNCED:
        usual = max(said, key=lambda text: len(said[text]))
        said = {usual: said[usual]} if len(said[usual]) > 1 else {}
    yield from (f"After {numbered('round', after)}: {text}" for text, after in said.items())
    if too_many:
        differs = "after the other rounds" if said else "from round to round"
        yield f"The move differs {differs}: listen for the call, and follow the cards."
    yield f"{end.when}: {end.text}"


def _boards(section: Section) -> str:
    said = []
    if section.moves.swaps_half_way:
        return SWAP_HALF_WAY
    if section.moves.sharing_varies:
        said.append("some tables share boards; the cards say which, and when")
    elif shared := section.shared[section.rounds[0]]:
        said.append(f"these tables share boards throughout: {sharers_in_words(shared)}")
    if section.moves.partitions:
        said.append("each copy of the boards keeps to its own part of the room")
    route = boards_route(legs).sentences if (legs := section.moves.route) else ()
    if 0 < len(route) <= MOST_CALLS_ANNOUNCED:
        return " ".join([*map(sentence, said), "This is how the boards move.", *route])
    if section.stands:
        places = listed(stand.place for stand in section.stands)
        said.append(f"boards rest on a stand {places}; never take them past one")
    return " ".join(map(sentence, said))


def _times(event: PackSession) -> str:
    parts = stanzas(event.slots)
    pauses = [slot for slot in event.slots if not slot.round]
    said = []
    for stanza, pause in zip(parts, [*pauses, None], strict=True):
        rounds = numbered("round", (slot.round or 0 for slot in stanza))
        minutes = stanza[-1].end - stanza[0].start
        when = stanza_times(stanza) if event.on_the_clock else count(minutes, "minute")
        each, over = divmod(minutes, len(stanza))
        pace = f", {'about ' * bool(over)}{count(each, 'minute')} a round" * (len(stanza) > 1)
        said.append(f"we allow {when} for {rounds}{pace}")
        if pause and pause.end > pause.start:
            back = f": please be seated again by {time_of(pause.end)}" if event.on_the_clock else ""
            said.append(f"then we break for {count(pause.end - pause.start, 'minute')}{back}")
    return " ".join(map(sentence, said))
