"""Undo a spreadsheet's turning boards such as 3-4 into a date."""

import re

from movesmith.models.errors import InputError

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ALSO = {"mrt": "mar", "mei": "may", "mai": "may", "okt": "oct", "dez": "dec", "mrz": "mar"}
_MONTH = "|".join((*MONTHS, *_ALSO))
LONGEST_SET = 16  # boards; a date that would mean more is read the other way

DATE = re.compile(
    rf"(?<![\w/.-])(?:\d\d?[-/. ]{{1,2}}(?:{_MONTH})(?:[-/]\d{{2,4}})?|(?:{_MONTH})[-/ ]\d\d?"
    r"|\d{4}-\d\d-\d\d|\d\d?(?P<by>[/.-])\d\d?(?P=by)(?:\d{4}|\d\d))"
    r"(?:[ T]0?0:00(?::00)?)?(?![\w/-])",
    re.IGNORECASE,
)


def restore_boards(text: str) -> str:
    """Boards run upwards, so 3 April and 4 March were both 3-4."""
    return DATE.sub(lambda match: _boards(match[0]), text)


def _boards(date: str) -> str:
    parts = re.findall(r"\d+|[a-z]{3}", date.lower())
    numbers = [int(p) if p.isdecimal() else MONTHS.index(_ALSO.get(p, p)) + 1 for p in parts]
    if ":" in date:
        numbers = numbers[: -date.count(":") - 1]
    year = numbers.pop(0 if len(parts[0]) == 4 else -1) % 100 if len(numbers) > 2 else 0
    low, high = min(numbers), max(numbers)
    readings = [(low, high), *([(high, year)] if low == 1 else [])]  # 11-15: November 2015
    likely = [f"{first}-{last}" for first, last in readings if 0 < last - first < LONGEST_SET]
    if len(likely) == 2 and year - high >= high:
        likely.pop()  # a set that does not start at board 1 has a whole set below it
    if len(likely) != 1:
        guess = f", which could be {' or '.join(likely)}" if likely else ""
        raise InputError(
            f"a spreadsheet seems to have turned the boards into a date, {date}{guess}. "
            "Format the column as text, and type them again."
        )
    return likely[0]
