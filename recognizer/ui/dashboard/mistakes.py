"""Models: what they get wrong."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from recognizer.reports import tables
from recognizer.reports.answers import Answers, confused_pairs
from recognizer.reports.held_out import HeldOut
from recognizer.ui import charts
from recognizer.ui.dashboard.board import MOST_CLASSES, Board
from recognizer.ui.dashboard.images import template_tile
from recognizer.ui.dashboard.leaderboard import number_columns
from recognizer.ui.dashboard.samples import find_held_out, picture, say_if_rescored
from recognizer.ui.dashboard.tiles import brightened, gallery, tile
from recognizer.ui.text import plain

MOST_TILES = 36


def confusion(board: Board) -> None:
    with st.container(horizontal=True):
        models = board.choose_two_models()
        focus = _choose_focus(board)
    matrices = [board.report.models[name].answers.confusion(len(board.labels)) for name in models]
    shown = _classes_shown(board, focus, confused_pairs(matrices[0]))
    windows = [matrix[np.ix_(shown, shown)] for matrix in matrices]
    worst = max((window - np.diag(window.diagonal())).max() for window in windows)

    # A click and the two lists choose the same cell. At first it is the commonest mistake.
    widgets = [f"{part}-{focus}" for part in ("side", "truth", "given")]
    keys = [board.key(widget) for widget in widgets]
    row, column = next(iter(confused_pairs(windows[0])), (0, 0))
    side, truth, given = map(st.session_state.setdefault, keys, (0, shown[row], shown[column]))

    def choose(side: int, point: dict[str, Any]) -> None:
        st.session_state.update(
            zip(keys, (side, shown[point["y"]], shown[point["x"]]), strict=True)
        )

    charts.heading(
        "Confusion matrices",
        "A row is a true class and a column is an answer, so green cells are right and orange "
        "ones are mistakes. Click a cell to see what is in it.",
    )
    *halves, beside = st.columns([4, 4, 3])
    for number, half in enumerate(halves):
        marked = None
        if number == side and {truth, given} <= set(shown):
            marked = shown.index(truth), shown.index(given)
        names, title = board.names(shown), board.report.models[models[number]].title
        figure = charts.confusion_heatmap(windows[number], names, worst=worst, marked=marked)
        with half:
            charts.chart(figure, title, key=f"confusion-{number}", on_click=partial(choose, number))
    with beside.container(border=True, height=500):
        with st.container(horizontal=True, wrap=False):
            board.choose_class("True class", widgets[1], width="stretch")
            board.choose_class("Answer", widgets[2], width="stretch")
        _cell(board, models[side], truth, given)

    frame = tables.confusions(board.report, models[0])
    charts.heading(
        "Most confused pairs",
        f"{board.report.models[models[0]].title}: every kind of mistake, the commonest first. "
        "The share is in percent of the true class.",
    )
    name = board.file_name(models[0])
    charts.table(frame, f"{name}-confused-pairs", column_config=number_columns(frame))
    matrix = partial(tables.confusion_matrix, board.report, models[0])
    charts.csv_button(matrix, f"{name}-confusion", "Download the whole matrix")


def _choose_focus(board: Board) -> int | None:
    if not board.has_many_classes:
        return None
    return st.selectbox(
        "Classes to show",
        range(len(board.labels)),
        None,
        format_func=lambda index: f"{board.labels[index]} and its look-alikes",
        placeholder=f"The most confused; type to search all {len(board.labels)}",
        key=board.key("focus"),
        width=380,
    )


def _classes_shown(board: Board, focus: int | None, pairs: np.ndarray) -> list[int]:
    """Every class or, of many, those in the commonest mistakes."""
    everything = range(len(board.labels))
    if not board.has_many_classes:
        return list(everything)
    if focus is None:
        ranked = [*pairs[: MOST_CLASSES**2].ravel().tolist(), *everything]
    else:
        ranked = [focus, *pairs[(pairs == focus).any(axis=1)].ravel().tolist()]
    return list(dict.fromkeys(ranked))[:MOST_CLASSES]


def _cell(board: Board, model: str, truth: int, given: int) -> None:
    card = board.report.models[model]
    count, total = len(card.answers.cell(truth, given)), board.report.counts["test"][truth]
    truly, answer = board.names([truth, given])
    share = f"{count:,} of the {total:,} test samples of {truly}"
    st.markdown(plain(f"{card.title} answered {answer} for {share}."))
    pictures = st.container()
    held_out = find_held_out(board, "These are the classes' mean images, not real samples.")
    if held_out is None:
        tiles = [template_tile(board, truth, "true class"), template_tile(board, given, "answer")]
    else:
        answers = held_out.answers(board.report, model)
        rows = answers.cell(truth, given)
        tiles = [
            _answer_tile(board, held_out, answers, row, named=False) for row in rows[:MOST_TILES]
        ]
        if len(rows) > MOST_TILES:
            st.caption(f"These are the {MOST_TILES} that it was surest of.")
        say_if_rescored(held_out)
    with pictures:
        gallery("cell", tiles, width=64 if held_out else 96)


def confident_mistakes(board: Board) -> None:
    model = board.choose_model()
    charts.heading(
        "The most confident mistakes",
        "The wrong answers that the model was surest of, as true class → answer. Some are the "
        "model's fault, and some samples are badly made or wrongly labelled.",
    )
    stand_in = "Each pair is the templates of the true class and the answer, not a real sample."
    held_out = find_held_out(board, stand_in)
    answers = board.report.models[model].answers
    if held_out:
        answers = held_out.answers(board.report, model)
        say_if_rescored(held_out)
    rows = answers.mistakes()[:MOST_TILES]
    if not len(rows):
        st.success("This model made no mistake on the test samples.")
    tiles = [_answer_tile(board, held_out, answers, row) for row in rows]
    gallery("mistakes", tiles, width=110 if held_out else 170)


def _answer_tile(
    board: Board, held_out: HeldOut | None, answers: Answers, row: int, named: bool = True
) -> str:
    classes = [answers.truth[row], answers.given[row]]
    images = [picture(held_out, row)] if held_out else map(brightened, board.templates[classes])
    truth, given = board.names(classes)
    return tile(
        *images,
        alt=f"True class: {truth}. Likeliest: {', '.join(board.names(answers.top[:, row]))}.",
        caption=f"{truth} → {given}" if named else "",
        note=f"{min(answers.confidence[row], 0.999):.1%} sure",
    )
