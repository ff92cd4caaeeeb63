"""The end of a game: what each drawing looked like, and the drawings to download."""

import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

import cv2
import numpy as np

from recognizer.game.rules import Outcome, Round
from recognizer.game.words import alike, is_allowed
from recognizer.ink.strokes.forms import as_strokes
from recognizer.ink.strokes.geometry import render


def other_guesses(round_: Round, count: int = 3) -> list[str]:
    """Return what else the finished drawing looked like."""
    labels = (label for label, _ in round_.answer.top(20)) if round_.answer else ()
    return [
        label
        for label in labels
        if round_.word not in alike(label) and is_allowed(label, round_.guesser.for_children)
    ][:count]


def models_that_got_it(round_: Round) -> list[str]:
    votes = round_.answer.votes if round_.answer else {}
    return [name for name, label in votes.items() if round_.word in alike(label)]


def drawings_zip(rounds: list[Round]) -> bytes:
    """Return a PNG of each drawing, and all their strokes as Quick, Draw! ndjson."""
    file = io.BytesIO()
    rows = []
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for number, round_ in enumerate(rounds, start=1):
            if round_.drawing:
                word, won = round_.word or "doodle", round_.outcome is Outcome.WON
                paper = 255 * (1 - np.pad(render(as_strokes(round_.drawing), 1440, 18), 80))
                picture = cv2.resize(paper, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
                _, png = cv2.imencode(".png", picture.astype(np.uint8))
                archive.writestr(f"{number} {word}.png", png.tobytes())
                rows.append(
                    json.dumps({"word": word, "recognized": won, "drawing": round_.drawing})
                )
        archive.writestr("drawings.ndjson", "".join(f"{row}\n" for row in rows))
    return file.getvalue()
