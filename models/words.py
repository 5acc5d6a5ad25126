"""Words numbers and lists as a director says them. Every layer's messages use these."""

from collections.abc import Iterable


def count(number: int, noun: str, plural: str = "") -> str:
    """Return a phrase such as '1 round' or '2 rounds'."""
    return f"{number} {_noun_for(number, noun, plural)}"


def _noun_for(number: int, noun: str, plural: str) -> str:
    if number == 1:
        return noun
    return plural or f"{noun}s"


def times(number: int) -> str:
    """Return 'once', 'twice', '3 times' and so on."""
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def listed(items: Iterable[object], last: str = "and") -> str:
    """Return a list such as '1, 2 and 3'."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def span(low: int, high: int) -> str:
    """Return a range such as '3-4', or just '3'."""
    return str(low) if low == high else f"{low}-{high}"


def number_list(numbers: Iterable[int], shortest_run: int = 3) -> str:
    """Return the numbers in order, such as '1-6 and 9'. Shorter runs are spelled out."""
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    parts: list[object] = []
    for run in runs:
        if len(run) >= shortest_run:
            parts.append(span(run[0], run[-1]))
        else:
            parts += run
    return listed(parts)


def numbered(noun: str, numbers: Iterable[int], shortest_run: int = 3, *, plural: str = "") -> str:
    """Return a phrase such as 'table 4', 'tables 1 and 7' or 'tables 1-6 and 9'."""
    different = set(numbers)
    return f"{_noun_for(len(different), noun, plural)} {number_list(different, shortest_run)}"


def boards(numbers: Iterable[int]) -> str:
    """Return a phrase such as 'board 3' or 'boards 3-4'."""
    return numbered("board", numbers, shortest_run=2)


def step(up: int) -> str:
    """Return a phrase such as 'up 1 table' or 'down 2 tables'."""
    if up == 0:
        return "nowhere"
    direction = "up" if up > 0 else "down"
    return f"{direction} {count(abs(up), 'table')}"


def distance(value: float) -> str:
    """Return a distance to at most two places, such as '1' or '1.41'."""
    return f"{round(value, 2):g}"


def capital(text: str) -> str:
    """Return the text with a capital first letter, and the rest as it is."""
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """Return the text with a capital first letter and a full stop."""
    return f"{capital(text)}."
