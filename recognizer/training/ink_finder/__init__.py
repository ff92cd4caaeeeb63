"""Train the network that finds ink in photos, on photos that are made up as it goes."""

import json
import shutil
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from recognizer.errors import InputError
from recognizer.ink.pictures import finder
from recognizer.stored import checksum
from recognizer.training.ink_finder.network import InkNetwork
from recognizer.training.ink_finder.pages import Hand, Shape
from recognizer.training.ink_finder.scenes import photographed
from recognizer.training.networks.descent import best_device, descend
from recognizer.training.networks.layers import exported
from recognizer.training.networks.recipe import NetworkRecipe, curve_point

RECIPE = NetworkRecipe("ink_finder", epochs=10, batch_size=24, learning_rate=0.006)
_PHOTOS_PER_EPOCH = 10_000
_SHAPES = ((64, 64), (80, 80), (96, 96), (96, 96), (96, 176), (128, 128), (176, 176))
_SLICE = 8
_BLANK = 0.1
_INK_WEIGHT = 1.5  # a gap in a stroke misleads more than a speck beside it


def train_ink_finder(
    data: Path,
    out: Path,
    seed: int,
    overwrite: bool,
    progress: Callable[[int, int], None],
    recipe: NetworkRecipe = RECIPE,
) -> None:
    """Write the network and its record into ``out``. After a stop, the same call resumes."""
    if (out / finder.FILE).exists() and not overwrite:
        raise InputError(f"{out} holds an ink finder. Add --overwrite, or choose another --out.")
    work = out.resolve().with_name(f"{out.resolve().name}.partial")
    work.mkdir(parents=True, exist_ok=True)
    hand, device = Hand.from_data(data), best_device()
    torch.manual_seed(seed)
    network = InkNetwork().to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    checks = _photos(hand, 128, (96, 96), np.random.default_rng([seed, 0]))

    def figures(features: torch.Tensor, ink: torch.Tensor) -> torch.Tensor:
        """The loss, and the overlap of the found ink with the true."""
        scores, ink = network(features.to(device)), ink.to(device)
        weight = torch.tensor(_INK_WEIGHT, device=device)
        loss = binary_cross_entropy_with_logits(scores, ink, pos_weight=weight)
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
    checkpoint = work / f"seed-{seed}.pt"
    curve, seconds = descend(network, recipe, steps, gradients, measure, checkpoint, progress)
    axes = {0: "photos", 1: "height", 2: "width"}
    graph = exported(network, checks[0][:2], {"features": axes, "scores": axes})
    (work / finder.FILE).write_bytes(content := graph.SerializeToString())
    record = {"recipe": repr(recipe), "seed": seed, "seconds": seconds, "curve": curve}
    (work / finder.RECORD).write_text(json.dumps({"sha256": checksum(content), **record}) + "\n")
    out.mkdir(exist_ok=True)
    for name in (finder.FILE, finder.RECORD):
        (work / name).replace(out / name)
    shutil.rmtree(work)


def _photos(
    hand: Hand, count: int, shape: Shape, random: np.random.Generator
) -> tuple[torch.Tensor, torch.Tensor]:
    pages = (hand.page(shape, random) * (random.random() > _BLANK) for _ in range(count))
    photos, inks = zip(*(photographed(page, random) for page in pages), strict=True)
    features = np.stack([finder.features_of(photo) for photo in photos])
    return torch.from_numpy(features), torch.from_numpy(np.stack(inks))
