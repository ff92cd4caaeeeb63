"""What drawing tools hand over is read as it was meant, or refused with both its readings."""

import base64
import contextlib
import io
import tempfile
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import recognizer
from recognizer import InputError
from recognizer.ink.sources import names_a_file, read_source
from tests.samples import digit, picture_of
from tests.writing import encoded

POINTS = [[0, 0], [30, 0], [60, 0], [40, 50], [20, 100]]
XS, YS = map(list, zip(*POINTS, strict=True))
TIMED = [[x, y, 16 * at] for at, (x, y) in enumerate(POINTS)]
NAMED = [{"x": x, "y": y, "time": time, "pressure": 0.5} for x, y, time in TIMED]
PATH = [["M", *POINTS[0]], *(["L", *point] for point in POINTS[1:])]
CANVAS = {"version": "7.4.0", "objects": [{"type": "Path", "path": PATH}]}
SEVEN = picture_of([[XS, YS]])
PNG = encoded(SEVEN)
URL = "data:image/png;base64," + base64.b64encode(PNG).decode()


def strokes(source):
    return [stroke.tolist() for stroke in read_source(source)]


def small(value, seed=0):
    """A digit as MNIST has them."""
    picture = picture_of(digit(value, seed), pen=28, share=0.7, ink="white", paper="black")
    return np.asarray(picture.convert("L").resize((28, 28)))


STROKE_FORMS = {
    "(n, 2) array": np.array(POINTS),
    "(n, 2) array of bytes": np.array(POINTS, np.uint8),
    "(n, 3) array": np.array(TIMED, float),
    "(2, n) array": np.array([XS, YS]),
    "(1, n, 2) array": np.array([POINTS]),
    "(1, 2, n) array": np.array([[XS, YS]]),
    "(1, 3, n) array": np.array([TIMED]).transpose(0, 2, 1),
    "list of arrays": [np.array(POINTS)],
    "points": [POINTS],
    "points and an empty stroke": [[], POINTS],
    "timed points": [TIMED],
    "bare points": [tuple(point) for point in POINTS],
    "bare axes": [XS, YS],
    "named points": [NAMED],
    "bare named points": NAMED,
    "named axes": [{"x": XS, "y": YS}],
    "signature_pad": [{"penColor": "black", "compositeOperation": "source-over", "points": NAMED}],
    "Quick, Draw! row": {"word": "7", "drawing": [[XS, YS]]},
    "json_data": CANVAS,
    "st_canvas's result": SimpleNamespace(json_data=CANVAS),
}


@pytest.mark.parametrize("form", STROKE_FORMS)
def test_every_form_gives_the_same_stroke(form):
    assert strokes(STROKE_FORMS[form]) == [POINTS]


@pytest.mark.parametrize("source", [np.array(POINTS), [[[0, 0], [60, 0], [20, 100]]], CANVAS, URL])
def test_predict_read_number_and_teach_take_the_same_forms(digits, source):
    assert digits.predict(source).label == recognizer.read_number(source).text == "7"
    assert recognizer.teach({"seven": [source], "o": [digit(0)]}).predict(SEVEN).label == "seven"


@pytest.mark.parametrize(
    ("drawing", "expected"),
    [
        ([[[1, 2], [3, 4]]], [[[1, 3], [2, 4]]]),
        ([[[1, 2], [3, 4]], POINTS], [[[1, 2], [3, 4]], POINTS]),
        ([[[1, 2], [3, 4]], [[5, 6]]], [[[1, 2], [3, 4]], [[5, 6]]]),
        ([[[1, 2], [3, 4]], POINTS[:3]], [[[1, 2], [3, 4]], POINTS[:3]]),
        ([[[1, 2], [3, 4], [5, 6]], [XS, YS]], [[[1, 3], [2, 4]], POINTS]),
        ([[[1, 2], [3, 4], [1.7e12, 1.8e12]]], [[[1, 3], [2, 4]]]),
        (
            [[[1, 2], [3, 4], [0, 5]], [[5, 6], [7, 8], [7, 9]]],
            [[[1, 3], [2, 4]], [[5, 7], [6, 8]]],
        ),
        ([[[0, 60, 20], [0, 0, 100], [0, 90, 200]]], [[[0, 0], [60, 0], [20, 100]]]),
        ([[[0, 0, 0], [60, 0, 90], [20, 100, 200]]], [[[0, 0], [60, 0], [20, 100]]]),
    ],
)
def test_a_short_stroke_is_read_by_its_neighbours_or_its_times(drawing, expected):
    assert strokes(drawing) == expected


CURVE = {"type": "Path", "path": [["M", 0, 0], ["Q", 30, -10, 60, 0], ["L", 20, 100]]}
LINE = {"type": "line", "x1": 25, "y1": -40, "x2": -25, "y2": 40}
CENTRED = {"originX": "center", "originY": "center"}


@pytest.mark.parametrize(
    ("shape", "transform", "ends"),
    [
        (
            CURVE | CENTRED,
            {"left": 100, "top": 100, "angle": 40, "scaleX": 1.5, "scaleY": 0.7, "flipX": True},
            [[156, 104], [88, 138]],
        ),
        (
            CURVE,
            {"left": 250, "top": 30, "angle": 20, "skewX": 20, "skewY": 10, "scaleX": 1.2},
            [[253, 39], [282, 160]],
        ),
        (LINE, {"left": 400, "top": 50, "angle": 10}, [[451, 61], [388, 131]]),
    ],
)
def test_a_transformed_shape_lies_where_fabric_paints_it(shape, transform, ends):
    [stroke] = read_source({"objects": [shape | transform | {"strokeWidth": 4}]})
    np.testing.assert_allclose(stroke[[0, -1]], ends, atol=1)


@given(st.lists(st.lists(st.tuples(*[st.integers(-99, 99)] * 2), min_size=1), max_size=4))
def test_axes_always_keep_their_meaning(drawing):
    by_axis = [list(zip(*points, strict=True)) for points in drawing]
    assert strokes(by_axis) == [[list(point) for point in points] for points in drawing]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ([[[0, 0], [60, 0], [0, 100]]], r"\[xs, ys, times\] or three points"),
        (np.array([[1, 2], [3, 4]]), r"\[xs, ys\] or two points"),
        (np.array([[5, 0, 0], [5, 0, 1], [-2, 5, 0], [-2, 5, 1]]), "points .* or Sketch-RNN"),
        (np.full((9, 20, 2), 50.0), "strokes .* or a grey picture"),
        (np.asarray(SEVEN.resize((20, 20))).tolist(), "colour picture, or strokes"),
        ([{"compositeOperation": "destination-out", "points": NAMED}], "eraser"),
        ({"background": "#FFF", "objects": [{"type": "Path", "stroke": "#fff"}]}, "eraser"),
        ({"objects": [{"type": "IText"}]}, "'IText', which has no strokes"),
        ({"objects": [{"type": "Path", "path": [["L", 1]]}]}, "object 1 is damaged"),
        ([[*POINTS, [1]]], "item 6 is not a point"),
        ({"ink": []}, r"not with \['ink'\]"),
        (URL[:103], "data: URL is damaged"),
        (URL.partition(",")[2], "^There is no file.{0,150}$"),
        (io.StringIO("text"), "binary mode"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_what_is_ambiguous_or_bad_is_refused_with_the_cause(source, message):
    with pytest.raises(InputError, match=message):
        read_source(source)


@pytest.mark.parametrize("count", [2, 3, 4, 5, 28, 100])
@pytest.mark.parametrize("shape", [(28, 28), (784,), (1, 28, 28), (28, 28, 1)])
def test_a_batch_is_pointed_to_predict_many(count, shape):
    batch = np.stack([small(at % 10, at).reshape(shape) for at in range(count)])
    for source in (batch, batch / 255, list(batch)):
        with pytest.raises(InputError, match="predict_many"):
            read_source(source)


def test_a_picture_that_is_shaped_like_a_batch_is_still_a_picture():
    squared_paper = np.array(SEVEN.convert("L").resize((400, 400)))
    squared_paper[::20] = squared_paper[:, ::20] = 120
    wide = np.asarray(SEVEN.convert("L").resize((784, 100)))
    for picture in (squared_paper, wide):
        np.testing.assert_array_equal(read_source(picture), picture)
    red = np.asarray(picture_of(digit(7), ink="red").resize((28, 28)).convert("RGBA"))
    for channels in (red, red[..., :3]):
        np.testing.assert_array_equal(read_source(channels.transpose(2, 0, 1)), red[..., :3])


def test_a_mask_of_zeros_and_ones_is_ink(digits):
    mask = np.uint8(small(3) > 127)
    assert [digits.predict(form).label for form in (mask, 1 - mask, encoded(mask))] == ["3"] * 3


@pytest.mark.parametrize("kind", [tempfile.NamedTemporaryFile, tempfile.SpooledTemporaryFile])
def test_a_temporary_file_is_read_rewound_or_not(kind):
    with kind() as file:
        file.write(PNG)
        np.testing.assert_array_equal(read_source(file), SEVEN)
        file.seek(0)
        np.testing.assert_array_equal(read_source(file), SEVEN)
    with pytest.raises(InputError, match="closed"):
        read_source(file)


def test_a_sketchpad_gives_its_composite_of_any_type(tmp_path):
    SEVEN.save(path := tmp_path / "composite.png")
    for composite in (np.asarray(SEVEN.convert("RGBA")), SEVEN, str(path), URL):
        value = {"background": None, "layers": [], "composite": composite}
        np.testing.assert_array_equal(read_source(value), SEVEN)
        assert names_a_file(value) == (composite is not URL and isinstance(composite, str))
    assert read_source({"background": None, "layers": [], "composite": None}) == []


def test_the_library_says_when_it_reads_only_the_first_page():
    file = encoded(SEVEN, "TIFF", save_all=True, append_images=[Image.new("RGB", (9, 9))])
    with pytest.warns(UserWarning, match="first of 2 pages"):
        np.testing.assert_array_equal(read_source(file), SEVEN)


KEYS = st.sampled_from(["x", "y", "points", "objects", "type", "path", "drawing", "left"])
JSON = st.recursive(
    st.none() | st.floats() | st.integers() | st.sampled_from(["path", "M"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=3),
)


@given(JSON)
def test_any_json_is_read_or_refused(value):
    with contextlib.suppress(InputError):
        assert isinstance(read_source(value), list | np.ndarray)
