"""The charts of dense against convolutional."""

import pandas as pd

from recognizer.experiments.findings import Record
from recognizer.ui import charts
from recognizer.ui.experiments.charts import parts


def show(record: Record) -> None:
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
