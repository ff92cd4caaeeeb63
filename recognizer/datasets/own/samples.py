"""What every reader of users' data gives."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from textwrap import shorten
from typing import NamedTuple

from recognizer.datasets.own.files import File, parts_named
from recognizer.errors import DataError, InputError
from recognizer.ink.sources import Source
from recognizer.walking import natural_order


class Sample(NamedTuple):
    """A labelled picture or drawing. It is decoded late, so that few are in memory at once."""

    label: str
    load: Callable[[], Source]
    place: str  # the file and row, for messages
    part: str = "train"  # the split that the data itself puts it in


@dataclass(frozen=True)
class Found:
    samples: list[Sample]
    notes: Sequence[str] = ()


def with_parts(files: Sequence[File]) -> list[tuple[File, str]]:
    """Pair each file with the split that its name gives, as in ``mnist_test.csv``."""
    parts = parts_named([str(file.name) for file in files]) or ["train"] * len(files)
    return list(zip(files, parts, strict=True))


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Say where the bad sample is, unless the message already does."""
    try:
        yield
    except DataError:
        raise
    except InputError as error:
        raise DataError(f"{place}: {error}") from None


def in_brief(labels: Iterable[str]) -> str:
    return shorten(", ".join(map(repr, sorted(labels, key=natural_order))), 150, placeholder=" …")
