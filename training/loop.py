"""The command line and the loop of training, which the two networks share."""

import argparse
import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from training.muon import Muon

Network, Batch = TypeVar("Network", bound=nn.Module), TypeVar("Batch")

# The last is the share of the steps over which the rate falls to 0.
_RATE, _FALLING = 2.5e-3, 0.7


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Trains a network on drawings that are made afresh, and saves it as ONNX."
    )
    parser.add_argument("fonts", type=Path, help="the folder that fonts.sh has filled")
    parser.add_argument("output", type=Path)
    parser.add_argument("--steps", type=int, default=20_000)
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(0)
    cv2.setNumThreads(1)
    return parser.parse_args()


def train(
    network: Network, batches: Iterator[Batch], losses: Callable[[Network, Batch], dict[str, Tensor]], steps: int
) -> None:
    muon = Muon(each for each in network.parameters() if each.ndim > 1)
    adam = torch.optim.Adam(each for each in network.parameters() if each.ndim == 1)
    recent = defaultdict(list)
    for step, batch in zip(range(1, steps + 1), batches):
        parts = losses(network, batch)
        network.zero_grad()
        sum(parts.values()).backward()
        rate = adam.param_groups[0]["lr"] = _RATE * min(step / 50, 1, (1 - step / steps) / _FALLING)
        muon.step(rate)
        adam.step()
        for name, loss in parts.items():
            recent[name].append(loss.item())
        if step % 250 == 0:
            print(step, *(f"{name} {np.mean(values):.3f}" for name, values in recent.items()), flush=True)
            recent.clear()


def export(
    network: nn.Module, example: Tensor, path: Path, name: str, axes: dict[int, str], outputs: tuple[str, ...]
) -> None:
    """`name` is that of the input, and `axes` names those of its sides that may be of any length."""
    names = {"input_names": [name], "output_names": list(outputs), "dynamic_axes": {name: axes}}
    # The newer exporter writes the paths of the source into the file.
    torch.onnx.export(network.eval(), (example,), path, opset_version=17, dynamo=False, **names)
