"""What may be changed in an experiment, and within which bounds."""

from dataclasses import dataclass
from typing import Any

from recognizer.errors import InputError

Settings = dict[str, Any]


@dataclass(frozen=True)
class NumberSetting:
    name: str
    label: str
    full: float  # as in the recorded run; an int makes this a whole-number setting
    bounds: tuple[float, float]
    steps: tuple[float, ...]  # what the page offers, so that no rerun holds the queue for long
    trial: float | None = None  # the page's first choice, where that is not `full`

    def checked(self, value: Any) -> float:
        low, high = self.bounds
        try:
            number = float(value)
            if low <= number <= high and number == type(self.full)(number):
                return type(self.full)(number)
        except (TypeError, ValueError):
            pass
        kind = "whole number" if isinstance(self.full, int) else "number"
        raise InputError(f"{self.name} must be a {kind} from {low:,} to {high:,}, not {value!r}.")


@dataclass(frozen=True)
class ChoiceSetting:
    name: str
    label: str
    full: str
    options: tuple[str, ...]

    def checked(self, value: Any) -> str:
        for option in self.options:
            if option.lower() == str(value).strip().lower():
                return option
        among = f" Choose from: {', '.join(self.options)}." if len(self.options) < 10 else ""
        raise InputError(f"{value!r} is not one of the choices for {self.name}.{among}")


@dataclass(frozen=True)
class SubsetSetting:
    name: str
    label: str
    full: tuple[str, ...]
    options: tuple[str, ...]
    bounds: tuple[int, int]  # how many may be chosen

    def checked(self, value: Any) -> tuple[str, ...]:
        one = ChoiceSetting(self.name, self.label, self.full[0], self.options)
        names = value.split(",") if isinstance(value, str) else value
        chosen = tuple(sorted({one.checked(name) for name in names}))
        fewest, most = self.bounds
        if not fewest <= len(chosen) <= most:
            raise InputError(f"Choose {fewest} to {most} different {self.name}.")
        return chosen


Setting = NumberSetting | ChoiceSetting | SubsetSetting

SEED = NumberSetting("seed", "Random seed", 0, (0, 2**31), tuple(range(10)))
K = NumberSetting("k", "Neighbours (k)", 5, (1, 50), (1, 3, 5, 9, 15, 25))


def samples_setting(
    full: int, steps: tuple[int, ...] = (1_000, 2_000, 5_000, 10_000)
) -> NumberSetting:
    return NumberSetting("samples", "Samples", full, (200, full), steps, trial=steps[-2])
