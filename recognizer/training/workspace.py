"""Where a training works, and how its result reaches the folder that the user named.

Only what a training wrote is ever replaced or removed.
"""

import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from recognizer.errors import InputError
from recognizer.stored import write_together

_WORK = "sketch-recognizer"  # within <out>.partial, which may be the user's and hold other things
_LOCK = "lock"


@dataclass(frozen=True)
class Workspace:
    out: Path
    work: Path  # for checkpoints and the like: it outlives a stop, and goes once all is done
    results: Collection[str]

    def publish(self, files: Mapping[str, bytes], replacing: Collection[str] = ()) -> None:
        """Put files into `out`, in order. ``replacing`` names more that a training left there."""
        if not self.out.exists():
            whole = self.work / "whole"
            shutil.rmtree(whole, ignore_errors=True)
            whole.mkdir()
            write_together({whole / name: content for name, content in files.items()})
            whole.rename(self.out)
            return
        ours = {*self.results, *replacing}
        for path in (self.out / name for name in files.keys() - ours):
            if path.exists() and path.read_bytes() != files[path.name]:
                raise InputError(f"{path} is in the way. Move it, and run this again.")
        write_together({self.out / name: content for name, content in files.items()})
        for path in self.out.iterdir():
            if path.name in replacing and path.name not in files:
                path.unlink()


@contextmanager
def workspace(
    out: Path, results: Collection[str] = (), overwrite: bool = False
) -> Iterator[Workspace]:
    """Hold ``out`` for one training. If it has any of the ``results``, that takes ``overwrite``."""
    out = out.resolve()
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Choose another --out.")
    partial = out.with_name(f"{out.name}.partial")
    if partial.exists() and not partial.is_dir():
        raise InputError(f"{partial} is in the way. Move it, or choose another --out.")
    work = partial / _WORK
    work.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(work / _LOCK, timeout=0).acquire()
    except Timeout:
        raise InputError(
            f"Another training is writing {out}. Wait for it, or choose another --out."
        ) from None
    finished = False
    try:
        if not overwrite and any((out / name).exists() for name in results):
            raise InputError(
                f"{out} holds trained models. Add --overwrite, or choose another --out."
            )
        yield Workspace(out, work, results)
        finished = True
    finally:
        with held:
            if finished or all(path.name == _LOCK for path in work.iterdir()):
                shutil.rmtree(work, ignore_errors=True)
        with suppress(OSError):  # each goes only if it is empty
            work.rmdir()
        with suppress(OSError):
            partial.rmdir()
