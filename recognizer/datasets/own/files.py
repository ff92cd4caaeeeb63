"""The files of a folder, a zip or a single path, behind one interface."""

import gzip
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, cast

from recognizer.errors import DataError
from recognizer.walking import is_hidden, walk

_PARTS = {
    **dict.fromkeys(["train", "training"], "train"),
    **dict.fromkeys(["val", "valid", "validation"], "validation"),
    **dict.fromkeys(["test", "testing"], "test"),
}
# The words of a name, parted also in trainingSet, testset and train2017.
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_PART_ENDING = re.compile(r"(set|data|images)$")
_READ_ERRORS = (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError)


@dataclass(frozen=True)
class File:
    name: PurePosixPath  # from the folder or zip that the user gave
    opener: Callable[[], IO[bytes]]

    @classmethod
    def at(cls, path: Path, root: Path) -> "File":
        return cls(PurePosixPath(path.relative_to(root).as_posix()), lambda: path.open("rb"))

    @property
    def suffix(self) -> str:
        """The ending in lower case, not counting ``.gz``."""
        return PurePosixPath(self.name.name.lower().removesuffix(".gz")).suffix

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Yield the content, unpacked if it is gzipped. A failure to read it names the file."""
        try:
            with self.opener() as stream:
                is_packed = self.name.suffix.lower() == ".gz"
                yield cast(IO[bytes], gzip.open(stream)) if is_packed else stream  # noqa: SIM115
        except _READ_ERRORS as error:
            raise DataError(f"{self.name} cannot be read: {error}") from None

    def read(self, most_bytes: int) -> bytes:
        with self.open() as stream:
            content = stream.read(most_bytes + 1)
        if len(content) > most_bytes:
            raise DataError(f"{self.name} is larger than the limit of {most_bytes // 10**6:,} MB.")
        return content


@dataclass(frozen=True)
class Listing:
    """What a folder or a zip holds, in order of name, without anything hidden."""

    files: list[File]
    folders: list[PurePosixPath]  # the empty ones too


@contextmanager
def files_in(path: Path) -> Iterator[Listing]:
    if path.is_dir():
        found = dict(walk(path, _refuse))
        files = [File.at(file, path) for files in found.values() for file in files]
        yield _listing(files, [folder.relative_to(path).as_posix() for folder in found])
    elif not path.exists():
        raise DataError(f"There is no file or folder {path}.")
    elif path.suffix.lower() != ".zip":
        yield Listing([File.at(path, path.parent)], [])
    else:
        with _open_zip(path) as archive:
            # Some Windows tools write backslashes, against the format.
            names = {name.replace("\\", "/"): name for name in archive.namelist()}
            files = [
                File(PurePosixPath(name), partial(archive.open, stored))
                for name, stored in names.items()
                if not name.endswith("/")
            ]
            yield _listing(files, [name.rpartition("/")[0] for name in names])


def _refuse(error: OSError) -> None:
    raise error


def _open_zip(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path, metadata_encoding="utf-8")
    except zipfile.BadZipFile:
        raise DataError(f"{path} is not a zip file, or is cut off.") from None
    except UnicodeDecodeError:
        raise DataError(f"The names in {path} are not UTF-8. Unpack it; give the folder.") from None


def _listing(files: list[File], folders: list[str]) -> Listing:
    def is_visible(name: PurePosixPath) -> bool:
        return not any(map(is_hidden, name.parts))

    named = {up for name in map(PurePosixPath, set(folders)) for up in (name, *name.parents)}
    return Listing(
        sorted((file for file in files if is_visible(file.name)), key=lambda file: file.name),
        sorted(filter(is_visible, named)),
    )


def parts_named(names: Sequence[str]) -> list[str] | None:
    """Return the split that each name speaks of, if all do and one is for training.

    Otherwise the words mean something else: "train" is also a thing that people draw.
    """
    parts = []
    for name in names:
        words = _WORD.findall(name.replace("t10k", "test"))
        stems = (_PART_ENDING.sub("", word.lower()) for word in words)
        spoken = [_PARTS[stem] for stem in stems if stem in _PARTS]
        if not spoken:
            return None
        parts.append(spoken[-1])
    return parts if "train" in parts else None
