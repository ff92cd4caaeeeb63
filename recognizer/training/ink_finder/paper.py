"""Made-up paper: its colour and grain, its blemishes, and all that is printed on it."""

from functools import cache
from string import ascii_letters

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from recognizer.training.ink_finder.chance import Shape, axes, between, clouds, pastel, tinted
from recognizer.training.ink_finder.pages import Page

_PRINT_TINTS = np.array([(1, 0.65, 0.2), (1, 1, 1), (1, 0.9, 0.7), (0.9, 0.4, 0.8), (0.2, 1, 0.9)])
_PRINT_TINT_SHARES = (0.22, 0.45, 0.23, 0.05, 0.05)
_TYPE_SIZE, _TYPE_LINES = 16, 60


def paper_of(page: Page, pen_strength: float, random: Generator, flawless: bool) -> np.ndarray:
    """Return the page without its writing. ``flawless`` paper is that of a scan or a screen."""
    shape = (page.ink.shape[0], page.ink.shape[1])
    colour = random.uniform(0.7, 1) * (1 - random.uniform(0, 0.06, 3))
    if flawless and random.random() < 0.7:
        colour = np.ones(3)
    elif random.random() < 0.4:
        colour *= (1, 0.94, random.uniform(0.5, 0.9)) if random.random() < 0.5 else pastel(random)
    blemishes = 0 * page.ink if flawless else _blemishes(page, shape, pen_strength, random)
    paper = tinted(1 - blemishes, colour)

    printed = []
    if page.boxes is not None:
        printed.append(page.boxes * random.uniform(0.25, 1.1))
    if random.random() < (0.6 if page.boxes is None else 0.1):
        darkest = 1.05 * pen_strength if random.random() < 0.3 else 0.7 * pen_strength
        printed.append(_rules(page, shape, random) * random.uniform(0.05, max(darkest, 0.35)))
    elif random.random() < 0.15:
        printed.append(_guilloche(shape, random) * random.uniform(0.1, 0.5) * pen_strength)
    if page.size > 20 and random.random() < (0.08 if page.boxes is None else 0.3):
        printed.append(_small_print(page, shape, random) * random.uniform(0.4, 1))
    for cover in printed:
        tint = _PRINT_TINTS[random.choice(len(_PRINT_TINTS), p=_PRINT_TINT_SHARES)]
        paper *= 1 - tinted(cover.clip(0, 0.95), tint * random.uniform(0.9, 1, 3))
    return paper


def _blemishes(page: Page, shape: Shape, pen_strength: float, random: Generator) -> np.ndarray:
    marks = between(random, 0.01, 0.1) * clouds(shape, between(random, 1, 6), random)
    if random.random() < 0.25:  # fibres or crumples, lit from the side
        relief = clouds(shape, between(random, 1.5, 25), random, between(random, 0.5, 2))
        if random.random() < 0.5:
            relief = abs(relief - 0.5)
        slope = cv2.Sobel(relief, -1, *random.permutation(2).tolist())
        marks += slope * float(random.uniform(0.02, 0.12) * pen_strength / slope.std())
    for _ in range(random.poisson(1.2)):  # specks, and at times a stain or a punched hole
        radius = int(between(random, 4, 12) if random.random() < 0.1 else random.random() * 1.8)
        at = random.integers(0, shape[::-1]).tolist()
        cv2.circle(marks, at, radius, between(random, 0.08, 0.8), -1)
    if random.random() < 0.12:  # a fold
        depth, _ = axes(shape, random.uniform(0, np.pi), random)
        fold = np.exp(-abs(depth) / np.where(depth > 0, between(random, 1, 20), 0.7))
        marks += random.uniform(0.03, 0.25) * fold.astype(np.float32)
    if random.random() < 0.12:  # what shows through from the back, or was wiped off a whiteboard
        ghost = np.roll(page.laid[:, ::-1], random.integers(0, shape).tolist(), (0, 1))
        blurred = cv2.GaussianBlur(ghost, (0, 0), between(random, 0.5, 2.5))
        marks += random.uniform(0.05, 0.22) * pen_strength * blurred
    return marks


def _rules(page: Page, shape: Shape, random: Generator) -> np.ndarray:
    """Lines, squares or dots. Half of the time the writing follows them."""
    if random.random() < 0.5:
        spacing = max(page.size * between(random, 0.35, 2.2), 4)
        offset = random.choice([0, 0.5 * page.size, 0.5 * spacing])
        origin = page.origin + offset * (1 + 1j) * np.exp(1j * page.angle)
        down, across = axes(shape, page.angle + random.normal(0, 0.015), random, origin)
    else:
        spacing = between(random, 4, 110)
        angle = random.normal(0, 0.1) if random.random() < 0.85 else random.uniform(0, np.pi)
        down, across = axes(shape, angle, random)
    width = page.pen * between(random, 0.5, 1.5) if random.random() < 0.5 else 0
    width = min(width or between(random, 0.5, 3), max(spacing / 8, 0.7))

    def lines(position: np.ndarray, other: np.ndarray, spacing: float) -> np.ndarray:
        bend, fan = random.normal(0, [2e-4, 4e-4]).tolist()
        bent = position + other * (bend * other + fan * position)
        distance = abs(bent - spacing * np.rint(bent / spacing))
        return (width / 2 + 0.5 - distance).clip(0, min(width + 0.2, 1))

    if random.random() < 0.25:
        down, across = across, down
    cover, style = lines(down, across, spacing), random.random()
    if style < 0.38:
        cover = np.maximum(cover, lines(across, down, spacing))
    elif style < 0.43:
        cover = np.minimum(cover, lines(across, down, spacing))
    elif style < 0.5:  # dotted or dashed
        cover *= np.sin(across * (2 * np.pi / (width * random.uniform(2, 5) + 2))) > -0.2
    elif style < 0.62:  # a margin
        margin = lines(across + random.uniform(-60, 60), down, 400)
        cover = np.maximum(cover, random.uniform(1, 1.6) * margin)
    return cover * (1 - random.uniform(0, 0.6) * clouds(shape, between(random, 1.5, 50), random))


def _guilloche(shape: Shape, random: Generator) -> np.ndarray:
    """The fine wavy lines of a cheque."""
    down, _ = axes(shape, random.uniform(0, np.pi), random)
    down += random.uniform(3, 30) * clouds(shape, between(random, 20, 60), random)
    return (1 + np.sin(down * (2 * np.pi / between(random, 3, 8)))) / 2


def _small_print(page: Page, shape: Shape, random: Generator) -> np.ndarray:
    """A form's label, above or below the writing."""
    top = 2 * _TYPE_SIZE * random.integers(_TYPE_LINES)
    label = _type()[top : top + 2 * _TYPE_SIZE, : random.integers(30, 300)]
    zoom = min(page.size * random.uniform(0.15, 0.35), 14) / _TYPE_SIZE
    label = cv2.resize(label, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    turn = np.exp(1j * page.angle)
    beside = complex(random.uniform(-2, 0.5), random.choice([-1, 1]) * random.uniform(0.8, 1.6))
    at = page.origin + turn * (page.size * beside - 0.5j * len(label))
    view = np.array([[turn.real, -turn.imag, at.real], [turn.imag, turn.real, at.imag]])
    return cv2.warpAffine(label, view, shape[::-1])


@cache
def _type() -> np.ndarray:
    """Lines of printed nonsense."""
    random, font = np.random.default_rng(0), ImageFont.load_default(_TYPE_SIZE)
    sheet = Image.new("L", (300, 2 * _TYPE_SIZE * _TYPE_LINES))
    for line in range(_TYPE_LINES):
        text = "".join(random.choice(list(ascii_letters + "aeinorst:.      "), 40))
        ImageDraw.Draw(sheet).text((0, (2 * line + 0.4) * _TYPE_SIZE), text, 255, font)
    return np.asarray(sheet, np.float32) / 255
