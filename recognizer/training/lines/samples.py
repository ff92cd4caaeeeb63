"""Made-up strips of every kind, with all that the line network is to say of them."""

import string
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from recognizer.datasets import habits, made_up
from recognizer.ink.downsampling import pen_width
from recognizer.reading.alphabets import ALPHABETS, DIGITS, KINDS, SCRIPT_OF, UNKNOWN
from recognizer.reading.strip import Strip, drawn_strip, pictured_strip
from recognizer.training.lines.composing import STRAY, Line, distorted, with_stray_ink, written
from recognizer.training.lines.glyphs import Glyphs
from recognizer.training.lines.texts import number_text, one_of, word_text

SHARES = {
    "digit": 0.12,
    "letter": 0.13,
    "number": 0.29,
    "word": 0.18,
    "doodle": 0.21,
    "other": 0.07,
}
PROBES = 48  # points of a strip at which the ink's owner is checked
_BY_PEN = 0.58
_PICTURE_HEIGHT = 60
_FRACTION_BITS = 3

_MIRRORED, _UPSIDE_DOWN = np.diag([-1, 1]), np.diag([-1, -1])
_SIDEWAYS = np.array([[0, 1], [-1, 0]])


@dataclass(frozen=True)
class Sample:
    image: np.ndarray
    kind: str
    text: str  # in the kind's alphabet; empty for a doodle and for "other"
    centres: np.ndarray  # the x of each symbol in the image
    probes: np.ndarray  # (x, y) of some of the ink
    owners: np.ndarray  # each probe's symbol, or STRAY


def sample(glyphs: Glyphs, random: Generator) -> Sample:
    kind = KINDS[np.cumsum([SHARES[kind] for kind in KINDS]).searchsorted(0.999 * random.random())]
    by_pen = random.random() < (0.25 if kind == "other" else _BY_PEN)
    text = ""
    if kind == "doodle":
        line = _doodle(glyphs, random)
    elif kind == "other":
        line = _other(glyphs, by_pen, random)
    else:
        text = _text(kind, random)
        line = written(text, glyphs, by_pen, random)
        if kind != "letter" and random.random() < (0.025 if by_pen else 0.1):
            line = with_stray_ink(line, by_pen, random)
        line = distorted(line, random)
        text = _spelled(text, ALPHABETS[SCRIPT_OF[kind]])

    if by_pen:
        strip = drawn_strip(line.points, line.pen_down)
    else:
        line, strip = _pictured(line, 0.06 if kind == "doodle" else 0.14, random)
    placed = strip.place(line.points)
    spans = (placed[line.owners == place, 0] for place in range(len(text)))
    centres = np.array([(xs.min() + xs.max()) / 2 for xs in spans])
    rows = random.integers(len(placed), size=PROBES)
    return Sample(strip.image, kind, text, centres, placed[rows], line.owners[rows])


def _text(kind: str, random: Generator) -> str:
    if kind == "digit":
        return one_of(DIGITS, random)
    if kind == "letter":
        return one_of(string.ascii_letters + string.ascii_uppercase, random)
    return number_text(random) if kind == "number" else word_text(random)


def _spelled(text: str, alphabet: str) -> str:
    plain = text.upper().replace("*", "×").replace("·", "×")
    return "".join(symbol if symbol in alphabet else UNKNOWN for symbol in plain)


def _doodle(glyphs: Glyphs, random: Generator) -> Line:
    strokes = glyphs.doodles[int(random.integers(len(glyphs.doodles)))]
    line = Line.of(habits.unit(strokes), [STRAY] * len(strokes))
    mirrored = (-1, 1) if random.random() < 0.15 else (1, 1)
    return line.moved(habits.warped(line.points, random, 0.6) * mirrored)


def _other(glyphs: Glyphs, by_pen: bool, random: Generator) -> Line:
    form = random.random()
    if form < 0.1:
        strokes = [stroke.T for stroke in made_up.scribble(random)]
        return Line.of(strokes, [STRAY] * len(strokes))
    if form < 0.35:
        return _stacked(glyphs, by_pen, random)
    # Each turn leaves some symbols looking like good ones, and those teach nothing.
    turn, harmless = one_of(
        [(_MIRRORED, "018+-=×*÷.·"), (_UPSIDE_DOWN, "01689+-=×*÷/()·")] * 2
        + [(_SIDEWAYS, "0"), (-_SIDEWAYS, "0")],
        random,
    )
    longest = one_of((1, 1, 2, 3, 5), random) if harmless == "0" else one_of((1, 3, 6, 12), random)
    while not (text := number_text(random)[:longest]).strip(harmless) or text in "()/.,-":
        pass
    line = distorted(written(text, glyphs, by_pen, random), random)
    return line.moved(line.points @ turn)


def _stacked(glyphs: Glyphs, by_pen: bool, random: Generator) -> Line:
    say, longest = one_of((number_text, number_text, word_text), random), random.integers(1, 8)
    pitch = random.uniform(1.15, 2.2)
    stack = written(say(random)[:longest], glyphs, by_pen, random)
    for row in range(1, one_of((2, 2, 2, 3, 4, 6), random)):
        line = written(say(random)[:longest], glyphs, by_pen, random)
        stack = stack.plus(line.moved(np.add(line.points, (random.normal(0, 0.3), row * pitch))))
    return distorted(stack, random)


def _pictured(line: Line, boldest: float, random: Generator) -> tuple[Line, Strip]:
    """Return the line in the pixels of an ink map such as a photo gives, and that map's strip."""
    extent = np.ptp(line.points, axis=0)
    scale = _PICTURE_HEIGHT / max(extent[1], extent[0] / 16, 1e-3)
    pen = max(round(min(scale, _PICTURE_HEIGHT) * 0.02 * (boldest / 0.02) ** random.random()), 1)
    line = line.moved((line.points - line.points.min(axis=0)) * scale + pen + 2)
    ink = np.zeros((extent[::-1] * scale).astype(int) + 2 * pen + 6, np.uint8)
    corners = np.rint(line.points * 2**_FRACTION_BITS).astype(np.int32)
    for stroke in np.split(corners, np.flatnonzero(line.pen_down)[1:]):
        is_dot = np.ptp(stroke) == 0 or len(stroke) < 3
        cv2.polylines(ink, [stroke], is_dot, 255, pen + (is_dot and pen < 3), shift=_FRACTION_BITS)
    if not ink.any():
        ink[tuple(line.points[0, ::-1].astype(int))] = 255
    darkness = ink.astype(np.float32) / 255
    if random.random() < 0.5:  # a pen that skips, or ink that was only partly found
        grains = random.random(np.array(ink.shape) // random.integers(3, 12) + 2, np.float32)
        fading = cv2.resize(grains, ink.shape[::-1]) * random.uniform(0.3, 1.5)
        darkness *= (1.4 - fading - 2 * np.maximum(fading - 1, 0)).clip(1e-3, 1)
    pixels = cv2.findNonZero(ink).reshape(-1, 2)
    amounts = darkness[ink > 0]
    return line, pictured_strip(pixels.astype(float), amounts, pen_width(darkness))
