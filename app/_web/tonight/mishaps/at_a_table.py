"""The forms for a table that had the wrong boards, or the wrong people."""

import re
from collections.abc import Iterator

from werkzeug.utils import cached_property  # functools' takes a lock, and can deadlock

from movesmith._text.event_words import number_on_card
from movesmith._web.fields import Values
from movesmith._web.questions import Replan
from movesmith._web.tonight.mishaps.form import Choices, Mishap, chosen, require_one_session
from movesmith._web.tonight.running_order import person_label
from movesmith.models.errors import InputError
from movesmith.models.movement import Seating, has_sections, units_at, units_of
from movesmith.models.shape import Unit
from movesmith.models.words import capital, listed

ROWS = "1", "2", "3"  # A mistake may be entered for so many tables at once.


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
        return max(played, int(chosen(typed["round"], self.rounds(), "round")))

    def session(self, typed: Values, played: int) -> int:
        require_one_session(self.order, int(typed["round"]), played)
        return self.order.session_of(played)

    def rows(self, typed: Values) -> Iterator[tuple[Seating, tuple[str, ...], list[str]]]:
        """Yield each row's seating, its place as `replan` takes that, and its other boxes."""
        number, seen = int(typed["round"]), set()
        for row in ROWS:
            table, boxes = typed[f"table{row}"], [typed[f"{name}{row}"] for name in self.columns()]
            if row != ROWS[0] and not (table or any(boxes)):
                continue
            label = self.tables()[chosen(table, self.tables(), "table")].lower()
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
        return [*self.movement.shape.initials, "turned"]

    @cached_property
    def _units(self) -> dict[str, tuple[Unit, str]]:
        return {
            ":".join(map(str, unit)): (unit, person_label(self.movement, entrant, unit))
            for entrant in self.movement.entrants
            for unit in units_of(self.movement, entrant)
        }

    def people(self, seat: int) -> Choices:
        """Return those who could have sat in one of a table's seats, with its own line first."""
        line = self.movement.shape.lines[seat]
        in_order = sorted(self._units.items(), key=lambda item: item[1][0].line != line)
        return {key: label for key, (_, label) in in_order}

    def fill_in(self, replan: Replan, typed: Values, played: int) -> None:
        for seating, spot, (*boxes, is_turned) in self.rows(typed):
            due = list(units_at(self.movement, seating))
            sat = due[::-1] if is_turned else list(due)
            for seat, key in enumerate(boxes):
                if not key:
                    continue
                unit, label = self._units[chosen(key, self.people(seat), self.movement.shape.unit)]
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
    if unit.member:
        return str(number_on_card(unit.number, unit.member))
    return f"{unit.line}{unit.number}"
