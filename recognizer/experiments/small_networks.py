"""The two networks of the `dense` experiment, and the plain way in which both are trained."""

from collections.abc import Callable
from typing import Any

import torch
from torch import nn
from torch.nn.functional import cross_entropy

from recognizer.experiments.runner import Labelled
from recognizer.training.networks.recipe import curve_point

_CHECKED = 6_000  # training images scored after each epoch


def dense_network(width: int = 10) -> nn.Module:
    return nn.Sequential(
        nn.Flatten(),
        *(nn.Linear(784, width), nn.ReLU()),
        *(nn.Linear(width, 30), nn.ReLU()),
        *(nn.Linear(30, 10), nn.ReLU()),
        nn.Linear(10, 10),
    )


def convolutional_network() -> nn.Module:
    return nn.Sequential(
        *(nn.Conv2d(1, 8, 5, stride=2, padding=2), nn.ReLU()),
        *(nn.Conv2d(8, 16, 3, stride=2, padding=1), nn.ReLU()),
        *(nn.Conv2d(16, 23, 3, stride=2, padding=1), nn.ReLU()),
        nn.Flatten(),
        nn.Linear(23 * 4 * 4, 10),
    )


def trained(
    build: Callable[[], nn.Module],
    seed: int,
    train: Labelled,
    validation: Labelled,
    test: Labelled,
    epochs: int,
    rate: float,
    batch: int,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> dict[str, Any]:
    # Torch's global generator would be shared with the other jobs on a Dask worker.
    random = torch.Generator().manual_seed(seed)
    network = build()
    for weights in network.parameters():
        if weights.ndim > 1:
            nn.init.xavier_uniform_(weights, generator=random)
        else:
            nn.init.zeros_(weights)
    optimiser = torch.optim.Adam(network.parameters(), rate, fused=True)
    images, classes = _tensors(train)
    checks = [(images[:_CHECKED], classes[:_CHECKED]), _tensors(validation)]
    curve = []
    for epoch in range(1, epochs + 1):
        for rows in torch.randperm(len(classes), generator=random).split(batch):
            optimiser.zero_grad()
            cross_entropy(network(images[rows]), classes[rows]).backward()
            optimiser.step()
        figures = [figure for check in checks for figure in _loss_and_accuracy(network, *check)]
        curve.append(curve_point(epoch, *figures))
        progress(epoch, epochs)
    return {
        "parameters": sum(weights.numel() for weights in network.parameters()),
        "accuracy": _loss_and_accuracy(network, *_tensors(test))[1],
        "curve": curve,
    }


def _tensors(labelled: Labelled) -> tuple[torch.Tensor, torch.Tensor]:
    # Copies, since joblib hands its workers read-only arrays.
    return torch.tensor(labelled[0][:, None]), torch.tensor(labelled[1])


@torch.no_grad()
def _loss_and_accuracy(
    network: nn.Module, images: torch.Tensor, classes: torch.Tensor
) -> tuple[float, float]:
    scores = torch.cat([network(part) for part in images.split(500)])
    right = scores.argmax(1) == classes
    return cross_entropy(scores, classes).item(), right.float().mean().item()
