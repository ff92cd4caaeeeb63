"""The Muon optimiser. Torch's own works in bfloat16, which most CPUs only emulate, slowly."""

from collections.abc import Iterable

import torch

_MOMENTUM = 0.9
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
_ADAM_STEP_SIZE = 0.2  # typical size of an AdamW update, so that one learning rate serves both


class Muon(torch.optim.Optimizer):
    """Nesterov momentum, with every singular value of each update pushed towards one."""

    def __init__(self, weights: Iterable[torch.Tensor], weight_decay: float):
        super().__init__(weights, {"lr": 0.0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for weight in group["params"]:
                momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
                momentum.mul_(_MOMENTUM).add_(weight.grad)
                update = _orthogonalise(weight.grad.add(momentum, alpha=_MOMENTUM).flatten(1))
                size = group["lr"] * _ADAM_STEP_SIZE * max(update.shape) ** 0.5
                weight.mul_(1 - group["lr"] * group["weight_decay"])
                weight.sub_(update.reshape(weight.shape), alpha=size)


def _orthogonalise(matrix: torch.Tensor) -> torch.Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalise(matrix.T).T
    a, b, c = _NEWTON_SCHULZ
    gram = matrix @ matrix.T
    # A tighter bound on the largest singular value than the matrix's own norm: it saves a step.
    bound = gram.norm() + 1e-20
    gram /= bound
    # Iterating on the small square Gram matrix takes half the work of iterating on the wide one.
    identity = torch.eye(len(gram), device=gram.device)
    product = identity
    for steps_left in reversed(range(4)):
        factor = torch.addmm(gram, gram, gram, beta=b, alpha=c).add_(identity, alpha=a)
        product = factor if product is identity else factor @ product
        if steps_left:
            gram = factor @ gram @ factor
    return product @ matrix / bound.sqrt()
