"""What a visitor can do to their classes.

An edit is a function from one history to the next. If another tab wrote first, it is applied again
to that tab's history, so each says what was meant and touches only what its visitor saw.
"""

import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count

from recognizer.errors import InputError
from recognizer.teaching.editing.history import (
    ClassEntry,
    Entry,
    ExampleEntry,
    History,
    NamedClass,
    Step,
)
from recognizer.teaching.examples import Example
from recognizer.teaching.support_set import Item, check_name

Edit = Callable[[History], History]


def new_id() -> str:
    return secrets.token_hex(8)


def classes_of(items: Iterable[Item]) -> list[NamedClass]:
    """Give each name among the items an identity."""
    examples: dict[str, list[Example]] = {}
    for name, example in items:
        check_name(name)
        examples.setdefault(name, []).extend(filter(None, [example]))
    return [NamedClass(new_id(), name, tuple(dict.fromkeys(own))) for name, own in examples.items()]


def add(title: str, classes: Sequence[NamedClass]) -> Edit:
    """Each joins the class of its id, or else that of its name, or else is new."""
    step_id = new_id()

    def edit(history: History) -> History:
        by_name = {one.name: one for one in history.classes.values()}
        numbers = count(history.next_number)
        added: list[Entry] = []
        given: set[tuple[str, Example]] = set()
        for one in classes:
            joined = history.classes.get(one.id) or by_name.get(one.name)
            if joined is None:
                joined, number = NamedClass(one.id, one.name), next(numbers)
                added.append(ClassEntry(number, one.id, one.name, place=number))
            given.update((joined.id, example) for example in joined.examples)
            for example in one.examples:
                if (joined.id, example) not in given:
                    given.add((joined.id, example))
                    added.append(ExampleEntry(next(numbers), joined.id, example))
        return history.after(step_id, title, added)

    return edit


def remove_example(title: str, class_id: str, example: Example) -> Edit:
    step_id = new_id()

    def edit(history: History) -> History:
        removed = (
            entry
            for entry in history.visible
            if isinstance(entry, ExampleEntry)
            and (entry.class_id, entry.example) == (class_id, example)
        )
        return history.after(step_id, title, removed=removed)

    return edit


def remove_classes(title: str, classes: Iterable[NamedClass]) -> Edit:
    """A class that has been given another example meanwhile stays, with that example."""
    step_id, seen = new_id(), {one.id: set(one.examples) for one in classes}

    def edit(history: History) -> History:
        def goes(entry: Entry) -> bool:
            if isinstance(entry, ExampleEntry):
                return entry.example in seen[entry.class_id]
            return seen[entry.class_id].issuperset(history.classes[entry.class_id].examples)

        removed = (entry for entry in history.visible if entry.class_id in seen and goes(entry))
        return history.after(step_id, title, removed=removed)

    return edit


def rename(title: str, class_id: str, name: str) -> Edit:
    check_name(name)
    step_id = new_id()

    def edit(history: History) -> History:
        if class_id not in history.classes:
            raise InputError(f"The class that was to be named {name!r} has been removed.")
        if history.classes[class_id].name == name:
            return history
        check_unused(name, history)
        old = [
            entry
            for entry in history.visible
            if isinstance(entry, ClassEntry) and entry.class_id == class_id
        ]
        number = history.next_number
        new = ClassEntry(number, class_id, name, place=old[-1].place if old else number)
        return history.after(step_id, title, [new], old)

    return edit


def check_unused(name: str, history: History) -> None:
    if any(one.name == name for one in history.classes.values()):
        raise InputError(f"There is a class named {name!r} already.")


def flip(step: Step) -> Edit:
    """Undo a step, or redo an undone one; never some other step that has taken its turn."""

    def edit(history: History) -> History:
        due = history.to_redo if step.is_undone else history.to_undo
        if due is None or due.id != step.id:
            verb = "Redo" if step.is_undone else "Undo"
            raise InputError(f"Another tab made a change first, so {verb} did nothing.")
        return history.flipping(due)

    return edit


def forget(steps: Iterable[Step]) -> Edit:
    seen = {(step.id, step.is_undone) for step in steps}

    def edit(history: History) -> History:
        if {(step.id, step.is_undone) for step in history.steps} != seen:
            raise InputError("Another tab made a change first, so the history was kept.")
        return history.keeping([])

    return edit


def mark_saved(fingerprint: str) -> Edit:
    return lambda history: replace(history, saved=fingerprint)


def carry_over(title: str, own: History) -> Edit:
    """Bring work into a store that has never held it: whole if that is empty, else as a step."""
    adding = add(title, list(own.classes.values()))
    return lambda history: adding(history) if history.entries else own
