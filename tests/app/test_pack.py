"""The pack as a director gets it: the command, its options, and the pages of the PDF."""

import re
import subprocess
import sys
from dataclasses import replace

import pypdfium2
import pytest
from builders import changed, mitchell, named, seats, whist
from playing import family_member

import movesmith
from movesmith import InputError, Request, design, write_pack
from movesmith.models.sections import join_simultaneous

MARKUP = '#panic("x") *b* $a$ <c> @d \\ // ] --'
LONG_NAMES = [
    "Lady Wilhelmina Featherstonehaugh-Cholmondeley & Sir Bartholomew Montgomery",
    "Żaneta Łukasiewicz & Дмитрий Щербаков ♠♥",
    "W" * 40,
]
MARGIN = 8 / 25.4 * 72  # points


def pages(path):
    with pypdfium2.PdfDocument(path.read_bytes()) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


@pytest.fixture
def pack(cli, tmp_path):
    """The text of each page that `movesmith cards` makes of a movement or a file."""

    def make(source, *options):
        if isinstance(source, movesmith.Movement):
            movesmith.write(source, source := tmp_path / "movement.json")
        ran = cli("cards", source, "-o", tmp_path / "pack.pdf", *options)
        assert (ran.code, ran.out) == (0, ""), ran.err
        return pages(tmp_path / "pack.pdf")

    return make


@pytest.fixture
def whist_file(tmp_path):
    movesmith.write(whist(), tmp_path / "whist.json")
    return tmp_path / "whist.json"


def test_a_stagger_with_no_break_marked(pack):
    movement = replace(family_member("stagger", 12), breaks=())
    clock = "--start 10:45 --minutes-per-round 15 --break-minutes 90"
    parts = "--parts sheet,announcement,listing,matrix,tables"
    sheet, speech, listing, matrix, *cards = pack(movement, clock, parts, "--cards-per-page 1")
    rows = [
        (int(number), table, int(ns), int(ew), int(first), int(last))
        for table, card in enumerate(cards[:12], 1)
        for number, ns, ew, first, last in re.findall(r"(\d+) (\d+) (\d+) (\d+)-(\d+)", card)
    ]
    listed = [tuple(map(int, row)) for row in re.findall(r"(\d+) (\d+) (\d+) (\d+)-(\d+)", listing)]
    assert len(rows) == 132
    assert listed == [row[1:] for row in sorted(rows)]
    assert "EW go to table 11 (EW), except after round 5." in cards[0]
    assert "After round 5: Score break: leave the boards here for the director" in cards[0]
    assert "EW of team 1 go to table 12 (EW). Boards are collected by the director." in cards[0]
    assert "Share boards with table 7." in cards[0]
    assert "Boards go to table 6, except after round 5." in cards[0]
    assert "Boards are passed on by table 1." in cards[6]
    assert "Play: 10:45-12:00 and 13:30-15:00." in sheet
    assert all(said in speech for said in ("10:45-12:00", "13:30-15:00", "1 with 7"))
    assert "After the break, starting from your own table: EW down 1 table" in speech
    assert "Team 1 2 3 4 5 6 7 8 9 10 11 12 Total" in matrix
    assert sorted(rows) == seats(movement)


def test_thornburys_document(pack, published):
    document = published / "club-documents" / "thornbury-12-teams.txt"
    options = "--parts announcement,listing --start 10:45 --minutes-per-round 15 --break-minutes 90"
    speech, listing = pack(document, options)
    listed = [tuple(map(int, row)) for row in re.findall(r"(\d+) (\d+) (\d+) (\d+)-(\d+)", listing)]
    assert listed == [row[1:] for row in seats(movesmith.read(document)[0])]
    assert all(said in speech for said in ("10:45-12:00", "13:30-15:00", "1 with 7"))
    assert "After the break, starting from your own table: EW down 1 table" in speech


def test_every_third_board_is_removed_up_to_the_last(pack):
    movement = named(
        "incomplete-american-whist", 12, rounds=10, boards_per_round=(3, 2), break_after=4
    )
    sheet, card, *_ = pack(movement, "--parts sheet,tables --minutes-per-round 21 --start 19:00")
    assert "Remove boards 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33 and 36." in sheet
    assert "Round 4 20:03-20:24" in sheet
    assert "Round 5 20:34-20:48" in sheet
    assert "Rounds are now 2 boards." in card


@pytest.mark.parametrize("copies_named", [True, False])
def test_a_webs_partitions(pack, copies_named):
    web = design(Request(pairs=28, movement="web", copies=2, rounds=8)).movement
    if not copies_named:  # as a scoring program's file has it
        seatings = tuple(replace(each, copy=1) for each in web.seatings)
        web = replace(web, family=None, seatings=seatings, set_out=())
    sheet, *cards = pack(web, "--parts sheet,tables,stands --copies 2 --cards-per-page 1")
    assert "The partitions are tables 1-7 on copy 1 and tables 8-14 on copy 2." in sheet
    assert "On stand B, which takes the boards from table 8 and feeds table 14," in sheet
    assert [re.search(r"copy (\d)", card)[1] for card in cards] == [*"1111111222222212"]


def test_a_move_with_no_usual_table_has_a_column(pack):
    *_, card = pack(family_member("thurner", 8), "--parts tables --cards-per-page 1")
    assert "Share with Start with EW go to Boards go to" in card
    assert "EW go to table" not in card.split("After each round")[1]


@pytest.mark.parametrize(
    ("movement", "seat"),
    [
        (("thurner", 8), "be NS 8 and stay at table 8"),
        (("patton", 8), "be NS 8"),
        (("american-whist", 5), "be NS 1 and stay at table 1"),
    ],
)
def test_the_best_seat_for_a_playing_director(pack, movement, seat):
    assert seat in pack(family_member(*movement), "--parts sheet")[0]


def test_sections_on_the_same_boards_get_a_copy_each(pack, cli, tmp_path):
    first, second = pack(join_simultaneous(mitchell(5), mitchell(5)), "--parts sheet")
    assert "this section uses copy 1" in first
    assert "this section uses copy 2" in second
    ran = cli("cards", tmp_path / "movement.json", "--announcement --copies 1")
    assert (ran.code, "use --copies 2" in ran.err) == (2, True)


def test_a_replanned_evening_starts_from_the_next_round(pack):
    movement = replace(changed(mitchell(5), (2, 1), void=True), history=2)
    sheet, card, *_ = pack(movement, "--parts sheet,tables --start 20:00")
    assert "Put boards 5-6 on table 1" in sheet
    assert "After rounds 3-4 EW up 1 table, boards down 1 table." in sheet
    assert "Round 3 20:00-20:16" in sheet
    assert "3-4 void After round 2: The movement changes. NS stay. EW go to table 2 (EW)." in card


def test_users_words_stay_text(tmp_path):
    movement = replace(whist(3), name=f"{MARKUP} 1")
    names = [f"{MARKUP} 2", LONG_NAMES[1], "tab\tand\x00null"]
    write_pack(movement, tmp_path / "a.pdf", title=f"{MARKUP} 3", club=f"{MARKUP} 4", names=names)
    sheet = pages(tmp_path / "a.pdf")[0]
    for words in (*(f"{MARKUP} {n}" for n in range(1, 5)), LONG_NAMES[1], "tab and null"):
        assert words in sheet


def test_letters_that_the_fonts_lack_get_a_notice(tmp_path):
    (notice,) = write_pack(whist(3), tmp_path / "a.pdf", parts=["matrix"], club="東京")
    assert "京東" in notice


@pytest.mark.parametrize(
    ("tables", "rounds", "per_page", "paper", "size"),
    [
        (3, 2, 1, "a4", (595, 842)),
        (3, 2, 4, "letter", (612, 792)),
        (19, 19, 2, "letter", (792, 612)),
    ],
)
def test_every_card_keeps_inside_its_own_margins(tmp_path, tables, rounds, per_page, paper, size):
    whole = mitchell(tables)
    kept = (each for each in whole.seatings if each.round <= rounds and each.table <= 3)
    movement = replace(whole, seatings=tuple(kept))
    write_pack(
        movement,
        tmp_path / "a.pdf",
        parts=["tables"],
        names=[LONG_NAMES[index % 3] for index in range(2 * tables)],
        title=LONG_NAMES[0],
        club=LONG_NAMES[2],
        cards_per_page=per_page,
        paper=paper,
    )
    width, height = size[0] / min(per_page, 2), size[1] / (2 if per_page == 4 else 1)
    with pypdfium2.PdfDocument((tmp_path / "a.pdf").read_bytes()) as pdf:
        cards = 3 if tables == 3 else 5  # Those whose tables were cut out have two more.
        assert len(pdf) == -(-cards // per_page)
        for page in pdf:
            assert tuple(map(round, page.get_size())) == size
            text = page.get_textpage()
            for letter in re.finditer(r"\S", text.get_text_range()):
                left, bottom, right, top = text.get_charbox(letter.start())
                assert MARGIN < left % width < left % width + right - left < width - MARGIN
                assert (
                    0.8 * MARGIN
                    < bottom % height
                    < bottom % height + top - bottom
                    < height - MARGIN
                )


@pytest.mark.parametrize("room", ["line", "circle", "horseshoe", "grid:2x3"])
def test_the_room_plan_shows_every_table_and_stand(pack, room):
    (plan,) = pack(family_member("new-england-relay", 6), f"--parts plan --room {room}")
    assert "share boards all evening" in plan
    assert "Stand A is between tables 1 and 2." in plan
    assert {*"123456ABC"} <= set(plan.split())
    assert "suggestion" not in plan


def test_the_plan_draws_the_usual_move_although_a_pair_have_left(pack):
    movement = movesmith.replan(mitchell(7), played=2, leave=["EW3"], workers=1).movement
    (plan,) = pack(movement, "--parts plan")
    assert "Pairs after rounds 3-6" in plan


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ('Aces\n\n3 No Trumps\nC\nD\n"E, F"\n', "1 Aces 2 3 No Trumps 3 C 4 D 5 E, F"),
        ("4, Fours\nTeam 2: Twos, too\n", "2 Twos, too 4 Fours"),
    ],
)
def test_names_from_a_file(pack, saved, text, names):
    assert f"Names {names} Director" in pack(whist(), "--parts sheet --names", saved(text))[0]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("A\nB\n", "2 names for 10 pairs"),
        ("NS 1, A\nB\n", "line 2 has no number"),
        ("NS 1, A\nns1, B\n", "line 2: this number has a name already"),
        ("1, A\n", "line 1: several entrants have this number. Write it as in 'EW 5, Aces'"),
        ("EW 9, A\n", "line 1: nobody has this number"),
    ],
)
def test_names_that_do_not_fit(cli, saved, tmp_path, text, complaint):
    movesmith.write(mitchell(), tmp_path / "m.json")
    ran = cli("cards", tmp_path / "m.json", "--announcement --names", saved(text))
    assert (ran.code, complaint in ran.err) == (2, True), ran.err


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--parts cards", "--parts must be sheet, plan,"),
        ("--parts stands", "this movement has no stands to print"),
        ("--start 19pm", "--start must be a time such as 19:15 or 7:15pm, not '19pm'"),
        ("--minutes-per-round nan", "--minutes-per-round must be a number from 1"),
        ("--break-minutes 20", "add --break-after"),
        ("--break-after 4", "leaves no round to play"),
        ("--cards-per-page 3", "--cards-per-page must be 1, 2 or 4, not 3"),
        ("--copies 0", "--copies"),
        ("--room grid:2x2", "5 are needed"),
        ("--announcement", "plain text"),
        (f"--title {'x' * 121}", "Shorten it"),
    ],
)
def test_bad_options_get_one_error_and_no_file(cli, whist_file, tmp_path, options, complaint):
    ran = cli("cards", whist_file, "-o", tmp_path / "pack.pdf", options)
    assert (ran.code, ran.err.count("Error:"), complaint in ran.err) == (2, 1, True), ran.err
    assert not (tmp_path / "pack.pdf").exists()


@pytest.mark.parametrize("command", ["cards", "convert"])
def test_a_faulty_movement_is_refused_with_its_faults(cli, tmp_path, command):
    faulty = changed(mitchell(), (2, 1), first_board=1, last_board=2)
    movesmith.write(faulty, tmp_path / "faulty.json")
    (old := tmp_path / "pack.pdf").write_bytes(b"last week's")
    ran = cli(command, tmp_path / "faulty.json", "-o", old)
    assert (ran.code, old.read_bytes()) == (1, b"last week's")
    assert "Round 2, table 1: NS 1 already played boards 1-2 in round 1." in ran.err
    with pytest.raises(InputError, match="already played boards 1-2"):
        movesmith.write(faulty, old)


def test_a_break_that_leaves_a_match_open_is_a_fault(cli, whist_file):
    ran = cli("cards", whist_file, "--announcement --break-after 1")
    assert (ran.code, ran.out, "open-match-at-break" in ran.err) == (1, "", True)


@pytest.mark.parametrize("command", ["cards", "convert"])
def test_a_rematch_can_be_allowed(cli, tmp_path, command):
    once = mitchell(3)
    again = (
        replace(s, round=4, first_board=s.first_board + 6, last_board=s.last_board + 6)
        for s in once.in_round(1)
    )
    movesmith.write(replace(once, seatings=(*once.seatings, *again)), tmp_path / "m.json")
    arguments = command, tmp_path / "m.json", "-o", tmp_path / "pack.pdf"
    assert "add --allow rematch" in cli(*arguments).err
    assert cli(*arguments, "--allow rematch").code == 0
    assert "Round 4" in pages(tmp_path / "pack.pdf")[0]


def test_every_way_to_the_pack_gives_the_same_one(cli, tmp_path):
    request = "design --teams 3 -o"
    assert cli(request, tmp_path / "m.json").code == cli(request, tmp_path / "a.pdf").code == 0
    for command in ("cards", "convert"):
        assert cli(command, tmp_path / "m.json", "-o", tmp_path / f"{command}.pdf").code == 0
    assert movesmith.write(movesmith.read(tmp_path / "m.json")[0], tmp_path / "b.pdf") == []
    assert len({path.read_bytes() for path in tmp_path.glob("*.pdf")}) == 1


def test_a_name_that_ends_in_a_full_stop_gets_no_second(cli, whist_file):
    ran = cli("cards", whist_file, "--announcement --club B.C.")
    assert ran.prose.startswith("Welcome to B.C. We")


def test_the_announcement_as_plain_text(cli, whist_file, tmp_path):
    ran = cli("cards", whist_file, "--announcement --club Ashby")
    assert ran.prose.startswith("Welcome to Ashby.")
    assert "After every round: EW down 2 tables, boards down 1 table." in ran.prose
    write_pack(whist(), tmp_path / "speech.txt", club="Ashby")
    assert (tmp_path / "speech.txt").read_text(encoding="utf-8").split()[-60:] == ran.out.split()[
        -60:
    ]


def test_an_announcement_leaves_a_run_of_odd_calls_to_the_cards(cli, tmp_path):
    order = (1, 2, 8, 3, 7, 4, 6, 5)
    seatings = tuple(replace(s, round=order.index(s.round) + 1) for s in whist(9, 3).seatings)
    movesmith.write(replace(whist(9, 3), seatings=seatings), tmp_path / "m.json")
    said = cli("cards", tmp_path / "m.json", "--announcement").prose
    assert "The move differs after the other rounds" in said
    assert "about 23 minutes for each round. We should finish in about 3 hours." in said


@pytest.mark.parametrize(
    ("boards", "notice"), [(2, "needs 2 copies"), (4, "with up to 3 shares in a round")]
)
def test_a_notice_says_how_many_copies_the_pack_is_for(tmp_path, boards, notice):
    together = (replace(s, first_board=1, last_board=boards) for s in mitchell().in_round(1)[:4])
    barometer = replace(mitchell(), seatings=tuple(together), entrants=())
    (said,) = write_pack(barometer, tmp_path / "a.pdf", parts=["sheet"])
    assert notice in said


def test_the_file_being_read_is_never_written(cli, saved):
    listing = saved("Aces\n")
    ran = cli("cards", listing, "-o", listing)
    assert (ran.code, listing.read_bytes()) == (2, b"Aces\n")


def test_the_typesetter_is_imported_only_for_a_pack():
    check = "import sys, movesmith._cli; sys.exit('typst' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
