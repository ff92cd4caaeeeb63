"""Describe a drawing's shape by a vector of length 1, whatever the order of its strokes."""

from collections.abc import Sequence

import numpy as np

from recognizer.features import Features
from recognizer.features.templates import unit_rows
from recognizer.ink.framing import DOODLE
from recognizer.ink.strokes.drawings import Drawings, Strokes
from recognizer.ink.strokes.raster import SHAPE_CHANNELS, SIDE, rasterise
from recognizer.voting.folder import load_folder

# The drawing itself, then the ways in which another hand might draw it: slanted, stretched, turned.
WARPS = np.array(
    [
        [[1, 0], [0, 1]],
        [[1, 0.22], [0, 1]],
        [[1, -0.22], [0, 1]],
        [[1.25, 0], [0, 1]],
        [[0.8, 0], [0, 1]],
        [[1, 0.17], [-0.17, 1]],
        [[1, -0.17], [0.17, 1]],
    ]
)

_NETWORKS = ("cnn", "mobilenet")
_BATCH = 64
_REGIONS = np.exp(-0.5 * ((np.linspace(3.5, SIDE - 4.5, 6)[:, None] - np.arange(SIDE)) / 3) ** 2)


def embed(maps: np.ndarray) -> np.ndarray:
    """Join the doodle networks' last hidden layers with the directions of the lines.

    The networks know parts and shapes; the directions keep details that doodles never needed.
    """
    maps = maps.copy()
    maps[..., SHAPE_CHANNELS:] = 0
    features, models = Features(maps, DOODLE), load_folder("doodles").models
    learned = np.hstack([unit_rows(models[name].embedding(features)) for name in _NETWORKS])
    return unit_rows(np.hstack([unit_rows(learned), unit_rows(_directions(maps))]))


def embed_warped(drawings: Sequence[Strokes], warps: np.ndarray) -> np.ndarray:
    """Return vectors shaped (drawings, warps, length)."""
    varied = [[line @ warp.T for line in drawing] for drawing in drawings for warp in warps]
    vectors = [
        embed(rasterise(Drawings.pack(varied[start : start + _BATCH])))
        for start in range(0, len(varied), _BATCH)
    ]
    return np.concatenate(vectors).reshape(len(drawings), len(warps), -1)


def _directions(maps: np.ndarray) -> np.ndarray:
    """How much line runs at each of four angles, in each of 6 x 6 overlapping regions."""
    ink, cos, sin = np.moveaxis(maps[..., :SHAPE_CHANNELS], -1, 0)
    by_angle = np.maximum(np.stack([cos, sin, -cos, -sin], axis=1) + 0.1 * ink[:, None], 0)
    regions = _REGIONS.astype(np.float32)
    return np.sqrt(regions @ by_angle @ regions.T)
