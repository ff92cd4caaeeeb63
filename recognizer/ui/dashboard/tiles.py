"""Small captioned images, in a wrapping gallery or in named rows."""

from collections.abc import Iterable
from html import escape

import numpy as np

from recognizer.ui.images import data_uri
from recognizer.ui.pad.panel import panel

_CSS = """
figure { margin: 0; min-width: 0; text-align: center; }
figure > div { display: flex; border-radius: 0.45rem;
               background: var(--st-secondary-background-color); }
img { flex: 1; min-width: 0; aspect-ratio: 1; padding: 3%; }
img.coarse { image-rendering: pixelated; }
figcaption { margin-top: 0.15rem; font-size: 0.8rem; line-height: 1.25; overflow-wrap: anywhere; }
figcaption .quiet { font-size: inherit; }
.gallery { display: grid; gap: 0.7rem;
           grid-template-columns: repeat(auto-fill, minmax(min(var(--tile), 45%), 1fr)); }
.rows { display: grid; grid-template-columns: fit-content(22%) 1fr; gap: 0.3rem 0.7rem;
        align-items: center; }
.row { display: grid; gap: 0.3rem; grid-template-columns: repeat(12, minmax(0, 5.2rem)); }
.scroll { overflow-x: auto; }
table { border-spacing: 1px; font-size: 0.65rem; text-align: center; }
td { min-width: 1.45rem; height: 1.45rem; padding: 0; border-radius: 2px;
     background: color-mix(in srgb, #4f46e5 var(--ink, 0%), var(--st-secondary-background-color)); }
td.dark { color: white; }
@container (width < 40rem) {
  .row { grid-template-columns: repeat(6, minmax(0, 1fr)); }
  .row > :nth-child(n + 7) { display: none; }
}
"""
_COARSE_SIDE = 32  # up to here, the pixels themselves are what there is to see


def tile(*images: np.ndarray, alt: str, caption: str = "", note: str = "") -> str:
    """Return the HTML of one or more ink maps side by side, with two lines of text below."""
    pictures = "".join(
        f'<img class="{"coarse" * (len(image) <= _COARSE_SIDE)}" src="{data_uri(image)}" '
        f'alt="{escape(alt)}" title="{escape(alt)}">'
        for image in images
    )
    text = f'<figcaption>{escape(caption)}<div class="quiet">{escape(note)}</div></figcaption>'
    return f"<figure><div>{pictures}</div>{text if caption or note else ''}</figure>"


def gallery(key: str, tiles: Iterable[str], width: int = 96) -> None:
    panel(key, f'<div class="gallery" style="--tile: {width}px">{"".join(tiles)}</div>', _CSS)


def rows(key: str, named_rows: Iterable[tuple[str, Iterable[str]]]) -> None:
    """Show a row of up to twelve tiles after each name; a narrow screen shows the first six."""
    html = "".join(
        f'<div class="clip" title="{escape(name)}">{escape(name)}</div>'
        f'<div class="row">{"".join(tiles)}</div>'
        for name, tiles in named_rows
    )
    panel(key, f'<div class="rows">{html}</div>', _CSS)


def pixel_table(key: str, values: np.ndarray) -> None:
    """Show a uint8 image as its numbers. A narrow screen scrolls it, so that they stay legible."""

    def cell(value: int) -> str:
        shade = f'class="{"dark" * (value > 160)}" style="--ink: {value / 255:.0%}"'
        return f"<td {shade}>{value}</td>" if value else "<td></td>"

    body = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in values.tolist())
    panel(key, f'<div class="scroll" tabindex="0"><table>{body}</table></div>', _CSS)


def brightened(image: np.ndarray) -> np.ndarray:
    """Scale a mean image to full ink: the mean of thin lines is faint."""
    return image / max(float(image.max()), 1e-6)
