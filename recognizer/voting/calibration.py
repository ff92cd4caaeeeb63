"""Fit temperatures and vote weights to what the models said about validation samples."""

import io
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from recognizer.voting.pooling import Pool, log_of, softmax

_CLEAR_GAIN = 3  # standard errors
_NUMBERS_PER_FIT = 2_000_000
_KEPT_CLASSES, _KEPT_NUMBERS = 16, 80_000  # of each sample, and of each model
_LEAST_LOG = float(log_of(np.zeros(())))


def fit_temperature(
    scores: np.ndarray, classes: np.ndarray, log_counts: np.ndarray | float = 0.0
) -> float:
    """Return the divisor of the scores that makes their probabilities most truthful."""
    from scipy.optimize import minimize_scalar

    rows = slice(None, None, scores.size // _NUMBERS_PER_FIT + 1)
    log_counts = np.broadcast_to(np.asarray(log_counts, np.float32), scores.shape)[rows]
    scores, classes = scores[rows], classes[rows]

    def loss(log_temperature: float) -> float:
        truth = _of_truth(softmax(scores / float(np.exp(log_temperature)) + log_counts), classes)
        # One imagined mistake keeps a flawless validation from teaching absolute certainty.
        return float(-log_of(truth).sum() - log_of(np.float64(1) - truth.mean(keepdims=True))[0])

    best = minimize_scalar(loss, bounds=(-3, 3), options={"xatol": 0.01})
    return round(float(np.exp(best.x)), 4)


def fit_pool(
    opinions: dict[str, np.ndarray], classes: np.ndarray, log_counts: np.ndarray | float = 0.0
) -> Pool:
    """Find the likeliest mixture by expectation-maximisation, then its mean and temperature.

    ``log_counts`` is for columns that each stand for several classes.
    """
    truth = np.stack([_of_truth(opinion, classes) for opinion in opinions.values()]) + 1e-9
    weights = np.full(len(opinions), 1 / len(opinions))
    for _ in range(300):
        # The extra count is a prior that leaves every voter some say.
        credit = weights * (truth @ (1 / (weights @ truth))) + 1
        weights = credit / credit.sum()
    shares = dict(zip(opinions, weights.round(5).tolist(), strict=True))

    def calibrated(geometric: bool) -> tuple[Pool, np.ndarray]:
        scores = Pool(shares, 1.0, geometric).log_mean(opinions)
        pool = Pool(shares, fit_temperature(scores, classes, log_counts), geometric)
        return pool, log_of(_of_truth(softmax(scores / pool.temperature + log_counts), classes))

    (plain, plain_fit), (geometric, geometric_fit) = calibrated(False), calibrated(True)
    # One confident mistake can veto a geometric mean, so it has to be better beyond chance.
    gains = geometric_fit - plain_fit
    return geometric if gains.sum() > _CLEAR_GAIN * np.linalg.norm(gains).clip(1) else plain


def _of_truth(probabilities: np.ndarray, classes: np.ndarray) -> np.ndarray:
    return probabilities[np.arange(len(classes)), classes]


@dataclass(frozen=True, eq=False)
class ValidationOpinions:
    """Enough of the models' opinions to fit any choice of voters later, with no data at hand.

    A row is a sample, and its first column the true class. Of many classes only some are kept, by
    priority sampling: the likely ones, and a few others that each stand for the rest of their like.
    """

    codes: dict[str, np.ndarray]  # each model's log probabilities, in a byte that is finest near 0
    log_counts: np.ndarray  # how many classes each entry stands for

    @classmethod
    def of(cls, opinions: dict[str, np.ndarray], classes: np.ndarray) -> "ValidationOpinions":
        count = next(iter(opinions.values())).shape[1]
        kept = min(count, _KEPT_CLASSES)
        samples = min(len(classes), _KEPT_NUMBERS // kept)
        rows = np.linspace(0, len(classes) - 1, samples).astype(np.int64)
        mean = np.mean([opinion[rows] for opinion in opinions.values()], axis=0) + 1e-6
        priority = mean / (1 - np.random.default_rng(0).random((len(rows), count)))
        priority[np.arange(len(rows)), classes[rows]] = np.inf
        order = np.argsort(-priority, axis=1)
        columns = order[:, :kept]
        bar = np.take_along_axis(priority, order[:, kept : kept + 1], 1) if count > kept else 0
        counts = np.maximum(bar / np.take_along_axis(mean, columns, 1), 1)
        counts[:, 0] = 1

        def coded(opinion: np.ndarray) -> np.ndarray:
            logs = log_of(opinion[rows[:, None], columns])
            return np.rint(255 * np.sqrt(np.clip(logs / _LEAST_LOG, 0, 1))).astype(np.uint8)

        codes = {name: coded(opinion) for name, opinion in opinions.items()}
        return cls(codes, np.log(counts).astype(np.float16))

    def fit(self, voters: Sequence[str]) -> Pool:
        probabilities = np.exp(_LEAST_LOG * np.linspace(0, 1, 256, dtype=np.float32) ** 2)
        opinions = {name: probabilities[self.codes[name]] for name in voters}
        return fit_pool(opinions, np.zeros(len(self.log_counts), int), self.log_counts)

    def to_bytes(self) -> bytes:
        codes = np.stack(list(self.codes.values()))
        np.savez_compressed(file := io.BytesIO(), codes=codes, log_counts=self.log_counts)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes, names: Sequence[str]) -> "ValidationOpinions":
        arrays = np.load(io.BytesIO(content))
        return cls(dict(zip(names, arrays["codes"], strict=True)), arrays["log_counts"])
