"""Which parts of the ink drove an answer."""

from collections.abc import Iterable

import numpy as np

from recognizer.features import STROKE_VIEW, Features
from recognizer.voting.pooling import log_of
from recognizer.voting.recognizer import Recognizer

_SPOTS = 8  # across and down


def evidence(
    recognizer: Recognizer, features: Features, voters: Iterable[str] | None = None
) -> np.ndarray:
    """Erase each spot of the first sample in turn, and map how much the answer weakens: 0 to 1.

    Only pixels can be erased, so the models that read strokes are left out.
    """
    [answer, *_] = recognizer.predict_features(features, voters)
    maps = features.maps[0]
    side = len(maps)
    distance = np.arange(side) - (np.arange(_SPOTS)[:, None] + 0.5) * side / _SPOTS
    profile = np.exp(-((distance / (1.2 * side / _SPOTS)) ** 4), dtype=np.float32)
    spots = np.einsum("ay,bx->abyx", profile, profile).reshape(-1, side, side)
    spots = spots[(spots * maps[..., 0]).sum(axis=(1, 2)) > 0.5]

    erased = np.concatenate([maps[None], maps * (1 - spots[..., None])])
    on_pixels = [name for name in answer.weights if recognizer.models[name].view != STROKE_VIEW]
    answers = recognizer.predict_features(Features(erased, recognizer.framing), on_pixels or None)
    support = np.array([each.probabilities for each in answers])
    label = answer.probabilities.argmax()
    log_odds = log_of(support[:, label]) - log_of(np.delete(support, label, axis=1).sum(axis=1))
    loss = np.tensordot(np.maximum(log_odds[0] - log_odds[1:], 0), spots, 1) / (
        spots.sum(axis=0) + 1e-3
    )
    return loss / max(float((loss * (maps[..., 0] > 0.2)).max()), 1e-6)
