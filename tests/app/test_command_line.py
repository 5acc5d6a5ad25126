import os
import select
import signal
import subprocess
import sys
from random import Random

import pytest
from builders import cards, changed, whist

MOVESMITH = [sys.executable, "-m", "movesmith"]
HARD = "design --teams 18 --rounds 17 --boards-per-round 2 --max-boards 40 --max-shares 0"


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("design", "--teams"),
        ("design --teams 0", "from 2 to 60, not 0"),
        ("design --teams 5000", "from 2 to 60, not 5000"),
        ("design --teams twelve", "'twelve'"),
        ("design --teams 12 --boards 28-22", "--boards 22-28"),
        ("design --teams 12 --boards lots", "24 or 22-28"),
        ("design --teams 12 --rounds 0", "--rounds"),
        ("design --teams 12 --max-shares -1", "--max-shares"),
        ("design --teams 12 --boards-per-round 3,2", "--break-after"),
        ("design --teams 12 --boards-per-round 3,2,1", "at most 2"),
        ("design --teams 12 --rounds 5 --break-after 5", "no round to play"),
        ("design --teams 12 --movement thurnur", "Did you mean thurner?"),
        ("design --teams 12 --movement thurner --source search", "leave out one"),
        ("design --teams 12 --time-limit 0", "--time-limit"),
        ("design --teams 12 --time-limit nan", "--time-limit"),
        ("design --teams 12 --workers 0", "--workers"),
        ("design --teams 12 --seed -1", "--seed"),
        ("design --teams 12 -o movement.doc", "add --format"),
        ("design --teams 12 -o no/such/folder.csv", "there is no folder"),
        ("catalogue --teams 1", "from 2 to 60"),
        ("verify", "FILE"),
        ("verify no-such-file.txt", "no-such-file.txt: no such file"),
        ("verify .", "a folder"),
        ("shuffle", "shuffle"),
    ],
)
def test_nonsense_gets_one_message(cli, command, words):
    ran = cli(command)
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert words in ran.err


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (Random(1).randbytes(4000), "movement.txt: "),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "picture could not be read"),
        (b"%PDF-1.7\n", "a PDF, but it is damaged"),
        (b" \n", "empty"),
        (b"Dear members, the teams night is on Tuesday.", "no movement was found"),
        (b"1 " * 3_000_000, "over 5 MB"),
    ],
    ids=range(6),
)
def test_a_file_with_no_movement(cli, saved, content, words):
    ran = cli("verify", saved(content))
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert words in ran.err


def test_each_answer_has_its_exit_code(cli):
    assert cli("design --teams 9").code == 0
    impossible, undecided = (
        cli("design --teams 3 --rounds 1 --source catalogue"),
        cli(HARD, "--time-limit 0.001"),
    )
    assert (impossible.code, impossible.out.split()[0]) == (1, "Impossible.")
    assert (undecided.code, undecided.out.split()[0]) == (3, "Undecided.")


def test_a_refusal_is_not_printed_as_csv(cli):
    ran = cli("design --teams 3 --rounds 1 --source catalogue --format csv")
    assert (ran.code, ran.out) == (1, "") and "Impossible" in ran.err


def test_verify_reports_on_files_in_order(cli, saved):
    good = saved("Sound teams movement\n" + cards(whist()), "good.txt")
    bad = saved("Bad teams movement\n" + cards(changed(whist(), (1, 1), ew=1)), "bad.txt")
    ran = cli("verify --format json", good, bad)
    first, second = ran.json["movements"]
    assert (ran.code, first["valid"], second["valid"]) == (1, True, False)
    assert (first["name"], first["facts"]["rounds"], first["warnings"]) == (
        "Sound teams movement",
        4,
        [],
    )
    assert {"rule": "own-team", "round": 1, "table": 1}.items() <= second["faults"][0].items()
    assert "2 movements: 1 valid, 1 faulty." in cli("verify", good, bad).out


def test_verify_applies_only_the_limits_given(cli, tmp_path):
    path = tmp_path / "answer.json"
    cli("design --teams 12 -o", path)
    assert cli("verify", path).code == 0
    assert cli("verify --max-shares 0 --entry 1", path).code == 0
    assert cli("verify --max-shares 0 --entry 2", path).code == 1
    assert "holds 3 movements" in cli("verify --entry 4", path).err


@pytest.mark.parametrize("name", ["old.csv", "old.json", "old.txt"])
def test_no_movement_leaves_the_old_file_alone(cli, saved, name):
    path = saved("last week", name)
    assert cli("design --teams 3 --rounds 1 --source catalogue -o", path).code == 1
    assert path.read_bytes() == b"last week"


@pytest.mark.parametrize(
    ("failure", "code"), [(OSError(28, "No space left on device"), 2), (KeyboardInterrupt(), 130)]
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(
    cli, saved, monkeypatch, failure, code
):
    def fail(_):
        raise failure

    path = saved("last week", "old.csv")
    monkeypatch.setattr(os, "fsync", fail)
    assert cli("design --teams 9 -o", path).code == code
    assert list(path.parent.iterdir()) == [path] and path.read_bytes() == b"last week"


def test_names_print_on_any_console_and_cannot_drive_it(saved):
    path = saved("Zoë ♠ \x1b(0 teams movement\n" + cards(whist()))
    environment = os.environ | {"PYTHONIOENCODING": "cp437"}
    ran = subprocess.run([*MOVESMITH, "verify", path], capture_output=True, env=environment)
    assert ran.returncode == 0 and "Zoë ? ?(0".encode("cp437") in ran.stdout


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_ctrl_c_stops_the_search(tmp_path, ctrl_c_is_heard):
    import pty

    terminal, theirs = pty.openpty()
    with subprocess.Popen(
        [*MOVESMITH, *HARD.split(), "--time-limit", "600", "-o", tmp_path / "never.csv"],
        stderr=theirs,
    ) as search:
        try:
            shown = b""
            while shown.count(b"Searching") < 5 and select.select([terminal], [], [], 60)[0]:
                shown += os.read(terminal, 4096)
            search.send_signal(signal.SIGINT)
            assert search.wait(60) == 130
        finally:
            search.kill()
            os.close(terminal)
            os.close(theirs)
    assert b"17 rounds of 2 boards" in shown and not list(tmp_path.iterdir())


def test_a_catalogue_answer_loads_no_heavy_library():
    code = (
        "import sys, movesmith._cli as cli; cli.run(['design', '--teams', '12']);"
        "sys.exit(len({'ortools', 'numpy', 'networkx'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
