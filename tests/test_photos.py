import cv2
import numpy as np
import pytest

import recognizer
from recognizer.ink.pictures.extraction import find_ink, find_writing
from tests.camera import photograph
from tests.test_pictures import likeness
from tests.writing import ink_of, picture_of, strokes_of

INK = ink_of(strokes_of("7"), pen=4, margin=110)
ROWS, COLUMNS = np.indices(INK.shape)
TILTED_ROWS, TILTED_COLUMNS = ROWS + 0.08 * COLUMNS, COLUMNS - 0.08 * ROWS


def specks():
    light = np.ones(INK.shape)
    for at in [(30, 40), (250, 60), (90, 190), (200, 280), (60, 300)]:
        cv2.circle(light, at, 2, 0.1, -1)
    return light


def desk():
    on_sheet = (abs(TILTED_ROWS - 170) < 120) & (abs(TILTED_COLUMNS - 130) < 100)
    return np.where(on_sheet, 1, 0.3 + 0.1 * np.sin(ROWS))


LIGHT = {
    "fading light": 0.4 + 0.6 * COLUMNS / COLUMNS.max(),
    "dim light": np.full(INK.shape, 0.3),
    "hard shadow": np.where(ROWS + COLUMNS > 300, 0.5, 1),
    "ruled": np.where(TILTED_ROWS % 40 < 2, 0.8, 1),
    "squared": np.where((TILTED_ROWS % 25 < 2) | (TILTED_COLUMNS % 25 < 2), 0.8, 1),
    "specks": specks(),
    "desk": desk(),
}
PENS = {"ballpoint": (40, 50, 120), "pencil": (160, 150, 100)}


def photo(ink, light, pen=PENS["ballpoint"]):
    scene = cv2.GaussianBlur(picture_of(ink, pen, (235, 220, 150)) * light[..., None], (0, 0), 0.7)
    return (
        (scene + np.random.default_rng(0).normal(0, 2.5, scene.shape)).clip(0, 255).astype(np.uint8)
    )


@pytest.mark.parametrize("pen", PENS)
@pytest.mark.parametrize("condition", LIGHT)
def test_only_the_digit_is_taken_from_a_photo(condition, pen):
    assert likeness(photo(INK, LIGHT[condition], PENS[pen]), INK) > 0.75


@pytest.mark.parametrize("condition", LIGHT)
def test_blank_paper_has_no_ink(condition):
    assert find_ink(photo(0 * INK, LIGHT[condition])) is None


@pytest.mark.parametrize("pen", [4, 22])
def test_chalk_on_a_blackboard_is_ink(pen):
    ink = ink_of(strokes_of("7"), pen, margin=110)
    assert likeness(255 - photo(ink, LIGHT["fading light"] / 2 + 0.5), ink) > 0.85


def test_a_broad_marker_is_not_hollowed_out():
    ink = ink_of(strokes_of("7"), pen=22, margin=110)
    assert likeness(photo(ink, LIGHT["squared"] * LIGHT["fading light"]), ink) > 0.9


def test_rules_come_off_a_noiseless_picture_too():
    ruled = picture_of(INK) * np.where(ROWS % 30 == 0, 0.4, 1)[..., None]
    assert likeness(ruled.astype(np.uint8), INK) > 0.9


def test_small_writing_in_a_large_photo_is_seen_at_full_size():
    ink = np.pad(INK, [(1200, 100), (100, 1900)])
    writing = find_writing(photo(ink, np.tile(np.linspace(0.5, 1, ink.shape[1]), (len(ink), 1))))
    assert writing.step == 1
    assert (writing.left, writing.top) == pytest.approx((207, 1307), abs=4)


def test_a_marker_that_fills_a_large_photo_is_found_whole(digits):
    ink = cv2.resize(ink_of(strokes_of("3"), pen=14), None, fx=8, fy=8)
    large = photo(ink, np.tile(np.linspace(0.5, 1, ink.shape[1]), (len(ink), 1)))
    writing = find_writing(large)
    assert writing.ink.sum() * writing.step**2 == pytest.approx(ink.sum(), rel=0.25)
    assert digits.predict(large).label == "3"


def test_a_decimal_point_in_a_photo_is_noticed():
    strokes = strokes_of("37", pitch=110)
    light = np.tile(np.linspace(0.5, 1, 251), (181, 1))
    whole, with_point = (
        recognizer.read_number(photo(ink_of(drawn, pen=4), light))
        for drawn in (strokes, [*strokes, [[86, 85], [95, 99]]])
    )
    assert (whole.text, whole.sure, with_point.text, with_point.sure) == ("37", True, "3.7", True)


def test_most_made_up_photos_are_read(digits):
    random = np.random.default_rng(0)
    labels = list("0123457") * 4
    photos = [photograph(ink_of(strokes_of(label)), random, 100, close=True)[0] for label in labels]
    answers = digits.predict_many(photos)
    assert sum(answer.label == label for answer, label in zip(answers, labels, strict=True)) >= 26
