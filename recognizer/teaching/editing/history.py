"""A visitor's classes, and the steps that led to them.

Nothing is changed in place. A step adds some entries and removes others, so a rename swaps one
entry for another. An entry is hidden while the step that removed it is done, or the step that added
it is undone. Losing a step can therefore only bring entries back.
"""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from recognizer.teaching.examples import Example
from recognizer.teaching.support_set import MAX_NAME_LENGTH, Item

MAX_STEPS = 200
MAX_HIDDEN = 12_000  # entries kept only for Undo; a little more than a full page


@dataclass(frozen=True)
class ClassEntry:
    number: int
    class_id: str
    name: str
    place: int  # classes are listed by this, so a renamed one stays where it was


@dataclass(frozen=True)
class ExampleEntry:
    number: int
    class_id: str
    example: Example


Entry = ClassEntry | ExampleEntry


@dataclass(frozen=True)
class Step:
    number: int  # above those of its entries
    id: str  # unlike the number, it stays the same if the edit is made again after another tab's
    title: str
    added: tuple[int, ...]
    removed: tuple[int, ...]
    is_undone: bool = False


@dataclass(frozen=True)
class NamedClass:
    id: str
    name: str
    examples: tuple[Example, ...] = ()


def items_of(classes: Iterable[NamedClass]) -> list[Item]:
    return [(one.name, example) for one in classes for example in (None, *one.examples)]


def fingerprint_of(classes: Iterable[NamedClass]) -> str:
    """Equal for classes that would give the same file."""
    content = [[one.name, [example.id for example in one.examples]] for one in classes]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:24]


@dataclass(frozen=True)
class History:
    """Entries and steps are in the order of their numbers, and the undone steps come last."""

    entries: tuple[Entry, ...] = ()
    steps: tuple[Step, ...] = ()
    saved: str = ""  # the fingerprint of the classes as they last were in a file

    @cached_property
    def visible(self) -> list[Entry]:
        hidden = _hidden_by(self.steps)
        return [entry for entry in self.entries if entry.number not in hidden]

    @cached_property
    def classes(self) -> dict[str, NamedClass]:
        """By id. Each has a name of its own, even if the entry that named it was damaged."""
        named = {entry.class_id: entry for entry in self.visible if isinstance(entry, ClassEntry)}
        in_place = sorted(named.values(), key=lambda entry: entry.place)
        examples: dict[str, list[Example]] = {entry.class_id: [] for entry in in_place}
        for entry in self.visible:
            if isinstance(entry, ExampleEntry):
                examples.setdefault(entry.class_id, []).append(entry.example)
        classes, taken = {}, set[str]()
        for class_id, own in examples.items():
            name = _unused(named[class_id].name if class_id in named else "Unnamed", taken)
            taken.add(name)
            classes[class_id] = NamedClass(class_id, name, tuple(own))
        return classes

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint_of(self.classes.values())

    @property
    def next_number(self) -> int:
        return 1 + max((last.number for last in self.entries[-1:] + self.steps[-1:]), default=0)

    @property
    def to_undo(self) -> Step | None:
        return next((step for step in reversed(self.steps) if not step.is_undone), None)

    @property
    def to_redo(self) -> Step | None:
        return next((step for step in self.steps if step.is_undone), None)

    def after(
        self, step_id: str, title: str, added: Iterable[Entry] = (), removed: Iterable[Entry] = ()
    ) -> "History":
        """Take a step, unless it would change nothing. Number what it adds from `next_number`."""
        added, removed = tuple(added), tuple(removed)
        if not (added or removed):
            return self
        step = Step(
            self.next_number + len(added), step_id, title, _numbers(added), _numbers(removed)
        )
        steps = [*(done for done in self.steps if not done.is_undone), step][-MAX_STEPS:]
        while len(steps) > 1 and sum(len(kept.removed) for kept in steps) > MAX_HIDDEN:
            del steps[0]
        return replace(self, entries=self.entries + added).keeping(steps)

    def keeping(self, steps: Iterable[Step]) -> "History":
        """Forget the other steps, and with them the entries that they hide."""
        steps = tuple(steps)
        kept = set(_numbers(steps))
        gone = _hidden_by(step for step in self.steps if step.number not in kept)
        entries = tuple(entry for entry in self.entries if entry.number not in gone)
        return replace(self, entries=entries, steps=steps)

    def flipping(self, step: Step) -> "History":
        """Undo `to_undo`, or redo `to_redo`."""
        flipped = replace(step, is_undone=not step.is_undone)
        return replace(self, steps=tuple(flipped if one is step else one for one in self.steps))


def _numbers(numbered: Iterable[Entry | Step]) -> tuple[int, ...]:
    return tuple(one.number for one in numbered)


def _hidden_by(steps: Iterable[Step]) -> set[int]:
    return {number for step in steps for number in (step.added if step.is_undone else step.removed)}


def _unused(name: str, taken: set[str]) -> str:
    if name not in taken:
        return name
    numbered = (f"{name[: MAX_NAME_LENGTH - 10]} ({number})" for number in count(2))
    return next(other for other in numbered if other not in taken)
