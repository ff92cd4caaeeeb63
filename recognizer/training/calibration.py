"""Fit temperatures, vote weights and the "not sure" threshold on validation data."""

from collections.abc import Iterable
from itertools import combinations

import numpy as np
from scipy.optimize import minimize_scalar

from recognizer.voting.pooling import Pool, log_of, softmax

_DOUBTED_SHARE = 0.008  # of real samples; writers who were never seen are doubted more often
_SURE_RANGE = (0.5, 0.8)
_CLEAR_GAIN = 3  # standard errors
_NUMBERS_PER_FIT = 2_000_000


def fit_temperature(scores: np.ndarray, classes: np.ndarray) -> float:
    """Return the divisor of the scores that makes their probabilities most truthful."""
    stride = scores.size // _NUMBERS_PER_FIT + 1
    scores, classes = scores[::stride], classes[::stride]

    def loss(log_temperature: float) -> float:
        truth = softmax(scores / float(np.exp(log_temperature)))[np.arange(len(classes)), classes]
        # One imagined mistake keeps a flawless validation from teaching absolute certainty.
        return float(-log_of(truth).sum() - log_of(np.float64(1) - truth.mean(keepdims=True))[0])

    best = minimize_scalar(loss, bounds=(-3, 3), options={"xatol": 0.01})
    return round(float(np.exp(best.x)), 4)


def fit_pools(opinions: dict[str, np.ndarray], classes: np.ndarray) -> dict[frozenset[str], Pool]:
    """Fit a pool for every choice of voters, because a model's worth depends on its company."""
    return {
        frozenset(voters): _fit_pool(voters, opinions, classes)
        for size in range(1, len(opinions) + 1)
        for voters in combinations(opinions, size)
    }


def _fit_pool(
    voters: tuple[str, ...], opinions: dict[str, np.ndarray], classes: np.ndarray
) -> Pool:
    """Find the likeliest mixture by expectation-maximisation, then its mean and temperature."""
    truth = np.stack([opinions[name][np.arange(len(classes)), classes] for name in voters]) + 1e-9
    weights = np.full(len(voters), 1 / len(voters))
    for _ in range(300):
        # The extra count is a prior that leaves every voter some say.
        credit = weights * (truth @ (1 / (weights @ truth))) + 1
        weights = credit / credit.sum()
    shares = dict(zip(voters, weights.round(5).tolist(), strict=True))

    def calibrated(geometric: bool) -> tuple[Pool, np.ndarray]:
        scores = Pool(shares, 1.0, geometric).log_mean(opinions)
        pool = Pool(shares, fit_temperature(scores, classes), geometric)
        return pool, log_of(softmax(scores / pool.temperature)[np.arange(len(classes)), classes])

    (plain, plain_fit), (geometric, geometric_fit) = calibrated(False), calibrated(True)
    # One confident mistake can veto a geometric mean, so it has to be better beyond chance.
    gains = geometric_fit - plain_fit
    return geometric if gains.sum() > _CLEAR_GAIN * np.linalg.norm(gains).clip(1) else plain


def fit_sure_threshold(certainty: np.ndarray, sources: Iterable[slice]) -> float:
    """Be as strict as possible while doubting few real samples of any data set."""
    strictest = min(np.quantile(certainty[rows], _DOUBTED_SHARE) for rows in sources)
    return round(float(np.clip(strictest, *_SURE_RANGE)), 4)
