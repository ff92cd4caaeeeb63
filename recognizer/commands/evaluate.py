import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class SplitName(StrEnum):
    test = "test"
    validation = "validation"


def evaluate(
    task: Annotated[str, typer.Argument(help="digits, doodles, fashion, or a trained folder.")],
    split: Annotated[SplitName, typer.Option(help="The split to score.")] = SplitName.test,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
    report: Annotated[
        bool, typer.Option("--report", help="Rewrite the dashboards' report instead.")
    ] = False,
    data: Annotated[
        Path | None, typer.Option(help="For your own folder: the --data that it was trained on.")
    ] = None,
    label_column: Annotated[str | None, typer.Option(help="As it was given to train.")] = None,
) -> None:
    """Score each model and the vote on a task's data."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    from recognizer import InputError, load
    from recognizer.datasets.cache import data_folder
    from recognizer.datasets.own import read_corpus
    from recognizer.reports.scoring import VOTE, accuracies
    from recognizer.reports.writing import read_records, write_report
    from recognizer.tasks import TASKS
    from recognizer.voting.folder import folder_of

    recognizer = load(task)
    if data is not None:
        # The seed of the training gives its splits again, so no test sample was learned from.
        seed = next(iter(read_records(folder_of(task)).values()))["seed"]
        corpus = read_corpus(data, framing=recognizer.framing, label_column=label_column, seed=seed)
    elif recognizer.name in TASKS:
        corpus = TASKS[recognizer.name].corpus(data_folder())
    else:
        raise InputError(f"{task} was trained on your own data. Name that data with --data PATH.")
    for note in corpus.notes:
        typer.echo(note, err=True)
    if report:
        write_report(folder_of(task), recognizer, corpus)
        typer.echo(f"The report is in {folder_of(task)}.")
        return
    scores = accuracies(recognizer, corpus, split)
    if as_json:
        typer.echo(json.dumps(scores))
        return
    columns = (Column(source, justify="right") for source in scores[VOTE])
    table = Table("Model", *columns, title=f"Accuracy on the {split} split")
    for name, by_source in scores.items():
        title = "The vote" if name == VOTE else recognizer.models[name].title
        table.add_row(Text(title), *(f"{accuracy:.2%}" for accuracy in by_source.values()))
    Console().print(table)
