"""An answer as the page keeps it: its movements in our own JSON, and the rest in its words."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from msgspec import Struct, field

import movesmith
from movesmith._text import answer, phrasing, revision, verdict
from movesmith._web.fields import Values, said, values_of
from movesmith.models.messages import Either, options_in, say
from movesmith.models.movement import Movement
from movesmith.models.results import Outcome
from movesmith.models.revision import Revision
from movesmith.models.words import capital

Document = dict[str, Any]
Facts = list[tuple[str, str]]


def document_of(movement: Movement) -> Document:
    document: Document = json.loads(movesmith.export(movement, "json").content)
    return document


def movement_in(document: Document) -> Movement:
    content = json.dumps(document, separators=(",", ":")).encode("ascii")
    return next(e.movement for e in movesmith.read_entries("saved", content=content) if e.movement)


class Suggestion(Struct, omit_defaults=True):
    """A movement that can be chosen."""

    movement: Document
    title: str
    remarks: list[str] = field(default_factory=list)  # the movement's, with boxes for flags
    trade: Facts = field(default_factory=list)  # what it gains and costs
    # Of one in a file.
    number: str = ""
    size: str = ""
    verdict: str = ""
    valid: bool = True
    # Of a repair or a re-plan.
    summary: str = ""
    changes: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    scoring: list[str] = field(default_factory=list)
    equally_small: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, movement: Movement, **about: Any) -> "Suggestion":
        remarks = _all_said(each.message for each in movement.remarks)
        return cls(document_of(movement), answer.title_of(movement), remarks, **about)

    def read(self) -> Movement:
        movement = movement_in(self.movement)
        # The first release's remarks end with some that are now read as the amendment.
        both = zip(movement.remarks, self.remarks, strict=False)
        worded = (replace(e, message=say("{}", Either(e.message, text))) for e, text in both)
        return replace(movement, remarks=tuple(worded))


class Nearby(Struct):
    """A request that works, where the one made does not."""

    request: Values
    change: str
    movement: str


class Reply(Struct, omit_defaults=True):
    proposals: list[Suggestion]
    status: str = "found"
    reason: str = ""
    warnings: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)
    grounds: Facts = field(default_factory=list)  # of the first choice, or of the refusal
    nearby: list[Nearby] = field(default_factory=list)
    wants_longer: bool = False
    tally: str = ""  # of a file's verdicts
    unread: list[str] = field(default_factory=list)


def _all_said(messages: Iterable[str]) -> list[str]:
    return [said(each) for each in messages]


def reply_to_design(outcome: Outcome) -> Reply:
    if not outcome.movement:
        nearby = [
            Nearby(
                values_of(each.request),
                capital(said(phrasing.limits_changed(outcome.request, each.request))),
                answer.in_brief(each.movement),
            )
            for each in outcome._alternatives
        ]
        return Reply(
            [],
            outcome.status,
            said(outcome.reason),
            grounds=[(name, said(text)) for name, text in answer.grounds(outcome)],
            nearby=nearby,
            wants_longer="time_limit" in options_in(outcome.reason),
        )
    others = (
        Suggestion.of(each.movement, trade=phrasing.gains_and_costs(each))
        for each in outcome._alternatives
    )
    return Reply(
        [Suggestion.of(outcome.movement), *others],
        warnings=_all_said(outcome.warnings),
        advice=_all_said(outcome.advice[len(outcome.warnings) :]),
        grounds=[(name, said(text)) for name, text in answer.origin(outcome)],
    )


def reply_to_check(entries: list[Any], reports: list[movesmith.Report]) -> Reply:
    """There is a report for each entry that has a movement."""
    proposals = [
        Suggestion.of(
            entry.movement,
            number=entry.number,
            size=verdict.size_in_words(report.facts),
            verdict=verdict.verdict_in_words(report),
            valid=report.valid,
        )
        for entry, report in zip((e for e in entries if e.movement), reports, strict=True)
    ]
    unread = [
        ": ".join(filter(None, (e.number and f"Entry {e.number}", e.name, said(e.reason))))
        for e in entries
        if not e.movement
    ]
    return Reply(proposals, tally=verdict.tally(reports), unread=unread)


def reply_to_revision(first: Revision) -> Reply:
    plans = [
        (first, "The first choice."),
        *((each.plan, each.trade) for each in first._other_plans),
    ]
    proposals = [
        Suggestion.of(
            plan.movement,
            summary=said(summary),
            changes=_all_said(plan.changes),
            notes=_all_said(revision.revision_notes(plan)),
            scoring=_all_said(plan.scoring),
            equally_small=_all_said(plan.equally_small),
        )
        for plan, summary in plans
        if plan.movement
    ]
    return Reply(proposals, first.status, said(first.reason))
