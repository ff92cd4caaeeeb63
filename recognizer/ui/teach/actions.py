"""Take the visitor's clicks and renames, each once and in order. actions.js is the other side."""

from collections.abc import Sequence
from typing import Any
from uuid import uuid4

import streamlit as st

from recognizer.teaching.examples import Example
from recognizer.ui.browser import asset
from recognizer.ui.teach.visit import Visit

_KEY = "teach-actions"
_FILE_NAME = "my-symbols.json"

_sender = st.components.v2.component(
    "teach_actions", js=asset("teach/queue.js") + asset("teach/actions.js")
)


def take_actions(visit: Visit, given: Sequence[Example]) -> None:
    """``given`` is what is drawn or uploaded. Actions wait until the classes have been read."""
    if not visit.bench.sync.has_heard:
        return
    sheet = visit.sheet
    for number, action in visit.actions:
        if number > visit.done:
            visit.done = number
            with visit.told_if_refused():
                _take(visit, action, given if visit.sheet == sheet else [])


def confirm_actions(visit: Visit) -> None:
    """Call this last, so that the page shows what the actions did before they are confirmed."""

    def hear() -> None:
        visit.actions = st.session_state[_KEY].get("actions") or visit.actions

    _sender(key=_KEY, data={"done": visit.done, "download": visit.download}, on_actions_change=hear)


def _take(visit: Visit, action: list[Any], given: Sequence[Example]) -> None:
    bench = visit.bench
    match action:
        case ["add class", str(name)]:
            bench.add_class(name.strip())
        case ["add examples", str(class_id)] if given:
            if not bench.add_examples(class_id, given):
                visit.notices.append(("That class has this already.", "info"))
            visit.sheet, visit.uploads = uuid4().hex, {}
        case ["rename", str(class_id), str(name)]:
            bench.rename(class_id, name.strip())
        case ["remove example", str(class_id), str(example_id)]:
            bench.remove_example(class_id, example_id)
        case ["remove class", str(class_id)]:
            bench.remove_class(class_id)
        case ["remove all"]:
            bench.remove_all()
        case ["undo"] if step := bench.undo():
            visit.notices.append((f"Undone: {step.title}", "undo"))
        case ["redo"] if step := bench.redo():
            visit.notices.append((f"Redone: {step.title}", "redo"))
        case ["forget"]:
            bench.forget_history()
        case ["unfold", str(class_id)]:
            visit.unfolded = class_id
        case ["save"]:
            visit.download = {
                "number": visit.done,
                "name": _FILE_NAME,
                "text": bench.file_text(),
                "fingerprint": bench.history.fingerprint,
            }
        case ["saved", str(fingerprint)]:
            if visit.download and visit.download["fingerprint"] == fingerprint:
                visit.download = None
            bench.mark_saved(fingerprint)
