from typing import Annotated

import typer

from recognizer.commands.terminal import TaskArgument, resumable


def fetch(
    task: TaskArgument,
    per_category: Annotated[int, typer.Option(min=25, help="Doodles to get of each kind.")] = 5_000,
    mirror: Annotated[
        str | None, typer.Option(help="An address that holds the same files.")
    ] = None,
) -> None:
    """Download a task's data, for training and for the dashboards."""
    from recognizer.datasets.cache import data_folder
    from recognizer.tasks import task_named

    download = task_named(task).download
    with resumable() as progress:
        download.fetch(data_folder(), progress, mirror=mirror, per_category=per_category)
    typer.echo(f"The data is in {data_folder()}.")
