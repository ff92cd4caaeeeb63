"""From what a user hands over, an estimator or an ONNX file, to a graph and its record."""

import time
import warnings
from os import PathLike
from pathlib import Path
from typing import Any

import onnx
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from recognizer.datasets.corpus import Corpus
from recognizer.errors import InputError
from recognizer.own_models.adapting import Probe, adapted
from recognizer.own_models.converting import check_convertible, converted
from recognizer.own_models.samples import MOST_SAMPLES, table
from recognizer.runtime import session_of
from recognizer.training.estimators import interruptible
from recognizer.training.fitting import TrainingRecord
from recognizer.transformers import Frame, Hog

_PROBE_SAMPLES = 500
_TRIAL_SAMPLES_PER_CLASS = 20


def unframed(model: Any, features: str | None) -> tuple[Any, str]:
    """Return the model without the leading steps that serving does itself, and what it reads."""
    if isinstance(model, str | PathLike):
        if not Path(model).is_file():
            raise InputError(f"There is no file {model}.")
        return Path(model), features or "pixels"
    if not (isinstance(model, BaseEstimator) and is_classifier(model)):
        raise InputError(
            "The model must be a scikit-learn classifier, a pipeline that ends in one, or the "
            f"path of an ONNX file, not {model if isinstance(model, type) else type(model)}."
        )
    view = features or "pixels"
    if isinstance(model, Pipeline) and isinstance(model[0], Frame):
        model, view = model[1:], model[0].features
    if isinstance(model, Pipeline) and isinstance(model[0], Hog) and view == "pixels":
        model, view = model[1:], "hog"
    return model, view


def newcomer(model: Any, corpus: Corpus, view: str) -> tuple[bytes, TrainingRecord]:
    probe = Probe(corpus.labels, view, table(corpus, "validation", view, _PROBE_SAMPLES)[0])
    if isinstance(model, Path):
        return _read(model, probe), {"recipe": model.name}
    record: TrainingRecord = {"recipe": " ".join(repr(model).split())}
    try:
        check_is_fitted(model)
    except NotFittedError:
        with interruptible():
            _try_out(model, corpus, view)
            rows, classes = table(corpus, "train", view, MOST_SAMPLES)
            started = time.monotonic()
            model = clone(model).fit(rows, classes)
        record |= {"seconds": time.monotonic() - started, "samples": len(rows)}
    return converted(model, probe), record


def _try_out(estimator: Any, corpus: Corpus, view: str) -> None:
    """Find out that an estimator cannot be converted before its long fit, not after."""
    count = _TRIAL_SAMPLES_PER_CLASS * len(corpus.labels)
    rows, classes = table(corpus, "validation", view, count)
    try:
        with warnings.catch_warnings(action="ignore"), interruptible():
            trial = clone(estimator).fit(rows, classes)
    except ValueError:
        return  # it may just need more samples
    check_convertible(trial, rows)


def _read(path: Path, probe: Probe) -> bytes:
    try:
        session_of(content := path.read_bytes())
        if graph := next(adapted(onnx.load_from_string(content), probe), None):
            return graph
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    raise InputError(f"{path} has no output with a score for each of {len(probe.labels)} labels.")
