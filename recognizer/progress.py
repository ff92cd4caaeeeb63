"""How long work tells its caller where it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Called with a stage's title, the steps done and the steps in all, if that is known."""


def unreported(stage: str, done: int, total: int | None) -> None:
    """The `Progress` of a caller who does not watch."""
