"""Walk a user's folder. Every command that takes one follows these rules."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

_SYSTEM_NAMES = {"__macosx", "thumbs.db", "desktop.ini", "@eadir"}
_NAMES_SHOWN = 5


def walk(root: Path, on_error: Callable[[OSError], None]) -> Iterator[tuple[Path, list[Path]]]:
    """Yield each folder with its files, to any depth, in natural order and without hidden names.

    Links are followed, unless they lead back to a folder that holds them.
    """
    for top, inner, names in os.walk(root, onerror=on_error, followlinks=True):
        folder = Path(top)
        way = [step.resolve() for step in (folder, *folder.parents) if step.is_relative_to(root)]
        inner[:] = [
            name
            for name in _listed(inner)
            if not any(step.is_relative_to((folder / name).resolve()) for step in way)
        ]
        yield folder, [folder / name for name in _listed(names)]


def _listed(names: list[str]) -> list[str]:
    return sorted((name for name in names if not is_hidden(name)), key=natural_order)


def is_hidden(name: str) -> bool:
    """Also true of what operating systems and office programs leave behind."""
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_NAMES


def natural_order(name: str) -> tuple[str, str]:
    """A key that puts 2.png before 10.png."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name


def passed_over(what: str, names: Sequence[object]) -> list[str]:
    """Return a note that counts what was left out and names the first few, if anything was."""
    shown = ", ".join(repr(str(name)) for name in names[:_NAMES_SHOWN])
    more = ", …" if len(names) > _NAMES_SHOWN else ""
    return [f"Passed over {what} ({len(names):,}): {shown}{more}"] if names else []
