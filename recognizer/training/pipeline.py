"""From a corpus and a roster to a trained folder."""

import json
import shutil
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np

from recognizer.datasets.corpus import LEARNED, Corpus
from recognizer.errors import InputError
from recognizer.ink.strokes.drawings import Drawings
from recognizer.progress import Progress, unreported
from recognizer.reports.class_scores import write_class_scores
from recognizer.reports.writing import RECORDS, write_report
from recognizer.training import requirements
from recognizer.training.calibration import calibrated
from recognizer.training.earlier import written_files
from recognizer.training.fitting import Member, TrainingRecord, fit
from recognizer.training.planning import plan_for
from recognizer.training.refusal import refusing
from recognizer.training.voter import Voter
from recognizer.training.workspace import Workspace, workspace
from recognizer.voting.folder import MANIFEST, read_folder, write_folder
from recognizer.voting.model import Model
from recognizer.voting.recognizer import Recognizer


def train(
    name: str,
    corpus: Corpus,
    roster: Sequence[Voter],
    out: Path,
    *,
    seed: int = 0,
    overwrite: bool = False,
    only: Collection[str] = (),
    progress: Progress = unreported,
    say: Callable[[str], None] = lambda note: None,
) -> None:
    """Train, calibrate and score the roster. After a stop, the same call picks the work up.

    A model in ``out`` whose recipe and data are unchanged is kept. With ``only``, the models that
    it names are trained afresh, and the others stay as they are.
    """
    names = [voter.name for voter in roster]
    if unknown := set(only) - set(names):
        raise InputError(f"There is no model {min(unknown)!r}. Choose from: {', '.join(names)}.")
    with workspace(out) as space:
        check_destination(space.out, overwrite or bool(only))
        progress("Reading the data", 0, None)
        if missing := set(range(len(corpus.labels))) - set(np.unique(corpus["train"].classes)):
            raise InputError(f"There is no training sample of {corpus.labels[min(missing)]!r}.")
        plan = plan_for(roster, corpus, space.out, seed, only)
        if not requirements.has_torch() and any(voter.needs_torch for voter in plan.due):
            raise InputError(f"To train the networks, {requirements.INSTALL_TORCH}.")
        for note in plan.notes:
            say(note)

        members = dict(plan.kept)
        for voter in plan.due:
            report = partial(progress, voter.title)
            report(0, None)
            members[voter.name] = fit(voter, corpus, seed, space.work, report)
        ordered = [members[key] for key in dict.fromkeys([*names, *members]) if key in members]
        if corpus.foreign and isinstance(corpus["train"].samples, Drawings):
            progress("Learning what is none of these", 0, None)
            ordered = refusing(ordered, corpus)
        _finish(space, name, plan.corpus, ordered, progress)


def _finish(
    space: Workspace, name: str, corpus: Corpus, members: Sequence[Member], progress: Progress
) -> None:
    progress("Fitting the vote", 0, None)
    models = [Model(each.graph, each.name, each.title, each.view) for each in members]
    records = {each.name: each.record for each in members}
    with assembling(space, calibrated(name, corpus, models), records) as ready:
        progress("Scoring", 0, None)
        trained = read_folder(ready)
        write_class_scores(ready, trained, corpus)
        write_report(ready, trained, corpus)
        if corpus.digests:
            (ready / LEARNED).write_text(json.dumps(corpus.digests) + "\n")


@contextmanager
def assembling(
    space: Workspace, recognizer: Recognizer, records: dict[str, TrainingRecord]
) -> Iterator[Path]:
    """Yield a folder with the models in it, to add reports to, and then publish it."""
    ready = space.work / "ready"
    shutil.rmtree(ready, ignore_errors=True)
    ready.mkdir()
    write_folder(ready, recognizer)
    (ready / RECORDS).write_text(json.dumps(records) + "\n")
    yield ready
    files = sorted(ready.iterdir(), key=lambda path: path.name == MANIFEST)
    space.publish({path.name: path.read_bytes() for path in files}, written_files(space.out))


def check_destination(out: Path, overwrite: bool) -> None:
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return
    if not written_files(out):
        raise InputError(f"{out} exists and is not a trained folder. Choose another --out.")
    if not overwrite:
        raise InputError(f"{out} holds trained models. Add --overwrite, or choose another --out.")
