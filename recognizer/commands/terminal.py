"""What the subcommands share: options and the progress display."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from recognizer.locations import built_in_tasks
from recognizer.progress import Progress

TASK_NAMES = ", ".join(built_in_tasks())
TaskOption = Annotated[str, typer.Option(help=f"{TASK_NAMES}, or a trained folder.")]
TaskArgument = Annotated[str, typer.Argument(help=f"One of {TASK_NAMES}.")]


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """Yield a function of a stage's title, steps done and steps in all, which shows a bar for it.

    The bars go to standard error. In a log, each stage gets a line per tenth instead.
    """
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress as Bars
    from rich.progress import TaskID

    console = Console(stderr=True)
    bars: dict[str, TaskID] = {}
    logged = None

    def show(stage: str, done: int, total: int | None) -> None:
        nonlocal logged
        if stage not in bars:
            for earlier in bars.values():
                display.update(earlier, total=1, completed=1)
            bars[stage] = display.add_task(escape(stage), total=total)
        display.update(bars[stage], completed=done, total=total)
        line = f"{stage}: {10 * done // total * 10}%" if total else stage
        if not console.is_terminal and line != logged:
            typer.echo(logged := line, err=True)

    with Bars(console=console, disable=not console.is_terminal) as display:
        yield show


@contextmanager
def resumable() -> Iterator[Progress]:
    """Progress bars for work that picks up where it was stopped."""
    try:
        with progress_bars() as progress:
            yield progress
    except KeyboardInterrupt:
        typer.echo("Stopped. Run the same command to resume.", err=True)
        raise
