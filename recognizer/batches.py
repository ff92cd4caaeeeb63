"""Go through files, folders and ndjson one drawing at a time, past any that are bad."""

import os
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from recognizer.datasets import ndjson
from recognizer.errors import InputError
from recognizer.ink.pictures import decoding
from recognizer.ink.sources import Source
from recognizer.voting.prediction import Prediction
from recognizer.voting.recognizer import Recognizer

_BATCH = 64
_BATCHES_AHEAD = 4


@dataclass(frozen=True)
class Item:
    """One drawing. Its `value` is an `InputError` if it could not be used."""

    source: str  # a path, followed by ":" and the line number within an ndjson file
    value: Any
    word: str | None = None  # what an ndjson row says that it shows
    bytes_done: int = 0  # of all the files, once this drawing is read


def total_bytes(paths: Sequence[Path]) -> int:
    return sum(_size(file) for file, _ in _files(paths))


def each(paths: Sequence[Path], process: Callable[[Source], Any]) -> Iterator[Item]:
    """Yield what ``process`` makes of every drawing, in order."""
    done = 0
    for file, problem in _files(paths):
        before, done = done, done + _size(file)
        try:
            if problem:
                raise InputError(problem)
            if ndjson.is_ndjson(file):
                yield from _rows(file, process, before)
            else:
                yield Item(str(file), process(file), None, done)
        except InputError as error:
            yield Item(str(file), error, None, done)


def predictions(recognizer: Recognizer, paths: Sequence[Path]) -> Iterator[Item]:
    """Yield every drawing's prediction. The models work on a few batches while the next is read."""
    crops = each(paths, recognizer.framing.crop)
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _BATCHES_AHEAD)) as threads:
        waiting: deque = deque()
        while batch := list(islice(crops, _BATCH)):
            waiting.append(threads.submit(_predicted, recognizer, batch))
            while waiting and (len(waiting) > _BATCHES_AHEAD or waiting[0].done()):
                yield from waiting.popleft().result()
        for answers in waiting:
            yield from answers.result()


def _predicted(recognizer: Recognizer, batch: list[Item]) -> list[Item]:
    crops = [None if isinstance(item.value, InputError) else item.value for item in batch]
    answers: list[Prediction] = recognizer.predict_crops(crops)
    return [
        item if isinstance(item.value, InputError) else replace(item, value=answer)
        for item, answer in zip(batch, answers, strict=True)
    ]


def _rows(path: Path, process: Callable[[Source], Any], before: int) -> Iterator[Item]:
    number = 0
    try:
        with path.open("rb") as file:
            for number, line in ndjson.lines(file, path):
                try:
                    row = ndjson.parse(line)
                    value, word = process(row.drawing), row.word
                except InputError as error:
                    value, word = error, None
                yield Item(
                    f"{path}:{number}",
                    value,
                    word,
                    before + (file.tell() if file.seekable() else 0),
                )
    except OSError as error:
        raise InputError(f"The file cannot be opened: {error.strerror}.") from None
    if not number:
        raise InputError("The file is empty.")


def _files(paths: Iterable[Path]) -> Iterator[tuple[Path, str | None]]:
    """Yield each file to read, or a folder and what is wrong with it."""
    for path in paths:
        if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where it may not look)
            yield path, None
            continue
        unreadable: list[OSError] = []
        count = 0
        for folder, subfolders, names in os.walk(path, onerror=unreadable.append):
            subfolders[:] = sorted(filter(_is_visible, subfolders), key=_natural_order)
            for name in sorted(filter(_holds_drawings, names), key=_natural_order):
                count += 1
                yield Path(folder, name), None
        for error in unreadable:
            yield Path(error.filename), f"The folder cannot be opened: {error.strerror}."
        if not count and not unreadable:
            yield path, "The folder holds no pictures and no ndjson files."


def _is_visible(name: str) -> bool:
    return not name.startswith((".", "__MACOSX"))


def _holds_drawings(name: str) -> bool:
    return _is_visible(name) and name.lower().endswith(decoding.SUFFIXES + ndjson.SUFFIXES)


def _natural_order(name: str) -> str:
    """Put 2.png before 10.png."""
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(12), name.lower()) + name


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0  # reading it will name the cause
