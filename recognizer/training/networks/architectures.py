"""The networks. Each is a body that gives an embedding, and a linear head."""

import io
import warnings
from collections.abc import Callable

import onnx
import torch
from torch import nn

from recognizer.ink.strokes.pen import PEN_CHANNELS
from recognizer.ink.strokes.raster import CHANNELS, SHAPE_CHANNELS
from recognizer.training.graph import OPSET, halved
from recognizer.training.networks.transformer import StrokeReader


class Network(nn.Module):
    varying_axes: tuple[str, ...] = ("samples",)

    def __init__(self, body: nn.Module, embedding: int, classes: int):
        super().__init__()
        self.body = body
        self.head = nn.Sequential(nn.SiLU(), nn.Linear(embedding, classes))

    def forward(self, features: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Return scores and embeddings."""
        embedding = self.body(features)
        return self.head(embedding), embedding

    def to_onnx(self, example: torch.Tensor) -> onnx.ModelProto:
        axes = dict(enumerate(self.varying_axes))
        outputs = {name: {0: "samples"} for name in ("scores", "embedding")}
        return exported(self, example, {"features": axes, **outputs})


def exported(
    network: nn.Module, example: torch.Tensor, axes: dict[str, dict[int, str]]
) -> onnx.ModelProto:
    """``axes`` names the input and then each output, with those of their axes that vary."""
    source, *outputs = axes
    file = io.BytesIO()
    # The newer exporter needs one more package, and writes source paths into the file.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            (example,),
            file,  # type: ignore[arg-type]
            input_names=[source],
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=OPSET,
            dynamo=False,
        )
    return halved(onnx.load_from_string(file.getvalue()))


class Convolutional(Network):
    """Reads maps shaped (samples, height, width, channels)."""

    def __init__(self, layers: list[nn.Module], features: int, embedding: int, classes: int):
        last = [nn.Flatten(), nn.Linear(features, embedding, bias=False), nn.BatchNorm1d(embedding)]
        super().__init__(nn.Sequential(*layers, *last), embedding, classes)

    def forward(self, features: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        return super().forward(features.permute(0, 3, 1, 2))


class Transformer(Network):
    """Reads the pen's moves, shaped (samples, moves, channels)."""

    varying_axes = ("samples", "moves")

    def __init__(self, classes: int, embedding: int = 512):
        last = [nn.Linear(StrokeReader.features, embedding, bias=False), nn.LayerNorm(embedding)]
        super().__init__(nn.Sequential(StrokeReader(), *last), embedding, classes)


class Residual(nn.Sequential):
    def forward(self, input: torch.Tensor) -> torch.Tensor:
        return input + super().forward(input)


def conv(inputs: int, outputs: int, size: int = 3, stride: int = 1, groups: int = 1) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, groups=groups, bias=False),
        nn.BatchNorm2d(outputs),
        nn.SiLU(),
    )


def separable(inputs: int, outputs: int, stride: int = 1) -> nn.Module:
    """MobileNet's block: filter each channel alone, then mix the channels."""
    return nn.Sequential(conv(inputs, inputs, 3, stride, groups=inputs), conv(inputs, outputs, 1))


def image_cnn(classes: int, channels: int = 1) -> Network:
    """For 28 x 28 grey images."""
    layers = [
        conv(channels, 32, 5, stride=2),
        Residual(conv(32, 32)),
        conv(32, 64, stride=2),
        Residual(conv(64, 64), conv(64, 64)),
        conv(64, 96, stride=2),
        Residual(conv(96, 96)),
    ]
    return Convolutional(layers, 96 * 4 * 4, 128, classes)


def pen_cnn(classes: int) -> Network:
    """For 28 x 28 images with the pen's channels."""
    return image_cnn(classes, PEN_CHANNELS)


def image_mobilenet(classes: int) -> Network:
    """For 28 x 28 grey images."""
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


def digit_mobilenet(classes: int) -> Network:
    """For 28 x 28 handwriting. Its first filters see every position, which keeps small gaps."""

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


def doodle_cnn(classes: int) -> Network:
    """For every channel of the rasteriser."""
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


def doodle_mobilenet(classes: int) -> Network:
    """For the rasteriser's shape channels, so the order of the strokes cannot matter."""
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


ARCHITECTURES: dict[str, Callable[[int], Network]] = {
    build.__name__: build
    for build in (
        image_cnn,
        pen_cnn,
        image_mobilenet,
        digit_mobilenet,
        doodle_cnn,
        doodle_mobilenet,
    )
} | {"transformer": Transformer}
