"""Strokes in Quick, Draw!'s ndjson, labelled by each row's word or else by the file's name."""

from collections.abc import Sequence
from functools import partial
from io import BufferedIOBase
from typing import cast

from recognizer.datasets import ndjson
from recognizer.datasets.own.files import File
from recognizer.datasets.own.samples import Found, Sample, blaming, with_parts
from recognizer.errors import DataError
from recognizer.ink.sources import Source
from recognizer.walking import passed_over


def is_stroke_file(file: File) -> bool:
    return ndjson.is_ndjson(file.name.name)


def read_stroke_files(files: Sequence[File]) -> Found:
    samples, empty = [], []
    for file, part in with_parts(files):
        with file.opener() as stream, blaming(str(file.name)):
            lines = list(ndjson.lines(cast(BufferedIOBase, stream), file.name.name))
        if not lines:
            empty.append(file.name)
        words = [_word(line, f"{file.name}, line {number}") for number, line in lines]
        stand_in = file.name.name.split(".")[0] if len(files) > 1 and not any(words) else None
        for (number, line), word in zip(lines, words, strict=True):
            place = f"{file.name}, line {number}"
            if not (label := word or stand_in):
                raise DataError(f'{place}: The line has no "word" to say what it shows.')
            # Lines are kept as text, which takes a tenth of the memory of their parsed lists.
            samples.append(Sample(label, partial(_drawing, line), place, part))
    return Found(samples, passed_over("empty files", empty))


def _word(line: bytes, place: str) -> str:
    with blaming(place):
        return (ndjson.parse(line).word or "").strip()


def _drawing(line: bytes) -> Source:
    return ndjson.parse(line).drawing
