"""The pages of a PDF, as pictures."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from PIL import Image

from recognizer.errors import InputError

_DOTS_PER_POINT = 300 / 72
_LONGEST_SIDE = 3_600  # pixels: an A4 page at 300 dpi fits
_PDFIUM = threading.Lock()  # it is not thread-safe, even across documents


def is_pdf(file: IO[bytes]) -> bool:
    start = file.read(5)
    file.seek(0)
    return start == b"%PDF-"


def page_count(file: IO[bytes]) -> int:
    with _opened(file) as document:
        return len(document)


def rendered(file: IO[bytes], index: int) -> Image.Image:
    with _opened(file) as document:
        page = document[index]
        scale = min(_DOTS_PER_POINT, _LONGEST_SIDE / max(page.get_size()))
        bitmap = page.render(scale)
        picture = bitmap.to_pil().copy()
        bitmap.close()
        return picture


@contextmanager
def _opened(file: IO[bytes]) -> Iterator[Any]:
    import pypdfium2  # slow to import, and seldom needed

    try:
        with _PDFIUM, pypdfium2.PdfDocument(file) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        raise InputError(f"The PDF is damaged or locked: {error}") from None
