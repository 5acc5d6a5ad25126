"""--apart, --meet, --stay and --away, held to their meanings without the checker."""

from dataclasses import replace

import pytest
from builders import mitchell, searched, seats, verdict, whist

from movesmith import InputError, Limits, Request, design, export, replan, verify


def rounds_met(movement, one, other):
    ways = [(one, other)] if movement.winners == 2 else [(one, other), (other, one)]
    return [each.round for each in movement.seatings if (each.ns, each.ew) in ways]


def faults(movement, **wishes):
    return [each.message for each in verify(movement, limits=Limits(**wishes)).faults]


def test_the_checker_says_which_wish_is_broken_and_where():
    assert faults(mitchell(), apart="NS1,EW5") == [
        "Round 2, table 1: NS 1 and EW 5 meet (--apart NS1,EW5)."
    ]
    assert faults(mitchell(), meet="NS1,EW5@3") == [
        "NS 1 and EW 5 meet in round 2, not in round 3 (--meet NS1,EW5@3)."
    ]
    assert faults(mitchell(), stay=["NS2@2", "EW1@1"]) == [
        "Round 2, table 2: EW 1 is not at table 1 (--stay EW1@1)."
    ]
    assert len(faults(mitchell(), away="EW1@4-9")) == 2
    assert faults(whist(), meet="1,3@1") == [
        "Team 1 and team 3 finish their match in round 4, not in round 1 (--meet 1,3@1)."
    ]
    assert not faults(whist(), meet="1,3@4", stay=["3@3", "NS4@4"])


@pytest.mark.parametrize("typed", ["NS1,EW5", " n/s 1 , e/w 05", ["ns1,ew5"], [("NS1", "EW5")]])
def test_a_wish_is_read_as_people_type_it(typed):
    assert faults(mitchell(), apart=typed)[0].startswith("Round 2, table 1: NS 1 and EW 5 meet")


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"teams": 9, "apart": "3"}, "--apart must be like 3,7"),
        ({"teams": 9, "apart": "3,3"}, "names one entrant twice"),
        ({"teams": 9, "meet": "3,10"}, "with 9 teams, there is no team 10"),
        ({"teams": 9, "stay": "EW3@3"}, "by its number alone"),
        ({"teams": 9, "stay": "3@10"}, "at most 9 tables"),
        ({"teams": 9, "away": "3@4-2"}, "runs backwards"),
        ({"teams": 9, "away": "2:3@1"}, "there is no section 2"),
        ({"pairs": 14, "winners": 2, "apart": "3,7"}, "name every pair with its direction"),
        ({"pairs": 14, "apart": "3,EW7"}, "by its number alone"),
        ({"pairs": 15, "meet": "NS8,EW8"}, "there is no EW 8"),
    ],
    ids=str,
)
def test_a_bad_wish_is_one_clear_error(asked, words):
    with pytest.raises(InputError, match=words):
        Request(**asked)


def test_a_wish_about_nobody_is_an_error_and_never_passes():
    with pytest.raises(InputError, match=r"6 is nobody in this movement\. Write it like 5"):
        verify(whist(), limits=Limits(apart="1,6"))


def test_seeds_meet_last_in_the_usual_movement_at_their_own_tables():
    movement = design(Request(teams=9, meet="1,2@8")).movement
    assert movement.family == "american-whist" and rounds_met(movement, 1, 2)[-1] == 8
    assert all(each.ns == each.table for each in movement.seatings)


def test_a_team_takes_another_home_table_and_is_told_so():
    outcome = design(Request(teams=9, stay="3@5"))
    assert {each.table for each in outcome.movement.seatings if each.ns == 3} == {5}
    text = " ".join(export(outcome).content.decode().split())
    assert "team 3's home is table 5, and team 5's home is table 3" in text
    assert "After round 0: EW down 2 tables, boards down 1 table" in text.replace("s 0-7", " 0")


def test_a_couple_are_kept_apart_in_a_familiar_movement():
    outcome = design(Request(pairs=20, apart=["NS1,EW1", "NS4,EW2"]))
    assert outcome.movement.family == design(Request(pairs=20)).movement.family
    assert not rounds_met(outcome.movement, 1, 1) + rounds_met(outcome.movement, 4, 2)


@pytest.mark.parametrize(("pairs", "wish"), [(10, "7@4"), (14, "NS3@5"), (14, "EW3@2")])
def test_a_wheelchair_stays_at_its_table(pairs, wish):
    movement = design(Request(pairs=pairs, stay=wish)).movement
    who, table = wish.split("@")
    ways = [who[:2].lower()] if who[1:] else ["ns", "ew"]
    own = [s for s in movement.seatings if any(getattr(s, way) == int(who[-1]) for way in ways)]
    assert movement.family and {each.table for each in own} == {int(table)}


def test_a_late_pair_take_the_first_sit_out_if_there_is_one():
    outcome = design(Request(pairs=9, away="4@1"))
    assert len(outcome.movement.seatings) == len(design(Request(pairs=9)).movement.seatings)
    assert not any(4 in (each.ns, each.ew) for each in outcome.movement.in_round(1))


def test_a_late_pair_leave_the_calls_as_they_were():
    outcome = design(Request(pairs=14, away="EW3@1-2", max_sit_out=4))
    plain = design(Request(pairs=14)).movement
    assert seats(outcome.movement) == [s for s in seats(plain) if s[3] != 3 or s[0] > 2]
    assert "NS 3 v EW 3 (round 1, table 3) and NS 4 v EW 3 (round 2," in outcome.warnings[0]
    assert b"EW up 1 table" in export(outcome).content


def test_a_team_that_is_away_loses_whole_matches():
    movement = design(Request(teams=9, away="3@8")).movement
    assert verify(movement).valid and len(movement.seatings) == 9 * 8 - 4


def test_search_meets_what_no_renumbering_does():
    wishes = {"meet": ["1,2@7", "1,3@7", "4,5@3", "2,3@2"], "stay": "6@1"}
    movement = searched(teams=8, rounds=7, boards_per_round=3, **wishes).movement
    ends = [rounds_met(movement, *two)[-1] for two in ((1, 2), (1, 3), (4, 5), (2, 3))]
    assert ends == [7, 7, 3, 2] and movement.in_round(1)[0].ns == 6


def test_wishes_in_sections():
    request = Request(teams=14, sections=2, copies=2, meet="2:1,2:2@6", stay="1@4")
    assert verify(design(request).movement, limits=request).valid
    assert verdict(replace(request, meet="1,2:2")).status == "impossible"


def test_wishes_that_conflict_are_named_with_the_nearest_requests():
    outcome = design(Request(pairs=12, apart=["5,6", "1,2"], meet=["3,4", "1,2@3"]), workers=1)
    assert outcome.status == "impossible" and outcome.conflict == (
        "pair 1 and pair 2 kept apart (--apart 1,2)",
        "pair 1 and pair 2 meeting in round 3 (--meet 1,2@3)",
    )
    assert [(each.apart, each.meet) for each in outcome.requests[:2]] == [
        (("5,6",), ("3,4", "1,2@3")),
        (("5,6", "1,2"), ("3,4",)),
    ]
    assert "--apart 5,6 --apart 1,2 --meet 3,4" in outcome.commands[1]


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"teams": 9, "rounds": 8, "apart": "1,2"}, "left with 7 possible opponents"),
        ({"teams": 8, "max_shares": 0, "meet": "1,2@1"}, "takes a share or a second copy"),
        ({"pairs": 12, "meet": ["1,2@3", "1,4@3"]}, "one opponent in a round"),
        ({"pairs": 12, "meet": "1,2@3", "away": "2@1-3"}, "takes a seat"),
        ({"pairs": 12, "meet": "1,2", "stay": ["1@1", "2@2"]}, "different tables"),
        ({"pairs": 12, "rounds": 6, "stay": ["1@1", "2@1"]}, "meet in every round"),
        ({"pairs": 12, "meet": "NS1,NS2"}, "sit the other way"),
        ({"teams": 9, "movement": "american-whist", "meet": "1,2@2"}, "under no numbering"),
    ],
    ids=str,
)
def test_wishes_that_cannot_be_met(asked, words):
    outcome = verdict(Request(**asked))
    assert outcome.status == "impossible" and words in outcome.reason


@pytest.mark.parametrize("odd_team", [None, "bye"])
def test_an_absence_serves_as_the_bye_that_an_odd_count_needs(odd_team):
    request = Request(teams=9, rounds=7, away="3@1", odd_team=odd_team)
    movement = verdict(request).movement
    assert verify(movement, limits=request).valid and len(movement.seatings) == 9 * 7 - 1


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"teams": 9, "break_after": 3, "away": "3@7"}, "No absence affects rounds 1-3"),
        ({"teams": 15, "head_to_head": True, "away": "3@1"}, "left over in every round"),
        ({"pairs": 16, "rounds": 9, "away": ["NS6@1", "EW6@1"]}, "runs out of opponents"),
        ({"pairs": 14, "boards": 28, "max_boards": 27, "away": "3@1"}, "box holds only 27"),
        ({"pairs": 14, "boards_per_round": 4, "max_sit_out": 3, "away": "3@1"}, "has 13 pairs"),
        ({"teams": 20, "rounds": 8, "boards": 24, "max_shares": 0, "away": "3@1"}, "8 shares"),
        ({"teams": 21, "rounds": 8, "boards": 24, "max_boards": 24, "away": "3@1"}, "25 boards"),
        ({"pairs": 12, "rounds": 11, "stationary": 4, "away": "3@1"}, "8 opponents"),
        ({"teams": 11, "sections": 2, "copies": 2, "break_after": 1, "away": "2:1@3"}, "However"),
    ],
    ids=str,
)
def test_an_absence_is_no_way_round_counting(asked, words):
    outcome = verdict(Request(**asked))
    assert outcome.status == "impossible" and words in outcome.reason
    assert any("absence" in each for each in outcome.assumed)


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"teams": 16, "meet": ["1,2@1", "1,3@1"]}, "2 whole matches in round 1"),
        ({"teams": 8, "head_to_head": True, "meet": ["1,2@4", "1,3@4"]}, "only 1 match"),
        ({"players": 12, "stay": ["1@1", "1@2"]}, "a player can stay at only one table"),
        ({"pairs": 12, "sessions": 2, "meet": "1,2@1", "away": "1@1"}, "takes a seat"),
        ({"pairs": 12, "barometer": True, "rounds": 11, "apart": "1,2"}, "10 possible opponents"),
        ({"pairs": 12, "barometer": True, "rounds": 11, "stationary": 2}, "10 opponents"),
        ({"pairs": 6, "meetings": 2, "rounds": 9, "apart": "1,2"}, "more than 2 meetings"),
        ({"pairs": 20, "sections": 2, "copies": 2, "stay": ["2:1@1", "2:1@2"]}, "Take section 2"),
        ({"teams": 6, "team_size": 8, "head_to_head": True, "boards_per_round": 3}, "is 4 tables"),
        ({"pairs": 18, "sections": 2, "copies": 2, "meet": "2:NS1,2:EW2@6"}, "leaves no rounds"),
        ({"pairs": 8, "stationary": 4, "spare_stationary": True, "away": "2@1"}, "has 3 tables"),
        ({"teams": 11, "meetings": 2, "max_shares": 0, "meet": "8,3@1"}, "takes a share"),
        (
            {"pairs": 21, "sections": 2, "copies": 2, "barometer": True, "max_sit_out": 3},
            "leaves no rounds",
        ),
        ({"teams": 9, "sessions": 3, "boards": 28, "apart": "1,2"}, "at least 32 boards"),
    ],
    ids=str,
)
def test_counting_refutes_wishes_in_every_kind_of_event(asked, words):
    outcome = verdict(Request(**asked))
    assert outcome.status == "impossible" and words in outcome.reason


@pytest.mark.parametrize(
    "asked",
    [
        {"pairs": 12, "barometer": True, "rounds": 10, "stationary": 2},
        {"pairs": 13, "barometer": True, "stationary": 3, "spare_stationary": True},
        {"pairs": 6, "barometer": True, "meetings": 2, "rounds": 8, "apart": "1,2"},
        {"teams": 6, "barometer": True, "meetings": 2, "rounds": 8, "apart": "1,2"},
        {"teams": 5, "meetings": 2, "rounds": 4, "apart": "1,2"},
        {"teams": 7, "team_size": 8, "stay": ["2@3", "2@9"]},
        {
            "teams": 12,
            "barometer": True,
            "rounds": 11,
            "room": "line",
            "max_walk": 3,
            "stationary": 0,
        },
        {"players": 19, "boards": (20, 24), "stationary": 2},
        {"players": 20, "barometer": True, "sessions": 2, "stationary": 3},
        {"pairs": 11, "barometer": True, "stay": ["1@2", "2@2"]},
        {"pairs": 41, "boards_per_round": 3, "sections": 2, "copies": 2, "meet": "2:NS9,2:EW2@10"},
        {"players": 16, "sessions": 2, "apart": "1,2", "stay": "3@1"},
    ],
    ids=str,
)
def test_movements_are_built_around_the_wishes(asked):
    request = Request(**asked)
    assert verify(verdict(request, "catalogue").movement, limits=request).valid


@pytest.mark.parametrize(
    ("wish", "lost"),
    [
        ({"apart": "NS1,EW3"}, 1),
        ({"away": "EW3@3-4"}, 2),
        ({"stay": "EW3@5"}, 0),
        ({"meet": "NS1,EW4@5"}, 0),
        ({"apart": "NS1,EW1"}, 0),
    ],
    ids=str,
)
def test_a_re_plan_heeds_a_wish_for_the_rounds_to_come(wish, lost):
    old, limits = mitchell(), Limits(**wish)
    new = replan(old, played=2, limits=limits, workers=1, time_limit=99).movement
    assert verify(new, limits=limits).valid and seats(new)[:10] == seats(old)[:10]
    assert len(new.seatings) == len(old.seatings) - lost


def test_wishes_on_the_command_line(cli, tmp_path):
    wishes = "--apart NS1,EW1 --apart NS2,EW2 --stay NS3@1"
    assert cli(f"design --pairs 20 {wishes} -o", saved := tmp_path / "w.json").code == 0
    assert cli(f"verify --entry 1 {wishes}", saved).code == 0
    assert cli("verify --entry 1 --stay NS3@3", saved).code == 1


def test_pairs_who_are_late_together_miss_each_other():
    outcome = design(Request(pairs=6, away=["1@1", "2@1", "3@1"]))
    assert len(outcome.movement.in_round(1)) == 1 and export(outcome, "announcement").content


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"pairs": 19, "stay": "NS1@10"}, "NS 1 start at table 10, and NS 10 start at table 1"),
        ({"pairs": 14, "stay": "NS3@1", "away": "EW3@1"}, "NS 2 and 4-7 and EW 1-7. NS 1 start at"),
    ],
)
def test_nobody_is_told_to_take_a_number_that_is_not_theirs(asked, said):
    announcement = export(design(Request(**asked)), "announcement").content
    assert said in " ".join(announcement.decode().split())


@pytest.mark.parametrize("turnout", [{"pairs": 12}, {"teams": 8}])
def test_a_single_round_is_no_way_out_of_a_conflict(turnout):
    assert verdict(Request(**turnout, stay=["1@1", "2@1"])).status == "impossible"


def test_copies_are_not_blamed_for_a_meeting_across_sections():
    assert len(design(Request(pairs=24, sections=2, copies=2, meet="1,2:1")).conflict) == 1


def test_an_absence_after_the_end_is_pointed_out():
    assert "changes nothing" in design(Request(pairs=14, away="NS1@12")).warnings[0]


def test_the_search_gives_up_where_nothing_that_it_finds_will_do():
    request = Request(teams=3, team_size=8, boards=20, copies=2, away="1@1")
    assert "no way to prove" in verdict(request).reason


@pytest.mark.parametrize(
    ("asked", "lost"),
    [
        ({"pairs": 14, "away": ["NS3@1", "EW5@1"], "stay": "NS3@5", "apart": "NS1,EW2"}, 1),
        ({"pairs": 12, "away": ["3@1", "5@1"], "stay": "7@2", "meet": "3,7@4"}, 1),
        ({"pairs": 11, "away": ["3@1", "5@1", "9@1"], "meet": ["3,7@4", "5,7@2"]}, 1),
        ({"pairs": 15, "away": "NS3@1"}, 0),
        ({"pairs": 15, "away": "EW3@1"}, 0),
        ({"teams": 9, "away": ["3@1", "7@1"], "meet": "1,2@8"}, 6),
        ({"teams": 8, "head_to_head": True, "away": ["3@1", "7@1"], "meet": "1,2@7"}, 2),
        ({"teams": 4, "head_to_head": True, "meetings": 2, "away": "3@1"}, 2),
        ({"players": 16, "away": ["3@1", "7@1", "9@1"], "meet": "3,2@5"}, 1),
    ],
    ids=str,
)
def test_absences_cost_as_few_seatings_as_they_can(asked, lost):
    full = verdict(Request(**asked | {"away": ()}), source="catalogue").movement
    movement = verdict(Request(**asked), source="catalogue").movement
    assert verify(movement, limits=Request(**asked)).valid
    assert len(full.seatings) - len(movement.seatings) == lost


def test_a_player_stays_where_no_known_individual_has_anybody_who_does():
    movement = verdict(
        Request(players=19, boards=(20, 24), stay="12@2"), source="catalogue"
    ).movement
    own = [s for s in movement.seatings if 12 in (s.ns, s.ew, s.south, s.west)]
    assert {each.table for each in own} == {2} and len(own) >= movement.rounds - 2


def test_rounds_are_reordered_for_a_match_that_must_end_early():
    movement = verdict(Request(teams=13, meet="1,2@2"), source="catalogue").movement
    assert rounds_met(movement, 1, 2) == [1, 2] and movement.rounds == 12


def test_a_wish_may_name_the_first_of_two_meetings():
    movement = verdict(Request(pairs=4, meetings=2, meet="1,2@1"), source="catalogue").movement
    assert rounds_met(movement, 1, 2) == [1, 4]
