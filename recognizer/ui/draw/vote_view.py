"""The answer, the runners-up and each model's vote, as HTML for a panel."""

from typing import NamedTuple

from recognizer.markup import macros
from recognizer.ui.browser import asset
from recognizer.voting.prediction import Prediction
from recognizer.voting.recognizer import Recognizer

CSS = asset("draw/vote_view.css")
_TEMPLATE = "ui/draw/vote_view.html"


class _Ballot(NamedTuple):
    title: str
    label: str
    share: float
    weight: float | None  # None for a model that does not vote
    dissents: bool


def vote_html(
    recognizer: Recognizer, answer: Prediction, voters: list[str] | None, proviso: str | None = None
) -> str:
    """Every part is there even with no ink, so that nothing moves when an answer comes.

    ``proviso`` takes the place of the confidence, where the ink may be of another kind.
    """
    weights = answer.weights or recognizer.pool(voters).weights
    ballots = [
        _ballot(model.title, name, answer, weights.get(name))
        for name, model in recognizer.models.items()
    ]
    short_labels = max(map(len, recognizer.labels)) <= 2
    return macros(_TEMPLATE).vote(answer, ballots, short_labels, proviso)


def status_html(answer: Prediction) -> str:
    return macros(_TEMPLATE).status(answer)


def _ballot(title: str, name: str, answer: Prediction, weight: float | None) -> _Ballot:
    label, share = "–" if answer.label is None else "needs strokes", 0.0
    if name in answer.opinions:
        opinion = answer.opinions[name]
        label, share = answer.labels[opinion.argmax()], float(opinion.max())
    dissents = weight is not None and answer.label not in (None, label)
    return _Ballot(title, label, share, weight, dissents)
