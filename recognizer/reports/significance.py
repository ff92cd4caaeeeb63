"""How far a score can be trusted, and whether two models really differ."""

import numpy as np
from scipy.stats import binomtest


def confidence_interval(right: np.ndarray) -> tuple[float, float]:
    """Wilson's 95% interval of an accuracy, which holds up near 100% and for few samples."""
    return binomtest(int(right.sum()), len(right)).proportion_ci(method="wilson")


def mcnemar(only_first: int, only_second: int) -> float:
    """McNemar's exact test: the binomial test on the samples that just one model got right."""
    return binomtest(only_first, only_first + only_second).pvalue
