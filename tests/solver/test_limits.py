"""Every limit has one check and one encoding, and the two agree on any schedule."""

from dataclasses import replace
from functools import cache

import pytest
from builders import changed, mitchell, named, seats, verdict, whist
from hypothesis import given, settings
from hypothesis import strategies as some

from movesmith import Limits, Request, design, repair, replan, verify
from movesmith.models.check.checker import RULES, WARNINGS
from movesmith.models.check.limits import CHECKS
from movesmith.models.check.wishes import WISH_CHECKS
from movesmith.models.limits import LIMITS, WISH_KINDS
from movesmith.models.shape import SHAPES
from movesmith.solver.cpsat.model.limits.encodings import ENCODINGS
from movesmith.solver.cpsat.model.rules import RULE_ENCODERS

EVENTS = [
    {"teams": 5, "odd_team": "triangle", "head_to_head": True, "rounds": 1, "boards": 8},
    {"teams": 7, "odd_team": "triangle", "rounds": 3, "boards_per_round": 4},
    {"teams": 3, "team_size": 8, "boards_per_round": 4},
    {"teams": 4, "barometer": True},
    {"pairs": 4, "meetings": 2},
    {"pairs": 6, "sessions": 2, "rounds": 4, "boards_per_round": 3},
]


@cache
def sound():
    pairs = [design(Request(pairs=n, rounds=5, boards_per_round=3)).movement for n in (7, 8, 11)]
    return [
        *pairs,
        whist(5),
        mitchell(5),
        named("stagger", 6),
        named("stagger", 6, copies=2),
        named("circulation", 4),
        named("thurner", 6),
        named("incomplete-american-whist", 7, boards_per_round=(3, 2), break_after=2),
        *(design(Request(**each), workers=1).movement for each in EVENTS),
        design(Request(pairs=12, rounds=3, boards_per_round=4, sections=2, copies=2)).movement,
    ]


def altered(random, movement):
    """Mostly in ways that keep the rules, so that the limit has the casting vote."""
    one, other = random.sample(movement.seatings, 2)
    place, beside = (one.round, one.table), random.choice(movement.in_round(one.round))
    match random.randrange(7):
        case 0:  # a table, or both halves of a match, is left out
            gone = {(one.ns, one.ew), (one.ew, one.ns)}
            kept = [each for each in movement.seatings if (each.ns, each.ew) not in gone]
            return replace(movement, seatings=tuple(kept), breaks=())
        case 1:
            swap = {one: beside.table, beside: one.table}
            moved = (replace(s, table=swap.get(s, s.table)) for s in movement.seatings)
            return replace(movement, seatings=tuple(moved))
        case 2:
            swap = (
                {one.round: other.round, other.round: one.round} if movement.sessions == 1 else {}
            )
            moved = (replace(s, round=swap.get(s.round, s.round)) for s in movement.seatings)
            return replace(movement, seatings=tuple(moved), breaks=())
        case 3:
            return changed(movement, place, last_board=max(one.last_board - 1, one.first_board))
        case 4:
            return changed(movement, place, last_board=one.last_board + 1)
        case 5:
            return changed(movement, place, copy=random.randint(1, 3))
    return changed(movement, place, first_board=other.first_board, last_board=other.last_board)


def near(random, number, lowest=1):
    return max(number + random.randint(-1, 1), lowest)


def distance(name, fact):
    def draw(random, movement, facts):
        room = {"room": random.choice(("line", "circle", "horseshoe"))}
        room["copies"] = random.choice((None, None, 2, 3))
        reached = getattr(verify(movement, limits=Limits(**room)).facts, fact)
        return room | {name: max(reached + random.choice((-0.1, 0.001)), 0)}

    return draw


def wished(kind):
    """About two who meet somewhere, or nearly."""

    def draw(random, movement, facts):
        seating = random.choice(movement.seatings)
        ns, ew = ("NS", "EW") if movement.winners == 2 else ("", "")
        own = [e for e in movement.entrants if e.section == seating.section]
        others = [e.number for e in own if e.direction != "NS" and (ew or e.number != seating.ns)]
        other = (
            seating.ew if seating.ew in others and random.random() < 0.5 else random.choice(others)
        )
        one, two = f"{seating.section}:{ns}{seating.ns}", f"{seating.section}:{ew}{other}"
        number = near(random, seating.round)
        texts = {
            "apart": [f"{one},{two}"],
            "meet": [f"{one},{two}", f"{one},{two}@{number}"],
            "stay": [f"{one}@{seating.table}", f"{two}@{seating.table}"],
            "away": [f"{one}@{number}", f"{two}@{number}-{number + 1}"],
        }
        return {kind: random.choice(texts[kind])}

    return draw


def breaks(random, facts):
    return random.choice(facts.compare_after or range(1, facts.rounds + 1))


# A value of each limit, close to what the movement has.
DRAWS = {
    "rounds": lambda r, _, f: {"rounds": near(r, f.rounds)},
    "boards": lambda r, _, f: {"boards": (low := near(r, f.boards_played), low + r.randint(0, 1))},
    "finish": lambda r, _, f: {
        "start": "19:00",
        "finish": f"19:{near(r, sum(f.boards_per_round)):02}",
        "minutes_per_board": 1,
    },
    "boards_per_round": lambda r, _, f: {
        "boards_per_round": (f.boards_per_round[0], near(r, f.boards_per_round[-1])),
        "break_after": breaks(r, f),
    },
    "max_boards": lambda r, _, f: {"max_boards": near(r, f.highest_board)},
    "copies": lambda r, _, f: {"copies": near(r, f.copies)},
    "max_shares": lambda r, _, f: {
        "max_shares": max(f.max_shares - r.randint(0, 1), 0),
        "copies": r.choice((None, None, 2, 3)),
    },
    "break_after": lambda r, _, f: {"break_after": r.choice((breaks(r, f), f.rounds + 1))},
    "fresh_boards": lambda r, _, f: {"fresh_boards": True, "break_after": breaks(r, f)},
    "sections": lambda r, _, f: {"sections": near(r, f.sections)},
    "sessions": lambda r, _, f: {"sessions": near(r, f.sessions)},
    "meetings": lambda r, _, f: {"meetings": r.choice((1, 1, 1, 2))},
    "head_to_head": lambda *_: {"head_to_head": True},
    "barometer": lambda *_: {"barometer": True},
    "stationary": lambda r, _, f: {"stationary": near(r, f.stationary_pairs, 0)},
    "spare_stationary": lambda r, _, f: {
        "stationary": near(r, f.stationary_pairs - 1),
        "spare_stationary": True,
    },
    "max_sit_out": lambda r, _, f: {"max_sit_out": near(r, f.longest_sit_out, 0)},
    **{kind: wished(kind) for kind in WISH_KINDS},
    "share_within": distance("share_within", "widest_share"),
    "max_walk": distance("max_walk", "longest_walk"),
    "max_carry": distance("max_carry", "longest_carry"),
}


def test_every_limit_and_rule_has_a_check_and_an_encoding():
    own = {name for name, limit in LIMITS.items() if not limit.qualifies}
    assert own == ENCODINGS.keys() <= CHECKS.keys() | WISH_CHECKS.keys()
    assert {limit.qualifies for limit in LIMITS.values()} <= {"", *own, *RULES}
    assert {rule for s in SHAPES.values() for rule in s.rules} == RULES.keys()
    assert RULES.keys() - set(WARNINGS) == RULE_ENCODERS.keys()


@pytest.mark.parametrize("name", LIMITS)
def test_the_check_and_the_encoding_agree(name):
    verdicts = set()

    @settings(max_examples=120, derandomize=True, database=None, deadline=None)
    @given(some.randoms(use_true_random=True))
    def agree(random):
        movement = random.choice(sound())
        for _ in range(random.randrange(3)):
            movement = altered(random, movement)
        plain = verify(movement)
        limits = Limits(**DRAWS[name](random, movement, plain.facts))
        report = verify(movement, limits=limits, with_solver=True)
        assert report.solver_accepts == report.valid, (limits, report.faults, seats(movement))
        flag = f"(--{(LIMITS[name].qualifies or name).replace('_', '-')}"
        own = (flag in f.message or f.rule == LIMITS[name].qualifies for f in report.faults)
        if plain.valid and all(own):
            verdicts.add(report.valid)

    agree()
    assert verdicts == {True, False}  # this limit alone has both passed and failed a movement


@pytest.mark.parametrize(
    "asked",
    [
        {"teams": 8, "movement": "stagger", "room": "circle", "max_carry": 1},
        {"teams": 12, "room": "horseshoe", "share_within": 1, "break_after": 5},
        {"teams": 9, "break_after": 4, "fresh_boards": True, "max_boards": 54},
        {"teams": 14, "sections": 2, "copies": 2, "room": "grid:2x7", "max_walk": 5},
        {"pairs": 9, "boards": 24, "max_sit_out": 3},
        {"pairs": 15, "stationary": 6, "spare_stationary": True, "start": "7pm", "finish": "11pm"},
        {"pairs": 36, "copies": 2, "max_shares": 0},
    ],
    ids=str,
)
def test_a_re_plan_with_nothing_to_mend_changes_nothing(asked):
    movement = design(request := Request(**asked)).movement
    for played in 0, 2, movement.rounds - 1:
        revision = replan(movement, played=played, limits=request)
        assert (revision.movement, revision.new_cards) == (replace(movement, history=played), ())


def test_shared_boards_are_carried_the_same_way_when_there_is_something_to_mend():
    room = {"room": "circle", "max_carry": 1}
    stagger = named("stagger", 8, **room)
    revision = replan(stagger, played=1, limits=Limits(rounds=3, **room), workers=1, time_limit=99)
    assert seats(revision.movement) == [each for each in seats(stagger) if each[0] <= 3]
    slip = changed(stagger, (2, 3), ew=stagger.in_round(2)[0].ew)
    revision = repair(slip, limits=Limits(**room), workers=1, time_limit=99)
    assert seats(revision.movement) == seats(stagger) and revision.optimality.startswith("Proved")


def test_repair_mends_a_limit_on_the_whole_evening():
    """Two pairs have changed tables for a round, which breaks no rule."""
    tables = {(2, 1): 2, (2, 2): 1}
    moved = [
        replace(s, table=tables.get((s.round, s.table), s.table)) for s in mitchell(3).seatings
    ]
    wrong = replace(mitchell(3), seatings=tuple(moved))
    revision = repair(wrong, limits=Limits(stationary=3), workers=1, time_limit=99)
    assert verify(wrong).valid and verify(revision.movement).facts.stationary_pairs == 3


@pytest.mark.parametrize("pairs", [5, 9, 13, 19])
@pytest.mark.parametrize("most", [2, 3])
def test_a_short_sit_out_shortens_the_rounds_and_if_need_be_the_evening(pairs, most):
    facts = verify(design(Request(pairs=pairs, max_sit_out=most)).movement).facts
    assert 1 < facts.longest_sit_out == facts.boards_per_round[0] <= most


def test_a_full_field_has_no_sit_out_to_limit():
    assert design(Request(pairs=14, max_sit_out=0)).movement == design(Request(pairs=14)).movement


def test_a_sit_out_cannot_be_shorter_than_a_round():
    assert verdict(Request(pairs=9, max_sit_out=0)).status == "impossible"
    outcome = design(Request(pairs=9, boards_per_round=3, max_sit_out=2))
    assert outcome.conflict == (
        "rounds of 3 (--boards-per-round 3)",
        "no sit-out over 2 boards (--max-sit-out 2)",
    )
    assert {(r.boards_per_round, r.max_sit_out) for r in outcome.requests} == {(2, 2), (3, 3)}


def test_a_sit_out_is_counted_at_a_stretch():
    short = replace(
        mitchell(), seatings=tuple(s for s in mitchell().seatings if s.ns > 1 or s.round > 2)
    )
    (fault,) = verify(short, limits=Limits(max_sit_out=3)).faults
    assert fault.message == "NS 1 sits out 4 boards in rounds 1 and 2 (--max-sit-out 3)."
    assert verify(short, limits=Limits(max_sit_out=4)).valid


def test_a_pair_who_play_only_one_part_of_a_triangle_have_not_sat_out_its_round():
    request = Request(teams=5, rounds=1, odd_team="triangle", boards_per_round=8)
    movement = design(request, workers=1).movement
    triangle = [each for each in movement.seatings if each.part]
    lost = {triangle[0].ns, triangle[0].ew}
    kept = [each for each in movement.seatings if {each.ns, each.ew} != lost]
    limits = Limits(stationary=7, spare_stationary=True)
    report = verify(replace(movement, seatings=tuple(kept)), limits=limits, with_solver=True)
    assert report.valid
    assert report.solver_accepts
