"""The architectures that a recipe may name. Each is defined in its voter's file."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from recognizer.training.networks.layers import Network

Builder = TypeVar("Builder", bound=Callable[[int], "Network"])

ARCHITECTURES: dict[str, Callable[[int], "Network"]] = {}


def architecture(build: Builder) -> Builder:
    """List a function, from the number of classes to a network, under its own name."""
    ARCHITECTURES[build.__name__] = build
    return build
