"""The network that reads a strip: its symbols, which ink is whose, and what kind of thing it is.

It has no batch norm, because strips are batched by width and so by kind.
"""

import torch
from torch import nn
from torch.nn.functional import max_pool2d, pixel_shuffle, relu

from recognizer.reading.alphabets import ALPHABETS, KINDS
from recognizer.reading.strip import CHANNELS, HEIGHT

OUTPUTS = (*ALPHABETS, "kind", "owners")
_WIDTH = 160  # features of each four columns
_REACH = 8  # pixels; the unit in which the way to a symbol's centre is learned


def _conv(
    inputs: int,
    outputs: int,
    size: tuple[int, int],
    stride: tuple[int, int] = (1, 1),
    gaps: int = 1,
) -> nn.Sequential:
    padding = ((size[0] - 1) // 2, (size[1] - 1) // 2 * gaps)
    layer = nn.Conv2d(inputs, outputs, size, stride, padding, (1, gaps))
    nn.init.kaiming_normal_(layer.weight)
    return nn.Sequential(layer, nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, width: int, size: tuple[int, int] = (3, 3), gaps: int = 1):
        super().__init__()
        self.branch = _conv(width, width, size, gaps=gaps)

    def forward(self, maps: torch.Tensor) -> torch.Tensor:
        return torch.add(maps, self.branch(maps), alpha=0.4)


class _Body(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.shapes = nn.Sequential(
            _conv(CHANNELS, 32, (4, 4), (2, 2)),
            _conv(32, 32, (3, 3)),
            _conv(32, 64, (3, 3), (2, 2)),
            _Residual(64),
        )
        self.symbols = nn.Sequential(_conv(64, 96, (3, 3), (2, 1)), _Residual(96), _Residual(96))
        self.columns = nn.Sequential(
            _conv(96 * HEIGHT // 8, _WIDTH, (1, 1)),
            *(_Residual(_WIDTH, (1, 3), gaps) for gaps in (1, 2, 4)),
        )
        self.whole = _conv(2 * _WIDTH, _WIDTH, (1, 1))
        self.in_context = nn.Sequential(*(_Residual(_WIDTH, (1, 3), gaps) for gaps in (6, 3, 1)))
        self.verdict = _conv(2 * _WIDTH, _WIDTH, (1, 1))
        self.advice = nn.Conv2d(_WIDTH, 32, 1)
        self.nearby = nn.Conv2d(64, 32, 1)
        self.owners = _conv(32, 32, (3, 3))

    def forward(self, strips: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """Return features of each column, of the whole strip, and of each place in it."""
        inked = (max_pool2d(strips[:, :1], (HEIGHT, 4)) > 0).float()

        def pooled(columns: torch.Tensor) -> torch.Tensor:
            seen = columns * inked
            mean = seen.sum(3, keepdim=True) / inked.sum(3, keepdim=True).clamp(1)
            return torch.cat([mean, seen.amax(3, keepdim=True) / 2], 1)

        shapes = self.shapes(strips)
        symbols = self.symbols(shapes)
        columns = self.columns(torch.cat(symbols.split(1, 2), 1))
        # The whole line shows the writer's size and slant, and whether O or 0 is meant.
        columns = self.in_context(columns + self.whole(pooled(columns)) / 2)
        places = self.owners(relu(self.nearby(shapes) + self.advice(columns)))
        return columns, self.verdict(pooled(columns)), places


class LineNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = _Body()
        self.spellers = nn.ModuleList(nn.Conv2d(_WIDTH, 2 * len(a), 1) for a in ALPHABETS.values())
        self.kind = nn.Conv2d(_WIDTH, len(KINDS), 1)
        self.owners = nn.Conv2d(32, 2 * 4, 1)

    def forward(self, strips: torch.Tensor) -> tuple[torch.Tensor, ...]:
        """Return `OUTPUTS` for strips shaped (strips, height, width, channels).

        For each alphabet: log probabilities shaped (strips, frames, symbols). Then those of the
        kinds. Then, at half the strip's size, the pixels across to the centre of the symbol that
        the ink there belongs to, and the log odds that it belongs to none.
        """
        columns, whole, places = self.body(strips.permute(0, 3, 1, 2))
        spellings = [
            speller(columns)[:, :, 0].transpose(1, 2).reshape(strips.shape[0], -1, len(alphabet))
            for speller, alphabet in zip(self.spellers, ALPHABETS.values(), strict=True)
        ]
        kinds = self.kind(whole).flatten(1)
        owners = pixel_shuffle(self.owners(places), 2).float().permute(0, 2, 3, 1)
        scores = (each.float().log_softmax(-1) for each in (*spellings, kinds))
        return *scores, owners * owners.new_tensor([_REACH, 1])
