"""The charts of the templates experiment."""

from recognizer.experiments.findings import Record
from recognizer.ui import charts
from recognizer.ui.experiments.charts import parts


def show(record: Record) -> None:
    charts.heading("The ten templates", "Each is the mean of a digit's training images.")
    parts.class_images(record, "templates", "The mean image of")
    parts.scores_table(record, "Five algorithms on the same ten numbers")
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
