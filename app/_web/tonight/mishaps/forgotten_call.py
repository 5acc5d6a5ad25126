"""The form for an odd call that was not made."""

from typing import ClassVar

from werkzeug.utils import cached_property  # functools' takes a lock, and can deadlock

from movesmith._web.fields import Values
from movesmith._web.questions import Replan
from movesmith._web.tonight.mishaps.form import Choices, Mishap, chosen, require_one_session
from movesmith.models.errors import InputError
from movesmith.models.movement import has_sections
from movesmith.models.words import capital


class Forgot(Mishap):
    key = "forgot"
    title = "I forgot a call"
    about = "The room made the usual move, and should have skipped or switched."
    asks_when = "The round that the room has reached"
    SINCE: ClassVar[Choices] = {
        "nothing": "No, they have only just sat down. I can still call the right move, and no card "
        "changes.",
        "played": "Yes, they have played, or have begun to.",
    }

    def usual(self) -> Values:
        gone = [each for each in self.calls if _after(each) <= self.played and ":" not in each]
        call = gone[-1] if gone else ""
        # The clock goes on as the room sits down, so its round may not have been begun.
        is_too_late = call and (self.played > _after(call) + 1 or self._is_kept(_after(call) + 1))
        return {"call": call, "since": "played" if is_too_late else "nothing"}

    def _is_kept(self, number: int) -> bool:
        return number <= self.movement.history

    def last_kept(self, typed: Values, played: int) -> int:
        """A round for which the room has only sat down is still to come."""
        after = _after(chosen(typed["call"], self.calls, "call"))
        if after > played:
            return played
        if chosen(typed["since"], self.SINCE, "answer") == "played":
            return max(played, after + 1)
        if played > after + 1 or self._is_kept(after + 1):
            raise InputError(
                f"{self.order.name(after + 1)} came after that call, and is down as played. If it "
                "was played, answer Yes. If not, check the call and the round, or undo any change "
                "that you entered during it."
            )
        return after

    @cached_property
    def calls(self) -> Choices:
        """These are the odd calls, by their round, after any section."""
        choices = {}
        for number, texts in self.order.odd_calls():
            when = f"after {self.order.name(number)}" if number else "before round 1"
            if not has_sections(self.movement):
                choices[str(number)] = f"{capital(when)}: {texts[min(texts)]}"
                continue
            if len(texts) > 1:
                choices[str(number)] = f"{capital(when)}, in every section that has an odd call"
            for section, text in texts.items():
                choices[f"{section}:{number}"] = f"{capital(when)}, in section {section}: {text}"
        return choices

    def session(self, typed: Values, played: int) -> int:
        return self.order.session_of(_after(chosen(typed["call"], self.calls, "call")))

    def fill_in(self, replan: Replan, typed: Values, played: int) -> None:
        after = _after(typed["call"])
        if after > played:
            name = self.order.name(after)
            raise InputError(
                f"that call comes after {name}. If the room has got that far, change the "
                "round that it has reached."
            )
        require_one_session(self.order, after, played)
        section, _, _ = typed["call"].rpartition(":")
        own = self.order.on_the_cards(after)
        replan.values["missed_call"] = f"{section}:{own}" if section else str(own)
        replan.what = f"The call after {self.order.name(after)} was forgotten"


def _after(call: str) -> int:
    return int(call.rpartition(":")[2])
