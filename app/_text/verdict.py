"""This module gives the checker's verdicts as text for a person, and as JSON for a program."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Literal, NamedTuple

from movesmith._text.layout import labelled, page, section, wrapped
from movesmith._text.summary import rounds_in_words, summary
from movesmith._text.what_was_read import movement_rows, trace_rows
from movesmith.models.check.checker import Report
from movesmith.models.check.facts import Facts
from movesmith.models.messages import as_sentence, joined
from movesmith.models.movement import Finding, Movement
from movesmith.models.shape import shape_of
from movesmith.models.words import count, listed, numbered

if TYPE_CHECKING:
    from movesmith.models.reading import Trace

Result = Literal["valid", "not valid", "no verdict"]

MOST_IN_FULL = 3  # movements; more are shown a line each
MOST_SHOWN = 12  # findings under one rule, before they are summed up
MOST_SHOWN_IN_LIST = 2  # likewise, where each movement has a line
SECOND_OPINIONS = {
    None: "",
    True: ". The CP-SAT solver accepts the schedule",
    False: ". The CP-SAT solver rejects the schedule",
}


class Verdict(NamedTuple):
    """A Verdict is the checker's report on one movement, with where that was read from."""

    file: str
    entry: str
    where: str  # such as 'cards.txt, entry 2'
    movement: Movement
    report: Report


class Unchecked(NamedTuple):
    """An Unchecked is a file, or a part of one, that gave no movement and so has no verdict."""

    file: str
    entry: str  # empty for a whole file, and for a part that is passed over
    where: str
    name: str
    reason: str
    is_passed_over: bool = False  # It is known to hold no movement, so nothing is lost.
    trace: "Trace | None" = None

    @property
    def understood(self) -> list[tuple[str, str]]:
        """These are labelled rows on whatever was understood of it."""
        return trace_rows(self.trace) if self.trace else []


def result_of(verdicts: Sequence[Verdict], unchecked: Sequence[Unchecked]) -> Result:
    """Return the result of them all, which is "valid" only if everything was read and is valid."""
    if not verdicts or not all(each.is_passed_over for each in unchecked):
        return "no verdict"
    return "valid" if all(each.report.valid for each in verdicts) else "not valid"


def verdicts_json(verdicts: Sequence[Verdict], unchecked: Sequence[Unchecked]) -> str:
    """Return what `verify --format json` prints."""
    from movesmith.formats.own.own_json import dumps, report_data

    movements = [
        report_data(each.report)
        | {"verdict": verdict_in_words(each.report), "file": each.file, "entry": each.entry}
        for each in verdicts
    ]
    not_checked = [
        {
            "where": each.where,
            "name": each.name,
            "message": each.reason,
            "file": each.file,
            "entry": each.entry,
            "passed_over": each.is_passed_over,
            "read": [f"{label}: {text}" for label, text in each.understood],
        }
        for each in unchecked
    ]
    result = result_of(verdicts, unchecked)
    return dumps({"result": result, "movements": movements, "not_checked": not_checked})


def verdicts_text(verdicts: Sequence[Verdict], unchecked: Sequence[Unchecked]) -> str:
    """Return what `verify` prints: a few movements in full, or many in a line each.

    Where nothing has a verdict, and the errors say all that there is to say, this is empty.
    """
    unread = [each for each in unchecked if not each.is_passed_over]
    passed_over = [_why_unchecked(each) for each in unchecked if each.is_passed_over]
    has_more_to_say = any(each.understood or each.entry not in ("", "1") for each in unread)
    if not (verdicts or has_more_to_say):
        return ""
    if len(verdicts) <= MOST_IN_FULL:
        blocks = [_in_full(each) for each in verdicts]
    else:
        blocks = [_in_brief(list(same)) for _, same in groupby(verdicts, lambda each: each.file)]
    no_verdict = []
    for each in unread:
        no_verdict.append(_why_unchecked(each))
        if len(unread) <= MOST_IN_FULL:
            no_verdict += [f"  {line}" for line in labelled(each.understood)]
    total = _total(verdicts, len(unread)) if verdicts and len(verdicts) + len(unread) > 1 else []
    return page(
        *blocks, section("Passed over", passed_over), section("No verdict", no_verdict), total
    )


def _why_unchecked(part: Unchecked) -> str:
    return f"  - {': '.join(filter(None, (part.where, part.name, part.reason)))}"


def verdict_rows(movement: Movement, report: Report) -> list[tuple[str, str]]:
    """Return what was read, checked and assumed, with the summary of a movement that is valid."""
    rows = movement_rows(movement, report)
    if report.valid:
        checked = as_sentence(joined(report.checked, "; "))
        rows += [("Checked", checked), *summary(movement, report.facts)]
    if report.assumed:
        rows.append(("Assumed", joined(report.assumed)))
    return rows


def size_in_words(facts: Facts) -> str:
    """Return a phrase such as '7 teams, 6 rounds of 4 boards'."""
    return f"{facts.entrants} {shape_of(facts).plural}, {rounds_in_words(facts)}"


def _in_full(verdict: Verdict) -> list[str]:
    report = verdict.report
    return [
        f"{verdict.where}: {report.name}" if report.name else verdict.where,
        f"  {verdict_in_words(report)}.",
        *finding_lines(report),
        *labelled(verdict_rows(verdict.movement, report)),
    ]


def _in_brief(verdicts: Sequence[Verdict]) -> list[str]:
    """Return a line for each of one file's movements, with what was assumed said once."""
    lines = [verdicts[0].file]
    assumptions: dict[str, list[int]] = {}
    for each in verdicts:
        report = each.report
        size = size_in_words(report.facts)
        lines.append(f"{each.entry:>5}  {report.name} ({size}): {verdict_in_words(report)}.")
        lines += [f"     {line}" for line in finding_lines(report, MOST_SHOWN_IN_LIST)]
        for message in report.assumed:
            first_entry = int(each.entry.partition("+")[0])  # '2+3' is two entries as one event
            assumptions.setdefault(message, []).append(first_entry)
    for message, numbers in assumptions.items():
        which = numbered("entry", numbers, plural="entries")
        label = "Assumed" if len(numbers) == len(verdicts) else f"Assumed of {which}"
        lines += wrapped(f"{label}: {message}")
    return lines


def verdict_in_words(report: Report) -> str:
    """Return 'Valid', or how many faults there are under each rule, with any copies it takes."""
    copies = f"{report.copies_needed} copies of the boards"
    if report.valid:
        text = f"Valid with {copies}" if report.copies_needed > 1 else "Valid"
    else:
        rules = Counter(fault.rule for fault in report.faults)
        kinds = listed(f"{number} {rule}" for rule, number in rules.items())
        text = f"Not valid: {count(len(report.faults), 'fault')} ({kinds})"
        if report.copies_needed > 1:
            text += f". It takes at least {copies}"
    return text + SECOND_OPINIONS[report.solver_accepts]


def tally(reports: Sequence[Report]) -> str:
    """Say how many of the movements are valid, and how many faulty."""
    faulty = sum(not each.valid for each in reports)
    return f"{count(len(reports), 'movement')}: {len(reports) - faulty} valid, {faulty} faulty."


def _total(verdicts: Sequence[Verdict], unread: int) -> list[str]:
    total = tally([each.report for each in verdicts])
    lines = [f"{total} No verdict on {unread} more." if unread else total]
    if len(verdicts) > MOST_IN_FULL:
        broken: Counter[str] = Counter()  # how many movements break each rule
        for each in verdicts:
            for rule in dict.fromkeys(fault.rule for fault in each.report.faults):
                broken[rule] += 1
        if broken:
            rules = listed(f"{rule} in {number}" for rule, number in broken.most_common())
            lines.append(f"Rules broken: {rules}.")
        lines.append("To see one in full, verify its file with --entry N.")
    return lines


def finding_lines(report: Report, most: int = MOST_SHOWN) -> list[str]:
    """Return the lines for a report's faults, and then those for its warnings."""
    sessions = report.facts.sessions
    warnings = fault_lines(report.warnings, sessions, "Warning: ", most)
    return fault_lines(report.faults, sessions, "", most) + warnings


def fault_lines(
    findings: Sequence[Finding], sessions: int, prefix: str = "", most: int = MOST_SHOWN
) -> list[str]:
    """Return one line for each finding, however long, so that they can be searched.

    More than `most` under one rule are summed up.
    """
    by_rule: dict[str, list[Finding]] = {}
    for each in findings:
        by_rule.setdefault(each.rule, []).append(each)
    lines = []
    for rule, same in by_rule.items():
        shown = len(same) if len(same) <= most else most // 2
        lines += [f"  - {prefix}{each.message} [{rule}]" for each in same[:shown]]
        if rest := same[shown:]:
            # A finding's round is counted through the event, which would mislead with sessions.
            where = _whereabouts(rest) if sessions == 1 else ""
            lines.append(f"    and {len(rest)} more{where}; --format json lists all. [{rule}]")
    return lines


def _whereabouts(findings: Sequence[Finding]) -> str:
    rounds = {each.round for each in findings if each.round}
    tables = {each.table for each in findings if each.table}
    return f", in {numbered('round', rounds)}, at {numbered('table', tables)}" if tables else ""
