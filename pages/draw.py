import streamlit as st

from recognizer.errors import InputError
from recognizer.reading.identifying import UnknownInk
from recognizer.ui.draw import steps_view
from recognizer.ui.draw.inputs import choose_input, take_picture
from recognizer.ui.draw.modes import choose_mode, switch_to
from recognizer.ui.draw.views import (
    ANSWER_CSS,
    AnythingViews,
    TaskViews,
    Views,
    VoteOptions,
    refusal,
)
from recognizer.ui.layout import centred
from recognizer.ui.navigation import require_navigation
from recognizer.ui.pad.canvas import Ink, drawing_pad, pen_is_down
from recognizer.ui.pad.panel import panel
from recognizer.ui.text import plain

require_navigation()
page = centred(1000)

with page, st.container(horizontal=True, horizontal_alignment="distribute", gap="xsmall"):
    with st.container(horizontal=True, vertical_alignment="center", width="content", gap="xsmall"):
        mode = choose_mode()
    way = choose_input(mode)

left, right = page.columns(2)
below = page.container()
explain, voters = False, None
if mode.task and not mode.line_kind:
    models = mode.task.recognizer.models
    explain = page.toggle("Show which ink drove the answer")
    voters = page.pills(
        "Models that vote",
        list(models),
        selection_mode="multi",
        default=list(models),
        format_func=lambda name: plain(models[name].title),
        key=f"voters-{mode.task.key}",
    )
    if not voters:
        page.caption("No model is chosen, so they all vote.")
options = VoteOptions(voters or None, explain)
views: Views = TaskViews(mode.task, mode.line_kind, options) if mode.task else AnythingViews()


def answer(ink: UnknownInk, subject: object) -> dict[str, str]:
    """A kind that the visitor picked holds until the ink, which ``subject`` stands for, changes."""
    if st.session_state.get("subject") != subject:
        st.session_state.update(subject=subject, picked_kind=None)
    try:
        return views.html(
            ink, way == "Draw" and pen_is_down("draw"), st.session_state["picked_kind"]
        )
    except InputError as error:
        return refusal(error)


def answer_pad(strokes: Ink) -> dict[str, str]:
    try:
        return answer(UnknownInk(strokes), strokes)
    except InputError as error:
        return refusal(error)


def choose_kind(kind: str) -> None:
    if mode.task:
        switch_to(kind)
    else:
        st.session_state["picked_kind"] = kind


html: dict[str, str] = {}
with left:
    if way == "Draw":
        is_bold = mode.task and mode.task.recognizer.framing.deskews and not mode.line_kind
        drawing_pad("draw", answer_pad, sheet="draw", pen_width=23 if is_bold else 12)
    else:
        html = answer(*take_picture(mode, way))
with right:
    panel("answer", html.get("answer"), ANSWER_CSS, on_choice=choose_kind)
with below:
    panel("steps", html.get("steps"), steps_view.CSS)
