import streamlit as st

from recognizer.errors import InputError
from recognizer.ui.draw.inputs import choose_input, take_picture
from recognizer.ui.draw.views import NumberViews, Views, VoteViews, refusal
from recognizer.ui.layout import centred
from recognizer.ui.navigation import require_navigation
from recognizer.ui.pad.canvas import Ink, drawing_pad
from recognizer.ui.pad.panel import panel
from recognizer.ui.tasks import choose_task
from recognizer.ui.text import plain

require_navigation()
page = centred(1000)

with page, st.container(horizontal=True, horizontal_alignment="distribute", gap="xsmall"):
    with st.container(horizontal=True, vertical_alignment="center", width="content", gap="xsmall"):
        task = choose_task()
        whole_number = task.reads_numbers and st.toggle("Number")
    way = choose_input(task)
models = task.recognizer

left, right = page.columns(2)
below, options = page.container(), page.container()
views: Views
if whole_number:
    views = NumberViews()
else:
    with options:
        explain = st.toggle("Show which ink drove the answer")
        chosen = st.pills(
            "Models that vote",
            list(models.models),
            selection_mode="multi",
            default=list(models.models),
            format_func=lambda name: plain(models.models[name].title),
            key=f"voters-{task.key}",
        )
        if not chosen:
            st.caption("No model is chosen, so they all vote.")
    views = VoteViews(task, chosen or None, explain)


def answer(ink: Ink | None = None) -> dict[str, str]:
    try:
        return views.html(take_picture(task, way, views) if ink is None else views.read(ink))
    except InputError as error:
        return refusal(views, error)


with left:
    if way == "Draw":
        fine_pen = whole_number or not models.framing.deskews
        drawing_pad("draw", answer, sheet=task.key, pen_width=10 if fine_pen else 23)
    html = {} if way == "Draw" else answer()
for (key, css), place in zip(views.styles.items(), (right, below), strict=False):
    with place:
        panel(key, html.get(key), css)
