import csv
import io
import json
import re
from dataclasses import replace
from fractions import Fraction
from itertools import groupby, product

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from recognizer import InputError, read_number, read_word
from recognizer.cli import cli
from recognizer.reading.decoding import spellings
from recognizer.ui.draw.reading_view import reading_html
from tests.writing import encoded, ink_of, picture_of, strokes_of

SCRIBBLE = [np.random.default_rng(3).uniform((170, 0), (250, 100), (30, 2)).T.tolist()]


def pictured(strokes):
    return picture_of(ink_of(strokes))


either_way = pytest.mark.parametrize("form", [list, pictured], ids=["strokes", "picture"])


@either_way
@pytest.mark.parametrize("text", ["7", "007", "111", "4545", "7\n2", "31\n2047\n5"])
def test_numbers_are_read_in_order(form, text):
    assert read_number(form(strokes_of(text))).text == text


@either_way
@pytest.mark.parametrize(
    ("written", "text", "value"),
    [
        ("1/2", "1/2", Fraction(1, 2)),
        ("-25", "-25", -25),
        ("12,50", "12,50", Fraction(25, 2)),
        ("12+3.5", "12+3.5", Fraction(31, 2)),
        ("(7-4)×5", "(7-4)×5", 15),
        ("3*4", "3×4", 12),
        ("20÷5=", "20÷5=", 4),
    ],
)
def test_signs_are_read_and_the_value_is_exact(form, written, text, value):
    number = read_number(form(strokes_of(written)))
    assert (number.text, number.value, number.sure) == (text, value, True)
    assert [digit.prediction.label for digit in number.digits] == re.findall(r"\d", text)


def test_each_line_is_worked_out_on_its_own():
    number = read_number(strokes_of("2+2=4\n3×4=17\n20-5"))
    assert [(each.value, each.holds) for each in number.calculations] == [
        (None, True),
        (None, False),
        (15, None),
    ]
    assert (number.value, number.holds) == (None, None)
    assert re.findall("[✓✗]|= 15", reading_html(number)) == ["✓", "✗", "= 15"]


@either_way
@pytest.mark.parametrize(("written", "text"), [("HERD", "HERD"), ("Hi", "HI"), ("HI BOB",) * 2])
def test_words_are_read_as_capitals(form, written, text):
    assert read_word(form(strokes_of(written))).text == text


@either_way
@pytest.mark.parametrize("text", ["20", "207"])
def test_digits_that_touch_are_parted(form, text):
    assert read_number(form(strokes_of(text, pitch=58))).text == text


def test_two_digits_in_one_stroke_are_parted():
    two, zero = (np.array(stroke) for stroke in strokes_of("20"))
    from_the_bottom = np.roll(zero[:, 1:], -11, axis=1)
    number = read_number([np.hstack([two, from_the_bottom, from_the_bottom[:, :1]])])
    assert [digit.prediction.label for digit in number.digits] == list(number.text) == ["2", "0"]


@either_way
def test_sloping_lines_stay_apart(form):
    turn = cv2.getRotationMatrix2D((0, 0), -9, 1)[:, :2]
    strokes = [turn @ stroke + [[60], [0]] for stroke in strokes_of("20473501\n35")]
    assert read_number(form(strokes)).text == "20473501\n35"


def test_an_eight_of_two_rings_is_one_digit():
    (ring,) = np.array(strokes_of("0")) * [[0.9], [0.5]]
    assert read_number([ring, np.add(ring, [[0], [51]])]).text == "8"


@either_way
def test_an_underline_and_a_stray_dot_are_passed_over(form):
    extras = [[[0, 230], [118, 121]], [[270], [5]]]
    number = read_number(form(strokes_of("207") + extras))
    assert (number.text, number.left_out) == ("207", False)


@either_way
def test_a_sign_that_it_cannot_read_is_never_dropped_silently(form):
    number = read_number(form(strokes_of("25%")))
    assert (number.text, number.left_out, number.sure) == ("25", True, False)


@either_way
@pytest.mark.parametrize("text", ["BOB", "HI", "R", "2R5"])
def test_letters_are_never_a_sure_number(form, text):
    assert not read_number(form(strokes_of(text))).sure


@pytest.mark.parametrize("text", ["2457", "35\n742"])
@pytest.mark.parametrize(
    "turn", [np.rot90, np.fliplr, lambda it: np.rot90(it, 2), lambda it: np.rot90(it, 3)]
)
def test_a_turned_or_mirrored_picture_is_read_rightly_or_doubted(turn, text):
    number = read_number(turn(pictured(strokes_of(text))))
    assert number.text == text or not number.sure


def test_the_boxes_of_an_upside_down_picture_are_where_its_ink_is():
    number = read_number(np.rot90(pictured(strokes_of("2457")), 2))
    assert number.text == "2457"
    assert number.digits[0].box.left > number.digits[-1].box.right


def test_a_scribble_among_digits_makes_the_reading_unsure():
    number = read_number(strokes_of("27") + SCRIBBLE)
    assert number.text.startswith("27")
    assert not number.sure


@given(st.permutations(strokes_of("453")), st.floats(1e-3, 1e3), st.floats(-1e4, 1e4))
def test_order_size_and_position_of_strokes_do_not_matter(strokes, scale, shift):
    assert read_number([np.multiply(stroke, scale) + shift for stroke in strokes]).text == "453"


@pytest.mark.parametrize("read", [read_number, read_word])
@given(st.lists(st.lists(st.tuples(*[st.integers(0, 60)] * 2), min_size=1, max_size=4), max_size=5))
def test_any_strokes_can_be_read_and_shown(read, strokes):
    reading = read([np.transpose(stroke) for stroke in strokes])
    assert len("".join(reading.text.split())) == len(reading.symbols)
    assert reading.confidence > 0.8 or not reading.sure
    assert "nan" not in reading_html(reading)


def test_boxes_are_in_the_coordinates_of_the_input():
    strokes = strokes_of("2-7")
    boxes = [symbol.box for symbol in read_number(strokes).symbols]
    assert boxes[1:] == [(93, 50, 139, 52), (170, 0, 230, 100)]
    large = cv2.resize(pictured(strokes), None, fx=8, fy=8)
    box = read_number(encoded(large, "JPEG")).digits[1].box
    assert np.divide(box, 8) - 40 == pytest.approx(boxes[2], abs=6)


@pytest.mark.parametrize("blank", [[], np.zeros((50, 90))])
def test_no_ink_gives_no_text(blank):
    number = read_number(blank)
    assert (number.text, number.digits, number.sure, number.value) == ("", (), False, None)
    assert 'role="status"' in reading_html(number)


def test_too_many_marks_are_refused():
    with pytest.raises(InputError, match="limit is 2,000"):
        read_number([[[x, x], [0, 9]] for x in range(2001)])


def test_a_task_that_reads_no_characters_is_refused(doodles):
    with pytest.raises(InputError, match="does not read characters"):
        read_number(strokes_of("27"), doodles)


def test_a_digit_that_your_own_models_never_learned_is_doubted(digits):
    up_to_two = replace(digits, labels=("0", "1", "2"))
    assert read_number(strokes_of("201"), up_to_two).sure
    assert not read_number(strokes_of("207"), up_to_two).sure


def test_the_search_gives_each_text_the_probability_of_all_its_paths():
    frames = np.random.default_rng(0).dirichlet([9, 9, 9], 3)
    exact = {}
    for path in product(range(3), repeat=3):
        text = "".join("_ab"[index] for index, _ in groupby(path) if index)
        exact[text] = exact.get(text, 0) + frames[range(3), path].prod()
    found = {each.text: each.probability for each in spellings(frames, "_ab")}
    assert found == pytest.approx(exact)


def test_the_command_prints_the_value_and_what_was_left_out(tmp_path):
    rows = tmp_path / "rows.ndjson"
    rows.write_text("\n".join(json.dumps(strokes_of(text)) for text in ("1/2+2", "25%", "HERD")))

    def run(*options):
        return CliRunner().invoke(cli, ["read", str(rows), *options]).stdout

    first, second, _ = map(json.loads, run("--json").splitlines())
    assert (first["value"], first["left_out"], second["left_out"]) == ("5/2", False, True)
    assert [digit["label"] for digit in first["digits"]] == ["1", "2", "2"]
    first, second, _ = csv.DictReader(io.StringIO(run("--csv")))
    assert (first["text"], first["value"], second["left_out"]) == ("1/2+2", "5/2", "True")
    assert run("--task", "letters").splitlines()[-1].startswith("HERD ")
