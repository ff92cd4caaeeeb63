"""The charts of the k-NN ladder."""

import numpy as np
import pandas as pd
import streamlit as st

from recognizer.experiments.findings import Record
from recognizer.ui import charts
from recognizer.ui.experiments.charts import parts


def show(record: Record) -> None:
    shares = record["shares"]
    accuracy = {name: np.array(rows) for name, rows in record["accuracy"].items()}
    ks = list(range(1, len(record["accuracy"]["HOG"][0]) + 1))
    left, right = st.columns(2, gap="medium")
    above_left, above_right = left.container(), right.container()
    k = left.select_slider("Neighbours (k)", ks, 5)
    share = right.select_slider("Share for training", shares, 0.5, "{:.0%}".format)
    with above_left:
        series = {name: (shares, rows[:, k - 1]) for name, rows in accuracy.items()}
        figure = charts.curves(series, "Share for training", "Accuracy", markers=True, percent=True)
        charts.chart(
            figure.update_xaxes(tickformat=".0%"),
            "Each line is a rung of the ladder. Look across from one line to another to see how "
            "much data a better feature is worth.",
            title=f"More data, at k = {k}",
        )
    with above_right:
        series = {name: (ks, rows[shares.index(share)]) for name, rows in accuracy.items()}
        charts.chart(
            charts.curves(series, "Neighbours (k)", "Accuracy", markers=True, percent=True),
            "The choice of k matters less than the features. A line can dip at an even k, where "
            "a tied vote goes to the lowest digit.",
            title=f"More neighbours, on {share:.0%}",
        )
    frame = pd.concat(
        {
            name: pd.DataFrame(100 * rows, shares, [f"k = {k}" for k in ks])
            for name, rows in accuracy.items()
        }
    ).reset_index(names=["Features", "Share for training"])
    charts.heading(f"All {len(frame) * len(ks)} points", "Test accuracy, in percent.")
    formats = parts.two_decimals(frame) | {"Share for training": st.column_config.NumberColumn()}
    charts.table(frame, "ladder-points", column_config=formats)
