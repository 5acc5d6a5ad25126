"""The page's server, without a browser."""

import ast
import html
import io
import json
import re
import socket
import time
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import pytest
from builders import cards, changed, encode, mitchell, seats, whist
from child_work import Misbehaving, running_children
from visiting import HARD, HOST, action, here, link, problem, words

import movesmith
from movesmith import Request
from movesmith._cli.design_command import design
from movesmith._web import fields, job, job_store
from movesmith._web.forms import values_of
from movesmith._web.questions import Design
from movesmith._web.request_guard import RequestGuard
from movesmith.models.messages import say
from movesmith.models.request import SearchOptions

ROOT = Path(__file__).resolve().parents[2]
ONLY_FOR_THE_TERMINAL = {"_benchmark", "_cli", "family_list.py", "proof_pages.py", "verdict.py"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "bridge.example:8452"},
        {"Host": "127.0.0.1.example:8452"},
        {"Host": "127.0.0.1:8453"},
        {"Host": "127.0.0.1"},
        {"Origin": "http://bridge.example"},
        {"Origin": "http://127.0.0.1:8453"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
    ],
)
def test_strangers_are_refused_before_anything_is_done(visitor, headers):
    for address in "/?teams=5", "/static/page.css", "/nowhere":
        assert visitor.get(address, headers=headers).status_code == 403
    assert visitor.client.post("/check", data={"text": "x"}, headers=headers).status_code == 403
    assert not visitor.folder.exists()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "localhost:8452", "Origin": "http://localhost:8452"},
        {"Origin": f"http://{HOST}", "Sec-Fetch-Site": "same-origin"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
    ],
)
def test_the_page_itself_and_a_link_to_it_are_let_in(visitor, headers):
    response = visitor.get("/", headers=headers)
    assert response.status_code == 200
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    assert response.headers["X-Content-Type-Options"] == "nosniff"


def test_a_server_on_every_network_answers_only_to_this_computers_addresses():
    listener = RequestGuard("0.0.0.0", "0.0.0.0", 80)
    assert listener.answers_to("127.0.0.1")
    assert listener.answers_to("127.0.0.1:80")
    assert not listener.answers_to("192.0.2.1")
    assert not listener.answers_to("bridge.example")
    assert RequestGuard("::1", "::1", 81).answers_to("[::1]:81")


def test_a_port_in_use_or_a_bad_host_is_one_error(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = cli(f"serve --no-browser --port {taken.getsockname()[1]}")
    assert (ran.code, ran.err.count("\n")) == (2, 1)
    assert "is in use" in ran.err
    assert "not an address of this computer" in cli("serve --host 192.0.2.1").err
    assert "not an address of this computer" in cli("serve --host=").err


def test_no_path_that_a_request_names_is_read(visitor, saved):
    room = str(saved("table,x,y\n" + "".join(f"{t},{t},0\n" for t in range(1, 6)), "room.csv"))
    assert movesmith.design(Request(teams=5, room=room)).movement
    page = visitor.get("/?teams=5")
    for response in (
        visitor.get("/", query_string={"teams": 5, "room": room}),
        visitor.post("/check", text="5 teams" + cards(whist()), room=room, max_walk=1),
        visitor.post(action(page, "file"), format="json", at=room),
        visitor.post(action(page, "replan"), played=1, at=room),
        visitor.post("/club", room=room),
        visitor.post(action(page, "file"), format="json", room=room),
    ):
        assert response.status_code == 400
        assert problem(response).startswith("“Room” must be line, circle")
    assert "1 name for 5" in problem(visitor.post(action(page, "file"), room="", names=room))
    movement = str(saved("5 teams" + cards(whist())))
    assert "no movement was found" in problem(visitor.post("/check", text=movement))
    assert "is empty" in problem(visitor.check(b"", movement))
    assert visitor.get("/static/../guard.py").status_code == 404
    assert "that cannot be" in problem(visitor.get("/?teams=5&evening=../.."))
    assert visitor.get("/revised/..").status_code in (404, 410)


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("teams=", "Give the turnout in teams, in pairs, in tables or in players."),
        ("teams=twelve", "“Number of teams” must be a whole number from 2 to 60, not 'twelve'."),
        ("pairs=9.5", "“Number of pairs” must be a whole number from 4 to 120, not 9.5."),
        ("teams=9&boards=22,28", "“Boards to play” must be a whole number"),
        ("teams=9&boards=28-22", "as in “Boards to play: 22-28”."),
        ("teams=9&room=line&max_walk=1,5", "“Longest walk” must be a number from 0 up, not '1,5'"),
        ("teams=9&max-walk=1", "“Longest walk” needs a room: add “Room”."),
        ("teams=9&fresh_boards=no", "must be 'on' or absent, not 'no'"),
        ("teams=9&time_limit=601", "above 0 and at most 600"),
        ("teams=9&time_limit=nan", "above 0 and at most 600"),
        ("teams=9&workers=200", "The address holds 'workers', which is no limit."),
        ("teams=9&teams=10", "The address holds 'teams' twice."),
        ("teams=9&movement=howell", "is not a movement for teams"),
        ("teams=9&room=at:0,0/1,0", "“Room” places 2 tables, but 9 are needed"),
    ],
)
def test_a_bad_request_names_its_box(visitor, query, said):
    response = visitor.get(f"/?{query}")
    assert response.status_code == 400
    assert said in problem(response)


def test_every_option_of_design_has_a_box_and_survives_the_address():
    boxes = {"teams", "pairs", "tables", "players", *fields.boxes_in(fields.DESIGN_FORM)}
    boxes.add("entrants")  # whose box is named entry_list
    assert {each.name for each in design.params} - boxes == {
        "scorer",
        "workers",
        "format",
        "output",
        "overwrite",
        "library",
        "proof",
    }
    limits = {"boards": (20, 30), "boards_per_round": (3, 2), "break_after": 4, "max_shares": 0}
    limits |= {"fresh_boards": True, "room": "at:0,0/-1.5,2", "max_walk": 1.5, "prefer": "fair"}
    request, effort = Request(teams=9, **limits), SearchOptions("search", 2.5, seed=3)
    assert Design(values_of(request) | values_of(effort)).parse() == (request, effort)


def test_no_message_names_a_flag_in_plain_text():
    """The page could not call it by its box."""
    loose = set()
    for folder in "app", "catalogue", "formats", "models", "solver":
        for path in (ROOT / folder).rglob("*.py"):
            if not ONLY_FOR_THE_TERMINAL & {*path.parts}:
                loose |= {f"{path.name}: {each}" for each in flags_in_text(path)}
    assert not loose


def flags_in_text(path):
    """Return the flags and commands in a module's strings, but for those meant for the terminal."""
    found = set()
    to_visit = [ast.parse(path.read_bytes())]
    while to_visit:
        match node := to_visit.pop():
            case ast.Expr(value=ast.Constant()):  # a docstring
                pass
            case ast.Call(func=ast.Name(id="Either" | "Option" | "Limit")):
                pass
            case ast.Assign(targets=[ast.Name(id="HOW_TO_CHOOSE")]):  # only the text answer has it
                pass
            case ast.Constant(value=str(text)):
                found.update(re.findall(r"--[a-z][a-z-]+|`\w+", text))
            case _:
                to_visit += ast.iter_child_nodes(node)
    return found - {"--format", "--port", "--host", "--data"}


def test_an_option_is_called_by_its_box_and_a_users_text_is_left_alone():
    assert fields.page_text(say("With 8 rounds{rounds:aside}.", rounds=8)) == "With 8 rounds."
    assert (
        fields.page_text(say("without {movement}.", movement="web"))
        == "without “Family: Web (pairs)”."
    )
    assert fields.page_text(say("{room}", room="at:0,0/1,0")) == "“Room: as on the plan”"
    assert fields.page_sentence(say("{}: no.", "my --rounds 3 {x}")) == "my --rounds 3 {x}: no."
    assert fields.page_sentence(say("give {}.", "it")) == "Give it."


def test_every_format_is_what_the_command_line_writes(visitor):
    address = action(visitor.get("/?pairs=10&movement=mitchell&winners=2"), "file")
    movement = movesmith.design(Request(pairs=10, movement="mitchell", winners=2)).movement
    for format in "text", "json", "csv", "ebuscore", "asc":
        assert visitor.post(address, format=format).data == encode(movement, format)
    assert "19:15" in visitor.post(address, format="announcement", start="19:15").text
    workbook = visitor.post(address, format="xlsx", names="NS 1, =SUM(1)")
    assert json.loads(workbook.headers["Movesmith-File"])["name"] == "Mitchell-for-10-pairs.xlsx"
    assert "Valid" in (read_back := words(visitor.check(workbook.data, "a.xlsx")))
    assert "NS 1: =SUM(1)" in read_back
    assert "“Parts to print” must list some" in problem(visitor.post(address, parts=""))


def test_a_file_is_kept_while_its_kind_is_asked_for(visitor):
    asked = visitor.check(cards(whist()).encode("utf-16"), "club.txt")
    assert "Is this movement for teams or for pairs?" in words(asked)
    buttons = re.findall(r'formaction="([^"]+kind=\w+)"', asked.text)
    assert buttons == ["/check?kind=pairs", "/check?kind=teams"]
    again = re.search(r'name="again" value="([^"]+)"', asked.text)[1]
    box = re.search(r'(?s)<textarea[^>]*name="text"[^>]*>\n(.*?)</textarea>', asked.text)
    text = html.unescape(box[1])
    assert text == cards(whist())
    assert "Valid club: 5 teams" in words(visitor.post(buttons[1], again=again, text=text))
    form = {"again": again, "kind": "teams", "text": text.replace("\n", "\r\n")}
    assert "Valid club: 5 teams" in words(visitor.post("/check", **form))
    assert "Not valid" in words(visitor.post("/check", **form, max_boards=8))
    edited = form | {"text": text.replace("3-EW", "4-EW", 1)}
    assert "Not valid club: 5 teams" in words(visitor.post("/check", **edited))


def test_a_file_of_several_movements_offers_each(visitor):
    good, bad = mitchell(5), changed(mitchell(7), (2, 2), ew=5)
    page = visitor.check(b"\r\n".join(encode(each, "ebuscore") for each in (good, bad)))
    assert "2 movements: 1 valid, 1 faulty." in words(page)
    second = visitor.get(f"{page.request.path}?show=2")
    mended = visitor.post(action(second, "repair"))
    saved = json.loads(visitor.post(action(mended, "file"), format="json").text)["seatings"]
    assert [tuple(each.values()) for each in saved] == seats(mitchell(7))


def test_thornburys_own_cards_with_one_wrong_cell(visitor, published):
    text = (published / "club-documents" / "thornbury-12-teams.txt").read_text(encoding="utf-8")
    page = visitor.post("/check", text=text.replace("2\t1-NS\t5-EW", "2\t1-NS\t6-EW", 1))
    assert re.findall(r'<td id="([^"]+)" class="fault', page.text)[0] == "cell-1-2-1"
    assert "says EW 6, but the listing" in page.text


def test_uploads_have_the_readers_limits(visitor):
    assert "over 5 MB" in problem(visitor.check(b"1" * 5_000_001))
    assert "over 5 MB" in problem(visitor.check(b"1" * 11_000_000))
    assert "a PDF, but it is damaged" in problem(visitor.check(b"%PDF-1.7\n"))
    assert "nothing to check" in problem(visitor.post("/check", text=" \n"))


def test_a_pack_is_opened_by_its_attachment(visitor):
    pack = movesmith.export(whist(), "pdf", parts=["announcement"]).content
    said = words(visitor.check(pack, "pack.pdf"))
    assert "Valid" in said and "read from the pack's attachment" in said


def test_a_job_in_a_child_process_reads_a_workbook_in_another(hasty):
    page = hasty.check(encode(whist(), "xlsx"), "a.xlsx")
    hasty.jobs.get(page.request.path.removeprefix("/check/")).wait()
    assert "Valid a: 5 teams" in words(hasty.get(here(page)))


def test_odd_names_and_sizes_do_not_break_the_page(visitor):
    page = visitor.check(encode(replace(whist(), name='\ud800 "{{ 7*7 }}" --rounds 3'), "json"))
    assert '? "{{ 7*7 }}" --rounds 3: 5 teams' in words(page)
    sparse = changed(mitchell(), (5, 5), table=999, round=200)
    assert "too large to draw" in words(visitor.check(encode(sparse, "json")))


def test_a_re_plan_takes_wrong_boards_newcomers_and_the_dragged_room(visitor):
    address = action(visitor.check(encode(mitchell(5), "json")), "replan")
    wrong = {"wrong_round": ["2", ""], "wrong_table": ["1", ""], "wrong_boards": ["5 - 6", ""]}
    room = "at:0,0/1,0/2,0/3,0/9,9"
    page = visitor.post(address, played=2, join=2, rounds=3, at=room, **wrong)
    new = json.loads(visitor.post(action(page, "file"), format="json").text)
    assert (len(new["entrants"]), new["room"][4]["x"]) == (12, 9)
    assert (new["seatings"][5]["first_board"], new["seatings"][-1]["round"]) == (5, 3)
    half_filled = visitor.post(address, played=2, **wrong | {"wrong_table": ["", ""]})
    assert "needs a round, a table, and boards" in problem(half_filled)


def test_searches_are_bounded_in_number(hasty, monkeypatch):
    monkeypatch.setattr(job_store, "UNWATCHED_SECONDS", 600)
    for seed in 1, 2, 3, 3:
        assert "Searching" in words(hasty.get(f"{HARD}&seed={seed}"))
    first, second, third = hasty.jobs.running(searches=True)
    refused = hasty.get(f"{HARD}&seed=4")
    assert (refused.status_code, words(refused).count("See or cancel")) == (503, 3)
    assert hasty.post("/check", text="5 teams" + cards(whist())).status_code == 200

    assert hasty.design(hasty.get(f"{HARD}&seed=2"), seed="4").status_code == 200
    monkeypatch.setattr(job_store, "UNWATCHED_SECONDS", 0)
    assert hasty.get(f"{HARD}&seed=5").status_code == 200
    assert [each.running for each in (first, second, third)] == [False, False, True]
    hasty.jobs.abandon()
    assert not running_children()


def test_a_search_says_what_it_is_doing(hasty):
    progress = re.search(r'data-job="([^"]+)"', hasty.get(HARD).text)[1]
    while (job := hasty.get(progress).json)["running"] and "21 rounds" not in job["doing"]:
        time.sleep(0.05)
    assert "21 rounds of 1 board" in job["doing"] and not job["answered"]


def test_a_job_that_hangs_fails_or_dies_is_ended_with_a_reason(monkeypatch, caplog):
    monkeypatch.setattr(job, "GRACE_SECONDS", 0)
    saved = []
    questions = [Misbehaving("hangs", 0.2), *map(Misbehaving, ("dies", "fails", "lacks a DLL"))]
    hanging, dying, failing, lacking = jobs = [job.Job("", e, saved.append) for e in questions]
    for step in job.Job.start, job.Job.wait:
        for each in jobs:
            step(each)
    assert hanging.problem == job.TOOK_TOO_LONG
    assert dying.problem == failing.problem == job.INTERNAL_ERROR
    assert "ZeroDivisionError" in caplog.text and "could not be loaded" in lacking.problem
    assert set(saved) == {hanging, failing, lacking}  # the other starts again after a shutdown


def test_an_answer_that_has_left_memory_is_read_again(visitor, monkeypatch):
    monkeypatch.setattr(job_store, "MOST_IN_MEMORY", 1)
    first = action(visitor.get("/?teams=5"), "plan")
    visitor.get("/?teams=6")
    visitor.get("/?teams=7")
    assert visitor.get(first).status_code == 200
    assert action(visitor.get("/?teams=5"), "plan") == first


def test_the_page_warns_first_and_counts_in_tables(visitor):
    page = visitor.get("/?tables=23&start=19:00").text
    assert page.index("Deal a second copy") < page.index("Appendix Mitchell for 46 pairs</h3>")
    assert "We start at 19:00" in page


def test_a_library_is_named_by_the_server_and_never_by_the_address(visitor, tmp_path):
    movesmith.write(replace(mitchell(9), name="Tuesday"), path := tmp_path / "ours.json")
    assert visitor.get(f"/?pairs=18&library={path}").status_code == 400
    question = Design({"pairs": "18"}, (str(path),))
    assert next(question.answers(print)).proposals[0].title == "Tuesday"


def test_a_replan_says_what_to_say_and_offers_only_the_changed_cards(visitor):
    designed = visitor.get("/?pairs=14")
    assert "If play stops early" in words(designed) and "Only the changed" not in words(designed)
    wrong = {"wrong_round": "2", "wrong_table": "4", "wrong_boards": "1-4"}
    page = visitor.post(action(designed, "replan"), played="2", **wrong)
    assert "Say this now" in words(page) and "Only the changed cards" in words(page)
    other = visitor.get(link(page, "Choose this plan"))
    assert "Carry on as the cards say" in words(other) + words(page)
    assert visitor.post(action(other, "file"), only_changed="on").data.startswith(b"%PDF")


@pytest.mark.parametrize(
    ("asked", "shown"),
    [
        ("teams=7&rounds=3&odd_team=triangle&round=3&who=7", "play a triangle"),
        ("teams=6&head_to_head=on", "swap them half way"),
        ("pairs=10&sessions=2&round=7&who=3", "Session 2"),
        ("teams=3&team_size=8&who=2", "Pair 23"),
        ("teams=5&pivot=on", "Change partners"),
        ("pairs=8&barometer=on", "This barometer uses 4 copies"),
        ("pairs=4&meetings=2", "played twice"),
    ],
)
def test_the_other_events_are_offered_drawn_and_printed(visitor, asked, shown):
    page = visitor.get(f"/?{asked}")
    assert shown in words(page)
    assert visitor.post(action(page, "file"), format="pdf").data.startswith(b"%PDF")


def test_a_swiss_is_drawn_corrected_saved_and_opened_again(visitor):
    first = visitor.post("/swiss", teams="4", names="<b>Aces\nBees\nCees\nDees")
    totals = {"score_1": "20", "score_2": "0", "score_3": "12,5"}
    lacking = visitor.post(here(first), do="next", **totals)
    assert "no score for team 4" in problem(lacking)
    assert 'value="12,5"' in lacking.text
    second = visitor.post(here(first), do="next", **totals, score_4="7.5")
    assert "1 <b>Aces3 Cees3" in words(second)
    visitor.restart()
    again = visitor.post(here(second), do="redraw", **totals, score_4="17.5")
    assert "1 <b>Aces4 Dees4" in words(again)
    assert "Draw for round 2" in words(visitor.get("/"))
    saved = visitor.post(here(again), do="save").data
    opened = visitor.post("/swiss", file=(io.BytesIO(saved), "swiss.json"))
    assert visitor.post(here(opened), do="save").data == saved


@pytest.mark.parametrize(
    ("boards", "said"),
    [
        ("21-19", "table 4, boards 21-19”: boards 21-19 run backwards."),
        ("0", "the first board must be"),
        ("1-90", "boards 1-90 are more than the 64"),
    ],
)
def test_wrong_boards_are_refused_in_the_pages_words(visitor, boards, said):
    wrong = {"wrong_round": "3", "wrong_table": "4", "wrong_boards": boards}
    told = problem(visitor.post(action(visitor.get("/?pairs=14"), "replan"), played="3", **wrong))
    assert told.startswith("“Wrong boards played: round 3, table 4, boards ") and said in told
    assert not re.search(r"_|\d:\d", told)


def test_only_an_impossible_answer_offers_its_proof(visitor):
    refusal = visitor.get("/?teams=10&movement=thurner&time_limit=1")
    download = visitor.post(action(refusal, "proof"))
    with ZipFile(io.BytesIO(download.data)) as proof:
        assert b"NOT COMPLETE" in proof.read("README.md")
    notices = json.loads(download.headers["Movesmith-File"])["notices"]
    assert notices[0] == "This proof is not complete."
    found = visitor.get("/?teams=9")
    assert "Download the proof" not in words(found)
    key = action(found, "file").split("/")[2]
    assert visitor.post(f"/jobs/{key}/proof").status_code == 404
