"""Keep a visitor's work in their browser, and say how safe it is."""

from typing import Any

import streamlit as st

from recognizer.teaching.editing.workbench import Workbench
from recognizer.ui.browser import asset
from recognizer.ui.text import plain

_KEY = "teach-store"
_store = st.components.v2.component("teach_store", js=asset("teach/store.js"))


def keep_in_browser(bench: Workbench) -> None:
    _exchange(bench, _what_the_page_shows(bench))


def _what_the_page_shows(bench: Workbench) -> tuple[Any, ...]:
    return bench.history, bench.sync.has_heard, bench.sync.problem, bench.sync.unreadable


@st.fragment
def _exchange(bench: Workbench, shown: tuple[Any, ...]) -> None:
    """A report that only confirms a write reruns this, and not the page."""

    def hear() -> None:
        bench.sync.receive(st.session_state[_KEY].get("report") or {})

    if _what_the_page_shows(bench) != shown:
        st.rerun()
    with st.container(gap=None):
        _store(key=_KEY, data=bench.sync.request(), on_report_change=hear)
        st.markdown(f":small[{_status(bench)}]")  # a caption would fade the warning


def _status(bench: Workbench) -> str:
    if not bench.sync.is_settled:
        kept = "One moment…"
    elif bench.sync.problem:
        kept = plain(f"Not kept in this browser ({bench.sync.problem}).")
    else:
        kept = "Kept in this browser."
    if bench.is_unsaved:
        return f":gray[{kept}] :orange[**Not saved to a file.**]"
    return f":gray[{kept} Saved to a file.]" if bench.classes else f":gray[{kept}]"


def warn_of_trouble(bench: Workbench) -> None:
    if problem := bench.sync.problem:
        cause = "storage is full" if problem == "QuotaExceededError" else "storage cannot be used"
        st.warning(
            f"This browser's {cause}, so your latest work will not survive a reload. "
            "Use **Save** before you leave."
        )
    if unreadable := bench.sync.unreadable:
        st.warning(
            "Some records kept in this browser are damaged or from a newer release, and were "
            f"left as they are: {len(unreadable)}. The rest are here."
        )
        st.button("Discard those", on_click=bench.sync.discard_unreadable)
