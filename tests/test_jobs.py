import os
import pickle
import time
from functools import partial

import psutil
import pytest

from recognizer import InputError
from recognizer.experiments.catalog import EXPERIMENTS
from recognizer.server import jobs
from recognizer.server.jobs import JobQueue
from recognizer.tasks import TASKS


def count_to(last, progress):
    print("A library's chatter is no message.")
    for number in range(1, last + 1):
        progress("Counting", number, last)
    return list(range(last))


def endless(progress):
    progress("Busy", os.getpid(), None)
    time.sleep(300)


def refuse(progress):
    raise InputError("There is no such data.")


def crash(progress):
    os._exit(1)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def ended(job):
    wait_until(lambda: not job.is_active)
    return job


def process_of(job):
    wait_until(lambda: job.progress[0] == "Busy")
    return psutil.Process(job.progress[1])


def test_a_job_reports_progress_and_its_result():
    job = ended(JobQueue().add(partial(count_to, 3)))
    assert (job.state, job.progress, job.result) == ("done", ("Counting", 3, 3), [0, 1, 2])


@pytest.mark.parametrize("lowest", [True, False])
def test_a_queue_may_run_at_the_lowest_priority(lowest):
    queue = JobQueue(lowest_priority=lowest)
    job = queue.add(endless)
    priority = process_of(job).nice()
    queue.stop(job)
    idle = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)
    assert priority == (idle if lowest else psutil.Process().nice())


def test_a_failure_names_its_cause():
    job = ended(JobQueue().add(refuse))
    assert (job.state, job.error) == ("failed", "There is no such data.")


def test_jobs_take_turns_and_a_stop_ends_only_its_own():
    queue = JobQueue()
    first, second, third = (queue.add(endless) for _ in range(3))
    first_process = process_of(first)
    assert first_process.pid != os.getpid()
    assert [queue.ahead_of(job) for job in (first, second, third)] == [0, 1, 2]

    queue.stop(second)
    assert (first.state, second.state, third.state) == ("running", "stopped", "waiting")
    queue.stop(first)
    third_process = process_of(third)
    queue.stop(first)
    assert (first.state, first_process.is_running()) == ("stopped", False)
    assert (third.state, third_process.is_running()) == ("running", True)
    queue.stop(third)


def test_a_crash_does_not_block_the_queue():
    queue = JobQueue()
    crashed, after = queue.add(crash), queue.add(partial(count_to, 0))
    assert (ended(after).state, after.result) == ("done", [])
    assert crashed.state == "failed"
    assert "ended early" in crashed.error


def test_a_full_queue_refuses(monkeypatch):
    monkeypatch.setattr(jobs, "MOST_WAITING", 1)
    queue = JobQueue()
    accepted = [queue.add(endless) for _ in range(2)]
    with pytest.raises(InputError, match="Too many"):
        queue.add(endless)
    for job in reversed(accepted):
        queue.stop(job)


def test_every_task_and_experiment_can_be_sent_to_a_job():
    for task in TASKS.values():
        assert pickle.loads(pickle.dumps(task)).corpus is task.corpus
    for experiment in EXPERIMENTS.values():
        assert pickle.loads(pickle.dumps(experiment)).run is experiment.run
