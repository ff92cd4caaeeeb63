"""The built-in tasks: a file each, with its labels, framing, data, download, roster and abilities.

A new file here that defines `TASK` is found by itself.
"""

import pkgutil
from importlib import import_module

from recognizer.errors import InputError
from recognizer.tasks.task import Ability, Task
from recognizer.voting.recognizer import Recognizer

__all__ = ["TASKS", "Ability", "Task", "can", "task_named", "task_of", "task_that"]

TASKS: dict[str, Task] = {
    task.name: task
    for module in pkgutil.iter_modules(__path__, f"{__name__}.")
    if (task := getattr(import_module(module.name), "TASK", None))
}


def task_named(name: str) -> Task:
    if name.lower() not in TASKS:
        raise InputError(f"There is no task {name!r}. Choose from: {', '.join(TASKS)}.")
    return TASKS[name.lower()]


def task_of(recognizer: Recognizer) -> Task | None:
    """Return the task that some models were trained for, or None for a user's own data."""
    task = TASKS.get(recognizer.name)
    if task and task.framing is recognizer.framing and set(recognizer.labels) <= set(task.labels):
        return task
    return None


def can(recognizer: Recognizer, ability: Ability) -> bool:
    task = task_of(recognizer)
    return task is not None and ability in task.abilities


def task_that(ability: Ability) -> Task:
    """Return the first task that has the ability."""
    return next(task for task in TASKS.values() if ability in task.abilities)
