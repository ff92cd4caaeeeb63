"""Write files whole or not at all, and say plainly when a stored one is missing or damaged."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from recognizer.errors import InputError

_REINSTALL = "Reinstall or train it again."


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write, which then replaces ``path``. A failure leaves things as they were."""
    unfinished = path.with_name(f".{uuid4().hex}.part")
    try:
        yield unfinished
        unfinished.replace(path)
    except OSError as error:
        if error.errno and error.filename in (None, str(unfinished)):
            raise OSError(error.errno, error.strerror, str(path)) from None
        raise
    finally:
        with suppress(OSError):
            unfinished.unlink()


def write_atomically(path: Path, content: bytes) -> None:
    write_together({path: content})


def write_together(files: Mapping[Path, bytes]) -> None:
    """Write every file in full, and only then put them in place, in the order given."""
    with ExitStack() as pending:
        for path, content in reversed(list(files.items())):
            pending.enter_context(replacing(path)).write_bytes(content)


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
