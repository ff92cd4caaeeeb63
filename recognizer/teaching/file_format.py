"""The taught file: JSON that holds the drawings themselves, and nothing that a model made."""

import json
from collections.abc import Iterable
from typing import Any

from recognizer.errors import InputError
from recognizer.teaching.examples import Example
from recognizer.teaching.support_set import Item, check_name, check_sizes

FORMAT = "sketch-recognizer/taught"
VERSION = 1
MAX_BYTES = 300_000_000


def dumps(items: Iterable[Item]) -> str:
    """Write a line per example, so that two files can be compared by eye."""
    stored: dict[str, list[str]] = {}
    for name, example in items:
        stored.setdefault(name, []).extend([f"\n{example.stored}"] if example else [])
    classes = ",".join(
        f'\n{{"name":{json.dumps(name, ensure_ascii=False)},"examples":[{",".join(examples)}]}}'
        for name, examples in stored.items()
    )
    return f'{{"format":"{FORMAT}","version":{VERSION},"classes":[{classes}]}}\n'


def loads(content: bytes | str) -> list[Item]:
    """Read a whole file, or refuse it."""
    classes: dict[str, list[Any]] = {}
    for number, entry in enumerate(_classes(content), start=1):
        match entry:
            case {"name": str(name), "examples": list(examples)}:
                check_name(name)
                classes.setdefault(name, []).extend(examples)
            case _:
                raise InputError(f'The file is damaged: class {number} lacks "name" or "examples".')
    check_sizes({name: len(examples) for name, examples in classes.items()})

    items: list[Item] = []
    for name, examples in classes.items():
        items.append((name, None))
        for number, example in enumerate(examples, start=1):
            try:
                items.append((name, Example.from_entry(example)))
            except InputError as error:
                where = f"example {number} of {name!r}"
                raise InputError(f"The file is damaged at {where}: {error}") from None
    return items


def _classes(content: bytes | str) -> list[Any]:
    if len(content) > MAX_BYTES:
        raise InputError(f"The file is past the limit of {MAX_BYTES // 10**6} MB.")
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        raise InputError("This is not a taught file, or it is damaged or cut off.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError("This is not a taught file, as the Teach page and `save` write them.")
    match document:
        case {"version": int(version)} if version > VERSION:
            raise InputError(
                f"The file was saved by a newer release, in format version {version}; "
                f"this one reads version {VERSION}. Upgrade to open it."
            )
        case {"version": 1, "classes": list(classes)}:
            return classes
    raise InputError('The file is damaged: it lacks its "version" or its "classes".')
