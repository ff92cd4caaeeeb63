"""One of the app's own networks, with the two methods of a scikit-learn classifier."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

from recognizer.ink.strokes import raster
from recognizer.training.networks.loop import train_network
from recognizer.training.networks.recipe import Feed, NetworkRecipe

_BATCH = 128


@dataclass
class NetworkClassifier:
    recipe: NetworkRecipe
    seed: int
    progress: Callable[[int, int], None]

    def fit(self, pixels: np.ndarray, classes: np.ndarray) -> None:
        maps = _as_maps(pixels)
        # No learning curve is shown, so the loop gets a token validation set.
        feed = Feed(
            lambda rows, _: maps[rows], classes, np.arange(len(maps)), maps[:2], classes[:2]
        )
        with TemporaryDirectory() as folder:
            checkpoint = Path(folder, "checkpoint")
            self._network, _, _ = train_network(
                self.recipe, feed, self.seed, checkpoint, self.progress
            )

    @torch.no_grad()
    def predict_proba(self, pixels: np.ndarray) -> np.ndarray:
        batches = torch.from_numpy(_as_maps(pixels)).split(_BATCH)
        return torch.cat([self._network(batch)[0] for batch in batches]).softmax(dim=1).numpy()


def _as_maps(pixels: np.ndarray) -> np.ndarray:
    return pixels.reshape(-1, raster.SIDE, raster.SIDE, 1)
