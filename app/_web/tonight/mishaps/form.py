"""What the forms of all the mishaps have in common, which is chiefly how far play has got."""

from werkzeug.utils import cached_property  # functools' takes a lock, and can deadlock

from movesmith._web.fields import Values
from movesmith._web.forms import without_blanks
from movesmith._web.questions import Replan
from movesmith._web.replies import document_of
from movesmith._web.tonight.running_order import RunningOrder
from movesmith._web.tonight.screen import Screen
from movesmith.models.errors import InputError
from movesmith.models.limits import limits_to_save
from movesmith.models.movement import Movement, with_changes
from movesmith.models.saved_limits import limits_in_force
from movesmith.models.words import capital

Choices = dict[str, str]  # the label of each value
WAYS_OUT = "allow", "max_boards", "rounds", "start"  # boxes that are shown if a refusal names them


class Mishap:
    """A Mishap has the boxes of one form, for the plan in force and the round on the clock."""

    key = ""
    title = ""
    about = ""
    asks_when = "The last round that has been started"

    def __init__(self, screen: Screen, order: RunningOrder) -> None:
        assert screen.view
        self.view, self.order, self.movement = screen.view, order, screen.view.movement
        self._drafts = screen.game.drafts

    @classmethod
    def title_for(cls, movement: Movement) -> str:
        return cls.title.format(unit=movement.shape.unit)

    def usual(self) -> Values:
        """Return what each of its own boxes holds until the director changes it."""
        raise NotImplementedError

    def fill_in(self, replan: Replan, typed: Values, played: int) -> None:
        """Put what was typed into the question, or raise InputError."""
        raise NotImplementedError

    @cached_property
    def values(self) -> Values:
        usual = {"played": str(self.played), **self.usual(), **dict.fromkeys(WAYS_OUT, "")}
        return {name: self._drafts.get(f"{self.key}.{name}", text) for name, text in usual.items()}

    @property
    def played(self) -> int:
        return max(self.order.clock.played, self.movement.history)

    def rounds_played(self) -> Choices:
        """Return the choices for how far play has got, which is never behind an earlier re-plan."""
        numbers = range(self.movement.history, self.movement.rounds + 1)
        return {str(n): capital(self.order.name(n)) if n else "None yet" for n in numbers}

    def question(self) -> Replan:
        """Return the re-plan for what is typed. Raise InputError if that is not enough."""
        typed = self.values
        played = self.last_kept(typed, int(chosen(typed["played"], self.rounds_played(), "round")))
        # The movement holds its limits, so that they can give way. Most files have none.
        limits = limits_to_save(limits_in_force(self.movement, self.view.limits))
        values = without_blanks({name: typed[name] for name in WAYS_OUT})
        if self.view.allow:
            values["allow"] = "on"
        session = self.session(typed, played)
        if len(self.order.sessions) > 1:
            values["session"] = str(session)
        values["played"] = str(played - self.order.sessions[session].start + 1)
        replan = Replan(values, document_of(with_changes(self.movement, limits=limits)), [], [])
        self.fill_in(replan, typed, played)
        return replan

    def last_kept(self, typed: Values, played: int) -> int:
        return played

    def session(self, typed: Values, played: int) -> int:
        """Return the session within which the rounds are counted."""
        return self.order.session_of(played + 1)


def chosen(value: str, choices: Choices, what: str) -> str:
    if value not in choices:
        raise InputError(f"choose the {what} from the list.")
    return value


def require_one_session(order: RunningOrder, number: int, played: int) -> None:
    if order.session_of(number) != order.session_of(played):
        raise InputError(
            f"{order.name(number)} is in a session that is over, so no round to come can mend it. "
            "Enter what was played in the scoring program."
        )
