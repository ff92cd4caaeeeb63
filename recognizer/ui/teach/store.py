"""A visitor's workbench, and its copy in their browser. Nothing of it is cached or written here."""

import streamlit as st
from starlette.formparsers import MultiPartParser

from recognizer.errors import InputError
from recognizer.teaching.workbench import Workbench
from recognizer.ui.browser import asset
from recognizer.ui.text import plain

# Otherwise an upload past 1 MB goes through a temporary file on its way into memory.
MultiPartParser.spool_max_size = st.get_option("server.maxUploadSize") * 2**20

_KEY = "teach-store"
_store = st.components.v2.component("teach_store", js=asset("teach/store.js"))


def workbench() -> Workbench:
    if "workbench" not in st.session_state:
        st.session_state["workbench"] = Workbench()
    bench = st.session_state["workbench"]
    _hear_browser(bench)  # now, because a rerun later in the page would drop a click
    return bench


def _hear_browser(bench: Workbench) -> bool:
    try:
        return bench.hear(st.session_state.get(_KEY, {}).get("report") or {})
    except InputError as error:
        bench.mirror.problem = str(error)
        return False


@st.fragment
def keep_in_browser(bench: Workbench) -> None:
    """Store what has changed, and say whether the work is safe."""
    if _hear_browser(bench):
        st.rerun()
    request = bench.mirror.request(bench.lesson)
    with st.container(gap=None):
        _store(key=_KEY, data=request, on_report_change=lambda: None)
        if not bench.mirror.is_settled:
            st.caption("One moment…")
        elif bench.mirror.problem:
            st.caption(plain(f"Not kept in this browser ({bench.mirror.problem})."))
        else:
            st.caption("Kept in this browser.")


def warn_of_trouble(bench: Workbench) -> None:
    if problem := bench.mirror.problem:
        cause = "storage is full" if problem == "QuotaExceededError" else "storage cannot be used"
        st.warning(
            f"This browser's {cause}, so your latest work will not survive a reload. "
            "Use **Save** before you leave."
        )
    if unreadable := bench.mirror.unreadable:
        st.warning(
            "Some examples kept in this browser are damaged or from a newer release, and were "
            f"left as they are: {len(unreadable)}. The rest are here."
        )
        st.button("Discard those", on_click=bench.mirror.discard_unreadable)
