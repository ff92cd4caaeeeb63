"""Charts and tables that more than one experiment shows."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from recognizer.experiments.findings import Record
from recognizer.ink.downsampling import SIDE
from recognizer.ui import charts
from recognizer.ui.dashboard.tiles import brightened, gallery, tile

_PERCENTAGES = {
    "accuracy": "Accuracy",
    "training_accuracy": "On training data",
    "recall": "Recall",
    "mean_average_precision": "Mean average precision",
    "auc": "AUC",
}
_TIMES = {"fit_seconds": "Training, CPU s", "test_seconds": "Testing, CPU s"}


def cells() -> Iterator[DeltaGenerator]:
    """Yield places for charts, two to a row."""
    while True:
        yield from st.columns(2, gap="medium")


def class_images(record: Record, part: str, alt: str) -> None:
    images = np.reshape(record[part], (-1, SIDE, SIDE))
    tiles = (
        tile(brightened(image), alt=f"{alt} {label}", caption=label)
        for image, label in zip(images, record["labels"], strict=True)
    )
    gallery(f"experiment-{part}", tiles, width=96)


def scores_table(record: Record, title: str) -> None:
    scores = pd.DataFrame(record["models"]).T.sort_values("accuracy", ascending=False)
    frame = pd.concat([100 * scores[list(_PERCENTAGES)], scores[list(_TIMES)]], axis=1).astype(
        float
    )
    frame = frame.rename(columns=_PERCENTAGES | _TIMES).reset_index(names="Model")
    charts.heading(
        title,
        f"Scores in percent on {record['tested']:,} test samples. Mean average precision and AUC "
        "judge how well a model ranks the samples of each class; 100 is perfect.",
    )
    charts.table(frame, f"{record['experiment']}-models", column_config=two_decimals(frame))


def overfitting(record: Record) -> None:
    models = record["models"]
    series = {
        title: [model[key] for model in models.values()]
        for title, key in {"Training data": "training_accuracy", "Test data": "accuracy"}.items()
    }
    figure = charts.bars(list(models), series, "Accuracy").update_layout(height=460)
    charts.chart(
        figure.update_yaxes(tickformat=".0%", hoverformat=".2%"),
        "A model that does much better on its training data has learned it by heart.",
        title="Overfitting",
    )


def confusion(record: Record) -> None:
    charts.heading("Confusion", "Each row is a true class; the orange cells are its mistakes.")
    name = st.selectbox("Model", record["models"], label_visibility="collapsed", width=240)
    figure = charts.confusion_heatmap(record["models"][name]["confusion"], record["labels"])
    charts.chart(figure.update_layout(height=400), "")


def search_curve(scores: list[float], x: str) -> go.Figure:
    """Draw the scores for 1, 2, 3 ... of something."""
    series = {"Accuracy": (np.arange(1, len(scores) + 1), scores)}
    figure = charts.curves(series, x, "Accuracy", markers=len(scores) <= 50, percent=True)
    ring = {"symbol": "circle-open", "size": 16, "color": charts.ACCENT, "line": {"width": 2}}
    figure.add_scatter(x=[np.argmax(scores) + 1], y=[max(scores)], name="Best", marker=ring)
    return figure.update_layout(showlegend=False)


def accuracy_bars(scores: dict[str, float]) -> go.Figure:
    figure = charts.bars(list(scores), {"Accuracy": list(scores.values())}, "Accuracy")
    figure.update_traces(texttemplate="%{y:.2%}").update_layout(height=400)
    return figure.update_yaxes(tickformat=".0%", hoverformat=".2%")


def two_decimals(frame: pd.DataFrame) -> dict[str, Any]:
    return dict.fromkeys(
        frame.select_dtypes("floating"), st.column_config.NumberColumn(format="%.2f")
    )
