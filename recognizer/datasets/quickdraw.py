"""Google's Quick, Draw! drawings, in the official binary layout."""

from pathlib import Path

import numpy as np

from recognizer.ink.strokes.drawings import Drawings, concatenated_ranges

CATEGORIES = tuple(Path(__file__).with_name("quickdraw_categories.txt").read_text().splitlines())

_HEADER_BYTES = 17  # u64 id, 2-byte country, u8 recognized, u32 time, u16 stroke count
_RECOGNIZED_BYTE = 10
_SPLIT_PERIOD = 25


def read_split(file: Path, name: str) -> Drawings:
    """Choose by a drawing's position in its file, a rule that holds for any prefix of the file."""
    drawings, _ = parse(file.read_bytes())
    part = np.minimum(np.arange(len(drawings)) % _SPLIT_PERIOD, 2)
    return drawings.take(np.flatnonzero(part == ("test", "validation", "train").index(name)))


def recognized(data: bytes, most: int) -> np.ndarray:
    """Return whether Google's game recognized each of the first drawings."""
    drawings, _ = parse(data, most)
    points_before = drawings.bounds[:-1]
    strokes_before = np.searchsorted(np.flatnonzero(drawings.pen_down), points_before)
    starts = _HEADER_BYTES * np.arange(len(drawings)) + 2 * (strokes_before + points_before)
    return np.frombuffer(data, np.uint8)[starts + _RECOGNIZED_BYTE] == 1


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
