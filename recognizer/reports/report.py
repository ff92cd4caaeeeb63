"""A trained folder's report: JSON, with its arrays in one NumPy archive beside it.

It holds what was learned or counted, never a sample. Reading it needs only NumPy.
"""

import io
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from recognizer.errors import InputError
from recognizer.reports.answers import Answers
from recognizer.stored import checksum, read_checked, reading, write_together

FORMAT = 1
FACTS, ARRAYS = "report.json", "report.npz"
_ARRAY = "$array"
_SUMMARY = "portrait"  # the key under which format 1 stores `Report.summary`
_REWRITE = "Train the models again, or run: recognizer evaluate TASK --report"


@dataclass(frozen=True, eq=False)
class Rankings:
    """How well a model's probability for each class tells it from all the others; a row each."""

    hits: np.ndarray  # the class's own samples at or above each of some falling thresholds
    false_alarms: np.ndarray  # the other samples at or above them
    auc: np.ndarray  # NaN, like the next, for a class with no test sample
    average_precision: np.ndarray


@dataclass(frozen=True, eq=False)
class Scorecard:
    """One model, or the vote, on the test split."""

    title: str
    answers: Answers
    rankings: Rankings
    calibration: dict[str, list[float]]  # "samples", "confidence" and "accuracy" of each bin
    robustness: dict[str, list[float]]  # the accuracy at each of `Report.disturbances`' levels
    train_accuracy: float
    training_seconds: float | None  # unknown for a model that came ready trained
    answer_seconds: float
    file_bytes: int
    recipe: str
    curve: list[dict[str, float]]  # empty unless it learned in epochs


@dataclass(frozen=True, eq=False)
class DataSummary:
    """What the training images look like. Images run from 0 to 255, `mean` from 0 to 1."""

    prototypes: np.ndarray  # each the mean of several similar images, before any deskewing
    prototype_classes: np.ndarray
    prototype_sizes: np.ndarray  # how many images each is the mean of
    spread: np.ndarray  # each pixel's standard deviation in each class
    variance_removed: float  # the share of the variance within classes that deskewing removes
    overlaps: np.ndarray  # the mean overlap of each class's images (rows) with each template
    mean: np.ndarray
    components: np.ndarray  # the leading principal components, a row each
    explained: np.ndarray  # the share of the variance along each
    points: np.ndarray  # some images' coordinates along the first two
    point_classes: np.ndarray


@dataclass(frozen=True, eq=False)
class StrokeStatistics:
    """How each class is drawn; a row each."""

    shares: np.ndarray  # of drawings with 1, 2, ... strokes; the last column takes the rest
    strokes: np.ndarray  # this and the next two are means over the drawings
    points: np.ndarray
    ink: np.ndarray  # the length of the lines, where the drawing's longer side is 1


@dataclass(frozen=True, eq=False)
class Report:
    labels: list[str]
    notes: list[str]  # what to know about the data
    counts: dict[str, list[int]]  # the samples of each class in each split
    sources: dict[str, dict[str, int]]  # the samples from each data set in each split, in order
    fingerprint: str  # of the test samples; `Answers` follow its rows
    disturbances: dict[str, list[float]]  # the levels at which each was tried
    disturbed_samples: int
    models: dict[str, Scorecard]  # the vote comes last
    summary: DataSummary
    strokes: StrokeStatistics | None


def save_report(folder: Path, report: Report) -> None:
    arrays: dict[str, Any] = {}

    def set_aside(value: Any, path: str) -> Any:
        if isinstance(value, dict):
            return {key: set_aside(item, f"{path}.{key}") for key, item in value.items()}
        if isinstance(value, np.ndarray):
            arrays[path] = value
            return {_ARRAY: path}
        return value

    fields = asdict(report)
    fields[_SUMMARY] = fields.pop("summary")
    facts = {key: set_aside(value, key) for key, value in fields.items()}
    np.savez_compressed(archive := io.BytesIO(), **arrays)
    header = {"format": FORMAT, "sha256": checksum(archive.getvalue())}
    text = f"{json.dumps(header | facts)}\n"
    write_together({folder / ARRAYS: archive.getvalue(), folder / FACTS: text.encode()})


def read_report(folder: Path) -> Report:
    with reading(folder / FACTS, _REWRITE):
        return _parse((folder / FACTS).read_bytes(), folder)


def _parse(text: bytes, folder: Path) -> Report:
    facts = json.loads(text)
    if facts.pop("format") > FORMAT:
        raise InputError(f"{folder / FACTS} was made by a newer release. Upgrade to open it.")
    archive = read_checked(folder / ARRAYS, facts.pop("sha256"), _REWRITE)
    arrays = np.load(io.BytesIO(archive), allow_pickle=False)

    def filled(entry: dict[str, Any]) -> dict[str, Any]:
        return {
            key: arrays[value[_ARRAY]] if isinstance(value, dict) else value
            for key, value in entry.items()
        }

    for card in facts["models"].values():
        card["answers"] = Answers(**filled(card["answers"]))
        card["rankings"] = Rankings(**filled(card["rankings"]))
    facts["models"] = {name: Scorecard(**card) for name, card in facts["models"].items()}
    facts["summary"] = DataSummary(**filled(facts.pop(_SUMMARY)))
    facts["strokes"] = facts["strokes"] and StrokeStatistics(**filled(facts["strokes"]))
    return Report(**facts)
