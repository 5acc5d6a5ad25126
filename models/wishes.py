"""Wishes about particular entrants: how they are typed, and what they say."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from movesmith.models.entrants import Entrant
from movesmith.models.errors import InputError
from movesmith.models.maximums import HIGHEST_ROUND
from movesmith.models.messages import Mention, say
from movesmith.models.options import OptionType, values_in
from movesmith.models.shape import Unit
from movesmith.models.words import numbered, span

MOST_WISHES = 200  # of each kind

_NUMBER = r"0*([1-9]\d{0,2})"
_WHO = rf"(?:{_NUMBER}:)?(NS|EW)?{_NUMBER}"  # 7, NS3 or 2:7
_FORMS = {
    "apart": rf"{_WHO},{_WHO}",  # 3,7
    "meet": rf"{_WHO},{_WHO}(?:@{_NUMBER})?",  # 1,2@8
    "stay": rf"{_WHO}@{_NUMBER}",  # NS3@1
    "away": rf"{_WHO}@{_NUMBER}(?:-{_NUMBER})?",  # EW7@1-2
}


class Who(NamedTuple):
    """This names an entrant; or, with a line, one of a team's pairs."""

    section: int
    line: str
    number: int

    @classmethod
    def of(cls, entrant: Entrant) -> "Who":
        return cls(entrant.section, entrant.direction or "", entrant.number)

    def includes(self, pair: Unit) -> bool:
        """Say whether a unit is this entrant, or one of its pairs."""
        same = (self.section, self.number) == (pair.section, pair.number)
        return same and self.line in ("", pair.line)

    def named(self, noun: str) -> str:
        """Return it in words, such as 'team 7', 'NS 3' or 'section 2 pair 7'."""
        name = f"{self.line or noun} {self.number}"
        return f"section {self.section} {name}" if self.section > 1 else name

    def __str__(self) -> str:
        typed = f"{self.line}{self.number}"
        return f"{self.section}:{typed}" if self.section > 1 else typed


class Wish(NamedTuple):
    """A wish is one value of --apart, --meet, --stay or --away."""

    kind: str  # the limit that holds it
    who: tuple[Who, ...]
    rounds: range = range(0)  # counting from 1
    table: int = 0

    def is_among(self, pairs: Collection[Unit]) -> bool:
        """Say whether everybody whom the wish names is one of those."""
        return all(any(map(who.includes, pairs)) for who in self.who)

    def in_words(self, noun: str) -> str:
        """Return the wish in words, such as 'pair 3 and pair 7 kept apart'."""
        when = f" in {numbered('round', self.rounds, 2)}" if self.rounds else ""
        what = {"apart": "kept apart", "meet": "meeting", "stay": f"staying at table {self.table}"}
        who = " and ".join(each.named(noun) for each in self.who)
        return f"{who} {what.get(self.kind, self.kind)}{when}"

    def mention(self, *, aside: bool = False) -> Mention:
        return Mention(self.kind, str(self), aside)

    def __str__(self) -> str:
        who = ",".join(map(str, self.who))
        if self.rounds:
            return f"{who}@{span(self.rounds[0], self.rounds[-1])}"
        return f"{who}@{self.table}" if self.table else who


def named_in(wishes: Iterable[Wish]) -> set[Who]:
    """Return everybody whom the wishes name."""
    return {who for wish in wishes for who in wish.who}


def parse_who(text: str) -> Who | None:
    """Return the entrant that a text such as '7' or 'n/s 3' names, if it is well formed."""
    match = re.fullmatch(_WHO, _tidied(text))
    return Who(int(match[1] or 1), match[2] or "", int(match[3])) if match else None


@lru_cache(maxsize=4096)
def parse_wish(kind: str, text: str) -> Wish | None:
    """Return the wish that a tidied text makes, if it is well formed."""
    if not re.fullmatch(_FORMS[kind], text):
        return None
    names, _, at = text.partition("@")
    who = filter(None, map(parse_who, names.split(",")))
    ends = [int(each) for each in at.split("-") if each]
    if kind == "stay":
        return Wish(kind, tuple(who), table=ends[0])
    return Wish(kind, tuple(who), range(ends[0], ends[-1] + 1) if ends else range(0))


def _tidied(text: str) -> str:
    """Return a text such as 'n/s 3 , e-w 4' in the form 'NS3,EW4'."""
    plain = text.strip().upper().replace("\N{EN DASH}", "-")
    plain = re.sub(r"([NE])[/-]?([SW])\s*", r"\1\2", plain)  # N/S 3
    return re.sub(r"\s*([,@:-])\s*", r"\1", plain)  # 3 , 4


@dataclass(frozen=True, eq=False)
class Wishes(OptionType):
    """The option takes wishes, and may be repeated. In a box, a space or a semicolon parts them."""

    like: str = ""
    repeats = True

    def parsed(self, text: str) -> tuple[str, ...]:
        return tuple(_tidied(text).replace(";", " ").split()) or (text,)

    def kept(self, value: Any) -> tuple[str, ...]:
        """Return each wish once, as text. From Python, two entrants may be given as a tuple."""
        texts = (",".join(map(str, values_in(each))) for each in values_in(value))
        return tuple(dict.fromkeys(each for text in texts for each in self.parsed(text)))

    def require(self, option: Mention, value: Any) -> None:
        texts = self.kept(value)
        if len(texts) > MOST_WISHES:
            raise InputError(say("{} takes at most {} wishes.", option, MOST_WISHES))
        for text in texts:
            typed = Mention(option.option, text)
            wish = parse_wish(option.option, text)
            if not wish:
                raise InputError(say("{} must be like {}, not {!r:.40}.", option, self.like, text))
            if len(set(wish.who)) < len(wish.who):
                raise InputError(say("{} names one entrant twice. Name two.", typed))
            if wish.rounds.start >= wish.rounds.stop > 0:
                raise InputError(say("{} runs backwards: put the earlier round first.", typed))
            if wish.rounds.stop > HIGHEST_ROUND + 1:
                raise InputError(say("{} must name no round after {}.", typed, HIGHEST_ROUND))

    def typed(self, value: Any) -> str:
        return " ".join(values_in(value))


def require_entrants(wishes: Iterable[Wish], entrants: Collection[Entrant], units: int) -> None:
    """Refuse a wish that names nobody. Only a wish to stay may name one of a team's pairs."""
    known = [Who.of(each) for each in entrants]
    for wish in wishes:
        for who in wish.who:
            entrant = who._replace(line="") if units > 1 and wish.table else who
            if entrant not in known:
                template = "{}: {} is nobody in this movement. Write it like {}."
                raise InputError(say(template, wish.mention(), who, known[-1]))


def is_away(wishes: Iterable[Wish], pair: Unit, number: int) -> bool:
    """Say whether a unit has asked to be away in that round."""
    return any(w.kind == "away" and number in w.rounds and w.who[0].includes(pair) for w in wishes)
