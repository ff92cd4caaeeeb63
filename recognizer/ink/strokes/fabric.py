"""Strokes from a Fabric.js canvas, which is what streamlit-drawable-canvas's `json_data` holds."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from recognizer.errors import InputError
from recognizer.ink.strokes.drawings import Strokes
from recognizer.ink.strokes.forms import as_strokes, check_size, erased

Shape = Mapping[str, Any]

_ORIGINS = {"left": -0.5, "top": -0.5, "center": 0.0, "right": 0.5, "bottom": 0.5}
_STEPS = np.array([[0.25], [0.5], [0.75], [1.0]])  # along a curve, which is a few pixels long
_BEZIER_WEIGHTS = {
    command: np.hstack(
        [math.comb(order, k) * _STEPS**k * (1 - _STEPS) ** (order - k) for k in range(order + 1)]
    )
    for command, order in (("Q", 2), ("C", 3))
}
_CORNERS = np.array([[0, 0], [0, 1], [1, 1], [1, 0], [0, 0]])


def read_canvas(canvas: Mapping[str, Any]) -> Strokes:
    """Return the outline of every shape, where it lies after any moving, scaling and turning."""
    check_size(strokes=len(canvas["objects"]))
    strokes: Strokes = []
    points = 0
    for number, shape in enumerate(canvas["objects"], start=1):
        try:
            if not shape.get("visible", True):
                continue
            if _erases(shape, canvas.get("background")):
                raise erased(number)
            check_size(points=(points := points + len(shape.get("path") or ())))
            with np.errstate(all="ignore"):  # `as_strokes` refuses what is not finite
                strokes += _placed(_outline(shape), shape)
        except InputError:
            raise
        except (AttributeError, LookupError, TypeError, ValueError, OverflowError) as error:
            raise InputError(f"The canvas's object {number} is damaged ({error!r:.80}).") from None
    return as_strokes([stroke.T for stroke in strokes])


def _erases(shape: Shape, background: Any) -> bool:
    """Apps make an eraser of a pen in the background's colour."""
    is_background = bool(background) and str(shape.get("stroke")).lower() == str(background).lower()
    return is_background or shape.get("globalCompositeOperation") == "destination-out"


def _outline(shape: Shape) -> Strokes:
    match shape["type"].lower():  # capitalised since Fabric 6
        case "path":
            return _path(shape["path"])
        case "line":
            return [np.array([[shape["x1"], shape["y1"]], [shape["x2"], shape["y2"]]], float)]
        case "polyline" | "polygon" as kind:
            corners = [(point["x"], point["y"]) for point in shape["points"]]
            return [np.array(corners + corners[:1] if kind == "polygon" else corners, float)]
        case "rect":
            return [_CORNERS * np.array([shape["width"], shape["height"]], float)]
        case "circle" | "ellipse":
            turn = np.linspace(0, 2 * np.pi, 49)
            ring = -np.column_stack([np.sin(turn), np.cos(turn)])
            return [ring * [shape["width"] / 2, shape["height"] / 2]]
    raise InputError(
        f"The canvas holds a {shape['type']!r:.40}, which has no strokes. Give its picture instead."
    )


def _path(commands: list[list[Any]]) -> Strokes:
    """Fabric keeps every path in absolute M, L, Q, C and Z commands."""
    strokes: list[list[Any]] = []
    for command, *values in commands:
        points = np.array(values, float).reshape(-1, 2)
        if command == "M":
            strokes.append([points[0]])
        elif command == "L":
            strokes[-1].append(points[0])
        elif command in ("Z", "z"):
            strokes[-1].append(strokes[-1][0])
        else:
            strokes[-1].extend(_BEZIER_WEIGHTS[command] @ np.vstack([strokes[-1][-1], points]))
    return [np.array(stroke) for stroke in strokes]


def _placed(outline: Strokes, shape: Shape) -> Strokes:
    """Fabric skews, scales and turns a shape about its middle, and puts its origin at left, top."""
    if not outline:
        return []
    points = np.concatenate(outline)
    middle, size = (points.min(axis=0) + points.max(axis=0)) / 2, np.ptp(points, axis=0)

    def pair(name: str, default: float) -> np.ndarray:
        return np.array([shape.get(name + axis, default) for axis in "XY"], float)

    skew_x, skew_y = np.tan(np.radians(pair("skew", 0)))
    scale = np.diag(pair("scale", 1) * (1 - 2 * pair("flip", False)))
    stretch = scale @ [[1, skew_x], [0, 1]] @ [[1, 0], [skew_y, 1]]
    angle = math.radians(shape.get("angle", 0))
    turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])

    pen = shape.get("strokeWidth", 0)
    box = abs(stretch) @ size + pen if shape.get("strokeUniform") else abs(stretch) @ (size + pen)
    origin = np.array([_ORIGINS[shape.get(f"origin{axis}", "left")] for axis in "XY"])
    centre = [shape["left"], shape["top"]] - turn @ (origin * box) if "left" in shape else middle
    return [(stroke - middle) @ (turn @ stretch).T + centre for stroke in outline]
