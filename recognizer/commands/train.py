import shlex
from enum import StrEnum
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Annotated

import typer

from recognizer.commands.terminal import TASK_NAMES, progress_bars, resumable
from recognizer.errors import InputError
from recognizer.training import requirements

if TYPE_CHECKING:
    from collections.abc import Sequence

    from recognizer.datasets.corpus import Corpus
    from recognizer.training.voter import Voter

# Networks that are no task's voters: a title, and the function that trains one, given the data
# folder, --out, --seed, --overwrite and a function of the steps done and the steps in all.
_EXTRAS = {
    "ink": ("ink finder", "recognizer.training.ink_finder:train_ink_finder"),
    "lines": ("line network", "recognizer.training.lines.learning:train_line_network"),
}
_EXTRA_NAMES = ", ".join(f"{name} for the {title}" for name, (title, _) in _EXTRAS.items())


class FramingName(StrEnum):
    character = "character"
    object = "object"


class ClassLevel(StrEnum):
    outer = "outer"
    inner = "inner"


def train(
    task: Annotated[
        str | None,
        typer.Argument(help=f"{TASK_NAMES}, or {_EXTRA_NAMES}."),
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
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Train this model afresh, and keep the others as they are."
        ),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Seeds every random choice.")] = 0,
    label_column: Annotated[
        str | None, typer.Option(help="For a CSV that leaves it open: first, last, or a name.")
    ] = None,
    classes: Annotated[
        ClassLevel | None,
        typer.Option(help="Where folders hold the same subfolders: which are the classes."),
    ] = None,
    framing: Annotated[
        FramingName | None,
        typer.Option(help="Treat --data as ink or as filled things [default: judged by the data]."),
    ] = None,
    networks: Annotated[
        bool, typer.Option(help="Train the CNN and MobileNet on --data, if torch is installed.")
    ] = True,
) -> None:
    """Train a task's models, or models for your own data.

    Models whose recipe and data are unchanged are kept. After a stop, run it again to resume.
    """
    only = only or []
    if task is not None and data is None:
        if label_column or classes or framing or not networks:
            raise InputError(
                "--label-column, --classes, --framing and --no-networks go with --data."
            )
        out = out or Path("trained", task.lower())
        if task.lower() not in _EXTRAS:
            _train_built_in(task, out, seed, overwrite, only)
        elif only:
            raise InputError(f"--only chooses among a task's models, and {task} is one network.")
        else:
            _train_extra(*_EXTRAS[task.lower()], out, seed, overwrite)
    elif task is None and data is not None and out is not None:
        _train_own(data, out, seed, overwrite, only, label_column, classes, framing, networks)
    else:
        raise InputError(f"Give a task ({TASK_NAMES}), or --data PATH --out FOLDER.")


def _train_built_in(name: str, out: Path, seed: int, overwrite: bool, only: list[str]) -> None:
    from recognizer.datasets.cache import data_folder
    from recognizer.tasks import task_named

    task = task_named(name)
    _run(task.name, task.corpus(data_folder()), task.roster, out, seed, overwrite, only)


def _train_extra(title: str, trainer: str, out: Path, seed: int, overwrite: bool) -> None:
    from recognizer.datasets.cache import data_folder

    if not requirements.has_torch():
        raise InputError(f"To train the {title}, {requirements.INSTALL_TORCH}.")
    with resumable() as progress:
        report = partial(progress, title.capitalize())
        resolve_name(trainer)(data_folder(), out, seed, overwrite, report)
    typer.echo(f"The {title} is in {out}.")


def _train_own(
    data: Path,
    out: Path,
    seed: int,
    overwrite: bool,
    only: list[str],
    label_column: str | None,
    classes: str | None,
    framing: str | None,
    networks: bool,
) -> None:
    from recognizer import load
    from recognizer.datasets.own import read_corpus
    from recognizer.ink.framing import FRAMINGS
    from recognizer.reports import scoring
    from recognizer.tasks import TASKS
    from recognizer.tasks.rosters import own_roster
    from recognizer.training import pipeline

    if data.resolve().is_relative_to(out.resolve()):
        raise InputError(
            f"The data is inside {out}, which is for the models. Choose another --out."
        )
    pipeline.check_destination(out, overwrite or bool(only))
    with progress_bars() as progress:
        corpus = read_corpus(
            data,
            framing=FRAMINGS[framing] if framing else None,
            label_column=label_column,
            classes=classes,
            seed=seed,
            progress=partial(progress, "Reading the samples"),
        )
    if networks and not requirements.has_torch():
        networks = False
        typer.echo(f"To add the CNN and MobileNet, {requirements.INSTALL_TORCH}.", err=True)
    # A built-in task's name would have the dashboards offer that task's data.
    name = out.resolve().name
    name = f"own {name}" if name.lower() in TASKS else name
    _run(name, corpus, own_roster(corpus, networks), out, seed, overwrite, only)

    [accuracy] = scoring.accuracies(load(out), corpus, "test")[scoring.VOTE].values()
    typer.echo(f"The vote is right on {accuracy:.1%} of the {len(corpus['test']):,} test samples.")
    # A bare "digits" would open the built-in task.
    folder = f"./{out}" if str(out).lower() in TASKS else str(out)
    typer.echo(f"Try them: recognizer app --task {shlex.quote(folder)}")


def _run(
    name: str,
    corpus: "Corpus",
    roster: "Sequence[Voter]",
    out: Path,
    seed: int,
    overwrite: bool,
    only: list[str],
) -> None:
    from recognizer.training import pipeline

    say = partial(typer.echo, err=True)
    for note in (*corpus.notes, *corpus.advice):
        say(note)
    with resumable() as progress:
        pipeline.train(
            name,
            corpus,
            roster,
            out,
            seed=seed,
            overwrite=overwrite,
            only=only,
            progress=progress,
            say=say,
        )
    typer.echo(f"The models are in {out}.")
