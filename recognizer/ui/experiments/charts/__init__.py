"""Each experiment's charts, in a module of the same name as the experiment's own."""

from importlib import import_module

from recognizer.experiments.experiment import Experiment
from recognizer.experiments.findings import Record


def show_charts(experiment: Experiment, record: Record) -> None:
    module = experiment.run.__module__.rpartition(".")[2]
    import_module(f"{__name__}.{module}").show(record)
