"""Dense against convolutional: two networks of one size, trained in the same plain way."""

from functools import partial
from typing import Any

from recognizer.experiments.experiment import Experiment
from recognizer.experiments.findings import UNPUBLISHED, Finding, Record, percentage
from recognizer.experiments.runner import Runner, split, timed
from recognizer.experiments.settings import SEED, NumberSetting, samples_setting
from recognizer.tasks import task_named

_OTHER_SEEDS = 4


def run(
    runner: Runner, samples: int, epochs: int, rate: float, batch: int, width: int, seed: int
) -> dict[str, Any]:
    from recognizer.experiments.small_networks import convolutional_network, dense_network, trained

    images, classes = runner.images("mnist", ["train"], samples, seed)
    test = runner.images("mnist", ["t10k"], samples, seed)
    recipe = (*split(images, classes, 0.9), test, epochs, rate, batch)
    dense = partial(dense_network, width)

    models = {}
    for title, build in {"Dense": dense, "CNN": convolutional_network}.items():
        outcome, seconds = timed(trained, build, seed, *recipe, partial(runner.progress, title))
        models[title] = {**outcome, "seconds": seconds}
    grid = [(dense, seed + 1 + other, *recipe) for other in range(_OTHER_SEEDS)]
    others = runner.sweep("The dense network from other starts", trained, grid)
    return {
        "samples": len(classes),
        "tested": len(test[1]),
        "models": models,
        "dense_by_seed": [outcome["accuracy"] for outcome in [models["Dense"], *others]],
    }


def findings(record: Record) -> list[Finding]:
    dense, cnn = (
        f"{percentage(model['accuracy'])} ({model['parameters']:,} parameters)"
        for model in record["models"].values()
    )
    by_seed = record["dense_by_seed"]
    lowest = min(record["models"]["Dense"]["curve"], key=lambda point: point["validation_loss"])
    return [
        Finding("Dense network", "91.02% (8,600 parameters)", dense),
        Finding(
            f"The same from {len(by_seed)} random starts",
            UNPUBLISHED,
            f"{percentage(min(by_seed))} to {percentage(max(by_seed))}",
        ),
        Finding("Its validation loss is lowest", UNPUBLISHED, f"at epoch {lowest['epoch']:.0f}"),
        Finding("CNN", UNPUBLISHED, cnn),
    ]


EXPERIMENT = Experiment(
    name="dense",
    title="Dense against convolutional",
    question="With the same number of weights, does it matter how they are wired?",
    set_up=(
        "Train a dense network of 784-10-30-10-10 units (8,600 parameters) on MNIST: Adam at 0.01, "
        "batches of 200, 30 epochs, a tenth held back for validation. "
        "Train a CNN of about the same size in the same way."
    ),
    remarks=(
        "The recorded dense network does better from every start. The random start alone moves "
        "its score by more than a point, which may explain part of the gap; the rest is "
        "unexplained. Both networks overfit: their validation loss turns upward before the last "
        "epoch."
    ),
    task=task_named("digits"),
    settings=(
        samples_setting(60_000),
        NumberSetting("epochs", "Epochs", 30, (1, 1_000), (5, 10, 30, 60)),
        NumberSetting("rate", "Learning rate", 0.01, (1e-6, 1), (0.0001, 0.001, 0.01, 0.1)),
        NumberSetting("batch", "Batch size", 200, (1, 60_000), (50, 100, 200, 500)),
        NumberSetting("width", "Units in the first dense layer", 10, (1, 1_000), (3, 10, 30, 100)),
        SEED,
    ),
    run=run,
    findings=findings,
    needs_torch=True,
)
