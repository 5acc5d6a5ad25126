"""The child processes that the page, the benchmark and the file readers share."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
from builders import encode, whist
from child_work import echo, hold, hold_the_interpreter, running_children, supervise

from movesmith._supervisor import (
    ChildDiedError,
    MemoryLimitError,
    Supervisor,
    TimeLimitError,
    WorkFailedError,
)

MEGABYTE = 2**20


def ends(process):
    """Wait for a process that is not our child, and tell whether it has ended."""
    with suppress(psutil.NoSuchProcess):
        for _ in range(3000):
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
            time.sleep(0.02)
        process.kill()
        return False
    return True


def test_messages_of_any_size_arrive_in_order():
    sent = [1, b"\r\n\x1a" * 1_000_000, None, {"last": "Zoë"}]
    with Supervisor(60) as supervisor:
        supervisor.start(echo, *sent)
        assert [message for _, message in supervisor.messages()] == sent


def test_an_exception_comes_back_with_its_traceback():
    with Supervisor(60) as supervisor, pytest.raises(WorkFailedError, match=r"^TypeError") as error:
        supervisor.start(hold, None)
        next(supervisor.messages())
    assert "in hold" in error.value.details


def test_a_child_is_killed_at_the_time_limit():
    with pytest.raises(TimeLimitError), Supervisor(0.1) as supervisor:
        supervisor.start(hold)
        list(supervisor.messages())
    assert not running_children()


def test_the_peak_counts_every_child_and_a_memory_limit_can_be_set_later():
    with Supervisor(60) as supervisor:
        for _ in range(2):
            supervisor.start(hold, 50, most_bytes=500 * MEGABYTE)
        messages = supervisor.messages()
        next(messages)
        child, _ = next(messages)
        assert 100 * MEGABYTE < supervisor.peak_bytes < 200 * MEGABYTE
        child.most_bytes = 50 * MEGABYTE
        with pytest.raises(MemoryLimitError):
            next(messages)
    assert not running_children()


def test_a_child_that_is_killed_is_known_to_have_died():
    with Supervisor(60) as supervisor, pytest.raises(ChildDiedError):
        supervisor.start(hold)
        for _, pid in supervisor.messages():
            psutil.Process(pid).kill()


def test_cancelling_kills_a_child_and_its_own_child_then_ends_too():
    grandchildren = []
    with Supervisor(60) as supervisor:
        supervisor.start(supervise, hold)
        for _, pid in supervisor.messages(lambda: bool(grandchildren)):
            grandchildren.append(psutil.Process(pid))
    assert not running_children() and ends(grandchildren[0])


def test_a_child_that_holds_the_interpreter_ends_itself_if_nothing_kills_it():
    with Supervisor(60) as supervisor:
        supervisor._seconds = -9.7  # what the child is told, which leaves it 0.3 s
        supervisor.start(hold_the_interpreter)
        with pytest.raises(ChildDiedError):
            list(supervisor.messages())


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C is sent as a signal")
def test_ctrl_c_does_not_reach_a_child(ctrl_c_is_heard):
    with Supervisor(60) as supervisor:
        supervisor.start(echo, "alive")
        for child in running_children():  # while it is still loading
            child.send_signal(signal.SIGINT)
        assert [message for _, message in supervisor.messages()] == ["alive"]
    assert signal.SIGINT not in signal.pthread_sigmask(signal.SIG_BLOCK, [])


def test_a_users_script_is_not_run_again_to_read_a_workbook(saved):
    workbook = saved(encode(whist(3), "xlsx"), "a.xlsx")
    script = saved("import sys, movesmith\nprint(movesmith.read(sys.argv[1])[0].rounds)", "a.py")
    assert subprocess.check_output([sys.executable, script, workbook]).split() == [b"2"]
