"""Read numbers, sums and words, and tell what kind of thing a drawing is."""

from recognizer.reading.identifying import Identification, identify
from recognizer.reading.reader import read_number, read_word
from recognizer.reading.readings import Number, Reading, Symbol, Word

__all__ = [
    "Identification",
    "Number",
    "Reading",
    "Symbol",
    "Word",
    "identify",
    "read_number",
    "read_word",
]
