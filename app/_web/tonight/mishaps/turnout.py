"""The forms for somebody who has left, and for somebody who has arrived."""

from movesmith._web.fields import Values
from movesmith._web.questions import Replan
from movesmith._web.tonight.mishaps.form import Choices, Mishap, chosen
from movesmith._web.tonight.running_order import person_label
from movesmith.models.entry_list import name_key
from movesmith.models.errors import InputError
from movesmith.models.limits import distances_of
from movesmith.models.movement import entrant_key, entrants_still_here
from movesmith.models.saved_limits import limits_in_force
from movesmith.models.words import count, listed

MOST_ARRIVING = 8


class Left(Mishap):
    key = "left"
    title = "Somebody has left"
    about = "They have gone home, or they are going after this round."
    asks_when = "The last round that they play"

    def usual(self) -> Values:
        return {"leave": ""}

    def people(self) -> Choices:
        here = entrants_still_here(self.movement)
        return {entrant_key(self.movement, e): person_label(self.movement, e) for e in here}

    def fill_in(self, replan: Replan, typed: Values, played: int) -> None:
        people = self.people()
        replan.leave = typed["leave"].splitlines()
        if not replan.leave:
            raise InputError("tick whoever has left.")
        if not people.keys() >= set(replan.leave):
            raise InputError("somebody who was ticked is no longer playing. Check the ticks.")
        replan.what = f"{listed(people[each] for each in replan.leave)} left"


class Arrived(Mishap):
    key = "arrived"
    title = "Somebody has arrived"
    about = "They are late, and would like to play."
    asks_when = "The last round that is played without them"

    def usual(self) -> Values:
        return {"join": "1", "latecomers": "", "side": ""}

    def sides(self) -> Choices:
        """Return the clubs, if this is a match between clubs."""
        return {each.side: each.side for each in self.movement.entrants if each.side}

    def numbers(self) -> Choices:
        noun = self.movement.shape.entrant
        return {str(number): count(number, noun) for number in range(1, MOST_ARRIVING + 1)}

    def fill_in(self, replan: Replan, typed: Values, played: int) -> None:
        join = chosen(typed["join"], self.numbers(), "number who have arrived")
        names = [each.strip() for each in typed["latecomers"].splitlines() if each.strip()]
        if len(names) > int(join):
            raise InputError(
                f"there are {len(names)} lines of names for {self.numbers()[join]}. "
                f"Put each {self.movement.shape.entrant} on one line, or change how many have come."
            )
        here = {name_key(each.name) for each in entrants_still_here(self.movement)}
        for name in names:
            if name_key(name) in here:
                raise InputError(f"the name {name} is in use already. Give them another.")
            here.add(name_key(name))
        replan.values["join"], replan.latecomers = join, names
        if self.sides():
            replan.values["side"] = chosen(typed["side"], self.sides(), "club that they play for")
        # A limit on walking can be kept only if the new table has a place in the room.
        is_named_room = self.view.room and not self.view.room.startswith("at:")
        if is_named_room and distances_of(limits_in_force(self.movement, self.view.limits)):
            replan.values["room"] = self.view.room
        replan.what = (
            f"{listed(names) if len(names) == int(join) else self.numbers()[join]} arrived"
        )
