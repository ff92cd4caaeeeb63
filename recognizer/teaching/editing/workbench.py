"""One visitor's work on the Teach page."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from recognizer.errors import InputError
from recognizer.teaching import file_format
from recognizer.teaching.editing import edits
from recognizer.teaching.editing.history import History, NamedClass, Step, fingerprint_of, items_of
from recognizer.teaching.editing.sync import BrowserSync
from recognizer.teaching.examples import Example
from recognizer.teaching.support_set import Item, SupportSet, check_name, check_sizes
from recognizer.teaching.taught import TaughtRecognizer
from recognizer.teaching.taught_class import TaughtClass

# Below the library's limits, because every visitor's classes are in the server's memory.
MAX_CLASSES = 200
MAX_EXAMPLES = 10_000


class Workbench:
    """Classes are told by their ids, and each change to them is one step that can be undone.

    To remove what has gone already does nothing.
    """

    def __init__(self) -> None:
        self.sync = BrowserSync()
        self._fitted: dict[str, TaughtClass] = {}  # by id, so that a renamed class is not refitted
        self._support, self._support_of = SupportSet(), self.history
        self._recognizer: TaughtRecognizer | None = None

    @property
    def history(self) -> History:
        return self.sync.history

    @property
    def classes(self) -> dict[str, NamedClass]:
        return self.history.classes

    @property
    def support(self) -> SupportSet:
        if self._support_of is not self.history:
            self._fitted = {one.id: self._fit(one) for one in self.classes.values()}
            by_name = {one.name: self._fitted[one.id] for one in self.classes.values()}
            self._support, self._support_of = SupportSet(by_name), self.history
        return self._support

    @property
    def recognizer(self) -> TaughtRecognizer | None:
        if not self.support.taught:
            self._recognizer = None
        elif self._recognizer is None or self._recognizer.support is not self.support:
            self._recognizer = TaughtRecognizer.of(self.support)
        return self._recognizer

    @property
    def is_unsaved(self) -> bool:
        return bool(self.classes) and self.history.fingerprint != self.history.saved

    def add_class(self, name: str) -> None:
        check_name(name)
        edits.check_unused(name, self.history)
        self._add(f"add the class “{name}”", [NamedClass(edits.new_id(), name)])

    def add_examples(self, class_id: str, examples: Sequence[Example]) -> int:
        """Return how many of them were new."""
        if not (one := self.classes.get(class_id)):
            raise InputError("That class has been removed.")
        what = "an example" if len(examples) == 1 else f"{len(examples):,} examples"
        return self._add(f"add {what} to “{one.name}”", [replace(one, examples=tuple(examples))])

    def open(self, items: Iterable[Item]) -> int:
        """Add a file's classes, and return how many of its examples were new."""
        classes = edits.classes_of(items)
        added = self._add("open a file", classes)
        if self.is_unsaved and fingerprint_of(classes) == self.history.fingerprint:
            self.mark_saved(self.history.fingerprint)
        return added

    def rename(self, class_id: str, name: str) -> None:
        old = self.classes[class_id].name if class_id in self.classes else ""
        self._make(edits.rename(f"rename “{old}” to “{name}”", class_id, name))

    def remove_example(self, class_id: str, example_id: str) -> None:
        one = self.classes.get(class_id, NamedClass(class_id, ""))
        if example := next((own for own in one.examples if own.id == example_id), None):
            title = f"remove an example of “{one.name}”"
            self._make(edits.remove_example(title, class_id, example))

    def remove_class(self, class_id: str) -> None:
        if one := self.classes.get(class_id):
            self._make(edits.remove_classes(f"remove the class “{one.name}”", [one]))

    def remove_all(self) -> None:
        self._make(edits.remove_classes("remove all", self.classes.values()))

    def undo(self) -> Step | None:
        if step := self.history.to_undo:
            self._make(edits.flip(step))
        return step

    def redo(self) -> Step | None:
        if step := self.history.to_redo:
            self._make(edits.flip(step))
        return step

    def forget_history(self) -> None:
        """What was removed or undone then leaves the browser for good."""
        self._make(edits.forget(self.history.steps))

    def file_text(self) -> str:
        return file_format.dumps(items_of(self.classes.values()))

    def mark_saved(self, fingerprint: str) -> None:
        """Note that the classes which had this fingerprint are in a file."""
        self._make(edits.mark_saved(fingerprint))

    def _make(self, edit: edits.Edit) -> None:
        self.sync.make(edit, edit(self.history))

    def _add(self, title: str, classes: list[NamedClass]) -> int:
        """Limits are checked only here: what two tabs add at once is kept, even past them."""
        edit = edits.add(title, classes)
        outcome = edit(self.history)
        before, sizes = _sizes(self.history), _sizes(outcome)
        if len(sizes) > MAX_CLASSES or sum(sizes.values()) > MAX_EXAMPLES:
            raise InputError(
                f"This page holds up to {MAX_CLASSES} classes and {MAX_EXAMPLES:,} examples."
            )
        check_sizes(sizes)
        self.sync.make(edit, outcome)
        return sum(sizes.values()) - sum(before.values())

    def _fit(self, one: NamedClass) -> TaughtClass:
        earlier = self._fitted.get(one.id)
        if earlier and earlier.examples == one.examples:
            return earlier
        return TaughtClass(one.examples, earlier)


def _sizes(history: History) -> dict[str, int]:
    return {one.name: len(one.examples) for one in history.classes.values()}
