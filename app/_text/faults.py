"""Faults and warnings as lines of text."""

from collections.abc import Sequence

from movesmith.models.movement import Finding
from movesmith.models.words import numbered

MOST_SHOWN = 12  # findings under one rule, before they are summed up


def finding_lines(
    findings: Sequence[Finding], prefix: str = "", most: int = MOST_SHOWN
) -> list[str]:
    """One line each, however long, so that they can be searched. Too many are summed up."""
    by_rule: dict[str, list[Finding]] = {}
    for each in findings:
        by_rule.setdefault(each.rule, []).append(each)
    lines = []
    for rule, same in by_rule.items():
        shown = len(same) if len(same) <= most else most // 2
        lines += [f"  - {prefix}{each.message} [{rule}]" for each in same[:shown]]
        if rest := same[shown:]:
            lines.append(
                f"    and {len(rest)} more{_spread(rest)}; --format json lists all. [{rule}]"
            )
    return lines


def _spread(findings: Sequence[Finding]) -> str:
    rounds = {each.round for each in findings if each.round}
    tables = {each.table for each in findings if each.table}
    return f", in {numbered('round', rounds)}, at {numbered('table', tables)}" if tables else ""
