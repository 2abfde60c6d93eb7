"""Trains the network that reads a codeword's cells, on cells that are drawn afresh, and saves it as ONNX."""

import random
from collections.abc import Iterator
from itertools import count

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, smooth_l1_loss

from solekey.pictures.cells.network import SIDE, Look
from training.cells.network import NO_UNITS, STEP, Finished, Network, Scores
from training.cells.samples import NO_NUMBER, Cells, Sample
from training.loop import export, options, train

BATCH = 128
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


if __name__ == "__main__":
    chosen, network = options(), Network()
    train(network, batches(Cells(chosen.fonts)), losses, chosen.steps)
    example = torch.zeros((2, SIDE, SIDE), dtype=torch.uint8)
    export(Finished(network), example, chosen.output, "tiles", {0: "count"}, Look._fields)
