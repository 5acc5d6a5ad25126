"""Read what some tokens say about a seating, going by their own markers.

The result is `Fields`: numbers by their role, such as {"round": 2, "ns": 1, "ew": 5, "first": 3,
"last": 4}. A guide card speaks of its own `pair`, of that pair's `seat` (0 for NS and 1 for EW),
and of `opp`, the opponents.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from movesmith.formats.dates import restore_boards
from movesmith.formats.documents.schedules.tokens import Token, are_consecutive, shape

Fields = dict[str, int]

AXES = ("round", "table")
PLACES = ("section", *AXES, "pair")  # what a label may give
PAIRS = ("ns", "ew")
BOARDS = ("first", "set", "lone")  # A lone number is a board, or else a set.
ROLES = {*PLACES, *PAIRS, *BOARDS, "opp", "seat", "copy"}
# The other keys are `last`, and these flags, which say how something was written.
IDLE = "idle"  # Nobody plays.
BLANK = "blank"  # A pair's cell was empty.
DATED = "dated"  # Its boards had become a date.
DASHED = "dashed"  # Its pairs were written as boards are.
LETTERED = "lettered"  # Its teams are letters.
SET_LETTER = "set letter"  # Its set is a letter.
GUESSED = "guessed"  # Its columns had no headings.
UNSURE = "unsure"  # Its round and its table may be the other way about.

VALUE_KINDS = "nrdatp"

# These are the shapes in which each role is marked. The first that matches is taken.
_PLACES_AND_BOARDS = {
    "round": "Rn",  # "Round 2"
    "table": "Tn",  # "Table 3"
    "section": "X[na]",  # "Section B"
    "copy": "Cn",  # "Copy 2"
    "set": "S[na]|Ba",  # "Set 2" or "Boards A"
    "boards": "B(?:[rdp]|n(?:n+$)?)",  # "Boards 3-4" or "Boards 3 4 5"
}
_DIRECTION_FIRST = {
    "both": "NO?E(?:r|nOn)",  # "NS v EW 1-5"
    "ns": "O?NP?n",  # "NS pair 1"
    "ew": "O?EP?n",  # "v EW 5"
}
_NUMBER_FIRST = {
    "ns": "O?P?nN",  # "1 NS"
    "ew": "O?P?nE",  # "v 5 EW"
}
_WITHOUT_DIRECTION = {
    "pairs": "P?nOP?n|aOa|tO?t|Pr",  # "1 v 5", "A v B", "A1 C2" or "Pairs 1-5"
    "opp": "OP?n",  # "against pair 5"
    "pair": "Pn",  # "Pair 1"
    "seat": "[NE]",  # "NS"
    IDLE: "z",  # "sit out"
}
# For example the NS of "1 NS 5 EW", if the number after it were not there.
_DIRECTION_WITHOUT_NUMBER_AFTER = re.compile("[NE](?!P?n|O?E[rn]|(?<=[NO]E)r)")


def _any_role(directions: dict[str, str]) -> re.Pattern[str]:
    shapes = _PLACES_AND_BOARDS | directions | _WITHOUT_DIRECTION
    return re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in shapes.items()))


_ROLES_DIRECTION_FIRST = _any_role(_DIRECTION_FIRST)
_ROLES_NUMBER_FIRST = _any_role(_NUMBER_FIRST)


@dataclass
class PartialRow:
    """A PartialRow is the part of a line that is about one seating, as far as markers show it."""

    fields: Fields = field(default_factory=dict)
    # These are the values that have no marker, with a token of kind O wherever pairs stood.
    bare: list[Token] = field(default_factory=list)


def has_any(fields: Collection[str], roles: Collection[str]) -> bool:
    """Say whether any of these roles is among the fields."""
    return not set(roles).isdisjoint(fields)


def has_all(fields: Collection[str], roles: Collection[str]) -> bool:
    """Say whether all of these roles are among the fields."""
    return set(roles).issubset(fields)


def roles_in(fields: Fields) -> set[str]:
    """Return the roles that are filled. Boards, however they are given, fill all of theirs."""
    roles = ROLES & fields.keys()
    return roles if roles.isdisjoint(BOARDS) else roles.union(BOARDS)


def is_complete(fields: Fields) -> bool:
    """Say whether the fields give who plays, and on which boards."""
    if not has_any(fields, BOARDS):
        return False
    if "pair" in fields:
        return has_any(fields, (*PAIRS, "opp", "seat"))
    if "opp" in fields:
        return has_any(fields, PAIRS)
    return has_all(fields, PAIRS)


def read_marked(tokens: Sequence[Token]) -> list[PartialRow]:
    """Read the values that have markers. A role that comes again starts the next seating."""
    rows = [PartialRow()]
    for role, phrase in _split_into_phrases(tokens):
        fields = read_as(role, phrase) if role else None
        if fields is None:
            rows[-1].bare += [each for each in phrase if each.kind in VALUE_KINDS]
            continue
        if ROLES & fields.keys() & rows[-1].fields.keys():
            rows.append(PartialRow())
        rows[-1].fields |= fields
        if role in (*PAIRS, "pairs", "both", "opp"):
            rows[-1].bare.append(Token("O", ""))
    return rows


def _split_into_phrases(tokens: Sequence[Token]) -> Iterator[tuple[str, Sequence[Token]]]:
    """Yield each marked value with its role, and each other token with an empty role."""
    kinds = shape(tokens)
    has_suffixes = any(each.touches_previous and each.kind in "NE" for each in tokens)
    if has_suffixes or _DIRECTION_WITHOUT_NUMBER_AFTER.search(kinds):
        any_role = _ROLES_NUMBER_FIRST
    else:
        any_role = _ROLES_DIRECTION_FIRST
    start = 0
    while start < len(kinds):
        if match := any_role.match(kinds, start):
            yield match.lastgroup or "", tokens[start : match.end()]
            start = match.end()
        else:
            yield "", [tokens[start]]
            start += 1


def read_as(role: str, tokens: Sequence[Token]) -> Fields | None:
    """Return what the tokens say in that role, or None if they cannot be read so."""
    values = [each for each in tokens if each.kind in VALUE_KINDS]
    if role == IDLE:
        return {IDLE: 1}
    if role == "seat":
        seat = seat_in(tokens)
        return None if seat is None else {"seat": seat}
    if role in ("pairs", "both"):
        return _read_pairs(values)
    if role in ("boards", "set"):
        return _read_boards(values, role_of_one_number="set" if role == "set" else "lone")
    kinds = shape(values)
    if kinds in ("n", "p") or (kinds == "a" and role == "section"):
        return {role: _as_number(values[0])}
    return None


def seat_in(tokens: Sequence[Token]) -> int | None:
    """Return 0 for NS or 1 for EW, if the tokens name just one of them."""
    letters = {each.text.upper() if each.kind == "a" else each.kind for each in tokens}
    is_ns = not letters.isdisjoint("NS")
    is_ew = not letters.isdisjoint("EW")
    if is_ns == is_ew:
        return None
    return 0 if is_ns else 1


def _as_number(token: Token) -> int:
    if token.kind in "at":
        return ord(token.text[0].upper()) - ord("A") + 1
    return token.numbers[0]


def _read_pairs(values: list[Token]) -> Fields | None:
    match shape(values):
        case "r" if len(values[0].numbers) == 2:
            return {"ns": values[0].numbers[0], "ew": values[0].numbers[1], DASHED: 1}
        case "nn":
            return {"ns": _as_number(values[0]), "ew": _as_number(values[1])}
        # A1 is team A's NS pair, and A2 its EW.
        case "aa" | "tt" if [each.numbers for each in values] in ([(), ()], [(1,), (2,)]):
            return {"ns": _as_number(values[0]), "ew": _as_number(values[1]), LETTERED: 1}
    return None


def _read_boards(values: list[Token], role_of_one_number: str) -> Fields | None:
    numbers = [number for each in values for number in each.numbers]
    match shape(values):
        case "r" | "ar" | "ra":
            return {"first": numbers[0], "last": numbers[-1]}
        case "d":
            first, last = map(int, restore_boards(values[0].text).split("-"))
            return {"first": first, "last": last, DATED: 1}
        case "a":
            return {"set": _as_number(values[0]), SET_LETTER: 1}
        case "n":
            return {role_of_one_number: numbers[0]}
        case "p":
            return {"set": numbers[0]}
        case kinds if set(kinds) == {"n"} and are_consecutive(numbers):
            return {"first": numbers[0], "last": numbers[-1]}
    return None
