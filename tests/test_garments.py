import io

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

import recognizer
from recognizer.datasets import idx
from recognizer.datasets.made_up_garments import GARMENTS, garment
from recognizer.ink.framing import OBJECT
from recognizer.ui.draw.examples import example_pictures


def framed(source):
    crop = OBJECT.crop(source)
    return None if crop is None else OBJECT.maps([crop])[0, ..., 0]


def png(image, mode):
    file = io.BytesIO()
    Image.fromarray(image).convert(mode).save(file, "PNG")
    return file.getvalue()


def gap(image, other):
    return np.abs(image - other).mean()


@pytest.fixture(scope="module")
def sample():
    """An image in Fashion-MNIST's form."""
    return np.rint(framed(garment("Shirt")) * 255).astype(np.uint8)


def photo(cloth, backdrop, size=(300, 400), corner=(40, 90)):
    """A T-shirt of one colour."""
    picture = np.full((*size, 3), backdrop, np.uint8)
    shape = np.pad(np.ones((110, 90), bool), [(40, 0), (30, 30)])
    shape[:40] = True
    picture[corner[0] :, corner[1] :][:150, :150][shape] = cloth
    return picture


def test_real_samples_pass_unchanged(data):
    images, _ = idx.read_split(data / "fashion", "validation")
    assert np.array_equal([framed(image) for image in images], images / np.float32(255))


@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA"])
def test_a_saved_sample_passes_unchanged(sample, mode):
    assert np.array_equal(framed(png(sample, mode)), sample / np.float32(255))


@pytest.mark.parametrize("side", [28, 100, 280, 1000])
@pytest.mark.parametrize("how", [Image.NEAREST, Image.BILINEAR, Image.LANCZOS])
def test_an_enlarged_or_negated_sample_is_restored(sample, side, how):
    large = np.asarray(Image.fromarray(sample).resize((side, side), how))
    assert gap(framed(large), sample / 255) < 0.015
    assert gap(framed(255 - large), sample / 255) < 0.015


def test_a_sample_on_a_white_page_is_not_taken_for_a_black_square(sample):
    page = np.pad(np.kron(sample, np.ones((12, 12), np.uint8)), (50, 80), constant_values=255)
    assert gap(framed(page), sample / 255) < 0.015


def test_a_photo_is_trimmed_centred_and_stretched_to_white():
    image = framed(garment("Trouser"))
    columns = np.flatnonzero(image.any(axis=0))
    assert image.any(axis=1).all()
    assert columns[0] - (27 - columns[-1]) in (0, 1)
    assert image.max() == 1


@pytest.mark.parametrize(
    ("cloth", "backdrop"),
    [
        ((250, 240, 90), (255, 255, 255)),
        ((215, 215, 215), (245, 245, 245)),
        ((245, 245, 245), (15, 15, 20)),
        ((20, 30, 90), (0, 0, 0)),
        ((200, 40, 40), (40, 130, 40)),  # equally bright
    ],
)
def test_colours_do_not_matter(cloth, backdrop):
    assert gap(framed(photo(cloth, backdrop)), framed(photo(0, 255))) < 0.02


@pytest.mark.parametrize(
    ("size", "corner"),
    [((200, 200), (25, 25)), ((150, 150), (0, 0)), ((1200, 900), (1000, 30))],
)
def test_size_and_place_do_not_matter(size, corner):
    assert gap(framed(photo(0, 255, size, corner)), framed(photo(0, 255))) < 0.05


def test_uneven_light_noise_and_strays_are_left_out():
    picture = photo((150, 60, 60), 235)
    cv2.circle(picture, (350, 250), 4, (0, 0, 0), -1)
    cv2.circle(picture, (399, 0), 35, (90, 60, 30), -1)
    ys, xs = np.ogrid[0:1:300j, 0:1:400j]
    light = (1 - 0.3 * xs - 0.15 * ys**2)[..., None]
    noise = np.random.default_rng(0).normal(0, 4, picture.shape)
    rough = (picture * light + noise).clip(0, 255).astype(np.uint8)
    assert gap(framed(rough), framed(photo(0, 255))) < 0.05


@pytest.mark.parametrize("size", [(28, 28), (300, 300), (240, 320, 3)])
@pytest.mark.parametrize("level", [0, 128, 255])
def test_an_empty_picture_holds_no_object(size, level):
    assert framed(np.full(size, level, np.uint8)) is None


def test_an_unevenly_lit_wall_holds_no_object():
    wall = np.linspace(140, 220, 400) + np.random.default_rng(0).normal(0, 4, (300, 400))
    assert framed(wall.astype(np.uint8)) is None


@given(arrays(np.uint8, st.tuples(st.integers(5, 40), st.integers(5, 40), st.sampled_from([1, 3]))))
def test_any_picture_gives_a_valid_image_or_none(picture):
    image = framed(picture)
    assert image is None or (image.shape == (28, 28) and 0 <= image.min() <= image.max() <= 1)


def test_the_drawn_examples_are_recognized():
    fashion = recognizer.load("fashion")
    assert set(GARMENTS) == set(fashion.labels)
    assert sum(fashion.predict(garment(label)).label == label for label in GARMENTS) >= 8


def test_other_tasks_offer_their_prototypes_as_examples(digits):
    pictures, origin = example_pictures(digits)
    assert "prototypes" in origin
    assert [digits.predict(picture).label for picture in pictures.values()] == list(digits.labels)
