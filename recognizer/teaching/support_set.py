"""The support set, as few-shot learning calls it: named classes and their examples."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from recognizer.errors import InputError
from recognizer.teaching.examples import Example
from recognizer.teaching.taught_class import TaughtClass

MAX_CLASSES = 2_000
MAX_PER_CLASS = 1_000
MAX_EXAMPLES = 30_000
MAX_NAME_LENGTH = 200

Item = tuple[str, Example | None]
"""A class's name with one of its examples, or with None for the class itself."""


def check_name(name: str) -> None:
    if not name.strip():
        raise InputError("A class needs a name.")
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(f"The name {name[:20]!r}… is past {MAX_NAME_LENGTH} characters.")
    if any("\ud800" <= character <= "\udfff" for character in name):
        raise InputError(f"The name {name!r} is not valid Unicode.")


def check_sizes(sizes: Mapping[str, int]) -> None:
    """Refuse too many classes or examples, given how many each class has."""
    for what, count, limit in (
        ("classes", len(sizes), MAX_CLASSES),
        ("examples in one class", max(sizes.values(), default=0), MAX_PER_CLASS),
        ("examples", sum(sizes.values()), MAX_EXAMPLES),
    ):
        if count > limit:
            raise InputError(
                f"There are {count:,} {what}; the limit is {limit:,}. "
                "For that much data, use: recognizer train --data"
            )


@dataclass(frozen=True, eq=False)
class SupportSet:
    """A change gives a new set, which shares the classes that it did not touch."""

    classes: dict[str, TaughtClass] = field(default_factory=dict)

    @property
    def items(self) -> list[Item]:
        return [
            (name, example)
            for name, one in self.classes.items()
            for example in (None, *one.examples)
        ]

    @property
    def size(self) -> int:
        return sum(len(one.examples) for one in self.classes.values())

    @property
    def taught(self) -> dict[str, TaughtClass]:
        """The classes that have an example."""
        return {name: one for name, one in self.classes.items() if one.examples}

    def adding(self, items: Iterable[Item]) -> "SupportSet":
        """What is there already is not added twice."""
        added: dict[str, list[Example]] = {}
        for name, example in items:
            added.setdefault(name, []).extend(filter(None, [example]))
        classes = dict(self.classes)
        for name, examples in added.items():
            check_name(name)
            old = classes.setdefault(name, TaughtClass())
            if not set(examples) <= set(old.examples):
                classes[name] = TaughtClass([*old.examples, *examples], old)
        check_sizes({name: len(one.examples) for name, one in classes.items()})
        return SupportSet(classes)

    def nearest(self, vector: np.ndarray, count: int) -> list[tuple[str, Example, float]]:
        """Return the examples most like a drawing's vector, with their cosine to it."""
        found = []
        for name, one in self.taught.items():
            cosines = one.vectors[:, 0] @ vector
            best = np.argsort(-cosines)[:count]
            found += [(name, one.examples[row], float(cosines[row])) for row in best]
        return sorted(found, key=lambda near: -near[2])[:count]

    def left_out_guesses(self) -> dict[str, np.ndarray]:
        """For each example, the class among `taught` that the other examples take it for.

        A class's only example cannot be checked, so such a class is not listed.
        """
        taught = self.taught
        return {
            name: np.argmin([judge.distances_of(one) for judge in taught.values()], axis=0)
            for name, one in taught.items()
            if len(one.examples) > 1
        }
