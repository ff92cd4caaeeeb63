"""Turn a page of ink into a photo: its paper, pen, surroundings, light and camera.

The ranges are wider than life, so that real photos fall inside them. Colours are RGB from 0 to 1.
"""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator
from sklearn.datasets import load_sample_images

from recognizer.training.ink_finder.pages import Shape, between

_RULE_TINTS = np.array([(1, 0.65, 0.2), (1, 1, 1), (1, 0.9, 0.7), (0.9, 0.4, 0.8), (0.2, 1, 0.9)])
_PEN_TINTS = np.array([(1, 1, 1), (1, 1, 0.95), (1, 0.9, 0.4), (0.2, 1, 0.95), (1, 0.55, 0.8)])
_SKIN, _WOOD = np.array([(0.9, 0.68, 0.58), (0.9, 0.58, 0.33)])


def photographed(ink: np.ndarray, random: Generator) -> tuple[np.ndarray, np.ndarray]:
    """Return an 8-bit RGB photo, and the ink that can be seen in it."""
    shape = (ink.shape[0], ink.shape[1])
    strength = random.uniform(0.2, 0.45) if random.random() < 0.35 else random.uniform(0.45, 0.97)
    scene = _paper(shape, strength, random) * (1 - _pen(ink, strength, random))
    if random.random() < 0.06:  # chalk, or a dark theme
        scene = 1 - scene * random.uniform(0.65, 0.95, 3)
    for chance, outline in ((0.35, _beyond_the_sheet), (0.12, _thing_from_the_edge)):
        if random.random() < chance:
            cover = outline(shape, random)
            if random.random() < 0.5:
                cast = cv2.GaussianBlur(cover, (0, 0), between(random, 0.8, 5))
                scene *= 1 - random.uniform(0, 0.8) * cast[..., None]
            scene += cover[..., None] * (_surface(shape, random) - scene)
            ink = ink * (1 - cover)
    return _exposed(scene * _light(shape, random), strength, random), ink


def _noise(shape: Shape, across: float, down: float, random: Generator) -> np.ndarray:
    """Smooth noise from about 0 to 1, with grains of the given size."""
    grains = random.random((int(shape[0] / down) + 2, int(shape[1] / across) + 2), np.float32)
    return cv2.resize(grains, shape[::-1], interpolation=cv2.INTER_CUBIC)


def _axes(shape: Shape, angle: float, random: Generator) -> tuple[np.ndarray, np.ndarray]:
    """Turned coordinates about a random point."""
    rows, columns = (
        np.arange(side, dtype=np.float32) - side * random.uniform(0.1, 0.9) for side in shape
    )
    cos, sin = float(np.cos(angle)), float(np.sin(angle))
    return rows[:, None] * cos + columns * sin, columns * cos - rows[:, None] * sin


def _tinted(amount: np.ndarray, tint: np.ndarray) -> np.ndarray:
    return cv2.merge([amount * share for share in tint.tolist()])


def _pen(ink: np.ndarray, strength: float, random: Generator) -> np.ndarray:
    """The share of each colour of light that the writing takes away."""
    shape = (ink.shape[0], ink.shape[1])
    is_pencil = random.random() < (0.7 if strength < 0.45 else 0.15)
    tint = _PEN_TINTS[random.integers(2 if is_pencil else len(_PEN_TINTS))]
    if not is_pencil and random.random() < 0.2:
        tint = random.permutation([1, *random.random(2)])
    reach, grain = between(random, 6, 40), between(random, 1, 3)
    ink = ink * (1 - random.uniform(0, 0.5) * _noise(shape, reach, reach, random))
    ink *= 1 - random.uniform(0, 0.6 if is_pencil else 0.25) * _noise(shape, grain, grain, random)
    return _tinted(strength * ink, tint).clip(0, 1)


def _paper(shape: Shape, pen_strength: float, random: Generator) -> np.ndarray:
    colour = random.uniform(0.7, 1) * (1 - random.uniform(0, 0.06, 3))
    if random.random() < 0.4:
        colour *= (1, 0.94, random.uniform(0.5, 0.9)) if random.random() < 0.6 else _pastel(random)
    grain = between(random, 1, 6)
    marks = between(random, 0.01, 0.1) * _noise(shape, grain, grain, random)
    for _ in range(random.poisson(2.5)):  # specks, and at times a stain or a punched hole
        radius = int(between(random, 4, 12) if random.random() < 0.06 else random.random() * 2.2)
        at = random.integers(0, shape[::-1]).tolist()
        cv2.circle(marks, at, radius, random.uniform(0.1, 0.85), -1)
    if random.random() < 0.12:  # a fold
        depth, _ = _axes(shape, random.uniform(0, np.pi), random)
        fold = np.exp(-abs(depth) / np.where(depth > 0, between(random, 1, 20), 0.7))
        marks += random.uniform(0.03, 0.2) * fold.astype(np.float32)
    paper = _tinted(1 - marks, colour)
    if random.random() < 0.62:
        darkness = random.uniform(0.05, max(0.55, 0.8 * pen_strength))
        tint = _RULE_TINTS[random.choice(len(_RULE_TINTS), p=[0.3, 0.3, 0.3, 0.05, 0.05])]
        paper *= 1 - _tinted(darkness * _rules(shape, random), tint * random.uniform(0.9, 1, 3))
    return paper


def _pastel(random: Generator) -> np.ndarray:
    return random.uniform(0.6, 1, 3)


def _rules(shape: Shape, random: Generator) -> np.ndarray:
    angle = random.choice([0, random.normal(0, 0.12), random.uniform(0, np.pi)], p=[0.1, 0.8, 0.1])
    spacing = between(random, 7, 150)
    width = min(between(random, 0.6, 4.5), spacing / 10)

    def lines(position: np.ndarray, other: np.ndarray, spacing: float) -> np.ndarray:
        bent = position + other * (random.normal(0, 2e-4) * other + random.normal(0, 0.015))
        distance = abs(bent - spacing * np.rint(bent / spacing))
        return (width / 2 + 0.5 - distance).clip(0, min(width + 0.2, 1))

    down, across = _axes(shape, angle, random)
    level, style = lines(down, across, spacing), random.random()
    if style < 0.35:
        return level
    if style < 0.42:  # a margin
        return np.maximum(level, lines(across, down, 400))
    upright = lines(across, down, spacing)
    return np.minimum(level, upright) if style < 0.47 else np.maximum(level, upright)


def _beyond_the_sheet(shape: Shape, random: Generator) -> np.ndarray:
    size = np.array(shape[::-1])
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * random.uniform(0.25, 0.7, 2)
    angle = random.normal(0, 0.2)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    middle = random.normal(0.5, random.choice([0.12, 0.6]), 2) + random.normal(0, 0.02, (4, 2))
    outline = np.rint(16 * (corners @ turn + middle) * size).astype(np.int32)
    beyond = cv2.fillConvexPoly(np.full(shape, 255, np.uint8), outline, 0, cv2.LINE_AA, 4)
    return beyond.astype(np.float32) / 255


def _thing_from_the_edge(shape: Shape, random: Generator) -> np.ndarray:
    """A finger, a pen or the rings of a binding."""
    size = np.array(shape[::-1])
    tip = random.uniform(0.15, 0.85, 2) * size
    outwards = (tip - size / 2) * 20
    thing = np.zeros(shape, np.uint8)
    if random.random() < 0.75:
        start, end = (np.rint(end).astype(int).tolist() for end in (tip, tip + outwards))
        cv2.line(thing, start, end, 255, int(between(random, 6, 40)), cv2.LINE_AA)
    else:
        gap, length, width = random.integers((8, 8, 2), (24, 22, 6)).tolist()
        for row in range(0, shape[0], gap):
            cv2.line(thing, (0, row + 3), (length, row), 255, width, cv2.LINE_AA)
    return thing.astype(np.float32) / 255


def _surface(shape: Shape, random: Generator) -> np.ndarray:
    """Wood, cloth, skin, a piece of a real scene, or a clutter of things."""
    side, turn = 3 * max(shape) // 2, random.uniform(0, 360) * (random.random() < 0.7)
    if random.random() < 0.25:
        source = _real_scenes()[random.integers(2)][..., random.permutation(3)]
        middle, zoom = random.uniform(100, 330, 2), between(random, 0.5, 3)
    else:
        source, middle, zoom = _material((side, side), random), np.full(2, side / 2), 1
    view = cv2.getRotationMatrix2D(middle.tolist(), turn, zoom)
    view[:, 2] += np.array(shape[::-1]) / 2 - middle
    surface = cv2.warpAffine(source, view, shape[::-1], borderMode=cv2.BORDER_REFLECT)
    for _ in range(random.integers(8) * (random.random() < 0.35)):
        centre, size = random.random(2) * shape[::-1], random.uniform(4, 120, 2)
        box = (centre.tolist(), size.tolist(), random.uniform(0, 90))
        colour = (random.random() * _pastel(random)).tolist()
        if random.random() < 0.5:
            cv2.fillConvexPoly(surface, cv2.boxPoints(box).astype(np.int32), colour)
        else:
            cv2.ellipse(surface, box, colour, -1)
    return surface


@cache
def _real_scenes() -> list[np.ndarray]:
    return [image.astype(np.float32) / 255 for image in load_sample_images().images]


def _material(shape: Shape, random: Generator) -> np.ndarray:
    colour = (_SKIN, _WOOD, np.ones(3), random.random(3))[random.integers(4)]
    grain, stretch = between(random, 1, 6), between(random, 1, 30)
    fine, coarse = (_noise(shape, size * stretch, size, random) for size in (grain, 3 * grain))
    pattern = (fine + coarse) / 2
    if random.random() < 0.4:  # veins, weave or scratches, dark or pale
        veins = np.exp(-abs(pattern - random.uniform(0.3, 0.7)) * between(random, 8, 30))
        pattern += random.normal(0, 0.6) * veins
    shade = random.uniform(0.15, 1.1) * (1 - random.uniform(0, 0.9) * pattern).clip(0.05, 1.3)
    return _tinted(np.asarray(shade, np.float32), colour * random.uniform(0.85, 1, 3))


def _light(shape: Shape, random: Generator) -> np.ndarray:
    reach = between(random, 40, 300)
    falloff = 1 - random.uniform(0, 0.35) * _noise(shape, reach, reach, random)
    level = random.uniform(0.25, 0.6) if random.random() < 0.25 else random.uniform(0.8, 1.25)
    light = _tinted(falloff, level * random.uniform(0.85, 1, 3))
    for _ in range(random.choice(3, p=[0.45, 0.45, 0.1])):
        depth, _ = _axes(shape, random.uniform(0, 2 * np.pi), random)
        reach = between(random, 20, 120)
        depth += reach * random.uniform(0, 1.2) * (_noise(shape, reach, reach, random) - 0.5)
        if random.random() < 0.2:  # the shadow of a finger or a pen
            depth = between(random, 5, 30) - abs(depth)
        shadow = (1 + np.tanh(depth / between(random, 0.5, 20))) / 2
        light *= 1 - _tinted(shadow, random.uniform(0.15, 0.65) * random.uniform(0.85, 1, 3))
    return light


def _exposed(scene: np.ndarray, pen_strength: float, random: Generator) -> np.ndarray:
    blur = between(random, 0.3, 1.8)
    scene = np.asarray(cv2.GaussianBlur(scene.astype(np.float32), (0, 0), blur), np.float32)
    if random.random() < 0.93:
        # Noise stays below what would hide the writing altogether.
        most = max(0.25 * pen_strength * float(scene.mean()), 0.006)
        grain = min(between(random, 0.003, 0.035), most)
        channels = 3 if random.random() < 0.3 else 1
        scene += grain * random.standard_normal((*scene.shape[:2], channels), np.float32)
    if random.random() < 0.3:  # phones sharpen, which puts a pale halo round each stroke
        blurred: np.ndarray = cv2.GaussianBlur(scene, (0, 0), random.uniform(0.8, 2))
        scene += random.uniform(0.2, 1.2) * (scene - blurred)
    photo: np.ndarray = (scene * 255).clip(0, 255).astype(np.uint8)
    if random.random() < 0.1:
        photo = cv2.cvtColor(cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    if random.random() < 0.35:
        return photo
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(45, 96))]
    jpeg = cv2.imencode(".jpg", photo[..., ::-1], quality)[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))[..., ::-1]
