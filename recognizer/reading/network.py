"""Show ink to the line network, which says what it spells, whose each bit is, and its kind."""

import io
import json
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from recognizer.locations import TRAINED
from recognizer.reading.alphabets import ALPHABETS, KINDS
from recognizer.reading.page import Page
from recognizer.reading.strip import FRAME
from recognizer.runtime import session_of
from recognizer.stored import read_checked, reading

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

FOLDER = TRAINED / "lines"
FILE, TRIGRAMS, RECORD = "lines.onnx", "trigrams.npy", "lines.json"


@dataclass(frozen=True)
class Glance:
    """What the network makes of some ink, taken as one line."""

    rows: np.ndarray  # of the page's points
    kinds: dict[str, float]  # the probability of each
    frames: dict[str, np.ndarray]  # by alphabet: probabilities shaped (frames, symbols)
    centres: np.ndarray  # for each point, the frame at the centre of its symbol
    strays: np.ndarray  # for each point, whether it belongs to no symbol


def glance(page: Page, rows: np.ndarray, stretch: float = 1.0) -> Glance:
    strip = page.strip(rows, stretch)
    outputs = _network().run([*ALPHABETS, "kind", "owners"], {"strips": strip.image[None]})
    *frames, kinds, owners = (output[0] for output in outputs)
    places = strip.place(page.points[rows])
    columns, heights = (places // FRAME).astype(np.int64).T
    ways, strays = owners[heights, columns].T
    return Glance(
        rows,
        dict(zip(KINDS, np.exp(kinds).tolist(), strict=True)),
        dict(zip(ALPHABETS, map(np.exp, frames), strict=True)),
        (places[:, 0] + ways) / FRAME - 0.5,
        strays > 0,
    )


@cache
def _network() -> "InferenceSession":
    return session_of(_stored(FILE))


@cache
def trigrams() -> np.ndarray:
    """Return the log probability of each letter after each two."""
    return np.load(io.BytesIO(_stored(TRIGRAMS))).astype(np.float64)


def _stored(name: str) -> bytes:
    with reading(FOLDER / RECORD):
        record = json.loads((FOLDER / RECORD).read_bytes())
        return read_checked(FOLDER / name, record["sha256"][name])
