"""The encoders of limits on the whole evening, such as its rounds and its finishing time.

Only a list model needs them. A new movement's evening is laid out before its model is built.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

from movesmith.models.limits import (
    board_totals_of,
    boards_in_time,
    breaks_of,
    lengths_of,
    wishes_of,
)
from movesmith.models.movement import Seating, sessions_in_play
from movesmith.models.wishes import is_away
from movesmith.solver.cpsat.model.variables.list_model import Candidate, ListModel
from movesmith.solver.cpsat.or_tools import IntVar


def _literals(candidates: Iterable[Candidate], test: Callable[[Seating], bool]) -> list[IntVar]:
    return [literal for seating, literal in candidates if test(seating)]


def there_are_so_many_rounds(model: ListModel, rounds: int) -> None:
    model.cp.add(sum(_literals(model.whole_evening, lambda s: s.round > rounds)) == 0)
    model.cp.add_bool_or(_literals(model.whole_evening, lambda s: s.round == rounds))


def the_busiest_play_so_many_boards(model: ListModel, _: object) -> None:
    """The busiest in a session are those who play the most rounds, a triangle aside."""
    totals = board_totals_of(model.limits) or range(1)
    for session in sessions_in_play(model.movement):
        routes = [
            [(seating, literal) for seating, literal in route if seating.session == session]
            for route in model.routes.values()
        ]
        rounds_played = [sum(_literals(route, lambda s: not s.part)) for route in routes]
        most_rounds = model.cp.new_int_var(0, len(model.whole_evening))
        model.cp.add_max_equality(most_rounds, rounds_played)
        for route, played in zip(routes, rounds_played, strict=True):
            is_busiest = model.new_literal()
            model.cp.add(played < most_rounds, only_if=[~is_busiest])
            boards = sum(len(seating.boards) * literal for seating, literal in route)
            model.cp.add_linear_constraint(boards, totals[0], totals[-1], only_if=[is_busiest])


def play_ends_in_time(model: ListModel, _: object) -> None:
    breaks = breaks_of(model.limits) or model.movement.breaks
    for session in sessions_in_play(model.movement):
        rounds = sorted({each.round for each, _ in model.whole_evening if each.session == session})
        its_breaks = [each for each in breaks if rounds[0] <= each <= rounds[-1]]
        most_boards = boards_in_time(model.limits, len(its_breaks)) or 0
        model.cp.add(sum(model.round_lengths[number] for number in rounds) <= most_boards)


def rounds_are_so_long(model: ListModel, _: object) -> None:
    """If two lengths are given, the second is for the rounds after the first break."""
    lengths = lengths_of(model.limits)
    first_break = min(breaks_of(model.limits), default=0)

    def is_wrong(seating: Seating) -> bool:
        due = lengths[-1] if seating.round > first_break else lengths[0]
        if seating.part:
            due //= 2
        return len(seating.boards) != due

    model.cp.add(sum(_literals(model.candidates, is_wrong)) == 0)


def the_evening_reaches_its_breaks(model: ListModel, _: object) -> None:
    """That no match is open at a break is a rule, and so is not stated here."""
    last_break = breaks_of(model.limits)[-1]
    model.cp.add_bool_or(_literals(model.whole_evening, lambda s: s.round >= last_break))


def there_are_so_many_sections(model: ListModel, sections: int) -> None:
    _count_values(model, lambda seating: seating.section, sections)


def there_are_so_many_sessions(model: ListModel, sessions: int) -> None:
    _count_values(model, lambda seating: seating.session, sessions)


def _count_values(model: ListModel, value_of: Callable[[Seating], int], wanted: int) -> None:
    """Demand that the seatings which are played have so many different values."""
    by_value = defaultdict(list)
    for seating, literal in model.whole_evening:
        by_value[value_of(seating)].append(literal)
    model.cp.add(sum(model.equal_to_any(by_value[each]) for each in sorted(by_value)) == wanted)


def matches_end_in_their_round(model: ListModel, _: object) -> None:
    halves = defaultdict(list)
    for half, literal in model.candidates:
        halves[half.round, half.section, half.boards, half.ns, half.ew].append(literal)
    for half, literal in model.candidates:
        other_halves = halves[half.round, half.section, half.boards, half.ew, half.ns]
        model.cp.add_bool_or([~literal, *other_halves])


def all_play_the_same_boards_at_once(model: ListModel, _: object) -> None:
    rounds: dict[int, dict[range, list[IntVar]]] = defaultdict(lambda: defaultdict(list))
    for seating, literal in model.candidates:
        rounds[seating.round][seating.boards].append(literal)
    for sets in rounds.values():
        model.cp.add_at_most_one([model.implied_by_any(each) for each in sets.values()])


def nobody_sits_out_long(model: ListModel, most_boards: int) -> None:
    """Whoever is offered seats and takes none is not in the movement at all."""
    wishes = wishes_of(model.limits)
    for unit, route in model.routes.items():
        ahead = [(seating, literal) for seating, literal in route if seating.round > model.history]
        if model.history and not ahead:
            continue  # they have left
        takes_part = []
        if ahead:
            takes_part.append(model.implied_by_any(literal for _, literal in ahead))
        waited = model.cp.new_constant(0)  # boards, in the sit-out that has lasted until now
        for number, length in model.round_lengths.items():
            if number <= model.history:
                continue
            before = waited
            waited = model.cp.new_int_var(0, most_boards)
            if not is_away(wishes, unit, number):
                sits_out = [~literal for seating, literal in ahead if seating.round == number]
                model.cp.add(waited >= before + length, only_if=[*takes_part, *sits_out])
