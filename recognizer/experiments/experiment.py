"""How an experiment describes itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from recognizer.datasets import idx
from recognizer.errors import DataError, InputError
from recognizer.experiments.findings import Finding, Record
from recognizer.experiments.settings import Setting, Settings
from recognizer.tasks import Task
from recognizer.training.requirements import INSTALL_TORCH, has_torch


def _has_images(folder: Path, settings: Settings) -> bool:
    return idx.is_present(folder)


@dataclass(frozen=True)
class Experiment:
    name: str
    title: str
    question: str
    set_up: str
    remarks: str  # on how the recorded result compares with the published one
    task: Task  # whose data it reads
    settings: tuple[Setting, ...]
    run: Callable[..., dict[str, Any]]  # given a `Runner` and the settings; gives the measurements
    findings: Callable[[Record], list[Finding]]  # the same rows for any settings
    # Given the folder of the task's download. By default, whether `Runner.images` can read it.
    has_data: Callable[[Path, Settings], bool] = _has_images
    needs_torch: bool = False

    def checked_settings(self, changes: Mapping[str, Any] | None = None) -> Settings:
        """Return every setting, checked: those of the full run, but for the changes."""
        known = {setting.name: setting for setting in self.settings}
        if unknown := set(changes or {}) - set(known):
            raise InputError(
                f"{self.name} has no setting {min(unknown)!r}. It has: {', '.join(known)}."
            )
        return {
            name: setting.checked((changes or {}).get(name, setting.full))
            for name, setting in known.items()
        }

    def check_extras(self) -> None:
        if self.needs_torch and not has_torch():
            raise InputError(f"This experiment trains networks. To run it, {INSTALL_TORCH}.")

    def check_data(self, data: Path, settings: Settings) -> None:
        if not self.has_data(data / self.task.download.folder, settings):
            raise DataError(f"The data is not in {data}. Run: recognizer fetch {self.task.name}")
