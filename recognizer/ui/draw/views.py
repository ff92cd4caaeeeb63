"""The Draw page's ways to answer. Each shows ink as HTML for two panels: "answer" and "steps"."""

from dataclasses import dataclass

import numpy as np

from recognizer.errors import InputError
from recognizer.ink.framing import Crop
from recognizer.markup import macros
from recognizer.reading import Reading
from recognizer.reading.identifying import TASK_OF, UnknownInk
from recognizer.ui.browser import asset
from recognizer.ui.draw import reading_view, steps_view, vote_view
from recognizer.ui.tasks import LoadedTask, keep_drawing, open_task
from recognizer.voting.explanation import evidence

ANSWER_CSS = vote_view.CSS + reading_view.CSS + asset("draw/kinds_view.css")
_TEMPLATE = "ui/draw/kinds_view.html"
_PLAINLY = 0.9
_MOST_OTHERS = 2
_MOST_STROKES = 30  # of ink that is checked for another kind; more would hold up the answer


class SteadyKind:
    """Keeps the kind from flickering: in a stroke it changes at most once, and only when plain."""

    def __init__(self) -> None:
        self._kind: str | None = None
        self._has_changed = False

    def of(self, ink: UnknownInk, pen_is_down: bool) -> str | None:
        likeliest = ink.identified()
        if not pen_is_down or self._kind is None or likeliest.kind is None:
            self._kind, self._has_changed = likeliest.kind, False
        elif likeliest.kind_confidence > _PLAINLY and not self._has_changed:
            self._kind, self._has_changed = likeliest.kind, likeliest.kind != self._kind
        return self._kind


@dataclass(frozen=True)
class VoteOptions:
    voters: list[str] | None = None
    explain: bool = False


class AnythingViews:
    def __init__(self) -> None:
        self._steady = SteadyKind()

    def html(self, ink: UnknownInk, pen_is_down: bool, picked: str | None) -> dict[str, str]:
        """``picked`` is a kind that the visitor chose in place of the likeliest."""
        shown = ink.identified(picked or self._steady.of(ink, pen_is_down))
        view = macros(_TEMPLATE)
        kinds = view.kinds(shown, [] if pen_is_down else shown.others[:_MOST_OTHERS])
        if shown.kind is None:
            return _panels(kinds, view.invitation())
        proviso = None if shown.kind_is_sure else f"If it is a {shown.kind}"
        if shown.kind not in TASK_OF:
            assert isinstance(shown.result, Reading)
            return _panels(kinds, reading_view.reading_html(shown.result, proviso))
        task = open_task(TASK_OF[shown.kind])
        return _panels(
            kinds, *_vote(task, ink.crop(task.recognizer.framing), VoteOptions(), proviso)
        )


class TaskViews:
    """One task's vote, or with ``line_kind`` a number or a word that its models help to read."""

    def __init__(self, task: LoadedTask, line_kind: str | None, options: VoteOptions):
        self._task, self._line_kind, self._options = task, line_kind, options
        self._offered: str | None = None

    def html(self, ink: UnknownInk, pen_is_down: bool, picked: str | None) -> dict[str, str]:
        if self._task.key in TASK_OF.values() and not pen_is_down:
            self._offered = self._other_kind(ink)
        offer, models = macros(_TEMPLATE).offer(self._offered), self._task.recognizer
        if self._line_kind:
            read = ink.reader.number if self._line_kind == "number" else ink.reader.word
            return _panels(offer, reading_view.reading_html(read(models)))
        return _panels(offer, *_vote(self._task, ink.crop(models.framing), self._options))

    def _other_kind(self, ink: UnknownInk) -> str | None:
        if isinstance(ink.reader.drawing, list) and len(ink.reader.drawing) > _MOST_STROKES:
            return None
        likeliest = ink.identified()
        is_covered = (
            likeliest.kind == self._line_kind or TASK_OF.get(likeliest.kind or "") == self._task.key
        )
        return likeliest.kind if likeliest.kind_is_sure and not is_covered else None


Views = AnythingViews | TaskViews


def refusal(error: InputError) -> dict[str, str]:
    """The message takes the answer's place."""
    return {"answer": macros(_TEMPLATE).refusal(str(error)), "steps": ""}


def _panels(kinds: str, answer: str, steps: str = "") -> dict[str, str]:
    return {"answer": macros(_TEMPLATE).answer(kinds, answer), "steps": steps}


def _vote(
    task: LoadedTask, crop: Crop | None, options: VoteOptions, proviso: str | None = None
) -> tuple[str, str]:
    models, heat = task.recognizer, np.zeros((1, 1)) if options.explain else None
    if crop is None:
        features, answer = None, models.predict([])
    else:
        keep_drawing(task, crop)
        features = models.features([crop])
        [answer] = models.predict_features(features, options.voters)
        heat = evidence(models, features, options.voters) if options.explain else None
    return (
        vote_view.vote_html(models, answer, options.voters, proviso),
        steps_view.steps_html(models, crop, features, heat),
    )
