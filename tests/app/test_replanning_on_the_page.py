"""The screen during play: the clock, the calls, and each mishap with its answer."""

import json
import shutil
from pathlib import Path

import pytest
from visiting import action, boxes, evening_of, numbers, problem, tree, words

from movesmith._web.tonight.mishaps.at_a_table import boards_typed
from movesmith.models.errors import InputError

SAVED = Path(__file__).parents[1] / "saved"
NAMES = "\n".join(f"Name {letter}" for letter in "ABCDEFGHIJKLMNOPQRST")


def text_of(page, id):
    return " ".join(tree(page).get_element_by_id(id).text_content().split())


def said_now(page):
    return [each.text_content() for each in tree(page).xpath("//div[@class='say']//li")]


def has(page, id):
    return bool(tree(page).xpath("//*[@id=$id]", id=id))


def next_round(visitor, times=1):
    page = visitor.get("/play")
    for _ in range(times):
        page = visitor.press(page, "next")
    return page


def playing(visitor, started, **settings):
    """Design an evening, and return its screen once so many rounds or breaks have been started."""
    visitor.design(**settings)
    return next_round(visitor, started)


def form_for(visitor, kind):
    return visitor.get(f"/play/mishaps/{kind}")


def tell(visitor, kind, page=None, **typed):
    page = page or form_for(visitor, kind)
    return visitor.post(
        tree(page).get_element_by_id("mishap").action, **boxes(page, "mishap") | typed
    )


def offered(page, name):
    """Return the labels of a list's or a group's choices, by their values."""
    options = tree(page).xpath("//select[@name=$name]/option[@value!='']", name=name)
    ticks = tree(page).xpath("//label/input[@name=$name]", name=name)
    labels = {each.get("value"): each.text_content() for each in options}
    return labels | {each.get("value"): each.getparent().text_content().strip() for each in ticks}


def seconds_left(page):
    return float(tree(page).get_element_by_id("clock").get("data-left"))


def test_the_call_and_the_clock_are_the_same_on_every_screen_and_after_a_restart(visitor):
    page = playing(visitor, 4, turnout="20", names=NAMES)
    assert "Not the usual move" not in text_of(page, "call")
    page = visitor.press(next_round(visitor), "pause")
    left = seconds_left(page)
    assert seconds_left(visitor.press(page, "more")) == pytest.approx(left + 60)
    visitor.restart()
    for shown in visitor.get("/play"), visitor.get("/play/projector"):
        assert text_of(shown, "round") == "Round 5 of 9"
        assert "After round 5 Not the usual move This is the skip" in text_of(shown, "call")
        assert seconds_left(shown) == pytest.approx(left + 60)
        assert text_of(shown, "clock-state") == "Paused"


def test_starting_play_fixes_the_turnout_and_can_be_undone(visitor):
    page = playing(visitor, 1, turnout="14")
    assert tree(visitor.get("/")).xpath("//input[@name='turnout']/@disabled")
    assert text_of(visitor.press(page, "undo"), "round").startswith("Ready for round 1")
    assert not tree(visitor.get("/")).xpath("//input[@name='turnout']/@disabled")


def test_a_second_press_moves_no_further_and_an_old_page_asks(visitor):
    first = playing(visitor, 1, turnout="14")
    visitor.press(first, "next")
    assert text_of(visitor.press(first, "next"), "round").startswith("Round 2 ")
    next_round(visitor, 2)
    assert "The clock has gone to round 4" in words(visitor.press(first, "next"))
    assert text_of(visitor.get("/play"), "round").startswith("Round 4 ")


def test_a_round_that_is_ended_by_mistake_gets_its_time_back(visitor):
    page = visitor.press(visitor.press(playing(visitor, 1, turnout="14"), "less"), "pause")
    assert seconds_left(visitor.press(next_round(visitor), "back")) == seconds_left(page)


def test_teams_have_round_0_a_break_and_a_bye(visitor):
    visitor.design(entrants="teams", turnout="9")
    assert "Round 0" in text_of(visitor.get("/play"), "call")
    visitor.design(turnout="5", head_to_head="on", odd_team="bye")
    visitor.design(rounds="5", break_after="2", break_minutes="15")
    page = next_round(visitor, 2)
    assert "Score break" in text_of(page, "call")
    assert "Sitting out this round: Team" in text_of(page, "call")
    page = visitor.press(visitor.press(page, "Start the break"), "pause")
    assert text_of(page, "round").startswith("Break after round 2")
    assert 14 * 60 < seconds_left(page) <= 15 * 60


def test_a_triangle_is_told_its_move_during_its_own_round(visitor):
    page = playing(
        visitor, 1, entrants="teams", turnout="5", head_to_head="on", odd_team="triangle"
    )
    this_round, _, _ = text_of(page, "call").partition("After round 1")
    assert "play a triangle" in this_round and "Half way through the round" in this_round


def test_a_leaver_is_chosen_by_name_and_the_answer_stays_until_the_round_moves_on(visitor):
    playing(visitor, 5, turnout="20", names=NAMES)
    assert offered(form_for(visitor, "left"), "leave")["NS3"] == "NS 3 (Name C)"
    assert "are leaving" in text_of(tell(visitor, "left", leave="NS3"), "new-plan")
    visitor.restart()
    page = visitor.get("/play")
    assert "Say this now" in words(page) and "Sitting out in round 6: EW" in words(page)
    assert "the skip" in text_of(page, "call")  # which the re-plan has not lost
    duties = tree(page).xpath("//h3[.='What you must do']")[0].getnext().text_content()
    assert "Keep your cards" in duties and "Counting" not in duties and has(page, "claim")
    assert "Say this now" not in words(next_round(visitor))
    assert "NS3" not in offered(form_for(visitor, "left"), "leave")


def test_a_form_that_was_opened_before_another_mishap_asks_and_then_keeps_both(visitor):
    playing(visitor, 3, turnout="14")
    old = form_for(visitor, "left")
    tell(visitor, "left", leave="NS3")
    question = tell(visitor, "left", old, leave="EW2")
    assert "NS 3 left" in words(question)
    visitor.agree(question)
    assert not {"NS3", "EW2"} & offered(form_for(visitor, "left"), "leave").keys()


def test_latecomers_get_the_new_numbers_before_a_name_that_had_no_place(visitor):
    playing(visitor, 1, turnout="18", names=NAMES)
    page = tell(visitor, "arrived", latecomers="Late & Later")
    named = {each["name"]: each["number"] for each in visitor.saved()["entrants"]}
    assert named["Late & Later"] == 10 and "Name S" not in named
    assert visitor.press(page, "changed").data.startswith(b"%PDF")
    visitor.press(page, "undo-plan")
    assert "Late & Later" not in words(visitor.get("/"))
    assert len(visitor.saved()["entrants"]) == 18


def test_names_follow_their_pairs_when_the_turnout_changes_before_round_1(visitor):
    names = NAMES.splitlines()[:14]
    visitor.design(turnout="14", names="\n".join(names))
    tell(visitor, "left", leave="NS3")
    page = tell(visitor, "arrived", join="3", latecomers="X\nY\nZ")
    assert text_of(page, "round").startswith("Ready for round 1")
    playing_now = {each["name"] for each in visitor.saved()["entrants"]}
    assert playing_now == {*names, "X", "Y", "Z"} - {"Name C"}


def test_a_missed_skip_is_chosen_from_the_odd_calls(visitor):
    playing(visitor, 6, turnout="20")
    assert list(offered(form_for(visitor, "forgot"), "call")) == ["5"]
    page = tell(visitor, "forgot")
    stop, call, _ = said_now(page)
    assert stop.startswith("Stop") and call.startswith("EW skip a table now")
    assert "Keep your cards" in words(page) and "In the scoring program" not in words(page)


@pytest.mark.parametrize("turnout", ["19", "20"])
def test_a_round_of_replayed_boards_is_stopped_and_the_next_move_is_called(visitor, turnout):
    playing(visitor, 6, turnout=turnout, movement="skip-mitchell")
    page = tell(visitor, "forgot", since="played")
    stop, call, *_ = said_now(page)
    assert stop.startswith("Stop play at") and "round 6 before" in stop
    assert call.startswith("EW skip a table at the end of round 6")
    assert "The plan changes here For round 7, EW go up 2 tables." in text_of(page, "call")
    assert ("Sitting out this round: EW 5" in text_of(page, "call")) == (turnout == "19")


def test_a_round_that_is_over_is_not_taken_to_be_unplayed(visitor):
    playing(visitor, 7, turnout="20")
    assert boxes(form_for(visitor, "forgot"), "mishap")["since"] == "played"
    assert "is down as played" in problem(tell(visitor, "forgot", since="nothing"))


@pytest.mark.parametrize("may_join", ["", "1"])
@pytest.mark.parametrize("side", ["Ash", "Elm"])
def test_a_late_pair_play_for_the_club_that_is_chosen(visitor, side, may_join):
    rows = (f"Pair {n}, {club}" for n, club in enumerate(["Ash", "Elm"] * 6))
    playing(visitor, 1, names="\n".join(["Name, Side", *rows]), may_join=may_join)
    assert "club that they play for" in problem(tell(visitor, "arrived"))
    assert f"They play for {side}." in said_now(tell(visitor, "arrived", side=side))[0]
    saved = visitor.saved()
    sides = {each["number"]: each["side"] for each in saved["entrants"]}
    assert sides[13] == side
    assert all(sides[each["ns"]] != sides[each["ew"]] for each in saved["seatings"])


@pytest.mark.parametrize(
    "settings",
    [{"turnout": "28", "sections": "2", "copies": "2", "crossover": "on"}, {"turnout": "14"}],
    ids=str,
)
def test_a_later_session_is_not_read_out_and_counts_as_its_cards_do(visitor, settings):
    playing(visitor, 2, sessions="2", **settings)
    page = tell(visitor, "arrived")
    said = " ".join(said_now(page))
    assert "in rounds 3-" in said and "Session 2" not in said and "round 8" not in said
    assert "in rounds 1-7" in words(page) and "Rounds count" not in words(page)


def test_dropped_rounds_come_first_and_unchanged_sit_outs_are_not_said(visitor):
    playing(visitor, 3, turnout="13", entrants="players")
    news, _ = said_now(tell(visitor, "late", way="rounds-11"))
    assert "play ends after round 11" in news


def test_a_limit_that_is_overruled_is_told_in_a_directors_words(visitor):
    playing(visitor, 3, turnout="18", boards="24-27")
    page = tell(visitor, "late", way="rounds-7")
    assert "no longer applies, because you have changed the number of rounds." in words(page)


def test_a_movement_with_no_odd_call_says_so(visitor):
    playing(visitor, 2, turnout="18")
    assert "no odd call to forget" in words(form_for(visitor, "forgot"))


@pytest.mark.parametrize("text", ["19 to 21", "19, 20, 21", "19-21", "Boards 19, 20 and 21"])
def test_boards_are_understood_as_a_director_types_them(text):
    assert boards_typed(text) == range(19, 22)


@pytest.mark.parametrize("text", ["", "0", "19, 21", "19-", "nineteen"])
def test_boards_that_are_in_doubt_are_refused(text):
    with pytest.raises(InputError, match="such as 19 to 21"):
        boards_typed(text)


def test_the_first_board_stands_for_its_set_in_the_round_being_played(visitor):
    playing(visitor, 8, turnout="18")
    tell(visitor, "boards", played="7", round="8", table1="1:1", boards1="25")
    seating = next(s for s in visitor.saved()["seatings"] if (s["round"], s["table"]) == (8, 1))
    assert (seating["first_board"], seating["last_board"]) == (25, 27)


def test_what_was_typed_survives_a_restart_and_a_failed_attempt(visitor):
    playing(visitor, 2, turnout="18")
    address = tree(form_for(visitor, "boards")).get_element_by_id("mishap").get("data-saves")
    visitor.post(address, seen=json.dumps({"boards1": ""}), boards1="40 to 42")
    visitor.restart()
    refused = tell(visitor, "boards", table1="1:4")
    assert "not in play" in problem(refused)
    kept = boxes(form_for(visitor, "boards"), "mishap")
    assert (kept["table1"], kept["boards1"]) == ("1:4", "40 to 42")


def test_a_wrong_seat_needs_only_the_pair_who_sat_there(visitor):
    playing(visitor, 1, turnout="20")
    assert "just as the card has it" in problem(tell(visitor, "seat", table1="1:2"))
    assert "in the place of EW 2" in words(tell(visitor, "seat", table1="1:2", EW1="1:EW:3:0"))


def test_the_clock_follows_shorter_and_fewer_rounds(visitor):
    playing(visitor, 3, turnout="18")
    tell(visitor, "late", way="shorter")
    assert seconds_left(visitor.press(next_round(visitor), "pause")) <= 16 * 60
    assert text_of(tell(visitor, "late", way="rounds-7"), "round") == "Round 4 of 7"
    page = tell(visitor, "late", now="21:00", finish="21:35")
    assert "Round 5 starts at 21:00" in words(page) and text_of(page, "round") == "Round 4 of 6"


def test_a_refusal_offers_the_ways_out_that_it_names(visitor):
    playing(visitor, 3, turnout="4", rounds="3", boards_per_round="4", max_boards="12")
    refused = tell(visitor, "early")
    assert "No further round was found" in problem(refused)
    assert {"max_boards"} <= boxes(refused, "mishap").keys() and has(refused, "mishap-allow")
    page = tell(visitor, "early", refused, allow="on", max_boards="16")
    assert text_of(page, "round") == "Round 3 of 4"


def test_a_saved_limit_gives_way_once_and_the_others_are_kept(visitor):
    playing(visitor, 4, turnout="14", max_sit_out="0", max_boards="28", room="circle", max_walk="2")
    assert "The limit of no sit-out gives way" in words(tell(visitor, "left", leave="NS3"))
    next_round(visitor)
    assert "sit-out gives way" not in words(tell(visitor, "left", leave="EW1"))
    assert visitor.saved()["limits"] == {"max_boards": 28, "max_walk": 2}


def test_rounds_are_asked_and_told_within_their_session(visitor):
    page = playing(visitor, 1, turnout="8", sessions="2")
    while "End the session" not in words(page):
        page = visitor.press(page, "next")
    page = visitor.press(page, "next")
    assert "What to put out for session 2" in words(page)
    assert text_of(next_round(visitor), "round").startswith("Round 1 of")
    form = form_for(visitor, "left")
    assert offered(form, "played")[boxes(form, "mishap")["played"]] == "Round 1 of session 2"
    assert "in round 2" in text_of(tell(visitor, "left", leave="2"), "new-plan")


def test_a_crossover_is_fitted_to_the_time_that_is_left(visitor):
    playing(visitor, 2, turnout="16", sessions="2", sections="2", copies="2", crossover="on")
    page = tell(visitor, "late", now="21:00", finish="21:45")
    assert "Round 3 starts at 21:00" in text_of(page, "new-plan")


def test_a_session_that_cannot_be_made_longer_says_so(visitor):
    playing(visitor, 1, turnout="14", sessions="2", rounds="6", winners="2")
    refused = tell(visitor, "early", played="3")
    assert "No round can be added to session 1" in problem(refused)


def test_the_late_slip_is_one_click_away(visitor):
    page = playing(visitor, 1, turnout="14", may_join="1")
    slip = visitor.get(tree(page).get_element_by_id("slip").get("href"))
    assert has(slip, "late-slip")


@pytest.mark.parametrize(
    "settings",
    [
        {"turnout": "7", "winners": "1"},
        {"turnout": "5", "entrants": "teams"},
        {"turnout": "8", "entrants": "players"},
        {"turnout": "20", "sections": "2", "copies": "2"},
    ],
    ids=str,
)
def test_an_event_is_run_to_its_end_after_somebody_leaves(visitor, monkeypatch, settings):
    monkeypatch.setattr("movesmith._web.questions.REPLANNING_SECONDS", 0.5)
    playing(visitor, 2, **settings)
    page = tell(visitor, "left", leave=list(offered(form_for(visitor, "left"), "leave"))[-1])
    assert "leaving" in text_of(page, "new-plan")
    while has(page, "next"):
        assert "Move as the cards say" not in text_of(page, "call")  # every round has its own call
        page = visitor.press(page, "next")
    assert text_of(page, "round") == "Play is over"


def test_an_evening_of_the_first_release_still_prints_only_its_changed_cards(visitor):
    shutil.copytree(SAVED / "data-folder-1-with-library", visitor.folder)
    page = visitor.get("/play?evening=2026-12-31-81f893a7a417")
    assert "Print only the changed cards" in words(page)
    assert visitor.post(action(page, "file"), only_changed="on").data.startswith(b"%PDF")


def test_a_team_that_leaves_a_league_is_told_of_in_sessions(visitor):
    playing(visitor, 1, turnout="5", entrants="teams", sessions="5")
    said = words(tell(visitor, "left", leave="2"))
    assert "Mark team 2 as missing from session 2." in said
    assert "We have 4 sessions to play, with 6 byes." in said


@pytest.mark.parametrize("typed", [{"turned1": "on"}, {"NS1": "1:EW:4:0"}], ids=str)
def test_a_table_that_sat_the_wrong_way_round_is_entered_with_one_answer(visitor, typed):
    playing(visitor, 2, turnout="18")
    page = tell(visitor, "seat", table1="1:5", **typed)
    assert said_now(page)[0] == "Table 5: finish the round as you are sitting."
    assert "EW 4 get the NS score" in words(page) and "Keep your cards" in words(page)


def test_names_follow_two_pairs_who_began_in_each_others_line(visitor):
    playing(visitor, 1, turnout="20", names=NAMES)
    before = numbers(visitor.saved())
    tell(visitor, "seat", table1="1:2", EW1="1:NS:3:0")
    assert numbers(visitor.saved()) == before | {"Name C": "EW2", "Name L": "NS3"}


def round_shown(visitor):
    return text_of(visitor.get("/play"), "round")


@pytest.mark.parametrize("button", ["undo", "undo-plan"])
def test_undo_takes_back_a_clock_that_a_mishap_moved(visitor, button):
    page = visitor.press(visitor.press(playing(visitor, 2, turnout="18"), "less"), "pause")
    moved = tell(visitor, "left", leave="NS3", played="5")
    assert round_shown(visitor).startswith("Round 5 ")
    visitor.restart()
    undone = visitor.press(moved, button)
    assert round_shown(visitor).startswith("Round 2 ")
    assert seconds_left(undone) == seconds_left(page)
    visitor.post(f"/evenings/{evening_of(undone)}/undone/0")
    assert round_shown(visitor).startswith("Round 5 ")


def test_undo_leaves_the_clock_where_the_director_has_since_put_it(visitor):
    playing(visitor, 2, turnout="18")
    tell(visitor, "left", leave="NS3", played="5")
    visitor.press(next_round(visitor), "undo")
    assert round_shown(visitor).startswith("Round 6 ")


def test_undoing_a_new_start_goes_back_to_the_round_that_was_being_played(visitor):
    playing(visitor, 4, turnout="18")
    visitor.post(action(visitor.get("/"), "design-again"))
    visitor.agree(visitor.press(next_round(visitor, 2), "undo"))
    assert round_shown(visitor).startswith("Ready for round 1 ")
    visitor.press(visitor.get("/play"), "undo")
    assert round_shown(visitor).startswith("Round 4 ")


def test_undoing_a_shorter_evening_goes_on_to_the_round_that_was_dropped(visitor):
    playing(visitor, 6, turnout="18")
    tell(visitor, "late", way="rounds-7")
    page = next_round(visitor, 2)
    assert text_of(page, "round") == "Play is over"
    page = visitor.press(page, "undo")
    assert text_of(page, "round") == "Ready for round 8 of 9" and "EW" in text_of(page, "call")
    assert text_of(next_round(visitor), "round") == "Round 8 of 9"


def test_the_clock_keeps_to_its_session_when_an_earlier_one_gets_a_round_back(visitor):
    playing(visitor, 5, turnout="16", sessions="2")
    tell(visitor, "late", way="rounds-6")
    page = next_round(visitor, 4)
    before = text_of(page, "round")
    assert before.startswith("Round 2 ") and before.endswith("Session 2 of 2")
    assert text_of(visitor.press(page, "undo"), "round") == before


@pytest.mark.parametrize(
    "settings",
    [{"turnout": "16"}, {"turnout": "15"}, {"turnout": "20", "sections": "2", "copies": "2"}],
    ids=str,
)
def test_a_new_start_keeps_a_late_pairs_number(visitor, settings):
    names = "\n".join(NAMES.splitlines()[: int(settings["turnout"])])
    playing(visitor, 1, names=names, **settings)
    tell(visitor, "arrived", latecomers="Late")
    before = numbers(visitor.saved())
    visitor.post(action(visitor.get("/"), "design-again"))
    assert numbers(visitor.saved()) == before and round_shown(visitor).startswith("Ready")


def test_a_new_start_seats_those_who_are_here_and_not_those_who_left(visitor):
    playing(visitor, 1, turnout="20", names=NAMES)
    tell(visitor, "left", leave="NS3")
    before = numbers(visitor.saved())
    visitor.post(action(visitor.get("/"), "design-again"))
    del before["Name C"]
    assert numbers(visitor.saved()) == before | {"Name J": "NS3"}
    visitor.press(visitor.get("/"), "undo")
    assert numbers(visitor.saved())["Name C"] == "NS3"


def test_a_pair_who_fill_the_half_table_are_told_their_seats_and_who_share(visitor):
    playing(visitor, 1, turnout="15", max_boards="32", boards="24-27")
    said = " ".join(said_now(tell(visitor, "arrived")))
    assert "and start NS at table 8 in round 2." in said
    assert "1 with 8" in said


def test_a_pair_who_come_before_any_play_are_told_their_seats(visitor):
    playing(visitor, 1, turnout="9")
    page = tell(visitor, "arrived", played="0")
    said = " ".join(said_now(page))
    assert "Pair 10 start" in said and "Those who have a seat for round 1 keep it." in said
    assert "Put boards" in words(page)


def test_the_call_seats_both_pairs_of_an_appendix_table(visitor):
    playing(visitor, 1, turnout="18")
    call = text_of(tell(visitor, "arrived", join="2"), "call")
    assert "NS 10 go to table 10" in call
    assert "EW 10 go to table 9 EW, and those who were due to sit there go to table 10" in call


def test_a_rover_in_a_hesitation_needs_one_new_card_and_the_switch_is_still_called(visitor):
    playing(visitor, 1, turnout="14", winners="1", may_join="1", max_boards="32")
    assert "New cards are needed for pair 15." in words(tell(visitor, "arrived"))
    call = text_of(next_round(visitor, 6), "call")
    assert "Not the usual move" in call and "arrow-switched" in call


def test_no_round_is_added_for_one_table(visitor):
    playing(visitor, 1, turnout="15", max_boards="32", boards="24-27")
    tell(visitor, "arrived")
    next_round(visitor, 5)
    assert "No further round was found" in words(tell(visitor, "early"))


def test_the_call_for_an_added_round_says_where_the_boards_go(visitor):
    playing(visitor, 6, turnout="14", movement="mitchell", rounds="6", boards_per_round="4")
    call = text_of(tell(visitor, "early"), "call")
    assert "EW go up 1 table. Boards go down 1 table." in call and "Not the usual" not in call


def test_the_call_after_shorter_rounds_gives_their_length(visitor):
    playing(visitor, 2, turnout="18")
    assert "The next round has 2 boards." in text_of(tell(visitor, "late", way="shorter"), "call")


def test_howell_pairs_who_sat_the_wrong_way_round_finish_the_round(visitor):
    playing(visitor, 4, turnout="10")
    page = tell(visitor, "seat", table1="1:2", turned1="on")
    assert said_now(page)[0] == "Table 2: finish the round as you are sitting."
    assert "sat the wrong way round" in words(page) and "Not the usual" not in text_of(page, "call")


def test_a_table_that_is_replaying_boards_is_stopped(visitor):
    playing(visitor, 2, turnout="18")
    page = tell(visitor, "boards", table1="1:1", boards1="1-3")
    assert said_now(page)[0].startswith("Stop play at table 1")


def test_the_other_half_of_a_turned_match_is_called_even_after_another_plan(visitor):
    playing(visitor, 2, turnout="9", entrants="teams")
    tell(visitor, "left", leave="4")
    next_round(visitor)
    tell(visitor, "seat", table1="1:2", turned1="on")
    assert visitor.saved()["amendment"]["to_turn"] == [{"round": 6, "table": 8}]

    page = tell(visitor, "late", way="rounds-7")
    assert "That is sooner than was asked" in " ".join(said_now(page))
    assert visitor.saved()["amendment"]["to_turn"] == [{"round": 4, "table": 8}]
    reminder = "Table 8: sit the wrong way round in round 4"
    assert reminder in text_of(page, "call")
    assert reminder in text_of(next_round(visitor), "call")
    assert "wrong way round" not in text_of(next_round(visitor), "call")
