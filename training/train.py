"""Trains the network that reads a codeword's cells, on cells that are drawn afresh, and saves it as ONNX."""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import cv2
import numpy as np
import torch
from cells import NO_NUMBER, Cells, Sample
from muon import Muon
from network import NO_UNITS, STEP, Finished, Network, Scores
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, smooth_l1_loss

from solekey.pictures.cells.network import SIDE, Look

# The last is the share of the steps over which the rate falls to 0.
BATCH, _RATE, _FALLING = 128, 3e-3, 0.7
# Drawing a cell takes about as long as learning from it, so each is learnt from this many times, well apart.
_USES, _POOL = 3, 1500
# Of each batch, so many are turned each wrong way.
_TURNED = 4


def batches(cells: Cells) -> Iterator[Sample]:
    """Each field holds a tensor, with a row for each cell."""
    pool: list[list[Tensor]] = []
    for step in count():
        if step % _USES == 0 or len(pool) < _POOL / 10:
            fields = zip(*(cells.sample() for _ in range(BATCH)))
            pool = [*pool[-_POOL:], [torch.from_numpy(np.array(field)) for field in fields]]
            yield Sample(*pool[-1])
        else:
            yield Sample(*random.choice(pool))


def losses(network: Network, batch: Sample) -> dict[str, Tensor]:
    turns = torch.tensor([1, 2, 3] * _TURNED + [0] * (BATCH - 3 * _TURNED))[torch.randperm(BATCH)]
    scores: Scores = network(torch.stack([tile.rot90(-int(its)) for tile, its in zip(batch.tile, turns)]))
    is_upright = turns == 0
    has_number, has_letter = is_upright & (batch.number != NO_NUMBER), is_upright & (batch.letter > 0)
    units = torch.where(has_number, batch.number % 10, NO_UNITS)
    # Weighted, so that the network is not taught that most cells are upright.
    evenly = 1 / turns.bincount()
    misses = (scores.number_box - batch.number_box)[has_number], (scores.letter_box - batch.letter_box)[has_letter]
    boxes = torch.cat(misses)
    return {
        "tens": cross_entropy(scores.tens[has_number], batch.number[has_number] // 10),
        "units": cross_entropy(scores.units[is_upright], units[is_upright]),
        "letter": cross_entropy(scores.letters[is_upright], batch.letter[is_upright]),
        "print": binary_cross_entropy_with_logits(scores.is_print[has_letter], batch.is_print[has_letter].float()),
        "turns": 0.15 * cross_entropy(scores.turns, turns, weight=evenly),
        "boxes": 0.7 * smooth_l1_loss(boxes / STEP, torch.zeros_like(boxes), beta=0.2),
    }


def train(network: Network, cells: Cells, steps: int) -> None:
    muon = Muon(each for each in network.parameters() if each.ndim > 1)
    adam = torch.optim.Adam(each for each in network.parameters() if each.ndim == 1)
    recent = defaultdict(list)
    for step, batch in zip(range(1, steps + 1), batches(cells)):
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


def save(network: Network, path: Path) -> None:
    example = torch.zeros((2, SIDE, SIDE), dtype=torch.uint8)
    names = {"input_names": ["tiles"], "output_names": list(Look._fields), "dynamic_axes": {"tiles": {0: "count"}}}
    # The newer exporter writes the paths of the source into the file.
    torch.onnx.export(Finished(network).eval(), (example,), path, opset_version=17, dynamo=False, **names)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, help="the folder that fonts.sh has filled")
    parser.add_argument("output", type=Path)
    parser.add_argument("--steps", type=int, default=20_000)
    options = parser.parse_args()
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(0)
    cv2.setNumThreads(1)
    network = Network()
    train(network, Cells(options.fonts), options.steps)
    save(network, options.output)


if __name__ == "__main__":
    main()
