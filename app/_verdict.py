"""The checker's verdicts as text."""

from collections import Counter
from collections.abc import Sequence

from movesmith._layout import labelled, page
from movesmith._summary import summary
from movesmith.models.checker import Report
from movesmith.models.movement import Finding, Movement
from movesmith.models.words import count, listed, sentence


def verdicts_text(verdicts: Sequence[tuple[str, Movement, Report]]) -> str:
    """Each verdict under its place, such as 'cards.txt, entry 2'."""
    faulty = sum(not report.valid for _, _, report in verdicts)
    total = f"{count(len(verdicts), 'movement')}: {len(verdicts) - faulty} valid, {faulty} faulty."
    return page(*(_verdict(*each) for each in verdicts), [total] if len(verdicts) > 1 else [])


def _verdict(where: str, movement: Movement, report: Report) -> list[str]:
    rules = Counter(fault.rule for fault in report.faults)
    tally = listed(f"{number} {rule}" for rule, number in rules.items())
    verdict = (
        "Valid" if report.valid else f"Not valid: {count(len(report.faults), 'fault')} ({tally})"
    )
    rows = [("Checked", sentence("; ".join(report.checked))), *summary(movement, report.facts)]
    rows = rows if report.valid else []
    rows += [("Assumed", " ".join(report.assumed))] if report.assumed else []
    return [
        f"{where}: {report.name}" if report.name else where,
        f"  {verdict}.",
        *finding_lines(report.faults),
        *finding_lines(report.warnings, "Warning: "),
        *labelled(rows),
    ]


def finding_lines(findings: Sequence[Finding], prefix: str = "") -> list[str]:
    """One line each, however long, so that they can be searched."""
    return [f"  - {prefix}{each.message} [{each.rule}]" for each in findings]
