"""The network that tells ink from paper, rules, shadows and the desk, pixel by pixel."""

import json
from functools import cache

import cv2
import numpy as np
from onnxruntime import InferenceSession

from recognizer.locations import TRAINED
from recognizer.runtime import session_of
from recognizer.stored import read_checked, reading

FOLDER = TRAINED / "ink"
FILE, RECORD = "finder.onnx", "finder.json"
CHANNELS = 5
_BLACK_LEVEL = 12  # keeps the noise of dark places from passing for ink
_LOGS = np.log((np.arange(256, dtype=np.float32) + _BLACK_LEVEL) / 160)
_OPPONENTS = np.array([[1 / 3, 1 / 3, 1 / 3], [0.5, 0, -0.5], [-0.25, 0.5, -0.25]], np.float32)
_FAINT = 0.06  # a contrast that counts as 1; stronger ones are squeezed


def features_of(photo: np.ndarray) -> np.ndarray:
    """Describe each pixel of an RGB photo by its contrast with its surroundings.

    In logarithms a contrast is the same in bright light as in a shadow.
    """
    colours = cv2.transform(cv2.LUT(np.ascontiguousarray(photo), _LOGS), _OPPONENTS)
    around = cv2.blur(cv2.blur(colours, (21, 21)), (21, 21))
    brightness = cv2.extractChannel(colours, 0)
    fine = brightness - cv2.blur(brightness, (7, 7))
    contrasts = np.stack([*cv2.split(colours - around), fine]) / _FAINT
    return np.stack([*(contrasts / np.sqrt(1 + np.abs(contrasts))), 1.5 * brightness])


def ink_probability(photo: np.ndarray) -> np.ndarray:
    """Return how likely the network finds it that each pixel of an RGB photo is ink."""
    height, width = photo.shape[:2]
    even = cv2.copyMakeBorder(photo, 0, height % 2, 0, width % 2, cv2.BORDER_REPLICATE)
    [[scores]] = _network().run(["scores"], {"features": features_of(even)[None]})
    return (1 + np.tanh(scores[:height, :width] / 2)) / 2


@cache
def _network() -> InferenceSession:
    with reading(FOLDER / RECORD):
        record = json.loads((FOLDER / RECORD).read_bytes())
        return session_of(read_checked(FOLDER / FILE, record["sha256"]))
