"""Read a task's test samples in the background, once for all visitors."""

from functools import partial
from pathlib import Path
from threading import Lock

from recognizer.reports.held_out import HeldOut, read_held_out
from recognizer.reports.report import Report
from recognizer.server.jobs import Job, JobQueue
from recognizer.tasks import Task


class HeldOutReader:
    def __init__(self) -> None:
        self._queue, self._lock = JobQueue(), Lock()
        self._jobs: dict[Path, tuple[object, Job[HeldOut]]] = {}

    def read(self, folder: Path, report: Report, task: Task, data: Path) -> Job[HeldOut] | None:
        """Return the reading, begun anew if the files changed, or None if there are no files."""
        if not (files := _listing(data / task.download.folder)):
            return None
        state = (report, files)
        with self._lock:
            seen, job = self._jobs.get(folder, (None, None))
            if job is None or (not job.is_active and seen != state):
                corpus = partial(task.corpus, data)
                work = partial(read_held_out, folder, corpus, report.labels, report.fingerprint)
                job = self._queue.add(work)
                self._jobs[folder] = state, job
            return job


def _listing(folder: Path) -> set[tuple[Path, int]]:
    files = (file for file in folder.glob("*") if file.suffix != ".part" and file.is_file())
    return {(file, file.stat().st_mtime_ns) for file in files}
