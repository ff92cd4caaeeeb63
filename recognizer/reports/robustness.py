"""Disturb framed samples, to see how each model holds up."""

from dataclasses import replace

import cv2
import numpy as np

from recognizer.datasets.corpus import Split
from recognizer.features import Features
from recognizer.ink.strokes.drawings import Drawings
from recognizer.ink.strokes.pen import PEN_CHANNELS
from recognizer.ink.strokes.raster import rasterise
from recognizer.reports.scoring import probabilities_on
from recognizer.voting.recognizer import Recognizer

LEVELS: dict[str, list[float]] = {
    "rotation": [-45, -30, -15, 0, 15, 30, 45],  # degrees clockwise
    "shift": [0, 1, 2, 3, 4],  # pixels right and down
    "noise": [0, 0.05, 0.1, 0.2, 0.4],  # the standard deviation, where full ink is 1
    "width": [-1.5, -0.75, 0, 1, 2],  # pixels added to the width of each line
}


def robustness(
    recognizer: Recognizer, split: Split, rows: np.ndarray, truth: np.ndarray
) -> dict[str, dict[str, list[float]]]:
    """Return the accuracy of each model and the vote, by disturbance and level."""

    def accuracies(maps: np.ndarray, strokes: Drawings | None) -> dict[str, float]:
        batches = (
            Features(
                maps[part].astype(np.float32), recognizer.framing, strokes and strokes.take(part)
            )
            for part in np.array_split(np.arange(len(maps)), len(maps) // 128 + 1)
        )
        answers = probabilities_on(recognizer, batches)
        return {
            name: round(float(np.mean(probabilities.argmax(axis=1) == truth)), 5)
            for name, probabilities in answers.items()
        }

    clean = split.features(rows, recognizer.framing)
    maps, strokes = clean.maps, clean.strokes
    # Only rotation applies to strokes; the rest happens to pixels.
    disturb = {
        "rotation": lambda degrees: (
            rotated(split, rows, degrees),
            strokes and _turned(strokes, degrees),
        ),
        "shift": lambda pixels: (shifted(maps, pixels, pixels), strokes),
        "noise": lambda deviation: (noisy(maps, deviation), strokes),
        "width": lambda pixels: (widened(maps, pixels), strokes),
    }
    plain = accuracies(maps, strokes)
    results = {
        kind: [accuracies(*disturb[kind](level)) if level else plain for level in levels]
        for kind, levels in LEVELS.items()
    }
    return {
        name: {kind: [result[name] for result in results[kind]] for kind in LEVELS}
        for name in plain
    }


def rotated(split: Split, rows: np.ndarray, degrees: float) -> np.ndarray:
    if isinstance(split.samples, Drawings):  # turning the maps would not turn their directions
        return rasterise(_turned(split.samples.take(rows), degrees))
    maps = split.maps(rows)
    side = maps.shape[1]
    turn = cv2.getRotationMatrix2D(((side - 1) / 2, (side - 1) / 2), -degrees, 1)
    maps = np.stack([cv2.warpAffine(each, turn, (side, side)) for each in maps]).reshape(maps.shape)
    if np.size(maps, -1) == PEN_CHANNELS:  # where the pen's heading is known, it turns too
        known = maps[..., 1:].any(axis=(1, 2, 3))
        ink, pen = maps[known, ..., :1], maps[known, ..., 1:]
        maps[known, ..., 1:] = (ink + (2 * pen - ink) @ turn[:, :2].T) / 2
    return maps


def _turned(drawings: Drawings, degrees: float) -> Drawings:
    turn = cv2.getRotationMatrix2D((0, 0), -degrees, 1)[:, :2]
    return replace(drawings, points=drawings.points @ turn.T)


def shifted(maps: np.ndarray, right: int, down: int) -> np.ndarray:
    side, margin = maps.shape[1], max(abs(right), abs(down))
    padded = np.pad(maps, [(0, 0), (margin, margin), (margin, margin), (0, 0)])
    top, left = margin - down, margin - right
    return padded[:, top : top + side, left : left + side]


def noisy(maps: np.ndarray, deviation: float) -> np.ndarray:
    speckled = maps.copy()
    noise = np.random.default_rng(0).normal(0, deviation, maps.shape[:3])
    speckled[..., 0] = (maps[..., 0] + noise).clip(0, 1)
    return speckled


def widened(maps: np.ndarray, pixels: float) -> np.ndarray:
    """Blend each pixel with its inkiest neighbour or, to narrow the lines, with its emptiest."""
    extreme = maps
    for right, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        neighbour = shifted(maps, right, down)
        extreme = np.where((neighbour[..., :1] - extreme[..., :1]) * pixels > 0, neighbour, extreme)
    return maps + (extreme - maps) * abs(pixels) / 2  # a full blend moves both edges of a line
