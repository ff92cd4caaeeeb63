"""Quick, Draw! ndjson, simplified or raw, gzipped or not, read one line at a time."""

import gzip
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from io import BufferedIOBase
from pathlib import Path
from typing import Any

from recognizer.errors import InputError

SUFFIXES = (".ndjson", ".jsonl", ".ndjson.gz", ".jsonl.gz")
MAX_LINE_BYTES = 16_000_000


@dataclass(frozen=True)
class Row:
    """One line of a file: ``{"word": label, "drawing": [[xs, ys], ...]}``."""

    drawing: list[Any]  # not yet checked
    word: str | None


def is_ndjson(name: str | Path) -> bool:
    return str(name).lower().endswith(SUFFIXES)


def lines(file: BufferedIOBase, name: str | Path) -> Iterator[tuple[int, bytes]]:
    """Yield each line that is not blank, with its number. A ``name`` in .gz means gzipped."""
    stream = gzip.GzipFile(fileobj=file) if str(name).lower().endswith(".gz") else file
    try:
        for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE_BYTES + 1), b""), 1):
            if len(line) > MAX_LINE_BYTES:
                raise InputError(f"Line {number} is past the limit of {MAX_LINE_BYTES:,} bytes.")
            if line.strip():
                yield number, line
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"The gzip file is damaged or cut off ({error}).") from None


def parse(line: bytes) -> Row:
    """Read one line. A bare list of strokes will do for a row with no word."""
    try:
        row = json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError("The line is not UTF-8 text.") from None
    except RecursionError:
        raise InputError("The line is nested too deeply to be a drawing.") from None
    except ValueError as error:
        cause = getattr(error, "msg", error)
        raise InputError(f"The line is not JSON ({cause}). Each holds one whole drawing.") from None
    fields = row if isinstance(row, dict) else {"drawing": row}
    drawing, word = fields.get("drawing"), fields.get("word")
    if not isinstance(drawing, list):
        raise InputError('The line has no "drawing": [[xs, ys], ...].')
    return Row(_without_times(drawing), None if word is None else str(word))


def _without_times(drawing: list[Any]) -> list[Any]:
    """A raw row's clock starts at 0. Anywhere else, its short strokes could be three points."""
    match drawing:
        case [[list(), list(), [0, *_]], *_] if all(
            isinstance(stroke, list) and len(stroke) == 3 for stroke in drawing
        ):
            return [stroke[:2] for stroke in drawing]
    return drawing
