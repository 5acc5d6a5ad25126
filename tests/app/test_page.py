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
from visiting import HARD, HOST, action, evening_of, here, problem, tree, words

import movesmith
from movesmith import Request
from movesmith._cli.design_command import design
from movesmith._web import fields, job, job_store
from movesmith._web.forms import values_of
from movesmith._web.questions import Design
from movesmith._web.request_guard import RequestGuard
from movesmith._web.tonight.plan import up_to_date
from movesmith._web.tonight.requests import LIMIT_BOXES
from movesmith.models.limits import WISH_KINDS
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
    for response in (
        visitor.get("/", query_string={"teams": 5, "room": room}),
        visitor.post("/check", text="5 teams" + cards(whist()), room=room, max_walk=1),
        visitor.post("/club", room=room),
        visitor.file(page := visitor.design(entrants="teams", turnout="5", room=room), "json"),
        visitor.post(f"/evenings/{evening_of(page)}/tables", at=room),
    ):
        assert response.status_code == 400
        assert problem(response).startswith("“Room” must be line, circle")
    names = str(saved("Aces\nBees", "names.txt"))
    assert "Aces" not in json.dumps(visitor.saved(visitor.design(room="", names=names)))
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


def test_a_change_made_while_a_screen_is_being_made_is_on_that_screen(visitor, monkeypatch):
    visitor.design(turnout="12")

    def change_after_the_first_look(key, **options):
        monkeypatch.setattr("movesmith._web.tonight.screen.up_to_date", up_to_date)
        found = up_to_date(key, **options)
        with visitor.state.evenings.editing(key) as evening:
            evening.game.state.settings["entrants"] = "teams"
        return found

    monkeypatch.setattr("movesmith._web.tonight.screen.up_to_date", change_after_the_first_look)
    assert "for 12 teams" in words(visitor.get("/"))


def test_every_option_of_design_has_a_box_and_survives_the_address():
    boxes = {"teams", "pairs", "tables", "players", "entrants", *LIMIT_BOXES, *WISH_KINDS}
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
        == "without “Kind of movement: Web (pairs)”."
    )
    assert fields.page_text(say("{room}", room="at:0,0/1,0")) == "“Room: as on the plan”"
    assert fields.page_sentence(say("{}: no.", "my --rounds 3 {x}")) == "my --rounds 3 {x}: no."
    assert fields.page_sentence(say("give {}.", "it")) == "Give it."


def test_every_format_is_what_the_command_line_writes(visitor):
    address = action(visitor.get("/?pairs=10&movement=mitchell&winners=2"), "file")
    movement = movesmith.design(Request(pairs=10, movement="mitchell", winners=2)).movement
    for format in "text", "json", "csv", "ebuscore", "asc":
        assert visitor.post(address, format=format).data == encode(movement, format)
    visitor.design(start="19:15", names="NS 1, =SUM(1)")
    assert "19:15" in visitor.post(address, format="announcement").text
    workbook = visitor.post(address, format="xlsx")
    assert json.loads(workbook.headers["Movesmith-File"])["name"] == "Mitchell-for-10-pairs.xlsx"
    assert "Valid" in (read_back := words(visitor.check(workbook.data, "a.xlsx")))
    assert "NS 1: =SUM(1)" in read_back
    visitor.paperwork(parts="menu")
    assert "“Parts to print” must be" in problem(visitor.post(address))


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


def test_searches_are_bounded_in_number(hasty, monkeypatch):
    monkeypatch.setattr(job_store, "UNWATCHED_SECONDS", 600)
    for seed in 1, 2, 3, 3:
        assert "Looking for a movement" in words(hasty.get(f"{HARD}&seed={seed}"))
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
    while "Looking for a" in (said := words(hasty.get(HARD))) and "21 rounds of" not in said:
        time.sleep(0.05)
    assert re.search("Now: .*21 rounds of 1 board", said)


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
    first = visitor.saved(visitor.get("/?teams=5"))
    visitor.get("/?teams=6")
    visitor.get("/?teams=7")
    assert visitor.saved(visitor.get("/?teams=5")) == first
    assert len(list(visitor.folder.glob("evenings/*/*.json"))) == 6  # so none was designed again


def test_the_page_warns_first_and_counts_in_tables(visitor):
    page = visitor.get("/?tables=23&start=19:00").text
    assert page.index("Deal a second copy") < page.index("What to put out")
    assert "Appendix Mitchell for 46 pairs</h2>" in page
    assert "We start at 19:00" in page


def test_a_library_is_named_by_the_server_and_never_by_the_address(visitor, tmp_path):
    movesmith.write(replace(mitchell(9), name="Tuesday"), path := tmp_path / "ours.json")
    assert visitor.get(f"/?pairs=18&library={path}").status_code == 400
    question = Design({"pairs": "18"}, (str(path),))
    assert next(question.answers(print)).proposals[0].title == "Tuesday"


@pytest.mark.parametrize(
    ("asked", "shown"),
    [
        ("teams=7&rounds=3&odd_team=triangle&round=3&who=7", "play a triangle"),
        ("teams=6&head_to_head=on", "swap them half way"),
        ("pairs=10&sessions=2&round=7&who=3", "Session 2"),
        ("teams=3&team_size=8&who=2", "Pair 23"),
        ("teams=5&pivot=on", "Change partners"),
        ("pairs=8&barometer=on", "4 copies"),
        ("pairs=4&meetings=2", "played twice"),
    ],
)
def test_the_other_events_are_offered_drawn_and_printed(visitor, asked, shown):
    page = visitor.get(f"/?{asked}")
    assert shown in words(page) + words(visitor.get("/room")) + words(visitor.get("/schedule"))
    assert visitor.post(action(page, "file"), format="pdf").data.startswith(b"%PDF")


def test_only_an_impossible_answer_offers_its_proof(visitor):
    refusal = visitor.get("/?teams=10&movement=thurner&time_limit=1")
    download = visitor.post(action(refusal, "proof"))
    with ZipFile(io.BytesIO(download.data)) as proof:
        assert b"NOT COMPLETE" in proof.read("README.md")
    notices = json.loads(download.headers["Movesmith-File"])["notices"]
    assert notices[0] == "This proof is not complete."
    found = visitor.get("/?teams=9")
    assert "Download the proof" not in words(found)
    key = visitor.state.evenings.get(evening_of(found)).game.state.job
    assert visitor.post(f"/jobs/{key}/proof").status_code == 404


def test_only_the_boxes_and_the_families_that_apply_are_offered(visitor):
    def offered(page):
        boxes = tree(page).xpath("//*[@data-box][not(@hidden)]//@name")
        return {*boxes, *tree(page).xpath("//*[@name='movement']/option[not(@hidden)]/@value")}

    pairs = offered(visitor.design(turnout="10", movement="howell", winners="1"))
    assert {"winners", "howell"} <= pairs and not {"pivot", "stagger", "max_walk"} & pairs
    teams = visitor.design(entrants="teams", turnout="5", room="line")
    assert {"pivot", "stagger", "max_walk"} <= offered(teams)
    assert not {"winners", "howell"} & offered(teams) and visitor.saved()["kind"] == "teams"
    assert "Howell" in visitor.saved(visitor.design(entrants="pairs", turnout="10"))["name"]


def test_every_screen_counts_a_sessions_rounds_as_its_cards_do(visitor):
    assert "Session 1 has 4 rounds" in words(visitor.get("/?pairs=8&sessions=2"))
    assert "Session 2 has 3 rounds" in words(visitor.get("/files?session=2"))
    room = visitor.get("/room?round=6")
    assert tree(room).xpath("//*[@name='round']/*[@selected]")[0].text == "Session 2, round 2"
    assert "After round 2" in words(room)
    rows = tree(visitor.get("/schedule")).xpath("//*[@id='schedule']//th[@scope='row']/text()")
    assert rows == list("1234123")


def test_a_users_text_stays_text_on_every_screen(visitor):
    markup = "<img src=x onerror=alert(1)>"
    visitor.press(visitor.check(encode(replace(whist(), name=markup), "json")), "Play this tonight")
    visitor.design(names=markup)
    visitor.paperwork(title=markup)
    for screen in "/", "/files", "/room", "/schedule", "/history", "/evenings":
        page = visitor.get(screen)
        assert markup in words(page) and not tree(page).xpath("//img[@onerror]")
