"""A queue of reruns. One runs at a time, in a low-priority process apart from the server."""

import json
import os
import subprocess
import sys
import threading
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import recognizer
from recognizer.errors import InputError
from recognizer.experiments.catalog import Experiment
from recognizer.experiments.settings import Settings

MOST_WAITING = 30
_WORKER = [sys.executable, "-P", "-m", "recognizer.experiments.worker"]


@dataclass(eq=False)
class Rerun:
    """One visitor's ticket. The queue lists no tickets, so only its holder can see or stop it."""

    experiment: Experiment
    settings: Settings
    data: Path
    state: Literal["waiting", "running", "done", "failed", "stopped"] = "waiting"
    progress: tuple[str, int, int | None] = ("Starting", 0, None)
    record: dict[str, Any] | None = None
    error: str = "The experiment ended early, perhaps for lack of memory. The log may say more."

    @property
    def is_active(self) -> bool:
        return self.state in ("waiting", "running")


class RerunQueue:
    def __init__(self) -> None:
        self._reruns: deque[Rerun] = deque()  # the first is running, or about to
        self._process: subprocess.Popen[str] | None = None
        self._changed = threading.Condition()
        threading.Thread(target=self._serve, name="reruns", daemon=True).start()

    def add(self, experiment: Experiment, settings: Settings, data: Path) -> Rerun:
        rerun = Rerun(experiment, experiment.settled(settings), data)
        with self._changed:
            if len(self._reruns) > MOST_WAITING:
                raise InputError("Too many reruns are waiting. Try again in a few minutes.")
            self._reruns.append(rerun)
            self._changed.notify()
        return rerun

    def ahead_of(self, rerun: Rerun) -> int:
        with self._changed:
            return self._reruns.index(rerun) if rerun in self._reruns else 0

    def stop(self, rerun: Rerun) -> None:
        with self._changed:
            if rerun.state == "waiting":
                self._reruns.remove(rerun)
            elif rerun.state == "running" and self._process is not None:
                self._process.kill()
            else:
                return
            rerun.state = "stopped"

    def _serve(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._reruns)
                rerun = self._reruns[0]
                rerun.state = "running"
                try:
                    self._process = _start(rerun)
                except OSError as error:
                    rerun.error = f"The experiment could not start: {error.strerror}."
            if self._process is not None:
                _follow(self._process, rerun)
            with self._changed:
                self._process = None
                self._reruns.popleft()
                if rerun.state == "running":
                    rerun.state = "failed" if rerun.record is None else "done"


def _start(rerun: Rerun) -> subprocess.Popen[str]:
    # In a checkout the package need not be installed.
    paths = [str(Path(recognizer.__file__).parents[1]), os.environ.get("PYTHONPATH")]
    one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
    return subprocess.Popen(
        [*_WORKER, rerun.experiment.name, json.dumps(rerun.settings), str(rerun.data)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, **one_thread, "PYTHONPATH": os.pathsep.join(filter(None, paths))},
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),  # elsewhere it lowers its own
    )


def _follow(process: subprocess.Popen[str], rerun: Rerun) -> None:
    with process:
        for line in process.stdout or ():
            try:
                field, value = json.loads(line)
            except (ValueError, TypeError):
                continue  # cut off by a stop, or printed by a library
            setattr(rerun, field, value)
