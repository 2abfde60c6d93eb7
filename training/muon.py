"""Muon (Jordan and others, 2024), which here learns in fewer steps than Adam. PyTorch's takes no convolutions."""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM, _DECAY = 0.93, 0.04
# The published coefficients of its Newton-Schulz iteration.
_A, _B, _C = 3.4445, -4.775, 2.0315


class Muon:
    def __init__(self, weights: Iterable[Tensor]) -> None:
        self._momenta = [(weight, torch.zeros_like(weight)) for weight in weights]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in self._momenta:
            momentum.lerp_(weight.grad, 1 - _MOMENTUM)
            direction = _orthogonal(weight.grad.lerp(momentum, _MOMENTUM).flatten(1))
            # Scaled to the size of Adam's step, so that the two can share a rate.
            size = 0.2 * max(direction.shape) ** 0.5
            weight -= rate * (size * direction.view_as(weight) + _DECAY * weight)


def _orthogonal(matrix: Tensor) -> Tensor:
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = _A * matrix + (_B * gram + _C * gram @ gram) @ matrix
    return matrix
