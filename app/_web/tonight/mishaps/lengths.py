"""The forms for an evening that is running late, or early."""

from datetime import timedelta
from typing import NamedTuple

from movesmith._web.fields import Values
from movesmith._web.questions import Replan
from movesmith._web.tonight.game import now
from movesmith._web.tonight.mishaps.form import Mishap, chosen
from movesmith.models.errors import InputError
from movesmith.models.movement import round_lengths
from movesmith.models.words import count

MOST_ROUNDS_ADDED = 4


class Way(NamedTuple):
    """A Way is one way to change the length of the evening."""

    label: str
    option: str
    value: int


class Late(Mishap):
    key = "late"
    title = "We are running late"
    about = "Finish by a given time, drop rounds, or play a board less."
    asks_when = "The last round that is played as planned"

    def usual(self) -> Values:
        return {"way": "time", "finish": "", "now": ""}

    @property
    def next_start(self) -> str:
        """This is when the clock has the next round begin."""
        seconds = max(self.order.seconds_left, 0)
        if self.order.clock.has_begun:
            seconds += self.order.seconds_for(self.order.clock.place + 1)  # any break
        return f"{(now() + timedelta(seconds=seconds)).astimezone():%H:%M}"

    @property
    def session_to_come(self) -> range:
        return self.order.rounds_with(self.played + 1)

    def ways(self) -> dict[str, Way]:
        rounds = self.session_to_come
        ways = {}
        for last in reversed(range(max(self.played, rounds.start), rounds[-1])[-3:]):
            label = f"Drop {count(rounds[-1] - last, 'round')}, and stop after "
            own = self.order.on_the_cards(last)
            ways[f"rounds-{own}"] = Way(label + self.order.name(last), "rounds", own)
        lengths = round_lengths(self.movement)[self.played : rounds[-1]]
        if (boards := max(lengths, default=0) - 1) > 0:
            label = f"Play a board less: {count(boards, 'board')} in each round to come"
            if len(self.order.sessions) > 1:
                label += f" in session {self.order.session_of(rounds.start)}"
            ways["shorter"] = Way(label, "boards_per_round", boards)
        return ways

    def fill_in(self, replan: Replan, typed: Values, played: int) -> None:
        if typed["way"] == "time":
            if not typed["finish"]:
                raise InputError("type the time by which play must end, or choose another way.")
            replan.values |= {"now": typed["now"] or self.next_start, "finish": typed["finish"]}
            replan.what = f"Play must end by {typed['finish']:.20}"
            return
        ways = self.ways()
        way = ways[chosen(typed["way"], {key: each.label for key, each in ways.items()}, "way")]
        # A number of rounds that was typed after a refusal comes first.
        replan.values.setdefault(way.option, str(way.value))
        replan.what = way.label


class Early(Late):
    key = "early"
    title = "We are running early"
    about = "Play more rounds, if the movement has them."

    def usual(self) -> Values:
        return super().usual() | {"way": next(iter(self.ways()))}

    @property
    def session_to_come(self) -> range:
        return self.order.rounds_with(self.order.clock.round)

    def session(self, typed: Values, played: int) -> int:
        """Rounds may be added to a session whose last round is being played."""
        is_waiting = self.order.is_before_a_session and played == self.order.clock.played
        return self.order.session_of(played + 1 if is_waiting else played)

    def ways(self) -> dict[str, Way]:
        planned = len(self.session_to_come)
        return {
            f"rounds-{planned + more}": Way(
                f"Add {count(more, 'round')}, to make {planned + more}", "rounds", planned + more
            )
            for more in range(1, MOST_ROUNDS_ADDED + 1)
        }
