"""HTML that changes many times a second."""

from collections.abc import Callable

import streamlit as st

from recognizer.ui.browser import component

_panel = component("pad/panel")


def panel(
    key: str, html: str | None, css: str = "", on_choice: Callable[[str], None] | None = None
) -> None:
    """Show HTML, changing only what differs from before. Make it with `recognizer.markup`.

    With None it shows what the drawing pad's replies hold under this key.
    Elements stay in place, so bars glide and screen readers announce a ``role="status"``.
    The theme is at hand as ``--st-*`` variables, and panel.css has classes to share.
    A click on an element with ``data-choice`` calls ``on_choice`` with that value, and reruns.
    """

    def chosen() -> None:
        if on_choice and (choice := st.session_state[key].get("choice")):
            on_choice(choice)

    _panel(key=key, data={"key": key, "html": html, "css": css}, on_choice_change=chosen)
