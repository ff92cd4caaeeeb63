"""The charts of fashion from first principles."""

from typing import Any

import numpy as np
import pandas as pd

from recognizer.experiments.findings import Record
from recognizer.ui import charts
from recognizer.ui.experiments.charts import parts


def show(record: Record) -> None:
    curve, models = pd.DataFrame(record["curve"]), record["models"]
    cell = parts.cells()
    with next(cell):
        charts.chart(
            charts.curves({"Loss": (curve["step"], curve["loss"])}, "Step", "Training loss"),
            "Loss is how wrong the probabilities are; blind guessing among ten classes gives 2.3. "
            "It falls smoothly unless the learning rate is too large.",
            title="Gradient descent",
        )
    with next(cell):
        ends = [0, curve["step"].max()]
        series: dict[str, Any] = {
            name: (ends, [model["accuracy"]] * 2) for name, model in models.items()
        }
        series["NumPy regression"] = curve["step"][1:], curve["accuracy"][1:]
        charts.chart(
            charts.curves(series, "Step", "Test accuracy", percent=True),
            "The rising line is the descent. The level lines are its rivals: scikit-learn fits "
            "the same model with a cleverer solver.",
            title="Catching up",
        )
    charts.heading(
        "What the regression learned",
        "For each class, the pixels where cloth counts in its favour. These are its positive "
        "weights.",
    )
    parts.class_images(record, "weights", "The positive weights for")

    places, classes, variance = (
        np.array(record["map"][part]) for part in ("places", "classes", "variance")
    )
    axes = (f"Component {n}: {share:.0%} of the variance" for n, share in enumerate(variance, 1))
    figure = charts.blank_figure(next(axes), next(axes), 560, legend_itemsizing="constant")
    for index, label in enumerate(record["labels"]):
        x, y = places[classes == index].T
        marker = {"size": 5, "opacity": 0.8, "color": charts.colour(index)}
        figure.add_scatter(x=x, y=y, name=label, mode="markers", marker=marker, hoverinfo="name")
    charts.chart(
        figure,
        f"PCA of all {record['samples']:,} images; {len(classes):,} of them are drawn. Similar "
        "pictures lie close together, so classes that overlap here tend to be confused.",
        title="784 pixels in two dimensions",
    )
