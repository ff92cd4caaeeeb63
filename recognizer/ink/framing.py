"""The ways in which a task turns what it is given into maps of one size.

Maps are float32, shaped (side, side, channels). Channel 0 is the downsampled, centred image.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, NoReturn, SupportsIndex, TypeVar

import numpy as np

from recognizer.errors import InputError
from recognizer.ink import downsampling
from recognizer.ink.pictures import objects
from recognizer.ink.pictures.extraction import find_character, find_ink
from recognizer.ink.pictures.tracing import traced
from recognizer.ink.sources import Source, read_source
from recognizer.ink.strokes import raster
from recognizer.ink.strokes.drawings import Drawings, Strokes
from recognizer.ink.strokes.geometry import render, simplified, without_stray_taps
from recognizer.ink.strokes.pen import render_with_pen, with_pen_channels


class Lines(NamedTuple):
    """A line drawing's simplified strokes."""

    strokes: Strokes
    ordered: bool  # as a pen drew them; those traced from a picture are not


Crop = np.ndarray | Lines
"""The ink alone, without its page: an ink map, or lines. Each framing makes and reads one kind."""

OwnCrop = TypeVar("OwnCrop", bound=Crop)


class Framing(ABC, Generic[OwnCrop]):
    """Works in two steps: `crop` each source, then make the `maps` of a whole batch."""

    name: str
    deskews = False
    takes_strokes = True

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        """Framings are compared by identity, so the copy of a built-in one is itself."""
        if FRAMINGS.get(self.name) is self:
            return _framing_named, (self.name,)
        return super().__reduce_ex__(protocol)

    def crop(self, source: Source) -> Crop | None:
        """Return the ink alone, in this framing's own form, or None where there is none."""
        return self.crop_drawing(read_source(source))

    def crop_drawing(self, drawing: Strokes | np.ndarray) -> Crop | None:
        """Like `crop`, for what `read_source` returns."""
        if isinstance(drawing, np.ndarray):
            return self.crop_picture(drawing)
        return self.crop_strokes(drawing) if drawing else None

    @abstractmethod
    def crop_picture(self, picture: np.ndarray) -> OwnCrop | None: ...

    @abstractmethod
    def crop_strokes(self, strokes: Strokes) -> OwnCrop: ...

    @abstractmethod
    def maps(self, crops: Sequence[OwnCrop]) -> np.ndarray: ...

    def pen_strokes(self, crop: OwnCrop) -> Strokes | None:
        """Return the strokes in the order that they were drawn, if the crop keeps them."""
        return None

    def preview(self, crop: Crop) -> np.ndarray:
        """Return a crop as an ink map, to show."""
        if isinstance(crop, Lines):
            return render(crop.strokes, side=128, pen_width=3)
        return np.atleast_3d(crop)[..., 0]


class CharacterFraming(Framing[np.ndarray]):
    """A single character, made to look like MNIST.

    A crop is an ink map; that of strokes also has the pen's channels.
    """

    name = "character"
    deskews = True
    keeps_taps = False

    def crop_picture(self, picture: np.ndarray) -> np.ndarray | None:
        return find_character(picture)

    def crop_strokes(self, strokes: Strokes) -> np.ndarray:
        kept = strokes if self.keeps_taps else without_stray_taps(strokes)
        return render_with_pen(kept, downsampling.WORKING_SIDE, downsampling.PEN_WIDTH)

    def maps(self, crops: Sequence[np.ndarray]) -> np.ndarray:
        inks = (ink if ink.ndim == 3 else downsampling.thickened(ink) for ink in crops)
        maps = [downsampling.downsampled(ink) for ink in inks]
        any_strokes = any(ink.ndim == 3 for ink in crops)
        return np.stack([with_pen_channels(each) for each in maps] if any_strokes else maps)


class LetterFraming(CharacterFraming):
    """A character whose taps count, as the dots of i and j do."""

    name = "letter"
    keeps_taps = True


class DoodleFraming(Framing[Lines]):
    """A line drawing."""

    name = "doodle"

    def crop_picture(self, picture: np.ndarray) -> Lines | None:
        ink = find_ink(picture)
        strokes = [] if ink is None else traced(ink)
        return Lines(simplified(strokes), ordered=False) if strokes else None

    def crop_strokes(self, strokes: Strokes) -> Lines:
        return Lines(simplified(strokes), ordered=True)

    def maps(self, crops: Sequence[Lines]) -> np.ndarray:
        drawings, ordered = zip(*crops, strict=True)
        return raster.rasterise(Drawings.pack(drawings), np.array(ordered))

    def pen_strokes(self, crop: Lines) -> Strokes | None:
        return crop.strokes if crop.ordered else None


class ObjectFraming(Framing[np.ndarray]):
    """A thing photographed on a plain background. A crop is a grey image, light on black."""

    name = "object"
    takes_strokes = False

    def crop_picture(self, picture: np.ndarray) -> np.ndarray | None:
        return objects.cut_out(picture)

    def crop_strokes(self, strokes: Strokes) -> NoReturn:
        raise InputError("This task takes pictures, not strokes.")

    def maps(self, crops: Sequence[np.ndarray]) -> np.ndarray:
        return np.stack([objects.fitted(image) for image in crops])[..., None]


CHARACTER, LETTER = CharacterFraming(), LetterFraming()
DOODLE, OBJECT = DoodleFraming(), ObjectFraming()
FRAMINGS: dict[str, Framing] = {
    framing.name: framing for framing in (CHARACTER, LETTER, DOODLE, OBJECT)
}


def _framing_named(name: str) -> Framing:
    return FRAMINGS[name]
