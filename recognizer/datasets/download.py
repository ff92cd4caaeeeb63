"""Download the data sets. A file reaches the cache only once it is whole and checked."""

import hashlib
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote
from uuid import uuid4

import requests
import urllib3

from recognizer.datasets import idx, quickdraw
from recognizer.errors import DataError
from recognizer.progress import Progress

DOODLES_PER_CATEGORY = 5_000
QUICKDRAW_ADDRESS = "https://storage.googleapis.com/quickdraw_dataset/full/binary/"
_TIMEOUT = (10, 30)  # seconds to connect, and between two reads
_CHUNK = 1 << 16


@dataclass(frozen=True)
class IdxSet:
    folder: str
    mirrors: tuple[str, ...]
    sha256: tuple[str, ...]  # training images and labels, then test images and labels


IDX_SETS = {
    "digits": IdxSet(
        "mnist",
        (
            "https://ossci-datasets.s3.amazonaws.com/mnist/",
            "https://storage.googleapis.com/cvdf-datasets/mnist/",
        ),
        (
            "440fcabf73cc546fa21475e81ea370265605f56be210a4024d2ca8f203523609",
            "3552534a0a558bbed6aed32b30c495cca23d567ec52cac8be1a0730e8010255c",
            "8d422c7b0a1c1c79245a5bcf07fe86e33eeafee792b84584aec276f5a2dbc4e6",
            "f7ae60f92e00ec6debd23a6088c31dbd2371eca3ffa0defaefb259924204aec6",
        ),
    ),
    "fashion": IdxSet(
        "fashion",
        ("https://storage.googleapis.com/tensorflow/tf-keras-datasets/",),
        (
            "3aede38d61863908ad78613f6a32ed271626dd12800ba2636569512369268a84",
            "a04f17134ac03560a47e3764e11b92fc97de4d1bfaf8ba1a3aa29af54cc90845",
            "346e55b948d973a97e58d2351dde16a484bd415d4595297633bb08f03db6a073",
            "67da17c76eaffca5446c3361aaab5c3cd6d1c2608764d35dfb1850b086bf8dd5",
        ),
    ),
}


def fetch(
    task: str,
    data: Path,
    progress: Progress = lambda what, done, total: None,
    *,
    mirror: str | None = None,
    per_category: int = DOODLES_PER_CATEGORY,
) -> None:
    """Download what a built-in task needs into ``data``. What is there already stays."""
    mirrors = [mirror.rstrip("/") + "/"] if mirror else []
    if task == "doodles":
        address = mirrors[0] if mirrors else QUICKDRAW_ADDRESS
        fetch_doodles(quickdraw.CATEGORIES, per_category, address, data / "quickdraw", progress)
    elif task in IDX_SETS:
        files = IDX_SETS[task]
        names = idx.file_names("train") + idx.file_names("t10k")
        for name, sha256 in zip(names, files.sha256, strict=True):
            fetch_file(mirrors or files.mirrors, data / files.folder / name, sha256, progress)
    else:
        raise DataError(
            f"There is no data to fetch for {task!r}. Choose digits, doodles or fashion."
        )


def fetch_file(mirrors: Sequence[str], path: Path, sha256: str, progress: Progress) -> None:
    if path.exists() and idx.is_readable(path):
        return None
    failures = []
    for mirror in mirrors:
        try:
            content = bytearray()
            with _response(mirror + path.name) as response:
                size = int(response.headers.get("Content-Length", 0)) or None
                # Undecoded: a server may label a .gz file as gzip-encoded.
                for chunk in response.raw.stream(_CHUNK, decode_content=False):
                    content += chunk
                    progress(path.name, len(content), size)
            if hashlib.sha256(content).hexdigest() != sha256:
                raise DataError(f"{mirror}{path.name} sent a file with the wrong checksum")
        except DataError as failure:
            failures.append(str(failure))
        else:
            return _store(path, content)
    raise DataError(f"{path.name} could not be downloaded: {'; '.join(failures)}.")


def fetch_doodles(
    categories: Sequence[str], count: int, address: str, folder: Path, progress: Progress
) -> None:
    """Keep the first ``count`` drawings of each category; the whole files run to gigabytes."""

    def fetch_one(category: str) -> None:
        path = folder / f"{category}.bin"
        if not (path.exists() and len(quickdraw.parse(path.read_bytes(), count)[0]) == count):
            _store(path, _first_drawings(address + quote(path.name), count))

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
                whole, _ = quickdraw.parse(bytes(content), count)
                if len(whole) == count or not quickdraw.looks_right(content):
                    break
    drawings, end = quickdraw.parse(bytes(content), count)
    if not (len(drawings) and quickdraw.looks_right(content)):
        raise DataError(f"{address} sent something other than Quick, Draw! drawings.")
    if len(drawings) < count and end < len(content):
        raise DataError(f"{address} was cut off after {len(drawings):,} drawings.")
    return bytes(content[:end])


@contextmanager
def _response(address: str) -> Iterator[requests.Response]:
    try:
        with requests.get(address, stream=True, timeout=_TIMEOUT) as response:
            if not response.ok:
                raise DataError(f"{address} answered {response.status_code} {response.reason}")
            yield response
    except (requests.ConnectionError, requests.Timeout):
        raise DataError(f"{address} cannot be reached (is this machine online?)") from None
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        raise DataError(f"{address} broke off ({type(error).__name__})") from None


def _store(path: Path, content: bytes | bytearray) -> None:
    unfinished = path.with_name(f"{uuid4().hex}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished.write_bytes(content)
        unfinished.replace(path)
    except OSError as error:
        raise DataError(
            f"{path.parent} cannot be written to: {error.strerror}. "
            "Make room there, or set RECOGNIZER_DATA to another folder."
        ) from None
    finally:
        if unfinished.exists():
            unfinished.unlink()
