"""Random sizes, noise and coordinates, from which the made-up photos are built."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

Shape = tuple[int, int]
_WHITE_NOISE_SIDE = 768


def between(random: Generator, low: float, high: float) -> float:
    """A random size, as likely to be near the low end as near the high one, by ratio."""
    return float(low * (high / low) ** random.random())


def clouds(shape: Shape, grain: float, random: Generator, stretch: float = 1) -> np.ndarray:
    """Smooth noise from about 0 to 1. Its grains are ``stretch`` times as wide as high."""
    grains = (int(shape[0] / grain) + 2, int(shape[1] / grain / stretch) + 2)
    return cv2.resize(random.random(grains, np.float32), shape[::-1], interpolation=cv2.INTER_CUBIC)


def white_noise(shape: Shape, random: Generator) -> np.ndarray:
    """Standard normal noise, cut from one large sheet, which is much quicker than drawing it."""
    top, left = (int(random.random() * (_WHITE_NOISE_SIDE - side)) for side in shape)
    return _white_noise()[top : top + shape[0], left : left + shape[1]]


@cache
def _white_noise() -> np.ndarray:
    return np.random.default_rng(0).standard_normal((_WHITE_NOISE_SIDE,) * 2, np.float32)


def axes(
    shape: Shape, angle: float, random: Generator, origin: complex | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Return how far down and across each pixel is from a point, in turned coordinates."""
    if origin is None:
        origin = complex(shape[1] * random.uniform(0.1, 0.9), shape[0] * random.uniform(0.1, 0.9))
    rows = np.arange(shape[0], dtype=np.float32)[:, None] - float(origin.imag)
    columns = np.arange(shape[1], dtype=np.float32) - float(origin.real)
    cos, sin = float(np.cos(angle)), float(np.sin(angle))
    return rows * cos - columns * sin, columns * cos + rows * sin


def tinted(amount: np.ndarray, tint: np.ndarray) -> np.ndarray:
    return cv2.merge([amount * share for share in tint.tolist()])


def pastel(random: Generator) -> np.ndarray:
    return random.uniform(0.6, 1, 3)
