"""A small transformer that reads the pen's moves, and so sees what 32 pixels blur away."""

import torch
from torch import nn
from torch.nn.functional import pad, relu

from recognizer.features.segments import CHANNELS
from recognizer.training.networks.layers import Network

_MOVES_PER_TOKEN = 3
_MOVE_WIDTH, _WIDTH, _POOLED_WIDTH = 96, 160, 256
_HEADS, _BLOCKS = 4, 4
_USUAL_TOKENS = 15
_PLACE_AND_MOVE = slice(CHANNELS.index("x"), CHANNELS.index("move y") + 1)


def _neighbours(sequence: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    padded = pad(sequence, (0, 0, 1, 1))
    return padded[:, :-2], padded[:, 2:]


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(_WIDTH, elementwise_affine=False)
        self.in_projection = nn.Linear(_WIDTH, 3 * _WIDTH, bias=False)
        self.out_projection = nn.Linear(_WIDTH, _WIDTH, bias=False)
        self.before, self.after = (nn.Parameter(torch.zeros(_WIDTH)) for _ in range(2))
        self.widen = nn.Linear(_WIDTH, 2 * _WIDTH)
        self.narrow = nn.Linear(2 * _WIDTH, _WIDTH, bias=False)
        nn.init.zeros_(self.out_projection.weight)
        nn.init.zeros_(self.narrow.weight)

    def forward(self, tokens: torch.Tensor, present: torch.Tensor) -> torch.Tensor:
        size = _WIDTH // _HEADS
        projected = self.in_projection(self.norm(tokens)).reshape(
            tokens.shape[0], -1, 3, _HEADS, size
        )
        query, key, value = projected.permute(2, 0, 3, 1, 4).unbind()
        absent = (present.transpose(1, 2)[:, None] - 1) * 1e4
        attention = (query @ key.transpose(2, 3) * size**-0.5 + absent).softmax(dim=-1)
        tokens = tokens + self.out_projection((attention @ value).transpose(1, 2).flatten(2))

        own = self.norm(tokens) * present
        before, after = _neighbours(own)
        hidden = relu(self.widen(own + 4 * self.before * before + 4 * self.after * after))
        return tokens + self.narrow(hidden * hidden)


class StrokeReader(nn.Module):
    """Gives ``features`` numbers per drawing. Padding a drawing does not change them."""

    features = 2 * _POOLED_WIDTH

    def __init__(self) -> None:
        super().__init__()
        self.local = nn.Linear(3 * len(CHANNELS), _MOVE_WIDTH)
        self.waves = nn.Linear(4, _MOVE_WIDTH)  # sines of position tell near places apart
        nn.init.normal_(self.waves.weight, 0, 1.2)
        nn.init.uniform_(self.waves.bias, -3, 3)
        self.merge = nn.Linear(_MOVES_PER_TOKEN * _MOVE_WIDTH, _WIDTH)
        self.blocks = nn.ModuleList(Block() for _ in range(_BLOCKS))
        self.last = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, _POOLED_WIDTH), nn.ReLU())

    def forward(self, moves: torch.Tensor) -> torch.Tensor:
        whole = (moves.shape[1] + _MOVES_PER_TOKEN - 1) // _MOVES_PER_TOKEN * _MOVES_PER_TOKEN
        moves = pad(moves, (0, 0, 0, _MOVES_PER_TOKEN - 1))[:, :whole]
        present = moves[..., :1]
        local = relu(self.local(torch.cat([moves, *_neighbours(moves)], dim=-1)))
        seen = (local + torch.sin(self.waves(moves[..., _PLACE_AND_MOVE])) / 2) * present

        tokens = self.merge(seen.reshape(moves.shape[0], -1, _MOVES_PER_TOKEN * _MOVE_WIDTH))
        present = present[:, ::_MOVES_PER_TOKEN]
        for block in self.blocks:
            tokens = block(tokens, present)
        total = (self.last(tokens) * present).sum(dim=1)
        return torch.cat([total / present.sum(dim=1), total / _USUAL_TOKENS], dim=-1)


class StrokeTransformer(Network):
    """Reads the pen's moves, shaped (samples, moves, channels)."""

    varying_axes = ("samples", "moves")

    def __init__(self, classes: int, embedding: int = 512):
        last = [nn.Linear(StrokeReader.features, embedding, bias=False), nn.LayerNorm(embedding)]
        super().__init__(nn.Sequential(StrokeReader(), *last), embedding, classes)
