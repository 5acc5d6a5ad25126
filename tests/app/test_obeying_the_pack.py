"""A room that does all that it is told, by voice and by card together, arrives at the schedule."""

import json
import re

import pytest
from drawn_events import KINDS, assert_drawn_event_is_obeyed
from playing import assert_revised_cards_give_the_schedule, assert_room_arrives, packs_of

from movesmith import Request, design, replan


@pytest.mark.parametrize("kind", KINDS)
def test_an_event_and_its_replan_are_obeyed(kind):
    assert any(assert_drawn_event_is_obeyed(kind, seed) for seed in range(5))


@pytest.mark.parametrize(
    ("options", "mishap"),
    [
        # A set is taken out of play, and must not be put on its stand.
        ({"players": 12}, {"played": 3, "played_boards": {(1, 3, 1): (21, 22)}}),
        # A player who was to move to another table now sits out.
        ({"players": 8}, {"played": 4, "join": 1}),
        # A set that the director was to bring now comes from another table.
        ({"teams": 9, "rounds": 5, "odd_team": "triangle"}, {"played": 3, "join": 2}),
    ],
)
def test_a_card_is_printed_again_if_only_one_of_its_moves_has_changed(options, mishap):
    movement = design(Request(**options), workers=1).movement
    plan = replan(movement, **mishap, workers=1).movement
    assert_revised_cards_give_the_schedule(movement, plan)


SWITCHED = {"pairs": 14, "movement": "mitchell", "winners": 1}
HOWELL = {"pairs": 12}
RELAY = {"pairs": 16, "movement": "share-mitchell"}
STAGGER = {"teams": 8, "movement": "stagger"}


@pytest.mark.parametrize(
    ("options", "part", "right", "wrong"),
    [
        (HOWELL, "sheet", "move as the cards say", "move as the cards say. Then arrow-switch"),
        (HOWELL, "announcement", "move as the cards say", "move as the cards say. Arrow-switch"),
        (SWITCHED, "cards", "The seats shown already include the arrow-switch", "Arrow-switch"),
        (RELAY, "announcement", "EW up 1 table", "EW up 2 tables"),
        (RELAY, "announcement", "boards down 1 table", "boards up 1 table"),
        (RELAY, "sheet", "EW up 1 table", "EW down 1 table"),
        (RELAY, "cards", "Boards are passed on by table 1", "Boards go to table 7"),
        (RELAY, "cards", "The top set goes to table", "The top set goes to table 1"),
        (STAGGER, "cards", "are collected by the director", "stay"),
    ],
)
def test_the_room_goes_wrong_if_one_thing_is_said_wrongly(options, part, right, wrong):
    (pack,) = packs_of(design(Request(**options), workers=1).movement)
    assert_room_arrives(pack)
    text, changes = re.subn(right, wrong, json.dumps(getattr(pack, part)))
    assert changes
    with pytest.raises(AssertionError):
        assert_room_arrives(pack._replace(**{part: json.loads(text)}))
