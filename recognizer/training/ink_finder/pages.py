"""Made-up pages: writing, and the printed boxes of a form, as maps of how much is covered."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from recognizer.ink.downsampling import pen_width, resized
from recognizer.training.ink_finder.chance import Shape, between
from recognizer.training.ink_finder.hand import Glyph, Hand

_FINENESS = 4  # strokes are drawn this much larger, to get soft edges
_FRACTION_BITS = 4
_FINEST_PEN, _BROADEST_PEN = 1.1, 15  # pixels
_SCANNED, _BLANK, _DOODLE, _ALONE, _IN_A_FORM = 0.13, 0.08, 0.1, 0.3, 0.22


@dataclass(frozen=True)
class Page:
    ink: np.ndarray  # where the writing is
    laid: np.ndarray  # how much the pen laid down there
    dots: list[complex]
    boxes: np.ndarray | None
    size: float  # a digit's height, in pixels
    pen: float
    origin: complex  # the middle of one symbol
    angle: float  # of the lines


def written_page(hand: Hand, shape: Shape, random: Generator) -> Page:
    """Return a doodle, one symbol, lines of symbols or nothing. They may run off the page."""
    if hand.scans and random.random() < _SCANNED:
        return _scanned_page(hand.scans[random.integers(len(hand.scans))], shape, random)
    kind = random.random()
    boxes: Glyph = []
    if kind < _DOODLE:
        size = between(random, 30, 1.1 * min(shape))
        glyphs, pen = [hand.doodle(random)], size * between(random, 0.008, 0.05)
    else:
        alone = kind < _DOODLE + _ALONE
        size = between(random, 18, 0.95 * shape[0]) if alone else between(random, 10, 60)
        size = min(size, 0.9 * shape[0])
        pen = size * between(random, 0.02, 0.2 if alone else 0.14)
        length = 1 if alone else int(np.clip(shape[1] / size * random.uniform(0.4, 1.4), 2, 9))
        count = 1 if alone or random.random() < 0.6 else int(np.clip(shape[0] / size / 2, 1, 4))
        texts = [hand.text(length, random) for _ in range(count)]
        lines = [[hand.glyph(character, random) for character in text] for text in texts]
        if random.random() < _IN_A_FORM:
            glyphs, boxes = _in_a_form(lines, random)
        else:
            glyphs = _in_lines(lines, pen / size, random)
    pen = float(np.clip(pen, _FINEST_PEN, _BROADEST_PEN))

    angle = random.normal(0, 0.07) * (random.random() < 0.8)
    if random.random() < 0.08:
        angle += random.choice([np.pi / 2, -np.pi / 2, random.uniform(-0.7, 0.7)])
    view = size * np.exp(1j * angle)
    origin = _somewhere(shape, size, random)
    slant = random.normal(0.04, 0.13)
    strokes = [origin + view * stroke for glyph in glyphs for stroke in _slanted(glyph, slant)]
    strokes *= random.random() > _BLANK
    dots = [stroke for stroke in strokes if abs(stroke - stroke[0]).max() < 0.1 * size]
    ink, laid = _inked(strokes, dots, shape, pen, random)
    printed = None
    if boxes:
        width = min(between(random, 0.7, 2 + 2 * pen), 0.16 * size)
        printed = _drawn([origin + view * line for line in boxes], shape, width)
    return Page(ink, laid, [dot[0] for dot in dots], printed, size, pen, origin, float(angle))


def _scanned_page(scan: np.ndarray, shape: Shape, random: Generator) -> Page:
    size = min(random.uniform(0.6, 1.5) * max(scan.shape), 0.95 * min(shape))
    digit, origin = resized(scan, int(size)), _somewhere(shape, size, random)
    left, top = np.rint(np.array([origin.real, origin.imag]) - np.array(digit.shape[::-1]) / 2)
    laid = cv2.warpAffine(digit, np.array([[1, 0, left], [0, 1, top]]), shape[::-1])
    return Page((1.6 * laid - 0.15).clip(0, 1), laid, [], None, size, pen_width(digit), origin, 0)


def _somewhere(shape: Shape, size: float, random: Generator) -> complex:
    free = np.maximum(np.array(shape[::-1]) - size, 0.2 * size)
    return complex(*(np.array(shape[::-1]) / 2 + random.uniform(-0.45, 0.45, 2) * free))


def _slanted(glyph: Glyph, slant: float) -> Glyph:
    middle = glyph[0].imag.mean()
    return [stroke - slant * (stroke.imag - middle) for stroke in glyph]


def _in_lines(lines: list[list[Glyph]], pen: float, random: Generator) -> list[Glyph]:
    gap, leading = between(random, 0.05, 1.2) + pen, random.uniform(1.4, 2.6)
    placed = []
    for row, line in enumerate(lines, start=-(len(lines) // 2)):
        scales = np.exp(random.normal(0, 0.1, len(line)))
        widths = scales * [np.ptp(np.concatenate(glyph).real) for glyph in line]
        middles = np.cumsum(widths + gap * random.uniform(0.5, 1.5, len(line))) - widths / 2
        places = (
            middles - middles[len(line) // 2] + 1j * random.normal(row * leading, 0.06, len(line))
        )
        for glyph, scale, place in zip(line, scales, places, strict=True):
            placed.append([scale * stroke + place for stroke in glyph])
    return placed


def _in_a_form(lines: list[list[Glyph]], random: Generator) -> tuple[list[Glyph], Glyph]:
    """Return the glyphs in their cells, and the lines of boxes, a table, a comb or one field."""
    height = between(random, 1.1, 2.3)
    width = height * random.uniform(0.7, 1.15)
    style = random.choice(["boxes", "table", "comb", "field"], p=[0.35, 0.35, 0.17, 0.13])
    pitch = width * (random.uniform(1.08, 1.4) if style == "boxes" else 1)
    leading = height * (1 if style == "table" else random.uniform(1.1, 1.6))
    before, after = random.integers(3, size=2) * (random.random() < 0.6)
    tooth = height * random.choice([random.uniform(0.2, 0.5), 1])
    outline = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j, -1 - 1j]) / 2
    placed, printed = [], []
    for row, line in enumerate(lines, start=-(len(lines) // 2)):
        columns = np.arange(-before, len(line) + after) - len(line) // 2
        cells = columns * pitch + 1j * row * leading
        for glyph, cell in zip(line, cells[before:], strict=False):
            place = cell + complex(*random.normal(0, 0.08 * height, 2))
            placed.append([stroke + place for stroke in glyph])
        if style == "field":
            whole = outline.real * pitch * len(cells) + 1j * outline.imag * height
            printed.append(cells.mean() + whole)
        elif style == "comb":
            teeth = outline.real * width + 1j * (height / 2 + (outline.imag - 0.5) * tooth)
            printed += [cell + teeth[1:] for cell in cells]
        else:
            printed += [cell + outline.real * width + 1j * outline.imag * height for cell in cells]
    return placed, printed


def _inked(
    strokes: Glyph, dots: Glyph, shape: Shape, pen: float, random: Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Return where the writing is, and how much ink lies there."""
    style = random.random()
    if style < 0.12 and pen > 2.5:  # gone over several times with a finer pen
        finer = max(pen * random.uniform(0.25, 0.6), 1)
        passes = [
            _drawn([_strayed(stroke, pen / 3.5, random) for stroke in strokes], shape, finer)
            for _ in range(random.integers(3, 6))
        ]
        laid = 1 - np.prod(1 - random.uniform(0.55, 1) * np.array(passes), axis=0)
        return np.maximum(_drawn(strokes, shape, 0.8 * pen), (1.4 * laid).clip(0, 1)), laid
    if style > 0.88:  # a chisel tip
        tip = 0.35 * pen * np.exp(1j * random.uniform(0, np.pi))
        strokes = [stroke + side * tip for stroke in strokes for side in (-1, 0, 1)]
        pen = max(0.6 * pen, _FINEST_PEN)
    laid = _drawn(strokes, shape, pen)
    if dots:
        laid = np.maximum(laid, _drawn(dots, shape, pen * between(random, 0.9, 1.7)))
    # A hairline that falls between two pixels is ink in both.
    return (laid * max(2.2 / pen, 1)).clip(0, 1), laid


def _strayed(stroke: np.ndarray, reach: float, random: Generator) -> np.ndarray:
    drift = random.normal(0, reach, (4, 2)) @ [1, 1j]
    return stroke + np.interp(np.linspace(0, 3, len(stroke)), range(4), drift)


def _drawn(strokes: Glyph, shape: Shape, pen: float) -> np.ndarray:
    large = np.zeros((shape[0] * _FINENESS, shape[1] * _FINENESS), np.uint8)
    scale = _FINENESS * 2**_FRACTION_BITS
    # Each stroke repeats its last point, because OpenCV draws nothing for a single one.
    lines = [(np.append(s, s[-1]) * scale).view(float).astype(np.int32) for s in strokes]
    width = max(round(pen * _FINENESS) - 1, 1)
    cv2.polylines(large, [xy.reshape(-1, 2) for xy in lines], False, 255, width, 8, _FRACTION_BITS)
    return cv2.resize(large, shape[::-1], interpolation=cv2.INTER_AREA).astype(np.float32) / 255
