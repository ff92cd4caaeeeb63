"""Networks of depthwise separable convolutions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from recognizer.ink.strokes.raster import SHAPE_CHANNELS
from recognizer.training.networks.catalog import architecture
from recognizer.voters.network import NetworkVoter

if TYPE_CHECKING:
    from recognizer.training.networks.layers import Network


class MobileNet(NetworkVoter):
    name, title = "mobilenet", "MobileNet"
    explanation = (
        "A convolutional network whose convolutions are split in two: D filters each channel "
        "alone, then P mixes the channels. With 3 × 3 filters, a layer takes about an eighth of "
        "the arithmetic."
    )
    formula = r"y_{i,j,o} = \sigma\Big(\sum_c P_{c,o} \; \sigma\big((D_c * x_c)_{i,j}\big)\Big)"


@architecture
def image_mobilenet(classes: int) -> Network:
    """For 28 x 28 grey images."""
    from recognizer.training.networks.layers import Convolutional, Residual, conv, separable

    layers = [
        conv(1, 24, 5, stride=2),
        separable(24, 48),
        separable(48, 96, stride=2),
        Residual(separable(96, 96)),
        Residual(separable(96, 96)),
        separable(96, 128, stride=2),
        Residual(separable(128, 128)),
    ]
    return Convolutional(layers, 128 * 4 * 4, 96, classes)


@architecture
def digit_mobilenet(classes: int) -> Network:
    """For 28 x 28 handwriting. Its first filters see every position, which keeps small gaps."""
    from torch import nn

    from recognizer.training.networks.layers import Convolutional, Residual, conv

    def block(inputs: int, outputs: int, stride: int = 1) -> nn.Module:
        each_alone = nn.Conv2d(inputs, inputs, 3, stride, 1, groups=inputs, bias=False)
        return nn.Sequential(each_alone, conv(inputs, outputs, 1))

    layers = [
        nn.Conv2d(1, 32, 5, padding=2, bias=False),
        nn.MaxPool2d(2),
        nn.BatchNorm2d(32),
        nn.SiLU(),
        block(32, 64),
        block(64, 128, stride=2),
        *(Residual(block(128, 128)) for _ in range(3)),
        block(128, 160, stride=2),
        Residual(block(160, 160)),
    ]
    return Convolutional(layers, 160 * 4 * 4, 128, classes)


@architecture
def doodle_mobilenet(classes: int) -> Network:
    """For the rasteriser's shape channels, so the order of the strokes cannot matter."""
    from recognizer.training.networks.layers import Convolutional, Residual, conv, separable

    layers = [
        conv(SHAPE_CHANNELS, 32, 4, stride=2),
        separable(32, 96, stride=2),
        Residual(separable(96, 96)),
        separable(96, 192, stride=2),
        Residual(separable(192, 192)),
        Residual(separable(192, 192)),
        separable(192, 320, stride=2),
    ]
    return Convolutional(layers, 320 * 2 * 2, 320, classes)
