"""Lay out a movement, or the whole answer to a request, as the text that the terminal shows."""

from collections.abc import Iterator

from movesmith._text.call_words import spoken_calls
from movesmith._text.event_words import EIGHTS_NUMBERING, byes_in_words, event_rows
from movesmith._text.guides import guides_for
from movesmith._text.layout import grid, labelled, page, paragraphs, section, wrapped
from movesmith._text.moves import moves_to_come, with_resting
from movesmith._text.phrasing import refusal_text
from movesmith._text.revision import revision_text
from movesmith._text.schedule import schedule
from movesmith._text.set_out import set_out_lines
from movesmith._text.summary import arrangements, details, heading, rounds_in_words
from movesmith._text.verdict import fault_lines
from movesmith.formats.registry import beyond_plain_rounds
from movesmith.models.as_on_cards import as_pairs
from movesmith.models.calls import is_regular
from movesmith.models.check.checker import check
from movesmith.models.check.facts import facts_of
from movesmith.models.check.sharing import copies_named
from movesmith.models.check.warnings import split_field
from movesmith.models.limits import Limits
from movesmith.models.messages import joined
from movesmith.models.movement import Movement
from movesmith.models.results import Outcome
from movesmith.models.revision import Revision
from movesmith.models.sections import section_alone
from movesmith.models.sessions import split_into_sessions
from movesmith.models.words import numbered

SOURCES = {"catalogue": "from the catalogue", "search": "found by search"}
NOT_READ_AGAIN = "save this event as JSON, CSV or Excel: its text cannot be read again"
NOTHING_NEAR = "No nearby request was solved in the time allowed."


def text_of(answer: Movement | Outcome | Revision) -> str:
    """Return the whole text for a movement, a design or a revision."""
    if isinstance(answer, Movement):
        return _movement(answer)
    if isinstance(answer, Revision):
        if not answer.movement:
            return revision_text(answer)
        return f"{revision_text(answer)}\n{_movement(answer.movement)}"
    if not answer.movement:
        return refusal_text(answer) + nearest_text(answer)
    return _movement(answer.movement, answer)


def origin(outcome: Outcome) -> list[tuple[str, str]]:
    """Return labelled rows on where the movement is from, why it is first, and what is proved."""
    return [
        ("Source", f"{SOURCES[outcome.source or 'search']}; passed by the checker"),
        ("Why first?", outcome.why_first),
        ("Best?", outcome.optimality),
    ]


def grounds(outcome: Outcome) -> list[tuple[str, str]]:
    """Return labelled rows on what a refusal rests on."""
    rows = [
        ("In conflict", joined(outcome.conflict, ", ", " and ")),
        ("Assuming", joined(outcome.assumed, "; ")),
    ]
    return [(label, text) for label, text in rows if text]


def title_of(movement: Movement) -> str:
    """Return the movement's name, or else what kind it is."""
    if movement.name:
        return movement.name
    return "An individual" if movement.shape.changes_partners else f"A {movement.kind} movement"


def in_brief(movement: Movement) -> str:
    """Return the movement's name and its rounds, in one sentence."""
    return f"{movement.name}: {rounds_in_words(facts_of(movement))}."


def nearest_text(outcome: Outcome) -> str:
    """Return what follows a refusal: its grounds, and the nearest requests that work."""
    lines = section("Nearest requests that work", _alternatives(outcome))
    return "\n" + page(labelled(grounds(outcome)), lines or [NOTHING_NEAR])


def _movement(movement: Movement, outcome: Outcome | None = None) -> str:
    """Return a movement's text. What to put out and call comes first, and what can wait last."""
    report = check(movement, Limits())
    facts = report.facts
    about = details(movement, facts)
    if outcome:
        warnings, advice = outcome.warnings, outcome.advice[len(outcome.warnings) :]
        alternatives, in_full = _alternatives(outcome), outcome._in_full or movement
        about += origin(outcome)
    else:
        warnings, advice = tuple(each.message for each in split_field(movement)), ()
        alternatives, in_full = [], movement
    if beyond_plain_rounds(movement):
        about.append(("To keep", NOT_READ_AGAIN))
    instructions = list(_instructions_by_session(in_full)) if report.valid else []
    return page(
        [title_of(movement), *paragraphs(warnings, "! "), *labelled(heading(movement, facts))],
        section("Faults", fault_lines(report.faults)),
        *instructions,
        section("In the room", labelled(arrangements(movement, facts))),
        section("Alternatives", alternatives),
        section("Advice", paragraphs(advice)),
        section("Schedule", schedule(movement)),
        section("Details", labelled(about)),
    )


def _instructions_by_session(event: Movement) -> Iterator[list[str]]:
    """Yield the blocks of instructions for each session that is still to be finished."""
    if event.team_size > 4:
        yield paragraphs([EIGHTS_NUMBERING])
    is_special = bool(event_rows(event) or byes_in_words(event)) or event.shape.changes_partners
    for number, session in enumerate(split_into_sessions(as_pairs(event)), 1):
        if event.sessions > 1:
            if session.history == session.rounds:
                continue
            yield [f"For session {number}, whose rounds are counted from 1"]
        yield from _instructions_by_section(session, always=is_special)


def _instructions_by_section(movement: Movement, *, always: bool) -> Iterator[list[str]]:
    """Yield each section's set-out, calls and guides.

    Unless `always`, an irregular movement from no family has none, and is left to its schedule.
    """
    sections = sorted({seating.section for seating in movement.seatings})
    has_copies = copies_named(movement) > 1
    for number in sections:
        part = with_resting(moves_to_come(section_alone(movement, number), has_copies))
        if len(sections) > 1:
            copies = numbered("copy", part.copies, plural="copies")
            yield [f"For section {number}, on {copies} of the boards"]
        if movement.history == movement.rounds:
            continue
        if always or is_regular(part.schedule) or movement.family or part.played:
            yield section("Set-out", paragraphs(set_out_lines(part)))
            calls = ((f"{call.when}:", call.text) for call in spoken_calls(part))
            yield section("Calls", labelled(calls))
            for title, rows, sentences in guides_for(part):
                yield section(title, paragraphs(sentences) + (grid(rows) if rows else []))


def _alternatives(outcome: Outcome) -> list[str]:
    """Return the numbered alternatives, or nearest requests, each above its command."""
    lines = []
    offers = zip(outcome.alternatives, outcome.trades, outcome.commands, strict=True)
    for number, (other, trade, command) in enumerate(offers, 1):
        what = f"{in_brief(other)} {trade}" if outcome.movement else f"{trade} {in_brief(other)}"
        lines += [*wrapped(what, label=f"{number}. "), f"     {command}"]
    return lines
