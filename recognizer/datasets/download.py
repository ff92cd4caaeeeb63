"""Download the data sets. A file reaches the cache only once it is whole and checked."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from recognizer.datasets import quickdraw
from recognizer.errors import DataError
from recognizer.progress import Progress, unreported
from recognizer.stored import replacing

if TYPE_CHECKING:
    import requests

DOODLES_PER_CATEGORY = 5_000
_TIMEOUT = (10, 30)  # seconds to connect, and between two reads
_CHUNK = 1 << 16


class _MirrorError(DataError):
    """One address failed, and another might not."""


@dataclass(frozen=True)
class Download(ABC):
    """A public data set, and where to get it."""

    title: str
    folder: str  # within the data folder
    megabytes: int  # of what the dashboards ask for
    mirrors: tuple[str, ...]

    def fetch(
        self,
        data: Path,
        progress: Progress = unreported,
        *,
        mirror: str | None = None,
        per_category: int = DOODLES_PER_CATEGORY,
    ) -> None:
        """Download into the data folder. What is there already stays."""
        mirrors = (mirror.rstrip("/") + "/",) if mirror else self.mirrors
        self._fetch(mirrors, data / self.folder, progress, per_category)

    @abstractmethod
    def _fetch(
        self, mirrors: Sequence[str], folder: Path, progress: Progress, per_category: int
    ) -> None: ...


@dataclass(frozen=True)
class Files(Download):
    """Whole files, kept as they come."""

    hashes: Mapping[str, str]  # by file name: "sha256:..." or "md5:..."
    is_sound: Callable[[Path], bool] | None = None  # judges a cached file, in place of its hash

    def _fetch(
        self, mirrors: Sequence[str], folder: Path, progress: Progress, per_category: int
    ) -> None:
        for name, known_hash in self.hashes.items():
            path = folder / name
            if not (
                path.exists()
                and (self.is_sound(path) if self.is_sound else _matches(path, known_hash))
            ):
                fetch_file(mirrors, path, known_hash, progress)


class QuickDraw(Download):
    """The first drawings of every category."""

    def _fetch(
        self, mirrors: Sequence[str], folder: Path, progress: Progress, per_category: int
    ) -> None:
        fetch_doodles(quickdraw.CATEGORIES, per_category, mirrors[0], folder, progress)


def fetch_file(mirrors: Sequence[str], path: Path, known_hash: str, progress: Progress) -> None:
    failures = []
    for mirror in mirrors:
        try:
            with _stored(path) as unfinished:
                _stream(mirror + path.name, unfinished, partial(progress, path.name))
                if not _matches(unfinished, known_hash):
                    raise _MirrorError(f"{mirror}{path.name} sent a file with the wrong checksum")
        except _MirrorError as failure:
            failures.append(str(failure))
        else:
            return
    raise DataError(f"{path.name} could not be downloaded: {'; '.join(failures)}.")


def _stream(address: str, path: Path, progress: Callable[[int, int | None], None]) -> None:
    with _response(address) as response, path.open("wb") as file:
        size = int(response.headers.get("Content-Length", 0)) or None
        # Undecoded: a server may label a .gz file as gzip-encoded.
        for chunk in response.raw.stream(_CHUNK, decode_content=False):
            file.write(chunk)
            progress(file.tell(), size)


def _matches(path: Path, known_hash: str) -> bool:
    algorithm, expected = known_hash.split(":")
    with path.open("rb") as file:
        return hashlib.file_digest(file, algorithm).hexdigest() == expected


def fetch_doodles(
    categories: Sequence[str], count: int, address: str, folder: Path, progress: Progress
) -> None:
    """Keep the first ``count`` recognized drawings of each category; a file runs to many MB."""

    def fetch_one(category: str) -> None:
        path = folder / f"{category}.bin"
        if not (path.exists() and len(quickdraw.parse(path.read_bytes(), count)[0]) == count):
            content = _first_drawings(address + quote(path.name), count)
            with _stored(path) as unfinished:
                unfinished.write_bytes(content)

    with ThreadPoolExecutor(6) as threads, closing(threads.map(fetch_one, categories)) as results:  # type: ignore[type-var]
        for done, _ in enumerate(results, start=1):
            progress("Quick, Draw! categories", done, len(categories))


def _first_drawings(address: str, count: int) -> bytes:
    content, enough = bytearray(), count * 100  # a drawing takes about 110 bytes
    with _response(address) as response:
        for chunk in response.iter_content(_CHUNK):
            content += chunk
            if len(content) >= enough:
                enough = len(content) * 5 // 4
                if not quickdraw.looks_right(content):
                    break
                if len(records := quickdraw.recognized_records(bytes(content))) >= count:
                    return b"".join(records[:count])
    drawings, end = quickdraw.parse(bytes(content))
    if not (len(drawings) and quickdraw.looks_right(content)):
        raise DataError(f"{address} sent something other than Quick, Draw! drawings.")
    records = quickdraw.recognized_records(bytes(content))
    if len(records) < count and end < len(content):
        raise DataError(f"{address} was cut off after {len(drawings):,} drawings.")
    return b"".join(records[:count])


@contextmanager
def _response(address: str) -> Iterator["requests.Response"]:
    import requests
    import urllib3

    try:
        with requests.get(address, stream=True, timeout=_TIMEOUT) as response:
            if not response.ok:
                raise _MirrorError(f"{address} answered {response.status_code} {response.reason}")
            yield response
    except (requests.ConnectionError, requests.Timeout):
        raise _MirrorError(f"{address} cannot be reached (is this machine online?)") from None
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        raise _MirrorError(f"{address} broke off ({type(error).__name__})") from None


@contextmanager
def _stored(path: Path) -> Iterator[Path]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as unfinished:
            yield unfinished
    except OSError as error:
        raise DataError(
            f"{path.parent} cannot be written to: {error.strerror}. "
            "Make room there, or set RECOGNIZER_DATA to another folder."
        ) from None
