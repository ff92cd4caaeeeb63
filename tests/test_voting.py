import copy
import doctest
import io
import json
import pickle
import shutil
import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

import recognizer
from recognizer import InputError
from recognizer.datasets import made_up
from recognizer.locations import TRAINED
from recognizer.voting.explanation import evidence
from recognizer.voting.prediction import Prediction
from tests.samples import DOODLES, digit, picture_of

DIGITS = list("0123456789")


def test_the_package_example_runs():
    assert doctest.testmod(recognizer) == (0, 2)


def test_eight_models_vote_on_every_digit(digits):
    answers = digits.predict_many(digit(value) for value in range(10))
    assert [answer.label for answer in answers] == DIGITS
    for answer in answers:
        assert answer.sure
        assert len(answer.votes) == 9
        assert answer.top(3)[0] == (answer.label, answer.confidence)
        assert answer.probabilities.sum() == pytest.approx(1, abs=1e-4)


def test_every_kind_of_source_gives_the_same_answer(digits, tmp_path):
    picture, encoded = picture_of(digit(6)), io.BytesIO()
    picture.save(encoded, "PNG")
    picture.save(tmp_path / "six.png")
    sources = [tmp_path / "six.png", str(tmp_path / "six.png"), encoded.getvalue(), picture]
    sources += [np.asarray(picture), np.asarray(picture.convert("L")) / 255, digit(6)]
    assert {answer.label for answer in digits.predict_many(sources)} == {"6"}


@pytest.mark.parametrize(
    "style",
    [
        {"pen": 1},
        {"pen": 30},
        {"share": 0.15, "pen": 4, "corner": 0.8},
        {"share": 0.98, "corner": 0.01},
        {"ink": "white", "paper": "black"},
        {"ink": "gold"},
        {"ink": "red", "paper": "navy"},
    ],
    ids=str,
)
def test_pen_colour_size_and_position_do_not_change_the_answer(digits, style):
    pictures = [picture_of(digit(value), **style) for value in range(10)]
    assert [answer.label for answer in digits.predict_many(pictures)] == DIGITS


@pytest.mark.parametrize("nothing", [[], [[[], []]], np.zeros((28, 28)), np.full((50, 50, 3), 255)])
def test_no_ink_gives_no_guess(digits, nothing):
    answer = digits.predict(nothing)
    assert (answer.label, answer.confidence, answer.sure) == (None, 0, False)
    assert (answer.top(3), answer.votes, answer.majority) == ([], {}, None)


@pytest.mark.parametrize("voters", [None, ["logistic"]])
def test_what_is_no_digit_is_not_sure_whoever_votes(digits, voters):
    random = np.random.default_rng(99)
    others = [DOODLES["house"], DOODLES["star"], DOODLES["envelope"], [[[5], [5]]]]
    assert not any(answer.sure for answer in digits.predict_many(others, voters))
    scribbles = digits.predict_many([made_up.scribble(random) for _ in range(50)], voters)
    assert np.mean([answer.sure for answer in scribbles]) < 0.2


def test_any_choice_of_voters_gives_a_sound_answer(digits):
    crops = [digits.framing.crop(digit(3, seed)) for seed in range(9)]
    answers = digits.predict_crops(crops)
    unanimous = next(n for n, answer in enumerate(answers) if set(answer.votes.values()) == {"3"})
    features = digits.features([crops[unanimous]])
    for size in range(1, 9):
        for voters in combinations(digits.models, size):
            answer = digits.predict_features(features, voters)[0]
            assert (answer.label, tuple(answer.votes)) == ("3", voters)
            assert sum(answer.weights.values()) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("voters", [[], ["oracle"]])
def test_unknown_voters_are_refused(digits, voters):
    with pytest.raises(InputError, match="cnn"):
        digits.predict(digit(1), voters)


def test_a_batch_keeps_its_order_and_names_a_bad_item(digits):
    sources = [digit(index % 10) if index % 7 else [] for index in range(150)]
    expected = [str(index % 10) if index % 7 else None for index in range(150)]
    assert [answer.label for answer in digits.predict_many(sources)] == expected
    with pytest.raises(InputError, match=r"Item 1: .* not int"):
        digits.predict_many([digit(1), 7])


def test_the_majority_ignores_weights():
    a, b = np.array([0.9, 0.1]), np.array([0.4, 0.6])
    opinions, weights = {"x": a, "y": b, "z": b}, {"x": 0.8, "y": 0.1, "z": 0.1}
    answer = Prediction(("a", "b"), a, opinions=opinions, weights=weights)
    assert (answer.label, answer.majority) == ("a", "b")


def test_evidence_points_at_the_ink_that_a_model_looks_at(digits):
    class LooksAtTheTop:
        title, view, temperature = "Top", "maps", 1

        def scores(self, features):
            return np.outer(features.maps[:, :10].sum(axis=(1, 2, 3)) / 9, np.eye(10)[0])

    model = replace(digits, models={"cnn": LooksAtTheTop()})
    features = digits.features([digits.framing.crop(digit(0))])
    on_ink = evidence(model, features) * (features.maps[0, ..., 0] > 0.5)
    assert on_ink[:10].max() > 0.9
    assert on_ink[18:].max() < 0.01


@pytest.mark.parametrize("word", DOODLES)
def test_doodles_are_recognized_forwards_backwards_and_as_pictures(doodles, word):
    backwards = [[xs[::-1], ys[::-1]] for xs, ys in DOODLES[word][::-1]]
    sources = [DOODLES[word], backwards, picture_of(DOODLES[word], pen=4)]
    assert [answer.label for answer in doodles.predict_many(sources)] == [word] * 3


def test_a_doodle_gets_the_same_answer_alone_and_among_others(doodles):
    sources = [
        DOODLES["star"],
        picture_of(DOODLES["house"], pen=4),
        [[[0], [0]]],
        *list(DOODLES.values()) * 3,
    ]
    for source, answer in zip(sources, doodles.predict_many(sources), strict=True):
        assert answer.probabilities == pytest.approx(
            doodles.predict(source).probabilities, abs=1e-4
        )


def test_the_model_that_reads_strokes_has_no_vote_on_a_picture(doodles):
    picture = picture_of(DOODLES["star"], pen=4)
    assert doodles.predict(DOODLES["star"]).votes["transformer"] == "star"
    assert doodles.predict(picture).votes.keys() == doodles.models.keys() - {"transformer"}
    assert sum(doodles.predict(picture).weights.values()) == pytest.approx(1, abs=1e-3)
    with pytest.raises(InputError, match="a picture has none"):
        doodles.predict(picture, voters=["transformer"])


def test_serving_imports_no_training_library():
    script = (
        "import sys, recognizer; recognizer.load('digits').predict([[[0, 0], [0, 9]]]);"
        "print(sorted({'torch', 'sklearn', 'streamlit', 'pandas'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_the_trained_folders_fit_their_budget():
    assert sum(file.stat().st_size for file in TRAINED.rglob("*") if file.is_file()) < 50e6


def test_a_folder_of_the_first_format_opens_whole():
    first = recognizer.load(Path(__file__).with_name("files") / "folder-v1")
    answers = first.predict_many(map(digit, range(10)))
    assert [answer.label for answer in answers] == DIGITS
    assert all(answer.sure for answer in answers)
    assert not first.pool().geometric


def test_a_folder_of_the_second_format_opens_whole():
    second = recognizer.load(Path(__file__).with_name("files") / "folder-v2")
    for voters in (None, ["logistic"], ["knn"]):
        answers = second.predict_many(map(digit, range(10)), voters)
        assert [answer.label for answer in answers] == DIGITS


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_of_a_recognizer_answers_alike(doodles, copied):
    twin = copied(doodles)
    assert twin.framing is doodles.framing
    assert twin.predict(DOODLES["star"]).to_dict() == doodles.predict(DOODLES["star"]).to_dict()


def test_a_prediction_is_plain_data_and_shows_in_a_notebook(digits, doodles):
    answer = digits.predict(digit(7))
    assert json.loads(json.dumps(answer.to_dict())) == answer.to_dict()
    assert list(answer.to_dict()) == ["label", "confidence", "sure", "top", "votes"]
    for shown in (answer, *digits.predict_many([picture_of(digit(7))])):
        assert all(part in shown._repr_html_() for part in ("<img", ">7<", "Random forest"))
    assert "<svg" in doodles.predict(DOODLES["star"])._repr_html_()
    assert "No ink" in digits.predict([])._repr_html_()
    assert "<b>" not in replace(answer, labels=("<b>",) * 10)._repr_html_()


def leading_outside(path):
    path.write_text(path.read_text().replace('"cnn', '"../copy/cnn'))


def newer(path):
    path.write_text(json.dumps({**json.loads(path.read_text()), "format": 99}))


@pytest.mark.parametrize(
    ("file", "damage", "message"),
    [
        ("cnn.onnx", lambda path: path.unlink(), "cnn.onnx cannot be read"),
        ("svm.onnx", lambda path: path.write_bytes(path.read_bytes()[:-9]), "svm.onnx is damaged"),
        ("manifest.json", lambda path: path.write_text("{"), "manifest.json is damaged"),
        ("manifest.json", lambda path: path.unlink(), "neither a built-in task"),
        ("manifest.json", newer, "newer release"),
        ("manifest.json", leading_outside, "outside its folder"),
    ],
)
def test_a_damaged_folder_names_the_culprit(tmp_path, file, damage, message):
    folder = shutil.copytree(TRAINED / "digits", tmp_path / "copy")
    damage(folder / file)
    with pytest.raises(InputError, match=message):
        recognizer.load(folder)
