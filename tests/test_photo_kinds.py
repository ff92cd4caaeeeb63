"""Only the writing, and all of it, is found in each kind of scene."""

import cv2
import numpy as np
import pytest

from recognizer.ink.pictures.extraction import find_character, find_ink, find_writing
from tests.writing import ink_of, picture_of, strokes_of

SHAPE = (420, 760)
ROWS, COLUMNS = np.indices(SHAPE)
BALLPOINT, PENCIL, PAPER = (40, 45, 90), (195, 195, 192), (232, 230, 222)
ARC = np.linspace(-1, 1, 9)
SIGNS = {
    "minus": [[[8, 52], [51, 49]]],
    "equals": [[[8, 52], [38, 37]], [[8, 52], [63, 62]]],
    "plus": [[[5, 55], [51, 49]], [[31, 29], [25, 75]]],
    "divided by": [[[5, 55], [51, 49]], [[29, 31], [24, 26]], [[29, 31], [74, 76]]],
    "point": [[[29, 31], [95, 98]]],
    "comma": [[[33, 32, 24], [90, 104, 118]]],
    "bracket": [[22 + 20 * ARC**2, 50 + 62 * ARC]],
    "slash": [[[52, 8], [-10, 110]]],
    "i": [[[30, 28, 36], [45, 92, 100]], [[30, 32], [16, 18]]],
}


def moved(strokes, left, top=0):
    return [np.add(stroke, [[left], [top]]) for stroke in strokes]


def page_of(strokes, pen=4, left=190, top=160):
    far_corner = [[1000], [1000]]  # makes the map larger than the page
    return ink_of([*moved(strokes, left, top), far_corner], pen, margin=0)[
        : SHAPE[0], : SHAPE[1]
    ].copy()


def photo_of(ink, ground=1.0, pen=BALLPOINT):
    light = np.atleast_3d(ground) * (0.75 + 0.25 * COLUMNS / SHAPE[1])[..., None]
    scene = cv2.GaussianBlur(picture_of(ink, pen, PAPER) * light, (0, 0), 0.8)
    noise = np.random.default_rng(0).normal(0, 2, scene.shape)
    return (scene + noise).clip(0, 255).astype(np.uint8)


def scan_of(ink, ground=1.0):
    return (picture_of(ink) * np.atleast_3d(ground)).astype(np.uint8)


def assert_found(picture, ink):
    """Each stroke is there nearly whole, and next to nothing else."""
    writing = find_writing(picture)
    found = np.zeros(ink.shape, np.uint8)
    large = np.kron(writing.ink > 0.3, np.ones((writing.step,) * 2))
    found[writing.top :, writing.left :][: len(large), : large.shape[1]] = large
    count, strokes = cv2.connectedComponents(np.uint8(ink > 0.5))
    near_found, near_ink = (cv2.dilate(np.uint8(m), np.ones((9, 9))) for m in (found, ink > 0))
    assert min(near_found[strokes == stroke].mean() for stroke in range(1, count)) > 0.9
    assert near_ink[found > 0].mean() > 0.98
    assert not writing.left_out


def boxes(gap=0, top=135, width=3):
    ground = np.ones(SHAPE)
    for left in range(55, 620, 115):
        cv2.rectangle(ground, (left + gap, top), (left + 115 - gap, 285), 0.1, width)
    return ground


def comb():
    return np.where(ROWS > 245, boxes(), 1)


def fingertip():
    finger = cv2.line(np.zeros(SHAPE), (700, 220), (900, 260), 1, 70)
    shade = cv2.GaussianBlur(finger, (0, 0), 8)[..., None]
    return np.where(finger[..., None], shade * (0.85, 0.6, 0.5), 1 - 0.5 * shade)


def tablecloth():
    checks = 1 - 0.4 * (ROWS % 36 < 12) - 0.4 * (COLUMNS % 36 < 12)
    beyond = (COLUMNS + 0.1 * ROWS > 690) | (ROWS - 0.1 * COLUMNS < 20)
    return np.where(beyond[..., None], np.dstack([0.8 + 0 * checks, checks, checks]) * 0.9, 1)


NUMBER = page_of(strokes_of("3712", pitch=115), left=198)
PRINTED = {
    "rules": np.where((ROWS + 0.01 * COLUMNS) % 70 < 2, 0.5, 1),
    "squares as wide as the pen": np.where((ROWS % 90 < 5) | (COLUMNS % 90 < 5), 0.65, 1),
    "boxes": boxes(gap=8),
    "a table": boxes(),
    "a comb": comb(),
}
GROUNDS = PRINTED | {
    "upright rules": np.where((COLUMNS + 0.05 * ROWS) % 60 < 3, 0.6, 1),
    "a deep shadow": np.where((COLUMNS + ROWS > 620)[..., None], (0.4, 0.3, 0.22), 1),
    "a fingertip": fingertip(),
    "a corner of the desk": np.where(COLUMNS + 2 * ROWS < 200, 0.2, 1),
    "a tablecloth": tablecloth(),
}


@pytest.mark.parametrize("ground", GROUNDS)
def test_a_number_is_found_alone_in_a_photo(ground):
    assert_found(photo_of(NUMBER, GROUNDS[ground]), NUMBER)


@pytest.mark.parametrize("ground", GROUNDS)
def test_a_photo_without_writing_has_none(ground):
    assert find_writing(photo_of(0 * NUMBER, GROUNDS[ground])) is None


@pytest.mark.parametrize("ground", PRINTED)
def test_print_comes_off_a_scan_or_screenshot(ground):
    assert_found(scan_of(NUMBER, PRINTED[ground]), NUMBER)


def test_faint_pencil_is_found():
    assert_found(photo_of(NUMBER, pen=PENCIL), NUMBER)


def test_a_whiteboard_s_glare_and_wiped_writing_are_passed_over():
    ink = page_of(strokes_of("3712", pitch=115), pen=11)
    wiped = cv2.GaussianBlur(page_of(strokes_of("540"), pen=11, top=40), (0, 0), 3)
    glare = np.exp(-((np.hypot(ROWS - 150, COLUMNS - 500) / 70) ** 2))
    assert_found(photo_of(ink, 1 - 0.1 * wiped + 0.25 * glare, pen=(30, 120, 70)), ink)


def test_a_whole_page_of_squared_paper_is_found():
    ink = page_of(strokes_of("01234570\n75432107\n34501273"), pen=6, left=40, top=10)
    ink = np.tile(cv2.resize(ink, None, fx=1 / 2, fy=1 / 2, interpolation=cv2.INTER_AREA), (2, 2))
    assert_found(photo_of(ink, np.where((ROWS % 25 < 1) | (COLUMNS % 25 < 1), 0.7, 1)), ink)


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("sign", SIGNS)
def test_a_sign_is_kept_anywhere_along_a_line(sign, place):
    symbols = [strokes_of("2"), strokes_of("7")]
    symbols.insert(place, SIGNS[sign])
    ink = page_of([stroke for n, it in enumerate(symbols) for stroke in moved(it, 85 * n)], pen=5)
    assert_found(photo_of(ink), ink)
    assert_found(scan_of(ink), ink)


@pytest.mark.parametrize("rule", [210, 222, 260])
def test_a_minus_on_ruled_paper_is_kept(rule):
    ink = page_of([*SIGNS["minus"], *moved(strokes_of("25"), 85)])
    assert_found(photo_of(ink, np.where((ROWS - rule + 1) % 100 < 2, 0.65, 1)), ink)


def test_stray_marks_round_a_digit_are_dropped_but_a_drawing_keeps_its_rays():
    places = [(-70, -10), (-75, 55), (-55, 125), (20, -40), (90, 0), (95, 70), (70, 135)]
    dashes = [[[x, x + 35], [y, y - 12]] for x, y in places]
    picture = photo_of(page_of([*strokes_of("3"), *dashes]))
    character, drawing = find_character(picture), find_ink(picture)
    assert character.shape[1] / len(character) == pytest.approx(0.6, abs=0.06)
    assert cv2.connectedComponents(np.uint8(drawing > 0))[0] == 2 + len(dashes)


@pytest.mark.parametrize("text", ["37", "10", "11", "42"])
@pytest.mark.parametrize("pitch", [130, 400])
def test_two_spaced_digits_are_not_a_sure_digit(digits, text, pitch):
    assert not digits.predict(photo_of(page_of(strokes_of(text, pitch)))).sure


def test_the_end_of_another_line_is_passed_over():
    ink = page_of(strokes_of("5"))
    assert_found(photo_of(ink + page_of(strokes_of("2"), top=-75)), ink)


def test_dust_that_may_hide_a_point_is_reported():
    dots = [[[x, x + 1], [y, y + 1]] for x, y in [(72, 97), (-100, -90), (260, 180)]]
    assert find_writing(scan_of(page_of([*strokes_of("37"), *dots]))[:, :600]).left_out


def test_a_clean_drawing_keeps_its_frame():
    ink = np.maximum(
        page_of(strokes_of("2")), cv2.rectangle(0 * NUMBER, (140, 120), (300, 300), 1, 4)
    )
    assert find_ink(scan_of(ink)).sum() == pytest.approx(ink.sum(), rel=0.02)


@pytest.mark.parametrize("pen", [2, 6])
@pytest.mark.parametrize(
    "strokes",
    [
        [[[0, 120, 120], [0, 0, 200]]],
        [[[0, 0, 120], [0, 110, 110]], [[120, 120], [0, 200]]],
        [[[0, 120, 120, 0, 0], [0, 0, 200, 200, 0]], [[0, 120], [100, 100]]],
        [[[160, 0, 0], [0, 0, 90]], [60 + 60 * np.cos(2 * ARC) - 35, 140 + 55 * np.sin(2 * ARC)]],
    ],
    ids="7485",
)
def test_digits_drawn_with_straight_lines_stay_whole(strokes, pen):
    ink = page_of(strokes, pen)
    assert find_character(scan_of(ink)).sum() == pytest.approx(ink.sum(), rel=0.02)
