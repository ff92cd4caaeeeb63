"""A run's main figures, beside the commonly published ones."""

from typing import Any, NamedTuple

Record = dict[str, Any]
"""One run: its settings, measurements and CPU time, in JSON's types."""

UNPUBLISHED = "–"


class Finding(NamedTuple):
    what: str
    published: str
    measured: str


def winner(record: Record) -> str:
    accuracy, name = max((model["accuracy"], name) for name, model in record["models"].items())
    return f"{name}, {percentage(accuracy)}"


def percentage(share: float) -> str:
    return f"{share:.2%}"
