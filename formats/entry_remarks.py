"""Refuses an entrants sheet on which a remark or a subheading would change who is seated, or how.

A secretary often writes such things beside a name, where they could be taken for part of it.
"""

import re

from movesmith.formats.entry_cells import is_unticked, says_yes
from movesmith.formats.entry_columns import Column
from movesmith.formats.entry_lines import is_two_people, pairs_in
from movesmith.models.entry_list import Listed
from movesmith.models.errors import InputError

_NOT_COMING = (
    r"withdrawn|withdrew|cancelled|reserves?|waiting list|apologies|absent|scratched|dropped out"
    r"|not (?:coming|playing|attending)|can(?:no|.)t (?:come|play|make it)"
)
_MUST_STAY = r"station[ae]ry|wheelchair|can(?:no|.)t move|sitting (?:pair|seat)|sitting$"
# For example the end of 'Ann & Bob (withdrawn)' or of 'Ann & Bob - cannot move'.
_BESIDE_A_NAME = re.compile(r"(?:[(\[]| [-\u2013] |, )([^()\[\],]+)[)\]]?$")
# For example ' v ' in 'Ann & Bob v Cy & Di'.
_AGAINST = re.compile(r" (?:v|vs|versus)\.? ", re.IGNORECASE)


def require_no_remarks(rows: list[Listed], columns: list[Column]) -> None:
    """Refuse a remark that somebody is not coming, or cannot move, outside the column for it."""
    has_ticks = any(each.role == "stationary" for each in columns)
    for row in rows:
        remarks = [each.cells[row.line] for each in columns if each.role in ("", "attending")]
        for remark in [*_BESIDE_A_NAME.findall(row.name), *remarks]:
            if re.fullmatch(rf"(?:{_NOT_COMING})\W*", remark, re.IGNORECASE):
                raise _not_coming(row, f"is marked {remark!r:.40}")
            if not has_ticks and re.search(_MUST_STAY, remark, re.IGNORECASE):
                raise InputError(
                    f"line {row.line}: {remark!r:.60} may mean that they cannot move. Add a "
                    "column headed Stationary, and put yes in it for those who cannot."
                )


def require_all_attending(rows: list[Listed], columns: list[Column]) -> None:
    """Refuse a row that is not ticked under a heading such as 'Playing', where others are."""
    for column in columns:
        if column.role != "attending" or not any(map(says_yes, column.filled)):
            continue
        for row in rows:
            if is_unticked(column.cells[row.line]):
                raise _not_coming(row, f"is not ticked under {column}")


def _not_coming(row: Listed, why: str) -> InputError:
    return InputError(
        f"line {row.line}: {row.name!r:.60} {why}. If they are not playing, remove the row. "
        "If they are, change that."
    )


def require_no_subheadings(rows: list[Listed]) -> None:
    """Refuse a list of pairs that falls into groups, each below a line such as a club's name."""
    others = [at for at, row in enumerate(rows) if not is_two_people(row.name)]
    sizes = [end - at - 1 for at, end in zip(others, [*others[1:], len(rows)], strict=False)]
    if len(others) > 1 and others[0] == 0 and min(sizes) > 1 and rows[0].strength is None:
        raise InputError(
            f"line {rows[0].line}: {rows[0].name!r:.60} could be a subheading or a pair. Give any "
            "sides in a column headed Side. If it is a pair, name both players, with & between."
        )


def require_no_matches(rows: list[Listed]) -> None:
    """Refuse a line that has two pairs who play each other, as a list of tables does."""
    for row in rows:
        if _AGAINST.search(row.name) and pairs_in(row.name) > 1:
            raise InputError(
                f"line {row.line}: {row.name!r:.60} has two pairs who meet. Give each pair a line."
            )
