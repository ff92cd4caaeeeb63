import streamlit as st

from recognizer.tasks import Ability, task_that
from recognizer.teaching.examples import Example
from recognizer.ui.navigation import require_navigation
from recognizer.ui.pad.panel import panel
from recognizer.ui.tasks import open_task
from recognizer.ui.teach import board, inputs, views
from recognizer.ui.teach.actions import confirm_actions, take_actions
from recognizer.ui.teach.store import keep_in_browser, warn_of_trouble
from recognizer.ui.teach.visit import current_visit

require_navigation()
open_task(task_that(Ability.EMBEDS_SYMBOLS).name)  # if its networks cannot be opened, this says why
visit = current_visit()
bench = visit.bench
page = st.container(horizontal_alignment="center").container(width=1000)

with page, st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
    way = st.segmented_control(
        "Input", ["Draw", "Upload"], default="Draw", required=True, label_visibility="collapsed"
    )
    # Every change is made here, before anything that shows the classes is drawn.
    take_actions(visit, inputs.drawn(visit) if way == "Draw" else list(visit.uploads.values()))
    inputs.open_file(visit)
    board.board("teach-save", board.save_html(bench), width="content")
    inputs.offer_to_open(visit)


def answers(given: list[Example]) -> dict[str, str]:
    return {
        "teach-guess": views.guess_html(bench.recognizer, given[-1] if given else None),
        "teach-choices": board.choices_html(bench, len(given)),
    }


def recognize() -> None:
    left, right = st.columns(2, gap="medium")
    html: dict[str, str] = {}  # while drawing, it comes with the pad's replies
    with left:
        if way == "Draw":
            inputs.take_drawing(visit, answers)
        else:
            html = answers(inputs.take_pictures(visit))
    with right:
        panel("teach-guess", html.get("teach-guess"), views.GUESS_CSS)
        board.board("teach-choices", html.get("teach-choices"))
        board.board("teach-new-class", board.new_class_html(bench))


with page:
    # Containers hold each part's place, so that the pad is not rebuilt when a warning comes.
    warnings, live, heading, cards, unseen = (st.container() for _ in range(5))
row = heading.container(
    horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
)
with row:
    with st.container(gap=None, width=320):  # fixed, so that Undo stays under the finger
        st.subheader("Your classes", anchor=False)
        keep_in_browser(bench)
    board.board("teach-history", board.history_html(bench), width="content")
with warnings:
    warn_of_trouble(bench)
with live:
    recognize()
if bench.classes:
    with cards:
        board.board("teach-cards", board.cards_html(bench, visit.unfolded), visit.done)
        st.subheader("What it confuses", anchor=False)
        panel("teach-confusion", views.confusion_html(bench.support), views.CSS)
with unseen:
    confirm_actions(visit)
visit.show_notices()
