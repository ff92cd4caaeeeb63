"""Describe a training split by means, cluster centres and coordinates, keeping no sample."""

import warnings

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.exceptions import ConvergenceWarning

from recognizer.datasets.corpus import Corpus, Split, as_images
from recognizer.features.templates import class_means, overlaps
from recognizer.ink.strokes.drawings import Drawings
from recognizer.reports.report import DataSummary, StrokeStatistics

_PER_CLASS, _SAMPLES = 1_000, 60_000
_PCA_SAMPLES, _COMPONENTS = 15_000, 150
_POINTS_PER_CLASS, _POINTS = 200, 20_000
_PROTOTYPES_PER_CLASS, _PROTOTYPES = 12, 1_400
_FEWEST_MEMBERS = 3  # the mean of fewer would be, or give away, a real sample
_CLUSTERED_COMPONENTS = 30  # the coarse shape, which thin lines share even where they miss
_MOST_STROKES = 20


def data_summary(corpus: Corpus, templates: np.ndarray) -> DataSummary:
    train, count = corpus["train"], len(corpus.labels)
    rows = _chosen_rows(train, count)
    classes = train.classes[rows]
    batches = [
        (as_images(features.maps), as_images(features.image_maps))
        for features in corpus.features("train", rows)
    ]
    as_drawn, images = map(np.concatenate, zip(*batches, strict=True))

    pixels = _pixels(images[:_PCA_SAMPLES])  # the rows take turns by class, so any start is fair
    kept = max(min(_COMPONENTS, len(pixels) // _FEWEST_MEMBERS), 2)
    with np.errstate(invalid="ignore"):  # identical images have no variance to share out
        pca = PCA(kept, svd_solver="covariance_eigh").fit(pixels)
    mapped = slice(min(_POINTS_PER_CLASS * count, _POINTS))

    members = [np.flatnonzero(classes == index) for index in range(count)]
    most = int(np.clip(_PROTOTYPES // count, 1, _PROTOTYPES_PER_CLASS))
    clusters = [own[group] for own in members for group in _clusters(as_drawn[own], pca, most)]
    before, after = (np.stack([x[own].var(axis=0) for own in members]) for x in (as_drawn, images))
    return DataSummary(
        prototypes=_bytes(np.stack([as_drawn[group].mean(axis=0) for group in clusters])),
        prototype_classes=classes[[group[0] for group in clusters]],
        prototype_sizes=np.array([len(group) for group in clusters]),
        spread=_bytes(np.sqrt(after)),
        variance_removed=float((before.sum() - after.sum()) / max(before.sum(), 1e-9)),
        overlaps=np.stack(
            [overlaps(_pixels(images[own]), templates).mean(axis=0) for own in members]
        ).astype(np.float16),
        mean=pca.mean_,
        components=pca.components_.astype(np.float16),
        explained=np.nan_to_num(pca.explained_variance_ratio_),
        points=pca.transform(_pixels(images[mapped]))[:, :2].astype(np.float16),
        point_classes=classes[mapped].astype(np.min_scalar_type(count)),
    )


def stroke_statistics(train: Split, count: int) -> StrokeStatistics | None:
    if not isinstance(train.samples, Drawings):
        return None
    rows = _chosen_rows(train, count)
    drawings, classes = train.samples.take(rows), train.classes[rows]
    points, starts = drawings.points.astype(np.float32), drawings.bounds[:-1]
    strokes = np.add.reduceat(drawings.pen_down, starts, dtype=np.int64)
    steps = np.hypot(*(points - np.roll(points, 1, axis=0)).T) * ~drawings.pen_down
    sides = (np.maximum.reduceat(points, starts) - np.minimum.reduceat(points, starts)).max(axis=1)
    ink = np.add.reduceat(steps, starts) / np.maximum(sides, 1e-6)
    tallies = np.minimum(strokes, _MOST_STROKES)[:, None] == np.arange(1, _MOST_STROKES + 1)
    figures = (tallies, strokes, drawings.lengths, ink)
    return StrokeStatistics(*(class_means(each, classes).astype(np.float32) for each in figures))


def _chosen_rows(train: Split, count: int) -> np.ndarray:
    return train.balanced(min(_PER_CLASS * count, _SAMPLES))


def _clusters(images: np.ndarray, pca: PCA, most: int) -> list[np.ndarray]:
    """Return the largest groups of similar images. Finding more than are kept makes each sharp."""
    count = max(min(3 * most, len(images) // (2 * _FEWEST_MEMBERS)), 1)
    shapes = _pixels(images) @ pca.components_[:_CLUSTERED_COMPONENTS].T
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        groups = KMeans(count, n_init=1, max_iter=20, random_state=0).fit_predict(shapes)
    sizes = np.bincount(groups)
    largest = np.argsort(-sizes, kind="stable")[:most]
    enough = min(_FEWEST_MEMBERS, len(images))
    return [np.flatnonzero(groups == group) for group in largest if sizes[group] >= enough]


def _pixels(images: np.ndarray) -> np.ndarray:
    return images.reshape(len(images), -1).astype(np.float32) / 255


def _bytes(images: np.ndarray) -> np.ndarray:
    return np.rint(images).astype(np.uint8)
