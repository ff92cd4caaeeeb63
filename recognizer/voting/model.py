"""One trained model, served by ONNX Runtime."""

from typing import Any

import numpy as np

from recognizer.features import STROKE_VIEW, Features
from recognizer.runtime import session_of

_ALIKE = 8  # drawings of like length that are padded together


class Model:
    """Gives a score per label. One more column, if there is one, scores "none of these"."""

    def __init__(self, graph: bytes, name: str, title: str, view: str, temperature: float = 1.0):
        self.name, self.title, self.view, self.temperature = name, title, view, temperature
        self.graph = graph
        self._session = session_of(graph)

    def __getstate__(self) -> dict[str, Any]:
        """A session cannot be pickled, so a copy opens its own."""
        return {key: value for key, value in vars(self).items() if key != "_session"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if "graph" in state:
            self._session = session_of(self.graph)

    def scores(self, features: Features) -> np.ndarray:
        """Return uncalibrated log probabilities, up to a constant per sample."""
        return self._run("scores", features)

    def embedding(self, features: Features) -> np.ndarray:
        """Return the last hidden layer. Only the networks have one."""
        return self._run("embedding", features)

    def _run(self, output: str, features: Features) -> np.ndarray:
        def run(inputs: np.ndarray) -> np.ndarray:
            return self._session.run([output], {"features": inputs})[0]

        inputs = features[self.view]
        if self.view != STROKE_VIEW or len(inputs) <= _ALIKE:
            return run(inputs)
        # Padding a whole batch to its longest drawing would more than double the work.
        assert features.strokes is not None
        lengths = features.strokes.lengths
        order = np.argsort(lengths)
        groups = np.array_split(order, len(order) // _ALIKE)
        outputs = [run(inputs[rows, : lengths[rows[-1]]]) for rows in groups]
        return np.concatenate(outputs)[np.argsort(order)]
