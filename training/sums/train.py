"""Trains the network that finds sums, on pages that are drawn afresh, and saves it as ONNX."""

import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import avg_pool2d, binary_cross_entropy_with_logits, cross_entropy, max_pool2d, smooth_l1_loss

from solekey.pictures.sums.network import STEP, Sight
from training.loop import export, options, train
from training.sums.network import Finished, Network
from training.sums.samples import Sample, sample
from training.sums.styles import Stock

# Widths and heights, to suit a grid, an equation and a long division.
_SIZES = [(320, 256), (320, 256), (480, 160), (256, 320)]
_BATCH = 8
# Drawing a page takes half as long as learning from it, so each is learnt from this many times, well apart.
_USES, _POOL = 2, 3000


def batches(fonts: Path) -> Iterator[list[Sample]]:
    stock = Stock(fonts)
    pools: dict[tuple[int, int], list[Sample]] = {size: [] for size in _SIZES}
    while True:
        size = random.choice(_SIZES)
        fresh = [sample(stock, size) for _ in range(_BATCH // _USES)]
        pools[size] = [*pools[size][-_POOL:], *fresh]
        yield fresh + random.choices(pools[size], k=_BATCH - len(fresh))


def losses(network: Network, batch: list[Sample]) -> dict[str, Tensor]:
    inks, maps, names, places, boxes = zip(*batch)
    ink = torch.from_numpy(np.array(inks, np.float32))[:, None]
    logits, features = network(ink)
    logits, truth = logits.float(), torch.from_numpy(np.array(maps)) / 255
    pictures = torch.from_numpy(np.repeat(np.arange(len(batch)), list(map(len, names))))
    names, places, boxes = (torch.from_numpy(np.concatenate(each)) for each in (names, places, boxes))
    count = max(len(names), 1)

    # Whether a letter is in a sum or in prose is for the maps to say.
    is_middle, weights = torch.zeros_like(logits[:, 3]), (truth[:, 2] == 0).float()
    last = torch.tensor(logits.shape[:1:-1]) - 1

    def place_of(shift: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        columns, rows = (places[:, :2] / STEP + shift).long().clamp(min=0).minimum(last).unbind(dim=1)
        return pictures, rows, columns

    def leeway(share: float, least: float) -> Tensor:
        """In places, across and down. A wide mark has more across."""
        across = (share * (boxes[:, 2] - boxes[:, 0]) / STEP).clamp(min=least)
        return torch.stack([across, torch.full_like(across, least)], dim=1)

    # A middle may lie between places, and then it is no fault to name either.
    for shift in torch.cartesian_prod(torch.tensor([-1, 0, 1]), torch.tensor([-1, 1])):
        weights[place_of(shift * leeway(0.12, 0.45))] = 0
    is_middle[place_of(0)] = weights[place_of(0)] = 1
    middles = binary_cross_entropy_with_logits(logits[:, 3], is_middle, weights * (1 + is_middle), reduction="sum")
    # Where a map ends on bare paper matters little.
    near_ink = 0.3 + 2 * (avg_pool2d(max_pool2d(ink, STEP), 3, 1, 1) > 0.4)
    areas = binary_cross_entropy_with_logits(logits[:, :3], truth, near_ink, reduction="none").mean(dim=(0, 2, 3))

    # Any place that may be taken for its middle should give the same mark.
    shifts = (torch.rand(len(names), 2) * 2 - 1) * leeway(random.choice([0.1, 0.1, 0.35]), 0.55)
    seen_names, seen_places, seen_boxes = network.marks(features, *place_of(shifts))
    misses = [
        (seen_places[:, :2] - places[:, :2]) / STEP,
        3 * (seen_places[:, 2:3] / places[:, 2:3]).log(),
        (seen_boxes - boxes) / STEP / 3,
    ]
    miss = torch.cat(misses, dim=1)
    # Print of a few pixels cannot be read, and is only to be found.
    legibility = ((places[:, 2] - 5) / 8).clamp(0.05, 1)
    return {
        "sums": 8 * areas[0],
        "rules": 15 * areas[1],
        "prose": 2.5 * areas[2],
        "middles": 0.6 * middles / (count + 20),
        "names": (legibility * cross_entropy(seen_names, names, reduction="none")).sum() / count,
        "places": 0.35 * smooth_l1_loss(miss, torch.zeros_like(miss), beta=0.1, reduction="sum") / count,
    }


def save(network: Network, path: Path) -> None:
    export(Finished(network), torch.rand(1, 1, 64, 96), path, "ink", {2: "height", 3: "width"}, Sight._fields)


if __name__ == "__main__":
    chosen, network = options(), Network()
    train(network, batches(chosen.fonts), losses, chosen.steps)
    save(network, chosen.output)
