"""The wishes of an evening, as its director chose them: about people, and not about numbers.

They are kept together in the setting "wishes", and go into the request in that form. A design
needs numbers, which `wish_numbers.py` finds once it knows which numbers the field will have.
"""

from collections.abc import Collection, Iterable, Mapping
from difflib import SequenceMatcher

import msgspec
from msgspec import Struct, structs

from movesmith._text.wish_words import wish_as_demand
from movesmith._web.fields import Values
from movesmith._web.tonight.game import GameState
from movesmith._web.tonight.roster import corrections
from movesmith.models.entrants import Entrant
from movesmith.models.entry_list import name_key
from movesmith.models.errors import InputError
from movesmith.models.limits import WISH_KINDS
from movesmith.models.wishes import Who, Wish, Wishes, parse_who, parse_wish
from movesmith.models.words import capital

# Somebody is chosen as "name:Ann & Bob", or as "number:NS3" if that place has no name.
BY_NAME, BY_NUMBER = "name:", "number:"
BETWEEN_TWO = "apart", "meet"
SAME_NAME = 0.8  # of its letters that a name must keep, if the change is only a correction


class ChosenWish(Struct, frozen=True, omit_defaults=True):
    """A ChosenWish is one sentence on the screen. A part that is not chosen yet is empty."""

    id: int  # which its boxes are named by, and which it keeps when another wish is removed
    kind: str
    who: str = ""
    other: str = ""
    table: str = ""  # or empty for any table
    first: str = ""  # round; or for a meeting, empty for any round
    last: str = ""

    @property
    def people(self) -> tuple[str, ...]:
        return (self.who, self.other) if self.kind in BETWEEN_TWO else (self.who,)

    @property
    def names(self) -> list[str]:
        return [each.removeprefix(BY_NAME) for each in self.people if each.startswith(BY_NAME)]

    @property
    def is_finished(self) -> bool:
        return all(self.people) and len(set(self.people)) == len(self.people)

    @property
    def rounds(self) -> range:
        ends = [int(each) for each in (self.first, self.last) if each]
        return range(min(ends), max(ends) + 1) if ends else range(0)

    def in_words(self, noun: str) -> str:
        """Return its sentence, such as 'Ann & Bob must stay at table 1', with no full stop."""
        people = [called(each, noun) for each in self.people]
        if not self.who.startswith(BY_NAME):
            people[0] = capital(people[0])
        return wish_as_demand(self.kind, people, self.rounds, int(self.table or 0))


def called(person: str, noun: str) -> str:
    """Return the name of somebody who was chosen, or else their number in words."""
    who = number_in(person)
    return who.named(noun) if who else person.partition(":")[2] or "somebody"


def by_name(name: str) -> str:
    return f"{BY_NAME}{name}"


def by_number(entrant: Entrant) -> str:
    return f"{BY_NUMBER}{Who.of(entrant)}"


def number_in(person: str) -> Who | None:
    """Return the number by which somebody was chosen, unless they were chosen by name."""
    return parse_who(person.removeprefix(BY_NUMBER)) if person.startswith(BY_NUMBER) else None


def wishes_in(values: Values) -> list[ChosenWish]:
    """Return the wishes in an evening's settings or in a request.

    An address gives each kind under its own name, by numbers, as the command line does.
    """
    try:
        wishes = msgspec.json.decode(values.get("wishes") or "[]", type=list[ChosenWish])
    except msgspec.DecodeError:
        raise InputError("the wishes could not be read. Remove them from the address.") from None
    for wish in wishes:
        require_sense(wish)
    is_teams = "teams" in values or values.get("entrants") == "teams"
    for kind in WISH_KINDS:
        for text in Wishes().parsed(values.get(kind, "")):
            if typed := parse_wish(kind, text):
                people = (who._replace(line="") if is_teams else who for who in typed.who)
                chosen = ChosenWish(next_id(wishes), kind, *(f"{BY_NUMBER}{who}" for who in people))
                table = str(typed.table or "")
                wishes.append(structs.replace(with_rounds_of(chosen, typed), table=table))
    return wishes


def require_sense(wish: ChosenWish) -> None:
    """Refuse a wish that the screen's choices could not have made."""
    figures = (each for each in (wish.table, wish.first, wish.last) if each)
    are_numbers = all(each.isdecimal() and len(each) <= 3 and int(each) for each in figures)
    has_rounds = wish.first or wish.kind != "away"
    if not (wish.kind in WISH_KINDS and are_numbers and has_rounds):
        raise InputError("a wish could not be read. Reload the page, and choose it again.")


def with_rounds_of(chosen: ChosenWish, wish: Wish) -> ChosenWish:
    first = str(wish.rounds[0]) if wish.rounds else ""
    last = str(wish.rounds[-1]) if len(wish.rounds) > 1 else ""
    return structs.replace(chosen, first=first, last=last)


def next_id(wishes: Iterable[ChosenWish]) -> int:
    return max((each.id for each in wishes), default=0) + 1


def as_text(wishes: list[ChosenWish]) -> str:
    return msgspec.json.encode(wishes).decode() if wishes else ""


def with_wishes(values: Values, wishes: list[ChosenWish]) -> Values:
    """Return the settings or the request with these wishes, and no others."""
    others = {name: text for name, text in values.items() if name not in (*WISH_KINDS, "wishes")}
    return others | {"wishes": as_text(wishes)} if wishes else others


def absent_from(wish: ChosenWish, names: Collection[str]) -> list[str]:
    """Return those whom the wish names, but who are not among these."""
    present = set(map(name_key, names))
    return [name for name in wish.names if name_key(name) not in present]


def wishes_to_ask(settings: Values, names: Collection[str]) -> list[ChosenWish]:
    """Return the wishes that are finished, and whose people are here. The others wait."""
    return [e for e in wishes_in(settings) if e.is_finished and not absent_from(e, names)]


def rename_in_wishes(state: GameState, people: Mapping[str, str]) -> None:
    """Call these people as the mapping says. They are the same people, so the plan still stands."""
    state.settings = _renamed(state.settings, people)
    state.request = state.request and _renamed(state.request, people)


def _renamed(values: Values, people: Mapping[str, str]) -> Values:
    before = wishes_in(values)
    after = [
        structs.replace(e, who=people.get(e.who, e.who), other=people.get(e.other, e.other))
        for e in before
    ]
    return values if after == before else with_wishes(values, after)


def follow_corrections(state: GameState, before: list[str], after: list[str]) -> None:
    """Keep a wish with a name that is corrected or added to, but not with one that is replaced."""
    spelt = {name_key(name): name for name in after}
    now_called = dict(spelt)
    for old, new in corrections(list(map(name_key, before)), list(spelt)):
        if new.startswith(old) or SequenceMatcher(None, old, new).ratio() >= SAME_NAME:
            now_called[old] = spelt[new]
    wished = (name for each in wishes_in(state.settings) for name in each.names)
    people = {by_name(name): by_name(now_called.get(name_key(name), name)) for name in wished}
    rename_in_wishes(state, people)
