"""Write files whole or not at all, and say plainly when a stored one is missing or damaged."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from recognizer.errors import InputError

_REINSTALL = "Reinstall or train it again."


def write_atomically(path: Path, content: bytes) -> None:
    """A stop or a full disk leaves what was at ``path`` before, and nothing else."""
    write_together({path: content})


def write_together(files: Mapping[Path, bytes]) -> None:
    """Write every file in full before any of them replaces an old one."""
    unfinished = {path: path.with_name(f".{uuid4().hex}.part") for path in files}
    try:
        for path, content in files.items():
            unfinished[path].write_bytes(content)
        for path in files:
            unfinished[path].replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # not the passing name
    finally:
        for passing in unfinished.values():
            with suppress(OSError):
                passing.unlink()


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def read_checked(path: Path, expected: str, advice: str = _REINSTALL) -> bytes:
    content = path.read_bytes()
    if checksum(content) != expected:
        raise InputError(f"{path} is damaged: its checksum is wrong. {advice}")
    return content


@contextmanager
def reading(index: Path, advice: str = _REINSTALL) -> Iterator[None]:
    """Turn failures into messages while ``index``, a JSON file, and the files it lists are read."""
    try:
        yield
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{error.filename} cannot be read: {error.strerror}. {advice}") from None
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{index} is damaged ({error!r}). {advice}") from None
