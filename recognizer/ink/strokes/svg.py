"""Strokes as SVG."""

import numpy as np

from recognizer.ink.strokes.drawings import Strokes
from recognizer.ink.strokes.geometry import scaled
from recognizer.markup import render

_SIDE = 500  # whole units are then finer than a thumbnail's pixels


def svg_path(strokes: Strokes) -> str:
    """Return the ``d`` of a ``<path>``, in the strokes' own coordinates rounded to whole units."""
    points = (np.rint(stroke).astype(int).ravel().tolist() for stroke in strokes)
    # With round caps, "h0" makes a single point show as a dot.
    return "".join(f"M{' '.join(map(str, line))}h0" for line in points)


def svg(strokes: Strokes, label: str = "", css_class: str = "", pen: float = 0.03) -> str:
    """Return an ``<svg>`` of the drawing, centred in a square and drawn in ``currentColor``.

    ``label`` is what a screen reader says, and ``pen`` is a share of the drawing's longer side.
    """
    fitted = scaled(strokes, _SIDE) if strokes else []
    centre = np.concatenate(fitted).max(axis=0) / 2 if strokes else np.zeros(2)
    side = _SIDE * (1 + 2 * pen)
    return render(
        "ink/strokes/svg.html",
        box=" ".join(f"{value:.0f}" for value in (*(centre - side / 2), side, side)),
        path=svg_path(fitted),
        pen=round(pen * _SIDE, 1),
        label=label,
        css_class=css_class,
    )
