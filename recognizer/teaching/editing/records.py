"""A history as the browser keeps it: a JSON record per entry and per step, and one head.

Records stand alone, so a damaged one costs only itself. In version 1 there was no head, and each
record was a tiny taught file of one class or one example.
"""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace

from recognizer.errors import InputError
from recognizer.teaching import file_format
from recognizer.teaching.editing import edits
from recognizer.teaching.editing.history import ClassEntry, Entry, ExampleEntry, History, Step
from recognizer.teaching.examples import Example
from recognizer.teaching.support_set import Item, check_name

VERSION = 2

Record = Entry | Step | Item  # an Item is a record of version 1


@dataclass(frozen=True)
class Head:
    """Every write changes it, so a tab that finds the head it knows has missed nothing."""

    store: str = ""  # an id; a store that was cleared gets a new one
    writers: dict[str, int] = field(default_factory=dict)  # the last write of each recent session
    saved: str = ""

    def dumps(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def loads(cls, text: str) -> "Head":
        match _parsed(text):
            case {"store": str(store), "writers": dict(writers), "saved": str(saved)}:
                return cls(store, writers, saved)
        return cls()


def key_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def dumps(record: Entry | Step) -> str:
    fields = {"version": VERSION, **vars(record)}
    if isinstance(record, ExampleEntry):
        fields["example"] = json.loads(record.example.stored)
    return json.dumps(fields, separators=(",", ":"))


def loads(text: str) -> Record | None:
    """Return None for a record that is damaged or from a newer release."""
    try:
        match _parsed(text):
            case {"format": file_format.FORMAT}:
                return file_format.loads(text)[-1]
            case {"version": 2, "number": int(number), **fields}:
                return _record(number, fields)
    except (InputError, IndexError):
        pass
    return None


def _record(number: int, fields: dict[object, object]) -> Entry | Step | None:
    match fields:
        case {"class_id": str(class_id), "name": str(name), "place": int(place)}:
            check_name(name)
            return ClassEntry(number, class_id, name, place)
        case {"class_id": str(class_id), "example": example}:
            return ExampleEntry(number, class_id, Example.from_entry(example))
        case {
            "id": str(step_id),
            "title": str(title),
            "added": list(added),
            "removed": list(removed),
            "is_undone": bool(is_undone),
        } if all(isinstance(other, int) for other in added + removed):
            return Step(number, step_id, title, tuple(added), tuple(removed), is_undone)
    return None


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def history_of(head: Head, records: Iterable[Record | None]) -> History:
    """Records of version 1 must come in the order in which they were written."""
    records = list(records)
    entries = (record for record in records if isinstance(record, Entry))
    steps = (record for record in records if isinstance(record, Step))
    history = History(
        tuple(sorted(entries, key=lambda entry: entry.number)),
        tuple(sorted(steps, key=lambda step: step.number)),
        head.saved,
    )
    if items := [record for record in records if isinstance(record, tuple)]:
        # Ids from names, so that two tabs that open the old store at once agree on them.
        classes = [replace(one, id=key_of(one.name)) for one in edits.classes_of(items)]
        joined = edits.add("bring in earlier work", classes)(history)
        return joined if history.steps else joined.keeping([])
    return history
