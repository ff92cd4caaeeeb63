"""What the Draw page takes the ink for: anything, one of a task's labels, or a line of them."""

import os
from dataclasses import dataclass

import streamlit as st

from recognizer.locations import TASK_VARIABLE
from recognizer.reading.alphabets import SCRIPT_OF
from recognizer.reading.identifying import TASK_OF
from recognizer.tasks import Ability, can
from recognizer.ui.tasks import LoadedTask, open_task, task_keys, task_title

_ANYTHING = ""
_FIT_A_PHONE = """<style>
@media (max-width: 420px) { .st-key-mode button { padding-inline: 0.45rem; } }
</style>"""
_LINE_KINDS = {Ability.READS_NUMBERS: "number", Ability.READS_WORDS: "word"}


@dataclass(frozen=True)
class Mode:
    task: LoadedTask | None = None  # None for anything
    line_kind: str | None = None

    @property
    def takes_strokes(self) -> bool:
        return self.task is None or self.task.recognizer.framing.takes_strokes


def choose_mode() -> Mode:
    """Show the switch. A task that is chosen here is the one that the other pages show too."""
    st.html(_FIT_A_PHONE)
    state = st.session_state
    key = st.segmented_control(
        "Task",
        [_ANYTHING, *task_keys()],
        default=os.environ.get(TASK_VARIABLE) or _ANYTHING,
        required=True,
        format_func=lambda key: task_title(key) if key else "Anything",
        key="mode",
        on_change=lambda: _choose(state["mode"]),
        persist_state="session",
        label_visibility="collapsed",
    )
    if not key:
        return Mode()
    task = open_task(key)
    for ability, kind in _LINE_KINDS.items():
        if can(task.recognizer, ability) and st.toggle(kind.capitalize(), key=f"reads-{kind}"):
            return Mode(task, kind)
    return Mode(task)


def switch_to(kind: str) -> None:
    """Choose the mode that reads this kind of ink. Call it before the switch is shown."""
    script = SCRIPT_OF.get(kind)
    _choose(next(task for each, task in TASK_OF.items() if SCRIPT_OF.get(each) == script))
    if script:
        st.session_state[f"reads-{script}"] = kind == script


def _choose(key: str) -> None:
    st.session_state["mode"] = key
    if key != _ANYTHING:
        st.session_state["task"] = key
