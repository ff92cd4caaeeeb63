"""The drawing pad: streamlit-drawable-canvas, and a companion that reports ink as it flows.

The canvas itself reports only 200 ms after the pen lifts, so its own copy is never read.
"""

import json
from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st
from streamlit_drawable_canvas import st_canvas

from recognizer.ui.browser import component

INK_COLOUR = "#6d6cf3"  # clear on both themes, so switching theme keeps the drawing
TICK = "tick"
"""A feed for the pad itself: ask again after this many milliseconds, even with no new ink."""
_WIDTH = 720  # more than on screen, for dense displays; more still would be slow to paint

Ink = list[list[list[int]]]
Reply = Callable[[Ink], Mapping[str, Any]]

_companion = component("pad/canvas", isolate_styles=False)


def drawing_pad(
    key: str, reply: Reply, *, sheet: str | None, pen_width: int = 18, locked: bool = False
) -> None:
    """Show a canvas with Undo and Clear, and call ``reply`` with its ink while the pen moves.

    Nothing else on the page reruns. ``reply`` returns a value for each part that follows the pad,
    by that part's key. ``key`` is letters, digits and underscores. A new ``sheet`` wipes the pad,
    and ink from an older sheet is never passed on; None accepts whatever sheet is on the pad.
    """
    with st.container(key=f"pad-{key}", gap="xsmall"):
        st_canvas(
            stroke_width=pen_width,
            stroke_color=INK_COLOUR,
            update_streamlit=False,
            width=_WIDTH,
            height=_WIDTH,
            key=f"{key}-canvas",
        )
        _answer(key, reply, sheet, locked)


@st.fragment
def _answer(key: str, reply: Reply, sheet: str | None, locked: bool) -> None:
    _companion(
        key=key,
        data={
            "frame": f"st-key-pad-{key}",
            "sheet": sheet,
            "locked": locked,
            "answered": _last_update(key).get("number"),
            "feeds": dict(reply(ink_on(key, sheet))),
        },
        on_update_change=lambda: None,
    )


def ink_on(key: str, sheet: str | None) -> Ink:
    """Return the pad's strokes as ``[[xs, ys], ...]``."""
    update = _last_update(key)
    # They travel as text, because Streamlit copies a widget's value item by item on every run.
    return json.loads(update["strokes"]) if update and sheet in (None, update["sheet"]) else []


def pen_is_down(key: str) -> bool:
    """Tell whether the pad's last stroke is still being drawn."""
    return bool(_last_update(key).get("penIsDown"))


def _last_update(key: str) -> dict[str, Any]:
    return st.session_state.get(key, {}).get("update") or {}
