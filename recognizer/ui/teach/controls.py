"""The Teach page's controls: giving it a drawing, naming classes, and the file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from uuid import uuid4

import streamlit as st

from recognizer.errors import InputError
from recognizer.teaching import file_format
from recognizer.teaching.examples import Example
from recognizer.teaching.lesson import MAX_NAME_LENGTH
from recognizer.teaching.workbench import Workbench
from recognizer.ui.pad.canvas import Ink, drawing_pad, ink_on
from recognizer.ui.pad.panel import panel
from recognizer.ui.teach.board import board, cards_html, choices_html
from recognizer.ui.teach.views import CSS, counted, thumbnail
from recognizer.ui.text import plain

_PREVIEWS = 15


@contextmanager
def _told_if_refused() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        st.toast(plain(str(error)), icon=":material/error:", duration="long")


def _sheet() -> str | None:
    """Changes when a drawing is added, which empties the pad and the uploader.

    It starts as None, so that a restarted server leaves the drawing that is on the pad.
    """
    return st.session_state.get("teach_sheet")


def take_drawing(views: Callable[[list[Example]], dict[str, str]]) -> list[Example]:
    drawing_pad("teach", lambda ink: views(_examples_in(ink)), sheet=_sheet())
    return _examples_in(ink_on("teach", _sheet()))


def _examples_in(ink: Ink) -> list[Example]:
    with _told_if_refused():
        return [Example.of(ink)] if ink else []
    return []


def take_pictures() -> list[Example]:
    # No list of file types: the content decides, so a wrongly named picture still opens.
    files = st.file_uploader(
        "Pictures of one class", accept_multiple_files=True, key=f"teach-pictures-{_sheet()}"
    )
    earlier, read = st.session_state.get("teach_uploads", {}), {}
    for file in files:
        try:
            read[file.file_id] = earlier.get(file.file_id) or Example.of(file.getvalue())
        except InputError as error:
            st.error(plain(f"{file.name}: {error}"))
    st.session_state["teach_uploads"] = read
    previews = "".join(map(thumbnail, list(read.values())[-_PREVIEWS:]))
    panel("teach-previews", f'<div class="card nearest">{previews}</div>' if read else "", CSS)
    return list(read.values())


def choices(bench: Workbench, given: list[Example]) -> str:
    if not bench.lesson.symbols:
        title = "First name two or three things to tell apart. Then show it about five of each."
    elif not given:
        title = "Draw or upload an example, then click its class."
    else:
        title = f"To teach or correct, add {f'all {len(given)}' if given[1:] else 'it'} to a class:"
    return choices_html(bench.lesson, title, enabled=bool(given))


def offer_classes(key: str, html: str | None, bench: Workbench, given: list[Example]) -> None:
    """Show the `choices`: a button per class, which makes examples of what was given."""
    if action := board(key, html):
        with _told_if_refused():
            bench.add((action[0], example) for example in given)
            st.session_state["teach_sheet"] = uuid4().hex
            st.rerun()


def ask_for_class(bench: Workbench) -> None:
    with (
        st.form("teach-name", clear_on_submit=True, border=False),
        st.container(horizontal=True, vertical_alignment="center", wrap=False),
    ):
        name = st.text_input(
            "New class",
            max_chars=MAX_NAME_LENGTH,
            placeholder="A new class, such as star",
            label_visibility="collapsed",
        )
        if st.form_submit_button(
            "Add class", type="secondary" if bench.lesson.symbols else "primary"
        ):
            with _told_if_refused():
                bench.add([(name.strip(), None)])
                st.rerun()


def show_cards(bench: Workbench) -> None:
    def act() -> None:
        with _told_if_refused():
            match st.session_state["teach-cards"].get("action"):
                case ["remove", *what]:
                    bench.remove(*what)
                case ["rename", old, new]:
                    bench.lesson = bench.lesson.renaming(old, new.strip())
                case ["unfold", name]:
                    st.session_state["teach_unfolded"] = name

    board("teach-cards", cards_html(bench.lesson, st.session_state.get("teach_unfolded")), act)


def offer_removal(bench: Workbench) -> None:
    def put_back() -> None:
        with _told_if_refused():
            bench.put_back()

    if bench.removed:
        count = sum(example is not None for _, example in bench.removed)
        what = counted(count, "example") if count else "what was removed"
        st.button(f"Put back {what}", icon=":material/undo:", on_click=put_back)
    if bench.lesson.symbols:
        st.button("Remove all", icon=":material/delete:", type="tertiary", on_click=bench.remove)


def offer_file(bench: Workbench) -> None:
    def open_file() -> None:
        st.session_state["teach_file_error"] = None
        if file := st.session_state[key]:
            try:
                added = bench.add(file_format.loads(file.getvalue()))
            except InputError as error:
                st.session_state["teach_file_error"] = f"{file.name}: {error} Nothing was changed."
            else:
                st.session_state["teach_files"] = opened + 1
                st.toast(f"Added {counted(added, 'example')}.", icon=":material/check:")

    opened = st.session_state.get("teach_files", 0)
    key = f"teach-file-{opened}"
    st.download_button(
        "Save",
        lambda: file_format.dumps(bench.lesson.items),
        "my-symbols.json",
        "application/json",
        on_click="ignore",
        disabled=not bench.lesson.symbols,
    )
    with st.popover("Open", key=f"teach-open-{opened}"):
        st.file_uploader("A saved file, to add to what is here", key=key, on_change=open_file)
        if st.session_state.get(key) and (error := st.session_state.get("teach_file_error")):
            st.error(plain(error))
