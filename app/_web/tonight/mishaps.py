"""The mishaps in a director's words: what each one asks, and the re-plan that its answers make."""

import re
from collections.abc import Iterator
from datetime import timedelta
from typing import ClassVar, NamedTuple

from werkzeug.utils import cached_property  # functools' takes a lock, and can deadlock

from movesmith._web.fields import Values
from movesmith._web.forms import without_blanks
from movesmith._web.questions import Replan
from movesmith._web.replies import document_of
from movesmith._web.tonight.game import now
from movesmith._web.tonight.running_order import RunningOrder, person_label
from movesmith._web.tonight.screen import Screen
from movesmith.models.entry_list import name_key
from movesmith.models.errors import InputError
from movesmith.models.limits import distances_of, limits_to_save
from movesmith.models.movement import (
    Movement,
    Seating,
    entrant_key,
    entrants_still_here,
    has_sections,
    round_lengths,
    units_at,
    units_of,
    with_changes,
)
from movesmith.models.saved_limits import limits_in_force
from movesmith.models.shape import Unit
from movesmith.models.words import capital, count, listed

Choices = dict[str, str]  # the label of each value
ROWS = "1", "2", "3"  # A mistake may be entered for so many tables at once.
MOST_ARRIVING = 8
MOST_ROUNDS_ADDED = 4
PAIRS_IN_A_NUMBER = 10  # as `replan` takes the pairs of a team of eight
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
        played = self.last_kept(typed, int(_chosen(typed["played"], self.rounds_played(), "round")))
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


def _chosen(value: str, choices: Choices, what: str) -> str:
    if value not in choices:
        raise InputError(f"choose the {what} from the list.")
    return value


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
        join = _chosen(typed["join"], self.numbers(), "number who have arrived")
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
            replan.values["side"] = _chosen(typed["side"], self.sides(), "club that they play for")
        # A limit on walking can be kept only if the new table has a place in the room.
        is_named_room = self.view.room and not self.view.room.startswith("at:")
        if is_named_room and distances_of(limits_in_force(self.movement, self.view.limits)):
            replan.values["room"] = self.view.room
        replan.what = (
            f"{listed(names) if len(names) == int(join) else self.numbers()[join]} arrived"
        )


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
        after = _after(_chosen(typed["call"], self.calls, "call"))
        if after > played:
            return played
        if _chosen(typed["since"], self.SINCE, "answer") == "played":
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
        return self.order.session_of(_after(_chosen(typed["call"], self.calls, "call")))

    def fill_in(self, replan: Replan, typed: Values, played: int) -> None:
        after = _after(typed["call"])
        if after > played:
            name = self.order.name(after)
            raise InputError(
                f"that call comes after {name}. If the room has got that far, change the "
                "round that it has reached."
            )
        _require_one_session(self.order, after, played)
        section, _, _ = typed["call"].rpartition(":")
        own = self.order.on_the_cards(after)
        replan.values["missed_call"] = f"{section}:{own}" if section else str(own)
        replan.what = f"The call after {self.order.name(after)} was forgotten"


def _after(call: str) -> int:
    return int(call.rpartition(":")[2])


def _require_one_session(order: RunningOrder, number: int, played: int) -> None:
    if order.session_of(number) != order.session_of(played):
        raise InputError(
            f"{order.name(number)} is in a session that is over, so no round to come can mend it. "
            "Enter what was played in the scoring program."
        )


class MistakeAtATable(Mishap):
    """Such a mishap names a round, and has a row of boxes for each table that it touches."""

    def columns(self) -> list[str]:
        """Return the boxes that follow the table in each row."""
        raise NotImplementedError

    def usual(self) -> Values:
        boxes = [f"{name}{row}" for row in ROWS for name in ("table", *self.columns())]
        return {"round": str(max(self.played, 1)), **dict.fromkeys(boxes, "")}

    def rounds(self) -> Choices:
        first = self.order.rounds_with(max(self.played, 1)).start
        return {str(n): capital(self.order.name(n)) for n in range(first, self.movement.rounds + 1)}

    def tables(self) -> Choices:
        places = sorted({(each.section, each.table) for each in self.movement.seatings})
        label = "Section {}, table {}" if has_sections(self.movement) else "Table {1}"
        return {f"{section}:{table}": label.format(section, table) for section, table in places}

    def last_kept(self, typed: Values, played: int) -> int:
        """A mistake in the round that is being played makes that round one of those played."""
        return max(played, int(_chosen(typed["round"], self.rounds(), "round")))

    def session(self, typed: Values, played: int) -> int:
        _require_one_session(self.order, int(typed["round"]), played)
        return self.order.session_of(played)

    def rows(self, typed: Values) -> Iterator[tuple[Seating, tuple[str, ...], list[str]]]:
        """Yield each row's seating, its place as `replan` takes that, and its other boxes."""
        number, seen = int(typed["round"]), set()
        for row in ROWS:
            table, boxes = typed[f"table{row}"], [typed[f"{name}{row}"] for name in self.columns()]
            if row != ROWS[0] and not (table or any(boxes)):
                continue
            label = self.tables()[_chosen(table, self.tables(), "table")].lower()
            if table in seen:
                raise InputError(f"{label} is chosen twice. Choose it once.")
            seen.add(table)
            due = [e for e in self.movement.in_round(number) if f"{e.section}:{e.table}" == table]
            if not due:
                raise InputError(
                    f"nobody was due to play at {label} in {self.order.name(number)}. "
                    "Check the round and the table."
                )
            spot = str(self.order.on_the_cards(number)), str(due[0].table)
            section = (str(due[0].section),) if has_sections(self.movement) else ()
            yield due[0], (*section, *spot), boxes


class WrongBoards(MistakeAtATable):
    key = "boards"
    title = "A table played the wrong boards"
    about = "They have played them, or have begun to."

    def columns(self) -> list[str]:
        return ["boards"]

    def fill_in(self, replan: Replan, typed: Values, played: int) -> None:
        for due, spot, (text,) in self.rows(typed):
            boards = self._boards_meant(text, due)
            if boards == due.boards and not due.part:
                raise InputError(
                    f"those are the boards that table {due.table} was due to play in "
                    f"{self.order.name(due.round)}. Check the round, the table and the boards."
                )
            replan.wrong_boards.append((*spot, f"{boards[0]}-{boards[-1]}"))
        replan.what = f"The wrong boards were played in {self.order.name(int(typed['round']))}"

    def _boards_meant(self, text: str, due: Seating) -> range:
        """Return the boards that were typed. One board stands for the whole of its set."""
        boards = boards_typed(text)
        if len(boards) > 1 or "-" in text:
            return boards
        sets = [
            each.boards
            for each in self.movement.seatings
            if (each.section, each.session) == (due.section, due.session)
            if boards[0] in each.boards
        ]
        return min(sets, key=lambda each: abs(len(each) - len(due.boards)), default=boards)


def boards_typed(text: str) -> range:
    """Return the boards in "19 to 21", "19-21", "19, 20 and 21" or "19", or raise InputError."""
    plain = re.sub(r"^boards?|\.$", "", text.strip().lower()).strip()
    numbers = []
    if run := re.fullmatch(r"(\d{1,3})\s*(?:-|\N{EN DASH}|\N{EM DASH}|to)\s*(\d{1,3})", plain):
        first, last = sorted(map(int, run.groups()))
        numbers = list(range(first, last + 1))
    elif re.fullmatch(r"\d{1,3}((\s|[,;&+]|and)+\d{1,3})*", plain):  # 19, 20 and 21
        numbers = sorted({int(each) for each in re.findall(r"\d+", plain)})
    if not numbers or not numbers[0]:
        raise InputError("type the boards that they played, such as 19 to 21, or just the first.")
    if len(numbers) != numbers[-1] - numbers[0] + 1:
        raise InputError(
            f"boards {listed(numbers)} do not follow one another. "
            "Type those of one set, such as 19 to 21."
        )
    return range(numbers[0], numbers[-1] + 1)


class WrongSeat(MistakeAtATable):
    key = "seat"
    title = "A {unit} sat at the wrong table"
    about = "Or they sat the wrong way round, and have begun to play."

    def columns(self) -> list[str]:
        return self.movement.shape.initials

    @cached_property
    def _units(self) -> dict[str, tuple[Unit, str]]:
        return {
            ":".join(map(str, unit)): (unit, person_label(self.movement, entrant, unit))
            for entrant in self.movement.entrants
            for unit in units_of(self.movement, entrant)
        }

    def people(self, seat: int) -> Choices:
        """Return those who could have sat in one of a table's seats."""
        line = self.movement.shape.lines[seat]
        return {key: label for key, (unit, label) in self._units.items() if unit.line == line}

    def fill_in(self, replan: Replan, typed: Values, played: int) -> None:
        for seating, spot, boxes in self.rows(typed):
            due = list(units_at(self.movement, seating))
            sat = list(due)
            for seat, key in enumerate(boxes):
                if not key:
                    continue
                unit, label = self._units[_chosen(key, self.people(seat), self.movement.shape.unit)]
                if unit.section != due[seat].section:
                    raise InputError(f"{label} is not in that table's section. Check the table.")
                if unit in sat:  # Those two changed places at their own table.
                    sat[sat.index(unit)] = sat[seat]
                sat[seat] = unit
            if sat == due:
                raise InputError(
                    f"that is just as the card has it for table {seating.table} in "
                    f"{self.order.name(seating.round)}. Choose who really sat there."
                )
            replan.wrong_seats.append((*spot, *map(_number_of, sat)))
        replan.what = f"Somebody sat in the wrong place in {self.order.name(int(typed['round']))}"


def _number_of(unit: Unit) -> str:
    return str(unit.number * PAIRS_IN_A_NUMBER + unit.member if unit.member else unit.number)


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
        way = ways[_chosen(typed["way"], {key: each.label for key, each in ways.items()}, "way")]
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


MISHAPS: dict[str, type[Mishap]] = {
    each.key: each for each in (Left, Arrived, Forgot, WrongBoards, WrongSeat, Late, Early)
}
