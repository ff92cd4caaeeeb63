"""Things to write on made-up pages: digits, letters, signs and doodles.

A glyph is a list of strokes, whose points are complex numbers x + iy with y pointing down. It is
centred on x = 0, and a digit reaches from y = -0.5 to y = 0.5.
"""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from string import ascii_letters, digits

import numpy as np
from numpy.random import Generator

from recognizer.datasets import characters, made_up, pendigits, quickdraw, swiss
from recognizer.ink.pictures import plain
from recognizer.ink.pictures.decoding import decode
from recognizer.ink.pictures.pieces import cropped
from recognizer.ink.strokes.drawings import Strokes
from recognizer.ink.strokes.forms import as_strokes

Glyph = list[np.ndarray]
_MADE_UP_DIGITS = 4_000
_DOODLES_PER_CATEGORY = 20
_SHORT_LETTERS = "acemnorsuvwxz"
_SIGNS: dict[str, list[list[complex]]] = {
    "-": [[-0.3, 0, 0.3]],
    "+": [[-0.3, 0.3], [-0.3j, 0.3j]],
    "=": [[-0.3 - 0.14j, 0.3 - 0.14j], [-0.3 + 0.14j, 0.3 + 0.14j]],
    "×": [[-0.22 - 0.22j, 0.22 + 0.22j], [0.22 - 0.22j, -0.22 + 0.22j]],
    "*": [[-0.2 - 0.2j, 0.2 + 0.2j], [0.2 - 0.2j, -0.2 + 0.2j], [-0.25, 0.25]],
    "÷": [[-0.3, 0.3], [-0.27j], [0.27j]],
    ":": [[-0.2j], [0.25j]],
    "/": [[0.25 - 0.65j, 0, -0.25 + 0.65j]],
    "(": [[0.13 - 0.65j, -0.03 - 0.4j, -0.1 - 0.1j, -0.1 + 0.15j, -0.02 + 0.42j, 0.13 + 0.65j]],
    ")": [[-0.13 - 0.65j, 0.03 - 0.4j, 0.1 - 0.1j, 0.1 + 0.15j, 0.02 + 0.42j, -0.13 + 0.65j]],
    ".": [[0.44j]],
    ",": [[0.04 + 0.4j, 0.03 + 0.55j, -0.06 + 0.7j]],
}
_OPERATORS = "-----++==×*÷÷:/(),,...."


@dataclass(frozen=True)
class Hand:
    forms: dict[str, list[Glyph]]
    doodles: list[Glyph]
    scans: list[np.ndarray]  # ink maps of digits, with the texture of real pens

    @classmethod
    def from_data(cls, data: Path) -> "Hand":
        """Use the training splits of whichever data sets are present."""
        random = np.random.default_rng(0)
        written = [(str(n % 10), made_up.digit(n % 10, random)) for n in range(_MADE_UP_DIGITS)]
        if pendigits.is_present(data / "pendigits"):
            drawings, labels = pendigits.read_split(data / "pendigits", "train")
            written += zip(map(str, labels), drawings, strict=True)
        wanted = set(ascii_letters + digits)
        for samples, names in characters.read_split(data / "characters", "train", wanted).values():
            written += zip(names, samples, strict=True)
        glyphs = defaultdict(list)
        for character, drawing in written:
            if not isinstance(drawing, np.ndarray):  # an image has no strokes to draw
                height = 0.6 if character in _SHORT_LETTERS else 1
                glyph = _glyph(as_strokes(drawing), height)
                glyphs[character].append([stroke + 0.5j * (1 - height) for stroke in glyph])
        doodles = [as_strokes(made_up.scribble(random)) for _ in range(200)]
        for file in sorted(data.glob("quickdraw/*.bin")):
            sketches = quickdraw.read_split(file, "train")
            doodles += [sketches[i] for i in range(min(len(sketches), _DOODLES_PER_CATEGORY))]
        return cls(dict(glyphs), [_glyph(doodle, 1) for doodle in doodles], _scans(data))

    def text(self, length: int, random: Generator) -> str:
        """Return a number, a sum or a word. It need make no sense."""
        kind = random.random()
        alphabet = digits + "1" if kind < 0.8 else ascii_letters + "iiij"
        known = [character for character in alphabet if character in self.forms] or digits
        text = [known[index] for index in random.integers(len(known), size=length)]
        if length > 1 and kind < 0.5:
            for place in range(random.integers(2), length, 2):
                if random.random() < 0.7:
                    text[place] = _OPERATORS[random.integers(len(_OPERATORS))]
        return "".join(text)

    def glyph(self, character: str, random: Generator) -> Glyph:
        if character in _SIGNS:
            return _sign(character, random)
        if character == "1" and random.random() < 0.25:  # as straight as a rule
            return [np.array([-0.5j, 0, 0.5j]) + random.normal(0, 0.015, 3)]
        forms = self.forms[character]
        return forms[random.integers(len(forms))]

    def doodle(self, random: Generator) -> Glyph:
        return self.doodles[random.integers(len(self.doodles))]


def _scans(data: Path) -> list[np.ndarray]:
    if not swiss.is_present(data / "swiss-digits"):
        return []
    files, _ = swiss.read_split(data / "swiss-digits", "train")
    inks = (plain.ink_of(plain.contrast_of(decode(file))) for file in files)
    return [cropped(ink)[0] for ink in inks]


def _glyph(strokes: Strokes, height: float) -> Glyph:
    points = np.concatenate(strokes)
    low, high = points.min(axis=0), points.max(axis=0)
    scale = height / max(((high - low) * (0.8, 1)).max(), 1e-9)
    return [(stroke - (low + high) / 2) @ [scale, 1j * scale] for stroke in strokes]


def _sign(character: str, random: Generator) -> Glyph:
    stretch = random.uniform(0.6, 1.3) * np.exp(1j * random.normal(0, 0.07))
    glyph = []
    for points in _SIGNS[character]:
        stroke = np.array(points * 3 if len(points) == 1 else points, complex)  # a dot is a dab
        stroke += random.normal(0, 0.016, (len(stroke), 2)) @ [1, 1j]
        glyph.append(stroke if character in ".," else stroke * stretch)
    return glyph
