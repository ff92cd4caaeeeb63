"""Run an experiment, and keep the record of it: settings, measurements and CPU time, as JSON."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from recognizer.errors import InputError
from recognizer.experiments.experiment import Experiment
from recognizer.experiments.findings import Record
from recognizer.experiments.runner import Runner, timed
from recognizer.experiments.settings import Settings
from recognizer.locations import TRAINED
from recognizer.progress import Progress, unreported
from recognizer.stored import write_atomically

FORMAT = 1


def run(
    experiment: Experiment,
    settings: Settings,
    data: Path,
    progress: Progress = unreported,
) -> Record:
    experiment.check_extras()
    experiment.check_data(data, settings)
    runner = Runner(data, progress)
    measured, seconds = timed(lambda: experiment.run(runner, **settings))
    return _plain(
        {
            "format": FORMAT,
            "experiment": experiment.name,
            "settings": settings,
            "cpu_seconds": seconds + runner.seconds_elsewhere,
            **measured,
        }
    )


def path_of(experiment: Experiment) -> Path:
    """Where the full run is recorded."""
    return TRAINED / "experiments" / f"{experiment.name}.json"


def write(record: Record, path: Path) -> None:
    write_atomically(path, f"{json.dumps(record, separators=(',', ':'))}\n".encode())


def read(experiment: Experiment) -> Record:
    try:
        record = json.loads(path_of(experiment).read_bytes())
        if record["format"] == FORMAT:
            return record
    except (OSError, ValueError, KeyError, TypeError):
        pass
    raise InputError(
        "The recorded result is missing or damaged. "
        f"To make it again, run: recognizer experiment {experiment.name}"
    )


def _plain(value: Any) -> Any:
    """Turn NumPy's types into JSON's, with no more digits than mean anything."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return round(value, 6) if isinstance(value, float) else value
