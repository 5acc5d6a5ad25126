"""A movement, or the answer to a request, as text."""

from dataclasses import replace

from movesmith._instructions import Instructions
from movesmith._layout import labelled, page, section, stacked, wrapped
from movesmith._schedule import schedule
from movesmith._summary import rounds_in_words, summary
from movesmith._verdict import finding_lines
from movesmith.catalogue.scorebridge import scorebridge_name
from movesmith.models.checker import check
from movesmith.models.facts import facts_of
from movesmith.models.movement import Movement
from movesmith.models.outcome import Outcome
from movesmith.models.request import Limits, Request, flags

SOURCES = {"catalogue": "from the catalogue", "search": "found by search"}


def movement_text(movement: Movement) -> str:
    return page(_movement(movement, []))


def outcome_text(outcome: Outcome) -> str:
    if outcome.movement and outcome.source:
        origin = [("Source", f"{SOURCES[outcome.source]}; passed by the checker")]
        return page(_movement(outcome.movement, origin), _alternatives(outcome))
    rows = [("In conflict", " ".join(outcome.conflict)), ("Assuming", "; ".join(outcome.assumed))]
    return page(
        wrapped(f"{outcome.status.capitalize()}. {outcome.reason}", indent=""),
        labelled(row for row in rows if row[1]),
    )


def _movement(movement: Movement, origin: list[tuple[str, str]]) -> list[str]:
    report = check(movement, Limits())
    facts = report.facts
    rows = [*origin, *summary(movement, facts)]
    if name := scorebridge_name(movement):
        rows.append(("Scorebridge", f'select "{name}"'))
    plain = facts.kind == "teams" and facts.tables == facts.entrants == movement.tables
    plain = plain and report.valid and not report.warnings and not facts.sit_outs
    return stacked(
        [
            [movement.name or f"A {movement.kind} movement", *labelled(rows)],
            section("Faults", finding_lines(report.faults)),
            Instructions(movement).lines() if plain else [],
            section("Schedule", schedule(movement)),
        ]
    )


def _alternatives(outcome: Outcome) -> list[str]:
    lines = []
    for number, (other, trade) in enumerate(
        zip(outcome.alternatives, outcome.trades, strict=True), 1
    ):
        lines += wrapped(
            f"{other.name}: {rounds_in_words(facts_of(other))}. {trade}", label=f"{number}. "
        )
        lines.append(f"     {command_for(other, outcome.request)}")
    return section("Alternatives", lines)


def command_for(movement: Movement, request: Request) -> str:
    """The command that makes this movement the first answer."""
    facts = facts_of(movement)
    lengths = facts.boards_per_round
    exact = replace(
        request,
        movement=movement.family,
        rounds=facts.rounds,
        boards=None,
        boards_per_round=lengths[0] if lengths[0] == lengths[-1] else (lengths[0], lengths[-1]),
        break_after=movement.breaks,
        max_shares=request.max_shares if movement.family else facts.max_shares,
    )
    source = "" if movement.family else " --source search"
    return f"movesmith design {' '.join(flags(exact).values())}{source}"
