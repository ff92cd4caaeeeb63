"""Work out a pixel table's layout: its separator, its header, and which column is the label."""

import math
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from recognizer.errors import DataError

LEAST_PIXELS = 25
ASK = "Add --label-column first, last, or the column's name."

# Where both occur, the comma is a decimal comma; and spaces may pad any of the others.
_SEPARATORS = "\t;|, "
_LABEL_NAMES = {
    "label",
    "labels",
    "class",
    "target",
    "digit",
    "letter",
    "character",
    "category",
    "y",
}
_CHANCE = 0.2  # how unlike two noisy pixel columns of a short table may look


class NotPixels(DataError):
    """The table is something else than labelled square pictures."""


def separator_of(lines: Sequence[str]) -> str:
    for separator in _SEPARATORS:
        if any(line.count(separator) >= LEAST_PIXELS for line in lines):
            return separator
    raise NotPixels(f"No row has a label and at least {LEAST_PIXELS} pixel columns.")


def number(cell: str) -> float:
    """Return NaN for text."""
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return math.nan


def is_header(cells: Sequence[str]) -> bool:
    """Headers are words, or the 0, 1, 2... that pandas writes for nameless columns."""
    values = np.array([number(cell) for cell in cells])
    return bool(np.isnan(values).mean() > 0.5 or np.mean(np.diff(values) == 1) > 0.8)


def pixel_and_other_columns(header: Sequence[str] | None, width: int) -> list[list[int]]:
    """Return the columns that are surely pixels, in order, and those that may be the label.

    Pixel columns have names of one pattern (pixel7, 3x4, 12). If no names tell, either end may be
    the label, and the other end is then a pixel.
    """
    if header:
        patterns = [re.sub(r"\d+", "0", name.lower()) for name in header]
        [(commonest, count)] = Counter(patterns).most_common(1)
        if _is_square(count) and count < width:
            pixels = [at for at in range(width) if patterns[at] == commonest]
            if commonest.count("0") == 1:  # tools that sort columns put pixel10 before pixel2
                pixels.sort(key=lambda at: int(re.sub(r"\D", "", header[at])))
            return [pixels, [at for at in range(width) if patterns[at] != commonest]]
    if _is_square(width):
        raise NotPixels(f"Its {width} columns are all pixels of a square; there is no label.")
    if not _is_square(width - 1):
        raise NotPixels(
            f"It has {width} columns, which is not a label and a square picture (785 for 28 x 28)."
        )
    return [list(range(1, width - 1)), [0, width - 1]]


def _is_square(count: int) -> bool:
    return count >= LEAST_PIXELS and math.isqrt(count) ** 2 == count


def label_column(
    others: dict[int, list[str]],
    header: Sequence[str] | None,
    pixels: np.ndarray,
    wanted: str | None,
) -> int:
    """Choose among the cells of the ``others``, given the columns that are surely ``pixels``."""
    names = {column: header[column].casefold() for column in others if header}
    if wanted is not None:
        choices = {"first": min(others), "last": max(others)}
        choices |= {name: column for column, name in names.items()}
        if wanted.casefold() not in choices:
            raise DataError(f"--label-column must be one of: {', '.join(filter(None, choices))}.")
        return choices[wanted.casefold()]
    for likely in (
        list(others),
        [column for column, name in names.items() if name in _LABEL_NAMES],
        [
            column
            for column, name in names.items()
            if not re.fullmatch(r"|id|index|unnamed.*", name)
        ],
    ):
        if len(likely) == 1:
            return likely[0]
    if _is_square(pixels.shape[1]):
        raise DataError(f"The label may be any of {', '.join(map(repr, names.values()))}. {ASK}")
    first, last = others
    leads = _unlikeness(others[first], pixels[:, 0]), _unlikeness(others[last], pixels[:, -1])
    less, more = sorted(leads)
    if not (less == 0 < more or more > 2 * less + _CHANCE):
        raise DataError(f"Either the first or the last column may be the label. {ASK}")
    return first if leads[0] > leads[1] else last


def _unlikeness(cells: Sequence[str], neighbour: np.ndarray) -> float:
    """A corner pixel's values are spread like those of the next pixel; labels are not.

    This is the Kolmogorov-Smirnov distance, with 0 for a constant and infinity for words.
    """
    if len(set(cells)) == 1:
        return 0
    values = np.array([number(cell) for cell in cells])
    if np.isnan(values).mean() > 0.1:
        return math.inf
    from scipy.stats import ks_2samp  # slow to import, and needed only where no name tells

    return float(ks_2samp(values, neighbour, nan_policy="omit", method="asymp").statistic)
