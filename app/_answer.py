"""A movement, or the answer to a request, as text."""

from collections.abc import Iterable

from movesmith._findings import finding_lines
from movesmith._instructions import Instructions, section_alone
from movesmith._layout import grid, labelled, page, section, stacked, wrapped
from movesmith._schedule import schedule
from movesmith._summary import rounds_in_words, summary
from movesmith.catalogue.scorebridge import scorebridge_name
from movesmith.models.calls import is_regular
from movesmith.models.checker import check
from movesmith.models.facts import facts_of
from movesmith.models.limits import Limits
from movesmith.models.messages import joined
from movesmith.models.movement import Movement
from movesmith.models.outcome import Outcome
from movesmith.models.sharing import copies_named
from movesmith.models.words import numbered

SOURCES = {"catalogue": "from the catalogue", "search": "found by search"}
NOTHING_NEAR = "No nearby request was solved in the time allowed."


def movement_text(movement: Movement) -> str:
    return page(_movement(movement, []))


def outcome_text(outcome: Outcome) -> str:
    if not outcome.movement:
        return refusal_text(outcome) + nearest_text(outcome)
    return page(
        _movement(outcome.movement, origin(outcome)),
        section("Alternatives", _alternatives(outcome)),
        section("Advice", _paragraphs(outcome.advice)),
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


def refusal_text(outcome: Outcome) -> str:
    return page(
        wrapped(f"{outcome.status.capitalize()}. {outcome.reason}", indent=""),
        labelled(grounds(outcome)),
    )


def nearest_text(outcome: Outcome) -> str:
    """To follow a refusal."""
    lines = section("Nearest requests that work", _alternatives(outcome))
    return "\n" + page(lines or [NOTHING_NEAR])


def _movement(movement: Movement, first_rows: list[tuple[str, str]]) -> list[str]:
    report = check(movement, Limits())
    rows = [*first_rows, *summary(movement, report.facts)]
    if name := scorebridge_name(movement):
        rows.append(("Scorebridge", f'select "{name}"'))
    return stacked(
        [
            [title_of(movement), *labelled(rows)],
            section("Faults", finding_lines(report.faults)),
            *(_instructions(movement) if report.valid else ()),
            section("Schedule", schedule(movement)),
        ]
    )


def _instructions(movement: Movement) -> list[list[str]]:
    blocks = []
    sections = sorted({seating.section for seating in movement.seatings})
    for number in sections:
        part = Instructions(section_alone(movement, number), copies_named(movement) > 1)
        if len(sections) > 1:
            copies = numbered("copy", part.copies, plural="copies")
            blocks.append([f"For section {number}, on {copies} of the boards"])
        if is_regular(part.schedule):
            blocks += [
                section("Set-out", _paragraphs(part.set_out())),
                section("Calls", labelled((f"{call.when}:", call.text) for call in part.spoken)),
                *(
                    section(
                        each.title, grid(each.rows) if each.rows else _paragraphs(each.sentences)
                    )
                    for each in part.guides()
                ),
            ]
    return blocks


def _paragraphs(texts: Iterable[str]) -> list[str]:
    return [line for text in texts for line in wrapped(text)]


def _alternatives(outcome: Outcome) -> list[str]:
    lines = []
    offers = zip(outcome.alternatives, outcome.trades, outcome.commands, strict=True)
    for number, (other, trade, command) in enumerate(offers, 1):
        what = in_brief(other)
        lines += wrapped(
            f"{what} {trade}" if outcome.movement else f"{trade} {what}", label=f"{number}. "
        )
        lines.append(f"     {command}")
    return lines
