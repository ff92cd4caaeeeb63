"""Training the parts that read writing: the letters, the line network, and the doodles' probe."""

import json
import string
from dataclasses import replace
from zipfile import ZipFile

import numpy as np
import pytest

import recognizer
from recognizer.datasets import characters, emnist, idx, made_up
from recognizer.datasets.corpus import as_images
from recognizer.errors import DataError
from recognizer.features import Features
from recognizer.ink.framing import LETTER
from recognizer.locations import TRAINED
from recognizer.tasks import TASKS
from recognizer.training import pipeline
from recognizer.training.earlier import members_in
from recognizer.training.refusal import refusing
from recognizer.voters.knn import Neighbours
from recognizer.voting.model import Model
from tests.samples import DOODLES, idx_bytes, quickdraw_bytes
from tests.writing import ink_of, strokes_of


@pytest.fixture
def few_doodles(tmp_path):
    (tmp_path / "quickdraw").mkdir()
    for word, drawing in DOODLES.items():
        (tmp_path / "quickdraw" / f"{word}.bin").write_bytes(quickdraw_bytes([drawing] * 50))
    return tmp_path


def test_letters_are_learned_from_a_zip_laid_out_as_emnist_is(tmp_path):
    random = np.random.default_rng(0)
    (tmp_path / "emnist").mkdir()
    with ZipFile(tmp_path / "emnist" / emnist.ARCHIVE, "w") as archive:
        for part, count in (("train", 260), ("test", 26)):
            classes = np.arange(count) % 26
            drawn = (made_up.character(string.ascii_uppercase[n], random, 0.4) for n in classes)
            transposed = as_images(LETTER.maps([*map(LETTER.crop, drawn)])).transpose(0, 2, 1)
            names = idx.file_names(f"gzip/emnist-letters-{part}")
            for name, array in zip(names, (transposed, classes + 1), strict=True):
                archive.writestr(name, idx_bytes(array))

    corpus = TASKS["letters"].corpus(tmp_path)
    official = corpus["test"].features(np.arange(26), LETTER)
    answers = recognizer.load("letters").predict_features(official)
    assert sum(a.label == b for a, b in zip(answers, string.ascii_uppercase, strict=True)) >= 23
    pipeline.train("letters", corpus, [Neighbours()], tmp_path / "out")
    assert recognizer.load(tmp_path / "out").predict(ink_of(strokes_of("H"))).label == "H"


def test_missing_or_damaged_letters_say_what_to_do(tmp_path):
    with pytest.raises(DataError, match="recognizer fetch letters"):
        TASKS["letters"].corpus(tmp_path)
    (tmp_path / emnist.ARCHIVE).write_text("Please sign in")
    with pytest.raises(DataError, match="Fetch it again"):
        emnist.read_split(tmp_path, "train")


def test_no_writer_of_a_character_set_is_in_two_splits(tmp_path):
    writers = np.arange(120) % 24
    images = np.broadcast_to(writers[:, None, None], (120, 28, 28)).astype(np.uint8)
    np.savez(tmp_path / "set.npz", images=images, labels=["a"] * 120, writers=writers)
    splits = [
        {image.max() for image in characters.read_split(tmp_path, split, "a")["set"][0]}
        for split in ("train", "validation", "test")
    ]
    assert [len(split) for split in splits] == [20, 2, 2]
    assert len(set.union(*splits)) == 24


def test_the_line_network_learns(few_doodles, monkeypatch):
    pytest.importorskip("torch")
    from recognizer.training.lines import learning

    monkeypatch.setattr("recognizer.training.lines.glyphs._MADE_UP_PER_CHARACTER", 3)
    monkeypatch.setattr("recognizer.training.networks.descent._CURVE_POINTS", 4)
    monkeypatch.setattr(learning, "_CHECKS", 32)
    recipe, out = replace(learning.RECIPE, epochs=0.002, batch_size=16), few_doodles / "lines"
    learning.train_line_network(few_doodles, out, 0, False, lambda *_: None, recipe)
    first, *_, last = json.loads((out / "lines.json").read_text())["curve"]
    assert last["validation_loss"] < first["validation_loss"]


def test_a_new_probe_replaces_the_old_and_leaves_the_labels_scores_alone(
    few_doodles, doodles, monkeypatch
):
    monkeypatch.setattr("recognizer.tasks.doodles._WRITING", 60)
    corpus = replace(TASKS["doodles"].corpus(few_doodles), labels=doodles.labels)
    members = members_in(TRAINED / "doodles", corpus)
    [old, new] = [members["mobilenet"], *refusing([members["mobilenet"]], corpus)]
    features = Features(corpus["test"].maps(np.arange(6)), corpus.framing)
    before, after = (Model(m.graph, m.name, m.title, m.view).scores(features) for m in (old, new))
    assert before.shape == after.shape == (6, 346)
    assert np.array_equal(before[:, :-1], after[:, :-1])
    assert not np.array_equal(before[:, -1], after[:, -1])
    assert refusing([new], corpus) == [new]
