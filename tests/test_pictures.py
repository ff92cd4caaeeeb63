import contextlib
import io
import struct
import zlib

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image

from recognizer import InputError
from recognizer.ink.framing import CHARACTER
from recognizer.ink.pictures import decoding
from recognizer.ink.pictures.extraction import find_ink
from tests.writing import encoded, ink_of, picture_of, strokes_of

INK = ink_of(strokes_of("2"), pen=10)
CLEAN = picture_of(INK)
GREY = CLEAN[..., 0]


def likeness(source, reference=CLEAN):
    """The cosine between what the models would see of two pictures."""
    one, other = CHARACTER.maps([CHARACTER.crop(source), CHARACTER.crop(reference)]).reshape(2, -1)
    return one @ other / np.linalg.norm(one) / np.linalg.norm(other)


def transparent(level):
    return np.dstack([np.full_like(CLEAN, level), 255 - GREY])


def turned_by_exif(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    return encoded(np.rot90(CLEAN), kind, exif=exif.tobytes())


def framed(picture, width, level):
    return np.pad(picture, [(width, width), (width, width), (0, 0)], constant_values=level)


def in_a_corner():
    large = np.full((3000, 4000), 255, np.uint8)
    large[10:55, -45:-10] = cv2.resize(GREY, (35, 45), interpolation=cv2.INTER_AREA)
    return large


SAME_DIGIT = {
    **{
        kind: lambda kind=kind: encoded(CLEAN, kind)
        for kind in ["JPEG", "WEBP", "GIF", "BMP", "TIFF", "HEIF", "AVIF"]
    },
    **{
        f"turned {kind}": lambda kind=kind: turned_by_exif(kind)
        for kind in ("JPEG", "PNG", "HEIF", "TIFF", "WEBP")
    },
    "light on dark": lambda: 255 - CLEAN,
    "yellow on white": lambda: picture_of(INK, (255, 230, 0)),
    "red on green as bright": lambda: picture_of(INK, (255, 0, 0), (0, 130, 0)),
    "faint": lambda: picture_of(INK, (225, 225, 225)),
    "black on transparent": lambda: encoded(transparent(0)),
    "white on transparent": lambda: encoded(transparent(255)),
    "grey with alpha": lambda: encoded(Image.fromarray(transparent(0)).convert("LA")),
    "transparent GIF": lambda: encoded(
        Image.fromarray(np.uint8(INK > 0.5)).convert("P"), "GIF", transparency=0
    ),
    "card on transparent": lambda: encoded(framed(np.dstack([CLEAN, GREY | 255]), 30, 0)),
    "palette": lambda: encoded(Image.fromarray(CLEAN).quantize(8)),
    "1-bit": lambda: encoded(GREY > 127),
    "16-bit": lambda: encoded(GREY * np.uint16(200) + 9000),
    "CMYK": lambda: encoded(Image.fromarray(CLEAN).convert("CMYK"), "JPEG"),
    "open file": lambda: io.BytesIO(encoded(CLEAN)),
    "floats": lambda: INK,
    "standardised floats": lambda: (INK - 0.13) / 0.31,
    "batch of one": lambda: INK[None, None],
    "channels first": lambda: CLEAN.transpose(2, 0, 1),
    "flat row": lambda: cv2.resize(np.pad(INK, [(0, 0), (22, 22)]), (40, 40)).ravel(),
    "cropped to its edges": lambda: CLEAN[35:-35, 35:-35],
    "thin frame": lambda: framed(CLEAN, 2, 0),
    "plotted within white margins": lambda: framed(255 - CLEAN, 40, 255),
    "small in a corner of 12 megapixels": in_a_corner,
}


@pytest.mark.parametrize("name", SAME_DIGIT)
def test_the_models_see_the_same_digit_however_it_was_saved(name):
    assert likeness(SAME_DIGIT[name]()) > 0.9


def test_sixteen_pixels_are_enough(digits):
    assert digits.predict(Image.fromarray(CLEAN[20:-20]).resize((16, 16))).label == "2"


@pytest.mark.parametrize("digit", "0147")
@pytest.mark.parametrize("pen", [3, 24])
def test_strokes_along_the_edges_of_a_tight_crop_stay(digit, pen):
    ink = ink_of(strokes_of(digit), pen)
    left, top, width, height = cv2.boundingRect(np.uint8(ink > 0))
    tight = ink[top : top + height, left : left + width]
    assert likeness(picture_of(tight), picture_of(ink)) > 0.95


def test_soft_edges_stay_and_a_detached_pixel_goes():
    image = np.zeros((28, 28), np.uint8)
    image[4:24, 12:16] = [51, 255, 255, 255]
    image[26, 26] = 255
    assert find_ink(image) == pytest.approx(np.tile([0.2, 1, 1, 1], (20, 1)))


def test_a_doodle_keeps_its_eyes():
    face = cv2.circle(np.zeros((400, 400), np.uint8), (200, 200), 150, 255, 4)
    for x in (150, 250):
        cv2.circle(face, (x, 160), 2, 255, -1)
    assert np.count_nonzero(find_ink(face)) == np.count_nonzero(face)


@pytest.mark.parametrize("margin", [2, 40])
def test_a_ladder_is_not_taken_for_ruled_paper(margin):
    rungs = [[[0, 120], [y, y]] for y in range(20, 250, 40)]
    ink = ink_of([[[0, 0], [0, 250]], [[120, 120], [0, 250]], *rungs], 3, margin)
    assert find_ink(picture_of(ink)).sum() == pytest.approx(ink.sum(), rel=0.05)


@pytest.mark.parametrize(
    "blank", [np.zeros((28, 28)), np.full((1, 1, 3), 200), np.zeros((40, 40, 4), np.uint8)]
)
def test_a_blank_picture_gives_no_guess(digits, blank):
    assert digits.predict(blank).label is None


def png_that_claims(width, height):
    png = encoded(GREY)
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


BAD = [
    (b"", "empty"),
    (b"<html>Not found</html>", "not a picture"),
    (encoded(CLEAN, "EPS"), "not a picture"),
    (encoded(CLEAN)[:-400], "cut off"),
    (encoded(CLEAN, "JPEG")[:-400], "cut off"),
    (encoded(CLEAN, "HEIF")[:-200], "cut off"),
    ("no-such-file.png", "no file"),
    (".", "not a file"),
    (png_that_claims(12_000, 11_000), "limit is 120 megapixels"),
    (png_that_claims(60_000, 60_000), "limit is 120 megapixels"),
    (np.full((28, 28), np.nan), "NaN"),
    (np.zeros((0, 28)), "no pixels"),
    (np.zeros((9, 28, 28)), "not one picture"),
    (np.array([["a"]]), "not a picture"),
    (None, "not NoneType"),
]


@pytest.mark.parametrize(("source", "cause"), BAD, ids=[cause for _, cause in BAD])
def test_bad_input_is_refused_with_its_cause(source, cause):
    with pytest.raises(InputError, match=cause):
        CHARACTER.crop(source)


def test_a_file_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_BYTES", 100)
    (tmp_path / "large.png").write_bytes(bytes(101))
    with pytest.raises(InputError, match="101 bytes; the limit is 100"):
        decoding.decode(tmp_path / "large.png")


@given(arrays(np.uint8, array_shapes(min_dims=2, max_dims=2, max_side=70)))
def test_any_picture_gives_an_ink_map_or_nothing(picture):
    ink = find_ink(picture)
    assert ink is None or (
        ink.dtype == np.float32 and 0 <= ink.min() <= ink.max() <= 1 and ink.any()
    )


@given(
    st.sampled_from(["PNG", "JPEG", "GIF", "BMP", "WEBP"]),
    st.integers(0, 300),
    st.binary(max_size=4),
)
def test_a_damaged_file_is_decoded_or_refused(kind, place, damage):
    file = encoded(CLEAN, kind)
    with contextlib.suppress(InputError):
        assert decoding.decode(file[:place] + damage + file[place + 2 :]).dtype == np.uint8
