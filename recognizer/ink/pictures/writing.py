"""What is found in a picture. An ink map is a float32 array from 0 (paper) to 1 (ink)."""

from dataclasses import dataclass

import cv2
import numpy as np


@dataclass(frozen=True)
class Writing:
    """An ink map cropped to the ink, and where that lies in the picture."""

    ink: np.ndarray
    left: int
    top: int
    step: int  # the picture's pixels to one of the map's
    photographed: bool  # whether the network had to tell the ink from its surroundings
    left_out: bool = False  # whether a mark that may well be writing is missing from the map


def reduced(picture: np.ndarray, step: int) -> np.ndarray:
    """Average each square of ``step`` by ``step`` pixels."""
    if step == 1:
        return picture
    height, width = (max(length // step, 1) for length in picture.shape[:2])
    whole_steps = picture[: height * step, : width * step]
    return cv2.resize(whole_steps, (width, height), interpolation=cv2.INTER_AREA)
