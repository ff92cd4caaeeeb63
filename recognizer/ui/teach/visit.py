"""What the server holds for one visitor. Nothing of it is cached or written to disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from recognizer.errors import InputError
from recognizer.teaching.editing.workbench import Workbench
from recognizer.teaching.examples import Example
from recognizer.ui.text import plain

_KEY = "teach_visit"


@dataclass
class Visit:
    """A plain object, because a rerun may stop the script at any use of `st.session_state`."""

    bench: Workbench = field(default_factory=Workbench)
    # Changes when a drawing is added, which empties the pad and the uploader. It starts as None,
    # so that a restarted server leaves the drawing that is on the pad.
    sheet: str | None = None
    uploads: dict[str, Example] = field(default_factory=dict)  # by the uploader's file id
    unfolded: str | None = None  # the id of the class that shows all of its examples
    actions: list[Any] = field(default_factory=list)  # the browser's queue, as last sent
    done: int = 0  # the number of the last action taken
    download: dict[str, Any] | None = None  # a file on its way to the browser
    files_opened: int = 0
    refused_files: dict[str, str] = field(default_factory=dict)  # why, by the uploader's file id
    notices: list[tuple[str, str]] = field(default_factory=list)  # each with its icon

    @contextmanager
    def told_if_refused(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.notices.append((str(error), "error"))

    def show_notices(self) -> None:
        refusals = self.bench.sync.refusals
        self.notices += [(refusal, "error") for refusal in refusals]
        refusals.clear()
        for text, icon in self.notices:
            duration = 10 if icon == "error" else 4
            st.toast(plain(text), icon=f":material/{icon}:", duration=duration)
        self.notices.clear()


def current_visit() -> Visit:
    if _KEY not in st.session_state:
        st.session_state[_KEY] = Visit()
    return st.session_state[_KEY]
