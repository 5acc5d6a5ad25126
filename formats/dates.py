"""Restore the boards that a spreadsheet has turned into a date, as it does with 3-4."""

import re

from movesmith.models.errors import InputError

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_FOREIGN_MONTHS = {
    "mrt": "mar",
    "mei": "may",
    "mai": "may",
    "okt": "oct",
    "dez": "dec",
    "mrz": "mar",
}
_MONTH = "|".join((*MONTHS, *_FOREIGN_MONTHS))
LONGEST_SET = 16  # A date that would mean more boards than this is read the other way.

# For example "03-Apr", "Mar-04", "2026-04-03 00:00:00" or "3/4/2026".
DATE = re.compile(
    rf"(?<![\w/.-])(?:\d\d?[-/. ]{{1,2}}(?:{_MONTH})(?:[-/]\d{{2,4}})?|(?:{_MONTH})[-/ ]\d\d?"
    r"|\d{4}-\d\d-\d\d|\d\d?(?P<by>[/.-])\d\d?(?P=by)(?:\d{4}|\d\d))"
    r"(?:[ T]0?0:00(?::00)?)?(?![\w/-])",
    re.IGNORECASE,
)


def restore_boards(text: str) -> str:
    """Return the text with each date replaced by the range of boards that it was.

    Boards run upwards, so 3 April and 4 March were both 3-4.
    """
    return DATE.sub(lambda match: _boards_in_date(match[0]), text)


def _boards_in_date(date: str) -> str:
    parts = re.findall(r"\d+|[a-z]{3}", date.lower())  # "03-apr" has "03" and "apr"
    numbers = [_part_as_number(part) for part in parts]
    if ":" in date:
        time_parts = date.count(":") + 1
        numbers = numbers[:-time_parts]
    year = 0
    if len(numbers) > 2:
        year_is_first = len(parts[0]) == 4
        year = numbers.pop(0 if year_is_first else -1) % 100
    low, high = min(numbers), max(numbers)
    readings = [(low, high)]
    if low == 1:
        readings.append((high, year))  # 11-15 becomes the first of November 2015.
    likely = [f"{first}-{last}" for first, last in readings if 0 < last - first < LONGEST_SET]
    if len(likely) == 2 and year - high >= high:
        likely.pop()  # A set that does not start at board 1 has a whole set below it.
    if len(likely) != 1:
        guess = f", which could be {' or '.join(likely)}" if likely else ""
        raise InputError(
            f"a spreadsheet seems to have turned the boards into a date, {date}{guess}. "
            "Format the column as text, and type them again."
        )
    return likely[0]


def _part_as_number(part: str) -> int:
    if part.isdecimal():
        return int(part)
    return MONTHS.index(_FOREIGN_MONTHS.get(part, part)) + 1
