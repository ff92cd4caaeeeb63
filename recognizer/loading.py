"""Open whatever can recognize: a built-in task, a trained folder or a taught file."""

from os import PathLike
from pathlib import Path

from recognizer.voting.folder import is_built_in, load_folder
from recognizer.voting.recognizer import Recognizer


def load(task: str | PathLike[str] = "digits") -> Recognizer:
    """Open a built-in task by its name, or a trained folder or a taught file by its path."""
    if is_built_in(task) or not Path(task).is_file():
        return load_folder(task)
    from recognizer.teaching.taught import read_taught  # late: `predict` should start quickly

    return read_taught(Path(task))
