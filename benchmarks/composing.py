"""Numbers put together from single handwritten digits."""

import cv2
import numpy as np

from recognizer.ink.strokes.forms import as_lists, as_strokes

DIGIT_HEIGHT = 56


def _layout(count: int, random: np.random.Generator) -> list[tuple[float, float]]:
    """Return each digit's height and how far its top is off the line, which may slope."""
    slope = random.normal(0, 0.04)
    return [
        (
            DIGIT_HEIGHT * random.uniform(0.85, 1.15),
            DIGIT_HEIGHT * (random.normal(0, 0.06) + slope * place),
        )
        for place in range(count)
    ]


def _gaps(count: int, random: np.random.Generator) -> np.ndarray:
    return DIGIT_HEIGHT * random.uniform(0.1, 0.4) * random.uniform(0.4, 1.6, count)


def drawn_number(digits: list, random: np.random.Generator, touching: bool = False) -> list:
    """Set stroke drawings side by side. If ``touching``, one pair is pushed until its ink meets."""
    strokes, right, before = [], 0.0, None
    pushed = random.integers(1, len(digits)) if touching else 0
    layout = zip(digits, _layout(len(digits), random), _gaps(len(digits), random), strict=True)
    for place, (digit, (height, top), gap) in enumerate(layout):
        lines = as_strokes(digit)
        points = np.concatenate(lines)
        scale = height / max(np.ptp(points[:, 1]), np.ptp(points[:, 0]) / 1.2)
        lines = [(line - points.min(axis=0)) * scale + (right + gap, top) for line in lines]
        if place and place == pushed:
            lines = [line - (_room_between(before, np.concatenate(lines), 3), 0) for line in lines]
        before = np.concatenate(lines)
        right = max(right, before[:, 0].max())
        strokes += lines
    return as_lists(strokes)


def written_number(
    inks: list[np.ndarray], random: np.random.Generator, touching: bool = False
) -> np.ndarray:
    """Likewise for ink maps."""
    page = np.zeros((4 * DIGIT_HEIGHT, 3 * DIGIT_HEIGHT * (len(inks) + 1)), np.float32)
    right = DIGIT_HEIGHT
    pushed = random.integers(1, len(inks)) if touching else 0
    layout = zip(inks, _layout(len(inks), random), _gaps(len(inks), random), strict=True)
    for place, (ink, (height, top), gap) in enumerate(layout):
        ink = _trimmed(ink, 1)
        scale = height / max(ink.shape[0], ink.shape[1] / 1.2)
        ink = cv2.resize(ink, None, fx=scale, fy=scale)
        row, column = (
            int(np.clip(1.4 * DIGIT_HEIGHT + top, 0, 2.8 * DIGIT_HEIGHT)),
            int(right + gap),
        )
        if place and place == pushed:
            before, after = (np.argwhere(part > 0.5)[:, ::-1] for part in (page, ink))
            column -= int(_room_between(before, np.add(after, (column, row)), 1)) + 1
        spot = page[row : row + ink.shape[0], column : column + ink.shape[1]]
        np.maximum(spot, ink, out=spot)
        right = max(right, column + ink.shape[1])
    return _trimmed(page, DIGIT_HEIGHT // 3)


def _room_between(left: np.ndarray, right: np.ndarray, level_within: float) -> float:
    """How far the right points can move to the left before they meet the others."""
    level = abs(right[:, None, 1] - left[:, 1]) < level_within
    return float((right[:, None, 0] - left[:, 0]).min(where=level, initial=DIGIT_HEIGHT))


def _trimmed(ink: np.ndarray, margin: int) -> np.ndarray:
    left, top, width, height = cv2.boundingRect((ink > 0.3).astype(np.uint8))
    return np.pad(ink[top : top + height, left : left + width], margin)
