"""One trained model, served by ONNX Runtime."""

import numpy as np

from recognizer.features import Features
from recognizer.runtime import session_of


class Model:
    """Gives a score per label. One more column, if there is one, scores "none of these"."""

    def __init__(self, graph: bytes, name: str, title: str, view: str, temperature: float = 1.0):
        self.name, self.title, self.view, self.temperature = name, title, view, temperature
        self._session = session_of(graph)

    def scores(self, features: Features) -> np.ndarray:
        """Return uncalibrated log probabilities, up to a constant per sample."""
        return self._run("scores", features)

    def embedding(self, features: Features) -> np.ndarray:
        """Return the last hidden layer. Only the networks have one."""
        return self._run("embedding", features)

    def _run(self, output: str, features: Features) -> np.ndarray:
        return self._session.run([output], {"features": features[self.view]})[0]
