"""Background jobs. They take turns, each in a process of its own, so that no page slows down."""

import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Literal, TypeVar

import recognizer
from recognizer.errors import InputError
from recognizer.progress import Progress

T = TypeVar("T")

MOST_WAITING = 30
# Not multiprocessing, whose new process would run the page's script again.
_WORKER = [sys.executable, "-P", "-m", "recognizer.server.worker"]
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


@dataclass(eq=False)
class Job(Generic[T]):
    """A ticket. The queue lists no tickets, so only its holder can see or stop the job."""

    state: Literal["waiting", "running", "done", "failed", "stopped"] = "waiting"
    progress: tuple[str, int, int | None] = ("Getting ready", 0, None)
    result: T | None = None
    error: str = "The work ended early, perhaps for lack of memory. The log may say more."

    @property
    def is_active(self) -> bool:
        return self.state in ("waiting", "running")


class JobQueue:
    def __init__(self, *, lowest_priority: bool = False) -> None:
        self._lowest_priority = lowest_priority
        self._jobs: deque[Job] = deque()  # the first is running, or about to
        self._work: dict[Job, bytes] = {}
        self._process: subprocess.Popen[bytes] | None = None
        self._changed = threading.Condition()
        threading.Thread(target=self._serve, name="jobs", daemon=True).start()

    def add(self, work: Callable[[Progress], T]) -> Job[T]:
        """Queue a function, such as a `functools.partial`. It and its result get pickled."""
        job: Job[T] = Job()
        with self._changed:
            if len(self._jobs) > MOST_WAITING:
                raise InputError("Too many jobs are waiting. Try again in a few minutes.")
            self._work[job] = pickle.dumps(work)
            self._jobs.append(job)
            self._changed.notify()
        return job

    def ahead_of(self, job: Job) -> int:
        with self._changed:
            return self._jobs.index(job) if job in self._jobs else 0

    def stop(self, job: Job) -> None:
        with self._changed:
            if job.state == "waiting":
                self._jobs.remove(job)
                del self._work[job]
            elif job.state == "running" and self._process is not None:
                self._process.kill()
            else:
                return
            job.state = "stopped"

    def _serve(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._jobs)
                job = self._jobs[0]
                job.state, work = "running", self._work.pop(job)
                try:
                    self._process = _start(self._lowest_priority)
                except OSError as error:
                    job.error = f"The work could not start: {error.strerror}."
            finished = self._process is not None and _follow(self._process, work, job)
            with self._changed:
                self._process = None
                self._jobs.popleft()
                if job.state == "running":
                    job.state = "done" if finished else "failed"


def _start(lowest_priority: bool) -> subprocess.Popen[bytes]:
    # In a checkout the package need not be installed.
    paths = [str(Path(recognizer.__file__).parents[1]), os.environ.get("PYTHONPATH")]
    process = subprocess.Popen(
        _WORKER,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, **_ONE_THREAD, "PYTHONPATH": os.pathsep.join(filter(None, paths))},
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0) if lowest_priority else 0,
    )
    if lowest_priority and hasattr(os, "setpriority"):
        os.setpriority(os.PRIO_PROCESS, process.pid, 19)
    return process


def _follow(process: subprocess.Popen[bytes], work: bytes, job: Job) -> bool:
    """Hand over the work, and keep the job up to date. Return whether a result came."""
    assert process.stdin is not None and process.stdout is not None
    # A process that is stopped or crashes breaks the pipes at any point.
    with suppress(OSError, EOFError, pickle.UnpicklingError), process:
        process.stdin.write(work)
        process.stdin.close()
        while True:
            field, value = pickle.load(process.stdout)
            setattr(job, field, value)
            if field == "result":
                return True
    return False
