import re

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recognizer import InputError, read_number
from recognizer.reading import NumberReader
from recognizer.ui.draw.number_view import number_html
from tests import driving
from tests.writing import encoded, ink_of, picture_of, strokes_of

SCRIBBLE = [np.random.default_rng(3).uniform((170, 0), (250, 100), (30, 2)).T.tolist()]


def pictured(strokes):
    return picture_of(ink_of(strokes))


either_way = pytest.mark.parametrize("form", [list, pictured], ids=["strokes", "picture"])


@either_way
@pytest.mark.parametrize("text", ["7", "007", "111", "4545", "31\n2047\n5"])
def test_numbers_are_read_in_order(form, text):
    assert read_number(form(strokes_of(text))).text == text


@either_way
@pytest.mark.parametrize("text", ["20", "207"])
def test_digits_that_touch_are_parted(form, text):
    assert read_number(form(strokes_of(text, pitch=58))).text == text


def test_two_digits_in_one_stroke_are_parted():
    two, zero = (np.array(stroke) for stroke in strokes_of("20"))
    from_the_bottom = np.roll(zero[:, 1:], -11, axis=1)
    assert read_number([np.hstack([two, from_the_bottom, from_the_bottom[:, :1]])]).text == "20"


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
    extras = [[[0, 230], [118, 121]], [[300], [60]]]
    assert read_number(form(strokes_of("207") + extras)).text == "207"


@given(st.permutations(strokes_of("453")), st.floats(1e-3, 1e3), st.floats(-1e4, 1e4))
def test_order_size_and_position_of_strokes_do_not_matter(strokes, scale, shift):
    assert read_number([np.multiply(stroke, scale) + shift for stroke in strokes]).text == "453"


@given(st.lists(st.lists(st.tuples(*[st.integers(0, 60)] * 2), min_size=1, max_size=4), max_size=5))
def test_any_strokes_can_be_read_and_shown(strokes):
    number = read_number([np.transpose(stroke) for stroke in strokes])
    assert len(number.text.replace("\n", "")) == len(number.digits)
    assert "nan" not in number_html(number)


def test_boxes_are_in_the_coordinates_of_the_input():
    strokes = strokes_of("27")
    assert read_number(strokes).digits[1].box == (85, 0, 145, 100)
    large = cv2.resize(pictured(strokes), None, fx=8, fy=8)
    box = read_number(encoded(large, "JPEG")).digits[1].box
    assert np.divide(box, 8) - 40 == pytest.approx((85, 0, 145, 100), abs=6)


@pytest.mark.parametrize("blank", [[], np.zeros((50, 90))])
def test_no_ink_gives_no_text(blank):
    number = read_number(blank)
    assert (number.text, number.digits, number.sure) == ("", (), False)
    assert 'role="status"' in number_html(number)


def test_a_scribble_among_digits_is_marked_as_doubtful():
    number = read_number(strokes_of("27") + SCRIBBLE)
    classes = re.findall('class="(digit.*?)"', number_html(number))
    assert classes[:2] == ["digit", "digit"]
    assert "digit doubtful" in classes[2:]
    assert not number.sure


def test_too_many_marks_are_refused():
    with pytest.raises(InputError, match="limit is 2,000"):
        read_number([[[x, x], [0, 9]] for x in range(2001)])


def test_a_number_is_read_on_the_draw_page(page, server, tmp_path):
    from playwright.sync_api import expect

    page.goto(server)
    driving.pad_box(page)
    page.get_by_text("Number", exact=True).click()
    expect(page.get_by_text("Nothing written yet")).to_be_visible()
    driving.draw(page, strokes_of("047"))
    expect(page.locator('[role="status"] .number')).to_have_text("047")
    expect(page.locator("svg .digit")).to_have_count(3)

    (tmp_path / "photo.heic").write_bytes(encoded(pictured(strokes_of("25")), "HEIF"))
    page.get_by_text("Upload", exact=False).first.click()
    page.locator('input[type="file"]').set_input_files(tmp_path / "photo.heic")
    expect(page.locator('[role="status"] .number')).to_have_text("25")


@pytest.mark.parametrize(
    ("mark", "left_out"),
    [
        ([], False),
        ([[[85], [98]]], True),
        ([[[-60, -25], [50, 50]]], True),
        ([[[66, 62], [92, 106]]], True),
    ],
    ids=["plain", "point", "minus", "comma close by"],
)
def test_a_point_or_a_sign_is_never_dropped_silently(mark, left_out):
    number = read_number([[[0, 60, 20], [0, 0, 100]], [[120, 180, 140], [0, 0, 100]], *mark])
    assert (number.text, number.left_out, number.sure) == ("77", left_out, not left_out)


def test_a_growing_page_reads_as_a_fresh_one_does_and_only_new_ink_is_recognized(
    digits, monkeypatch
):
    shown, predict = [], type(digits).predict_crops
    reader = NumberReader(digits)
    reader.read(strokes_of("0173"))
    monkeypatch.setattr(
        type(digits),
        "predict_crops",
        lambda self, crops: shown.extend(crops) or predict(self, crops),
    )
    grown = reader.read(strokes_of("01732"))
    assert (grown.text, len(shown)) == ("01732", 1)
    assert grown.confidence == pytest.approx(read_number(strokes_of("01732")).confidence)
