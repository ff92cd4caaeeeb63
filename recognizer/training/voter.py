"""What training asks of a model. The kinds that there are live in `recognizer.voters`."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from recognizer.datasets.corpus import Corpus
from recognizer.training.networks.recipe import Curve


@dataclass(frozen=True)
class Assignment:
    """What a voter is given to fit itself with."""

    corpus: Corpus
    seed: int
    checkpoint: Path  # its own file, which outlives a stop
    progress: Callable[[int, int], None]


@dataclass(frozen=True)
class Fitted:
    graph: bytes  # ONNX, from "features" to "scores"
    seconds: float
    samples: int
    curve: Curve = field(default_factory=list)


@dataclass(frozen=True)
class Voter(ABC):
    """A subclass is a kind of model, and its fields are its recipe. A roster lists instances.

    A model is trained again when a field changes. A new field should default to the old behaviour.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    explanation: ClassVar[str]
    formula: ClassVar[str]  # LaTeX
    needs_torch: ClassVar[bool] = False

    view: str  # the attribute of `Features` that the model reads

    @abstractmethod
    def fit(self, assignment: Assignment) -> Fitted: ...

    def data_digest(self, corpus: Corpus) -> str:
        """Changes whenever what this voter would learn from does."""
        return corpus["train"].digest
