"""Gradient descent for any network: its schedule, its optimisers, and resuming after a stop."""

import io
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import torch
from torch import nn

from recognizer.training.networks.muon import Muon
from recognizer.training.networks.recipe import Curve, NetworkRecipe

_CURVE_POINTS = 40
_SECONDS_BETWEEN_SAVES = 60
_WARM_UP_STEPS = 50
_DECAY_SHARE = 0.6


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def mixed_precision() -> torch.autocast:
    """Run a forward pass in bfloat16 on a CPU that has it built in, at up to twice the speed."""
    has_it = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast("cpu", torch.bfloat16, enabled=has_it)


def descend(
    network: nn.Module,
    recipe: NetworkRecipe,
    steps: int,
    gradients: Callable[[int], Iterator[torch.Tensor]],
    measure: Callable[[int, torch.Tensor], dict[str, float]],
    checkpoint: Path,
    progress: Callable[[int, int], None],
) -> tuple[Curve, float]:
    """Return the learning curve and the seconds that training took in all.

    ``gradients``, given the steps already done, leaves each further step's gradients in the network
    and yields its figures. ``measure`` turns a step and those figures into a point of the curve.
    """
    optimisers = _optimisers(network, recipe.weight_decay)
    parts: list[nn.Module | torch.optim.Optimizer] = [network, *optimisers]
    done, seconds, curve = 0, 0.0, []
    if checkpoint.exists():
        states, done, seconds, curve = torch.load(checkpoint, map_location=best_device())
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)

    started, saved = time.monotonic() - seconds, time.monotonic()
    for step, figures in zip(range(done + 1, steps + 1), gradients(done), strict=False):
        pace = min(step / _WARM_UP_STEPS, 1, (steps - step + 1) / (_DECAY_SHARE * steps))
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = recipe.learning_rate * pace
            optimiser.step()
            optimiser.zero_grad()

        if step * _CURVE_POINTS // steps > (step - 1) * _CURVE_POINTS // steps:
            network.eval()
            with torch.no_grad():
                curve.append(measure(step, figures))
            network.train()
        seconds = time.monotonic() - started
        if step == steps or time.monotonic() - saved > _SECONDS_BETWEEN_SAVES:
            unfinished = checkpoint.with_suffix(".tmp")
            # Given a path, torch would report a full disk as a RuntimeError that does not say so.
            state = io.BytesIO()
            torch.save(([part.state_dict() for part in parts], step, seconds, curve), state)
            unfinished.write_bytes(state.getbuffer())
            unfinished.replace(checkpoint)
            saved = time.monotonic()
        progress(step, steps)
    network.cpu().eval()
    return curve, seconds


def _optimisers(network: nn.Module, weight_decay: float) -> list[torch.optim.Optimizer]:
    """Muon for the body's full matrices; AdamW for the head, depthwise filters and scales."""
    body = network.get_submodule("body")
    matrices = {w: None for w in body.parameters() if w.ndim > 1 and w.shape[1] > 1}
    others = [weight for weight in network.parameters() if weight not in matrices]
    return [
        Muon(matrices, weight_decay),
        torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0.01),
    ]
