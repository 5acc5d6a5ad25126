"""Every kind of event goes through every step, and only a Swiss is refused any of them."""

from dataclasses import replace

import pytest
from no_sandbox import packed_files_in_process  # noqa: F401

from movesmith import (
    InputError,
    Request,
    design,
    read,
    repair,
    replan,
    swiss,
    verify,
    write,
    write_pack,
)

EVENTS = {
    "teams": {"teams": 5, "max_boards": 30},
    "one winner": {"pairs": 7},
    "two winners": {"pairs": 10, "winners": 2, "stay": "NS1@1"},
    "individual": {"players": 9},
    "bye": {"teams": 7, "rounds": 3, "odd_team": "bye"},
    "triangle": {"teams": 7, "rounds": 3, "odd_team": "triangle"},
    "head to head": {"teams": 4, "head_to_head": True},
    "barometer": {"pairs": 6, "barometer": True},
    "barometer of a family": {"pairs": 8, "barometer": True, "movement": "howell"},
    "barometer of players": {"players": 8, "barometer": True},
    "rematches": {"pairs": 4, "meetings": 2},
    "pivot": {"teams": 3, "pivot": True},
    "pivot of five": {"teams": 5, "pivot": True},
    "pivot in sessions": {"teams": 3, "pivot": True, "sessions": 2},
    "eights": {"teams": 3, "team_size": 8},
    "triangle of eights": {"teams": 7, "rounds": 3, "team_size": 8, "odd_team": "triangle"},
    "teams in sessions": {"teams": 5, "sessions": 2},
    "pairs in sessions": {"pairs": 6, "sessions": 2, "meetings": 2},
    "family in sessions": {"teams": 6, "sessions": 2, "movement": "stagger"},
    "players in sessions": {"players": 8, "sessions": 2},
    "sections": {"teams": 6, "sections": 2, "copies": 2},
    "players in sections": {"players": 17, "sections": 2, "copies": 2},
}


def saved_and_printed(movement, folder, name):
    """Return the movement as it is read from a pack, which is made from its saved file."""
    write(movement, folder / f"{name}.json")
    (again,) = read(folder / f"{name}.json")
    assert again == movement and again.limits == movement.limits
    assert verify(again).valid
    write_pack(again, folder / f"{name}.pdf", parts=["sheet", "tables"])
    (from_pack,) = read(folder / f"{name}.pdf")
    assert from_pack == movement and from_pack.amendment == again.amendment
    assert "attachment" in verify(from_pack).assumed[0]
    return from_pack


def with_a_slip(movement):
    """The last table is given the boards that its NS have played before in that session."""
    *others, last = movement.seatings
    own = (s for s in others if (s.session, s.section) == (last.session, last.section))
    elsewhere = (s for s in own if s.first_board != last.first_board)
    played = next(s for s in elsewhere if last.ns in (s.ns, s.ew, s.south, s.west))
    wrong = replace(last, first_board=played.first_board, last_board=played.last_board)
    return replace(movement, seatings=(*others, wrong))


@pytest.mark.parametrize("kind", EVENTS)
def test_an_event_is_designed_verified_saved_printed_repaired_and_replanned(kind, tmp_path):
    request = Request(**EVENTS[kind])
    designed = design(request, workers=1).movement
    assert verify(designed, limits=request).valid
    movement = saved_and_printed(designed, tmp_path, "designed")

    faulty = with_a_slip(movement)
    assert not verify(faulty).valid
    repaired = repair(faulty, workers=1)
    assert len(repaired.changes) == 1 and verify(repaired.movement).valid

    leaver = movement.entrants[-1]
    name = f"{leaver.section}:{leaver.direction or ''}{leaver.number}"
    plan = replan(movement, played=1, leave=[name], workers=1, time_limit=1).movement
    plan = saved_and_printed(plan, tmp_path, "replanned")
    assert [replace(each, void=False) for each in plan.in_round(1)] == list(movement.in_round(1))
    to_come = [s for s in plan.seatings if s.round > 1 and s.section == leaver.section]
    seats = ("ew",) if leaver.direction else ("ns", "ew", "south", "west")
    assert to_come and leaver.number not in {getattr(s, seat) for s in to_come for seat in seats}


def test_a_swiss_is_verified_saved_and_printed_but_drawn_again_rather_than_revised(tmp_path):
    event = swiss(swiss(teams=6), scores=dict.fromkeys(range(1, 7), 10))
    event = saved_and_printed(event, tmp_path, "swiss")
    with pytest.raises(InputError, match="draw the round again"):
        repair(with_a_slip(event))
    with pytest.raises(InputError, match="withdraw a team"):
        replan(event, played=1, leave=[6])
