"""From a corpus and a roster to a trained folder."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from recognizer.datasets.corpus import Corpus
from recognizer.errors import InputError
from recognizer.features.templates import class_means
from recognizer.progress import Progress
from recognizer.reports.class_scores import write_class_scores
from recognizer.reports.scoring import opinions_on
from recognizer.reports.writing import RECORDS, write_report
from recognizer.training import calibration
from recognizer.training.fitting import fit
from recognizer.training.networks.recipe import NetworkRecipe
from recognizer.training.tasks import TITLES, Entry
from recognizer.voting.folder import MANIFEST, read_folder, write_folder
from recognizer.voting.model import Model
from recognizer.voting.recognizer import Recognizer

INSTALL_TORCH = 'install the training extra: pip install ".[train]" in the project\'s folder'


def has_torch() -> bool:
    return find_spec("torch") is not None


def train(
    name: str,
    corpus: Corpus,
    roster: Sequence[Entry],
    out: Path,
    *,
    seed: int = 0,
    overwrite: bool = False,
    progress: Progress = lambda stage, done, total: None,
) -> None:
    """Train, calibrate and score the roster. ``out`` appears whole or not at all.

    The work is kept in ``<out>.partial`` until then, and the same call picks it up after a stop.
    """
    out = out.resolve()
    check_destination(out, overwrite)
    if not has_torch() and any(isinstance(entry.recipe, NetworkRecipe) for entry in roster):
        raise InputError(f"To train the networks, {INSTALL_TORCH}.")
    work = out.with_name(f"{out.name}.partial")
    work.mkdir(parents=True, exist_ok=True)

    progress("Reading the data", 0, None)
    if missing := set(range(len(corpus.labels))) - set(np.unique(corpus["train"].classes)):
        raise InputError(f"There is no training sample of {corpus.labels[min(missing)]!r}.")
    records = {}
    for entry in roster:
        report = partial(progress, TITLES[entry.name])
        report(0, None)
        records[entry.name] = fit(entry, corpus, seed, work, report)

    progress("Fitting the vote", 0, None)
    graphs = [work / f"{entry.name}.onnx" for entry in roster]
    models = [
        Model(graph.read_bytes(), entry.name, TITLES[entry.name], entry.view)
        for entry, graph in zip(roster, graphs, strict=True)
    ]
    ready = work / "ready"
    shutil.rmtree(ready, ignore_errors=True)
    ready.mkdir()
    write_folder(ready, calibrated(name, corpus, models), graphs)
    (ready / RECORDS).write_text(json.dumps(records) + "\n")

    progress("Scoring", 0, None)
    trained = read_folder(ready)
    write_class_scores(ready, trained, corpus)
    write_report(ready, trained, corpus)

    check_destination(out, overwrite)
    if out.exists():
        shutil.rmtree(work / "replaced", ignore_errors=True)
        out.rename(work / "replaced")
    ready.rename(out)
    shutil.rmtree(work)


def check_destination(out: Path, overwrite: bool) -> None:
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return
    if not ((out / MANIFEST).is_file() and (out / RECORDS).is_file()):
        raise InputError(f"{out} exists and is not a trained folder. Choose another --out.")
    if not overwrite:
        raise InputError(f"{out} holds trained models. Add --overwrite, or choose another --out.")


def calibrated(name: str, corpus: Corpus, models: Sequence[Model]) -> Recognizer:
    """Fit the vote to the exported models, as they will be served."""
    validation = corpus["validation"]
    rows = validation.spread(20_000)
    classes = validation.classes[rows]
    batches = [
        [model.scores(batch) for model in models] for batch in corpus.features("validation", rows)
    ]
    for model, scores in zip(models, zip(*batches, strict=True), strict=True):
        own = np.concatenate(scores)[:, : len(corpus.labels)]
        model.temperature = calibration.fit_temperature(own, classes)

    chosen = corpus["train"].balanced(70_000)
    templates = class_means(corpus.view("train", chosen, "images"), corpus["train"].classes[chosen])
    by_name = {model.name: model for model in models}
    draft = Recognizer(name, corpus.labels, corpus.framing, by_name, {}, 0.0, templates)
    opinions, foreign = opinions_on(draft, corpus.features("validation", rows))
    pools = calibration.fit_pools(opinions, classes)
    certainty = pools[frozenset(by_name)].combine(opinions).max(axis=1) * (1 - foreign)
    sources = [
        slice(*np.searchsorted(rows, [s.start, s.stop])) for s in validation.sources.values()
    ]
    return replace(
        draft, pools=pools, sure_above=calibration.fit_sure_threshold(certainty, sources)
    )
