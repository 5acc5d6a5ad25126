"""Lay out the set-out, the calls and the routes: for the text, and as a file by themselves."""

from collections.abc import Iterator
from dataclasses import replace

from movesmith._text.briefing import Briefing
from movesmith._text.call_words import spoken_calls
from movesmith._text.guides import guides_for
from movesmith._text.layout import grid, labelled, page, paragraphs, section
from movesmith._text.schedule import schedule
from movesmith._text.set_out import set_out_lines
from movesmith.formats.calls import phrases
from movesmith.models.check.checker import ALLOWED_BY_FAMILY
from movesmith.models.check.sharing import copies_named
from movesmith.models.errors import InputError
from movesmith.models.movement import Movement, session_rounds, with_changes
from movesmith.models.sections import section_alone
from movesmith.models.sessions import split_into_sessions
from movesmith.models.words import sentence


def instruction_blocks(event: Movement) -> Iterator[list[str]]:
    """Yield the blocks of instructions for each section of each session that is not yet over."""
    for number, session in enumerate(split_into_sessions(event), 1):
        if session.history == session.rounds:
            continue
        if event.sessions > 1:
            yield [phrases.SESSION(number=number)]
        sections = sorted({seating.section for seating in session.seatings})
        for each in sections:
            alone = session if sections == [1] else section_alone(session, each)
            if alone.history == alone.rounds:
                continue
            if sections != [1]:
                yield [phrases.SECTION(number=each)]
            duplicated = copies_named(session) > 1
            yield from _blocks(Briefing.of(alone, has_cards=False, duplicated=duplicated), number)


def _blocks(briefing: Briefing, session: int) -> Iterator[list[str]]:
    yield section(phrases.SET_OUT(), paragraphs(set_out_lines(briefing, session)))
    calls = ((f"{call.when}:", call.text) for call in spoken_calls(briefing))
    yield section(phrases.CALLS(), labelled(calls))
    for title, rows, sentences in guides_for(briefing):
        yield section(title, paragraphs(sentences) + (grid(rows) if rows else []))


def calls_text(movement: Movement) -> str:
    """Return a file of calls. It is read back first, so it never gives other seatings."""
    from movesmith.formats.calls.grammar import TextLine
    from movesmith.formats.calls.names import fitting_name
    from movesmith.formats.calls.reader import read
    from movesmith.formats.hints import Hints

    if movement.history == movement.rounds:
        raise InputError("every round has been played, so nothing is left to call. Write CSV.")
    seated = with_changes(movement, entrants=())
    text = page(
        [*filter(None, [fitting_name(seated)]), *paragraphs(map(sentence, _heading(seated)))],
        *instruction_blocks(movement),
        section(phrases.ROUNDS_PLAYED, _rounds_played(movement)),
    )
    lines = [TextLine(*each) for each in enumerate(text.split("\n"), 1)]
    results, _ = read(lines, Hints())
    if [each.seatings for each in results if isinstance(each, Movement)] != [movement.seatings]:
        raise InputError("this movement is too irregular to be given by calls. Write CSV or JSON.")
    return text


def _heading(movement: Movement) -> list[str]:
    """Return what the calls cannot show of the event."""
    entrants = phrases.TEAMS_OF_EIGHT if movement.team_size > 4 else movement.shape.plural
    said = [phrases.CALLS_FOR(number=len(movement.entrants), entrants=entrants)]
    if movement.winners == 2:
        said.append(phrases.TWO_WINNERS())
    sections = {each.section for each in movement.seatings}
    if sections != {1}:
        said.append(phrases.IN_SECTIONS(sections=sections))
    if movement.sessions > 1:
        said.append(phrases.IN_SESSIONS(number=movement.sessions))
    if movement.event.crossover:
        said.append(phrases.CROSSOVER())
    if movement.meetings > 1:
        said.append(phrases.MEETINGS(times=movement.meetings))
    if movement.family and movement.family in ALLOWED_BY_FAMILY:
        said.append(phrases.REMATCHES(family=movement.family.capitalize()))
    last_rounds = {rounds[-1] for rounds in session_rounds(movement).values()}
    if breaks := last_rounds.intersection(movement.breaks):  # which no call comes after
        said.append(phrases.LAST_BREAKS(rounds=breaks))
    return said


def _rounds_played(movement: Movement) -> list[str]:
    """List the rounds before a re-plan, without which the file would be only part of the event."""
    played = tuple(each for each in movement.seatings if each.round <= movement.history)
    if not played:
        return []
    last = played[-1].round
    breaks = tuple(after for after in movement.breaks if after <= last)
    return schedule(replace(movement, seatings=played, breaks=breaks, history=last))
