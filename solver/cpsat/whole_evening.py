"""The encoders of limits on the whole evening. Whatever lays out its own evening needs none."""

from collections.abc import Callable, Iterable
from typing import Any

from movesmith.models.limits import boards_in_time, breaks_of, lengths_of, totals_of, wishes_of
from movesmith.models.movement import Seating
from movesmith.models.wishes import is_away
from movesmith.solver.cpsat.from_list import Chosen, ListModel
from movesmith.solver.cpsat.model import Literal


def _those(rows: Iterable[Chosen], test: Callable[[Seating], bool]) -> list[Literal]:
    return [literal for seating, literal in rows if test(seating)]


def there_are_so_many_rounds(model: ListModel, rounds: int) -> None:
    model.cp.add(sum(_those(model.evening, lambda s: s.round > rounds)) == 0)
    model.cp.add_bool_or(_those(model.evening, lambda s: s.round == rounds))


def the_busiest_play_so_many_boards(model: ListModel, _: object) -> None:
    totals = totals_of(model.limits) or range(1)
    rounds = [sum(literal for _, literal in route) for route in model.routes.values()]
    model.cp.add_max_equality(most := model.cp.new_int_var(0, len(model.evening), ""), rounds)
    for route, played in zip(model.routes.values(), rounds, strict=True):
        model.cp.add(played < most).only_enforce_if(~(busiest := model.new_literal()))
        boards = sum(len(seating.boards) * literal for seating, literal in route)
        model.cp.add_linear_constraint(boards, totals[0], totals[-1]).only_enforce_if(busiest)


def play_ends_in_time(model: ListModel, _: object) -> None:
    breaks = breaks_of(model.limits) or model.movement.breaks
    model.cp.add(sum(model.lengths.values()) <= (boards_in_time(model.limits, len(breaks)) or 0))


def rounds_are_so_long(model: ListModel, _: object) -> None:
    lengths, first_break = lengths_of(model.limits), min(breaks_of(model.limits), default=0)
    wrong = _those(model.chosen, lambda s: len(s.boards) != lengths[-(s.round > first_break)])
    model.cp.add(sum(wrong) == 0)


def the_evening_reaches_its_breaks(model: ListModel, _: object) -> None:
    """That no match is open at one is a rule."""
    model.cp.add_bool_or(_those(model.evening, lambda s: s.round >= breaks_of(model.limits)[-1]))


def there_are_so_many_sections(model: ListModel, sections: int) -> None:
    numbers = {seating.section for seating, _ in model.evening}
    in_play = ([x for s, x in model.evening if s.section == each] for each in sorted(numbers))
    model.cp.add(sum(map(model.whether, in_play)) == sections)


def nobody_sits_out_long(model: ListModel, most: int) -> None:
    """Whoever is offered seats and takes none is not in the movement at all."""
    wishes = wishes_of(model.limits)
    for pair, route in model.routes.items():
        ahead = [each for each in route if each[0].round > model.history]
        if model.history and not ahead:
            continue  # they have left
        here = [model.any_of(literal for _, literal in ahead)] if ahead else []
        waited = model.cp.new_constant(0)
        for number in (each for each in model.lengths if each > model.history):
            idle = [~literal for seating, literal in ahead if seating.round == number]
            before, waited = waited, model.cp.new_int_var(0, most, "")
            if not is_away(wishes, pair, number):
                longer = waited >= before + model.lengths[number]
                model.cp.add(longer).only_enforce_if([*here, *idle])


ENCODERS: dict[str, Callable[[ListModel, Any], None]] = {
    "rounds": there_are_so_many_rounds,
    "boards": the_busiest_play_so_many_boards,
    "finish": play_ends_in_time,
    "boards_per_round": rounds_are_so_long,
    "break_after": the_evening_reaches_its_breaks,
    "sections": there_are_so_many_sections,
    "max_sit_out": nobody_sits_out_long,
}
