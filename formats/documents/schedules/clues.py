"""What a run of tokens says about a seating, by its own markers or by the usual order.

Clues are numbers by role. `pair`, `seat` (0 for NS) and `opp` are how a guide card speaks.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from movesmith.formats.dates import restore_boards
from movesmith.formats.documents.schedules.tokens import Token, is_run, shape

Clues = dict[str, int]
AXES = ("round", "table")
PLACES = ("section", *AXES, "pair")
PAIRS = ("ns", "ew")
BOARDS = ("first", "set", "lone")  # a lone number is a board, or else a set
ROLES = {*PLACES, *PAIRS, *BOARDS, "opp", "seat", "copy"}
# The other keys are `last`, and these, which say how something was written.
IDLE = "idle"  # nobody plays
BLANK = "blank"  # a pair's cell was empty
DATED = "dated"  # its boards had become a date
DASHED = "dashed"  # its pairs were written as boards are
LETTERED = "lettered"  # its teams are letters
SET_LETTER = "set letter"
GUESSED = "guessed"  # its columns had no headings
UNSURE = "unsure"  # its round and table may be the other way about

_COMMON = {
    "round": "Rn",
    "table": "Tn",
    "section": "X[na]",
    "copy": "Cn",
    "set": "S[na]|Ba",
    "boards": "B(?:[rdp]|n(?:n+$)?)",
}
_LAST = {"pairs": "P?nOP?n|aOa|tO?t|Pr", "opp": "OP?n", "pair": "Pn", "seat": "[NE]", IDLE: "z"}
# Whether a direction is written before its pair or after it.
_PHRASES = {
    before: re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in phrases.items()))
    for before, phrases in (
        (True, _COMMON | {"both": "NO?E(?:r|nOn)", "ns": "O?NP?n", "ew": "O?EP?n"} | _LAST),
        (False, _COMMON | {"ns": "O?P?nN", "ew": "O?P?nE"} | _LAST),
    )
}


@dataclass
class Phrasing:
    """The part of a line that is about one seating."""

    clues: Clues = field(default_factory=dict)
    bare: list[Token] = field(default_factory=list)  # values with no marker; O where pairs stood


def roles_in(clues: Clues) -> set[str]:
    """Boards are one role, however they are given."""
    roles = ROLES & clues.keys()
    return roles | set(BOARDS) if roles & set(BOARDS) else roles


def is_whole(clues: Clues) -> bool:
    """Whether they say who plays, and what."""
    seats, owned = len(clues.keys() & set(PAIRS)), "pair" in clues
    guided = ("opp" in clues and (seats or owned)) or (owned and (seats or "seat" in clues))
    return bool((seats == 2 or guided) and clues.keys() & set(BOARDS))


def phrasings(tokens: Sequence[Token]) -> list[Phrasing]:
    """A role that comes again starts the next seating."""
    found = [Phrasing()]
    for role, part in _phrases(tokens):
        clues = read_as(role, part) if role else None
        if clues is None:
            found[-1].bare += [each for each in part if each.kind in "nrdatp"]
            continue
        if ROLES & clues.keys() & found[-1].clues.keys():
            found.append(Phrasing())
        found[-1].clues |= clues
        if role in (*PAIRS, "pairs", "both", "opp"):
            found[-1].bare.append(Token("O", ""))
    return found


def _phrases(tokens: Sequence[Token]) -> Iterator[tuple[str, Sequence[Token]]]:
    kinds = shape(tokens)
    after = any(each.touches and each.kind in "NE" for each in tokens)
    phrases = _PHRASES[not (after or re.search("[NE](?!P?n|O?E[rn]|(?<=[NO]E)r)", kinds))]
    at = 0
    while at < len(kinds):
        match = phrases.match(kinds, at)
        end = match.end() if match else at + 1
        yield (match and match.lastgroup) or "", tokens[at:end]
        at = end


def read_as(role: str, tokens: Sequence[Token]) -> Clues | None:
    """What these say in that role, if they can be so read."""
    values = [each for each in tokens if each.kind in "nrdatp"]
    kinds = shape(values)
    if role == IDLE:
        return {IDLE: 1}
    if role == "seat":
        seat = seat_in(tokens)
        return None if seat is None else {"seat": seat}
    if role in ("pairs", "both"):
        return _pairs(values)
    if role in ("boards", "set"):
        return _boards(values, lone="set" if role == "set" else "lone")
    if kinds in ("n", "p") or (kinds, role) == ("a", "section"):
        return {role: _number(values[0])}
    return None


def seat_in(tokens: Sequence[Token]) -> int | None:
    said = {each.kind if each.kind != "a" else each.text.upper() for each in tokens}
    ways = {way for way, letters in enumerate(("NS", "EW")) if said.intersection(letters)}
    return ways.pop() if len(ways) == 1 else None


def _number(token: Token) -> int:
    return ord(token.text[0].upper()) - ord("A") + 1 if token.kind in "at" else token.numbers[0]


def _pairs(values: list[Token]) -> Clues | None:
    match shape(values):
        case "r" if len(values[0].numbers) == 2:
            return {"ns": values[0].numbers[0], "ew": values[0].numbers[1], DASHED: 1}
        case "nn":
            return {"ns": _number(values[0]), "ew": _number(values[1])}
        # A1 is team A's NS pair, and A2 its EW.
        case "aa" | "tt" if [each.numbers for each in values] in ([(), ()], [(1,), (2,)]):
            return {"ns": _number(values[0]), "ew": _number(values[1]), LETTERED: 1}
    return None


def _boards(values: list[Token], lone: str) -> Clues | None:
    numbers = [number for each in values for number in each.numbers]
    match shape(values):
        case "r" | "ar" | "ra":
            return {"first": numbers[0], "last": numbers[-1]}
        case "d":
            first, last = map(int, restore_boards(values[0].text).split("-"))
            return {"first": first, "last": last, DATED: 1}
        case "a":
            return {"set": _number(values[0]), SET_LETTER: 1}
        case "n":
            return {lone: numbers[0]}
        case "p":
            return {"set": numbers[0]}
        case kinds if set(kinds) == {"n"} and is_run(numbers):
            return {"first": numbers[0], "last": numbers[-1]}
    return None


_ANY_BOARDS = "(?P<boards>[rdap]|n+|ar|ra)"
_TWO_PAIRS = "(?P<pairs>nn|tt|aa|r)"
_ORDERS = [
    re.compile(f"(?P<lead>n{{0,2}}){order}")
    for order in (
        f"O+{_ANY_BOARDS}?",
        "(?P<boards>[rda])O+",
        f"{_TWO_PAIRS}(?P<boards>[rdap]|ar|ra)",
        "(?P<boards>[rda])(?P<pairs>nn)",
        "(?P<boards>a)(?P<pairs>r)",
        "(?P<pairs>r|tt|aa)(?P<boards>n)?",
    )
]


def completed(phrasing: Phrasing, known: Collection[str]) -> Clues | None:
    """With its bare values in the usual order: round, table, NS, EW, boards.

    `known` are the roles that the lines above have given.
    """
    clues, bare, kinds = phrasing.clues, phrasing.bare, shape(phrasing.bare)
    if not kinds.strip("O"):
        return clues
    given = {*known, *clues}
    missing = [axis for axis in AXES if axis not in given]
    for parts in _readings(kinds, given, len(missing)):
        leads = bare[slice(*parts.pop("lead", (0, 0)))]
        read = [read_as(role, bare[start:end]) for role, (start, end) in parts.items()]
        if "boards" in parts and read[-1] is None and kinds.endswith("nn") and "O" not in kinds:
            read[-1] = {"first": bare[-2].numbers[0], "last": bare[-1].numbers[0]}
        if len(leads) <= len(missing) and None not in read:
            found = {axis: lead.numbers[0] for axis, lead in zip(missing, leads, strict=False)}
            found |= {role: value for each in read if each for role, value in each.items()}
            if not roles_in(found) & roles_in(clues):
                return clues | found
    return None


def _readings(kinds: str, given: set[str], missing: int) -> Iterator[dict[str, tuple[int, int]]]:
    """Where the leading numbers, the pairs and the boards might be."""
    has_pairs = given >= set(PAIRS) or "opp" in given
    if "O" not in kinds and (has_pairs or kinds in ("a", "p", "n", "d") or given & set(PAIRS)):
        yield {"boards": (0, len(kinds))}
    if "pair" in given and (match := re.fullmatch("n?(O+)(.*)", kinds)):
        yield {"lead": (0, match.start(1))} | ({"boards": match.span(2)} if match[2] else {})
    if set(kinds) == {"n"}:
        for lead in (missing, 0):
            if 2 <= len(kinds) - lead <= 4:
                boards = {"boards": (lead + 2, len(kinds))} if kinds[lead + 2 :] else {}
                yield {"lead": (0, lead), "pairs": (lead, lead + 2)} | boards
    for match in filter(None, (order.fullmatch(kinds) for order in _ORDERS)):
        yield {role: match.span(role) for role, text in match.groupdict().items() if text}


_SEATING = re.compile(r"(n?)(r[anp]|nn[rapn]|rr|r)\2+")


def in_a_row(phrasing: Phrasing) -> list[Phrasing]:
    """A round of bare seatings, '4-1 A 2-3 A', as one phrasing for each."""
    bare = phrasing.bare
    if not (match := _SEATING.fullmatch(shape(bare))):
        return [phrasing]
    lead, width = len(match[1]), len(match[2])
    numbers = [number for each in bare[lead:] for number in each.numbers]
    if set(match[2]) == {"r"} and len(set(numbers)) == len(numbers):
        width = 1  # everybody once, so none of these are boards
    cuts = range(lead + width, len(bare), width)
    return [
        Phrasing(phrasing.clues, bare[: lead + width]),
        *(Phrasing({}, bare[at : at + width]) for at in cuts),
    ]
