import os
import sys
import time

import pytest

from recognizer import InputError
from recognizer.experiments import reruns
from recognizer.experiments.catalog import EXPERIMENTS
from recognizer.experiments.reruns import RerunQueue
from tests.experiment_data import made_up_data

LADDER = EXPERIMENTS["ladder"]
ENDLESS = """
import json, os, time
print(json.dumps(["progress", ["Busy", os.getpid(), 0]]), flush=True)
time.sleep(300)
"""


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def worker(monkeypatch):
    """Put a line of Python in the place of the real worker."""
    return lambda code: monkeypatch.setattr(reruns, "_WORKER", [sys.executable, "-c", code])


def test_a_rerun_reports_progress_and_its_record(tmp_path):
    rerun = RerunQueue().add(LADDER, {"samples": 200}, made_up_data(tmp_path))
    wait_until(lambda: not rerun.is_active)
    assert (rerun.state, rerun.record["samples"]) == ("done", 200)
    assert list(rerun.progress) == ["HOG", 9, 9]


def test_a_rerun_has_the_lowest_priority(tmp_path):
    if not hasattr(os, "getpriority"):
        pytest.skip("needs POSIX priorities")
    queue = RerunQueue()
    rerun = queue.add(LADDER, {}, made_up_data(tmp_path))
    wait_until(lambda: queue._process and os.getpriority(os.PRIO_PROCESS, queue._process.pid) == 19)
    queue.stop(rerun)


def test_a_failure_names_its_cause(tmp_path):
    rerun = RerunQueue().add(LADDER, {}, tmp_path)
    wait_until(lambda: not rerun.is_active)
    assert rerun.state == "failed"
    assert "recognizer fetch digits" in rerun.error


def test_reruns_take_turns_and_a_stop_ends_only_its_own(worker, tmp_path):
    worker(ENDLESS)
    queue = RerunQueue()
    first, second, third = (queue.add(LADDER, {}, tmp_path) for _ in range(3))
    wait_until(lambda: first.progress[0] == "Busy")
    assert first.progress[1] != os.getpid()
    assert [queue.ahead_of(rerun) for rerun in (first, second, third)] == [0, 1, 2]

    queue.stop(second)
    assert (first.state, second.state, third.state) == ("running", "stopped", "waiting")
    queue.stop(first)
    wait_until(lambda: third.progress[0] == "Busy")
    queue.stop(first)
    assert (first.state, third.state, queue._process.poll()) == ("stopped", "running", None)
    queue.stop(third)


def test_a_crash_does_not_block_the_queue(worker, tmp_path):
    worker("print('[\"progress\", ', end=''); raise SystemExit(1)")
    queue = RerunQueue()
    both = [queue.add(LADDER, {}, tmp_path) for _ in range(2)]
    wait_until(lambda: not both[1].is_active)
    assert [rerun.state for rerun in both] == ["failed", "failed"]


def test_a_full_queue_refuses(worker, tmp_path, monkeypatch):
    worker(ENDLESS)
    monkeypatch.setattr(reruns, "MOST_WAITING", 1)
    queue = RerunQueue()
    accepted = [queue.add(LADDER, {}, tmp_path) for _ in range(2)]
    with pytest.raises(InputError, match="Too many"):
        queue.add(LADDER, {}, tmp_path)
    for rerun in reversed(accepted):
        queue.stop(rerun)
