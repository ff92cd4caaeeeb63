"""Vary small images. Each takes and returns a batch of maps."""

import cv2
import numpy as np


def vary_handwriting(
    images: np.ndarray, random: np.random.Generator, distortion: float = 1.0
) -> np.ndarray:
    """Turn, slant, stretch and bend the writing, and change its pen."""
    count, side, _, channels = images.shape
    strength = distortion * random.uniform(0.3, 1.3, (count, 1, 1))
    turn = random.normal(0, 0.12, (count, 1, 1)) * [[0, -1], [1, 0]]
    warp = np.eye(2) + strength * (
        turn + random.normal(0, [[0.11, 0.12], [0.04, 0.07]], (count, 2, 2))
    )
    middle = (side - 1) / 2
    grid = np.mgrid[:side, :side][::-1].reshape(2, -1) - middle
    smooth = cv2.resize(np.eye(5), (5, side), interpolation=cv2.INTER_CUBIC)
    bend = smooth @ random.normal(0, 0.85, (count, 2, 5, 5)) @ smooth.T
    origin = (warp @ grid).reshape(count, 2, side, side) + strength[..., None] * bend
    origin += middle + random.normal(0, 0.6, (count, 2, 1, 1))

    # The batch goes to OpenCV as one tall image, with blank rows between the samples.
    tall = np.pad(images, [(0, 0), (1, 1), (0, 0), (0, 0)]).reshape(-1, side, channels)
    rows = origin[:, 1].clip(-1, side) + 1 + (side + 2) * np.arange(count)[:, None, None]
    xs, ys = (values.reshape(-1, side).astype(np.float32) for values in (origin[:, 0], rows))
    warped = cv2.remap(tall, xs, ys, cv2.INTER_LINEAR)

    wider = cv2.dilate(warped, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
    warped, wider = warped.reshape(images.shape), wider.reshape(images.shape)
    each = (count, 1, 1, 1)
    warped += (wider - warped) * distortion * random.uniform(-1.5, 0.9, each).clip(0)
    # Stretching the contrast undoes the blur of resampling; where it starts thins or thickens.
    floor, gain = random.uniform(0, 0.3, each), random.uniform(1, 1.35, each)
    faint = warped[..., :1] + 1e-6
    ink = ((faint / faint.max(axis=(1, 2), keepdims=True) - floor) / (1 - floor) * gain).clip(0, 1)
    heading = _vary_heading(warped[..., 1:] / faint, random) if channels > 1 else warped[..., 1:]
    return np.concatenate([ink, ink * heading], axis=-1, dtype=np.float32)


def _vary_heading(heading: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Hide it, as a picture does, or reverse it, so that no one must write in the usual order."""
    fate = random.random(len(heading))
    backwards = (fate < 0.08) & heading.any(axis=(1, 2, 3))
    heading[backwards] = 1 - heading[backwards]
    heading[fate > 0.75] = 0
    return heading


def vary_object(images: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Shift the object, change its shade and hide a patch of it."""
    count, side, *_ = images.shape
    padded = np.pad(images, [(0, 0), (1, 1), (1, 1), (0, 0)])
    varied = np.empty_like(images)
    for index, (top, left) in enumerate(random.integers(0, 3, (count, 2))):
        varied[index] = padded[index, top : top + side, left : left + side]
        if random.random() < 0.4:
            (row, column), (height, width) = (
                random.integers(0, side - 4, 2),
                random.integers(4, 14, 2),
            )
            varied[index, row : row + height, column : column + width] = random.random()
    return varied ** np.exp(random.normal(0, 0.15, (count, 1, 1, 1))).astype(np.float32)
