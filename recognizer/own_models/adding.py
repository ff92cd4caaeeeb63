"""Give a user's model a place in a trained folder's vote."""

import re
import shutil
import unicodedata
from os import PathLike
from pathlib import Path
from typing import Any

from recognizer.datasets.corpus import LEARNED, Corpus
from recognizer.datasets.own import read_corpus
from recognizer.errors import InputError
from recognizer.features.rows import check_view
from recognizer.own_models.newcomers import newcomer, unframed
from recognizer.own_models.samples import corpus_of
from recognizer.reports.class_scores import CLASS_SCORES, write_class_scores
from recognizer.reports.report import ARRAYS, FACTS
from recognizer.reports.score_cache import ScoreCache
from recognizer.reports.scoring import VOTE, VOTE_TITLE
from recognizer.reports.writing import update_report
from recognizer.tasks import task_of
from recognizer.training.calibration import calibrated
from recognizer.training.earlier import records_in, written_files
from recognizer.training.fitting import TrainingRecord
from recognizer.training.pipeline import assembling
from recognizer.training.workspace import workspace
from recognizer.voters import KINDS
from recognizer.voting.folder import folder_of, read_folder
from recognizer.voting.model import Model
from recognizer.voting.recognizer import Recognizer

_LONGEST_NAME = 60
_VALIDATION_SAMPLES = 10_000


def add_model(
    task: str | PathLike[str],
    model: Any,
    *,
    name: str,
    out: str | PathLike[str],
    features: str | None = None,
    data: str | PathLike[str] | None = None,
    overwrite: bool = False,
    label_column: str | None = None,
    classes: str | None = None,
) -> Recognizer:
    """Write to ``out`` the models of a task or folder, which may be ``out``, and one more.

    ``model`` is a scikit-learn classifier or pipeline, or the path of an ONNX file. It reads
    ``features``, by default "pixels", as `samples` gives them; a copy is fitted if it is unfitted.
    The others are not retrained. The vote is refitted, and all are scored on the same samples.

    A folder trained on your own data needs that ``data`` again, and any ``label_column`` or
    ``classes`` that `train` was given. ``overwrite`` allows replacing another trained folder at
    ``out``, or a model that was added under this name.
    """
    source, title = folder_of(task), _title(name)
    key = _key(title)
    model, view = unframed(model, features)
    with workspace(Path(out)) as space:
        if space.out != source.resolve():
            _check_out(space.out, overwrite)
        before, records = read_folder(source), records_in(source)
        _check_name(key, title, before, records, overwrite)
        check_view(view, before.framing)
        corpus = _corpus(before, records, data, label_column=label_column, classes=classes)

        graph, record = newcomer(model, corpus, view)
        records[key] = {**record, "added": True}
        cache = ScoreCache(source)
        models = {**before.models, key: Model(graph, key, title, view)}
        after = calibrated(
            before.name,
            corpus,
            list(map(cache.around, models.values())),
            settled=models.keys() - {key},
            templates=before.templates,
            most=_VALIDATION_SAMPLES,
        )
        with assembling(space, after, records) as ready:
            for file in (source / each for each in (FACTS, ARRAYS, CLASS_SCORES, LEARNED)):
                if file.exists():
                    shutil.copyfile(file, ready / file.name)
            if not (ready / CLASS_SCORES).exists():
                write_class_scores(ready, after, corpus)
            update_report(ready, after, corpus)
            cache.save(ready)
        return read_folder(space.out)


def _title(name: str) -> str:
    title = " ".join(unicodedata.normalize("NFC", name).split()) if isinstance(name, str) else ""
    if not (re.search(r"[^\W_]", title) and title.isprintable() and len(title) <= _LONGEST_NAME):
        raise InputError(
            f"A model's name is text with a letter or digit, up to {_LONGEST_NAME} characters."
        )
    return title


def _key(title: str) -> str:
    """Return the name of the model's file, and that by which `voters` and `votes` know it."""
    key = "_".join(re.findall(r"[^\W_]+", title.lower()))
    return f"my_{key}" if key in (*KINDS, VOTE) else key


def _check_out(out: Path, overwrite: bool) -> None:
    if not out.exists() or not any(out.iterdir()):
        return
    if not written_files(out):
        raise InputError(f"{out} exists and is not a trained folder. Choose another out.")
    if not overwrite:
        raise InputError(
            f"{out} holds trained models. To add to them, give that folder as the first argument; "
            "to replace them, pass overwrite=True."
        )


def _check_name(
    key: str, title: str, before: Recognizer, records: dict[str, TrainingRecord], overwrite: bool
) -> None:
    titles = {name: model.title for name, model in before.models.items()} | {VOTE: VOTE_TITLE}
    for other, taken in titles.items():
        if other == key or taken.lower() == title.lower():
            if other != key or not records.get(key, {}).get("added"):
                raise InputError(f"The name {taken!r} is taken. Choose another.")
            if not overwrite:
                raise InputError(
                    f"There is already a model {taken!r}. Choose another name, or pass "
                    "overwrite=True to replace it."
                )


def _corpus(
    before: Recognizer,
    records: dict[str, TrainingRecord],
    data: str | PathLike[str] | None,
    **reading: Any,
) -> Corpus:
    if task := task_of(before):
        if data is not None:
            raise InputError(f"data is for a folder trained on your own data, not on {task.name}.")
        corpus = corpus_of(task)
        if corpus.labels != before.labels:
            raise InputError(
                f"The data at hand has {len(corpus.labels)} labels, which are not the models' "
                f"{len(before.labels)}. Run: recognizer fetch {task.name}"
            )
        return corpus
    if data is None:
        raise InputError("These models were trained on your own data. Name it with data=PATH.")
    trained = next((record for record in records.values() if not record.get("added")), {})
    seed = trained.get("seed", 0)  # gives the same splits again
    corpus = read_corpus(Path(data), framing=before.framing, seed=seed, **reading)
    digest = corpus["train"].digest  # with which a network's record begins; old records have none
    if corpus.labels != before.labels or not trained.get("data", digest).startswith(digest):
        raise InputError(
            f"{data} is not what the models were trained on, so their test would not be fair. "
            "Train them on it first."
        )
    return corpus
