"""A phrase is one template that both writes some words and reads them, so the two cannot differ.

This is only the machinery, and the phrases themselves are in `phrases.py`. No pattern is compiled
until something is read.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from movesmith.models.errors import InputError, place

_SLOT = r"\{(\w+)\}"  # for example "{table}"
_OPTIONAL = r"\[([^\]]*)\]"  # for example "[ of copy {copy}]"
_BETWEEN_PHRASES = r"(?:[ ,.;:]|(?:and|but|then)\b)*"  # for example ", and then "
_DASHES = "[\u2010-\u2015\u2212]"
_MARKUP = r"^\s*[#>\u2022-]+\s|\*\*|[\u00ad\u200b\ufeff]"  # for example the "## " of "## Calls"
LONGEST_QUOTATION = 60  # characters


class NotUnderstoodError(InputError):
    """Some words are none of our phrases."""


class TextLine(NamedTuple):
    """A TextLine is a line of a file as it was typed, with its number."""

    number: int
    text: str


class Slot(NamedTuple):
    """A Slot is a kind of value in a phrase. Its pattern is for small letters, with no groups."""

    pattern: str
    write: Callable[[Any], str]
    read: Callable[[str], Any]


class Phrase:
    """A Phrase is made from a template such as 'keep {boards}[ of copy {copy}] aside'.

    A part in brackets is written only if it is given a value. A slot that is named twice must hold
    the same value twice.
    """

    def __init__(self, template: str, slots: Mapping[str, Slot]) -> None:
        self.template, self.slots = template, slots

    def __call__(self, **values: Any) -> str:
        """Return the words for these values."""
        words = ""
        for part, is_optional in self._parts():
            names = re.findall(_SLOT, part)
            if not is_optional or values.get(names[0]) is not None:
                words += part.format_map({n: self.slots[n].write(values[n]) for n in names})
        return words

    def values_in(self, match: re.Match[str]) -> dict[str, Any]:
        """Return the values in a match of `regex`, with None for those that were left out."""
        texts = match.groupdict().items()
        return {name: self.slots[name].read(text) if text else None for name, text in texts}

    @cached_property
    def regex(self) -> re.Pattern[str]:
        """This matches the phrase, in text that `simplified` has been through."""
        pattern = ""
        named = set()
        for part, is_optional in self._parts():
            piece = ""
            for index, text in enumerate(re.split(_SLOT, part)):
                if index % 2 == 0:
                    piece += literal(text)
                elif text in named:
                    piece += f"(?P={text})"
                else:
                    piece += f"(?P<{text}>{self.slots[text].pattern})"
                    named.add(text)
            pattern += f"(?:{piece})?" if is_optional else piece
        return re.compile(rf"{pattern}(?![\w-])")

    def _parts(self) -> Iterator[tuple[str, bool]]:
        """Yield each part of the template, with whether it is in brackets."""
        for index, part in enumerate(re.split(_OPTIONAL, self.template)):
            yield part, index % 2 == 1


class Clause(NamedTuple):
    """A Clause is a phrase as it was found in a file."""

    phrase: Phrase
    values: dict[str, Any]
    line: int


def literal(words: str) -> str:
    """Return a pattern for fixed words, which may lose a comma or be wrapped at a hyphen."""
    pattern = re.escape(words.lower()).replace(r"\-", " ?- ?")
    return pattern.replace(",", ",?").replace(":", ":?")


def simplified(text: str) -> str:
    """Return the text in small letters, with plain dashes and apostrophes, and regular spaces."""
    text = re.sub(_MARKUP, "", unicodedata.normalize("NFKC", text)).lower()
    text = re.sub(_DASHES, "-", text).replace("\u2019", "'")
    return re.sub(r" ?([,.;:]) ?", r"\1 ", " ".join(text.split())).strip()


class Prose:
    """Prose is some lines run together, so that it does not matter where they were wrapped."""

    def __init__(self, lines: Sequence[TextLine]) -> None:
        self.lines = lines
        texts = [simplified(line.text) for line in lines]
        self.text = " ".join(texts)
        self._starts = [0]
        for text in texts:
            self._starts.append(self._starts[-1] + len(text) + 1)

    def index_at(self, position: int) -> int:
        """Return the index of the line in which this position of the text lies."""
        return bisect_right(self._starts, position) - 1

    def clauses(self, phrases: Collection[Phrase], start: int = 0) -> Iterator[Clause]:
        """Yield the longest phrase at each place, and raise an error wherever there is none."""
        between = re.compile(_BETWEEN_PHRASES)
        position = start
        while gap := between.match(self.text, position):
            position = gap.end()
            if position == len(self.text):
                return
            line = self.lines[self.index_at(position)].number
            matches = {each: m for each in phrases if (m := each.regex.match(self.text, position))}
            if not matches:
                words = self.text[position : position + LONGEST_QUOTATION].partition(".")[0]
                words = "".join(filter(str.isprintable, words))
                raise NotUnderstoodError(
                    f'line {line}: "{words}" is not understood. '
                    "Word it as movesmith words its calls, or take it out."
                )
            phrase = max(matches, key=lambda each: matches[each].end())
            with place(f"line {line}"):
                values = phrase.values_in(matches[phrase])
            yield Clause(phrase, values, line)
            position = matches[phrase].end()
