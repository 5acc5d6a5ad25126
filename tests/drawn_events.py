"""Events of every kind, and mishaps to re-plan them for, drawn at random from a seed."""

from dataclasses import replace
from random import Random

from playing import assert_pack_gives_the_schedule, assert_revised_cards_give_the_schedule

from movesmith import InputError, Limits, Request, design, replan
from movesmith.models.movement import entrant_key, numbers_at

# For each kind of event, these are its options. A list holds values to choose among.
KINDS = {
    "two winners": {"pairs": [*range(13, 25)], "winners": 2},
    "switched mitchell": {"pairs": [*range(13, 21)], "winners": 1, "movement": "mitchell"},
    "howell": {"pairs": [*range(7, 13)]},
    "rover": {"pairs": [15, 19], "movement": "mitchell"},
    "hesitation": {"pairs": [11, 12, 14], "movement": "hesitation-mitchell"},
    "web": {"pairs": [20, 23, 24], "movement": "web", "rounds": 8, "copies": 2},
    "teams": {"teams": [5, 7, 9], "pre_dealt": [False, True]},
    "even teams": {"teams": [6, 8], "movement": ["thurner", "stagger", "new-england-relay"]},
    "triangle": {"teams": [7, 9], "rounds": [3, 5], "odd_team": "triangle"},
    "bye": {"teams": [7, 9], "rounds": [3, 5], "odd_team": "bye"},
    "head to head": {"teams": [4, 6, 8], "head_to_head": True},
    "barometer": {"pairs": [6, 7, 8, 9], "barometer": True},
    "pivot": {"teams": [3, 5], "pivot": True},
    "eights": {"teams": [2, 3, 5], "team_size": 8},
    "individual": {"players": [8, 9, 12, 13]},
    "sessions": {"teams": [5, 7], "sessions": 2},
    "sections": {"pairs": [20, 27, 28], "sections": 2, "copies": 2},
}


def event_drawn(kind, chance):
    """Return a movement of that kind, for one of its turnouts."""
    options = {k: chance.choice(v) if isinstance(v, list) else v for k, v in KINDS[kind].items()}
    return design(Request(**options), workers=1).movement


def mishap_drawn(movement, chance):
    """Return the arguments of a re-plan."""
    played = chance.randrange(1, movement.rounds)
    slip, other = chance.choice(movement.in_round(played)), chance.choice(movement.in_round(played))
    mishaps = [
        {"leave": [entrant_key(movement, chance.choice(movement.entrants))]},
        {"join": 1},
        {"join": 2},
        {"sat": _visitors_swapped(slip, other)},
        {"limits": Limits(boards_per_round=max(len(slip.boards) - 1, 1))},
        {
            "played_boards": {
                (slip.section, played, slip.table): (other.first_board, other.last_board)
            }
        },
    ]
    return {"played": played, **chance.choice(mishaps)}


def _visitors_swapped(one, other):
    """Return who sat at two tables, if their EW pairs or East players changed places."""
    return {
        (each.section, each.round, each.table): numbers_at(replace(each, ew=visitor))
        for each, visitor in ((one, other.ew), (other, one.ew))
    }


def assert_drawn_event_is_obeyed(kind, seed):
    """Play an event by its pack, and again after a mishap. Return whether it had a re-plan."""
    chance = Random(f"{kind} {seed}")
    movement = event_drawn(kind, chance)
    assert_pack_gives_the_schedule(movement)
    try:
        plan = replan(movement, **mishap_drawn(movement, chance), workers=1, time_limit=1).movement
    except InputError:  # not every mishap can befall every event
        return False
    if not (plan and plan.amendment and plan.history < plan.rounds):
        return False
    assert_pack_gives_the_schedule(plan)
    assert_revised_cards_give_the_schedule(movement, plan)
    return True
