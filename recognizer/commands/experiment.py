import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from recognizer.commands.terminal import progress_bars
from recognizer.errors import InputError

if TYPE_CHECKING:
    from recognizer.experiments.experiment import Experiment
    from recognizer.experiments.findings import Record


def experiment(
    name: Annotated[
        str | None, typer.Argument(help="Leave it out to list the experiments and their settings.")
    ] = None,
    changes: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="SETTING=VALUE", help="Change a setting: samples=5000."),
    ] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run the sweeps on this Dask scheduler.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(help="The JSON file to write [default for a full run: the app's own record]."),
    ] = None,
) -> None:
    """Run a classic experiment, and set its result beside the published one."""
    if name is None:
        return _list_experiments()
    from recognizer.datasets.cache import data_folder
    from recognizer.experiments import records
    from recognizer.experiments.catalog import experiment_named
    from recognizer.experiments.runner import workers

    chosen = experiment_named(name)
    settings = chosen.checked_settings(dict(map(_setting_and_value, changes or [])))
    if out is None and settings == chosen.checked_settings():
        out = records.path_of(chosen)
    if out is not None:
        out.parent.mkdir(parents=True, exist_ok=True)
        if out.is_dir() or not os.access(out.parent, os.W_OK):
            raise InputError(f"{out} cannot be written. Name another file with --out.")
    with workers(cluster), progress_bars() as progress:
        record = records.run(chosen, settings, data_folder(), progress)
    _show(chosen, record)
    if out is None:
        return typer.echo("Not recorded, since the settings were changed. Add --out to keep it.")
    records.write(record, out)
    return typer.echo(f"Recorded in {out}.")


def _setting_and_value(change: str) -> tuple[str, str]:
    setting, equals, value = change.partition("=")
    if not equals:
        raise InputError(f"--set takes SETTING=VALUE, such as samples=5000, not {change!r}.")
    return setting.strip().lower(), value


def _list_experiments() -> None:
    from recognizer.experiments.catalog import EXPERIMENTS

    for name, entry in EXPERIMENTS.items():
        settings = (
            f"{setting}={','.join(value) if isinstance(value, tuple) else value}"
            for setting, value in entry.checked_settings().items()
        )
        typer.echo(f"{name:11}{entry.question}\n{'':11}{' '.join(settings)}")


def _show(chosen: "Experiment", record: "Record") -> None:
    from rich.console import Console
    from rich.table import Table

    cost = f"{record['samples']:,} samples, {record['cpu_seconds']:.0f} s of CPU"
    table = Table("", "Published", "This run", title=chosen.title, caption=cost)
    for finding in chosen.findings(record):
        table.add_row(*finding)
    Console(markup=False).print(table)
