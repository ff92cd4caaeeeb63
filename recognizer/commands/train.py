import shlex
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from recognizer.commands.terminal import progress_bars, resumable
from recognizer.errors import InputError

if TYPE_CHECKING:
    from collections.abc import Sequence

    from recognizer.datasets.corpus import Corpus
    from recognizer.training.tasks import Entry


class FramingName(StrEnum):
    character = "character"
    object = "object"


def train(
    task: Annotated[
        str | None,
        typer.Argument(help="digits, doodles, fashion, or ink for the finder of ink in photos."),
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(
            help="Your own data: a folder or zip of pictures by class, CSV, IDX or ndjson."
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="The folder to write [default for a task: trained/TASK].")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace trained models.")] = False,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Seeds every random choice.")] = 0,
    label_column: Annotated[
        str | None, typer.Option(help="For a CSV that leaves it open: first, last, or a name.")
    ] = None,
    framing: Annotated[
        FramingName | None,
        typer.Option(help="Treat --data as ink or as filled things [default: judged by the data]."),
    ] = None,
    networks: Annotated[
        bool, typer.Option(help="Train the CNN and MobileNet on --data, if torch is installed.")
    ] = True,
) -> None:
    """Train a task's models, or models for your own data. After a stop, run it again to resume."""
    if task is not None and data is None:
        if label_column or framing or not networks:
            raise InputError("--label-column, --framing and --no-networks go with --data.")
        out = out or Path("trained", task.lower())
        if task.lower() == "ink":
            _train_ink_finder(out, seed, overwrite)
        else:
            _train_built_in(task, out, seed, overwrite)
    elif task is None and data is not None and out is not None:
        _train_own(data, out, seed, overwrite, label_column, framing, networks)
    else:
        raise InputError("Give a task (digits, doodles, fashion), or --data PATH --out FOLDER.")


def _train_built_in(name: str, out: Path, seed: int, overwrite: bool) -> None:
    from recognizer.datasets.cache import data_folder
    from recognizer.training.tasks import task_named

    task = task_named(name)
    _run(name.lower(), task.corpus(data_folder()), task.roster, out, seed, overwrite)


def _train_ink_finder(out: Path, seed: int, overwrite: bool) -> None:
    from recognizer.datasets.cache import data_folder
    from recognizer.training import pipeline

    if not pipeline.has_torch():
        raise InputError(f"To train the ink finder, {pipeline.INSTALL_TORCH}.")
    from recognizer.training.ink_finder import train_ink_finder

    with resumable() as progress:
        train_ink_finder(data_folder(), out, seed, overwrite, partial(progress, "Ink finder"))
    typer.echo(f"The ink finder is in {out}.")


def _train_own(
    data: Path,
    out: Path,
    seed: int,
    overwrite: bool,
    label_column: str | None,
    framing: str | None,
    networks: bool,
) -> None:
    from recognizer import load
    from recognizer.datasets.own import read_corpus
    from recognizer.ink.framing import FRAMINGS
    from recognizer.reports import scoring
    from recognizer.training import pipeline
    from recognizer.training.own_roster import own_roster
    from recognizer.training.tasks import TASKS

    if data.resolve().is_relative_to(out.resolve()):
        raise InputError(
            f"The data is inside {out}, which would be replaced. Choose another --out."
        )
    pipeline.check_destination(out, overwrite)
    with progress_bars() as progress:
        corpus = read_corpus(
            data,
            framing=FRAMINGS[framing] if framing else None,
            label_column=label_column,
            seed=seed,
            progress=partial(progress, "Reading the samples"),
        )
    if networks and not pipeline.has_torch():
        networks = False
        typer.echo(f"To add the CNN and MobileNet, {pipeline.INSTALL_TORCH}.", err=True)
    # A built-in task's name would have the dashboards offer that task's data.
    name = out.resolve().name
    name = f"own {name}" if name.lower() in TASKS else name
    _run(name, corpus, own_roster(corpus, networks), out, seed, overwrite)

    [accuracy] = scoring.accuracies(load(out), corpus, "test")[scoring.VOTE].values()
    typer.echo(f"The vote is right on {accuracy:.1%} of the {len(corpus['test']):,} test samples.")
    # A bare "digits" would open the built-in task.
    folder = f"./{out}" if str(out).lower() in TASKS else str(out)
    typer.echo(f"Try them: recognizer app --task {shlex.quote(folder)}")


def _run(
    name: str, corpus: "Corpus", roster: "Sequence[Entry]", out: Path, seed: int, overwrite: bool
) -> None:
    from recognizer.training import pipeline

    for note in corpus.notes:
        typer.echo(note, err=True)
    with resumable() as progress:
        pipeline.train(name, corpus, roster, out, seed=seed, overwrite=overwrite, progress=progress)
    typer.echo(f"The models are in {out}.")
