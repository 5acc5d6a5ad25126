"""These are small events of every kind, whose instructions take every form that there is."""

from functools import cache

from movesmith import Limits, Request, design, replan, swiss

_REQUESTS = {
    "share and relay": {"pairs": 16},
    "half table": {"pairs": 7, "movement": "skip-mitchell", "rounds": 3},
    "Howell with switches": {"pairs": 12},
    "switched rover": {"pairs": 19, "movement": "mitchell", "winners": 1, "rounds": 8},
    "hesitation": {"pairs": 10, "movement": "hesitation-mitchell"},
    "Web": {"pairs": 20, "movement": "web", "copies": 2},
    "barometer": {"pairs": 6, "barometer": True},
    "two meetings": {"pairs": 4, "meetings": 2},
    "Stagger": {"teams": 8, "movement": "stagger"},
    "Thurner": {"teams": 6, "movement": "thurner"},
    "longer rounds": {"teams": 5, "rounds": 4, "boards_per_round": (2, 3), "break_after": 2},
    "head to head": {"teams": 6, "head_to_head": True},
    "triangle": {"teams": 7, "rounds": 5, "odd_team": "triangle"},
    "pivot": {"teams": 3, "pivot": True},
    "eights": {"teams": 3, "team_size": 8},
    "sections": {"teams": 6, "sections": 2, "copies": 2},
    "sessions": {"teams": 5, "sessions": 2},
    "individual": {"players": 9},
}


def _swiss(odd_team):
    event = swiss(teams=7, boards_per_round=6, odd_team=odd_team)
    return swiss(event, scores={team: 3 * team % 7 for team in range(1, 8)})


_OTHERS = {
    "a pair leave": lambda: replan(sample("share and relay"), played=2, leave=["EW3"]).movement,
    "a team leave": lambda: replan(sample("Thurner"), played=2, leave=[3]).movement,
    "shorter rounds": lambda: (
        replan(sample("Howell with switches"), played=3, limits=Limits(boards_per_round=2)).movement
    ),
    "Swiss with a bye": lambda: _swiss("bye"),
    "Swiss with a triangle": lambda: _swiss("triangle"),
}
KINDS = [*_REQUESTS, *_OTHERS]


@cache
def sample(name):
    if name in _OTHERS:
        return _OTHERS[name]()
    return design(Request(**_REQUESTS[name]), workers=1).movement
