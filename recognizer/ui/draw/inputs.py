"""The ways to give the Draw page something to recognize."""

from typing import Any

import streamlit as st

from recognizer.errors import InputError
from recognizer.ink.downsampling import resized
from recognizer.ink.pictures.decoding import decode
from recognizer.ui.draw.examples import example_picker
from recognizer.ui.draw.views import Views
from recognizer.ui.tasks import LoadedTask
from recognizer.ui.text import plain

_ICONS = {"Draw": "draw", "Examples": "checkroom", "Upload": "upload", "Camera": "photo_camera"}


def choose_input(task: LoadedTask) -> str:
    ways = ["Draw" if task.recognizer.framing.takes_strokes else "Examples", "Upload", "Camera"]
    chosen = st.segmented_control(
        "Input",
        ways,
        default=ways[0],
        required=True,
        format_func=lambda way: f":material/{_ICONS[way]}: {way}",
        label_visibility="collapsed",
    )
    return chosen or ways[0]


def take_picture(task: LoadedTask, way: str, views: Views) -> Any:
    """Show a way to give a picture, and return what ``views`` reads in it."""
    if way == "Examples":
        picture = example_picker(task)
        return views.read([] if picture is None else picture)
    # No list of file types: the content decides, so a wrongly named picture still opens.
    file = st.camera_input("Take a photo") if way == "Camera" else st.file_uploader("A picture")
    if file is None:
        st.session_state.pop("picture", None)
        return views.read([])
    # Choosing other voters should not search a photo for its ink again.
    subject = (file.file_id, task.key, type(views).__name__)
    if st.session_state.get("picture", [None])[0] != subject:
        try:
            picture = decode(file.getvalue())
        except InputError as error:
            st.error(plain(f"{file.name}: {error}"))
            return views.read([])
        st.session_state["picture"] = subject, resized(picture, 400), views.read(picture)
    _, preview, reading = st.session_state["picture"]
    if way == "Upload":
        st.image(preview)
    return reading
