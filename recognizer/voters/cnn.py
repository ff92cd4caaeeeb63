"""Convolutional networks with residual blocks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from recognizer.ink.strokes.pen import PEN_CHANNELS
from recognizer.ink.strokes.raster import CHANNELS
from recognizer.training.networks.catalog import architecture
from recognizer.voters.network import NetworkVoter

if TYPE_CHECKING:
    from recognizer.training.networks.layers import Network


class Cnn(NetworkVoter):
    name, title = "cnn", "CNN"
    explanation = (
        "A convolutional network slides small learned filters K over the image, so a pattern "
        "learned in one place is known everywhere. Early layers find edges, and later ones "
        "combine them into parts and shapes."
    )
    formula = r"y_{i,j,o} = \sigma\Big(\sum_{u,v,c} K_{u,v,c,o} \; x_{i+u,\,j+v,\,c}\Big)"


@architecture
def image_cnn(classes: int, channels: int = 1) -> Network:
    """For 28 x 28 grey images."""
    from recognizer.training.networks.layers import Convolutional, Residual, conv

    layers = [
        conv(channels, 32, 5, stride=2),
        Residual(conv(32, 32)),
        conv(32, 64, stride=2),
        Residual(conv(64, 64), conv(64, 64)),
        conv(64, 96, stride=2),
        Residual(conv(96, 96)),
    ]
    return Convolutional(layers, 96 * 4 * 4, 128, classes)


@architecture
def pen_cnn(classes: int) -> Network:
    """For 28 x 28 images with the pen's channels."""
    return image_cnn(classes, PEN_CHANNELS)


@architecture
def doodle_cnn(classes: int) -> Network:
    """For every channel of the rasteriser."""
    from recognizer.training.networks.layers import Convolutional, Residual, conv

    layers = [
        conv(len(CHANNELS), 32, 4, stride=2),
        conv(32, 80, stride=2),
        Residual(conv(80, 80)),
        conv(80, 144, stride=2),
        Residual(conv(144, 144)),
        Residual(conv(144, 144)),
        conv(144, 320, stride=2),
        Residual(conv(320, 320, 1)),
    ]
    return Convolutional(layers, 320 * 2 * 2, 384, classes)
