"""The encoders of limits on the whole evening. Whatever lays out its own evening needs none."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from movesmith.models.limits import boards_in_time, breaks_of, lengths_of, totals_of, wishes_of
from movesmith.models.movement import Seating, session_rounds
from movesmith.models.wishes import is_away
from movesmith.solver.cpsat.model.variables.base import Literal
from movesmith.solver.cpsat.model.variables.list_model import Chosen, ListModel


def _those(rows: Iterable[Chosen], test: Callable[[Seating], bool]) -> list[Literal]:
    return [literal for seating, literal in rows if test(seating)]


def there_are_so_many_rounds(model: ListModel, rounds: int) -> None:
    model.cp.add(sum(_those(model.evening, lambda s: s.round > rounds)) == 0)
    model.cp.add_bool_or(_those(model.evening, lambda s: s.round == rounds))


def the_busiest_play_so_many_boards(model: ListModel, _: object) -> None:
    totals = totals_of(model.limits) or range(1)
    for session in session_rounds(model.movement):
        routes = [[e for e in route if e[0].session == session] for route in model.routes.values()]
        rounds = [sum(_those(route, lambda s: not s.part)) for route in routes]
        model.cp.add_max_equality(most := model.cp.new_int_var(0, len(model.evening), ""), rounds)
        for route, played in zip(routes, rounds, strict=True):
            model.cp.add(played < most).only_enforce_if(~(busiest := model.new_literal()))
            boards = sum(len(seating.boards) * literal for seating, literal in route)
            model.cp.add_linear_constraint(boards, totals[0], totals[-1]).only_enforce_if(busiest)


def play_ends_in_time(model: ListModel, _: object) -> None:
    breaks = breaks_of(model.limits) or model.movement.breaks
    for session in session_rounds(model.movement):
        rounds = sorted({each.round for each, _ in model.evening if each.session == session})
        most = boards_in_time(model.limits, sum(rounds[0] <= n <= rounds[-1] for n in breaks))
        model.cp.add(sum(model.lengths[number] for number in rounds) <= (most or 0))


def rounds_are_so_long(model: ListModel, _: object) -> None:
    lengths, first_break = lengths_of(model.limits), min(breaks_of(model.limits), default=0)

    def due(s: Seating) -> int:
        return lengths[-(s.round > first_break)] // (2 if s.part else 1)

    model.cp.add(sum(_those(model.chosen, lambda s: len(s.boards) != due(s))) == 0)


def the_evening_reaches_its_breaks(model: ListModel, _: object) -> None:
    """That no match is open at one is a rule."""
    model.cp.add_bool_or(_those(model.evening, lambda s: s.round >= breaks_of(model.limits)[-1]))


def there_are_so_many(field: str, model: ListModel, wanted: int) -> None:
    """Sections, or sessions."""
    numbers = {getattr(seating, field) for seating, _ in model.evening}
    in_play = ([x for s, x in model.evening if getattr(s, field) == n] for n in sorted(numbers))
    model.cp.add(sum(map(model.whether, in_play)) == wanted)


def matches_end_in_their_round(model: ListModel, _: object) -> None:
    halves = defaultdict(list)
    for s, literal in model.chosen:
        halves[s.round, s.section, s.boards, s.ns, s.ew].append(literal)
    for s, literal in model.chosen:
        model.cp.add_bool_or([~literal, *halves[s.round, s.section, s.boards, s.ew, s.ns]])


def all_play_the_same_boards_at_once(model: ListModel, _: object) -> None:
    rounds: dict[int, dict[range, list[Literal]]] = defaultdict(lambda: defaultdict(list))
    for seating, literal in model.chosen:
        rounds[seating.round][seating.boards].append(literal)
    for sets in rounds.values():
        model.cp.add_at_most_one([model.any_of(each) for each in sets.values()])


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
    "sections": partial(there_are_so_many, "section"),
    "sessions": partial(there_are_so_many, "session"),
    "head_to_head": matches_end_in_their_round,
    "barometer": all_play_the_same_boards_at_once,
    "max_sit_out": nobody_sits_out_long,
}
