"""What a director reads before play is true of these entrants, these boards and this session."""

from clicking import LAPTOP, PHONE, box, design, downloaded, fill_in, follow
from playwright.sync_api import expect
from visiting import action, link, tree, words

import movesmith
from movesmith._pack.director_pages import notes_for_the_director
from movesmith._pack.session import PackOptions, pack_sessions
from movesmith._pack.table_boards import starting_board
from movesmith._text.swiss_draw import last_draw

LONG_NAME = "Margaret Featherstonehaugh & Christopher Cholmondeley-Warner"


def test_numbers_that_must_stay_are_not_offered_to_anybody_else(visitor):
    rows = (f"P{n}, {'yes' if n == 0 else ''}" for n in range(8))
    said = words(visitor.design(names="Name, Stationary\n" + "\n".join(rows), movement="howell"))
    (stayer,) = (each["number"] for each in visitor.saved()["entrants"] if each.get("stationary"))
    assert f"Those who cannot move are pair {stayer}." in said
    assert "to anybody who cannot move" not in said
    content = visitor.file(visitor.get("/"), "json").data
    event = movesmith.read_entries("a.json", content=content)[0].movement
    (session,) = pack_sessions(event, PackOptions())
    advice = dict(notes_for_the_director(session, session.sections[0]))["Director"]
    assert "are taken; if you play" in advice and f"pair {stayer} " not in advice


def test_each_session_can_be_seen_and_the_warning_says_which_one_shares(visitor):
    first = visitor.design(turnout="14", sessions="2", max_boards="32", boards="24-27")
    assert "Boards are shared only in session 2." in words(first)
    second = visitor.get(link(first, "Session 2"))
    assert "Print session 2" in words(second) and "share boards all evening" in words(second)
    assert "share boards all evening" not in words(first)
    assert "dealt afresh" in words(second) and "dealt afresh" not in words(first)
    assert tree(second).get_element_by_id("print-form").fields["session"] == "2"


def test_a_league_night_names_its_teams_and_shares_out_the_boards(visitor):
    said = words(visitor.design(entrants="teams", names="\n".join("ABCDEFG"), sessions="7"))
    assert "Who plays whom: B (2) v G (7); F (6) v C (3); D (4) v E (5)." in said
    assert "they start on boards 1, 5, 9, 13, 17 and 21" in said
    assert "Share the boards out among those tables to be dealt" in said


def test_a_swiss_draw_gives_the_starting_boards_that_its_cards_do():
    event = movesmith.swiss(pairs=16)
    notes = " ".join(last_draw(event).notes)
    assert "tables 1-3; 4-6; 7-8" in notes
    assert "3 tables share, they start on boards 1, 4 and 6" in notes
    assert "2 tables share, they start on boards 1 and 7" in notes
    (section,) = pack_sessions(event, PackOptions())[0].sections
    on_cards = [starting_board(section, section.at_start[1], each) for each in event.seatings]
    assert on_cards == [1, 4, 6, 1, 4, 6, 1, 7]


def test_advice_on_copies_is_for_the_director_and_not_the_room():
    for event in movesmith.swiss(teams=7), movesmith.swiss(pairs=16):
        assert "If you have" in " ".join(last_draw(event).notes)
        assert "If you have" not in " ".join(last_draw(event, with_advice=False).notes)
    assert "If you have" not in " ".join(last_draw(movesmith.swiss(teams=7, copies=3)).notes)


def test_a_repair_that_finds_nothing_leads_to_a_screen_that_there_is(visitor):
    rows = ["round,table,ns,ew,boards"]
    for round in range(3):  # There are three rounds, but only two sets of boards.
        for n in 1, 2, 3:
            rows.append(f"{round + 1},{n},{n},{(n + round) % 3 + 4},{'1-3' if n == 1 else '4-6'}")
    page = visitor.post(action(visitor.check("\n".join(rows).encode(), "a.csv"), "repair"))
    assert "under Before play" in words(page) and "Undecided" not in words(page)
    assert link(page, "Go to Before play") == "/"


def test_the_answer_stays_in_view_and_an_old_download_is_not_offered(page, tmp_path):
    page.set_viewport_size(LAPTOP)
    design(page, 8)
    downloaded(page, "Print", tmp_path)
    expect(page.get_by_text("is in your downloads")).to_be_visible()
    for name in "copies", "rounds", "stationary":
        box(page, name)
    fill_in(page, winners="1", movement="mitchell")
    box(page, "winners").scroll_into_view_if_needed()
    expect(page.get_by_text("This is not the movement that you printed")).to_be_in_viewport()
    expect(page.get_by_text("is in your downloads")).to_have_count(0)


def test_a_long_name_hides_no_column(page):
    overflow = "each => each.scrollWidth - each.clientWidth"
    names = "\n".join([LONG_NAME, *"BCDEFGHIJKLMNO"])
    page.set_viewport_size(LAPTOP)
    design(page, 15, names=names)
    page.goto("/schedule")
    assert page.locator("#starting-list .scroll").first.evaluate(overflow) == 0
    page.set_viewport_size(PHONE)
    page.goto("/swiss")
    page.get_by_label("Pairs", exact=True).check()
    box(page, "names").fill(names)
    follow(page, "Draw round 1")
    assert page.locator("#draw .scroll").first.evaluate(overflow) == 0
