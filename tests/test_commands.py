import json
import subprocess
import sys

import pytest

from recognizer.datasets import idx
from tests.driving import free_port
from tests.samples import idx_bytes


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.setenv("RECOGNIZER_DATA", str(tmp_path / "data"))
    return lambda *words: subprocess.run(
        [sys.executable, "-m", "recognizer", *words], capture_output=True, text=True, cwd=tmp_path
    )


def test_help_lists_the_commands_without_importing_the_models():
    words = [sys.executable, "-X", "importtime", "-m", "recognizer", "--help"]
    result = subprocess.run(words, capture_output=True, text=True, check=True)
    assert {"app", "predict", "fetch", "train", "evaluate"} <= set(result.stdout.split())
    assert "numpy" not in result.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["train", "digits"], "recognizer fetch digits"),
        (["evaluate", "doodles"], "recognizer fetch doodles"),
        (["fetch", "runes"], "Choose from: digits"),
        (["fetch", "fashion", "--mirror", f"http://127.0.0.1:{free_port()}"], "cannot be reached"),
        (["app", "--task", "nowhere"], "neither a built-in task"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_a_failure_is_one_line_that_names_the_cause(command, words, cause):
    result = command(*words)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert cause in line


def test_evaluate_scores_each_model_and_the_vote(command, data, digits, tmp_path):
    """On the first 300 of MNIST's real test images."""
    (folder := tmp_path / "data" / "mnist").mkdir(parents=True)
    images, values = (array[:300] for array in idx.read_part(data / "mnist", "t10k"))
    for name, array in idx.by_file_name(images[:10], values[:10], images, values).items():
        (folder / name).write_bytes(idx_bytes(array))
    scores = json.loads(command("evaluate", "digits", "--json").stdout)
    answers = digits.predict_many(images)
    assert list(scores) == [*digits.models, "vote"]
    for name in digits.models:
        right = [
            answer.votes[name] == str(value) for answer, value in zip(answers, values, strict=True)
        ]
        # A data set keeps its images as bytes, whose rounding may tip a close call.
        assert scores[name] == {"MNIST": pytest.approx(sum(right) / 300, abs=2.5 / 300)}
    assert scores["vote"]["MNIST"] > 0.98 > scores["template_knn"]["MNIST"]
