"""Vary stroke drawings the way that players do."""

import numpy as np

from recognizer.ink.strokes.drawings import Drawings, concatenated_ranges
from recognizer.ink.strokes.raster import rasterise

_UNFINISHED = 0.12  # the game guesses while the pen still moves
_BACKWARDS = 0.06
_SHUFFLED = 0.03
_ORDERLESS = 0.25  # as a picture arrives
_SHAKY = 0.3


def augmented_maps(
    drawings: Drawings, indices: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    batch, fate = _varied(drawings, indices, random)
    return rasterise(batch, ordered=fate != 2)


def augmented_strokes(
    drawings: Drawings, indices: np.ndarray, random: np.random.Generator
) -> Drawings:
    return _shake(_varied(drawings, indices, random)[0], random)


def _varied(
    drawings: Drawings, indices: np.ndarray, random: np.random.Generator
) -> tuple[Drawings, np.ndarray]:
    count = len(indices)
    share = np.where(random.random(count) < _UNFINISHED, random.uniform(0.3, 0.85, count), 1.0)
    batch = _warp(drawings.take(indices, share), random)
    fate = np.digitize(random.random(count), np.cumsum([_BACKWARDS, _SHUFFLED, _ORDERLESS]))
    return _reorder(batch, fate == 0, fate == 1, random), fate


def _shake(batch: Drawings, random: np.random.Generator) -> Drawings:
    """Add corners and move them a little, as an unsteady pointer does."""
    tremor = random.random(len(batch)) * (random.random(len(batch)) < _SHAKY)
    tremor = tremor[batch.owners]
    splits = (random.random(len(tremor)) < 0.2 * tremor) & ~batch.pen_down
    source = np.repeat(np.arange(len(tremor)), 1 + splits)
    added = np.append(source[1:] == source[:-1], False)
    points = batch.points[source]
    back = batch.points[source[added] - 1] - points[added]
    points[added] += back * random.uniform(0.1, 0.9, (len(back), 1))
    points += random.normal(0, 1.5, points.shape) * tremor[source, None]
    return Drawings(points, batch.pen_down[source], np.searchsorted(source, batch.bounds))


def _warp(batch: Drawings, random: np.random.Generator) -> Drawings:
    matrices = np.eye(2) + random.normal(0, 0.04, (len(batch), 2, 2))
    points = np.einsum("pij,pj->pi", matrices[batch.owners], batch.points)
    return Drawings(points, batch.pen_down, batch.bounds)


def _reorder(
    batch: Drawings, backwards: np.ndarray, shuffled: np.ndarray, random: np.random.Generator
) -> Drawings:
    starts = np.flatnonzero(batch.pen_down)
    lengths = np.diff(starts, append=len(batch.points))
    owners = batch.owners[starts]
    backwards, shuffled = backwards[owners], shuffled[owners]
    rank = np.where(shuffled, random.random(len(starts)), np.where(backwards, -starts, starts))
    flipped = backwards | shuffled & (random.random(len(starts)) < 0.5)

    order = np.lexsort((rank, owners))
    starts, lengths, flipped = starts[order], lengths[order], flipped[order]
    forwards = concatenated_ranges(starts, lengths)
    mirrored = np.repeat(2 * starts + lengths - 1, lengths) - forwards
    chosen = np.where(np.repeat(flipped, lengths), mirrored, forwards)
    return Drawings(batch.points[chosen], batch.pen_down[forwards], batch.bounds)
