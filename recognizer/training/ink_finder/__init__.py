"""Train the network that finds ink in photos, on photos that are made up as it goes."""

import json
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from recognizer.ink.pictures import finder
from recognizer.stored import checksum
from recognizer.training.ink_finder.chance import Shape
from recognizer.training.ink_finder.hand import Hand
from recognizer.training.ink_finder.network import InkNetwork
from recognizer.training.ink_finder.pages import Page, written_page
from recognizer.training.ink_finder.scenes import photographed
from recognizer.training.networks.descent import best_device, descend, mixed_precision
from recognizer.training.networks.layers import exported
from recognizer.training.networks.recipe import NetworkRecipe, curve_point
from recognizer.training.workspace import workspace

RECIPE = NetworkRecipe("ink_finder", epochs=28, batch_size=24, learning_rate=0.006)
_PHOTOS_PER_EPOCH = 10_000
_SHAPES = ((56, 72), (78, 60), (84, 84), (96, 128), (130, 100), (46, 170), (80, 200), (164, 180))
_SLICE = 6
_USUAL_PEN = 3  # pixels; a photo with a broader one has more ink, but should count no more
_INK_WEIGHT = 1.5  # a gap in a stroke misleads more than a speck beside it
_DOT_WEIGHT = 5  # a decimal point has few pixels, and changes the whole number


def train_ink_finder(
    data: Path,
    out: Path,
    seed: int,
    overwrite: bool,
    progress: Callable[[int, int], None],
    recipe: NetworkRecipe = RECIPE,
) -> None:
    """Write the network and its record into ``out``. After a stop, the same call resumes."""
    with workspace(out, [finder.FILE, finder.RECORD], overwrite) as space:
        checkpoint = space.work / f"seed-{seed}.pt"
        space.publish(_trained(Hand.from_data(data), recipe, seed, checkpoint, progress))


def _trained(
    hand: Hand,
    recipe: NetworkRecipe,
    seed: int,
    checkpoint: Path,
    progress: Callable[[int, int], None],
) -> dict[str, bytes]:
    device = best_device()
    torch.manual_seed(seed)
    network = InkNetwork().to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    checks = _photos(hand, 128, (96, 96), np.random.default_rng([seed, 0]))

    def figures(features: torch.Tensor, ink: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
        """The loss, and the overlap of the found ink with the true."""
        with mixed_precision():
            scores, ink = network(features.to(device)).float(), ink.to(device)
        ink_weight = torch.tensor(_INK_WEIGHT, device=device)
        loss = binary_cross_entropy_with_logits(
            scores, ink, weights.to(device), pos_weight=ink_weight
        )
        found, true = scores > 0, ink > 0.5
        return torch.stack([loss, (found & true).sum() / (found | true).sum().clamp(1)])

    def gradients(done: int) -> Iterator[torch.Tensor]:
        for step in count(done + 1):
            random = np.random.default_rng([seed, step])
            for _ in range(max(recipe.batch_size // _SLICE, 1)):
                shape = _SHAPES[random.integers(len(_SHAPES))]
                latest = figures(*_photos(hand, _SLICE, shape, random))
                latest[0].backward()
            yield latest.detach()

    def measure(step: int, latest: torch.Tensor) -> dict[str, float]:
        epoch = step * recipe.batch_size / _PHOTOS_PER_EPOCH
        return curve_point(epoch, *latest.tolist(), *figures(*checks).tolist())

    steps = max(round(recipe.epochs * _PHOTOS_PER_EPOCH / recipe.batch_size), 2)
    curve, seconds = descend(network, recipe, steps, gradients, measure, checkpoint, progress)
    axes = {
        "features": {0: "photos", 2: "height", 3: "width"},
        "scores": {0: "photos", 1: "height", 2: "width"},
    }
    graph = exported(network, checks[0][:2], axes).SerializeToString()
    record = {"recipe": repr(recipe), "seed": seed, "seconds": seconds, "curve": curve}
    text = json.dumps({"sha256": checksum(graph), **record}) + "\n"
    return {finder.FILE: graph, finder.RECORD: text.encode()}


def _photos(
    hand: Hand, count: int, shape: Shape, random: np.random.Generator
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """Return the photos' features, their ink, and how much each pixel should count."""
    pages = [written_page(hand, shape, random) for _ in range(count)]
    photos, inks = zip(*(photographed(page, random) for page in pages), strict=True)
    features = np.stack([finder.features_of(photo) for photo in photos])
    weights = np.stack([_weights(page) for page in pages])
    return torch.from_numpy(features), torch.from_numpy(np.stack(inks)), torch.from_numpy(weights)


def _weights(page: Page) -> np.ndarray:
    usual = min(_USUAL_PEN / page.pen, 1) ** 0.5
    weights = np.full_like(page.ink, usual)
    for dot in page.dots:
        at = (int(dot.real), int(dot.imag))
        cv2.circle(weights, at, int(page.pen) + 2, _DOT_WEIGHT * usual, -1)
    return weights
