"""What the Teach page shows: the guess, the nearest examples and the confusion matrix."""

from html import escape
from weakref import WeakKeyDictionary

import numpy as np

from recognizer.ink.downsampling import resized
from recognizer.ink.framing import Lines
from recognizer.teaching.embedding import embed
from recognizer.teaching.examples import Example
from recognizer.teaching.lesson import Lesson
from recognizer.teaching.taught import TaughtRecognizer
from recognizer.ui.browser import asset
from recognizer.ui.draw import vote_view
from recognizer.ui.images import data_uri
from recognizer.voting.prediction import Prediction

CSS = asset("teach/views.css")
GUESS_CSS = vote_view.CSS + CSS
_UNTAUGHT = (
    '<div role="status" class="blank"><div class="answer">–</div> '
    "Nothing taught yet. Name a class below.</div>"
)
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
        html = f'<img class="example" alt="" src="{data_uri(small / small.max())}">'
    else:
        width, height = np.concatenate(example.lines).max(axis=0).clip(1).round()
        # "h0" makes a single point show as a dot.
        path = "".join(f"M{' '.join(f'{at:.0f}' for at in line.flat)}h0" for line in example.lines)
        html = f'<svg class="example" viewBox="0 0 {width} {height}"><path d="{path}"/></svg>'
    return _thumbnails.setdefault(example, html)


def guess_html(recognizer: TaughtRecognizer | None, given: Example | None) -> str:
    """Every part is there even with no ink, so that nothing moves when an answer comes."""
    answer, nearest = Prediction((), np.zeros(1)), []
    if recognizer and given:
        features = recognizer.features([Lines(given.lines, ordered=False)])
        [answer] = recognizer.predict_features(features)
        nearest = recognizer.lesson.nearest(embed(features.maps)[0], _NEAREST)
    tiles = [(thumbnail(example), name) for name, example, _ in nearest]
    tiles += [('<div class="example"></div>', "")] * (_NEAREST - len(tiles))
    figures = "".join(
        f'<div>{picture}<div class="quiet clip">{escape(name)}</div></div>'
        for picture, name in tiles
    )
    status = vote_view.status_html(answer) if recognizer else _UNTAUGHT
    return (
        f'<div class="card guess">{status}<div class="quiet">Nearest examples</div>'
        f'<div class="nearest">{figures}</div></div>'
    )


def confusion_html(lesson: Lesson) -> str:
    labels, guesses = list(lesson.taught), lesson.left_out_guesses()
    if len(labels) < 2 or not guesses:
        return '<div class="quiet">This needs two classes, and two examples in one of them.</div>'
    counts = np.array(
        [np.bincount(guesses.get(name, []), minlength=len(labels)) for name in labels]
    )
    mistakes = counts - np.diag(counts.diagonal())
    shown = sorted(
        np.argsort(-(mistakes + mistakes.T).sum(axis=1), kind="stable")[:_MOST_IN_MATRIX]
    )
    heads = [f'<th><div class="clip">{escape(labels[index])}</div></th>' for index in shown]
    rows = "".join(
        f"<tr>{head}{''.join(_cell(counts[row], row, column) for column in shown)}</tr>"
        for head, row in zip(heads, shown, strict=True)
        if labels[row] in guesses
    )
    part = f" Shown are the {len(shown)} most confused classes." * (len(shown) < len(labels))
    return (
        f"<div><b>{counts.trace():,} of {counts.sum():,}</b> examples are recognized from the "
        'others alone.</div><div class="quiet">Each is left out in turn. Its row is its class, and '
        f"its column what it was taken for. Mistakes are orange, here and on the cards.{part}</div>"
        f'<div class="matrix"><table aria-label="Confusion matrix">'
        f'<thead class="{"tall" * (max(map(len, labels)) > 3)}"><tr><th></th>{"".join(heads)}</tr>'
        f"</thead><tbody>{rows}</tbody></table></div>"
    )


def _cell(counts: np.ndarray, row: int, column: int) -> str:
    if not counts[column]:
        return "<td></td>"
    kind, share = "right" if row == column else "wrong", 0.2 + 0.3 * counts[column] / counts.sum()
    return f'<td class="{kind}" style="--share:{share:.0%}">{counts[column]}</td>'
