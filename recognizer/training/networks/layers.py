"""What networks are built from. Each is a body that gives an embedding, and a linear head."""

import io
import warnings

import onnx
import torch
from torch import nn

from recognizer.training.graph import OPSET, halved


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
