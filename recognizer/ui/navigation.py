"""The list of pages."""

from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from recognizer.locations import ROOT
from recognizer.ui.browser import asset

_PAGES = ("draw", "game", "teach", "data", "models", "experiments")


def navigation() -> StreamlitPage:
    st.session_state["navigation_ran"] = True
    # No icons: the browser would fetch each page's from Google, to show on its tab.
    pages = [st.Page(ROOT / "pages" / f"{name}.py", title=name.capitalize()) for name in _PAGES]
    page = st.navigation(pages, position="top")
    st.set_page_config(f"{page.title} · Sketch Recognizer", "✏️", layout="wide")
    st.logo(asset("logo.svg"), size="large")
    st.html(Path(__file__).with_suffix(".css"))
    return page


def require_navigation() -> None:
    """Every page calls this first.

    Until `st.navigation` has run once, Streamlit answers a link to a page without running app.py.
    """
    if "navigation_ran" not in st.session_state:
        navigation()
        st.rerun()
