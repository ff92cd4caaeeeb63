"""Go through files, folders and ndjson one drawing at a time, past any that are bad."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from recognizer.datasets import ndjson
from recognizer.errors import InputError
from recognizer.ink.pictures import decoding
from recognizer.ink.sources import Source
from recognizer.voting.batching import in_batches
from recognizer.voting.recognizer import Recognizer
from recognizer.walking import passed_over, walk

_SUFFIXES = decoding.SUFFIXES + ndjson.SUFFIXES


@dataclass(frozen=True)
class Note:
    """What the user should know of a folder, though nothing failed."""

    text: str


@dataclass(frozen=True)
class Item:
    """One drawing. Its `value` is an `InputError` if it could not be used, or a folder's `Note`."""

    source: str  # a path, followed by ":" and the line or the page where a file has several
    value: Any
    word: str | None = None  # what an ndjson row says that it shows
    bytes_done: int = 0  # of all the files, once this drawing is read

    @property
    def is_result(self) -> bool:
        return not isinstance(self.value, InputError | Note)


def total_bytes(paths: Sequence[Path]) -> int:
    return sum(_size(file) for file in _files(paths) if isinstance(file, Path))


def each(paths: Sequence[Path], process: Callable[[Source], Any]) -> Iterator[Item]:
    """Yield what ``process`` makes of every drawing, in order."""
    done = 0
    for file in _files(paths):
        if isinstance(file, Item):
            yield replace(file, bytes_done=done)
            continue
        before, done = done, done + _size(file)
        try:
            for item in (_rows if ndjson.is_ndjson(file) else _pages)(file, process):
                yield replace(item, bytes_done=before + item.bytes_done)
        except InputError as error:
            yield Item(str(file), error, None, done)


def predictions(recognizer: Recognizer, paths: Sequence[Path]) -> Iterator[Item]:
    """Yield every drawing's prediction. The models work on a few batches while the next is read."""
    return in_batches(partial(_predicted, recognizer), each(paths, recognizer.framing.crop))


def _predicted(recognizer: Recognizer, batch: list[Item]) -> list[Item]:
    answers = recognizer.predict_crops([item.value if item.is_result else None for item in batch])
    return [
        replace(item, value=answer) if item.is_result else item
        for item, answer in zip(batch, answers, strict=True)
    ]


def _pages(path: Path, process: Callable[[Source], Any]) -> Iterator[Item]:
    pages = decoding.pages(path)
    for number, load in enumerate(pages, start=1):
        try:
            value = process(load())
        except InputError as error:
            value = error
        source = f"{path}:{number}" if len(pages) > 1 else str(path)
        yield Item(source, value, None, _size(path) * number // len(pages))


def _rows(path: Path, process: Callable[[Source], Any]) -> Iterator[Item]:
    number = 0
    try:
        with path.open("rb") as file:
            for number, line in ndjson.lines(file, path):
                try:
                    row = ndjson.parse(line)
                    value, word = process(row.drawing), row.word
                except InputError as error:
                    value, word = error, None
                yield Item(f"{path}:{number}", value, word, file.tell() if file.seekable() else 0)
    except OSError as error:
        raise InputError(f"The file cannot be opened: {error.strerror}.") from None
    if not number:
        raise InputError("The file is empty.")


def _files(paths: Iterable[Path]) -> Iterator[Path | Item]:
    """Yield each file to read, and after a folder's files whatever is to be said of it."""
    for path in paths:
        if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where it may not look)
            yield path
            continue
        unreadable: list[OSError] = []
        others, count = [], 0
        for _, files in walk(path, unreadable.append):
            for file in files:
                if file.name.lower().endswith(_SUFFIXES):
                    count += 1
                    yield file
                else:
                    others.append(file.relative_to(path))
        for note in passed_over("files that are neither pictures nor ndjson", others):
            yield Item(str(path), Note(note))
        for error in unreadable:
            cause = f"The folder cannot be opened: {error.strerror}."
            yield Item(error.filename, InputError(cause))
        if not count and not unreadable:
            yield Item(str(path), InputError("The folder holds no pictures and no ndjson files."))


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0  # reading it will name the cause
