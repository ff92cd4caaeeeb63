"""Train the line network on strips that are made up as it goes."""

import json
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path

import numpy as np
import onnx
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, ctc_loss, nll_loss

from recognizer.reading.alphabets import ALPHABETS, KINDS, SCRIPT_OF
from recognizer.reading.network import FILE, RECORD, TRIGRAMS
from recognizer.reading.strip import CHANNELS, FRAME, HEIGHT
from recognizer.stored import checksum
from recognizer.training.lines.composing import STRAY
from recognizer.training.lines.glyphs import Glyphs
from recognizer.training.lines.network import OUTPUTS, LineNetwork
from recognizer.training.lines.samples import Sample, sample
from recognizer.training.lines.trigrams import trigram_table
from recognizer.training.networks.descent import best_device, descend, mixed_precision
from recognizer.training.networks.layers import exported
from recognizer.training.networks.recipe import Curve, NetworkRecipe, curve_point
from recognizer.training.workspace import workspace

RECIPE = NetworkRecipe("lines", epochs=14, batch_size=160, learning_rate=0.003, weight_decay=0.05)
_STRIPS_PER_EPOCH = 100_000
_SLICE = 16  # strips of like width in one pass
_CHECKS = 640
_ANCHORING, _OWNING = 0.15, 0.15  # weights of the lesser losses


def train_line_network(
    data: Path,
    out: Path,
    seed: int,
    overwrite: bool,
    progress: Callable[[int, int], None],
    recipe: NetworkRecipe = RECIPE,
) -> None:
    """Write the network and its record into ``out``. After a stop, the same call resumes."""
    with workspace(out, [FILE, RECORD, TRIGRAMS], overwrite) as space:
        graph, curve, seconds = _learn(data, seed, space.work / f"seed-{seed}.pt", progress, recipe)
        files = {FILE: graph.SerializeToString(), TRIGRAMS: trigram_table(data)}
        checksums = {name: checksum(content) for name, content in files.items()}
        record = {"recipe": repr(recipe), "seed": seed, "seconds": seconds, "curve": curve}
        text = json.dumps({"sha256": checksums, **record}) + "\n"
        space.publish({**files, RECORD: text.encode()})


def _learn(
    data: Path,
    seed: int,
    checkpoint: Path,
    progress: Callable[[int, int], None],
    recipe: NetworkRecipe,
) -> tuple[onnx.ModelProto, Curve, float]:
    """Return the trained network, its learning curve and the seconds that it took in all."""
    glyphs, device = Glyphs(data, "train"), best_device()
    checks = list(_slices(Glyphs(data, "validation"), _CHECKS, np.random.default_rng([seed, 0])))
    torch.manual_seed(seed)
    network = LineNetwork().to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]

    def gradients(done: int) -> Iterator[torch.Tensor]:
        for step in count(done + 1):
            total = torch.zeros(2, device=device)
            for samples in _slices(glyphs, recipe.batch_size, np.random.default_rng([seed, step])):
                figures = _figures(network, samples, device) / recipe.batch_size
                figures[0].backward()
                total += figures.detach()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
            yield total

    def measure(step: int, latest: torch.Tensor) -> dict[str, float]:
        checked = torch.stack([_figures(network, samples, device) for samples in checks]).sum(0)
        epoch = step * recipe.batch_size / _STRIPS_PER_EPOCH
        return curve_point(epoch, *latest.tolist(), *(checked / _CHECKS).tolist())

    steps = max(round(recipe.epochs * _STRIPS_PER_EPOCH / recipe.batch_size), 2)
    curve, seconds = descend(network, recipe, steps, gradients, measure, checkpoint, progress)
    return _as_onnx(network), curve, seconds


def _as_onnx(network: LineNetwork) -> onnx.ModelProto:
    axes = {"strips": {0: "strips", 2: "width"}} | {name: {0: "strips"} for name in OUTPUTS}
    for name, axis in (*((name, 1) for name in ALPHABETS), ("owners", 2)):
        axes[name][axis] = "frames"
    return exported(network, torch.ones(2, HEIGHT, 64, CHANNELS), axes)


def _slices(glyphs: Glyphs, size: int, random: np.random.Generator) -> Iterator[list[Sample]]:
    samples = sorted((sample(glyphs, random) for _ in range(size)), key=lambda s: s.image.shape[1])
    return (samples[start : start + _SLICE] for start in range(0, size, _SLICE))


def _figures(network: LineNetwork, samples: Sequence[Sample], device: torch.device) -> torch.Tensor:
    """Return the summed loss, and how many of the kinds were right."""

    def tensor(values: object) -> torch.Tensor:
        return torch.as_tensor(np.asarray(values), device=device)

    widest = samples[-1].image.shape[1]
    # Few widths, because the CPU's kernels are compiled anew for each.
    width = widest + -widest % (8 if widest < 64 else 32)
    strips = np.zeros((len(samples), HEIGHT, width, CHANNELS), np.float32)
    for strip, each in zip(strips, samples, strict=True):
        strip[:, : each.image.shape[1]] = each.image
    with mixed_precision():
        *spellings, kinds, owners = network(tensor(strips))

    true_kinds = tensor([KINDS.index(each.kind) for each in samples])
    loss = nll_loss(kinds, true_kinds, reduction="sum")
    for (name, alphabet), spelling in zip(ALPHABETS.items(), spellings, strict=True):
        if not (rows := [r for r, each in enumerate(samples) if SCRIPT_OF.get(each.kind) == name]):
            continue
        lengths = [len(samples[row].text) for row in rows]
        symbols = tensor([alphabet.index(symbol) for row in rows for symbol in samples[row].text])
        frames = [spelling.shape[1]] * len(rows)
        read = spelling[rows].transpose(0, 1)
        loss = loss + ctc_loss(
            read,
            symbols,
            torch.tensor(frames),
            torch.tensor(lengths),
            reduction="sum",
            zero_infinity=True,
        )
        # CTC alone may emit a symbol anywhere near it. This holds it to the symbol's centre.
        centres = np.concatenate([samples[row].centres for row in rows]) // FRAME
        at_centres = spelling[tensor(np.repeat(rows, lengths)), tensor(centres).long(), symbols]
        loss = loss - _ANCHORING * at_centres.sum()

    if rows := [row for row, each in enumerate(samples) if each.text]:
        probes = np.stack([samples[row].probes for row in rows])
        cells = tensor(probes // FRAME).long()
        ways, strays = owners[tensor(rows)[:, None], cells[..., 1], cells[..., 0]].unbind(-1)
        is_stray = tensor([samples[row].owners == STRAY for row in rows])
        true_ways = np.stack([samples[row].centres[samples[row].owners] for row in rows])
        misses = (ways - tensor(true_ways - probes[..., 0]).float()).abs() * ~is_stray
        doubts = binary_cross_entropy_with_logits(strays, is_stray.float(), reduction="none")
        loss = loss + (_OWNING * misses + 2 * doubts).mean(1).sum()
    return torch.stack([loss, (kinds.argmax(1) == true_kinds).sum()])
