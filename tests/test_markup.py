"""Templates keep text as text, and strokes become SVG."""

import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

from recognizer.ink.strokes.svg import svg, svg_path
from recognizer.markup import percent
from recognizer.ui.draw.vote_view import status_html
from recognizer.voting.prediction import Prediction

HOSTILE = '<b>"R&D"</b>'


def test_a_label_stays_text():
    answer = Prediction((HOSTILE, "other"), np.array([0.9, 0.1]), sure=True, weights={"a": 1.0})
    headline, detail = ElementTree.fromstring(status_html(answer))
    assert (headline.text, detail.text) == (HOSTILE, "90% sure")


@pytest.mark.parametrize(("share", "shown"), [(0.999, ">99%"), (0.001, "<1%"), (0.5, "50%")])
def test_a_share_never_rounds_to_certainty(share, shown):
    assert percent(share) == shown


def test_each_stroke_is_a_subpath_and_a_tap_is_a_dot():
    strokes = [np.array([[0.2, 1], [10, 20.7]]), np.array([[5.0, 5]])]
    assert svg_path(strokes) == "M0 1 10 21h0M5 5h0"


def test_a_drawing_is_centred_in_a_square_with_room_for_the_pen():
    picture = ElementTree.fromstring(svg([np.array([[30.0, 7], [50, 17]])], HOSTILE, pen=0.1))
    assert picture.get("aria-label") == HOSTILE
    assert picture.get("viewBox") == "-50 -175 600 600"
    assert picture[0].get("d") == "M0 0 500 250h0"


def test_no_strokes_make_an_empty_picture():
    assert ElementTree.fromstring(svg([]))[0].get("d") == ""


def test_jinja_is_imported_only_to_render():
    script = "import sys, recognizer.ink.strokes.svg; sys.exit('jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
