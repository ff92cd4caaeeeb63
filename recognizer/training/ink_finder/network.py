"""A small U-Net that scores each pixel of a photo as ink or not."""

import torch
from torch import nn
from torch.nn.functional import interpolate, max_pool2d

from recognizer.ink.pictures.finder import CHANNELS

_WIDTHS = (16, 32, 64, 64)  # at a half, a quarter, an eighth and a sixteenth of the size


def _conv(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False),
        nn.BatchNorm2d(outputs, momentum=0.01),  # slices are small and differ in shape
        nn.ReLU(inplace=True),
    )


class _Level(nn.Module):
    """Works at half the size of its input, helped by the coarser levels."""

    def __init__(self, inputs: int, widths: tuple[int, ...]):
        super().__init__()
        width, *coarser = widths
        self.down = _conv(inputs, width, 4 if widths == _WIDTHS else 3, stride=2)
        self.before, self.after = _conv(width, width), _conv(width, width)
        self.coarser = _Level(width, tuple(coarser)) if coarser else None
        self.advice = _conv(coarser[0] if coarser else width, width, 1)

    def forward(self, finer: torch.Tensor) -> torch.Tensor:
        own = self.down(finer)
        own = own + self.before(own)
        if self.coarser is None:  # a rule is fainter than the boldest mark for some way around
            own = own + self.advice(max_pool2d(own, 9, stride=1, padding=4))
        else:
            own = own + interpolate(self.advice(self.coarser(own)), own.shape[2:])
        return own + self.after(own)


class InkNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = _Level(CHANNELS, _WIDTHS)
        self.head = nn.Sequential(nn.Conv2d(_WIDTHS[0], 4, 1), nn.PixelShuffle(2))
        nn.init.constant_(self.head.get_parameter("0.bias"), -3)  # most of a page is paper

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        """Return log odds shaped (photos, height, width), for features of even height and width."""
        features = features.contiguous(memory_format=torch.channels_last)
        return self.head(self.body(features))[:, 0]
