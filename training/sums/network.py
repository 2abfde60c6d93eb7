"""The layers of the network that finds sums: a U-Net with a head for each mark's middle, as in CenterNet."""

import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate, max_pool2d, pad, pixel_unshuffle

from solekey.pictures.sums.network import MARKS, STEP

# A mark is named from so many places on each side of its middle, and from what the coarser layers say there.
_REACH = 2
_FINE, _MIDDLE, _COARSE = 32, 64, 96
# The chance from which a peak is reported, so that a doubtful mark is not lost.
_FAINTEST = 0.05


def _layer(before: int, after: int, size: int = 3, dilation: int = 1) -> nn.Module:
    convolution = nn.Conv2d(before, after, size, 1, dilation * (size // 2), dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class _Level(nn.Module):
    """Halves the size of its input, and then adds the output of each of its layers to it."""

    def __init__(self, before: int, after: int, dilations: tuple[int, ...]) -> None:
        super().__init__()
        self.halved = nn.Sequential(nn.Conv2d(before, after, 2, 2, bias=False), nn.BatchNorm2d(after), nn.ReLU())
        self.layers = nn.ModuleList(_layer(after, after, dilation=dilation) for dilation in dilations)

    def forward(self, features: Tensor) -> Tensor:
        features = self.halved(features)
        for layer in self.layers:
            features = features + layer(features)
        return features


class _Rise(nn.Module):
    """Brings what a coarser level has seen to a finer one."""

    def __init__(self, coarse: int, fine: int) -> None:
        super().__init__()
        self.narrowed, self.layer = _layer(coarse, fine, 1), _layer(fine, fine)

    def forward(self, coarse: Tensor, fine: Tensor) -> Tensor:
        both = fine + interpolate(self.narrowed(coarse), scale_factor=2)
        return both + self.layer(both)


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.strokes, self.detail = _layer(STEP * STEP, _FINE), _layer(_FINE, _FINE)
        self.down = nn.ModuleList(
            [_Level(_FINE, _MIDDLE, (1, 1, 1)), _Level(_MIDDLE, _COARSE, (1, 1)), _Level(_COARSE, _MIDDLE, (1, 2, 1))]
        )
        self.up = nn.ModuleList([_Rise(_MIDDLE, _COARSE), _Rise(_COARSE, _MIDDLE), _Rise(_MIDDLE, _FINE)])
        self.maps = nn.Conv2d(_FINE, 4, 1)
        nn.init.constant_(self.maps.bias, -3)
        width = (2 * _REACH + 1) ** 2 * _FINE + _FINE + _MIDDLE + _COARSE
        hidden = [nn.Linear(width, 160), nn.LayerNorm(160), nn.ReLU(), nn.Linear(160, 160), nn.ReLU()]
        self.head = nn.Sequential(*hidden, nn.Linear(160, len(MARKS) + 7))

    def forward(self, ink: Tensor) -> tuple[Tensor, list[Tensor]]:
        """Logits for the three maps and for a mark's middle, and the features that `marks` needs."""
        fine = self.strokes(pixel_unshuffle(ink, STEP))
        levels = [fine := fine + self.detail(fine)]
        for level in self.down:
            levels.append(level(levels[-1]))
        risen = [levels.pop()]
        for rise in self.up:
            risen.append(rise(risen[-1], levels.pop()))
        return self.maps(risen[-1]), [fine, *risen[:0:-1]]

    def marks(self, features: list[Tensor], pictures: Tensor, rows: Tensor, columns: Tensor) -> tuple[Tensor, ...]:
        """At each of those places of the maps: logits for the name, and then its place and box as in a `Sight`."""
        steps = torch.arange(2 * _REACH + 1)
        patches = _at(
            pad(features[0], [_REACH] * 4),
            pictures[:, None, None],
            rows[:, None, None] + steps[:, None],
            columns[:, None, None] + steps,
        )
        context = [
            _at(each, pictures, rows // 2**level, columns // 2**level) for level, each in enumerate(features[1:])
        ]
        outputs = self.head(torch.cat([patches.flatten(1), *context], dim=1).float())
        middles = STEP * (torch.stack([columns, rows], dim=1) + 0.5 + outputs[:, :2])
        heights = 16 * (outputs[:, 2:3] / 3).exp()
        boxes = middles.detach().repeat(1, 2) + STEP * 2 * outputs[:, 3:7]
        return outputs[:, 7:], torch.cat([middles, heights], dim=1), boxes


def _at(features: Tensor, pictures: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
    _, channels, height, width = features.shape
    places = (pictures * height + rows) * width + columns
    return nn.functional.embedding(places, features.permute(0, 2, 3, 1).reshape(-1, channels))


class Finished(nn.Module):
    """For one picture, with the outputs that `Sight` names."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, ink: Tensor) -> tuple[Tensor, ...]:
        logits, features = self.network(ink)
        maps = logits.sigmoid()
        middles = maps[:, 3]
        # Narrow letters may stand in places that are next to each other, so only a column's peak is sought here.
        is_peak = (middles == max_pool2d(maps[:, 3:], (3, 1), 1, (1, 0))[:, 0]) & (middles > _FAINTEST)
        pictures, rows, columns = is_peak.nonzero().unbind(dim=1)
        names, places, boxes = self.network.marks(features, pictures, rows, columns)
        return *maps[0, :3], middles[is_peak], names.softmax(dim=1), places, boxes
