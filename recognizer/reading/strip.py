"""One line of writing as the line network sees it: level, 32 pixels high, wide gaps narrowed.

Training and serving both draw their strips here. The channels are the ink, how far the pen was
heading right and down, and where it landed and lifted. A picture fills only the first.
"""

import math
from dataclasses import dataclass

import numpy as np

from recognizer.ink.strokes.drawings import concatenated_ranges

HEIGHT, CHANNELS = 32, 5
FRAME = 2  # pixels to one of the network's outputs
_INK_HEIGHT = 28
_MARGIN = 6
_WIDTH_MULTIPLE = 4
_WIDEST_GAP = 20
_FLATTEST = 1 / 500  # flatter ink is drawn lower, which bounds the strip's width
_SLOPES = np.linspace(-0.36, 0.36, 25)
_SHORTEST_SLOPING = 3  # heights; in a shorter line, a slope is the shape of the characters
_BODY = (0.05, 0.95)  # the share of the ink above the top and the bottom of a line's body
_TIP = 0.3  # of the body's height: the most that ink may stand out above or below it
_STEP = 0.8  # pixels between two samples of a stroke
_MOST_SAMPLES = 200_000
_DOT_INK = 1.2


@dataclass(frozen=True)
class Projection:
    """Takes points from the page to a strip whose gaps are not yet narrowed."""

    slope: float
    scale: float
    stretch: float  # how much more it enlarges across than down
    left: float
    levels: np.ndarray  # heights on the levelled page,
    rows: np.ndarray  # and where in the strip each one goes
    width: int

    @classmethod
    def fitting(cls, points: np.ndarray, least_height: float, stretch: float) -> "Projection":
        xs, ys = points.T
        skip = len(xs) // 500 + 1
        heights = np.ptp(ys[::skip] - _SLOPES[:, None] * xs[::skip], axis=1)
        costs = (heights + least_height) * (1 + _SHORTEST_SLOPING * abs(_SLOPES))
        slope = float(_SLOPES[np.argmin(costs + 1e-12 * abs(_SLOPES))])
        level, left, length = ys - slope * xs, xs.min(), np.ptp(xs)
        levels = np.array([level.min(), *np.quantile(level[::skip], _BODY), level.max()])

        # The tips of tall slashes and brackets are squeezed, or they would leave the digits tiny.
        squeezed, body = levels.copy(), max(levels[2] - levels[1], least_height)
        if length > _SHORTEST_SLOPING * body:
            squeezed = levels.clip(levels[1] - _TIP * body, levels[2] + _TIP * body)
        scale = _INK_HEIGHT / max(np.ptp(squeezed), least_height, _FLATTEST * length, 1e-9)
        rows = (squeezed - squeezed[[0, -1]].mean()) * scale + (HEIGHT - 1) / 2
        return cls(
            slope, scale, stretch, left, levels, rows, int(length * scale * stretch) + 2 * _MARGIN
        )

    def __call__(self, points: np.ndarray) -> np.ndarray:
        xs, ys = points.T
        rows = np.interp(ys - self.slope * xs, self.levels, self.rows)
        return np.stack([(xs - self.left) * self.scale * self.stretch + _MARGIN, rows], axis=1)


@dataclass(frozen=True)
class Strip:
    image: np.ndarray  # shaped (HEIGHT, width, CHANNELS)
    projection: Projection
    columns: np.ndarray  # where each column of the projection went

    def place(self, points: np.ndarray) -> np.ndarray:
        """Return where points of the page are in the image."""
        placed = self.projection(points)
        placed[:, 0] = np.interp(placed[:, 0], np.arange(len(self.columns)), self.columns)
        return placed.clip(0, (self.image.shape[1] - 1, HEIGHT - 1))


def drawn_strip(points: np.ndarray, pen_down: np.ndarray, stretch: float = 1.0) -> Strip:
    """``pen_down`` is true at the first point of each stroke."""
    starts, pen_up = np.flatnonzero(pen_down), np.append(pen_down[1:], True)
    widths = np.maximum.reduceat(points[:, 0], starts) - np.minimum.reduceat(points[:, 0], starts)
    projection = Projection.fitting(points, widths.max() / 8, stretch)  # a lone dash stays flat
    placed = projection(points)
    moves = np.diff(placed, axis=0, append=0) * ~pen_up[:, None]
    lengths = np.hypot(*moves.T)
    heading = moves.T / np.maximum(lengths, 1e-6)
    lengths[starts] += np.maximum(_DOT_INK - np.add.reduceat(lengths, starts), 0)

    counts = np.ceil(lengths / max(_STEP, lengths.sum() / _MOST_SAMPLES)).astype(np.int64)
    move = np.repeat(np.arange(len(points)), counts)
    along = (concatenated_ranges(np.zeros_like(counts), counts) + 0.5) / counts[move]
    amounts = lengths[move] / counts[move]
    samples = np.vstack(
        [placed[move] + along[:, None] * moves[move], placed[starts], placed[pen_up]]
    )
    values = np.zeros((CHANNELS, len(samples)))
    values[0, : len(move)], values[1:3, : len(move)] = amounts, amounts * heading[:, move]
    values[3, len(move) : -len(starts)] = values[4, -len(starts) :] = 1
    image = _spread(samples, values, projection.width)
    # Going over a line again adds less and less ink, as on paper.
    image *= 1.3 / np.sqrt(1 + image[..., :1] ** 2)
    return _narrowed(image, projection)


def pictured_strip(
    pixels: np.ndarray, ink: np.ndarray, pen_width: float, stretch: float = 1.0
) -> Strip:
    """``pixels`` are the (x, y) of a picture's inked pixels, and ``ink`` how dark each is."""
    projection = Projection.fitting(pixels, 3 * pen_width, stretch)
    if (parts := math.ceil(1.25 * projection.scale)) > 1:  # enlarged pixels would leave holes
        within = (np.indices((parts, parts)).reshape(2, -1).T + 0.5) / parts - 0.5
        pixels, ink = (pixels[:, None] + within).reshape(-1, 2), np.repeat(ink, parts**2)
    boldness = max(1 / (pen_width * projection.scale), 1)  # a hairline is drawn one pixel wide
    amounts = ink * (stretch * boldness * (projection.scale / parts) ** 2)
    image = _spread(projection(pixels), amounts[None], projection.width)
    return _narrowed(np.minimum(image, 1), projection)


def _spread(points: np.ndarray, values: np.ndarray, width: int) -> np.ndarray:
    """Share each value among the four pixels around its point, one channel per row of values."""
    inside = points.clip(0, (width - 1.001, HEIGHT - 1.001)).T
    column, row = corner = inside.astype(np.int64)
    right, down = inside - corner
    pixels = (row * width + column + [[0], [1], [width], [width + 1]]).ravel()
    shares = np.stack(
        [(1 - right) * (1 - down), right * (1 - down), (1 - right) * down, right * down]
    )
    image = np.zeros((HEIGHT * width, CHANNELS), np.float32)
    for channel, value in enumerate(values):
        image[:, channel] = np.bincount(pixels, (shares * value).ravel(), len(image))
    return image.reshape(HEIGHT, width, CHANNELS)


def _narrowed(image: np.ndarray, projection: Projection) -> Strip:
    columns = np.arange(image.shape[1])
    last_inked = np.maximum.accumulate(columns * image[..., 0].any(axis=0))
    kept = columns - last_inked <= _WIDEST_GAP
    count = np.count_nonzero(kept)
    narrowed = np.zeros((HEIGHT, count + -count % _WIDTH_MULTIPLE, CHANNELS), np.float32)
    narrowed[:, :count] = image[:, kept]
    return Strip(narrowed, projection, np.cumsum(kept) - 1)
