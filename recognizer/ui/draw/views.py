"""The Draw page's two ways to answer. Each reads a source, then shows it as HTML per panel."""

from dataclasses import dataclass, field
from html import escape
from typing import Any, ClassVar

import numpy as np

from recognizer.errors import InputError
from recognizer.ink.sources import Source
from recognizer.reading import NumberReader
from recognizer.ui.draw import number_view, steps_view, vote_view
from recognizer.ui.tasks import LoadedTask, keep_drawing
from recognizer.voting.explanation import evidence


@dataclass(frozen=True)
class NumberViews:
    reader: NumberReader = field(default_factory=NumberReader)
    styles: ClassVar = {"number": number_view.CSS}

    def read(self, source: Source) -> Any:
        return self.reader.read(source)

    def html(self, number: Any) -> dict[str, str]:
        return {"number": number_view.number_html(number)}


@dataclass(frozen=True)
class VoteViews:
    task: LoadedTask
    voters: list[str] | None
    explain: bool
    styles: ClassVar = {"vote": vote_view.CSS, "steps": steps_view.CSS}

    def read(self, source: Source) -> Any:
        return self.task.recognizer.framing.crop(source)

    def html(self, crop: Any | None) -> dict[str, str]:
        models, heat = self.task.recognizer, np.zeros((1, 1)) if self.explain else None
        if crop is None:
            features, answer = None, models.predict([])
        else:
            keep_drawing(self.task, crop)
            features = models.features([crop])
            [answer] = models.predict_features(features, self.voters)
            heat = evidence(models, features, self.voters) if self.explain else None
        return {
            "vote": vote_view.vote_html(models, answer, self.voters),
            "steps": steps_view.steps_html(models, crop, features, heat),
        }


Views = NumberViews | VoteViews


def refusal(views: Views, error: InputError) -> dict[str, str]:
    """The message takes the answer's place."""
    message = f'<div class="card" role="alert">{escape(str(error))}</div>'
    return views.html(views.read([])) | {next(iter(views.styles)): message}
