"""Single characters to compose lines from, as strokes of unit size."""

import string
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from recognizer.datasets import characters, idx, made_up, pendigits, quickdraw, swiss
from recognizer.datasets.habits import unit
from recognizer.errors import DataError
from recognizer.ink.downsampling import resized
from recognizer.ink.framing import CHARACTER
from recognizer.ink.pictures.tracing import skeleton
from recognizer.ink.strokes.drawings import Drawings, Strokes

_FROM_REAL_SETS = frozenset(string.ascii_letters + string.digits + "+-×*÷%<>")
_MOST_PER_SET = 30_000
_MADE_UP_PER_CHARACTER = 400
_MADE_UP_WEIGHT = 8
_HEAVIEST_SET = 10
_TRACED_SIDE = 56
_DOODLES_PER_CATEGORY = 800


@dataclass(frozen=True)
class _Choice:
    glyphs: list[Strokes]
    cumulative_weights: np.ndarray


class Glyphs:
    """A glyph that was traced from a scan has no order of writing, so only pictures use it."""

    def __init__(self, data: Path, split: str):
        random = np.random.default_rng(len(split))
        self.doodles = _doodles(data, split)
        groups: dict[str, list[tuple[list[Strokes], float, bool]]] = defaultdict(list)
        for character in made_up.styles():
            drawn = (
                made_up.character(character, random, random.uniform(0.6, 1.5))
                for _ in range(_MADE_UP_PER_CHARACTER)
            )
            groups[character].append(([_thinned(each) for each in drawn], _MADE_UP_WEIGHT, True))
        for samples, labels in _real_sets(data, split):
            ordered = isinstance(samples[0], list)
            found: dict[str, list[Strokes]] = defaultdict(list)
            for sample, label in zip(samples[:_MOST_PER_SET], labels, strict=False):
                if glyph := _thinned(sample) if ordered else _traced(sample):
                    found[str(label)].append(glyph)
            for character, glyphs in found.items():
                # A set counts for more the larger it is, but no one set may swamp the others.
                weight = min(len(glyphs) ** 0.5, _HEAVIEST_SET)
                straight = _upright(glyphs) if character.isalnum() else glyphs
                groups[character].append((straight, weight, ordered))

        self._choices = {}
        for character, sets in groups.items():
            for needs_order in (False, True):
                usable = [each[:2] for each in sets if each[2] or not needs_order]
                weights = [np.full(len(glyphs), weight / len(glyphs)) for glyphs, weight in usable]
                self._choices[character, needs_order] = _Choice(
                    [glyph for glyphs, _ in usable for glyph in glyphs],
                    np.cumsum(np.concatenate(weights)),
                )

    def pick(self, character: str, needs_order: bool, random: Generator) -> Strokes:
        choice = self._choices[character, needs_order]
        weights = choice.cumulative_weights
        return choice.glyphs[weights.searchsorted(random.random() * weights[-1])]


def _real_sets(data: Path, split: str) -> Iterator[tuple[Sequence[Any], Sequence[Any]]]:
    for folder, reader in (("mnist", idx), ("pendigits", pendigits), ("swiss-digits", swiss)):
        if reader.is_present(data / folder):
            yield reader.read_split(data / folder, split)
    for samples, labels in characters.read_split(
        data / "characters", split, _FROM_REAL_SETS
    ).values():
        # Sets of scans give a letter of either case one label, so all stand as tall as capitals.
        is_caseless = not isinstance(samples[0], list) and not any(map(str.isupper, labels))
        yield samples, [label.upper() for label in labels] if is_caseless else labels


def _doodles(data: Path, split: str) -> Drawings:
    parts = [quickdraw.read_split(file, split) for file in sorted(data.glob("quickdraw/*.bin"))]
    if not parts:
        raise DataError(f"Quick, Draw! is not in {data}. Run: recognizer fetch doodles")
    return Drawings.join([p.take(np.arange(min(len(p), _DOODLES_PER_CATEGORY))) for p in parts])


def _thinned(drawing: Sequence[Any]) -> Strokes:
    """Keep about 25 points of a stroke, which is all that 32 pixels show."""
    strokes = [np.array(stroke[:2], float).T for stroke in drawing if len(stroke[0])]
    kept = (np.linspace(0, len(s) - 1, min(len(s), 16 + len(s) // 6)).round() for s in strokes)
    return unit([stroke[rows.astype(int)] for stroke, rows in zip(strokes, kept, strict=True)])


def _traced(scan: np.ndarray | bytes) -> Strokes:
    if isinstance(scan, np.ndarray):
        ink = scan / np.float32(max(scan.max(), 1))
    elif (crop := CHARACTER.crop(scan)) is not None:
        ink = CHARACTER.preview(crop)
    else:
        return []
    lines = skeleton(np.pad(resized(ink, _TRACED_SIDE) > 0.5, 1).view(np.uint8))
    outlines, _ = cv2.findContours(lines, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    loops = [np.vstack([outline[::4, 0], outline[:1, 0]]).astype(float) for outline in outlines]
    return unit(loops) if loops else []


def _upright(glyphs: list[Strokes]) -> list[Strokes]:
    """Take out most of each writer's slant. A line has one slant, which tells 1 from /."""
    spreads = [np.concatenate(glyph) - np.concatenate(glyph).mean(axis=0) for glyph in glyphs]
    slants = np.array([xs @ ys / (ys @ ys + 1e-6) for xs, ys in (each.T for each in spreads)])
    excess = 0.7 * (slants - np.median(slants)).clip(-0.7, 0.7)
    return [
        unit([stroke @ [[1, 0], [-slant, 1]] for stroke in glyph])
        for glyph, slant in zip(glyphs, excess, strict=True)
    ]
