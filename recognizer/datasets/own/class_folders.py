"""Pictures in a folder per class, perhaps below folders for the splits or for each writer."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import PurePosixPath

from PIL import Image

from recognizer.datasets.own.files import File, Listing, parts_named
from recognizer.datasets.own.samples import Found, Sample, blaming, in_brief
from recognizer.errors import DataError
from recognizer.ink.pictures.decoding import MAX_BYTES, PAGED_SUFFIXES, SUFFIXES, pages
from recognizer.walking import passed_over

Routes = dict[File, tuple[str, ...]]
"""The folders that lead to each file."""


class UnclearClasses(DataError):
    """Folders hold the same subfolders, as in anna/7 and ben/7, but also in cat/day and dog/day."""

    def __init__(self, outer: set[str], inner: set[str]):
        super().__init__(
            f"The folders {in_brief(outer)} hold the same subfolders, {in_brief(inner)}. Add "
            "--classes inner if the subfolders are the classes, or else --classes outer."
        )
        self.inner = inner


def is_picture(file: File) -> bool:
    return file.name.suffix.lower() in SUFFIXES


def read_class_folders(listing: Listing, classes: str | None) -> Found:
    """A picture's class is the first folder at which the pictures' paths part.

    Where those folders hold the same subfolders, ``classes`` must choose "outer" or "inner".
    """
    pictures = list(filter(is_picture, listing.files))
    routes = _unwrapped({file: file.name.parent.parts for file in pictures})
    placed = {
        file: (route[0], part)
        for part, group in _by_split(routes)
        for file, route in _below_writers(group, classes).items()
    }
    samples = [
        Sample(label, load, place, part)
        for file, (label, part) in placed.items()
        for place, load in _pages(file)
    ]
    left_out = [file for file in listing.files if file not in placed]
    notes = [
        *passed_over("folders with no picture", _bare(listing, placed)),
        *passed_over(
            "pictures outside the classes' folders", [f.name for f in left_out if is_picture(f)]
        ),
        *passed_over("files that are no pictures", [f.name for f in left_out if not is_picture(f)]),
    ]
    return Found(samples, notes)


def _unwrapped(routes: Routes) -> Routes:
    """Leave out the folders that hold everything, and the files that lie loose in them."""
    routes = {file: route for file, route in routes.items() if route}
    if len({route[0] for route in routes.values()}) == 1 and max(map(len, routes.values())) > 1:
        return _unwrapped(_without(routes, 0))
    return routes


def _without(routes: Routes, level: int) -> Routes:
    return {file: route[:level] + route[level + 1 :] for file, route in routes.items()}


def _by_split(routes: Routes) -> list[tuple[str, Routes]]:
    """Part the files by folders named for splits, as in train/cat or in cat/train."""
    depths = {len(route) for route in routes.values()} or {0}
    for level in range(2 if min(depths) > 1 else 1 if max(depths) > 1 else 0):
        names = sorted({route[level] for route in routes.values()})
        if parts := parts_named(names):
            groups = (
                {file: route for file, route in routes.items() if route[level] == name}
                for name in names
            )
            return [
                (part, _unwrapped(_without(group, level)))
                for part, group in zip(parts, groups, strict=True)
            ]
    return [("train", routes)]


def _below_writers(routes: Routes, classes: str | None) -> Routes:
    """Leave out the top folders if they repeat their subfolders, and those are the classes."""
    pairs = {route[:2] for route in routes.values() if len(route) > 1}
    holders = Counter(inner for _, inner in pairs)
    shared = {pair for pair in pairs if holders[pair[1]] > 1}
    in_shared = sum(route[:2] in shared for route in routes.values())
    repeats = len(holders) > 1 and 2 * in_shared > len(routes)
    if classes == "outer" or not repeats:
        return routes
    if classes is None:
        raise UnclearClasses({outer for outer, _ in shared}, {inner for _, inner in shared})
    return _below_writers(_unwrapped(_without(routes, 0)), classes)


def _pages(file: File) -> Iterator[tuple[str, Callable[[], Image.Image]]]:
    count = 1
    if file.suffix in PAGED_SUFFIXES:
        with blaming(str(file.name)):
            count = len(pages(file.read(MAX_BYTES)))
    for index in range(count):
        place = f"{file.name}, page {index + 1}" if count > 1 else str(file.name)
        yield place, partial(_page, file, index)


def _page(file: File, index: int) -> Image.Image:
    return pages(file.read(MAX_BYTES))[index]()


def _bare(listing: Listing, placed: dict[File, tuple[str, str]]) -> Sequence[PurePosixPath]:
    """Return the folders that lie beside classes, or above them, and hold no picture."""
    labels = {label for label, _ in placed.values()}
    used = {folder for inner in {file.name.parent for file in placed} for folder in _up(inner)}
    return [
        folder
        for folder in listing.folders
        if folder not in used and folder.parent in used and not labels & set(folder.parent.parts)
    ]


def _up(folder: PurePosixPath) -> list[PurePosixPath]:
    return [folder, *folder.parents]
