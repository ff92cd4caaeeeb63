"""Models: how they rank, and how they work."""

from typing import Any

import pandas as pd
import streamlit as st

from recognizer.reports import tables
from recognizer.ui import charts
from recognizer.ui.dashboard.board import Board
from recognizer.ui.text import plain
from recognizer.voters import EXPLANATIONS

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
        "Model": st.column_config.TextColumn(pinned=True),
        **number_columns(frame, _MEANINGS),
    }
    charts.table(frame, board.file_name("leaderboard"), column_config=columns)

    figure = charts.blank_figure("Milliseconds per answer (logarithmic)", "Accuracy", 420)
    for row in frame.to_dict("records"):
        accuracy = row["Accuracy"]
        figure.add_scatter(
            x=[row["Answer (ms)"]],
            y=[accuracy],
            error_y={
                "array": [row["95% to"] - accuracy],
                "arrayminus": [accuracy - row["95% from"]],
            },
            name=charts.literal(row["Model"]),
            mode="markers",
            marker={"size": 14, "color": board.colours[row["Model"]]},
            hovertemplate="%{y:.2f}% in %{x:.2f} ms",
        )
    charts.chart(
        figure.update_xaxes(type="log", dtick="D2", tickformat="~g").update_yaxes(ticksuffix="%"),
        "Higher is more accurate and further left is faster, so the top left is best. "
        "The whiskers are 95% confidence intervals.",
        title="Accuracy against speed",
    )
    if len(board.report.sources["test"]) > 1:
        charts.heading("Accuracy by data set", "The test split joins these data sets.")
        sources = tables.by_source(board.report).loc[frame.index]
        charts.table(sources, board.file_name("by-data-set"), column_config=number_columns(sources))


def explanations(board: Board) -> None:
    weights = board.task.recognizer.pool().weights
    for number, (name, card) in enumerate(board.report.models.items()):
        if number % 2 == 0:
            columns = st.columns(2)
        with columns[number % 2].container(border=True, height="stretch"):
            weight = f", with {weights[name]:.1%} of the vote" if name in weights else ""
            charts.heading(card.title, f"{card.answers.right.mean():.2%} accurate{weight}.")
            if name in EXPLANATIONS:
                words, formula = EXPLANATIONS[name]
                st.markdown(words)
                st.latex(formula)
            if card.recipe:
                st.caption(plain(f"Trained as {card.recipe}"))
