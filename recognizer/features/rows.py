"""Features as flat rows of one length, the form that scikit-learn takes."""

import numpy as np

from recognizer.errors import InputError
from recognizer.features import STROKE_VIEW, Features
from recognizer.features.segments import CHANNELS, MOST_POINTS
from recognizer.ink.framing import CharacterFraming, DoodleFraming, Framing

STROKE_ROW = MOST_POINTS * len(CHANNELS)


def check_view(view: str, framing: Framing) -> None:
    """Refuse a view that the framing lacks, or that it gives in more than one size."""
    views = ["pixels", "hog"]
    if isinstance(framing, CharacterFraming):
        views += ["upright_maps", "pen_maps"]
    if isinstance(framing, DoodleFraming):
        views += ["shape_maps", "maps", STROKE_VIEW]
    if view not in views:
        raise InputError(f"There are no features {view!r} here. Choose from: {', '.join(views)}.")


def rows_of(features: Features, view: str) -> np.ndarray:
    if not features.has(view):
        raise InputError(f"The features {view!r} come from strokes, and a picture has none.")
    rows = features[view].reshape(len(features), -1)
    return np.pad(rows, [(0, 0), (0, STROKE_ROW - rows.shape[1])]) if view == STROKE_VIEW else rows
