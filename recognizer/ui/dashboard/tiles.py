"""Small captioned images, in a wrapping gallery or in named rows."""

from collections.abc import Iterable

import numpy as np

from recognizer.markup import macros
from recognizer.ui.browser import asset
from recognizer.ui.images import data_uri
from recognizer.ui.pad.panel import panel

_CSS = asset("dashboard/tiles.css")
_TEMPLATE = "ui/dashboard/tiles.html"
_COARSE_SIDE = 32  # up to here, the pixels themselves are what there is to see


def tile(*images: np.ndarray, alt: str, caption: str = "", note: str = "") -> str:
    """Return the HTML of one or more ink maps side by side, with two lines of text below."""
    pictures = [(data_uri(image), len(image) <= _COARSE_SIDE) for image in images]
    return macros(_TEMPLATE).tile(pictures, alt, caption, note)


def gallery(key: str, tiles: Iterable[str], width: int = 96) -> None:
    panel(key, macros(_TEMPLATE).gallery(tiles, width), _CSS)


def rows(key: str, named_rows: Iterable[tuple[str, Iterable[str]]]) -> None:
    """Show a row of up to twelve tiles after each name; a narrow screen shows the first six."""
    panel(key, macros(_TEMPLATE).rows(named_rows), _CSS)


def pixel_table(key: str, values: np.ndarray) -> None:
    """Show a uint8 image as its numbers. A narrow screen scrolls it, so that they stay legible."""
    panel(key, macros(_TEMPLATE).pixel_table(values.tolist()), _CSS)


def brightened(image: np.ndarray) -> np.ndarray:
    """Scale a mean image to full ink: the mean of thin lines is faint."""
    return image / max(float(image.max()), 1e-6)
