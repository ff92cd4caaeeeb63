"""Print a batch's results as they come: a table for people, JSON lines or CSV for programs."""

import csv
import io
import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from recognizer.commands.terminal import progress_bars
from recognizer.errors import InputError
from recognizer.spreadsheet import as_text

if TYPE_CHECKING:
    from recognizer.batches import Item

PathsArgument = Annotated[
    list[Path],
    typer.Argument(help="Pictures, PDFs, Quick, Draw! ndjson files, or folders.", readable=False),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print a JSON line per drawing.")]
CsvOption = Annotated[bool, typer.Option("--csv", help="Print a CSV row per drawing.")]

_PATIENCE = 1.0  # seconds before a progress bar is worth showing


@dataclass(frozen=True)
class Layout:
    """How a command shows one result."""

    record: Callable[[Any], dict[str, Any]]  # for JSON
    csv_fields: tuple[str, ...]  # of the record
    cells: Callable[[Any], Sequence[str]]  # for the table
    widths: dict[str, int]  # of the table's columns, by heading


def print_results(
    items: Iterable["Item"], paths: Sequence[Path], layout: Layout, as_json: bool, as_csv: bool
) -> None:
    """Name each bad drawing on standard error, and exit with status 1 if there was one."""
    from recognizer.batches import Note

    if as_json and as_csv:
        raise InputError("Choose --json or --csv, not both.")
    line_of = _json_line if as_json else _csv_line if as_csv else _table_line
    heading = None if as_json else _csv_heading(layout) if as_csv else _table_heading(layout)
    # A progress bar takes over sys.stdout, which is right only where that is the terminal.
    output = None if sys.stdout.isatty() else sys.stdout
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    count = bad = 0
    for item in _with_progress(items, paths):
        if isinstance(item.value, Note):
            print(_printable(f"{item.source}: {item.value.text}"), file=sys.stderr)
            continue
        count += 1
        if isinstance(item.value, InputError):
            bad += 1
            print(_printable(f"Error: {item.source}: {item.value}"), file=sys.stderr)
            continue
        if heading and count - bad == 1:
            print(heading, file=output)
        print(line_of(item, layout), file=output)
    if bad:
        if count > 1:
            print(f"{bad:,} of {count:,} could not be read.", file=sys.stderr)
        raise typer.Exit(1)


def _with_progress(items: Iterable["Item"], paths: Sequence[Path]) -> Iterator["Item"]:
    from recognizer.batches import total_bytes

    start, show, total = time.monotonic(), None, 0
    with ExitStack() as stack:
        for index, item in enumerate(items):
            yield item
            if not show and index and time.monotonic() - start > _PATIENCE:
                show, total = stack.enter_context(progress_bars()), total_bytes(paths)
            if show:
                show("Reading", item.bytes_done, total)


def _record(item: "Item", layout: Layout) -> dict[str, Any]:
    word = {} if item.word is None else {"word": item.word}
    return {"source": item.source, **layout.record(item.value), **word}


def _json_line(item: "Item", layout: Layout) -> str:
    return json.dumps(_record(item, layout))


def _csv_heading(layout: Layout) -> str:
    return ",".join(("source", *layout.csv_fields, "word"))


def _csv_line(item: "Item", layout: Layout) -> str:
    record = _record(item, layout)
    values = (record.get(field) for field in ("source", *layout.csv_fields, "word"))
    line = io.StringIO()
    csv.writer(line).writerow(
        as_text(value) if isinstance(value, str) else value for value in values
    )
    return line.getvalue().removesuffix("\r\n")


def _table_heading(layout: Layout) -> str:
    return _padded(list(layout.widths), layout) + "Source"


def _table_line(item: "Item", layout: Layout) -> str:
    word = "" if item.word is None else f" ({item.word})"
    return _printable(_padded(layout.cells(item.value), layout) + item.source + word)


def _padded(cells: Sequence[str], layout: Layout) -> str:
    widths = layout.widths.values()
    return "".join(f"{cell:{width}}  " for cell, width in zip(cells, widths, strict=True))


def _printable(text: str) -> str:
    """Spell out control characters, with which a file's name could rewrite the screen."""
    return (
        text
        if text.isprintable()
        else "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
    )
