"""Pictures in a folder per class, perhaps below folders named train, validation and test."""

from collections.abc import Sequence
from functools import partial

from recognizer.datasets.own.files import File, parts_named
from recognizer.datasets.own.samples import Found, Sample
from recognizer.ink.pictures.decoding import MAX_BYTES, SUFFIXES

Routes = dict[File, tuple[str, ...]]
"""The folders that lead to each file."""


def is_picture(file: File) -> bool:
    return file.name.suffix.lower() in SUFFIXES


def read_class_folders(files: Sequence[File]) -> Found:
    """A picture's class is the first folder at which the pictures' paths part."""
    routes = _unwrapped({file: file.name.parent.parts for file in files})
    tops = sorted({route[0] for route in routes.values()})
    parts = parts_named(tops) if any(len(route) > 1 for route in routes.values()) else None
    groups = [("train", routes)]
    if parts:
        groups = [
            (part, _unwrapped({file: way[1:] for file, way in routes.items() if way[0] == top}))
            for top, part in zip(tops, parts, strict=True)
        ]
    samples = [
        Sample(route[0], partial(file.read, MAX_BYTES), str(file.name), part)
        for part, group in groups
        for file, route in group.items()
    ]
    loose = len(files) - len(samples)
    notes = [f"Pictures outside the classes' folders, passed over: {loose:,}."] if loose else []
    return Found(samples, notes)


def _unwrapped(routes: Routes) -> Routes:
    """Leave out the folders that hold everything, and the files that lie loose in them."""
    routes = {file: route for file, route in routes.items() if route}
    if len({route[0] for route in routes.values()}) == 1 and max(map(len, routes.values())) > 1:
        return _unwrapped({file: route[1:] for file, route in routes.items()})
    return routes
