"""The cell reader's layers. Its classes and its input are fixed in `pictures/cells/network.py`."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from solekey.pictures.cells.network import BORDER, LETTERS, SIDE
from solekey.pictures.cells.tiles import TILE

# Each of the last layers' 8 × 8 places is this many pixels of a tile wide.
STEP = (TILE - 2 * BORDER) / (SIDE // 8)
# The class of the units, for a cell with no number.
NO_UNITS = 10
_WIDTH = 80


class Scores(NamedTuple):
    """Logits, but for the boxes."""

    tens: Tensor
    units: Tensor
    letters: Tensor
    is_print: Tensor
    turns: Tensor
    number_box: Tensor
    letter_box: Tensor


def _layer(before: int, after: int, stride: int = 1, size: int = 3, dilation: int = 1) -> nn.Module:
    convolution = nn.Conv2d(before, after, size, stride, dilation * (size // 2), dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class _Finder(nn.Module):
    """Attends to one thing in a cell, and gives its box and its features."""

    def __init__(self, outputs: int) -> None:
        super().__init__()
        self.attention = nn.Linear(_WIDTH, 1)
        self.head = nn.Sequential(nn.Linear(2 * _WIDTH + 2, 192), nn.ReLU(), nn.Linear(192, outputs + 4))
        middles = BORDER + STEP * (torch.arange(SIDE // 8) + 0.5)
        self.places = nn.Buffer(torch.cartesian_prod(middles, middles).flip(1))

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        weights = self.attention(features).softmax(dim=1)
        middle = (weights * self.places).sum(dim=1)
        seen = (weights * features).sum(dim=1), features.mean(dim=1), (middle - TILE / 2) / STEP
        outputs = self.head(torch.cat(seen, dim=1))
        return outputs[:, 4:], middle.repeat(1, 2) + STEP * outputs[:, :4]


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.strokes = nn.Sequential(_layer(1, 16, 2, 5), _layer(16, 32, 2), _layer(32, 32))
        self.detail = _layer(32, 32)
        self.halved = _layer(32, _WIDTH, 2)
        # The dilated one sees far enough for the largest letter.
        self.shapes = nn.ModuleList(_layer(_WIDTH, _WIDTH, dilation=dilation) for dilation in (1, 2, 1))
        self.number = _Finder(10 + 11 + 4)
        self.letter = _Finder(len(LETTERS) + 1 + 4)

    def forward(self, tiles: Tensor) -> Scores:
        # The root brings a pale number nearer to a black letter.
        features = self.strokes((tiles[:, None].float() / 255 + 0.05).sqrt() - 0.35)
        features = self.halved(features + self.detail(features))
        for layer in self.shapes:
            features = features + layer(features)
        features = features.flatten(2).transpose(1, 2)
        number, number_box = self.number(features)
        letter, letter_box = self.letter(features)
        turns = number[:, -4:] + letter[:, -4:]
        return Scores(number[:, :10], number[:, 10:21], letter[:, :-5], letter[:, -5], turns, number_box, letter_box)


class Finished(nn.Module):
    """With the outputs that `Look` names."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, tiles: Tensor) -> tuple[Tensor, ...]:
        scores = self.network(tiles)
        numbers = scores.tens.softmax(dim=1)[:, :, None] * scores.units.softmax(dim=1)[:, None, :NO_UNITS]
        chances = numbers.flatten(1), scores.letters.softmax(dim=1), scores.is_print, scores.turns.softmax(dim=1)
        return *chances, scores.number_box, scores.letter_box
