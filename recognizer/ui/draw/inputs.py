"""The ways to give the Draw page something to recognize."""

import streamlit as st

from recognizer.errors import InputError
from recognizer.ink.downsampling import resized
from recognizer.ink.pictures.decoding import decode
from recognizer.reading.identifying import UnknownInk
from recognizer.ui.draw.examples import example_picker
from recognizer.ui.draw.modes import Mode
from recognizer.ui.text import plain

_ICONS = {"Draw": "draw", "Examples": "checkroom", "Upload": "upload", "Camera": "photo_camera"}
_LARGEST = 2_400  # pixels; the picture stays in memory for as long as the visitor does


def choose_input(mode: Mode) -> str:
    ways = ["Draw" if mode.takes_strokes else "Examples", "Upload", "Camera"]
    chosen = st.segmented_control(
        "Input",
        ways,
        default=ways[0],
        required=True,
        format_func=lambda way: f":material/{_ICONS[way]}: {way}",
        label_visibility="collapsed",
    )
    return chosen or ways[0]


def take_picture(mode: Mode, way: str) -> tuple[UnknownInk, str]:
    """Show a way to give a picture. Return its ink, and a name that changes with the picture."""
    if way == "Examples" and mode.task:
        picture = example_picker(mode.task)
        return UnknownInk([] if picture is None else picture), ""
    # No list of file types: the content decides, so a wrongly named picture still opens.
    file = st.camera_input("Take a photo") if way == "Camera" else st.file_uploader("A picture")
    if file is None:
        st.session_state.pop("picture", None)
        return UnknownInk([]), ""
    # Choosing another mode or other voters should not search a photo for its ink again.
    if st.session_state.get("picture", [None])[0] != file.file_id:
        try:
            picture = decode(file.getvalue())
        except InputError as error:
            st.error(plain(f"{file.name}: {error}"))
            return UnknownInk([]), ""
        small = resized(picture, _LARGEST) if max(picture.shape) > _LARGEST else picture
        st.session_state["picture"] = file.file_id, resized(picture, 400), UnknownInk(small)
    _, preview, ink = st.session_state["picture"]
    if way == "Upload":
        st.image(preview)
    return ink, file.file_id
