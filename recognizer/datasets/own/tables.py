"""MNIST-style CSV: a row per picture, with a label column and a column per pixel."""

import csv
import io
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from operator import itemgetter

import charset_normalizer
import numpy as np

from recognizer.datasets.own import table_layout as layout
from recognizer.datasets.own.files import File
from recognizer.datasets.own.samples import Found, Sample, with_parts
from recognizer.errors import DataError

MAX_BYTES = 3_000_000_000  # room for a million rows of 28 x 28 pixels
MAX_ROW_LENGTH = 10_000_000  # characters; 512 x 512 pixels written in full are 6.5 million
_OPENING = 50  # the lines that the layout is judged by
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]  # what spreadsheets save

Row = tuple[int, list[str]]
"""A row's number, as a spreadsheet shows it, and its cells."""


def is_table(file: File, alone: bool) -> bool:
    """A .txt among other files is a read-me."""
    return file.suffix in (".csv", ".tsv") or (alone and file.suffix == ".txt")


def read_tables(files: Sequence[File], label_column: str | None) -> Found:
    """Among several tables, those without labelled pixels are passed over, as Kaggle's test.csv."""
    read, notes = {}, []
    for file in files:
        text = _text(file)
        try:
            read[file] = _read(text, label_column)
        except layout.NotPixels as error:
            notes.append(f"{file.name}: {error}")
        except DataError as error:
            raise DataError(f"{file.name}: {error}") from None
    if not read:
        raise DataError(notes[0])
    samples = [
        Sample(label, partial(np.asarray, picture), f"{file.name}, row {row}", part)
        for file, part in with_parts(list(read))
        for row, label, picture in read[file]
    ]
    return Found(samples, [f"Passed over {note}" for note in notes])


def _text(file: File) -> io.TextIOWrapper:
    # A table is mostly digits and separators, which the default threshold takes for noise.
    match = charset_normalizer.from_bytes(
        file.read(MAX_BYTES), cp_isolation=_ENCODINGS, threshold=math.inf
    ).best()
    if match is None:
        raise DataError(f"{file.name} is not text in a known encoding. Save it as CSV UTF-8.")
    return io.TextIOWrapper(io.BytesIO(match.output()), "utf-8-sig", newline="")


def _read(text: io.TextIOWrapper, wanted: str | None) -> list[tuple[int, str, np.ndarray]]:
    header, width, rows = _table(text)
    inner, outer = layout.pixel_and_other_columns(header, width)
    numbers, values, pixel_cells = [], [], itemgetter(*inner)
    others: dict[int, list[str]] = {column: [] for column in outer}
    for number, cells in rows:
        if len(cells) != width:
            raise DataError(f"Row {number} ends at column {len(cells)}; the others have {width}.")
        numbers.append(number)
        values.append(_pixels(pixel_cells(cells), number, inner))
        for column, kept in others.items():
            kept.append(cells[column].strip())
    if not numbers:
        raise DataError("There is no row below the header.")

    pixels = np.stack(values)
    column = layout.label_column(others, header, pixels, wanted)
    labels = others.pop(column)
    if "" in labels:
        raise DataError(f"Row {numbers[labels.index('')]} has no label.")
    if math.isqrt(pixels.shape[1]) ** 2 != pixels.shape[1]:  # the other end is a corner pixel
        [(end, cells)] = others.items()
        corner = [
            _pixels([cell], number, [end]) for cell, number in zip(cells, numbers, strict=True)
        ]
        pixels = np.hstack([pixels, corner] if end else [corner, pixels])
    side = math.isqrt(pixels.shape[1])
    pictures = _as_bytes(pixels, numbers).reshape(-1, side, side)
    return list(zip(numbers, map(_plain, labels), pictures, strict=True))


def _table(text: io.TextIOWrapper) -> tuple[list[str] | None, int, Iterator[Row]]:
    """Return the header, the number of columns and the rows, without titles or empty margins."""
    lines = iter(partial(text.readline, MAX_ROW_LENGTH), "")
    first_lines = list(islice(lines, _OPENING))
    rows = _rows(chain(first_lines, lines), layout.separator_of(first_lines))
    opening = list(islice(rows, _OPENING))
    while opening and _is_title(opening[0][1]):
        del opening[0]
    if not opening:
        raise layout.NotPixels("It has no row of pixels.")
    margin = min(next(at for at, cell in enumerate(cells) if cell) for _, cells in opening)
    [(width, _)] = Counter(len(cells) for _, cells in opening).most_common(1)
    top = opening[0][1] if layout.is_header(opening[0][1][margin:]) else None
    if top and len(top) != width:
        raise DataError(f"The header has {len(top)} columns; the rows below it have {width}.")
    body = (
        (number, cells[margin:])
        for number, cells in chain(opening, rows)
        if cells != top  # joined files repeat their header
    )
    return top and [name.strip() for name in top[margin:]], width - margin, body


def _rows(lines: Iterator[str], separator: str) -> Iterator[Row]:
    number = 0
    try:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        for number, cells in enumerate(reader, start=1):
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                yield number, cells
    except csv.Error as error:
        raise DataError(f"Row {number + 1} is not valid CSV: {error}.") from None


def _is_title(cells: list[str]) -> bool:
    """A few numbers are no title, but a row that was cut off."""
    filled = list(filter(None, cells))
    numbers = sum(not math.isnan(layout.number(cell)) for cell in filled)
    return len(filled) < layout.LEAST_PIXELS and numbers < 3


def _pixels(cells: Sequence[str], row: int, columns: list[int]) -> np.ndarray:
    try:
        values = np.fromiter(map(float, cells), float, len(cells))
    except ValueError:
        values = np.array([layout.number(cell) for cell in cells])
    is_number = np.abs(values) < 1e9
    if not is_number.all():
        at = int(is_number.argmin())
        cause = f"{cells[at][:30]!r} is no pixel value" if cells[at] else "the cell is empty"
        raise DataError(f"Row {row}, column {columns[at] + 1}: {cause}.")
    narrow = values.astype(np.uint8)
    return narrow if (narrow == values).all() else values.astype(np.float32)


def _as_bytes(pixels: np.ndarray, numbers: list[int]) -> np.ndarray:
    """Most rows show which scale is in use; a row outside it is a mistake."""
    lows, highs = pixels.min(axis=1), pixels.max(axis=1)
    low, high = (0, 255) if np.median(highs) > 1 else (-1 if np.median(lows) < 0 else 0, 1)
    if len(outside := np.flatnonzero((lows < low) | (highs > high))):
        row = outside[0]
        value = lows[row] if lows[row] < low else highs[row]
        raise DataError(f"Row {numbers[row]} has the pixel value {value:g}, not {low} to {high}.")
    if 1 < highs.max() <= 16:  # as in scikit-learn's digits; far too faint to pass for ink
        high = highs.max()
    if (low, high) == (0, 255) and pixels.dtype == np.uint8:
        return pixels
    return np.rint((pixels.astype(np.float32) - low) * (255 / (high - low))).astype(np.uint8)


def _plain(label: str) -> str:
    """NumPy and spreadsheets write the label 7 as 7.0, 7,00 or 7.0e+00."""
    is_whole = (
        re.fullmatch(r"\d+([.,]\d+|([.,]\d+)?[eE]\+\d\d)", label)
        and layout.number(label).is_integer()
    )
    return str(int(layout.number(label))) if is_whole else label
