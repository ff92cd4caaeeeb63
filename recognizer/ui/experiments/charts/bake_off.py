"""The charts of the doodle bake-off."""

from recognizer.experiments.findings import Record
from recognizer.ui import charts
from recognizer.ui.experiments.charts import parts


def show(record: Record) -> None:
    parts.scores_table(record, f"Five models on {', '.join(record['labels'])}")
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
