"""What the models see at each step, as HTML for a panel."""

from functools import lru_cache

import cv2
import numpy as np

from recognizer.features import Features
from recognizer.features.hog import hog_picture
from recognizer.features.templates import overlaps
from recognizer.ink.downsampling import resized
from recognizer.ink.framing import Crop
from recognizer.markup import macros
from recognizer.ui.browser import asset
from recognizer.ui.images import data_uri, tinted
from recognizer.voting.recognizer import Recognizer

CSS = asset("draw/steps_view.css")
_TEMPLATE = "ui/draw/steps_view.html"
_NEAREST = 3
_PREVIEW_SIDE = 96
_COLD, _HOT = np.array([150, 152, 170]), np.array([255, 96, 16])
_BLANK = np.zeros((1, 1), np.float32)


def steps_html(
    recognizer: Recognizer,
    crop: Crop | None,
    features: Features | None,
    evidence: np.ndarray | None,
) -> str:
    framing = recognizer.framing
    cropped = small = upright = edges = _BLANK
    nearest = [_tile("Template", _BLANK)] * min(_NEAREST, len(recognizer.labels))
    if crop is not None and features is not None:
        cropped = resized(framing.preview(crop), _PREVIEW_SIDE)
        small, upright = features.maps[0, ..., 0], features.images[0]
        edges = hog_picture(features.hog[0])
        ranked = np.argsort(-overlaps(features.images, recognizer.templates)[0])[:_NEAREST]
        nearest = [_template_tile(recognizer, index) for index in ranked.tolist()]
    tiles = [
        _tile("Cropped", cropped, blocky=False),
        _tile("Downsampled", small),
        _tile("Deskewed", upright) if framing.deskews else "",
        _tile("HOG edges", edges, blocky=False),
        *nearest,
    ]
    if evidence is not None:
        tiles.insert(0, _tile("What counted", _heat(small, evidence), blocky=False))
    return macros(_TEMPLATE).steps(tiles, with_evidence=evidence is not None)


@lru_cache(maxsize=1024)
def _template_tile(recognizer: Recognizer, index: int) -> str:
    template = recognizer.templates[index]
    return _tile(f"Mean {recognizer.labels[index]}", template / max(template.max(), 1e-6))


def _tile(title: str, image: np.ndarray, blocky: bool = True) -> str:
    return macros(_TEMPLATE).tile(title, data_uri(image), blocky)


def _heat(ink: np.ndarray, evidence: np.ndarray) -> np.ndarray:
    size = (_PREVIEW_SIDE, _PREVIEW_SIDE)
    ink, heat = (
        cv2.resize(image, size, interpolation=cv2.INTER_CUBIC) for image in (ink, evidence)
    )
    return tinted(ink * 1.3, _COLD + heat.clip(0, 1)[..., None] * (_HOT - _COLD))
