"""Google's Quick, Draw! drawings, in the official binary layout."""

from pathlib import Path

import numpy as np

from recognizer.ink.strokes.drawings import Drawings, concatenated_ranges

CATEGORIES = tuple(Path(__file__).with_name("quickdraw_categories.txt").read_text().splitlines())

_HEADER_BYTES = 17  # u64 id, 2-byte country, u8 recognized, u32 time, u16 stroke count
_RECOGNIZED_BYTE = 10
_SPLIT_PERIOD = 25


def read_split(file: Path, name: str) -> Drawings:
    """Return a split's drawings, but for those that Google's game did not recognize.

    A drawing's position in its file decides its split, a rule that holds for any prefix of it.
    """
    data = file.read_bytes()
    drawings, _ = parse(data)
    part = np.minimum(np.arange(len(drawings)) % _SPLIT_PERIOD, 2)
    chosen = part == ("test", "validation", "train").index(name)
    return drawings.take(np.flatnonzero(chosen & _recognized(data, _record_bounds(drawings))))


def recognized_records(data: bytes) -> list[bytes]:
    """Return the record of each whole drawing that Google's game recognized."""
    bounds = _record_bounds(parse(data)[0])
    rows = np.flatnonzero(_recognized(data, bounds))
    return [data[start:end] for start, end in zip(bounds[rows], bounds[rows + 1], strict=True)]


def _record_bounds(drawings: Drawings) -> np.ndarray:
    strokes_before = np.searchsorted(np.flatnonzero(drawings.pen_down), drawings.bounds)
    return _HEADER_BYTES * np.arange(len(drawings) + 1) + 2 * (strokes_before + drawings.bounds)


def _recognized(data: bytes, bounds: np.ndarray) -> np.ndarray:
    return np.frombuffer(data, np.uint8)[bounds[:-1] + _RECOGNIZED_BYTE] == 1


def looks_right(data: bytes | bytearray) -> bool:
    """There are no published checksums, but no text has a 0 or 1 where "recognized" stands."""
    return len(data) > _HEADER_BYTES and data[_RECOGNIZED_BYTE] in (0, 1)


def parse(data: bytes, most: int | None = None) -> tuple[Drawings, int]:
    """Return the first whole drawings in ``data``, and how many bytes they take up."""
    offsets: list[int] = []
    strokes_before = [0]
    end = at = 0
    try:
        while len(strokes_before) - 1 != most:
            at += _HEADER_BYTES
            for _ in range(data[at - 2] | data[at - 1] << 8):
                offsets.append(at + 2)
                at += 2 + 2 * (data[at] | data[at + 1] << 8)
            if at > len(data):
                break
            strokes_before.append(len(offsets))
            end = at
    except IndexError:
        pass  # the data ends here, perhaps within a drawing

    raw = np.frombuffer(data, np.uint8)
    starts = np.array(offsets[: strokes_before[-1]], np.int64)
    lengths = raw[starts - 2] | raw[starts - 1].astype(np.int64) << 8
    xs = concatenated_ranges(starts, lengths)
    points = np.stack([raw[xs], raw[xs + np.repeat(lengths, lengths)]], axis=1)
    pen_down = xs == np.repeat(starts, lengths)
    return Drawings(points, pen_down, np.append(0, lengths.cumsum())[strokes_before]), end
