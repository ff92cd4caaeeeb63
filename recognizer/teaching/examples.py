"""One example of a symbol, kept as it was drawn so that any later model can read it."""

import base64
import hashlib
import io
import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from PIL import Image

from recognizer.errors import InputError
from recognizer.ink.downsampling import resized
from recognizer.ink.pictures.decoding import decode
from recognizer.ink.pictures.extraction import find_ink
from recognizer.ink.sources import Source, read_source
from recognizer.ink.strokes.drawings import Strokes
from recognizer.ink.strokes.forms import as_strokes
from recognizer.ink.strokes.geometry import scaled, simplified
from recognizer.teaching.framing import lines_of

_GRID = 1_000  # strokes are kept as whole numbers up to this
_PICTURE_SIDE = 256
_SHADES = 15  # finer shades of a photo's ink are noise, and would not compress


@dataclass(frozen=True)
class Example:
    """Two examples are equal if they hold the same drawing."""

    stored: str = field(repr=False)  # as JSON, in the form that a taught file has
    lines: Strokes = field(compare=False, repr=False)  # simplified, or traced from the picture

    @classmethod
    def of(cls, source: Source) -> "Example":
        """Take anything that `predict` does. Of a picture, only the ink is kept."""
        drawing = read_source(source)
        if isinstance(drawing, np.ndarray):
            return cls.from_entry({"picture": _encoded_ink(drawing)})
        strokes = scaled(drawing, _GRID) if drawing else []
        return cls.from_entry({"strokes": [np.rint(s).astype(int).T.tolist() for s in strokes]})

    @classmethod
    def from_entry(cls, entry: Any) -> "Example":
        """Check and read an example of a taught file."""
        kept: dict[str, Any]
        match entry:
            case {"strokes": list(strokes)}:
                kept, lines = {"strokes": strokes}, as_strokes(strokes)
            case {"picture": str(picture)}:
                kept, lines = {"picture": picture}, lines_of(_decoded_ink(picture))
            case _:
                raise InputError('It has neither "strokes" nor a "picture".')
        if not lines:
            raise InputError("It has no ink.")
        return cls(json.dumps(kept, separators=(",", ":")), simplified(lines))

    @cached_property
    def id(self) -> str:
        return hashlib.sha256(self.stored.encode()).hexdigest()[:20]

    @property
    def ink(self) -> np.ndarray | None:
        """The ink map of a picture; None for strokes."""
        picture = json.loads(self.stored).get("picture")
        return None if picture is None else _decoded_ink(picture)


def _encoded_ink(picture: np.ndarray) -> str:
    ink = find_ink(picture)
    if ink is None:
        raise InputError("It has no ink.")
    if max(ink.shape) > _PICTURE_SIDE:
        ink = resized(ink, _PICTURE_SIDE)
    shades = np.rint(ink / ink.max() * _SHADES).astype(np.uint8)
    file = io.BytesIO()
    Image.fromarray(255 - shades * (255 // _SHADES)).save(file, "PNG")
    return base64.b64encode(file.getvalue()).decode()


def _decoded_ink(text: str) -> np.ndarray:
    try:
        content = base64.b64decode(text, validate=True)
    except ValueError:
        raise InputError("Its picture is not base64.") from None
    try:
        # Checked before decoding, because a small file can hold a vast blank picture.
        with Image.open(io.BytesIO(content), formats=["PNG"]) as image:
            fits = image.mode == "L" and max(image.size) <= _PICTURE_SIDE
    except (OSError, ValueError, Image.DecompressionBombError):
        fits = False
    if not fits:
        raise InputError(f"Its picture is not a grey PNG of up to {_PICTURE_SIDE} pixels a side.")
    ink = 1 - decode(content).astype(np.float32) / 255
    if not ink.any():
        raise InputError("It has no ink.")
    return ink
