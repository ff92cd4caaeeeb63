import streamlit as st

from recognizer.teaching.examples import Example
from recognizer.ui.navigation import require_navigation
from recognizer.ui.pad.panel import panel
from recognizer.ui.tasks import open_task
from recognizer.ui.teach import controls, views
from recognizer.ui.teach.store import keep_in_browser, warn_of_trouble, workbench

require_navigation()
open_task("doodles")  # whose networks do the seeing; if they cannot be opened, this says why
bench = workbench()
page = st.container(horizontal_alignment="center").container(width=1000)

with page, st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
    way = st.segmented_control(
        "Input", ["Draw", "Upload"], default="Draw", required=True, label_visibility="collapsed"
    )
    controls.offer_file(bench)


def answers(given: list[Example]) -> dict[str, str]:
    return {
        "teach-guess": views.guess_html(bench.recognizer, given[-1] if given else None),
        "teach-choices": controls.choices(bench, given),
    }


def recognize() -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        given = controls.take_drawing(answers) if way == "Draw" else controls.take_pictures()
    html = {} if way == "Draw" else answers(given)
    with right:
        panel("teach-guess", html.get("teach-guess"), views.GUESS_CSS)
        controls.offer_classes("teach-choices", html.get("teach-choices"), bench, given)
        controls.ask_for_class(bench)


with page:
    # Containers hold each part's place, so that the pad is not rebuilt when a warning comes.
    warnings, live, heading, cards = (st.container() for _ in range(4))
with heading, st.container(horizontal=True, vertical_alignment="center"):
    with st.container(gap=None):
        st.subheader("Your classes", anchor=False)
        keep_in_browser(bench)
    controls.offer_removal(bench)
with warnings:
    warn_of_trouble(bench)
with live:
    recognize()
if bench.lesson.symbols:
    with cards:
        controls.show_cards(bench)
        st.subheader("What it confuses", anchor=False)
        panel("teach-confusion", views.confusion_html(bench.lesson), views.CSS)
