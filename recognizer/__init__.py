"""Recognize handwritten digits and doodles.

>>> import recognizer
>>> recognizer.load("digits").predict([[[0, 60, 20], [0, 0, 100]]]).label
'7'
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from recognizer.errors import InputError

if TYPE_CHECKING:
    from recognizer.loading import load
    from recognizer.own_models.adding import add_model
    from recognizer.own_models.samples import samples
    from recognizer.reading import identify, read_number, read_word
    from recognizer.teaching import teach
    from recognizer.voting.prediction import Prediction
    from recognizer.voting.recognizer import Recognizer

# ONNX Runtime reads this when it is first imported; its official builds otherwise send telemetry.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

__all__ = [
    "InputError",
    "Prediction",
    "Recognizer",
    "add_model",
    "identify",
    "load",
    "read_number",
    "read_word",
    "samples",
    "teach",
]

# Imported on first use, so that `recognizer --help` does not wait for NumPy.
_HOMES = {
    "add_model": "own_models.adding",
    "samples": "own_models.samples",
    "load": "loading",
    "identify": "reading",
    "read_number": "reading",
    "read_word": "reading",
    "teach": "teaching",
    "Prediction": "voting.prediction",
    "Recognizer": "voting.recognizer",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'recognizer' has no attribute {name!r}")
    return getattr(import_module(f"recognizer.{_HOMES[name]}"), name)
