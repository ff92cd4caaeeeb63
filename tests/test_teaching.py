"""`recognizer.teach` and its file."""

import base64
import copy
import io
import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

import recognizer
from recognizer import InputError
from recognizer.cli import cli
from recognizer.datasets import made_up
from recognizer.ink.strokes.forms import as_lists
from recognizer.teaching import file_format
from recognizer.teaching.examples import Example
from recognizer.teaching.framing import lines_of
from recognizer.teaching.support_set import MAX_PER_CLASS, SupportSet
from recognizer.teaching.taught_class import TaughtClass
from tests.symbols import SHAPES, drawn, picture, pixels, png

FIRST_VERSION = Path(__file__).with_name("files") / "taught-v1.json"


@pytest.fixture(scope="module")
def taught():
    """Boxes were uploaded, crosses both uploaded and drawn, and the rest drawn."""
    examples = {shape: [drawn(shape, seed) for seed in range(3)] for shape in SHAPES}
    examples["box"] = [png("box", seed) for seed in range(3)]
    examples["cross"][0] = png("cross")
    return recognizer.teach(examples)


def example(shape, seed=0):
    return Example.of(drawn(shape, seed))


def points(shape, seed=0):
    return [np.transpose(stroke).tolist() for stroke in drawn(shape, seed)]


def named_points(shape, seed=0):
    return [[{"x": x, "y": y} for x, y in stroke] for stroke in points(shape, seed)]


@pytest.mark.parametrize(
    "form",
    [
        points,
        named_points,
        lambda *which: np.array(points(*which)[0]),
        lambda *which: points(*which)[0],
        lambda *which: named_points(*which)[0],
        lambda *which: [{"points": stroke} for stroke in named_points(*which)],
        lambda *which: {"drawing": drawn(*which)},
    ],
)
@pytest.mark.parametrize("shape", ["box", "tick"])
def test_every_form_of_strokes_gives_the_same_examples(form, shape):
    taught = recognizer.teach({shape: [form(shape, seed) for seed in range(2)]})
    assert taught.support.classes[shape].examples == (example(shape, 0), example(shape, 1))


@pytest.mark.parametrize("count", [1, 3, 4, 9])
@pytest.mark.parametrize("each", [(28, 28), (784,), (28, 28, 1)])
def test_an_array_of_pictures_is_a_list_of_examples(count, each):
    pictures = [pixels("box", seed) for seed in range(count)]
    taught = recognizer.teach({"box": np.reshape(pictures, (count, *each))})
    assert taught.support.classes["box"].examples == tuple(map(Example.of, pictures))


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))])
def test_a_copy_gives_the_same_answers_and_goes_on_learning(taught, copied):
    taught.support.left_out_guesses()  # fills the caches
    unclear = made_up.digit(4, np.random.default_rng(0))
    assert copied(taught.predict)(unclear).probabilities == pytest.approx(
        taught.predict(unclear).probabilities
    )
    assert copied(taught).with_example("four", unclear).predict(unclear).label == "four"


@pytest.mark.parametrize("shape", SHAPES)
def test_a_new_try_is_recognized_drawn_backwards_or_as_a_picture(taught, shape):
    strokes = drawn(shape, 50)
    backwards = [[xs[::-1], ys[::-1]] for xs, ys in strokes[::-1]]
    answers = taught.predict_many([strokes, backwards, png(shape, 50)])
    assert [(answer.label, answer.sure) for answer in answers] == [(shape, True)] * 3
    assert answers[0].probabilities == pytest.approx(answers[1].probabilities, abs=0.01)
    assert answers[0].probabilities.sum() == pytest.approx(1)


def test_grainy_ink_and_filled_shapes_are_read_by_their_form(taught):
    grain = np.random.default_rng(0).random((112, 112)) < 0.3
    grainy = np.where(grain, 255, picture("arrow", 50)).astype(np.uint8)
    assert taught.predict(grainy).label == "arrow"
    outline = as_lists(lines_of(np.ones((60, 60), np.float32)))
    assert taught.predict(outline).label == "box"


def test_it_is_not_sure_of_other_things_and_no_ink_gives_no_guess(taught):
    random = np.random.default_rng(0)
    answers = taught.predict_many([made_up.scribble(random) for _ in range(30)])
    assert sum(answer.sure for answer in answers) <= 4
    assert taught.predict([]).label is None


def test_an_added_example_is_learned_and_the_old_recognizer_is_untouched(taught):
    eight = made_up.digit(8, np.random.default_rng(0))
    assert taught.with_example("eight", eight).predict(eight).label == "eight"
    assert taught.labels == tuple(SHAPES)


@pytest.mark.parametrize(
    ("examples", "cause"),
    [
        ([], "dictionary"),
        ({}, "no example"),
        ({"a": []}, "'a' has no example"),
        ({"a": "a.png"}, "in a list"),
        ({"a": io.BytesIO(png("box"))}, "in a list"),
        ({"a": {"drawing": drawn("box")}}, "in a list"),
        ({"a": np.asarray(picture("box", side=256))}, "in a list"),
        ({"a": np.asarray(picture("box").convert("RGB"))}, "in a list"),
        ({"a": np.transpose(drawn("box")[0])}, "in a list"),
        ({"a": np.array(drawn("cross"))}, "in a list"),
        ({"a": drawn("cross")}, "may be one example or 2"),
        ({"a": [{"points": points} for points in named_points("cross")]}, "one example or 2"),
        ({" ": [drawn("box")]}, "needs a name"),
        ({"a": [drawn("box"), []]}, "Example 2 of 'a': It has no ink"),
        ({"a": [np.zeros((30, 30))]}, "no ink"),
        ({"a": [b"text"]}, "Example 1 of 'a': .*not a picture"),
        ({"a": [b""] * (MAX_PER_CLASS + 1)}, "the limit is"),
    ],
)
def test_bad_examples_are_refused_with_the_cause(examples, cause):
    with pytest.raises(InputError, match=cause):
        recognizer.teach(examples)


def test_leaving_one_out_equals_teaching_without_it():
    examples = [example("arrow", seed) for seed in range(4)]
    arrows = TaughtClass(examples)
    for row, left_out in enumerate(examples):
        others = TaughtClass(one for one in examples if one != left_out)
        expected = others.distances(arrows.vectors[row, :1])[0]
        assert arrows.distances_of(arrows)[row] == pytest.approx(expected, abs=1e-3)


def test_a_misfiled_example_is_found_out_and_is_still_its_own_nearest():
    items = [(shape, example(shape, seed)) for shape in ("box", "tick") for seed in range(3)]
    support = SupportSet().adding(
        [*items, ("box", example("tick", 7)), ("alone", example("cross"))]
    )
    guesses = {name: found.tolist() for name, found in support.left_out_guesses().items()}
    assert guesses["box"] == [0, 0, 0, 1]
    assert "alone" not in guesses
    [(name, nearest, _)] = support.nearest(support.classes["box"].vectors[3, 0], 1)
    assert (name, nearest) == ("box", example("tick", 7))


def test_a_saved_file_gives_the_same_answers_also_on_the_command_line(taught, tmp_path):
    taught.save(tmp_path / "mine.json")
    assert [file.name for file in tmp_path.iterdir()] == ["mine.json"]
    again = recognizer.load(tmp_path / "mine.json")
    assert again.labels == taught.labels
    unclear = made_up.digit(4, np.random.default_rng(0))
    assert again.predict(unclear).probabilities == pytest.approx(
        taught.predict(unclear).probabilities
    )

    (tmp_path / "new.png").write_bytes(png("arrow", 60))
    arguments = ["predict", tmp_path / "new.png", "--task", tmp_path / "mine.json", "--json"]
    assert json.loads(CliRunner().invoke(cli, list(map(str, arguments))).stdout)["label"] == "arrow"
    with pytest.raises(InputError, match="cannot be written"):
        taught.save(tmp_path / "missing" / "mine.json")


def test_a_file_of_the_first_version_still_opens():
    kept = recognizer.load(FIRST_VERSION)
    assert kept.labels == ("✓ да", "<b>箱</b>")
    assert list(kept.support.classes) == [*kept.labels, "not yet taught"]
    assert kept.predict(drawn("box", 70)).label == "<b>箱</b>"


def with_example(entry):
    document = json.loads(FIRST_VERSION.read_bytes())
    document["classes"][0]["examples"][1] = entry
    return json.dumps(document)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "damaged or cut off"),
        ("[" * 100_000, "damaged or cut off"),
        ('{"labels": []}', "not a taught file"),
        (f'{{"format": "{file_format.FORMAT}", "version": 2}}', "newer release"),
        (f'{{"format": "{file_format.FORMAT}", "version": 1}}', "lacks"),
        (with_example({"strokes": [[[1, 2], [3]]]}), "example 2 of '✓ да': Stroke 1"),
        (with_example({"picture": "?"}), "not base64"),
        (with_example({"picture": base64.b64encode(png("box")[:60]).decode()}), "damaged"),
        (with_example(None), "neither"),
    ],
    ids=range(9),
)
def test_a_damaged_or_newer_file_is_refused(content, cause, tmp_path):
    (tmp_path / "bad.json").write_text(content)
    with pytest.raises(InputError, match=rf"bad\.json: .*{cause}"):
        recognizer.load(tmp_path / "bad.json")


@given(st.integers(0, FIRST_VERSION.stat().st_size - 1), st.integers(0, 127))
def test_any_changed_byte_gives_classes_or_a_message(position, value):
    content = bytearray(FIRST_VERSION.read_bytes())
    content[position] = value
    try:
        assert len(file_format.loads(bytes(content))) == 7
    except InputError as error:
        assert "file" in str(error)


@given(st.text(min_size=1, max_size=30).filter(str.strip))
def test_any_name_survives_the_file(name):
    items = [(name, None), (name, example("tick"))]
    assert file_format.loads(file_format.dumps(items).encode()) == items
