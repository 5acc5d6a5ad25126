"""Times of day, and how many boards fit between two."""

import re

from movesmith.models.errors import InputError
from movesmith.models.messages import Mention, say

USUAL_PACE = 7.5  # minutes a board
HALF_DAY, LONGEST_SESSION = 12 * 60, 16 * 60  # minutes


def minute_of(option: str, time: object) -> int:
    """Of the day, from '19:15' or '7.15pm'."""
    text = str(time).lower()
    if match := re.fullmatch(r"([01]?\d|2[0-3])[:.]([0-5]\d)", text):
        return int(match[1]) * 60 + int(match[2])
    if match := re.fullmatch(r"(0?[1-9]|1[0-2])(?:[:.]([0-5]\d))? ?([ap])\.?m\.?", text):
        return int(match[1]) % 12 * 60 + int(match[2] or 0) + HALF_DAY * (match[3] == "p")
    template = "{} must be a time such as 19:15 or 7:15pm, not {!r:.40}."
    raise InputError(say(template, Mention(option), time))


def boards_between(start: object, finish: object, pace: float | None) -> int:
    """The finish may be after midnight."""
    first, last = minute_of("start", start), minute_of("finish", finish)
    minutes = (last - first) % (2 * HALF_DAY)
    # From 11:00 to 2:30 is an afternoon on the 12-hour clock, not most of a day and night.
    longest = HALF_DAY if last < first else LONGEST_SESSION
    return int(minutes / (pace or USUAL_PACE) + 1e-9) if minutes <= longest else 0
