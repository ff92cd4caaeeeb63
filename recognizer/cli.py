"""The `recognizer` command. Each subcommand imports what it needs only when it runs."""

import sys

import typer

from recognizer.commands.app import app
from recognizer.commands.evaluate import evaluate
from recognizer.commands.experiment import experiment
from recognizer.commands.fetch import fetch
from recognizer.commands.identify import identify
from recognizer.commands.predict import predict
from recognizer.commands.read import read
from recognizer.commands.train import train
from recognizer.errors import InputError

cli = typer.Typer(
    help="Recognize handwritten digits, letters, sums and doodles.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (app, identify, predict, read, fetch, train, evaluate, experiment):
    cli.command()(command)


def main() -> None:
    try:
        cli(prog_name="recognizer")
    except InputError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error.filename or 'A file'}: {error.strerror or error}.")
