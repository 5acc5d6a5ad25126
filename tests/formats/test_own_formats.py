import json
from dataclasses import fields, replace
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest
from builders import changed, mitchell, named, seats, whist

import movesmith
from movesmith import InputError, read, verify, write
from movesmith.formats.own.format_3 import Limits3
from movesmith.models.clock import Clock
from movesmith.models.entrants import Entrant
from movesmith.models.movement import Position

SCHEMA, SCHEMA_2 = (
    json.loads(files("movesmith.formats").joinpath(f"movement-{each}.schema.json").read_bytes())
    for each in (3, 2)
)
OTHERS = Path(__file__).parents[1] / "saved" / "format-1-others"
HEADER = "round,table,ns,ew,first_board,last_board,kind\n"


def everything():
    return replace(
        changed(named("stagger", 6, copies=2), (1, 1), void=True),
        name='Zoë\'s "cup", =1+1',
        entrants=(Entrant(number=2, name="Ødegård ♠"), Entrant(number=7)),
        room=(Position(table=1, x=0.5, y=-2.0),),
        history=2,
    )


def csv_text(tmp_path, movement):
    write(movement, tmp_path / "plain.csv")
    return (tmp_path / "plain.csv").read_text(encoding="ascii")


@pytest.mark.parametrize("movement", [everything(), mitchell(), whist()])
def test_json_loses_nothing_and_fits_its_schema(tmp_path, movement):
    path = tmp_path / "movement.json"
    assert write(movement, path) == []
    assert read(path) == [movement]
    jsonschema.validate(json.loads(path.read_bytes()), SCHEMA)


@pytest.mark.parametrize("teams", ["12", "11 --rounds 9"])
def test_an_answer_fits_the_schema(cli, teams):
    answer = cli(f"design --teams {teams} --format json").json
    jsonschema.validate(answer, SCHEMA)


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        ("swiss", (5, 2, 2, 4, 1, False, ((3, 1),))),
        ("eights", (2, 8, 2, 8, 2, False, None)),
        ("individual", (5, 5, 1, 4, 1, False, None)),
        ("pivot", (3, 6, 1, 4, 3, True, None)),
    ],
)
def test_the_other_events_files_open_whole_and_fit_the_schema(name, facts):
    (m,) = read(path := OTHERS.parent / f"format-2-{name}.json")
    size = len(m.entrants), m.rounds, m.sessions, m.team_size
    assert (*size, m.meetings, m.pivot, m.swiss and m.swiss.withdrawn) == facts
    assert movesmith.verify(m).valid
    jsonschema.validate(json.loads(path.read_bytes()), SCHEMA_2)


def test_an_answer_is_read_back_with_its_alternatives(cli, tmp_path):
    cli("design --teams 12 -o", tmp_path / "answer.json")
    families = [each.family for each in read(tmp_path / "answer.json")]
    assert families == ["incomplete-american-whist", "stagger", "thurner"]


def test_a_format_1_file_opens_whole():
    (movement,) = read(OTHERS.parent / "format-1.json")
    assert movement == everything()


def test_a_format_2_file_opens_whole_and_fits_its_schema():
    timed = replace(everything(), clock=Clock(19 * 60 + 15, 6.5, 0), pre_dealt=True, set_out=())
    assert read(OTHERS.parent / "format-2.json") == [timed]
    saved = json.loads((OTHERS.parent / "format-2.json").read_bytes())
    jsonschema.validate(saved, SCHEMA_2)


@pytest.mark.parametrize(
    "flags",
    [
        "--teams 9 --start 7:15 --finish 10:45pm --minutes-per-board 7 --pre-dealt --meet 1,2@8",
        "--teams 10 --break-after 4 --boards-per-round 3,2 --boards 20-24 --max-shares 0",
        "--teams 7 --barometer --odd-team bye",
        "--pairs 14 --room line --max-walk 6.5 --apart NS1,EW1 --stay NS3@1 --away EW2@1-2",
    ],
)
def test_format_3_holds_the_whole_event(cli, tmp_path, flags):
    cli("design", flags, "-o", path := tmp_path / "answer.json")
    jsonschema.validate(json.loads(path.read_bytes()), SCHEMA)
    movement = read(path)[0]
    checked = " ".join(verify(movement).checked)
    for flag in ("finish", "meet", "boards", "max-shares", "barometer", "apart", "stay", "away"):
        assert (f"--{flag}" in flags.split()) == (f"--{flag}" in checked.split())
    write(movement, tmp_path / "again.json")
    (again,) = read(tmp_path / "again.json")
    assert again == movement and again.limits == movement.limits


def test_format_3_has_a_key_for_every_limit_that_is_saved():
    elsewhere = {"start", "finish", "minutes_per_board", "break_minutes", "room"}
    elsewhere |= {"meetings", "sessions", "head_to_head", "barometer"}
    elsewhere |= {"rounds", "boards_per_round", "break_after", "sections"}
    names = {each.name for each in fields(movesmith.Limits)} - elsewhere
    assert names == set(Limits3.__struct_fields__) == set(SCHEMA["$defs"]["limits"]["properties"])


@pytest.mark.parametrize("kind", ["teams", "pairs"])
@pytest.mark.parametrize("ending", ["csv", "xlsx", "asc", "ebuscore", "txt"])
def test_what_was_saved_beside_format_1_opens_whole(kind, ending):
    (movement,), first = read(OTHERS / f"{kind}.{ending}"), read(OTHERS / f"{kind}.json")[0]
    assert (movement.kind, movement.winners) == (kind, first.winners)
    assert movement.seatings == first.seatings


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda d: d.update(format_version=4), "Upgrade movesmith"),
        (lambda d: d.update(limits={"max_boards": 0}), "limits: --max-boards must be"),
        (lambda d: d.update(limits={"apart": ["1"]}), "limits: --apart must be like"),
        (lambda d: d.update(clock={"finish": "22:00"}), "clock: a finish needs a start"),
        (lambda d: d.pop("format_version"), "format_version"),
        (lambda d: d.update(kind="rubber"), r"'rubber' - at `\$.kind`"),
        (lambda d: d.update(seatings=[]), "at least one seating"),
        (lambda d: d.update(seatings=7), r"Expected `array`, got `int` - at `\$.seatings`"),
        (lambda d: d.update(breaks=[9]), "the round before a break"),
        (
            lambda d: d["seatings"][2].pop("ew"),
            r"missing required field `ew` - at `\$.seatings\[2\]`",
        ),
        (lambda d: d["seatings"][2].update(ew="4"), r"`int`, got `str` - at `\$.seatings\[2\].ew`"),
        (lambda d: d["seatings"][2].update(ew=1.5), "`int`, got `float`"),
        (lambda d: d["seatings"][2].update(ew=None), "`int`, got `null`"),
        (lambda d: d["seatings"][2].update(round=0), r"seatings\[2\]: round must be"),
        (lambda d: d["seatings"][2].update(cpy=2), "unknown field `cpy`"),
        (lambda d: d.update(room=[{"table": 1, "x": float("nan"), "y": 0}]), r"room\[0\].x"),
        (lambda d: d.update(kind="\ud800"), "Mend it there"),
    ],
)
def test_bad_json_names_the_place(tmp_path, saved, edit, words):
    write(whist(), tmp_path / "good.json")
    data = json.loads((tmp_path / "good.json").read_bytes())
    edit(data)
    with pytest.raises(InputError, match=words):
        read(saved(json.dumps(data)))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"kind": \n', "line 2"),
        ('{"a": 1}', "holds no movement"),
        ('{"status": "impossible", "movement": null}', "'impossible' and holds no movement"),
        ('{"seatings": [], "seatings": []}', "given twice"),
        ("[" * 100_000, "not a movement"),
    ],
    ids=range(5),
)
def test_json_that_is_no_movement(saved, text, words):
    with pytest.raises(InputError, match=words):
        read(saved(text))


def test_csv_is_a_row_for_each_seating(tmp_path):
    assert csv_text(tmp_path, whist()).startswith(HEADER + "1,1,1,3,3,4,teams\n")


@pytest.mark.parametrize("movement", [everything(), mitchell(), named("patton", 8)])
def test_csv_keeps_the_seatings(tmp_path, movement):
    write(movement, tmp_path / "movement.csv")
    (back,) = read(tmp_path / "movement.csv")
    assert (back.kind, back.winners) == (movement.kind, movement.winners)
    assert back.seatings == movement.seatings


def test_csv_says_what_it_cannot_hold(tmp_path):
    (notice,) = write(named("stagger", 8), tmp_path / "movement.csv")
    assert "score break after round 3" in notice


@pytest.mark.parametrize(
    "as_saved",
    [
        lambda t: t.replace(",", ";").encode(),
        lambda t: t.replace(",", "\t").encode("utf-16"),
        lambda t: t.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda t: t.replace("\n", "\r").encode(),
        lambda t: f"Café teams,,,\n,,,\n{t}\n,,,\nPrinted on Monday\n".encode("cp1252"),
        lambda t: t.replace(",", " , ").replace("first_board", "First board").upper().encode(),
        lambda t: t.replace(",teams", ".0,teams,").encode(),
        lambda t: (t + t.splitlines()[0]).encode(),
    ],
)
def test_csv_as_spreadsheets_save_it(tmp_path, saved, as_saved):
    assert seats(read(saved(as_saved(csv_text(tmp_path, whist()))))[0]) == seats(whist())


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("", "no seatings"),
        ("1,1,1,x,3,4,teams", "line 2: ew must be a whole number, but is 'x'"),
        ("1,1,1,3,3", "line 2: last_board must be a whole number, but is empty"),
        ("1,1,1,3,4,3,teams", "line 2: boards 4-3 run backwards"),
        ("1,1,1,3,1,999999999,teams", "line 2: the last board must be"),
        ("1,1,1,3,3,4,teams,9", "line 2: there are more cells"),
        ("1,1,1,3,3,4,swiss", "line 2: kind must be"),
        ("1,1,1,3,3,4,teams\n1,2,2,4,5,6,pairs", "line 3: kind is 'pairs', but 'teams' on line 2"),
    ],
)
def test_bad_csv_names_the_line(saved, rows, words):
    with pytest.raises(InputError, match=words):
        read(saved(HEADER + rows))


def test_a_missing_column_is_named(saved):
    with pytest.raises(InputError, match="no column headed ew"):
        read(saved(HEADER.replace("ew,", "") + "1,1,1,3,4,teams"))


def test_the_kind_is_asked_for_and_never_guessed(tmp_path, saved):
    path = saved(csv_text(tmp_path, whist()).replace(",kind", "").replace(",teams", ""))
    with pytest.raises(InputError, match="--kind"):
        read(path)
    assert read(path, kind="teams")[0].kind == "teams"
    as_pairs = read(path, kind="pairs")[0]
    assert as_pairs.winners == 2 and "separate fields" in verify(as_pairs).assumed[0]


def test_a_blackpool_under_another_name_still_allows_its_rematches_as_text():
    request = movesmith.Request(pairs=12, movement="blackpool", rounds=8)
    renamed = replace(movesmith.design(request).movement, name="Tuesday")
    (entry,) = movesmith.read_entries("text", content=movesmith.export(renamed, "text").content)
    assert verify(entry.movement).valid
