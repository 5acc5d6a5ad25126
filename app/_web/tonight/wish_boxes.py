"""The boxes in which the parts of each wish are chosen, and what each of them offers."""

from collections.abc import Iterator
from contextlib import suppress
from math import ceil

from msgspec import structs

from movesmith._pack.names import printable
from movesmith._web.fields import Values
from movesmith._web.questions import Design
from movesmith._web.tonight.requests import noun_for, request_of, turnout_of
from movesmith._web.tonight.roster import rows_in
from movesmith._web.tonight.wish_numbers import plain_field, with_winners_implied
from movesmith._web.tonight.wishes import (
    ChosenWish,
    absent_from,
    by_name,
    by_number,
    called,
    require_sense,
    wishes_in,
)
from movesmith.models.entrants import Entrant
from movesmith.models.entry_list import name_key
from movesmith.models.errors import InputError
from movesmith.models.movement import Movement, entrant_name, session_rounds
from movesmith.models.request import Request, shape_asked, turnout
from movesmith.models.wishes import Who
from movesmith.models.words import capital, listed

PARTS = {
    "stay": ("who", "table"),
    "away": ("who", "first", "last"),
    "apart": ("who", "other"),
    "meet": ("who", "other", "first"),
}
USUAL_ROUNDS = 13  # that are offered while there is no movement to say how many there are

Choices = dict[str, str]  # the words for each value


def box_name(wish: ChosenWish, part: str) -> str:
    return f"{wish.kind}_{wish.id}_{part}"


def wish_values(wishes: list[ChosenWish]) -> Values:
    """Return what each box of these wishes holds."""
    return {box_name(e, part): getattr(e, part) for e in wishes for part in PARTS[e.kind]}


def with_choices(wish: ChosenWish, changes: Values) -> ChosenWish:
    """Return the wish with whatever has been chosen in its boxes."""
    parts = (part for part in PARTS[wish.kind] if box_name(wish, part) in changes)
    chosen = structs.replace(wish, **{part: changes[box_name(wish, part)] for part in parts})
    require_sense(chosen)
    return chosen


def _not_in_use(wish: str, why: str) -> str:
    return f"This wish is not in use: \u201c{wish}\u201d. {why}."


class WishBoxes:
    """These are an evening's wishes, with the people, tables and rounds of the plan in force."""

    box_name = staticmethod(box_name)

    def __init__(self, settings: Values, movement: Movement | None) -> None:
        self.all = wishes_in(settings)
        self.boxes = list(wish_values(self.all))
        self._settings, self._movement, self._noun = settings, movement, noun_for(settings)
        self._names: list[str] | None = None
        with suppress(InputError):  # the screen says what is wrong with the names
            self._names = [row.name for row in rows_in(settings)]

    @property
    def sentences(self) -> list[str]:
        return [each.in_words(self._noun) for each in self.all if each.is_finished]

    def cautions(self, left_out: list[str]) -> Iterator[str]:
        """Yield why any wish is not kept. The design says which name a number that it lacks."""
        for wish in self.all:
            why = ""
            if all(wish.people) and not wish.is_finished:
                why = "It needs two different entrants"
            elif self._names is not None and (absent := absent_from(wish, self._names)):
                why = f"Tonight's names do not include {listed(absent)}"
            if why:
                yield _not_in_use(wish.in_words(self._noun), why)
        for each in left_out:
            yield _not_in_use(each, "There is no such number or table tonight")

    def choices(self) -> dict[str, list[tuple[str, str]]]:
        """Return what each box offers, which always includes what it holds."""
        if not self.all:
            return {}
        people, tables, rounds = {"": "Choose who"} | self._people(), self._tables(), self._rounds()
        offered = {}
        for wish in self.all:
            by_part = {
                "who": people,
                "other": people,
                "table": {"": "any one table"} | tables,
                "first": rounds if wish.kind == "away" else {"": "any round"} | rounds,
                "last": {"": "only"} | {number: f"to {words}" for number, words in rounds.items()},
            }
            for part in PARTS[wish.kind]:
                choices, held = by_part[part], getattr(wish, part)
                if held not in choices:
                    choices = choices | {held: self._no_longer_offered(part, held)}
                offered[box_name(wish, part)] = list(choices.items())
        return offered

    def _no_longer_offered(self, part: str, held: str) -> str:
        if part in ("who", "other"):
            return f"{capital(called(held, self._noun))} (not here)"
        return {"table": "table ", "first": "round ", "last": "to round "}[part] + held

    def _people(self) -> Choices:
        """Return the names in alphabetical order, and then the numbers that have no name."""
        names, movement = sorted(self._names or [], key=str.casefold), self._movement
        if not movement:
            numbers = self._likely_field()[len(names) :]
            unnamed = {by_number(e): capital(Who.of(e).named(self._noun)) for e in numbers}
            return {by_name(name): name for name in names} | unnamed
        number_of = {name_key(e.name): entrant_name(movement, e) for e in movement.entrants}
        people = {}
        for name in names:
            number = number_of.get(name_key(printable(name)))
            people[by_name(name)] = f"{name} ({number})" if number else name
        free = (each for each in movement.entrants if not each.name)
        return people | {by_number(each): capital(entrant_name(movement, each)) for each in free}

    def _request(self) -> Request | None:
        """Return the request; or if its limits make no sense, one that has only its turnout."""
        names = self._names or []
        for values in request_of(self._settings, names), turnout_of(self._settings, len(names)):
            with suppress(InputError):
                return with_winners_implied(Design(values).parse()[0], self.all)
        return None

    def _likely_field(self) -> list[Entrant]:
        request = self._request()
        return plain_field(request) if request else []

    def _tables(self) -> Choices:
        most = 0
        if self._movement:
            most = max(each.table for each in self._movement.seatings)
        elif request := self._request():
            most = ceil(shape_asked(request).tables_for(turnout(request)) / (request.sections or 1))
        return {str(table): f"table {table}" for table in range(1, most + 1)}

    def _rounds(self) -> Choices:
        """Return each round of the event, called as it is on the cards."""
        movement = self._movement
        if not movement or movement.sessions == 1:
            request = None if movement else self._request()
            most = movement.rounds if movement else (request and request.rounds) or USUAL_ROUNDS
            return {str(number): f"round {number}" for number in range(1, most + 1)}
        return {
            str(number): f"round {own} of session {session}"
            for session, numbers in session_rounds(movement).items()
            for own, number in enumerate(numbers, 1)
        }
