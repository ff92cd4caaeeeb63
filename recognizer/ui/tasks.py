"""The task that a visitor has chosen, shared by the pages, and their last drawing for it."""

import os
from dataclasses import dataclass
from pathlib import Path

import streamlit as st

from recognizer.errors import InputError
from recognizer.ink.framing import Crop
from recognizer.locations import TASK_VARIABLE, built_in_tasks
from recognizer.ui.text import plain
from recognizer.voting.folder import MANIFEST, folder_of, load_folder
from recognizer.voting.recognizer import Recognizer


@dataclass(frozen=True)
class LoadedTask:
    key: str  # a built-in task's name, or the path of a user's folder
    folder: Path
    recognizer: Recognizer


def choose_task() -> LoadedTask:
    """Show the task switch. The choice follows the visitor from page to page."""
    keys = task_keys()
    chosen = st.segmented_control(
        "Task",
        keys,
        default=keys[0],
        required=True,
        format_func=task_title,
        key="task",
        on_change=_tell_the_draw_page,
        persist_state="session",
        label_visibility="collapsed",
    )
    return open_task(chosen or keys[0])


def _tell_the_draw_page() -> None:
    """It follows, unless it is reading anything."""
    if st.session_state.get("mode"):
        st.session_state["mode"] = st.session_state["task"]


def task_title(key: str) -> str:
    return plain(Path(key).resolve().name.capitalize())


def open_task(key: str) -> LoadedTask:
    """Return a task, or stop the page with the reason why its models cannot be opened."""
    try:
        return _open(key, (folder_of(key) / MANIFEST).stat().st_mtime_ns)
    except InputError as error:
        st.error(plain(str(error)))
        st.stop()


@st.cache_resource(show_spinner=False, max_entries=8)
def _open(key: str, written: int) -> LoadedTask:
    """A folder is opened anew when it has changed, as when a model was added to it."""
    return LoadedTask(key, folder_of(key), load_folder(key))


def task_keys() -> list[str]:
    first = os.environ.get(TASK_VARIABLE)
    return list(dict.fromkeys([*filter(None, [first]), *built_in_tasks()]))


def last_drawing(task: LoadedTask) -> Crop | None:
    """Return the visitor's last drawing as a crop: pass ``[crop]`` to `Recognizer.features`."""
    return st.session_state.get("last_drawings", {}).get(task.key)


def keep_drawing(task: LoadedTask, crop: Crop) -> None:
    st.session_state.setdefault("last_drawings", {})[task.key] = crop
