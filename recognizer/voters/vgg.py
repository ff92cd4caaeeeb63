"""Plain stacks of convolutions with max pooling, in the manner of VGG."""

from __future__ import annotations

from typing import TYPE_CHECKING

from recognizer.ink.strokes.pen import PEN_CHANNELS
from recognizer.training.networks.catalog import architecture
from recognizer.voters.network import NetworkVoter

if TYPE_CHECKING:
    from recognizer.training.networks.layers import Network


class Vgg(NetworkVoter):
    name, title = "vgg", "VGG"
    explanation = (
        "A convolutional network that shrinks the image by max pooling: of every 2 × 2 patch it "
        "keeps each filter's strongest response. So it notices that a hook or a gap is there, and "
        "cares less just where."
    )
    formula = r"y_{i,j,o} = \max_{u,v \in \{0,1\}} (K_o * x)_{2i+u,\,2j+v}"


@architecture
def pen_vgg(classes: int) -> Network:
    """For 28 x 28 images with the pen's channels."""
    from torch import nn

    from recognizer.training.networks.layers import Convolutional, conv

    def pooled(inputs: int, outputs: int, size: int = 3) -> nn.Module:
        return nn.Sequential(
            nn.Conv2d(inputs, outputs, size, padding=size // 2, bias=False),
            nn.MaxPool2d(2, ceil_mode=True),
            nn.BatchNorm2d(outputs),
            nn.SiLU(),
        )

    layers = [
        pooled(PEN_CHANNELS, 32, 5),
        conv(32, 48),
        pooled(48, 64),
        conv(64, 96),
        pooled(96, 112),
    ]
    return Convolutional(layers, 112 * 4 * 4, 128, classes)
