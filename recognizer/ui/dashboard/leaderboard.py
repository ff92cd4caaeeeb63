"""Models: how they rank."""

from typing import Any

import pandas as pd
import streamlit as st

from recognizer.reports import tables
from recognizer.ui import charts
from recognizer.ui.dashboard.board import Board, colours_of

_MEANINGS = {
    "Accuracy": "The share of test samples answered rightly.",
    "95% from": "The accuracy on endless such samples very likely lies above this…",
    "95% to": "…and below this (Wilson's 95% confidence interval).",
    "Top-3": "How often the right class is among the three likeliest.",
    "Precision": "How often an answer is right, averaged over the classes.",
    "Recall": "How much of a class is found, averaged over the classes.",
    "F1": "The harmonic mean of precision and recall, averaged over the classes.",
    "mAP": "Mean average precision: the area under each class's precision-recall curve, averaged.",
    "AUC": "The area under each class's ROC curve, averaged. 0.5 is chance and 1 is perfect.",
    "Gap": "Training accuracy minus test accuracy, in points. A large gap means overfitting.",
    "Training (s)": "Seconds of training, on the machine that trained it.",
    "Answer (ms)": "Milliseconds from one framed sample to its answer, on that machine.",
    "Size (MB)": "The size of the model's file.",
}
_FORMATS = {"AUC": "%.4f", "Training (s)": "%,.0f"}
_LONGEST_TITLE = 24


def number_columns(frame: pd.DataFrame, meanings: dict[str, str] | None = None) -> dict[str, Any]:
    """Round a table's fractions on screen. Its CSV keeps every digit."""
    return {
        name: st.column_config.NumberColumn(
            format=_FORMATS.get(name, "%.2f"), help=(meanings or {}).get(name)
        )
        for name in frame.select_dtypes("floating")
    }


def leaderboard(board: Board) -> None:
    frame = tables.leaderboard(board.report)
    charts.heading(
        "Leaderboard",
        f"Scores in percent on {sum(board.report.counts['test']):,} test samples that no model "
        "learned from, the best first. Point at a heading for its meaning, or click it to sort.",
    )
    columns = {
        "Model": _model_column(frame),
        **number_columns(frame, _MEANINGS),
    }
    charts.table(frame, board.file_name("leaderboard"), column_config=columns, height="content")

    _accuracy_against_speed(board, frame)
    if len(board.report.sources["test"]) > 1:
        charts.heading("Accuracy by data set", "The test split joins these data sets.")
        sources = tables.by_source(board.report).loc[frame.index]
        columns = {"Model": _model_column(frame), **number_columns(sources)}
        charts.table(
            sources, board.file_name("by-data-set"), column_config=columns, height="content"
        )


def _model_column(frame: pd.DataFrame) -> Any:
    """Pinned, so it must leave room for the figures even on a phone."""
    too_wide = frame["Model"].str.len().max() > _LONGEST_TITLE
    return st.column_config.TextColumn(pinned=True, width=180 if too_wide else None)


def _accuracy_against_speed(board: Board, frame: pd.DataFrame) -> None:
    colours = colours_of(board.choose_models())
    figure = charts.blank_figure("Milliseconds per answer (logarithmic)", "Accuracy", 420)
    # The chosen models are drawn last, on top of the others.
    for row in sorted(frame.to_dict("records"), key=lambda row: row["Model"] in colours):
        title, accuracy = row["Model"], row["Accuracy"]
        chosen = title in colours
        figure.add_scatter(
            x=[row["Answer (ms)"]],
            y=[accuracy],
            error_y={
                "array": [row["95% to"] - accuracy],
                "arrayminus": [accuracy - row["95% from"]],
                "visible": chosen,
            },
            name=charts.shortened(title),
            showlegend=chosen,
            mode="markers",
            marker={"size": 14 if chosen else 8, "color": colours.get(title, charts.FAINT)},
            hovertemplate="%{y:.2f}% in %{x:.2f} ms",
        )
    rest = " Small dots are the other models." if len(colours) < len(frame) else ""
    charts.chart(
        figure.update_xaxes(type="log", dtick="D2", tickformat="~g").update_yaxes(ticksuffix="%"),
        "Higher is more accurate and further left is faster, so the top left is best. "
        f"The whiskers are 95% confidence intervals.{rest}",
        title="Accuracy against speed",
    )
