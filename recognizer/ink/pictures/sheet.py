"""Tell a sheet of paper from the desk that it lies on."""

import cv2
import numpy as np

from recognizer.ink.downsampling import resized
from recognizer.ink.pictures.pieces import edge_of, mask, square

_THUMBNAIL = 128
_SHARP = 9
_OTHER_HUE = 0.35  # a shadow that is lit by another lamp stays below this


def paper_in(photo: np.ndarray) -> np.ndarray:
    """Return a mask of the sheet in an RGB photo, or of everything where no desk shows."""
    unwritten = cv2.morphologyEx(resized(photo, _THUMBNAIL), cv2.MORPH_CLOSE, square(7))
    colours = cv2.medianBlur(unwritten, 5)
    grey = cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY)
    sheet = _sheet_by_colour(colours, grey)
    if sheet is None:
        sheet = _sheet_by_brightness(colours, grey)
    if sheet is None:
        return np.ones(photo.shape[:2], bool)
    inner = cv2.erode(sheet, square(5))
    return cv2.resize(inner, photo.shape[1::-1], interpolation=cv2.INTER_NEAREST) > 0


def _sheet_by_colour(colours: np.ndarray, grey: np.ndarray) -> np.ndarray | None:
    """A shadow darkens the paper but leaves its hue."""
    paper = np.median(colours[grey >= np.percentile(grey, 90)], axis=0)
    sheet = _convex_part(mask(_tint(colours, paper) < 0.6 * _OTHER_HUE))
    if sheet is None or not 0.1 < sheet.mean() < 0.97 or _step_at(sheet, colours) < _SHARP:
        return None
    return sheet if _tint(np.median(colours[sheet == 0], axis=0), paper) > _OTHER_HUE else None


def _step_at(sheet: np.ndarray, colours: np.ndarray) -> float:
    """Return how sharply the picture changes along most of a sheet's outline."""
    steps = cv2.morphologyEx(colours, cv2.MORPH_GRADIENT, square(5))[_rim(sheet)]
    return float(np.percentile(steps.max(axis=1), 25))


def _rim(sheet: np.ndarray) -> np.ndarray:
    return sheet > cv2.erode(sheet, square(3))


def _tint(colours: np.ndarray, paper: np.ndarray) -> np.ndarray:
    """Return how far colours are from the paper's hue. The offset steadies dark ones."""
    red, green, blue = np.moveaxis(np.log((colours + 4.0) / (paper + 4.0), dtype=np.float32), -1, 0)
    return np.maximum(np.maximum(abs(red - green), abs(green - blue)), abs(red - blue))


def _sheet_by_brightness(colours: np.ndarray, grey: np.ndarray) -> np.ndarray | None:
    middle = _parting_level(grey)
    # Paper in shadow may be darker than the middle, and a pale desk brighter.
    levels = _parting_level(grey[grey <= middle]), middle, _parting_level(grey[grey >= middle])
    for level in levels:
        sheet = _convex_part(mask(grey > level))
        if sheet is not None and _lies_on_desk(sheet, colours, grey):
            return sheet
    return None


def _parting_level(values: np.ndarray) -> float:
    return max(cv2.threshold(values, 0, 1, cv2.THRESH_OTSU)[0], values.min())


def _convex_part(bright: np.ndarray) -> np.ndarray | None:
    """Return the hull of the largest bright part, if that is a solid oblong and no 1."""
    outlines, _ = cv2.findContours(bright, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not outlines:
        return None
    hull = cv2.convexHull(max(outlines, key=cv2.contourArea))
    sheet = cv2.fillConvexPoly(np.zeros_like(bright), hull, 1)
    *_, height = cv2.boundingRect(hull)
    area = cv2.contourArea(hull)
    is_bar, is_oblong = area < 0.35 * height**2, area > 0.8 * np.prod(cv2.minAreaRect(hull)[1])
    return None if is_bar or not is_oblong or cv2.mean(bright, sheet)[0] < 0.8 else sheet


def _lies_on_desk(sheet: np.ndarray, colours: np.ndarray, grey: np.ndarray) -> bool:
    """The other thing that a bright part with a sharp edge can be is paper beside a shadow."""
    inner, outer = cv2.erode(sheet, square(5)) > 0, cv2.dilate(sheet, square(3)) == 0
    if min(inner.mean(), outer.mean()) < 0.03:
        return False
    inside, outside = (np.median(colours[part], axis=0) + 1 for part in (inner, outer))
    brightness = (outside / inside).mean()
    shore = cv2.morphologyEx(sheet, cv2.MORPH_GRADIENT, square(17)) > 0
    drop = np.median(grey[shore & inner]) - np.median(grey[shore & outer])
    is_edge = drop > 0.12 * inside.mean() and _step_at(sheet, colours) > max(0.4 * drop, _SHARP)
    if not is_edge or brightness > 0.9:
        return False
    if inner.mean() < 0.4 and np.percentile(grey[outer], 90) > 0.93 * np.median(grey[inner]):
        return False  # just one of several bright patches, such as the inside of a 0
    is_surrounded = _rim(sheet).sum() > 2 * edge_of(sheet).sum()
    return bool(is_surrounded or brightness < 0.33 or _tint(outside, inside) > _OTHER_HUE)
