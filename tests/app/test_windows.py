"""What Windows needs, as far as any system can show it. tools/under_wine.py tries the rest."""

import os
import shutil
import socket
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock, call

import pytest
from builders import encode, whist

import movesmith
from movesmith._web import ports

ROOT = Path(__file__).resolve().parents[2]


def test_the_port_is_taken_for_movesmith_alone(monkeypatch):
    """Windows heeds the option only if it is set before the port is taken."""
    listening = Mock()
    with monkeypatch.context() as windows:
        windows.setattr(ports, "sys", Mock(platform="win32"))
        windows.setattr(socket, "SO_EXCLUSIVEADDRUSE", -5, raising=False)
        windows.setattr(socket, "socket", lambda _: listening)
        ports.listen("0.0.0.0", 8452)
    alone = call.setsockopt(socket.SOL_SOCKET, -5, 1)
    assert listening.mock_calls == [alone, call.bind(("0.0.0.0", 8452)), call.listen()]


def test_a_tablet_cannot_quit(visitor):
    tablet = {"environ_base": {"REMOTE_ADDR": "192.0.2.7"}}
    assert "Quit" not in visitor.get("/", **tablet).text
    assert visitor.client.post("/quit", **tablet).status_code == 403
    assert not visitor.state.quitting.is_set()


def test_verify_expands_wildcards_but_not_brackets(cli, saved, tmp_path):
    for name in "a1.json", "a[1].json", "b.json":
        saved(encode(whist(), "json"), name)

    def read(pattern):
        ran = cli("verify", tmp_path / pattern)
        return ran.code, [n for n in ("a1.json", "a[1].json", "b.json") if n in ran.out]

    assert read("a*.json") == (0, ["a1.json", "a[1].json"])
    assert read("*[1]*")[1] == read("a[1].json")[1] != ["a1.json"]
    assert read("c*.json")[0] == 2


def test_redirected_output_keeps_every_name(saved):
    path = saved(encode(replace(whist(), name="Łódź ♠"), "json"), "a.json")
    command = [sys.executable, "-m", "movesmith", "convert", path, "--format", "text"]
    narrow = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
    said = subprocess.check_output(command, env=os.environ | narrow)
    assert "Łódź ♠" in said.decode()


@pytest.mark.parametrize(
    "error",
    [
        OSError("Could not find module 'ortools.dll' (or one of its dependencies)"),
        ImportError("DLL load failed while importing _typst"),
    ],
)
def test_a_library_that_cannot_be_loaded_is_called_that(cli, monkeypatch, error):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(movesmith, "design_in_stages", fail)
    ran = cli("design --teams 5")
    assert ran.code == 2 and "could not be loaded" in ran.err and str(error) in ran.err


NO_BUILD = "subprocess.run = lambda c, **_: type('', (), {'returncode': 'ortools' in c[-1]})"


@pytest.mark.parametrize(
    ("machine", "said"),
    [
        ("sys.version_info = (3, 8, 10)", "This is Python 3.8 on"),
        ("sys.maxsize = 2**31 - 1", "need a 64-bit Python"),
        ("sysconfig.get_platform = lambda: 'win-arm64'", "the x64 build"),
        (f"subprocess.call = lambda *_, **__: 1; {NO_BUILD}", "has no build for Python"),
        ("subprocess.call = lambda c, **_: -4 * ('-c' in c)", "cannot run here"),
    ],
)
def test_run_py_says_why_it_cannot_and_leaves_nothing(tmp_path, machine, said):
    for name in "run.py", "pyproject.toml":
        shutil.copy(ROOT / name, tmp_path)
    script = (
        "import runpy, subprocess, sys, sysconfig, venv; "
        f"venv.create = lambda path, **_: path.mkdir(); {machine}; "
        "runpy.run_path('run.py', run_name='__main__')"
    )
    ran = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert (ran.returncode, said in ran.stderr.decode()) == (2, True)
    assert not (tmp_path / ".venv").exists()
