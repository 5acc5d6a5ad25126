"""Turn the wishes that a director chose into those of a request, which names entrants by number.

The numbers that a field has depend on its movement, which may have one winner or two. So a quick
design without the wishes shows the field first. Everybody who is named then gets a number in it,
and goes into the request's entry list under that number, so that name and wish cannot part.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from msgspec import Struct

import movesmith
from movesmith._web.fields import Values
from movesmith._web.tonight.roster import places_among, with_number
from movesmith._web.tonight.wishes import (
    BY_NAME,
    ChosenWish,
    number_in,
    with_rounds_of,
    with_wishes,
)
from movesmith.models.check.entrants import first_move, steadiest_route
from movesmith.models.entrants import Entrant
from movesmith.models.entry_list import Listed, name_key
from movesmith.models.errors import InputError
from movesmith.models.limits import wishes_as_limits, wishes_of
from movesmith.models.movement import Movement
from movesmith.models.request import Request, shape_asked, turnout
from movesmith.models.shape import Direction
from movesmith.models.wishes import Who, Wish
from movesmith.models.words import listed

QUICK_DESIGN_SECONDS = 3


class KnownEntrant(Struct, omit_defaults=True):
    """This is a name on the evening's list, with the numbers that it has had, latest first."""

    name: str
    numbers: tuple[str, ...] = ()
    is_fixed: bool = False  # its number was typed, so it is given no other for a wish


class NumberedWishes(NamedTuple):
    """This is a request that has the wishes, with what became of each."""

    request: Request
    asked: dict[ChosenWish, Wish | None]  # None if it names a number or a table that there is not
    numbers: dict[str, Who]  # of those who are named
    exchanged: dict[str, str]  # each number that changed hands, with its holder's number before

    @property
    def left_out(self) -> list[str]:
        noun = shape_asked(self.request).entrant
        return [chosen.in_words(noun) for chosen, wish in self.asked.items() if not wish]

    @property
    def who_is_who(self) -> str:
        """Return a sentence to follow a refusal, which speaks only of numbers."""
        noun = shape_asked(self.request).entrant
        each = [f"{who.named(noun)} is {name}" for name, who in self.numbers.items()]
        return f" Here {listed(each)}." if each else ""

    def as_chosen(self, values: Values, other: Request) -> Values:
        """Return the values of a nearby request, with its wishes about the same people again."""
        remaining, chosen = wishes_of(other), []
        for each, wish in self.asked.items():
            if not wish or wish in remaining:
                chosen.append(each)
                continue
            eased = (new for new in remaining if (new.kind, new.who) == (wish.kind, wish.who))
            chosen += [with_rounds_of(each, new) for new in eased if new not in self.asked.values()]
        return with_wishes(values, chosen)


def plain_field(request: Request) -> list[Entrant]:
    """Return the likely numbers of a field for which there is no movement to show them."""
    size, sections = turnout(request), 1 if request.crossover else request.sections or 1
    entrants = []
    for section in range(1, sections + 1):
        places = size // sections + (section <= size % sections)
        lines: dict[Direction | None, int] = {None: places}
        if request.winners == 2:
            lines = {"NS": places // 2, "EW": places - places // 2}
        for line, last in lines.items():
            entrants += [
                Entrant(section=section, direction=line, number=number)
                for number in range(1, last + 1)
            ]
    return entrants


def number_the_wishes(
    request: Request, wishes: Sequence[ChosenWish], known: Sequence[KnownEntrant]
) -> NumberedWishes:
    """Return the request with these wishes, and with a number for everybody whom they name."""
    field = _Field(with_winners_implied(request, wishes), wishes, known)
    tables = field.seat_those_who_stay()
    field.bring_together_those_who_meet()
    field.give_sit_outs_to_the_absent()
    request, asked = field.request, dict[ChosenWish, Wish | None].fromkeys(wishes)
    for chosen in wishes:
        people = tuple(filter(None, map(field.number_of, chosen.people)))
        wish = Wish(chosen.kind, people, chosen.rounds, tables.get(chosen, 0))
        with suppress(InputError):  # there is no such number or table, and the screen says so
            request = replace(request, **wishes_as_limits([*wishes_of(request), wish]))
            asked[chosen] = wish
    numbers = {name: field.places[name_key(name)] for each in wishes for name in each.names}
    exchanged = {str(field.places[name]): str(field.first_places[name]) for name in field.moved}
    return NumberedWishes(replace(request, entrants=field.entry_list()), asked, numbers, exchanged)


def with_winners_implied(request: Request, wishes: Sequence[ChosenWish]) -> Request:
    """A wish about NS 3 means two winners, and one about pair 3 means one, unless that is given."""
    numbers = [who for each in wishes for who in map(number_in, each.people) if who]
    if numbers and request.pairs and not request.winners:
        return replace(request, winners=2 if numbers[0].line else 1)
    return request


class _Field:
    """The field has a place for each name, which may be exchanged for one that suits a wish."""

    def __init__(
        self, request: Request, wishes: Sequence[ChosenWish], known: Sequence[KnownEntrant]
    ) -> None:
        self.request, self.wishes = request, wishes
        self.wished = {name_key(name): name for each in wishes for name in each.names}
        movement = self._quick_design()
        entrants: Sequence[Entrant] = plain_field(request)
        self.homes: dict[Who, int] = {}  # the table of each place that never moves
        self.rounds_played: dict[Who, set[int]] = {}
        if movement:
            entrants = movement.entrants
            routes = {Who.of(each): steadiest_route(movement, each) for each in entrants}
            self.rounds_played = {w: {each.round for each in r} for w, r in routes.items()}
            by_sit_outs = sorted(routes.items(), key=lambda each: -len(each[1]))
            self.homes = {w: r[0].table for w, r in by_sit_outs if r and not first_move(r)}
        self.entrants = {Who.of(each): each for each in entrants}
        self.names = {name_key(each.name): each.name for each in known} | self.wished
        self.places = self.first_places = self._first_places(known)
        # These places stay with whoever has them.
        self.settled = {who for each in wishes for who in map(number_in, each.people) if who}
        fixed = {name_key(each.name) for each in known if each.is_fixed}
        self.settled |= {who for name, who in self.places.items() if name in fixed}

    def _quick_design(self) -> Movement | None:
        stayers = {each.who for each in self.wishes if each.kind == "stay"}
        if not (self.wished or any(e.kind == "stay" and not e.table for e in self.wishes)):
            return None
        request = self.request
        if len(stayers) > (request.stationary or 0) and not request.teams:
            request = replace(request, stationary=len(stayers))
        stages = movesmith.design_in_stages(
            request, source="catalogue", time_limit=QUICK_DESIGN_SECONDS
        )
        return next(stages).movement

    def _first_places(self, known: Sequence[KnownEntrant]) -> dict[str, Who]:
        """Return the places that there would be with no wishes, but with one for all the named."""
        numbers = {name_key(each.name): list(each.numbers) for each in known}
        for who, entrant in self.entrants.items():
            if entrant.name:  # since the design has had to give out the numbers
                numbers[name_key(entrant.name)] = [str(who)]
        rows = [Listed(name=name) for name in self.names.values()]
        placed, _ = places_among(rows, numbers, list(self.entrants.values()))
        places = {name_key(row.name): Who.of(entrant) for entrant, row in placed.items()}
        for name in (each for each in self.wished if each not in places):
            last = next((each for each in reversed(places) if each not in self.wished), None)
            if not last:
                raise InputError("the wishes name more people than have come. Correct the turnout.")
            places[name] = places.pop(last)
        return places

    @property
    def moved(self) -> list[str]:
        """These are the names that have had to take another place."""
        return [name for name, who in self.places.items() if who != self.first_places[name]]

    def number_of(self, person: str) -> Who | None:
        if person.startswith(BY_NAME):
            return self.places[name_key(person.removeprefix(BY_NAME))]
        return number_in(person)

    def seat_those_who_stay(self) -> dict[ChosenWish, int]:
        """Return the table of each wish to stay. A name takes a number that stays anyway."""
        stays = [each for each in self.wishes if each.kind == "stay"]
        tables = {each: int(each.table) for each in stays if each.table}
        for wish in sorted(stays, key=lambda each: not each.table):
            taken = {table for other, table in tables.items() if other.who != wish.who}
            if wish.table:
                there = [who for who, at in self.homes.items() if at == tables[wish]]
                self._move(wish.who, there or list(self.homes))
                continue
            self._move(wish.who, [w for w, at in self.homes.items() if at not in taken])
            who = self.number_of(wish.who)
            free = (table for table in (*self.homes.values(), *range(1, 999)) if table not in taken)
            tables[wish] = self.homes[who] if who in self.homes else next(free)
        return tables

    def bring_together_those_who_meet(self) -> None:
        """Put two who must meet in one section, and with two winners in different lines."""
        for wish in (each for each in self.wishes if each.kind == "meet"):
            for one, other in (wish.who, wish.other), (wish.other, wish.who):
                if at := self.number_of(one):
                    suitable = (w for w in self.entrants if w.section == at.section and w != at)
                    self._move(other, [w for w in suitable if not w.line or w.line != at.line])

    def give_sit_outs_to_the_absent(self) -> None:
        """Give somebody who will be away a number that sits out then anyway, if there is one."""
        for wish in (each for each in self.wishes if each.kind == "away"):
            idle = [w for w, played in self.rounds_played.items() if played.isdisjoint(wish.rounds)]
            self._move(wish.who, idle)

    def _move(self, person: str, suitable: Sequence[Who]) -> None:
        """Give somebody one of these places, if they may change, and then keep them there."""
        own = self.number_of(person)
        if not own or own in self.settled:
            return
        side = self.entrants[own].side
        free = [w for w in suitable if w not in self.settled and self.entrants[w].side == side]
        if not free:
            return
        # The nearest is their own place, or else one in their section with the same number.
        new = min(free, key=lambda w: (w != own, w.section != own.section, w.number != own.number))
        exchanged = {own: new, new: own}
        self.places = {name: exchanged.get(who, who) for name, who in self.places.items()}
        self.settled.add(new)

    def entry_list(self) -> list[Listed] | None:
        """Return the request's own entrants with their places, or else those named or moved."""
        rows = self.request.entrants
        if not isinstance(rows, list):
            rows = [Listed(name=self.names[n]) for n in dict.fromkeys([*self.wished, *self.moved])]
        if not self.wished:
            return rows or None
        return [with_number(row, self.places.get(name_key(row.name))) for row in rows]
