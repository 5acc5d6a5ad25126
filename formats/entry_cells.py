"""Reads the values in an entrants sheet's cells: strengths, sides, ticks and numbers.

A function that takes a whole column does so because one cell can show what another means.
"""

import re
from collections import Counter
from difflib import get_close_matches
from statistics import median

from movesmith.formats.sheet import heading_key, section_number
from movesmith.models.errors import InputError, place
from movesmith.models.shape import Direction

Cells = dict[int, str]  # a column's cells, by line

_YES = {"yes", "y", "x", "true", "1", "1.0", "tick", "stationary", "stationery", "fixed", "static"}
_YES |= set("✓✔✅☑☒√")
_NO = {"no", "n", "false", "0", "0.0", "none", "n/a", "moving", "☐"}
_NOT_KNOWN = {"", "?", "n/a", "na", "#n/a", "none", "unknown", "unrated", "ungraded", "new", "tbc"}
_DASHES = "-\u2013\u2014"
# For example '54.3' or '-2,5'.
_DECIMAL = re.compile(r"[+-]?(?:\d{1,15}(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d{1,2})?")
# For example '1,234', '1.234,5' or '12 000'.
_GROUPED = re.compile(
    r"[+-]?[1-9]\d{0,2}(?P<mark>[.,' ])\d{3}(?:(?P=mark)\d{3}){0,3}(?:(?!(?P=mark))[.,]\d+)?"
)
# For example '3', 'Team 3', '3 EW' or 'section 2, NS 3'.
WHO = (
    r"(?:section *(?P<section>\d{1,3}|[a-z]\b),? *)?"
    r"(?:(?P<noun>team|pair|player)|(?P<way>N[/-]?S|E[/-]?W),?)? *#?"
    r"(?P<number>\d{1,3})(?:\.0+)?(?:,? *(?P<way_last>N[/-]?S|E[/-]?W)\b)?"
)
_WAYS: dict[str, Direction] = {"ns": "NS", "northsouth": "NS", "ew": "EW", "eastwest": "EW"}


def is_blank(cell: str) -> bool:
    """Say whether a cell is empty, or has only a dash."""
    return not cell.strip(_DASHES)


def is_a_value(cell: str) -> bool:
    """Say whether a cell looks like a strength or a tick, and not like part of a name."""
    return cell.lower() in _YES | _NO or bool(_DECIMAL.fullmatch(_bare_number(cell)))


def is_unticked(cell: str) -> bool:
    """Say whether a cell is blank or says no."""
    return is_blank(cell) or cell.lower().strip("'.") in _NO


def says_yes(cell: str) -> bool:
    """Say whether a cell says yes, or has a tick."""
    return cell.lower().strip("'.\ufe0f") in _YES


def is_ticked(cell: str) -> bool:
    """Say whether a cell of the stationary column says yes."""
    if is_unticked(cell):
        return False
    if says_yes(cell):
        return True
    raise InputError(f"stationary must be yes, no or blank, but is {cell!r:.40}.")


def is_a_direction(cell: str) -> bool:
    """Say whether a cell says NS or EW."""
    return heading_key(cell) in _WAYS


def direction_in(cell: str) -> Direction | None:
    """Return the direction in a cell, or None if it is blank."""
    if not (is_blank(cell) or is_a_direction(cell)):
        raise InputError(f"the direction must be NS, EW or blank, but is {cell!r:.40}.")
    return _WAYS.get(heading_key(cell))


def section_in(cell: str) -> int | None:
    """Return the section in a cell such as '2', 'B' or 'Section B', or None if it is blank."""
    return None if is_blank(cell) else section_number(re.sub("(?i)^section *", "", cell))


def who_in(cell: str) -> re.Match[str] | None:
    """Return the parts of an entrant's number, such as 'NS 3', if that is all that a cell holds."""
    return re.fullmatch(WHO, cell.strip("'.)"), re.IGNORECASE)


def strengths_in(cells: Cells) -> dict[int, float | str]:
    """Return each strength that is given, as a number or as a stratum's capital letter."""
    given = {n: cell for n, cell in cells.items() if cell.lower().strip(_DASHES) not in _NOT_KNOWN}
    letters = {n: cell.upper() for n, cell in given.items() if re.fullmatch("[A-Za-z]", cell)}
    _require_strata(letters)
    texts = {line: _bare_number(cell) for line, cell in given.items() if line not in letters}
    numbers = {}
    for line, text in texts.items():
        with place(f"line {line}"):
            numbers[line] = _number_in(text, given[line], list(texts.values()))
    _require_one_unit(numbers)
    return {**numbers, **letters}


def grades_in(cells: Cells) -> dict[int, float | str]:
    """Return the strengths in a column of NGS grades, where 0 stands for no grade.

    Grades all lie near one another, so one that is far from the rest is a slip.
    """
    grades = {line: each for line, each in strengths_in(cells).items() if each != 0}
    numbers = {line: each for line, each in grades.items() if not isinstance(each, str)}
    if len(numbers) < 4:
        return grades
    usual = median(numbers.values())
    for line, number in numbers.items():
        if not usual / 3 < number < 3 * usual:
            raise InputError(
                f"line {line}: the grade {cells[line]} is far from the others, which are about "
                f"{usual:g}. Correct it, or head the column Strength if it is right."
            )
    return grades


def _bare_number(cell: str) -> str:
    return cell.replace("\u2212", "-").strip("'% ")


def _number_in(text: str, cell: str, column: list[str]) -> float:
    grouped = _GROUPED.fullmatch(text)
    if _DECIMAL.fullmatch(text) and not (grouped and _marks_thousands(text, column)):
        return float(text.replace(",", "."))
    if grouped:
        return float(text.replace(grouped["mark"], "").replace(",", "."))
    raise InputError(
        f"strength must be a number, or one letter for a stratum, but is {cell!r:.40}. "
        "Leave it blank if it is not known."
    )


def _marks_thousands(text: str, column: list[str]) -> bool:
    """Say whether the mark in a number such as '1,234' is for thousands, going by the others."""
    mark, other_mark = (",", ".") if "," in text else (".", ",")
    if any(mark in each and not _GROUPED.fullmatch(each) for each in column):
        return False
    for each in column:
        if mark in each and not _DECIMAL.fullmatch(each):  # such as '1,234.5' or '1,234,567'
            return each.count(mark) > 1 or each.index(mark) < each.rfind(other_mark)
    others = [each for each in column if mark not in each and _DECIMAL.fullmatch(each)]
    if mark == ".":  # Beside 55, nobody takes 54.333 for thousands.
        others = [each for each in others if float(each.replace(",", ".")) >= 100]
    if others:
        raise InputError(
            f"the strength {text} could mean {text.replace(mark, '')} or about "
            f"{text.partition(mark)[0]}. Write it with no mark for thousands, or with fewer "
            "decimal places."
        )
    return False


def _require_one_unit(numbers: dict[int, float]) -> None:
    """Refuse 0.54 among percentages, which is how a workbook holds a cell that shows 54%."""
    fractions = [line for line, number in numbers.items() if 0.2 < number < 1]
    percentages = [line for line, number in numbers.items() if 20 < number < 100]
    if fractions and percentages and len(fractions) + len(percentages) == len(numbers):
        raise InputError(
            f"line {fractions[0]}: its strength is {numbers[fractions[0]]:g}, but that of line "
            f"{percentages[0]} is {numbers[percentages[0]]:g}. Write all as percentages, or none."
        )


def _require_strata(letters: Cells) -> None:
    """Refuse letters that do not rank as the alphabet does, such as A, K, Q or H, M, L."""
    used = set(letters.values())
    for line, letter in letters.items():
        if "J" <= letter <= "W" and ord(letter) - ord("A") >= len(used):
            raise InputError(
                f"line {line}: it is not clear how the strength {letter} ranks. Give numbers, of "
                "which higher is better, or strata A, B, C and so on, of which A is best."
            )


def side_key(cell: str) -> str:
    """Return a side's name in a form that ignores capitals, spaces and full stops."""
    return re.sub(r"[\s.]", "", cell.casefold())


def sides_in(cells: Cells) -> Cells:
    """Return each side that is given, spelt as it first was."""
    given = {line: cell for line, cell in cells.items() if not is_blank(cell)}
    sizes = Counter(map(side_key, given.values()))
    large = [key for key, size in sizes.items() if size > 1]
    spellings = {side_key(cell): cell for cell in reversed(given.values())}
    for line, cell in given.items():
        if side_key(cell) in ("ditto", "''", '"', "\u201d", "\u3003", "?"):
            raise InputError(f"line {line}: {cell!r} is not a side. Write the side's name in full.")
        if sizes[side_key(cell)] == 1 and (
            like := get_close_matches(side_key(cell), large, 1, 0.75)
        ):
            raise InputError(
                f"line {line}: nobody else is on the side {cell!r:.40}. If it is "
                f"{spellings[like[0]]!r:.40}, spell it so; if not, give it a name less like that."
            )
    return {line: spellings[side_key(cell)] for line, cell in given.items()}
