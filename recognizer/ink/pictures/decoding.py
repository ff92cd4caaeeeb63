"""Decode pictures. A decoded picture is an upright uint8 array, grey (h, w) or RGB (h, w, 3)."""

import io
import math
import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

import cv2
import numpy as np
import pillow_heif
from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError
from PIL.TiffImagePlugin import TiffImageFile

from recognizer.errors import InputError
from recognizer.ink.pictures import pdf

Encoded = str | os.PathLike[str] | bytes
"""A file, by its path or its content."""

MAX_BYTES = 400_000_000  # room for 50 megapixels of uncompressed 16-bit colour
MAX_PIXELS = 120_000_000
MAX_SIDE = 30_000
MAX_PAGES = 2_000

# Pillow knows more formats, but opens some of them by running other programs.
_FORMATS = {
    "JPEG": (".jpg", ".jpeg", ".jfif"),
    "PNG": (".png",),
    "GIF": (".gif",),
    "BMP": (".bmp",),
    "PPM": (".pbm", ".pgm", ".ppm"),
    "HEIF": (".heic", ".heif"),
    "WEBP": (".webp",),
    "TIFF": (".tif", ".tiff"),
    "AVIF": (".avif",),
}
SUFFIXES = (*(suffix for suffixes in _FORMATS.values() for suffix in suffixes), ".pdf")
PAGED_SUFFIXES = (*_FORMATS["TIFF"], ".pdf")

_TOO_MANY_PIXELS = f"the limit is {MAX_PIXELS // 10**6} megapixels and {MAX_SIDE:,} on a side"
_DEEP_MODES = ("I", "F")  # more than 8 bits, which Pillow's conversions would clip
_SUBFILE_TYPE, _THUMBNAIL = 254, 1  # a TIFF tag, and the bit of it that marks a reduced copy
_LONGEST_NAME_SHOWN = 200

pillow_heif.register_heif_opener()


def decode(source: Encoded | Image.Image | np.ndarray) -> np.ndarray:
    """Return the pixels of a path, of encoded bytes, of a PIL image or of an array."""
    if isinstance(source, np.ndarray):
        return _from_array(source)
    if isinstance(source, Image.Image):
        with _explaining_failures():
            return _from_array(_from_image(source))
    first, *others = pages(source)
    if others:
        warnings.warn(
            f"Only the first of {len(others) + 1} pages is read. The recognizer command reads all.",
            stacklevel=2,
        )
    return decode(first())


def pages(source: Encoded) -> list[Callable[[], Image.Image]]:
    """Return a function to load each page of a PDF or a TIFF, or any other file's one picture."""
    with _opened(source) as file:
        indices = range(pdf.page_count(file)) if pdf.is_pdf(file) else _frames_that_are_pages(file)
    if not 0 < len(indices) <= MAX_PAGES:
        raise InputError(f"The file has no pages, or more than the limit of {MAX_PAGES:,}.")
    return [partial(_page, source, index) for index in indices]


def _frames_that_are_pages(file: IO[bytes]) -> Sequence[int | None]:
    image = Image.open(file, formats=list(_FORMATS))
    if not isinstance(image, TiffImageFile):
        return [None]
    frames = enumerate(islice(ImageSequence.Iterator(image), 2 * MAX_PAGES + 1))
    return [at for at, _ in frames if not image.tag_v2.get(_SUBFILE_TYPE, 0) & _THUMBNAIL] or [0]


def _page(source: Encoded, index: int | None) -> Image.Image:
    with _opened(source) as file:
        if pdf.is_pdf(file):
            return pdf.rendered(file, index or 0)
        image = Image.open(file, formats=list(_FORMATS))
        if index is not None:  # a HEIC opens at its main picture, which need not be the first
            image.seek(index)
        _check_pixels(*image.size)
        image.load()
        return image


@contextmanager
def _opened(source: Encoded) -> Iterator[IO[bytes]]:
    with (
        _explaining_failures(),
        warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
    ):
        _check_bytes(len(source) if isinstance(source, bytes) else _file_size(source))
        with io.BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb") as file:
            yield file


@contextmanager
def _explaining_failures() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except UnidentifiedImageError:
        raise InputError(
            "This is not a picture (PNG, JPEG, WebP, GIF, BMP, TIFF, HEIC, AVIF or PDF), "
            "or its start is damaged."
        ) from None
    except Image.DecompressionBombError:
        raise InputError(f"The picture has too many pixels; {_TOO_MANY_PIXELS}.") from None
    except Exception as error:  # each decoder fails in its own way
        if isinstance(error, OSError) and error.filename:
            raise InputError(f"The file cannot be opened: {error.strerror}.") from None
        cause = " ".join(str(error).split())
        raise InputError(f"The picture is damaged or cut off ({cause}).") from None


def _file_size(source: str | os.PathLike[str]) -> int:
    name = os.fspath(source)
    if len(name) > _LONGEST_NAME_SHOWN and not os.path.exists(name):  # noqa: PTH110 (Path's raises)
        raise InputError(
            f"There is no file {name[:40]!r}…. Text is taken for a path or a data: URL, "
            "so decode JSON or base64 first."
        )
    path = Path(name)
    if not path.exists():
        raise InputError(f"There is no file {name!r}.")
    if not path.is_file():
        raise InputError(f"{name!r} is not a file.")
    return path.stat().st_size


def _check_bytes(count: int) -> None:
    if not count:
        raise InputError("The file is empty.")
    if count > MAX_BYTES:
        raise InputError(f"The file has {count:,} bytes; the limit is {MAX_BYTES:,}.")


def _check_pixels(width: int, height: int) -> None:
    if not width * height:
        raise InputError("The picture has no pixels.")
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise InputError(f"The picture has {width:,} × {height:,} pixels; {_TOO_MANY_PIXELS}.")


def _from_image(image: Image.Image) -> np.ndarray:
    _check_pixels(*image.size)
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith(_DEEP_MODES):
        return np.asarray(image)
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"
    return np.asarray(image if image.mode == mode else image.convert(mode))


def _from_array(array: np.ndarray) -> np.ndarray:
    if array.dtype.kind not in "buif":
        raise InputError(f"An array of type {array.dtype} is not a picture.")
    if not array.size:
        raise InputError("The picture has no pixels.")
    array = _channels_last(array)
    _check_pixels(array.shape[1], array.shape[0])
    is_bytes = array.dtype == np.uint8 and array.max() != 1  # not a mask of 0 and 1
    array = np.ascontiguousarray(array if is_bytes else _as_bytes(array))
    has_alpha = array.ndim == 3 and array.shape[2] in (2, 4)
    return _flattened(array) if has_alpha else array


def _channels_last(array: np.ndarray) -> np.ndarray:
    """Accept the usual layouts of one image: a flat row, a batch of one, channels first or last."""
    shaped = array if array.ndim == 2 and len(array) > 1 else array.squeeze()
    side = math.isqrt(shaped.size)
    if shaped.ndim == 1 and side * side == shaped.size and side >= 8:
        return shaped.reshape(side, side)
    if shaped.ndim == 3 and shaped.shape[0] in (3, 4) and shaped.shape[2] > 4:
        return np.moveaxis(shaped, 0, -1)
    if shaped.ndim == 2 or (shaped.ndim == 3 and shaped.shape[2] <= 4):
        return shaped
    if array.ndim == 2 or (array.ndim == 3 and array.shape[2] <= 4):
        return array  # one pixel high or wide
    advice = " Give a batch of pictures to predict_many." if array.ndim > 2 else ""
    raise InputError(f"An array of shape {array.shape} is not one picture.{advice}")


def _as_bytes(array: np.ndarray) -> np.ndarray:
    """Scale values that run to 1, 255, 65535 and the like, or that were standardised."""
    low, high = float(array.min()), float(array.max())
    if not -1e30 < low <= high < 1e30:
        raise InputError("The picture has values that are NaN, infinite or absurd.")
    if low < 0:
        white = max(high, 0)
    else:
        low, white = 0, 1 if high < 1.5 else max(2 ** math.ceil(math.log2(high)) - 1, high, 255)
    return np.rint((array.astype(np.float32) - low) * (255 / (white - low))).astype(np.uint8)


def _flattened(array: np.ndarray) -> np.ndarray:
    """Lay a picture with transparent parts on a colour that shows its ink."""
    image = Image.fromarray(array)
    alpha = np.ascontiguousarray(array[..., -1])
    mode = image.mode.removesuffix("A")
    if alpha.min() == 255:
        return np.asarray(image.convert(mode))
    visible = (alpha > alpha.max() // 2).astype(np.uint8)
    mean, spread = (values[:-1, 0] for values in cv2.meanStdDev(array, mask=visible))
    *_, width, height = cv2.boundingRect(visible)
    is_sheet = cv2.countNonZero(visible) > 0.9 * width * height and spread.max() > 4
    colour = mean if is_sheet else np.full_like(mean, 255 * (mean.mean() < 128))
    backdrop = Image.new(mode, image.size, tuple(colour.astype(int).tolist()))
    backdrop.paste(image, mask=image)
    return np.asarray(backdrop)
