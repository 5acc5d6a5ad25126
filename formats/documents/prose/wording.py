"""One spelling for each of the words that the grammar knows."""

import re

_CARDINALS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_DIGITS = {word: str(number) for number, word in enumerate(_CARDINALS.split())}
_DIGITS |= {word: f"{number}th" for number, word in enumerate(_ORDINALS.split(), 1)}
_SPELLINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        ("[\u2018\u2019']s\\b|[\u201c\u201d\u2018\u2019'\u2022]", ""),
        (r"\b(?:n ?[/-] ?s|north ?[/&-]? ?souths?)\b", "ns"),
        (r"\b(?:e ?[/-] ?w|east ?[/&-]? ?wests?)\b", "ew"),
        (r"\b(?:moving|travelling) pairs\b", "ew"),
        (r"\b(table|round|pair|team) no\.?(s?) ?(?=\d)", r"\1\2 "),
        (r"\b(?:the )?(\d+)(?:st|nd|rd|th) round\b", r"round \1"),
        (r"(?<=\d) ?- ?(?=\d)", "-"),
        (r"\.{3}", " etc"),
        ("&", " and "),
    )
]
_FAMILIES = re.compile(
    r"\b(whist|thurner|stagger|patton|circulation(?= movement)|mitchell|howell|web)\b", re.I
)


def plain(text: str) -> str:
    text = re.sub(r"[a-z]+", lambda word: _DIGITS.get(word[0], word[0]), text.lower())
    for pattern, spelling in _SPELLINGS:
        text = pattern.sub(spelling, text)
    return text


def bare(sentence: str) -> str:
    """Without punctuation, but for the hyphens inside words and ranges."""
    return " ".join(re.sub(r"[,;:()]|(?<!\w)-|-(?!\w)", " ", sentence).split())


def families(text: str) -> set[str]:
    return {name.lower() for name in _FAMILIES.findall(text)}
