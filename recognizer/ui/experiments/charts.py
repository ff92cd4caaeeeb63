"""The charts of each experiment, drawn from its record."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from recognizer.experiments.records import Record
from recognizer.ui import charts
from recognizer.ui.experiments import parts


def _templates(record: Record) -> None:
    charts.heading("The ten templates", "Each is the mean of a digit's training images.")
    parts.class_images(record, "templates", "The mean image of")
    parts.marks_table(record, "Five algorithms on the same ten numbers")
    cell = parts.cells()
    with next(cell):
        charts.chart(
            parts.search_curve(record["validation_by_k"], "Neighbours (k)"),
            "Accuracy in five-fold cross-validation on the training part. A small k follows the "
            "noise, and a large one blurs the borders. The ring marks the best.",
            title="Grid search over k",
        )
    with next(cell):
        scores = {kind.capitalize(): score for kind, score in record["overlaps"].items()}
        charts.chart(
            parts.accuracy_bars({**scores, "All 784 pixels": record["pixels"]["test"]}),
            "k-NN's test accuracy with each kind of overlap. The product multiplies image and "
            "template pixel by pixel and adds up; the cosine also divides by the amount of ink in "
            "both; the distance measures how they differ.",
            title="What counts as overlap",
        )
    with next(cell):
        parts.overfitting(record)
    with next(cell):
        parts.confusion(record)


def _ladder(record: Record) -> None:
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


def _fashion(record: Record) -> None:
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


def _bake_off(record: Record) -> None:
    parts.marks_table(record, f"Five models on {', '.join(record['labels'])}")
    cell = parts.cells()
    with next(cell):
        series = {
            name: ([max(model["fit_seconds"], 0.001)], [model["accuracy"]])
            for name, model in record["models"].items()
        }
        x = "CPU seconds of training (logarithmic)"
        figure = charts.curves(series, x, "Accuracy", markers=True, percent=True)
        charts.chart(
            figure.update_xaxes(type="log", dtick=1).update_traces(mode="markers", marker_size=14),
            "The top left is best. k-NN only stores its samples, and pays when it is asked.",
            title="What accuracy costs",
        )
    with next(cell):
        parts.confusion(record)
    held_back = f"Accuracy on {record['validated']:,} drawings held back from training."
    with next(cell):
        charts.chart(
            parts.search_curve(record["validation_by_trees"], "Trees"),
            f"{held_back} Once the line is level, more trees only cost time.",
            title="Grid search over trees",
        )
    with next(cell):
        charts.chart(
            parts.search_curve(record["validation_by_k"], "Neighbours (k)"),
            f"{held_back} The ring marks the best k.",
            title="Grid search over neighbours",
        )
    with next(cell):
        grid = record["mlp"]
        lines = {
            " + ".join(map(str, layers)) + " units": (grid["alphas"], scores)
            for layers, scores in zip(grid["layers"], grid["validation"], strict=True)
        }
        figure = charts.curves(lines, "Alpha", "Accuracy", markers=True, percent=True)
        charts.chart(
            figure.update_xaxes(type="log", tickvals=grid["alphas"], tickformat="~f"),
            "Each line is a size of MLP, and alpha is its penalty on large weights. The highest "
            "point entered the bake-off.",
            title="Grid search over layers and alpha",
        )
    with next(cell):
        parts.overfitting(record)


def _dense(record: Record) -> None:
    sentences = {
        "loss": "Dotted lines are the training images, and solid ones those held back. Where a "
        "solid line turns upward while its dotted line still falls, the network is overfitting.",
        "accuracy": "The gap between a dotted line and its solid one is what the network has "
        "learned by heart.",
    }
    for cell, (measure, sentence) in zip(parts.cells(), sentences.items(), strict=False):
        series, colours = {}, {}
        for index, (name, model) in enumerate(record["models"].items()):
            curve = pd.DataFrame(model["curve"])
            for part, column in {
                "training": measure,
                "validation": f"validation_{measure}",
            }.items():
                series[f"{name}, {part}"] = curve["epoch"], curve[column]
                colours[f"{name}, {part}"] = charts.colour(index)
        title = measure.capitalize()
        figure = charts.curves(series, "Epoch", title, colours=colours, percent=measure != "loss")
        figure.update_traces(line_dash="dot", selector=lambda line: "training" in line.name)
        with cell:
            charts.chart(figure, sentence, title=title)
    frame = pd.DataFrame(
        [
            (name, model["parameters"], 100 * model["accuracy"], model["seconds"])
            for name, model in record["models"].items()
        ],
        columns=["Network", "Parameters", "Accuracy", "Training, CPU s"],
    )
    charts.heading(
        "The same size, another wiring",
        f"Accuracy in percent on {record['tested']:,} test images. A convolution uses each of its "
        "weights all over the image, so it does more with them, and takes longer.",
    )
    charts.table(frame, "dense-networks", column_config=parts.two_decimals(frame))


CHARTS: dict[str, Callable[[Record], None]] = {
    "templates": _templates,
    "ladder": _ladder,
    "fashion": _fashion,
    "bake-off": _bake_off,
    "dense": _dense,
}
