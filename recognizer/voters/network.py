"""What the torch voters share."""

from dataclasses import dataclass

import numpy as np

from recognizer.datasets.corpus import Corpus, digest_of
from recognizer.training.networks.recipe import NetworkRecipe
from recognizer.training.voter import Assignment, Fitted, Voter


@dataclass(frozen=True)
class NetworkVoter(Voter):
    needs_torch = True

    recipe: NetworkRecipe

    def fit(self, assignment: Assignment) -> Fitted:
        import torch

        from recognizer.training.networks.feeds import feed_of
        from recognizer.training.networks.loop import train_network

        feed = feed_of(assignment.corpus, self.view, self.recipe.distortion)
        network, curve, seconds = train_network(
            self.recipe, feed, assignment.seed, assignment.checkpoint, assignment.progress
        )
        graph = network.to_onnx(torch.from_numpy(feed.validation_inputs[:2]))
        return Fitted(graph.SerializeToString(), seconds, len(assignment.corpus["train"]), curve)

    def data_digest(self, corpus: Corpus) -> str:
        """Networks also learn from mirror images, and from images that are none of the labels."""
        are_images = isinstance(corpus["train"].samples, np.ndarray)
        foreign = [np.asarray(corpus.foreign())] if corpus.foreign and are_images else []
        return f"{super().data_digest(corpus)}-{digest_of(np.array(corpus.flips), *foreign)}"
