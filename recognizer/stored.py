"""Read the files that training wrote, and say plainly when one is missing or damaged."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from recognizer.errors import InputError

_REINSTALL = "Reinstall or train it again."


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
