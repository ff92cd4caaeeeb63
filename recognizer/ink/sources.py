"""Everything that `predict` accepts, reduced to two kinds: strokes and pictures."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from numbers import Real
from os import PathLike
from typing import Any, Protocol, runtime_checkable

import numpy as np
from PIL import Image

from recognizer.errors import InputError
from recognizer.ink.arrays import read_array
from recognizer.ink.pictures.decoding import MAX_BYTES, decode
from recognizer.ink.strokes.drawings import Strokes
from recognizer.ink.strokes.fabric import read_canvas
from recognizer.ink.strokes.forms import is_list, read_strokes


@runtime_checkable
class OpenFile(Protocol):
    def read(self, size: int, /) -> bytes: ...


Picture = str | PathLike[str] | bytes | OpenFile | Image.Image | np.ndarray
Source = Picture | Sequence[Any] | Mapping[str, Any]
"""A picture, strokes, or a drawing tool's value. docs/inputs.md lists the forms."""


def read_source(source: Source) -> Strokes | np.ndarray:
    """Return checked strokes, or a decoded picture."""
    match drawing := _unwrapped(source):
        case list() | tuple():
            return _read_list(drawing)
        case np.ndarray():
            return read_array(drawing)
        case {"objects": list()}:
            return read_canvas(drawing)
        case {"points": _} | {"x": _, "y": _}:
            return read_strokes([drawing])
        case str() if _is_data_url(drawing):
            return decode(_content_of_url(drawing))
        case bytes() | bytearray() | memoryview():
            return decode(bytes(drawing))
        case str() | PathLike() | Image.Image():
            return decode(drawing)
        case OpenFile():
            return decode(_content_of_file(drawing))
        case Mapping():
            raise InputError(
                'Expected a dictionary with "drawing", "points", Fabric\'s "objects" or '
                f'Gradio\'s "composite", not with {list(drawing)!r:.80}.'
            )
    raise InputError(
        "Expected a path, encoded bytes, a PIL image, an array or strokes [[xs, ys], ...], "
        f"not {type(drawing).__name__}."
    )


def names_a_file(source: Source) -> bool:
    """Whether reading it would open a file, which a server must not do for a client."""
    drawing = _unwrapped(source)
    return isinstance(drawing, str | PathLike) and not _is_data_url(drawing)


def _unwrapped(source: Any) -> Any:
    """Take the drawing out of a Quick, Draw! row, a Gradio value or `st_canvas`'s result."""
    match source:
        case {"drawing": drawing} | {"composite": drawing}:
            return [] if drawing is None else drawing
        case object(json_data=canvas):
            return canvas or []
    return source


def _read_list(items: Sequence[Any]) -> Strokes | np.ndarray:
    match items:
        case [{"x": Real()}, *_]:
            return read_strokes([items])
        case [first, *_] if _depth(first) < 2:
            try:
                return read_array(np.array(items, float))
            except InputError:
                raise
            except (TypeError, ValueError, OverflowError):
                pass  # not a table of numbers; `read_strokes` names the cause
        case [first, *_] if _is_whole_drawing(first):
            raise InputError("This is a list of drawings. Give one, or give them to predict_many.")
    return read_strokes(items)


def _depth(value: Any) -> float:
    """How many lists deep the first number lies; infinite if there is none."""
    for depth in range(4):
        if not (is_list(value) and len(value)):
            return depth if isinstance(value, Real) else np.inf
        value = value[0]
    return np.inf


def _is_whole_drawing(item: Any) -> bool:
    depth = _depth(item)
    is_table_of_pixels = depth == 2 and min(len(item), len(item[0])) > 4
    return (
        is_table_of_pixels or depth == 3 or isinstance(item, str | bytes | PathLike | Image.Image)
    )


def _is_data_url(source: Any) -> bool:
    return isinstance(source, str) and source[:5].lower() == "data:"


def _content_of_url(url: str) -> bytes:
    from urllib.request import urlopen  # slow to import, and seldom needed

    try:
        with urlopen(url) as content:
            return content.read()
    except ValueError:
        raise InputError("The data: URL is damaged or cut off.") from None


def _content_of_file(file: Any) -> bytes:
    if isinstance(file, BytesIO):
        return file.getvalue()
    try:
        content = file.read(MAX_BYTES + 1)
        if not content and hasattr(file, "seek"):  # it was just written, or read before
            file.seek(0)
            content = file.read(MAX_BYTES + 1)
    except UnicodeDecodeError:
        content = None
    except (OSError, ValueError) as error:
        raise InputError(f"The open file cannot be read ({error}).") from None
    if not isinstance(content, bytes):
        raise InputError('The open file gives no bytes. Open it in binary mode, "rb".')
    return content
