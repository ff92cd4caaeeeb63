"""Train a classifying network: seeded, and on a GPU if there is one."""

from collections.abc import Callable, Iterator
from itertools import count, islice
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from recognizer.training.networks.catalog import ARCHITECTURES
from recognizer.training.networks.descent import best_device, descend, mixed_precision
from recognizer.training.networks.layers import Network
from recognizer.training.networks.recipe import Curve, Feed, NetworkRecipe, curve_point

_SLICE = 128  # samples per pass: a whole batch falls out of the CPU's cache


def train_network(
    recipe: NetworkRecipe,
    feed: Feed,
    seed: int,
    checkpoint: Path,
    progress: Callable[[int, int], None],
) -> tuple[Network, Curve, float]:
    """Return the trained network, its learning curve and the seconds that it took in all."""
    device = best_device()
    torch.manual_seed(seed)
    counts = np.bincount(feed.classes[feed.epoch])
    network = ARCHITECTURES[recipe.architecture](len(counts))
    network.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    # The loss is told how common each class is, so the network itself learns no such bias.
    log_prior = torch.tensor(np.log(np.maximum(counts, 1) / counts.max()), dtype=torch.float32)
    log_prior = log_prior.to(device)

    def gradients(done: int) -> Iterator[torch.Tensor]:
        batches = islice(_batches(feed.epoch, recipe.batch_size, seed), done, None)
        for step, batch in enumerate(batches, start=done + 1):
            random = np.random.default_rng([seed, step])
            loss_and_accuracy = torch.zeros(2, device=device)
            slices = _slices(batch, feed.lengths)
            for indices in slices:
                classes = torch.from_numpy(feed.classes[indices]).to(device)
                inputs = torch.from_numpy(feed.inputs(indices, random)).to(device)
                with mixed_precision():
                    scores = network(inputs)[0].float()
                smoothing = recipe.label_smoothing
                cross_entropy(scores + log_prior, classes, label_smoothing=smoothing).backward()
                loss_and_accuracy += _figures(scores.detach(), classes) / len(slices)
            yield loss_and_accuracy

    def measure(step: int, figures: torch.Tensor) -> dict[str, float]:
        slices = torch.from_numpy(feed.validation_inputs).split(_SLICE)
        scores = torch.cat([network(inputs.to(device))[0] for inputs in slices])
        validation = _figures(scores, torch.from_numpy(feed.validation_classes).to(device))
        epoch = step * recipe.batch_size / len(feed.epoch)
        return curve_point(epoch, *figures.tolist(), *validation.tolist())

    steps = max(round(recipe.epochs * len(feed.epoch) / recipe.batch_size), 2)
    return network, *descend(network, recipe, steps, gradients, measure, checkpoint, progress)


def _batches(epoch: np.ndarray, size: int, seed: int) -> Iterator[np.ndarray]:
    for number in count():
        shuffled = np.random.default_rng([seed, 0, number]).permutation(epoch)
        yield from np.array_split(shuffled, max(len(shuffled) // size, 1))


def _slices(batch: np.ndarray, lengths: np.ndarray | None) -> list[np.ndarray]:
    if lengths is None:
        return np.array_split(batch, max(len(batch) // _SLICE, 1))
    # Small groups of like length need little padding.
    return np.array_split(batch[np.argsort(lengths[batch])], max(2 * len(batch) // _SLICE, 1))


def _figures(scores: torch.Tensor, classes: torch.Tensor) -> torch.Tensor:
    accuracy = (scores.argmax(dim=1) == classes).float().mean()
    return torch.stack([cross_entropy(scores, classes), accuracy])
