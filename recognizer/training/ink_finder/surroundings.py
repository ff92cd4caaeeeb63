"""What a made-up photo shows besides the page: the desk or cloth, fingers, pens and bindings."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator
from sklearn.datasets import load_sample_images

from recognizer.training.ink_finder.chance import Shape, axes, between, clouds, pastel, tinted

_SKIN, _WOOD = np.array([(0.9, 0.68, 0.58), (0.9, 0.58, 0.33)])
Layer = tuple[np.ndarray, np.ndarray]  # how much of each pixel it covers, and its colours


def desk(shape: Shape, random: Generator) -> Layer:
    """What lies beyond the sheet's edges: all round it, or in a strip or corner of the photo."""
    size = np.array(shape[::-1])
    reach = random.uniform(0.3, 0.62, 2)
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * reach
    if random.random() < 0.6:  # push some sides out of view
        outwards = 3 * (random.random((2, 2)) < 0.55)
        corners += np.where(corners < 0, -outwards[0], outwards[1])
    angle = random.normal(0, random.choice([0.03, 0.25]))
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    middle = random.normal(0.5, 0.07, 2) + random.normal(0, 0.015, (4, 2))
    outline = np.rint(16 * (corners @ turn + middle) * size).astype(np.int32)
    beyond = cv2.fillConvexPoly(np.full(shape, 255, np.uint8), outline, 0, cv2.LINE_AA, 4)
    return beyond.astype(np.float32) / 255, _surface(shape, random)


def thing_at_the_edge(shape: Shape, random: Generator) -> Layer:
    """Fingers, a pen or the rings of a binding."""
    size, kind = np.array(shape[::-1]), random.random()
    heading = random.uniform(0, 2 * np.pi)
    outwards = np.array([np.cos(heading), np.sin(heading)])
    tip = size / 2 * (1 + outwards / abs(outwards).max() * random.uniform(0.45, 1))
    outwards += random.normal(0, 0.35, 2)
    thing = np.zeros(shape, np.uint8)
    if kind < 0.8:
        is_finger = kind < 0.55
        width = between(random, 7, 45) if is_finger else between(random, 3, 16)
        for number in range(random.integers(1, 4) if is_finger else 1):
            start = tip + number * width * (outwards[::-1] * (1.1, -1.1) + 0.3 * outwards)
            ends = np.rint([start, start + 400 * outwards]).astype(int).tolist()
            cv2.line(thing, ends[0], ends[1], 255, int(width), cv2.LINE_AA)
        cover = thing.astype(np.float32) / 255
        colour = _SKIN * random.uniform(0.85, 1.05, 3) if is_finger else random.random(3)
        roundness = cv2.GaussianBlur(cover, (0, 0), min(width / 5, 5))
        shade = roundness * (1 - 0.4 * clouds(shape, width / 2, random))
        return cover, tinted(shade * random.uniform(0.3, 1.3), colour)
    gap, length, stout, slope = random.integers((6, 6, 1, -4), (24, 22, 6, 5)).tolist()
    rings = thing if random.random() < 0.6 else np.zeros(shape[::-1], np.uint8)
    for row in range(0, len(rings), gap):
        cv2.line(rings, (0, row + slope), (length, row), 255, stout, cv2.LINE_AA)
        cv2.circle(rings, (length, row), stout, 255, -1, cv2.LINE_AA)
    rings = rings[:, :: random.choice([-1, 1])]
    cover = np.ascontiguousarray(rings if rings.shape == shape else rings.T, np.float32) / 255
    return cover, tinted(clouds(shape, 3, random), random.random() * pastel(random))


def _surface(shape: Shape, random: Generator) -> np.ndarray:
    """Wood, cloth, a piece of a real scene, or a clutter of things."""
    kind = random.random()
    if kind < 0.25:
        source = _real_scenes()[random.integers(2)]
        middle = random.uniform(100, 330, 2)
        turn = random.uniform(0, 360) * (random.random() < 0.7)
        view = cv2.getRotationMatrix2D(middle.tolist(), turn, between(random, 0.5, 3))
        view[:, 2] += np.array(shape[::-1]) / 2 - middle
        surface = cv2.warpAffine(source, view, shape[::-1], borderMode=cv2.BORDER_REFLECT)
        surface = np.ascontiguousarray(surface[..., random.permutation(3)])
    else:
        surface = _cloth(shape, random) if kind < 0.5 else _material(shape, random)
    for _ in range(random.integers(8) * (random.random() < 0.3)):
        centre, size = random.random(2) * shape[::-1], random.uniform(3, 90, 2)
        box = (centre.tolist(), size.tolist(), random.uniform(0, 90))
        colour = (random.random() * pastel(random)).tolist()
        if random.random() < 0.5:
            cv2.fillConvexPoly(surface, cv2.boxPoints(box).astype(np.int32), colour)
        else:
            cv2.ellipse(surface, box, colour, -1)
    return surface


@cache
def _real_scenes() -> list[np.ndarray]:
    return [image.astype(np.float32) / 255 for image in load_sample_images().images]


def _cloth(shape: Shape, random: Generator) -> np.ndarray:
    """Stripes, checks, spots, or flowery blots and curls."""
    period, sharp = between(random, 4, 45), between(random, 2, 12)
    turned = axes(shape, random.uniform(0, np.pi) * (random.random() < 0.6), random)
    down, across = (np.sin(axis * (2 * np.pi / period)) for axis in turned)
    level, style = random.uniform(0, 0.9), random.integers(5)
    if style < 2:
        stripes = [(sharp * (wave - level)).clip(0, 1) for wave in (down, across)[: style + 1]]
        pattern = np.mean(stripes, axis=0)
    elif style == 2:
        pattern = sharp * (down + across - 1 - level / 2)
    else:
        blots = clouds(shape, period / 2, random) - 0.5
        pattern = 3 * sharp * blots if style == 3 else 1.5 - 2 * sharp * abs(blots)
    pattern = pattern.clip(0, 1)
    ground = pastel(random) * random.uniform(0.3, 1)
    return tinted(1 - pattern, ground) + tinted(pattern, random.random(3) * random.uniform(0.2, 1))


def _material(shape: Shape, random: Generator) -> np.ndarray:
    colour = (_SKIN, _WOOD, np.ones(3), random.random(3))[random.integers(4)]
    grain, stretch = between(random, 1, 6), between(random, 1, 30)
    lying = shape if random.random() < 0.5 else shape[::-1]
    pattern = (
        clouds(lying, grain, random, stretch) + clouds(lying, 3 * grain, random, stretch)
    ) / 2
    if random.random() < 0.4:  # veins, weave or scratches, dark or pale
        veins = np.exp(-abs(pattern - random.uniform(0.3, 0.7)) * between(random, 8, 30))
        pattern += random.normal(0, 0.6) * veins
    shade = random.uniform(0.1, 1.1) * (1 - random.uniform(0, 0.9) * pattern).clip(0.05, 1.3)
    shade = np.ascontiguousarray(shade if lying is shape else shade.T)
    return tinted(shade, colour * random.uniform(0.85, 1, 3))
