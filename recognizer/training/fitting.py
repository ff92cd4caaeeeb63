"""Fit one voter of a roster, unless a model with its recipe and data is at hand."""

import json
from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields, is_dataclass
from pathlib import Path
from typing import Any

from recognizer.datasets.corpus import Corpus
from recognizer.stored import checksum, write_together
from recognizer.training.voter import Assignment, Voter

TrainingRecord = dict[str, Any]
"""How a model was trained: its recipe, settings, seed, data, seconds, samples and curve."""


@dataclass(frozen=True)
class Member:
    """A trained model, with all that its folder keeps about it."""

    name: str
    title: str
    view: str
    graph: bytes
    record: TrainingRecord


def identity_of(voter: Voter, corpus: Corpus, seed: int) -> TrainingRecord:
    """The part of a record that decides whether its model can be used again."""
    return {"settings": _settings(voter), "seed": seed, "data": voter.data_digest(corpus)}


def is_current(record: TrainingRecord, voter: Voter, corpus: Corpus, seed: int) -> bool:
    """A setting that is newer than the record counts as having had its default."""
    settings = _settings(voter, defaults=True) | record.get("settings", {})
    return identity_of(voter, corpus, seed).items() <= {**record, "settings": settings}.items()


def fit(
    voter: Voter, corpus: Corpus, seed: int, work: Path, progress: Callable[[int, int], None]
) -> Member:
    """Train a model, and keep it in the work folder so that a stopped run need not do so again."""
    identity = identity_of(voter, corpus, seed)
    stem = f"{voter.name}-{checksum(json.dumps(identity).encode())[:12]}"
    graph, record = work / f"{stem}.onnx", work / f"{stem}.json"
    if not record.exists():
        fitted = voter.fit(Assignment(corpus, seed, work / f"{stem}.pt", progress))
        facts = {"seconds": fitted.seconds, "samples": fitted.samples, "curve": fitted.curve}
        text = json.dumps({"recipe": repr(voter), **identity, **facts})
        write_together({graph: fitted.graph, record: text.encode()})
    return Member(
        voter.name, voter.title, voter.view, graph.read_bytes(), json.loads(record.read_bytes())
    )


def _settings(recipe: Any, defaults: bool = False) -> dict[str, str]:
    """Return a dataclass's fields, and those of any within it, as text."""
    settings: dict[str, str] = {}
    for field in fields(recipe):
        value = getattr(recipe, field.name)
        if is_dataclass(value):
            settings |= _settings(value, defaults)
        elif not defaults:
            settings[field.name] = repr(value)
        elif field.default is not MISSING:
            settings[field.name] = repr(field.default)
    return settings
