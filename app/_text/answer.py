"""A movement, or the answer to a request, as text."""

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
from movesmith.models.sessions import sessions_apart
from movesmith.models.shape import shape_of
from movesmith.models.words import numbered

SOURCES = {"catalogue": "from the catalogue", "search": "found by search"}
NOT_READ_AGAIN = "save this event as JSON, CSV or Excel: its text cannot be read again"
NOTHING_NEAR = "No nearby request was solved in the time allowed."


def text_of(answer: Movement | Outcome | Revision) -> str:
    if isinstance(answer, Movement):
        return _movement(answer)
    if isinstance(answer, Revision):
        return revision_text(answer) + (f"\n{text_of(answer.movement)}" if answer.movement else "")
    if not answer.movement:
        return refusal_text(answer) + nearest_text(answer)
    return _movement(answer.movement, answer)


def origin(outcome: Outcome) -> list[tuple[str, str]]:
    source = SOURCES[outcome.source or "search"]
    return [("Source", f"{source}; passed by the checker"), ("Best?", outcome.optimality)]


def grounds(outcome: Outcome) -> list[tuple[str, str]]:
    """Of a refusal."""
    rows = [
        ("In conflict", joined(outcome.conflict, ", ", " and ")),
        ("Assuming", joined(outcome.assumed, "; ")),
    ]
    return [row for row in rows if row[1]]


def title_of(movement: Movement) -> str:
    of_players = shape_of(movement).changes_partners
    return movement.name or ("An individual" if of_players else f"A {movement.kind} movement")


def in_brief(movement: Movement) -> str:
    return f"{movement.name}: {rounds_in_words(facts_of(movement))}."


def nearest_text(outcome: Outcome) -> str:
    """To follow a refusal."""
    lines = section("Nearest requests that work", _alternatives(outcome))
    return "\n" + page(labelled(grounds(outcome)), lines or [NOTHING_NEAR])


def _movement(movement: Movement, outcome: Outcome | None = None) -> str:
    """What to put out and to call comes first, and what can wait comes last."""
    facts = (report := check(movement, Limits())).facts
    warnings = outcome.warnings if outcome else [each.message for each in split_field(movement)]
    advice = outcome.advice[len(warnings) :] if outcome else ()
    about = details(movement, facts) + (origin(outcome) if outcome else [])
    about += [("To keep", NOT_READ_AGAIN)] * bool(beyond_plain_rounds(movement))
    return page(
        [title_of(movement), *paragraphs(warnings, "! "), *labelled(heading(movement, facts))],
        section("Faults", fault_lines(report.faults)),
        *(_by_session((outcome and outcome._in_full) or movement) if report.valid else ()),
        section("In the room", labelled(arrangements(movement, facts))),
        section("Alternatives", _alternatives(outcome) if outcome else []),
        section("Advice", paragraphs(advice)),
        section("Schedule", schedule(movement)),
        section("Details", labelled(about)),
    )


def _by_session(event: Movement) -> Iterator[list[str]]:
    yield paragraphs([EIGHTS_NUMBERING] * (event.team_size > 4))
    is_special = bool(event_rows(event) or byes_in_words(event)) or shape_of(event).changes_partners
    for number, each in enumerate(sessions_apart(as_pairs(event)), 1):
        if event.sessions > 1 and each.history == each.rounds:
            continue
        if event.sessions > 1:
            yield [f"For session {number}, whose rounds are counted from 1"]
        yield from _instructions(each, always=is_special)


def _instructions(movement: Movement, *, always: bool) -> Iterator[list[str]]:
    sections = sorted({seating.section for seating in movement.seatings})
    for number in sections:
        part = with_resting(
            moves_to_come(section_alone(movement, number), copies_named(movement) > 1)
        )
        if len(sections) > 1:
            copies = numbered("copy", part.copies, plural="copies")
            yield [f"For section {number}, on {copies} of the boards"]
        if movement.history == movement.rounds:
            continue
        if always or is_regular(part.schedule) or movement.family or part.played:
            yield section("Set-out", paragraphs(set_out_lines(part)))
            yield section("Calls", labelled((f"{c.when}:", c.text) for c in spoken_calls(part)))
            for title, rows, sentences in guides_for(part):
                yield section(title, paragraphs(sentences) + (grid(rows) if rows else []))


def _alternatives(outcome: Outcome) -> list[str]:
    lines = []
    offers = zip(outcome.alternatives, outcome.trades, outcome.commands, strict=True)
    for number, (other, trade, command) in enumerate(offers, 1):
        what = f"{in_brief(other)} {trade}" if outcome.movement else f"{trade} {in_brief(other)}"
        lines += [*wrapped(what, label=f"{number}. "), f"     {command}"]
    return lines
