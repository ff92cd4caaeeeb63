"""The list of pages."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from recognizer.locations import ROOT
from recognizer.ui.browser import asset

_PAGES = ("draw", "game", "teach", "data", "models", "experiments")
# On a phone the pages hide behind a bare arrow, which a child would not think to press.
_MENU_LABEL = """<style>
[data-testid="stExpandSidebarButton"] { width: auto; padding-inline: 0.4rem; }
[data-testid="stExpandSidebarButton"]::before { content: "Menu"; }
</style>"""


def navigation() -> StreamlitPage:
    st.session_state["navigation_ran"] = True
    # No icons: the browser would fetch each page's from Google, to show on its tab.
    pages = [st.Page(ROOT / "pages" / f"{name}.py", title=name.capitalize()) for name in _PAGES]
    page = st.navigation(pages, position="top")
    st.set_page_config(f"{page.title} · Sketch Recognizer", "✏️", layout="wide")
    st.logo(asset("logo.svg"), size="large")
    st.html(_MENU_LABEL)
    return page


def require_navigation() -> None:
    """Every page calls this first.

    Until `st.navigation` has run once, Streamlit answers a link to a page without running app.py.
    """
    if "navigation_ran" not in st.session_state:
        navigation()
        st.rerun()
