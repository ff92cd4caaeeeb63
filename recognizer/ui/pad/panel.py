"""HTML that changes many times a second."""

from recognizer.ui.browser import component

_panel = component("pad/panel")


def panel(key: str, html: str | None, css: str = "") -> None:
    """Show HTML, changing only what differs from before. Make it with `recognizer.markup`.

    With None it shows what the drawing pad's replies hold under this key.
    Elements stay in place, so bars glide and screen readers announce a ``role="status"``.
    The theme is at hand as ``--st-*`` variables, and panel.css has classes to share.
    """
    _panel(key=key, data={"key": key, "html": html, "css": css})
