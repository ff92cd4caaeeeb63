import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recognizer import InputError
from recognizer.features.hog import hog, hog_picture
from recognizer.ink import downsampling
from recognizer.ink.framing import CHARACTER, DOODLE
from recognizer.ink.strokes import raster
from recognizer.ink.strokes.drawings import Drawings
from recognizer.ink.strokes.forms import MAX_POINTS, as_strokes
from recognizer.ink.strokes.geometry import render, simplified
from recognizer.training.networks.doodle_augment import _reorder
from tests.samples import DOODLES, digit, picture_of

coordinates = st.integers(-1000, 1000)
stroke = st.lists(st.tuples(coordinates, coordinates), min_size=1, max_size=12).map(
    lambda points: [list(axis) for axis in zip(*points, strict=True)]
)
drawings = st.lists(stroke, min_size=1, max_size=5)


def maps_of(framing, source):
    return framing.maps([framing.crop(source)])[0]


@pytest.mark.parametrize("framing", [CHARACTER, DOODLE])
@given(drawing=drawings)
def test_any_strokes_give_a_map_with_ink(framing, drawing):
    maps = maps_of(framing, drawing)
    assert np.isfinite(maps).all()
    assert 0 < maps[..., 0].max() <= 1


@pytest.mark.parametrize("framing", [CHARACTER, DOODLE])
@given(drawing=drawings, scale=st.sampled_from([0.125, 8]), shift=coordinates)
def test_size_and_position_do_not_change_the_map(framing, drawing, scale, shift):
    moved = [(np.array(stroke) + shift) * scale for stroke in drawing]
    np.testing.assert_allclose(maps_of(framing, moved), maps_of(framing, drawing), atol=1e-4)


@pytest.mark.parametrize(
    ("drawing", "cause"),
    [
        ([[[1, 2], [1]]], "2 x values but 1 y"),
        ([[[1, float("nan")], [1, 2]]], "NaN"),
        ([[[1, None], [1, 2]]], "NaN"),
        ([[[1, "far"], [1, 2]]], "not a number"),
        ([[[[1], [2]], [[1], [2]]]], "not a number"),
        ([[1, 2]], r"not \[xs, ys\]"),
        ([[[0] * (MAX_POINTS + 1)] * 2], "limit"),
    ],
)
def test_bad_strokes_are_refused_with_the_cause(drawing, cause):
    with pytest.raises(InputError, match=cause):
        as_strokes(drawing)


def test_a_digit_is_20_pixels_long_and_centred_by_mass():
    image = maps_of(CHARACTER, digit(3))[..., 0]
    rows, columns = np.nonzero(image)
    assert max(np.ptp(rows), np.ptp(columns)) == 19
    for axis in (0, 1):
        assert np.average(np.arange(28), weights=image.sum(axis)) == pytest.approx(13.5, abs=0.5)


def test_deskewing_stands_a_slanted_line_upright():
    slanted = maps_of(CHARACTER, [[[50, 0], [0, 100]]])[..., 0]
    widths = [(image.sum(axis=0) > 2).sum() for image in (slanted, downsampling.deskewed(slanted))]
    assert widths[1] <= 4 < 8 <= widths[0]


def test_a_stray_tap_does_not_shrink_the_digit():
    np.testing.assert_array_equal(
        maps_of(CHARACTER, [*digit(5), [[40], [30]]]), maps_of(CHARACTER, digit(5))
    )


def test_hog_picture_shows_a_vertical_line_as_vertical():
    image = np.zeros((1, 28, 28), np.float32)
    image[0, :, 3:5] = 1
    picture = hog_picture(hog(image)[0])
    assert picture[:, :34].sum() > 0 == picture[:, 51:].sum()
    assert picture.sum(axis=0).max() > 2 * picture.sum(axis=1).max()


def test_simplifying_keeps_a_closed_shape_closed_and_a_line_that_doubles_back():
    square, back = [[0, 9, 9, 0, 0], [0, 0, 9, 9, 0]], [[0, 5, 9, 3], [0, 0, 0, 0]]
    closed, doubled = simplified(as_strokes([square, back]))
    np.testing.assert_allclose(closed, np.transpose(square) * 255 / 9, atol=0.01)
    np.testing.assert_allclose(doubled[:, 0], [0, 255, 85], atol=0.01)


def test_simplifying_removes_jitter():
    line = np.stack([np.arange(400.0), np.zeros(400)], axis=1)
    assert len(simplified([line + np.random.default_rng(0).normal(0, 1, line.shape)])[0]) <= 4


@given(batch=st.lists(drawings, min_size=2, max_size=4))
def test_a_drawing_is_rasterised_the_same_in_any_batch(batch):
    strokes = [as_strokes(drawing) for drawing in batch]
    together = raster.rasterise(Drawings.pack(strokes))
    np.testing.assert_allclose(
        together[-1], raster.rasterise(Drawings.pack(strokes[-1:]))[0], atol=1e-3
    )


def test_drawing_backwards_changes_only_the_order_channels():
    forwards = Drawings.pack([as_strokes(DOODLES["house"])])
    backwards = _reorder(forwards, np.array([True]), np.array([False]), np.random.default_rng(0))
    np.testing.assert_array_equal(backwards.points, forwards.points[::-1])
    one, other = raster.rasterise(forwards)[0], raster.rasterise(backwards)[0]
    np.testing.assert_allclose(one[..., :3], other[..., :3], atol=1e-4)
    np.testing.assert_allclose(one[..., 3:6], -other[..., 3:6], atol=1e-4)


@pytest.mark.parametrize("pen", [2, 6, 12])
def test_a_traced_picture_gives_nearly_the_map_of_its_strokes(pen):
    drawn = maps_of(DOODLE, DOODLES["house"])
    pictured = maps_of(DOODLE, picture_of(DOODLES["house"], pen=pen))
    assert not pictured[..., raster.SHAPE_CHANNELS :].any()
    assert np.corrcoef(drawn[..., :3].ravel(), pictured[..., :3].ravel())[0, 1] > 0.8


def test_pen_width_is_measured():
    assert downsampling.pen_width(render(as_strokes(digit(0)), 300, 11)) == pytest.approx(
        11, rel=0.2
    )
