"""A transformer that reads the pen's moves."""

from __future__ import annotations

from typing import TYPE_CHECKING

from recognizer.training.networks.catalog import architecture
from recognizer.voters.network import NetworkVoter

if TYPE_CHECKING:
    from recognizer.training.networks.layers import Network


class Transformer(NetworkVoter):
    name, title = "transformer", "Transformer"
    explanation = (
        "It reads the pen's moves in order, and never sees an image. Through attention, each run "
        "of three moves asks a query Q, and gathers the values V of the runs whose keys K answer "
        "it best, however far apart they were drawn."
    )
    formula = r"Y = \operatorname{softmax}\big(Q K^\top / \sqrt{d}\big) \, V"


@architecture
def transformer(classes: int) -> Network:
    from recognizer.training.networks.transformer import StrokeTransformer

    return StrokeTransformer(classes)
