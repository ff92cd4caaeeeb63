"""What the Teach page is given: a drawing, pictures, or a saved file."""

from collections.abc import Callable

import streamlit as st
from starlette.formparsers import MultiPartParser

from recognizer.errors import InputError
from recognizer.teaching import file_format
from recognizer.teaching.examples import Example
from recognizer.ui.pad.canvas import Ink, drawing_pad, ink_on
from recognizer.ui.pad.panel import panel
from recognizer.ui.teach.views import CSS, counted, previews_html
from recognizer.ui.teach.visit import Visit
from recognizer.ui.text import plain

# Otherwise an upload past 1 MB goes through a temporary file on its way into memory.
MultiPartParser.spool_max_size = st.get_option("server.maxUploadSize") * 2**20

_PAD = "teach"
_PREVIEWS = 15


def take_drawing(visit: Visit, views: Callable[[list[Example]], dict[str, str]]) -> None:
    drawing_pad(_PAD, lambda ink: views(_examples_in(ink)), sheet=visit.sheet)


def drawn(visit: Visit) -> list[Example]:
    return _examples_in(ink_on(_PAD, visit.sheet))


def _examples_in(ink: Ink) -> list[Example]:
    try:
        return [Example.of(ink)] if ink else []
    except InputError as error:
        st.toast(plain(str(error)), icon=":material/error:", duration="long")
        return []


def take_pictures(visit: Visit) -> list[Example]:
    # No list of file types: the content decides, so a wrongly named picture still opens.
    files = st.file_uploader(
        "Pictures of one class", accept_multiple_files=True, key=f"teach-pictures-{visit.sheet}"
    )
    read = {}
    for file in files:
        try:
            read[file.file_id] = visit.uploads.get(file.file_id) or Example.of(file.getvalue())
        except InputError as error:
            st.error(plain(f"{file.name}: {error}"))
    visit.uploads = read
    panel("teach-previews", previews_html(list(read.values())[-_PREVIEWS:]), CSS)
    return list(read.values())


def open_file(visit: Visit) -> None:
    """Add the classes of the file in `offer_to_open`'s uploader, once."""
    file = st.session_state.get(f"teach-file-{visit.files_opened}")
    if not file:
        visit.refused_files = {}
    elif visit.bench.sync.has_heard and file.file_id not in visit.refused_files:
        try:
            items = file_format.loads(file.getvalue())
            added = visit.bench.open(items)
        except InputError as error:
            visit.refused_files = {file.file_id: f"{file.name}: {error} Nothing was changed."}
            return
        known = len({item for item in items if item[1]}) - added
        skipped = f" Skipped {known:,} that the page had already." if known else ""
        visit.notices.append((f"Added {counted(added, 'example')}.{skipped}", "check"))
        visit.files_opened += 1  # which closes the popover, and empties the uploader


def offer_to_open(visit: Visit) -> None:
    with st.popover("Open", key=f"teach-open-{visit.files_opened}"):
        st.file_uploader(
            "A saved file, to add to what is here", key=f"teach-file-{visit.files_opened}"
        )
        for refusal in visit.refused_files.values():
            st.error(plain(refusal))
