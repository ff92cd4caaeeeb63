"""`recognizer train --data`, from files to a folder that works."""

import json

import pytest
from typer.testing import CliRunner

import recognizer
from recognizer.cli import cli
from recognizer.datasets.corpus import Corpus
from recognizer.ink.framing import CHARACTER
from recognizer.tasks.rosters import own_roster
from recognizer.training import pipeline, requirements
from tests import symbols


def train(*arguments):
    return CliRunner().invoke(cli, ["train", *map(str, arguments)], catch_exceptions=False)


def write_pictures(folder, shapes, count):
    for label, shape in shapes.items():
        (folder / label).mkdir(parents=True, exist_ok=True)
        for seed in range(count):
            (folder / label / f"{seed}.png").write_bytes(symbols.png(shape, seed))
    return folder


@pytest.fixture
def no_torch(monkeypatch):
    monkeypatch.setattr(requirements, "has_torch", lambda: False)


def test_pictures_become_a_folder_that_is_never_replaced_unasked(tmp_path, no_torch):
    data = write_pictures(tmp_path / "data", {shape: shape for shape in symbols.SHAPES}, 10)
    out = tmp_path / "digits"
    result = train("--data", data, "--out", out)
    assert "training extra" in result.output
    models = recognizer.load(out)
    assert (models.name, len(models.models)) == ("own digits", 6)
    for shape in symbols.SHAPES:
        assert models.predict(symbols.png(shape, 99)).label == shape
        assert models.predict(symbols.drawn(shape, 99)).label == shape

    with pytest.raises(recognizer.InputError, match="--overwrite"):
        train("--data", data, "--out", out)
    with pytest.raises(recognizer.InputError, match="not a trained folder"):
        train("--data", data / "box", "--out", data / "tick", "--overwrite")
    with pytest.raises(recognizer.InputError, match="data is inside"):
        train("--data", data.rename(out / "data"), "--out", out, "--overwrite")


def test_the_least_strokes_that_will_do(tmp_path):
    rows = [{"word": s, "drawing": symbols.drawn(s, n)} for s in ("box", "tick") for n in range(3)]
    (tmp_path / "few.ndjson").write_text("\n".join(map(json.dumps, rows)))
    train("--data", tmp_path / "few.ndjson", "--out", tmp_path / "out", "--no-networks")
    assert recognizer.load(tmp_path / "out").predict(symbols.drawn("tick", 9)).label == "tick"


def test_a_stopped_run_on_other_pictures_is_not_resumed(tmp_path, monkeypatch, no_torch):
    def stop(*_):
        raise KeyboardInterrupt

    arguments = "--data", tmp_path / "data", "--out", tmp_path / "out"
    write_pictures(tmp_path / "data", {"a": "box", "b": "tick"}, 5)
    with monkeypatch.context() as patch:
        patch.setattr(pipeline, "calibrated", stop)
        assert "resume" in train(*arguments).output
    assert not (tmp_path / "out").exists()

    write_pictures(tmp_path / "data", {"a": "tick", "b": "box"}, 5)
    train(*arguments)
    assert set(recognizer.load(tmp_path / "out").predict(symbols.png("box")).votes.values()) == {
        "b"
    }


def test_the_svm_is_left_out_of_many_classes():
    def names(count):
        corpus = Corpus(tuple(map(str, range(count))), CHARACTER, lambda _: range(1_000))
        return {entry.name for entry in own_roster(corpus, networks=True)}

    assert {"svm", "cnn", "mobilenet"} <= names(40)
    assert names(40) - names(41) == {"svm"}


@pytest.mark.parametrize(
    "arguments", [[], ["--data", "x"], ["digits", "--data", "x", "--out", "y"]]
)
def test_it_needs_a_task_or_data_and_a_folder(arguments):
    with pytest.raises(recognizer.InputError, match="--data PATH --out FOLDER"):
        train(*arguments)
