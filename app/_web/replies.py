"""Turn an answer into a reply: its movements in our own JSON, and the rest in the page's words.

These records are part of the data folder's format.
"""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from msgspec import Struct, field

import movesmith
from movesmith._text import answer, phrasing, revision, verdict
from movesmith._web.fields import Values, page_text
from movesmith._web.forms import values_of
from movesmith._web.saved_reading import SavedReading, SavedTrace
from movesmith.models.messages import Either, options_in, say
from movesmith.models.movement import Finding, Movement
from movesmith.models.reading import Reading
from movesmith.models.results import Outcome
from movesmith.models.revision import Revision
from movesmith.models.words import capital

SUPPLIES = "max_boards", "copies"  # which an alternative may need more of
NO_VERDICT = "no verdict"  # the status of a check that found no movement

Document = dict[str, Any]  # a movement, as our JSON has it
Facts = list[tuple[str, str]]  # each with its heading


def document_of(movement: Movement) -> Document:
    document: Document = json.loads(movesmith.export(movement, "json").content)
    return document


def movement_in(document: Document) -> Movement:
    content = json.dumps(document, separators=(",", ":")).encode("ascii")
    entries = movesmith.read_entries("saved", content=content)
    return next(entry.movement for entry in entries if entry.movement)


class Proposal(Struct, omit_defaults=True):
    """A Proposal is a movement that can be chosen, with what is to be said about it."""

    movement: Document
    title: str
    remarks: list[str] = field(default_factory=list)  # the movement's, with boxes for flags
    read_from: list[str] = field(default_factory=list)  # the remarks that JSON does not keep
    trade: Facts = field(default_factory=list)  # its gains and costs; older ones have labels
    supplies: Values = field(default_factory=dict)  # the box and the copies that it is for
    # These are for a movement in a file.
    number: str = ""
    size: str = ""
    verdict: str = ""
    valid: bool = True
    trace: SavedTrace | None = None
    # These are for a repair or a re-plan.
    summary: str = ""
    changes: list[str] = field(default_factory=list)
    for_the_director: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    claim: str = ""  # what is proved of it
    costs: list[str] = field(default_factory=list)
    scoring: list[str] = field(default_factory=list)
    equally_small: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, movement: Movement, **about: Any) -> "Proposal":
        remarks = _page_texts(each.message for each in movement.remarks if each.rule != "read")
        read_from = _page_texts(each.message for each in movement.remarks if each.rule == "read")
        return cls(document_of(movement), answer.title_of(movement), remarks, read_from, **about)

    def read(self) -> Movement:
        """Return the movement. Each remark has one wording for files, and one for the page."""
        movement = movement_in(self.movement)
        # The first release's remarks end with some that are now read as the amendment.
        remarks = tuple(
            replace(remark, message=say("{}", Either(remark.message, on_page)))
            for remark, on_page in zip(movement.remarks, self.remarks, strict=False)
        )
        read_from = (Finding(rule="read", message=each) for each in self.read_from)
        return replace(movement, remarks=(*remarks, *read_from))


class NearestRequest(Struct):
    """This is a request that works, where the one that was made does not."""

    request: Values
    change: str
    movement: str


class Reply(Struct, omit_defaults=True):
    """A Reply is the answer to any question. It has proposals, or the reason why none will do."""

    proposals: list[Proposal]
    status: str = "found"
    reason: str = ""
    warnings: list[str] = field(default_factory=list)
    remedied: int | None = None  # the index of the warning that the first alternative would end
    advice: list[str] = field(default_factory=list)
    grounds: Facts = field(default_factory=list)  # of the first choice, or of the refusal
    nearby: list[NearestRequest] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # wishes for a number that there is not
    # Each number that changed hands for a wish, with the one that its holder had without it.
    exchanged: dict[str, str] = field(default_factory=dict)
    over_limit: list[str] = field(default_factory=list)  # in the closest movement, if it has one
    ways_out: list[str] = field(default_factory=list)  # the options that a re-plan's refusal names
    wants_longer: bool = False  # the search ran out of time
    tally: str = ""  # of a file's verdicts
    reading: SavedReading | None = None  # of a file
    # A reply that has no `reading` lists here the parts of a file that were not checked.
    unread: list[str] = field(default_factory=list)


def _page_texts(messages: Iterable[str]) -> list[str]:
    return [page_text(each) for each in messages]


def reply_to_design(outcome: Outcome) -> Reply:
    if not outcome.movement:
        nearby = [
            NearestRequest(
                values_of(each.request),
                capital(page_text(phrasing.limits_changed(outcome.request, each.request))),
                answer.in_brief(each.movement),
            )
            for each in outcome._alternatives
            if not each.excesses
        ]
        closest = []
        if outcome.closest:
            closest.append(Proposal.of(outcome.closest, trade=[("", page_text(outcome.trades[0]))]))
        return Reply(
            closest,
            outcome.status,
            page_text(outcome.reason),
            grounds=[(name, page_text(text)) for name, text in answer.grounds(outcome)],
            nearby=nearby,
            over_limit=_page_texts(each.message for each in outcome.over_limit),
            wants_longer="time_limit" in options_in(outcome.reason),
        )
    others = (
        Proposal.of(
            each.movement,
            trade=[("", page_text(phrasing.trade(outcome.request, each)))],
            supplies={n: text for n, text in values_of(each.request).items() if n in SUPPLIES},
        )
        for each in outcome._alternatives
    )
    return Reply(
        [Proposal.of(outcome.movement), *others],
        warnings=_page_texts(outcome.warnings),
        remedied=_first_remedied(outcome),
        advice=_page_texts(outcome.advice[len(outcome.warnings) :]),
        grounds=[(name, page_text(text)) for name, text in answer.origin(outcome)],
    )


def _first_remedied(outcome: Outcome) -> int | None:
    remedies = (at for at, each in enumerate(outcome.warnings) if each == outcome._first_remedy)
    return next(remedies, None)


def reply_to_check(reading: Reading, reports: list[movesmith.Report]) -> Reply:
    """Return the reply for a file, given a report for each of its entries that has a movement."""
    readable = [(entry, entry.movement) for entry in reading.entries if entry.movement]
    proposals = [
        Proposal.of(
            movement,
            number=entry.number,
            size=verdict.size_in_words(report.facts),
            verdict=page_text(verdict.verdict_in_words(report)),
            valid=report.valid,
            trace=SavedTrace.of(entry.trace),
        )
        for (entry, movement), report in zip(readable, reports, strict=True)
    ]
    status = "found" if proposals else NO_VERDICT
    return Reply(proposals, status, tally=verdict.tally(reports), reading=SavedReading.of(reading))


def reply_to_revision(first: Revision) -> Reply:
    plans = [
        (first, "The first choice."),
        *((each.plan, each.trade) for each in first._other_plans),
    ]
    proposals = [
        Proposal.of(
            plan.movement,
            summary=page_text(summary),
            changes=_page_texts(revision.said_aloud(plan)),
            for_the_director=_page_texts(plan._for_the_director),
            costs=_page_texts(plan.costs if plan._is_plan else ()),
            notes=_page_texts(revision.revision_notes(plan)),
            claim=page_text(plan.optimality),
            scoring=_page_texts(plan.scoring),
            equally_small=_page_texts(plan.equally_small),
        )
        for plan, summary in plans
        if plan.movement
    ]
    return Reply(
        proposals, first.status, page_text(first.reason), ways_out=options_in(first.reason)
    )
