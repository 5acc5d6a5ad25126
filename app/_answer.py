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
from movesmith.models.request import Limits
from movesmith.models.words import listed, numbered

SOURCES = {"catalogue": "from the catalogue", "search": "found by search"}


def movement_text(movement: Movement) -> str:
    return page(_movement(movement, []))


def outcome_text(outcome: Outcome) -> str:
    if not (outcome.movement and outcome.source):
        return refusal_text(outcome) + nearest_text(outcome)
    origin = [
        ("Source", f"{SOURCES[outcome.source]}; passed by the checker"),
        ("Best?", outcome.optimality),
    ]
    return page(
        _movement(outcome.movement, origin),
        section("Alternatives", _alternatives(outcome)),
        section("Advice", [line for each in outcome.advice for line in wrapped(each)]),
    )


def refusal_text(outcome: Outcome) -> str:
    rows = [("In conflict", listed(outcome.conflict)), ("Assuming", "; ".join(outcome.assumed))]
    return page(
        wrapped(f"{outcome.status.capitalize()}. {outcome.reason}", indent=""),
        labelled(row for row in rows if row[1]),
    )


def nearest_text(outcome: Outcome) -> str:
    """To follow a refusal."""
    lines = section("Nearest requests that work", _alternatives(outcome))
    return "\n" + page(lines or ["No nearby request was solved in the time allowed."])


def _movement(movement: Movement, origin: list[tuple[str, str]]) -> list[str]:
    report = check(movement, Limits())
    rows = [*origin, *summary(movement, report.facts)]
    if name := scorebridge_name(movement):
        rows.append(("Scorebridge", f'select "{name}"'))
    return stacked(
        [
            [movement.name or f"A {movement.kind} movement", *labelled(rows)],
            section("Faults", finding_lines(report.faults)),
            *(_instructions(movement) if report.valid else ()),
            section("Schedule", schedule(movement)),
        ]
    )


def _instructions(movement: Movement) -> list[list[str]]:
    blocks = []
    sections = sorted({seating.section for seating in movement.seatings})
    for number in sections:
        part = movement
        if len(sections) > 1:
            part = _section_alone(movement, number)
            copies = numbered("copy", (s.copy for s in movement.seatings if s.section == number))
            blocks.append(
                [f"For section {number}, on {copies.replace('copys', 'copies')} of the boards"]
            )
        blocks += [Instructions(part).lines()] if _is_regular(part) else []
    return blocks


def _section_alone(movement: Movement, number: int) -> Movement:
    below = min(each.copy for each in movement.seatings if each.section == number) - 1
    return replace(
        movement,
        entrants=tuple(replace(e, section=1) for e in movement.entrants if e.section == number),
        seatings=tuple(
            replace(s, section=1, copy=s.copy - below)
            for s in movement.seatings
            if s.section == number
        ),
        set_out=tuple(
            replace(p, section=1, copy=max(p.copy - below, 1))
            for p in movement.set_out
            if p.section == number
        ),
    )


def _is_regular(movement: Movement) -> bool:
    """Calls can be given only where every round seats the whole field, but for a half table."""
    playing = len(movement.entrants) // (1 if movement.kind == "teams" else 2)
    rounds = [movement.in_round(number) for number in range(1, movement.rounds + 1)]
    homes = movement.kind == "pairs" or movement.tables == movement.entrants[-1].number == playing
    held = {(s.first_board, s.copy) for s in movement.seatings}
    set_out = all((each.first_board, each.copy) in held for each in movement.set_out)
    return homes and set_out and all(len(each) == playing for each in rounds)


def _alternatives(outcome: Outcome) -> list[str]:
    lines = []
    offers = zip(outcome.alternatives, outcome.trades, outcome.commands, strict=True)
    for number, (other, trade, command) in enumerate(offers, 1):
        what = f"{other.name}: {rounds_in_words(facts_of(other))}."
        lines += wrapped(
            f"{what} {trade}" if outcome.movement else f"{trade} {what}", label=f"{number}. "
        )
        lines.append(f"     {command}")
    return lines
