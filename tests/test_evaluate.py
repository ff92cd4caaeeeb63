"""`recognizer evaluate FOLDER --data` scores all but what the models learned from."""

import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from recognizer import InputError
from recognizer.cli import cli
from recognizer.datasets.corpus import LEARNED
from tests import symbols
from tests.samples import digit, picture_of

SHAPES = ("box", "cross", "tick")


def run(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


def write(folder, seeds, shapes=SHAPES):
    for shape in shapes:
        (folder / shape).mkdir(parents=True, exist_ok=True)
        for seed in seeds:
            (folder / shape / f"{seed}.png").write_bytes(symbols.png(shape, seed))
    return folder


def write_by_writer(folder):
    write(folder / "anna", range(5))
    write(folder / "ben", range(5, 10))
    return folder


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    root = tmp_path_factory.mktemp("evaluate")
    write_by_writer(root / "data")
    options = "--classes", "inner", "--no-networks", "--seed", 3
    run("train", "--data", root / "data", "--out", root / "models", *options)
    return root / "models"


@pytest.fixture
def unlisted(models, tmp_path):
    """As earlier releases wrote it, with no list of what it learned from."""
    return shutil.copytree(models, tmp_path / "old", ignore=shutil.ignore_patterns(LEARNED))


def test_new_pictures_join_the_test_samples_and_renamed_ones_do_not(models, tmp_path):
    data = write(tmp_path, range(10))
    assert "Scoring 3 of 30 samples" in run("evaluate", models, "--data", data).stderr
    for file in list(data.glob("*/*.png")):
        file.rename(file.with_stem(str(100 - int(file.stem))))
    write(data, [50], ["box"])
    result = run("evaluate", models, "--data", data)
    assert "Scoring 4 of 31 samples; the other 27 were learned from." in result.stderr
    assert "3 of 31" in run("evaluate", models, "--data", data, "--split", "validation").stderr
    assert "31 of 31" in run("evaluate", models, "--data", data, "--all").stderr
    with pytest.raises(InputError, match="very data"):
        run("evaluate", models, "--data", data, "--report")


def test_fresh_pictures_are_all_scored_by_their_own_labels(models, tmp_path):
    data = write(tmp_path, range(20, 23), ["tick"])
    (data / "tick" / "mislabelled.png").write_bytes(symbols.png("box", 30))
    result = run("evaluate", models, "--data", data, "--json")
    assert "Scoring 4 of 4 samples." in result.stderr
    assert json.loads(result.stdout)["vote"] == {"Own data": 0.75}


def test_the_models_labels_tell_the_classes_from_the_writers(models, tmp_path):
    write(tmp_path / "anna", [20])
    write(tmp_path / "ben", [21])
    assert "Scoring 6 of 6" in run("evaluate", models, "--data", tmp_path).stderr


def test_an_earlier_folder_gives_no_false_figure(unlisted, tmp_path):
    result = run("evaluate", unlisted, "--data", write_by_writer(tmp_path / "same"))
    assert result.stderr.endswith("Scoring 3 of 30 samples; the other 27 were learned from.\n")
    data = write(tmp_path / "rearranged", range(10))
    assert "taken for theirs by its size" in run("evaluate", unlisted, "--data", data).stderr
    with pytest.raises(InputError, match="may hold many of them"):
        run("evaluate", unlisted, "--data", write(data, [50], ["box"]))
    result = run("evaluate", unlisted, "--data", write(tmp_path / "fresh", range(20, 25)))
    assert "Scoring 15 of 15" in result.stderr
    assert "keep no list" in result.stderr


def test_a_folder_of_the_first_format_is_scored(tmp_path):
    for value in (0, 1):
        (tmp_path / str(value)).mkdir()
        picture_of(digit(value)).save(tmp_path / str(value) / "1.png")
    folder = Path(__file__).parent / "files" / "folder-v1"
    result = run("evaluate", folder, "--data", tmp_path, "--json")
    assert "Scoring 2 of 2" in result.stderr
    assert set(json.loads(result.stdout)) == {"logistic", "vote"}
