"""Split the text of cards into tokens, each of which has a letter for its kind.

A line's shape is the string of those letters. 'Round 2: 1 v 5, boards 3-4' has the shape "RnnOnBr".

Values have small letters:

    n  a number                               p  a number in brackets
    r  a range, or two pairs with a dash      z  no play, such as 'bye'
    d  a date, which was a range              -  a dash, for nothing
    a  a letter                               =  a ditto mark
    t  a lettered team's pair, such as A1     ?  a number with a letter typed in it
    w  any other word

Markers, which say what a value is, have capitals:

    R  round      N  north-south      B  boards      P  pair or team      D  seat or direction
    T  table      E  east-west        S  set         O  opponents         G  go to
    X  section    C  copy
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from movesmith.formats.dates import DATE
from movesmith.formats.documents.prose.spelling import standard_spelling
from movesmith.formats.sources.pages import Snippet

_IGNORED = "_"  # the kind of little words, which make no token
_ROUND = r"round|rnd|rd|ronde|runde|ronda|tour|turno"
_TABLE = r"table|tbl|tab|tafel|tisch|mesa|tavolo"
# These are the words of each kind: for example "N/S", "Bds", "card group" or "sit out".
_MARKERS = {
    "N": r"north(?: ?[/&-]? ?south)?|n ?[/.&-]? ?[sz]\.?|noord(?:-zuid)?",
    "E": r"east(?: ?[/&-]? ?west)?|e ?[/.&-]? ?[wo]\.?|o[/-]?w|oost(?:-west)?",
    "R": _ROUND,
    "T": _TABLE,
    "S": r"(?:board|bd|card) ?(?:set|group)s?|sets?|group|série d.étuis|spelgroep|groep",
    "B": r"boards?|bds?|brds?|deals?|hands|spellen|spel|étuis|donnes",
    "P": r"pairs?|teams?|paar|pr",
    "O": r"vs|versus|against|opp\w*|tegen\w*|meets?|plays?|contre|gegen",
    "D": r"seat|direction|dir|position|pos|richting|windrichting",
    "G": r"go(?:es)?|moves?|next|then|to|naar",
    "X": r"section",
    "C": r"copy",
    "z": r"s(?:it|its|itting|at) ?-?out|stands? ?-?out|bye(?![ -]?stand)|phantom|no play|idle|rust"
    r"|stilzit\w*|rest|ghost",
    _IGNORED: r"no|nr|number|at|on|the|is|are|sits?|as|in|and|you|your|for",
    "=": r"ditto",
}
_NUMBER = r"\d{1,6}(?!\d|(?-i:[OoIl])(?![^\W\dv]))"  # "12", but not the 1 of "1O"
_TO = r"(?:-+|to|thru|through|t/m|à|bis|tot|till|until)"
_END_OF_WORD = r"(?![^\W\d_])"
_COUNTED = r"tables|rounds|winners?|(?:table|round|pairs|teams|sets|boards?)(?![:.#]? ?\d)"
_NUMBERS_THAT_ARE_WORDS = (
    r"\d\d?[:.]\d\d(?::\d\d)?(?!\d)(?: ?[ap]m\b)?|\d\d? ?[ap]m\b",  # "7:15 pm"
    rf"\d+(?: 1/2|\.5)?[ -]?(?:{_COUNTED}){_END_OF_WORD}",  # "7 1/2 tables"
    r"[+$£€]\d+(?:\.\d+)?|\S+://\S+|\bof \d+\b|\bpage \d+",  # "£2.50" or "page 3"
)
# Each is the name of a group, its kind and its pattern. They are tried in this order.
_PATTERNS = [
    ("mistyped", "?", r"(?<![^\W\d])\d+(?-i:[OoIl]|[a-df-mp-uwyz])(?![^\W\dv])\d*"),  # "1O"
    ("dashed", "", rf"(?!\d{{4}}){_NUMBER}(?:-{_NUMBER}){{2,}}"),  # "1-2-3"
    ("date", "d", DATE.pattern),
    ("not_a_value", "w", "|".join(_NUMBERS_THAT_ARE_WORDS)),
    ("range", "r", rf"{_NUMBER} ?(?:{_TO}|/) ?{_NUMBER}"),  # "3 thru 4"
    ("bracketed", "p", rf"\( ?{_NUMBER} ?\)"),  # "(2)"
    ("number", "n", _NUMBER),
    *(
        (f"marker{index}", kind, rf"(?:{words}){_END_OF_WORD}")
        for index, (kind, words) in enumerate(_MARKERS.items())
    ),
    ("letter", "", r"[a-z](?![^\W\d_]|['\u2019]\w)"),  # "A"
    ("word", "w", r"[^\W\d_]+(?:['\u2019]\w+)?|\d+"),  # "director's"
    ("dash", "-", r"^[-.]+$"),  # "--"
]
_KINDS = {group: kind for group, kind, _ in _PATTERNS}
_TOKEN = re.compile(
    "|".join(f"(?P<{group}>{pattern})" for group, _, pattern in _PATTERNS), re.IGNORECASE
)
# For example "2nd round" or "1er tour".
_ORDINAL_ROUND = re.compile(rf"\b(\d+)(?:er|ère|ème|e|st|nd|rd|th) ({_ROUND})\b", re.IGNORECASE)
# For example "Round 1 - ", whose dash starts no range.
_DASH_AFTER_LABEL = re.compile(
    rf"\b((?:{_ROUND}|{_TABLE}|pair|team|set)\.? ?#?\d+) -+ ", re.IGNORECASE
)
# For example "Table three" or "second round".
_NUMBER_IN_WORDS = re.compile(
    r"\b(?:table|round|pair|team) [a-z]{3,9}\b|\b[a-z]{3,8}(?:st|nd|rd|th) round", re.IGNORECASE
)
# For example "Boards 1, 2 and 3".
_LIST_OF_NUMBERS = re.compile(rf"\D{{0,8}}{_NUMBER}(?:(?: ?[,&+] ?| and ){_NUMBER})+")
# For example "A1 C2".
_LETTERED_TEAMS = re.compile(r"\b[A-D][12]\b.*\b[A-D][12]\b")


class Token(NamedTuple):
    """A Token is one value, marker or word of a line."""

    kind: str
    text: str
    numbers: tuple[int, ...] = ()
    cell: int = 0  # which of the line's snippets it is in
    touches_previous: bool = False  # as the NS does in '3NS' or '3-NS'


def shape(tokens: Iterable[Token]) -> str:
    """Return the tokens' kinds as one string."""
    return "".join(each.kind for each in tokens)


def shape_of_text(text: str) -> str:
    return shape(_tokenize_snippet(text, 0, False, False))


def shape_of_snippets(snippets: Iterable[Snippet]) -> str:
    return "".join(shape_of_text(each.text) for each in snippets)


def count_values(tokens: Iterable[Token]) -> int:
    """Count the tokens that have a number in them, leaving out those in brackets."""
    return sum(each.kind in "nrdt?" for each in tokens)


def first_number(tokens: Iterable[Token]) -> int:
    """Return the first plain number among the tokens, of which there must be one."""
    return next(each.numbers[0] for each in tokens if each.kind == "n")


def are_consecutive(numbers: Sequence[int]) -> bool:
    return all(following == number + 1 for number, following in pairwise(numbers))


def as_snippet(tokens: Sequence[Token], left: float) -> Snippet:
    """Join tokens into text again, as a snippet that has no width."""
    text = ""
    for token in tokens:
        is_glued = token.touches_previous and token.kind in "NEn"
        text += token.text if is_glued else f" {token.text}"
    return Snippet(text.strip(), left, left)


def tokenize(snippets: Sequence[Snippet]) -> list[Token]:
    """Return the tokens of a line."""
    has_lettered_teams = bool(_LETTERED_TEAMS.search(" ".join(each.text for each in snippets)))
    has_cells = len(snippets) > 1
    return [
        token
        for cell, snippet in enumerate(snippets)
        for token in _tokenize_snippet(snippet.text, cell, has_lettered_teams, has_cells)
    ]


@lru_cache(maxsize=20_000)
def _tokenize_snippet(
    text: str, cell: int, has_lettered_teams: bool, is_a_cell: bool
) -> tuple[Token, ...]:
    if is_a_cell and _LIST_OF_NUMBERS.fullmatch(text):
        numbers = _numbers_in(text)
        if are_consecutive(numbers):
            text = re.sub(r"\d.*", f"{numbers[0]}-{numbers[-1]}", text)
    text = _NUMBER_IN_WORDS.sub(lambda match: standard_spelling(match[0]), text)
    text = _ORDINAL_ROUND.sub(r"\2 \1", text)
    text = _DASH_AFTER_LABEL.sub(r"\1: ", text)
    tokens: list[Token] = []
    end = 0
    for match in _TOKEN.finditer(text):
        start = match.start()
        if start < end:
            continue
        touches_previous = bool(tokens) and text[end:start] in ("", "-")
        if has_lettered_teams and re.match(r"[A-Z][12]\b", text[start:]):  # "A1"
            end = start + 2
            kind, numbers = "t", (int(text[start + 1]),)
        else:
            end = match.end()
            kind, numbers = _kind_of(match, text), _numbers_in(match[0])
        if kind != _IGNORED:
            tokens.append(Token(kind, text[start:end], numbers, cell, touches_previous))
    return tuple(tokens)


def _kind_of(match: re.Match[str], text: str) -> str:
    if match.lastgroup == "dashed":
        if are_consecutive(_numbers_in(match[0])):
            return "r"
        return "d" if DATE.fullmatch(match[0]) else "w"
    if match.lastgroup == "letter":
        return _kind_of_letter(match[0], text[: match.start()], text[match.end() :])
    return _KINDS[match.lastgroup or "word"]


def _kind_of_letter(letter: str, before: str, after: str) -> str:
    """Take a letter for a set's name, unless a number beside it makes it an initial: 1v2, 3E."""
    capital = letter.upper()
    has_digit_after = after[:1].isdecimal()
    is_between_numbers = before.rstrip()[-1:].isdecimal() and after.lstrip()[:1].isdecimal()
    if letter == "v" or (capital in "VX" and is_between_numbers):
        return "O"
    if capital in "NE" and (has_digit_after or before.removesuffix("-")[-1:].isdecimal()):
        return capital
    if capital in "RTB" and has_digit_after:
        return capital
    if capital in "RT" and not before and re.match(r"\.? ?\d", after):  # "R. 3"
        return capital
    return "a"


def _numbers_in(text: str) -> tuple[int, ...]:
    return tuple(int(each) for each in re.findall(r"\d{1,6}", text[:200]))
