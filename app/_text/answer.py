"""A movement, or the answer to a request, as text."""

from collections.abc import Iterable, Iterator

from movesmith._text.guides import guides_for
from movesmith._text.layout import grid, labelled, page, section, stacked, wrapped
from movesmith._text.moves import Moves
from movesmith._text.schedule import schedule
from movesmith._text.set_out import set_out_lines
from movesmith._text.spoken import calls_spoken
from movesmith._text.summary import rounds_in_words, scorer_rows, summary
from movesmith._text.verdict import fault_lines
from movesmith.models.calls import is_regular
from movesmith.models.check.checker import check
from movesmith.models.check.facts import facts_of
from movesmith.models.check.sharing import copies_named
from movesmith.models.limits import Limits
from movesmith.models.messages import joined
from movesmith.models.movement import Movement, has_sections
from movesmith.models.results import Outcome, Revision
from movesmith.models.sections import section_alone
from movesmith.models.words import numbered

SOURCES = {"catalogue": "from the catalogue", "search": "found by search"}
NOTHING_NEAR = "No nearby request was solved in the time allowed."


def text_of(answer: Movement | Outcome | Revision) -> str:
    if isinstance(answer, Movement):
        return page(_movement(answer, []))
    if isinstance(answer, Revision):
        return revision_text(answer) + (f"\n{text_of(answer.movement)}" if answer.movement else "")
    if not answer.movement:
        return refusal_text(answer) + nearest_text(answer)
    return page(
        _movement(answer.movement, origin(answer)),
        section("Alternatives", _alternatives(answer)),
        section("Advice", _paragraphs(answer.advice)),
    )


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
    return movement.name or f"A {movement.kind} movement"


def in_brief(movement: Movement) -> str:
    return f"{movement.name}: {rounds_in_words(facts_of(movement))}."


def refusal_text(refusal: Outcome | Revision) -> str:
    return page(wrapped(f"{refusal.status.capitalize()}. {refusal.reason}", indent=""))


def nearest_text(outcome: Outcome) -> str:
    """To follow a refusal."""
    lines = section("Nearest requests that work", _alternatives(outcome))
    return "\n" + page(labelled(grounds(outcome)), lines or [NOTHING_NEAR])


def _movement(movement: Movement, first_rows: list[tuple[str, str]]) -> list[str]:
    report = check(movement, Limits())
    rows = [*first_rows, *summary(movement, report.facts), *scorer_rows(movement)]
    return stacked(
        [
            [title_of(movement), *labelled(rows)],
            section("Faults", fault_lines(report.faults)),
            *(_instructions(movement) if report.valid else ()),
            section("Schedule", schedule(movement)),
        ]
    )


def _instructions(movement: Movement) -> Iterator[list[str]]:
    sections = sorted({seating.section for seating in movement.seatings})
    for number in sections:
        part = Moves(section_alone(movement, number), copies_named(movement) > 1)
        if len(sections) > 1:
            copies = numbered("copy", part.copies, plural="copies")
            yield [f"For section {number}, on {copies} of the boards"]
        if is_regular(part.schedule):
            yield section("Set-out", _paragraphs(set_out_lines(part)))
            yield section("Calls", labelled((f"{c.when}:", c.text) for c in calls_spoken(part)))
            for title, rows, sentences in guides_for(part):
                yield section(title, grid(rows) if rows else _paragraphs(sentences))


def _paragraphs(texts: Iterable[str], label: str = "") -> list[str]:
    return [line for text in texts for line in wrapped(text, label=label)]


def _alternatives(outcome: Outcome) -> list[str]:
    lines = []
    offers = zip(outcome.alternatives, outcome.trades, outcome.commands, strict=True)
    for number, (other, trade, command) in enumerate(offers, 1):
        what = f"{in_brief(other)} {trade}" if outcome.movement else f"{trade} {in_brief(other)}"
        lines += [*wrapped(what, label=f"{number}. "), f"     {command}"]
    return lines


def revision_notes(revision: Revision) -> list[str]:
    """Which cards are to be printed again, and what is proved."""
    several = bool(revision.movement and has_sections(revision.movement))
    cards = [
        f"New cards are needed for {f'section {number}, ' * several}"
        f"{numbered('table', (table for each, table in revision.new_cards if each == number))}."
        for number in sorted({each for each, _ in revision.new_cards})
    ]
    return [*cards, revision.optimality]


def revision_text(revision: Revision) -> str:
    """What changed, to go before the movement itself."""
    if not revision.movement:
        return refusal_text(revision)
    heading = "Changes" if revision.changes else "No change"
    return page(
        [heading, *_paragraphs(revision.changes, "- "), *_paragraphs(revision_notes(revision))],
        section("Equally small: check which was meant", _paragraphs(revision.equally_small, "- ")),
    )
