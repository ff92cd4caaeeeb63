"""Samples turned into the numbers that the models read."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from recognizer.features.hog import hog
from recognizer.features.segments import segments
from recognizer.ink.downsampling import deskewed
from recognizer.ink.framing import Crop, Framing
from recognizer.ink.strokes.drawings import Drawings
from recognizer.ink.strokes.pen import with_pen_channels
from recognizer.ink.strokes.raster import SHAPE_CHANNELS

STROKE_VIEW = "segments"
"""The one view that a picture lacks."""


class Features:
    """Every view of a batch of maps, each computed when first read. A model names its view."""

    def __init__(self, maps: np.ndarray, framing: Framing, strokes: Drawings | None = None):
        self.maps = maps
        self.strokes = strokes  # what the maps were drawn from, where a pen made them
        self._framing = framing

    @classmethod
    def of(cls, crops: Sequence[Crop], framing: Framing) -> "Features":
        drawn = [strokes for crop in crops if (strokes := framing.pen_strokes(crop))]
        packed = Drawings.pack(drawn) if len(drawn) == len(crops) else None
        return cls(framing.maps(crops), framing, packed)

    def __len__(self) -> int:
        return len(self.maps)

    def __getitem__(self, view: str) -> np.ndarray:
        return np.ascontiguousarray(getattr(self, view))

    def has(self, view: str) -> bool:
        return view != STROKE_VIEW or self.strokes is not None

    @cached_property
    def images(self) -> np.ndarray:
        """Grey images shaped (samples, side, side), deskewed if the framing says so."""
        images = np.ascontiguousarray(self.maps[..., 0])
        return np.stack([deskewed(image) for image in images]) if self._framing.deskews else images

    @property
    def image_maps(self) -> np.ndarray:
        return self.images[..., None]

    @property
    def upright_maps(self) -> np.ndarray:
        return self.maps[..., :1]

    @property
    def pen_maps(self) -> np.ndarray:
        return with_pen_channels(self.maps)

    @property
    def shape_maps(self) -> np.ndarray:
        return self.maps[..., :SHAPE_CHANNELS]

    @property
    def pixels(self) -> np.ndarray:
        return self.images.reshape(len(self), -1)

    @property
    def segments(self) -> np.ndarray:
        assert self.strokes is not None
        return segments(self.strokes)

    @cached_property
    def hog(self) -> np.ndarray:
        return hog(self.images)
