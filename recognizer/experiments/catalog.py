"""The experiments, in the order of the page."""

from recognizer.errors import InputError
from recognizer.experiments import bake_off, dense, fashion, ladder, templates
from recognizer.experiments.experiment import Experiment

EXPERIMENTS = {
    module.EXPERIMENT.name: module.EXPERIMENT
    for module in (templates, ladder, fashion, bake_off, dense)
}


def experiment_named(name: str) -> Experiment:
    if name.lower() not in EXPERIMENTS:
        raise InputError(f"There is no experiment {name!r}. Choose from: {', '.join(EXPERIMENTS)}.")
    return EXPERIMENTS[name.lower()]
