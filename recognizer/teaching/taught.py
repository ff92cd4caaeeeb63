"""A support set as a recognizer, which works wherever a trained one does."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from recognizer.errors import InputError
from recognizer.features import Features
from recognizer.ink.sources import Source
from recognizer.stored import write_atomically
from recognizer.teaching import file_format
from recognizer.teaching.embedding import embed
from recognizer.teaching.examples import Example
from recognizer.teaching.framing import TAUGHT
from recognizer.teaching.listing import listed
from recognizer.teaching.support_set import Item, SupportSet, check_sizes
from recognizer.teaching.taught_class import TaughtClass
from recognizer.voting.model import Model
from recognizer.voting.pooling import Pool
from recognizer.voting.recognizer import Recognizer

_TEMPERATURE = 1 / 13
_SURE_ABOVE = 0.55


class _Examples(Model):
    """The only voter. "None of these" stands at distance 1 from every drawing."""

    def __init__(self, classes: Iterable[TaughtClass]):
        self.name, self.title, self.view = "examples", "Your examples", "maps"
        self.temperature = _TEMPERATURE
        self._classes = list(classes)

    def embedding(self, features: Features) -> np.ndarray:
        return embed(features.maps)

    def scores(self, features: Features) -> np.ndarray:
        vectors = self.embedding(features)
        distances = [one.distances(vectors) for one in self._classes]
        return -np.stack([*distances, np.ones(len(vectors))], axis=1)


@dataclass(frozen=True, eq=False, repr=False)
class TaughtRecognizer(Recognizer):
    """Recognizes the classes of a support set that have an example."""

    support: SupportSet

    @classmethod
    def of(cls, support: SupportSet, name: str = "taught") -> "TaughtRecognizer":
        if not (taught := support.taught):
            raise InputError("There is no example to learn from.")
        for one in taught.values():
            one.distances(one.vectors[0])  # do the work now, not at the first answer
        model = _Examples(taught.values())
        return cls(
            name,
            tuple(taught),
            TAUGHT,
            {model.name: model},
            {frozenset([model.name]): Pool({model.name: 1.0}, 1.0)},
            _SURE_ABOVE,
            np.stack([one.template for one in taught.values()]),
            support,
        )

    def with_example(self, label: str, source: Source) -> "TaughtRecognizer":
        """Return a recognizer that knows one more example, of a new class or a known one."""
        return self.of(self.support.adding([(str(label), Example.of(source))]), self.name)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the examples to one file, for `recognizer.load` and the Teach page."""
        try:
            write_atomically(Path(path).resolve(), file_format.dumps(self.support.items).encode())
        except OSError as error:
            raise InputError(f"{path} cannot be written: {error.strerror}.") from None

    def __reduce__(self) -> tuple[Any, ...]:
        return self.of, (self.support, self.name)


def teach(examples: Mapping[str, Iterable[Source]]) -> TaughtRecognizer:
    """Make a recognizer from a few examples of each class: anything that `predict` takes.

    >>> tick, cross = [[[0, 3, 9], [6, 9, 0]]], [[[0, 9], [0, 9]], [[9, 0], [0, 9]]]
    >>> teach({"yes": [tick], "no": [cross]}).predict([[[0, 4, 10], [5, 10, 0]]]).label
    'yes'
    """
    if not isinstance(examples, Mapping):
        raise InputError('teach takes a dictionary: {"label": [example, ...], ...}.')
    by_label: dict[str, list[Source]] = {}
    for label, sources in examples.items():
        by_label.setdefault(str(label), []).extend(listed(str(label), sources))
        if not by_label[str(label)]:
            raise InputError(f"{label!r} has no example.")
    check_sizes({label: len(sources) for label, sources in by_label.items()})

    items: list[Item] = []
    for label, sources in by_label.items():
        for number, source in enumerate(sources, start=1):
            try:
                items.append((label, Example.of(source)))
            except InputError as error:
                raise InputError(f"Example {number} of {label!r}: {error}") from None
    return TaughtRecognizer.of(SupportSet().adding(items))


def read_taught(path: Path) -> TaughtRecognizer:
    try:
        with path.open("rb") as file:
            items = file_format.loads(file.read(file_format.MAX_BYTES + 1))
        return TaughtRecognizer.of(SupportSet().adding(items), path.stem)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
