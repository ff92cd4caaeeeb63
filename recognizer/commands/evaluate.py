import json
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from recognizer.commands.terminal import progress_bars
from recognizer.errors import InputError

if TYPE_CHECKING:
    from recognizer.datasets.own.reading import FramedSamples
    from recognizer.voting.recognizer import Recognizer


class SplitName(StrEnum):
    test = "test"
    validation = "validation"


def evaluate(
    task: Annotated[str, typer.Argument(help="A built-in task, or a trained folder.")],
    split: Annotated[SplitName, typer.Option(help="The split to score.")] = SplitName.test,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
    report: Annotated[
        bool, typer.Option("--report", help="Rewrite the dashboards' report instead.")
    ] = False,
    data: Annotated[
        Path | None,
        typer.Option(help="Your own data. All is scored but what the models learned from."),
    ] = None,
    score_all: Annotated[
        bool, typer.Option("--all", help="Score all of --data, learned from or not.")
    ] = False,
    label_column: Annotated[
        str | None, typer.Option(help="For a CSV that leaves it open: first, last, or a name.")
    ] = None,
) -> None:
    """Score each model and the vote on a task's data, or on your own."""
    from recognizer import load
    from recognizer.datasets.cache import data_folder
    from recognizer.reports.scoring import accuracies
    from recognizer.reports.unseen import as_trained_on, unseen
    from recognizer.reports.writing import write_report
    from recognizer.tasks import task_of
    from recognizer.voting.folder import folder_of

    if score_all and (data is None or report or split != SplitName.test):
        raise InputError("--all goes with --data, and with neither --report nor --split.")
    recognizer, folder = load(task), folder_of(task)
    if data is not None:
        samples = _samples(data, recognizer, label_column)
        corpus = (
            as_trained_on(folder, samples) if report else unseen(folder, samples, split, score_all)
        )
    elif built_in := task_of(recognizer):
        corpus = built_in.corpus(data_folder())
    else:
        raise InputError(f"{task} was trained on your own data. Name some data with --data PATH.")
    for note in corpus.notes:
        typer.echo(note, err=True)
    if report:
        write_report(folder, recognizer, corpus)
        typer.echo(f"The report is in {folder}.")
    elif as_json:
        typer.echo(json.dumps(accuracies(recognizer, corpus, split)))
    else:
        title = f"Accuracy on {len(corpus[split]):,} {split} samples"
        _print_table(title, accuracies(recognizer, corpus, split), recognizer)


def _samples(data: Path, recognizer: "Recognizer", label_column: str | None) -> "FramedSamples":
    from recognizer.datasets.own.class_folders import UnclearClasses
    from recognizer.datasets.own.reading import read_samples

    with progress_bars() as progress:
        read = partial(read_samples, data, recognizer.framing, label_column)
        show = partial(progress, "Reading the samples")
        try:
            return read(None, show)
        except UnclearClasses as unclear:  # the models' labels settle it
            return read("inner" if unclear.inner <= set(recognizer.labels) else "outer", show)


def _print_table(title: str, scores: dict[str, dict[str, float]], recognizer: "Recognizer") -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    from recognizer.reports.scoring import VOTE, VOTE_TITLE

    columns = (Column(source, justify="right") for source in scores[VOTE])
    table = Table("Model", *columns, title=title)
    for name, by_source in scores.items():
        model = VOTE_TITLE if name == VOTE else recognizer.models[name].title
        table.add_row(Text(model), *(f"{accuracy:.2%}" for accuracy in by_source.values()))
    Console().print(table)
