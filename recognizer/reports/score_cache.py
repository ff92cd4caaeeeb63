"""Slow models' scores, kept in their folder so that adding a model need not run them again."""

import io
import time
from contextlib import suppress
from pathlib import Path
from weakref import WeakKeyDictionary
from zipfile import BadZipFile

import numpy as np

from recognizer.features import Features
from recognizer.stored import checksum, write_atomically
from recognizer.voting.model import Model

SCORE_CACHE = "score_cache.npz"
_WORTH_KEEPING = 5e-6  # CPU seconds per score, so that a megabyte saves at least a second


class ScoreCache:
    """Scores by the checksums of a model and of a batch's features. It may be deleted at will."""

    def __init__(self, folder: Path) -> None:
        self._earlier: dict[str, np.ndarray] = {}
        self._used: dict[str, np.ndarray] = {}
        self._checksums: WeakKeyDictionary[Features, dict[str, str]] = WeakKeyDictionary()
        with suppress(OSError, ValueError, EOFError, BadZipFile):
            self._earlier = dict(np.load(io.BytesIO((folder / SCORE_CACHE).read_bytes())))

    def around(self, model: Model) -> Model:
        """Return a model that answers the same, from this cache where it can."""
        return _CachedModel(model, self)

    def save(self, folder: Path) -> None:
        """Keep only what was used, so that a replaced model or other data leaves nothing behind."""
        if self._used:
            np.savez(archive := io.BytesIO(), **self._used)  # type: ignore[arg-type]
            write_atomically(folder / SCORE_CACHE, archive.getvalue())

    def scores(self, model: Model, model_checksum: str, features: Features) -> np.ndarray:
        known = self._checksums.setdefault(features, {})
        if model.view not in known:
            known[model.view] = checksum(features[model.view].tobytes())
        key = f"{model_checksum[:16]}-{known[model.view][:16]}"
        if key in self._earlier:
            return self._used.setdefault(key, self._earlier[key])
        started = time.thread_time()
        scores = model.scores(features)
        if time.thread_time() - started >= _WORTH_KEEPING * scores.size:
            self._used[key] = scores
        return scores


class _CachedModel(Model):
    def __init__(self, model: Model, cache: ScoreCache) -> None:
        super().__init__(model.graph, model.name, model.title, model.view, model.temperature)
        self._model, self._cache, self._checksum = model, cache, checksum(model.graph)

    def scores(self, features: Features) -> np.ndarray:
        if len(features) == 1:  # a report times single answers
            return super().scores(features)
        return self._cache.scores(self._model, self._checksum, features)
