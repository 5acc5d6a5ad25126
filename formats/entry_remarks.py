"""Refuses an entrants sheet on which a remark or a subheading would change who is seated, or how.

A secretary often writes such things beside a name, where they could be taken for part of it.
"""

import re

from movesmith.formats.entry_cells import is_unticked, says_yes
from movesmith.formats.entry_columns import Column
from movesmith.formats.entry_lines import is_two_people, line_of, pairs_in, players_in
from movesmith.formats.sheet import Sheet
from movesmith.models.entry_list import Listed, name_key
from movesmith.models.errors import InputError

_NOT_COMING = (
    r"withdrawn|withdrew|w/?d$|cancelled|reserves?$|waiting list|apologies|absent$|scratched"
    r"|(?:dropped|pulled) out|not (?:coming|playing|attending)|can(?:no|.)t (?:come|play|make it)"
)
_MUST_STAY = re.compile(
    r"(?<!not )station[ae]ry|wheelchair|can(?:no|.)t move|sitting(?: pair| seat|$)", re.IGNORECASE
)
# For example the end of 'Ann & Bob (withdrawn)' or of 'Ann & Bob - cannot move'.
_BESIDE_A_NAME = re.compile(r"(?:[(\[]| [-\u2013] |, )([^()\[\],]+)[)\]]?$")
# For example ' v ' in 'Ann & Bob v Cy & Di'.
_AGAINST = re.compile(r" (?:v|vs|versus)\.? ", re.IGNORECASE)


def require_no_remarks(rows: list[Listed], columns: list[Column]) -> None:
    """Refuse a remark that somebody is not coming, or cannot move, outside the column for it."""
    for row in rows:
        beside = _BESIDE_A_NAME.findall(row.name)
        remarks = [each.cells[row.line] for each in columns if each.role in ("", "attending")]
        for remark in [*beside, *remarks]:
            if re.match(rf"(?:{_NOT_COMING})\b", remark, re.IGNORECASE):
                raise _not_coming(row, f"is marked {remark!r:.40}")
            asks_for_ns = remark in beside and remark.upper() in ("N/S", "N-S")
            if not row.stationary and (asks_for_ns or _MUST_STAY.search(remark)):
                raise _may_not_move(row.line, remark)


def require_no_key(footer: Sheet, rows: list[Listed]) -> None:
    """Refuse a last line such as '* = stationary', where that mark is on a name."""
    for line in footer:
        text = line_of(line)
        if "*" in text and _MUST_STAY.search(text) and any("*" in row.name for row in rows):
            raise _may_not_move(line.line, text)


def _may_not_move(line: int, remark: str) -> InputError:
    return InputError(
        f"line {line}: {remark!r:.60} may mean that somebody cannot move. Put yes for them in a "
        "column headed Stationary, or remove the remark."
    )


def require_different_players(rows: list[Listed], notes: list[str]) -> None:
    """Refuse a pair who are listed again the other way round, and note a player in two pairs.

    Only full names count, since one club may well have two players called Ann.
    """
    lines: dict[str, int] = {}
    for row in rows:
        players = [each for each in players_in(row.name) if " " in each]
        earlier = {each: lines[name_key(each)] for each in players if name_key(each) in lines}
        if len(earlier) == 2 and len(set(earlier.values())) == 1:
            raise InputError(
                f"line {row.line}: {row.name!r:.60} is listed already, as line "
                f"{earlier[players[0]]}. Remove one."
            )
        for player, line in earlier.items():
            notes.append(f"{player!r:.60} is on line {line} and also on line {row.line}.")
        lines.update(dict.fromkeys(map(name_key, players), row.line))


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
