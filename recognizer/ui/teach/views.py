"""What the Teach page shows: the guess, the nearest examples and the confusion matrix."""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

import numpy as np

from recognizer.ink.downsampling import resized
from recognizer.ink.framing import Lines
from recognizer.ink.strokes.svg import svg
from recognizer.markup import macros
from recognizer.teaching.embedding import embed
from recognizer.teaching.examples import Example
from recognizer.teaching.support_set import SupportSet
from recognizer.teaching.taught import TaughtRecognizer
from recognizer.ui.browser import asset
from recognizer.ui.draw import vote_view
from recognizer.ui.images import data_uri
from recognizer.voting.prediction import Prediction

CSS = asset("teach/views.css")
GUESS_CSS = vote_view.CSS + CSS
_TEMPLATE = "ui/teach/views.html"
_NEAREST = 5
_MOST_IN_MATRIX = 50

_thumbnails: WeakKeyDictionary[Example, str] = WeakKeyDictionary()  # each goes with its example


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def thumbnail(example: Example) -> str:
    if (known := _thumbnails.get(example)) is not None:
        return known
    if (ink := example.ink) is not None:
        small = resized(ink, 96)
        html = macros(_TEMPLATE).picture(data_uri(small / small.max()))
    else:
        html = svg(example.lines, css_class="example", pen=0.075)
    return _thumbnails.setdefault(example, html)


def previews_html(examples: Iterable[Example]) -> str:
    return macros(_TEMPLATE).previews(list(map(thumbnail, examples)))


def guess_html(recognizer: TaughtRecognizer | None, given: Example | None) -> str:
    """Every part is there even with no ink, so that nothing moves when an answer comes."""
    answer, nearest = Prediction((), np.zeros(1)), []
    if recognizer and given:
        features = recognizer.features([Lines(given.lines, ordered=False)])
        [answer] = recognizer.predict_features(features)
        nearest = recognizer.support.nearest(embed(features.maps)[0], _NEAREST)
    tiles = [(thumbnail(example), name) for name, example, _ in nearest]
    status = vote_view.status_html(answer) if recognizer else None
    return macros(_TEMPLATE).guess(status, tiles, _NEAREST)


def confusion_html(support: SupportSet) -> str:
    labels, guesses = list(support.taught), support.left_out_guesses()
    if len(labels) < 2 or not guesses:
        return macros(_TEMPLATE).no_confusion()
    counts = np.array(
        [np.bincount(guesses.get(name, []), minlength=len(labels)) for name in labels]
    )
    mistakes = counts - np.diag(counts.diagonal())
    shown = sorted(
        np.argsort(-(mistakes + mistakes.T).sum(axis=1), kind="stable")[:_MOST_IN_MATRIX]
    )
    heads = [labels[index] for index in shown]
    rows = [
        (labels[row], counts[row].sum(), zip(heads, counts[row, shown].tolist(), strict=True))
        for row in shown
        if labels[row] in guesses
    ]
    is_part = len(shown) < len(labels)
    return macros(_TEMPLATE).confusion(counts.trace(), counts.sum(), heads, rows, is_part)
