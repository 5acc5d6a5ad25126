"""Only one server uses a data folder, whether it is started by `serve` or by the shortcut."""

import errno
import socket
import threading
from queue import Queue

import pytest
from browser import Served
from filelock import FileLock

import movesmith
from movesmith._web import shortcut
from movesmith._web.folder_lock import AlreadyRunningError, FolderLock

HOST = "127.0.0.1"


@pytest.fixture
def opened(monkeypatch):
    """Return the queue of the addresses that a browser would have been sent to."""
    addresses = Queue()
    monkeypatch.setattr("webbrowser.open", addresses.put)
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    monkeypatch.setattr("movesmith._web.server.FAREWELL_SECONDS", 0)
    return addresses


def free_port():
    with socket.create_server((HOST, 0)) as spare:
        return spare.getsockname()[1]


def fail_with(number):
    def fail(*_, **__):
        raise OSError(number, "The disk refuses")

    return fail


def test_a_second_server_leads_to_the_first_until_that_is_killed(cli, opened, tmp_path):
    first = Served(tmp_path)
    try:
        ran = cli("serve --port 0 --host localhost --data", tmp_path / ".." / tmp_path.name)
        assert (ran.code, ran.err.count("\n"), ran.out) == (2, 1, "")
        assert f"already running at {first.address}" in ran.err
        assert opened.get_nowait() == first.address
        assert cli("serve --port 0 --no-browser --data", tmp_path).code == 2
        assert opened.empty()
        shortcut.open_page(tmp_path, [0])
        assert opened.get_nowait() == first.address
    finally:
        first.kill()
    with FolderLock(tmp_path) as lock, lock.take(HOST, [0]):
        assert not (tmp_path / "server.address").exists()


@pytest.mark.parametrize("disk", ["sound", "full", "read-only"])
def test_a_second_click_opens_the_running_page_and_quit_ends_it(
    disk, monkeypatch, opened, tmp_path
):
    if disk != "sound":
        monkeypatch.setattr("os.fsync", fail_with(errno.ENOSPC))
    if disk == "read-only":
        monkeypatch.setattr(FileLock, "acquire", fail_with(errno.EROFS))
    ports = [free_port()]
    first = threading.Thread(target=shortcut.open_page, args=(tmp_path, ports), daemon=True)
    first.start()
    assert (address := opened.get(timeout=60)) == f"http://{HOST}:{ports[0]}/"
    shortcut.open_page(tmp_path, [free_port(), *ports])
    assert opened.get_nowait() == address
    with pytest.raises(movesmith.InputError, match="all in use"):  # Another user's is not ours.
        shortcut.open_page(tmp_path / "theirs", ports)
    shortcut.quit_page(tmp_path, ports)
    first.join(60)
    assert not first.is_alive()


def test_a_port_that_another_program_has_is_passed_over(tmp_path):
    with socket.create_server((HOST, 0)) as other, FolderLock(tmp_path) as lock:
        ports = [other.getsockname()[1], free_port()]
        with lock.take(HOST, ports) as listening:
            assert listening.getsockname()[1] == ports[1]


def test_a_server_that_is_stopping_is_waited_for(monkeypatch, tmp_path):
    with FolderLock(tmp_path) as first, FolderLock(tmp_path) as second:
        first.announce("http://127.0.0.1:1/")
        first.withdraw_address()
        monkeypatch.setattr("time.sleep", lambda _: first.__exit__())
        second.require_no_other(HOST, [0])
        monkeypatch.setattr("movesmith._web.folder_lock.PATIENCE_SECONDS", 0)
        with pytest.raises(AlreadyRunningError, match="already running and using"):
            first.require_no_other(HOST, [0])


def test_the_lock_is_taken_as_soon_as_the_disk_allows(monkeypatch, tmp_path):
    with FolderLock(tmp_path) as first, FolderLock(tmp_path) as second:
        with monkeypatch.context() as disk:
            disk.setattr(FileLock, "acquire", fail_with(errno.EROFS))
            first.require_no_other(HOST, [0])
        first.announce("http://127.0.0.1:1/")
        with pytest.raises(AlreadyRunningError, match=r"at http://127\.0\.0\.1:1/"):
            second.require_no_other(HOST, [0])
