import json
from dataclasses import replace

import numpy as np
import pytest

import recognizer
from recognizer import InputError
from recognizer.datasets.corpus import Corpus, Split, character_maps
from recognizer.locations import TRAINED
from recognizer.tasks import TASKS
from recognizer.tasks import digits as digits_data
from recognizer.tasks import doodles as doodles_data
from recognizer.tasks.rosters import CLASSICAL_ROSTER
from recognizer.training import pipeline
from recognizer.training.networks.recipe import NetworkRecipe
from recognizer.training.planning import plan_for
from recognizer.training.workspace import workspace
from recognizer.voters import EXPLANATIONS
from recognizer.voters.knn import Neighbours
from recognizer.voters.logistic import Logistic
from recognizer.voters.mlp import Perceptron
from recognizer.voters.mobilenet import MobileNet
from recognizer.voters.transformer import Transformer
from recognizer.voting import calibration
from recognizer.voting.pooling import softmax
from tests.samples import DOODLES, digit, quickdraw_bytes, write_mnist

QUICK = [Logistic(samples=500)]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    write_mnist(data / "mnist")
    return digits_data.corpus(data)


@pytest.fixture
def torch():
    return pytest.importorskip("torch", reason="needs the training extra")


def stop_at(stage, step=0):
    def progress(title, done, total):
        if (title, done) == (stage, step):
            raise KeyboardInterrupt

    return progress


def test_a_roster_trains_into_a_folder_that_recognizes(corpus, tmp_path):
    pipeline.train("digits", corpus, CLASSICAL_ROSTER, tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    answers = recognizer.load(tmp_path / "out").predict_many(map(digit, range(10)))
    assert sum(answer.label == str(value) for value, answer in enumerate(answers)) >= 9
    records = json.loads((tmp_path / "out" / pipeline.RECORDS).read_text())
    assert records["mlp"]["curve"][-1]["loss"] < records["mlp"]["curve"][0]["loss"]


def test_training_says_which_optional_data_is_missing(corpus):
    assert corpus.notes[0] == "The digits come from MNIST (scanned American forms)."
    assert "pendigits is not in" in corpus.advice[0]


def test_a_stopped_run_leaves_the_old_folder_whole(corpus, tmp_path):
    out = tmp_path / "out"
    pipeline.train("digits", corpus, QUICK, out)
    before = {path: path.read_bytes() for path in out.iterdir()}
    with pytest.raises(KeyboardInterrupt):
        pipeline.train("digits", corpus, QUICK, out, overwrite=True, progress=stop_at("Scoring"))
    assert {path: path.read_bytes() for path in out.iterdir()} == before
    with pytest.raises(InputError, match="--overwrite"):
        pipeline.train("digits", corpus, QUICK, out)


def test_a_folder_of_other_things_is_never_replaced(corpus, tmp_path):
    (tmp_path / "essay.txt").write_text("mine")
    with pytest.raises(InputError, match="not a trained folder"):
        pipeline.train("digits", corpus, QUICK, tmp_path, overwrite=True)


def test_a_resumed_network_equals_one_that_never_stopped(torch, corpus, tmp_path, monkeypatch):
    monkeypatch.setattr("recognizer.training.networks.descent._SECONDS_BETWEEN_SAVES", 0)
    roster = [MobileNet("image_maps", NetworkRecipe("image_mobilenet", 1, 64))]
    pipeline.train("digits", corpus, roster, tmp_path / "straight")
    with pytest.raises(KeyboardInterrupt):
        pipeline.train(
            "digits", corpus, roster, tmp_path / "resumed", progress=stop_at("MobileNet", 3)
        )
    assert not (tmp_path / "resumed").exists()

    steps = []
    pipeline.train(
        "digits", corpus, roster, tmp_path / "resumed", progress=lambda *at: steps.append(at)
    )
    assert [done for stage, done, _ in steps if stage == "MobileNet"][:2] == [0, 4]
    straight, resumed = (tmp_path / name / "mobilenet.onnx" for name in ("straight", "resumed"))
    assert straight.read_bytes() == resumed.read_bytes()


@pytest.mark.parametrize(
    "voter",
    [
        MobileNet("shape_maps", NetworkRecipe("doodle_mobilenet", 4, 16)),
        Transformer("segments", NetworkRecipe("transformer", 3, 32)),
    ],
    ids=lambda voter: voter.name,
)
def test_a_doodle_network_learns_and_its_export_agrees(torch, tmp_path, voter):
    (tmp_path / "quickdraw").mkdir()
    for word in ("house", "star", "ladder"):
        (tmp_path / "quickdraw" / f"{word}.bin").write_bytes(quickdraw_bytes([DOODLES[word]] * 100))
    pipeline.train("doodles", doodles_data.corpus(tmp_path), [voter], tmp_path / "out")
    trained = recognizer.load(tmp_path / "out")
    assert [trained.predict(DOODLES[word]).label for word in trained.labels] == list(trained.labels)


def test_the_ink_finder_learns_and_is_not_replaced_unasked(torch, tmp_path, monkeypatch):
    from recognizer.training.ink_finder import train_ink_finder

    monkeypatch.setattr("recognizer.training.ink_finder.hand._MADE_UP_DIGITS", 50)
    monkeypatch.setattr("recognizer.training.networks.descent._CURVE_POINTS", 2)
    recipe, out = NetworkRecipe("ink_finder", epochs=0.024, batch_size=8), tmp_path / "ink"
    train_ink_finder(tmp_path / "no data", out, 0, False, lambda *_: None, recipe)
    first, last = json.loads((out / "finder.json").read_text())["curve"]
    assert last["validation_loss"] < first["validation_loss"]
    assert [path.name for path in tmp_path.iterdir()] == ["ink"]
    with pytest.raises(InputError, match="--overwrite"):
        train_ink_finder(tmp_path / "no data", out, 0, False, lambda *_: None, recipe)


def test_a_temperature_undoes_overconfidence():
    random = np.random.default_rng(0)
    scores = random.normal(0, 2, (5000, 5))
    classes = (softmax(scores).cumsum(axis=1) < random.random((5000, 1))).sum(axis=1)
    assert calibration.fit_temperature(3 * scores, classes) == pytest.approx(3, rel=0.05)


def test_a_model_that_guesses_gets_little_weight():
    random = np.random.default_rng(0)
    classes = random.integers(0, 4, 1000)
    noise = random.normal(0, 1, (2, 1000, 4))
    opinions = {"good": softmax(noise[0] + 3 * np.eye(4)[classes]), "guess": softmax(noise[1])}
    assert calibration.fit_pool(opinions, classes).weights["guess"] < 0.02


@pytest.mark.parametrize(("samples", "geometric"), [(20, False), (3000, True)])
def test_independent_evidence_is_multiplied_once_there_is_enough_to_tell(samples, geometric):
    random = np.random.default_rng(0)
    classes = random.integers(0, 10, samples)
    views = 2 * (random.normal(0, 1, (2, samples, 10)) + 2 * np.eye(10)[classes])
    opinions = {"one": softmax(views[0]), "other": softmax(views[1])}
    pool = calibration.fit_pool(opinions, classes)
    assert pool.geometric is geometric
    if geometric:
        assert np.abs(pool.combine(opinions) - softmax(views.sum(axis=0))).mean() < 0.005


@pytest.fixture
def trains(corpus, tmp_path):
    """A function that trains into one folder, and returns the titles of the models it fitted."""

    def trains(roster, data=corpus, **options):
        stages = []
        options = {"overwrite": True, "progress": lambda stage, *_: stages.append(stage), **options}
        pipeline.train("digits", data, roster, tmp_path / "out", **options)
        return [voter.title for voter in roster if voter.title in stages]

    return trains


def test_only_a_new_or_changed_model_is_trained(trains, corpus, tmp_path):
    both = [*QUICK, Neighbours(samples=500)]
    assert trains(QUICK) == ["Logistic regression"]
    assert trains(both) == ["HOG k-NN"]
    assert trains(both) == []
    assert trains([*QUICK, Neighbours(samples=500, k=3)]) == ["HOG k-NN"]
    assert trains(QUICK, seed=1) == ["Logistic regression"]
    assert not (tmp_path / "out" / "knn.onnx").exists()

    def dimmed(name):
        return replace(corpus[name], samples=corpus[name].samples // 2)

    assert trains(QUICK, Corpus(corpus.labels, corpus.framing, dimmed), seed=1) != []


def test_a_damaged_model_is_trained_again(trains, tmp_path):
    both = [*QUICK, Neighbours(samples=500)]
    trains(both)
    (tmp_path / "out" / "knn.onnx").write_bytes(b"cut off")
    assert trains(both) == ["HOG k-NN"]
    (tmp_path / "out" / "manifest.json").write_text("{")
    assert len(trains(both)) == 2


def test_only_retrains_one_and_leaves_the_outdated_for_a_later_run(trains):
    trains([*QUICK, Neighbours(samples=500)])
    changed, notes = [*QUICK, Neighbours(samples=400)], []
    assert trains(changed, only=["logistic"], overwrite=False, say=notes.append) == [QUICK[0].title]
    assert notes == ["Outdated or missing, and left so by --only: knn."]
    assert trains(changed) == ["HOG k-NN"]
    with pytest.raises(InputError, match="Choose from: logistic, knn"):
        trains(changed, only=["svm"])


def test_other_none_of_these_samples_outdate_the_networks_alone(corpus):
    other = replace(corpus, foreign=lambda: corpus.foreign()[1:])
    network = MobileNet("image_maps", NetworkRecipe("image_mobilenet", 1, 64))
    assert network.data_digest(other) != network.data_digest(corpus)
    assert Logistic().data_digest(other) == Logistic().data_digest(corpus)


def test_a_users_files_in_and_beside_the_folder_outlive_training(trains, tmp_path):
    trains(QUICK)
    mine = ["out/notes.txt", "out/my-photos/1.png", "out/mine.onnx", "out.partial/draft.txt"]
    for name in mine:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    trains([Neighbours(samples=500)])
    assert [(tmp_path / name).read_text() for name in mine] == mine
    assert [path.name for path in (tmp_path / "out.partial").iterdir()] == ["draft.txt"]

    (tmp_path / "out" / "logistic.onnx").write_text("mine")
    with pytest.raises(InputError, match=r"logistic\.onnx is in the way"):
        trains(QUICK)


def test_a_second_training_into_one_folder_is_refused(trains, tmp_path):
    with workspace(tmp_path / "out"), pytest.raises(InputError, match="Another training"):
        trains(QUICK)
    assert trains(QUICK) == ["Logistic regression"]


def test_ctrl_c_within_the_mlp_stops_the_training(trains, tmp_path, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    # scikit-learn calls this inside the loop where it catches Ctrl-C.
    monkeypatch.setattr("sklearn.neural_network._multilayer_perceptron.gen_batches", interrupted)
    with pytest.raises(KeyboardInterrupt):
        trains([Perceptron(samples=100)])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("count", [10, 300])
def test_a_vote_fitted_from_the_kept_opinions_is_as_good_as_one_fitted_on_all(count):
    random = np.random.default_rng(0)
    classes = random.integers(0, count, 3000)
    skills = {"weak": 1.5, "fair": 2.5, "good": 3.5}
    opinions = {
        name: softmax(skill * (random.normal(0, 1, (3000, count)) + skill * np.eye(count)[classes]))
        for name, skill in skills.items()
    }
    stored = calibration.ValidationOpinions.of(opinions, classes).to_bytes()
    kept = calibration.ValidationOpinions.from_bytes(stored, list(skills))

    def loss(pool):
        return -np.log(pool.combine(opinions)[np.arange(3000), classes]).mean()

    for voters in (["weak"], ["weak", "fair"], ["weak", "good"]):
        exact = calibration.fit_pool({name: opinions[name] for name in voters}, classes)
        assert loss(kept.fit(voters)) < loss(exact) + 0.005


def test_a_model_kept_from_other_samples_is_flagged_and_its_samples_stay_known(
    trains, corpus, tmp_path
):
    roster, notes = [*QUICK, Neighbours(samples=500)], []
    trains(roster, replace(corpus, digests={"train": ["a", "b"], "test": ["c"]}))
    resplit = replace(corpus, digests={"train": ["a", "c"], "test": ["b"]})
    trains(roster, resplit, seed=1, only=["knn"], say=notes.append)
    assert notes[-1] == "These learned from other data, and may score too high: logistic."
    assert json.loads((tmp_path / "out" / "learned.json").read_text())["train"] == ["a", "c", "b"]


def test_a_blank_picture_is_left_out_of_a_data_set():
    maps = character_maps([digit(3), np.zeros((40, 40)), digit(5)])
    split = Split.of_images({"scans": (maps, np.array([3, 4, 5]))})
    assert (split.classes.tolist(), split.sources) == ([3, 5], {"scans": slice(0, 2)})


def test_every_voter_of_every_task_is_a_known_kind_that_explains_itself():
    for task in TASKS.values():
        assert len({voter.name for voter in task.roster}) == len(task.roster)
        assert all(all(EXPLANATIONS[voter.name]) for voter in task.roster)


@pytest.mark.parametrize("name", ["doodles", "fashion"])
def test_training_a_committed_folder_again_would_keep_every_model(data, name):
    """The digits are left out: framing their samples may round otherwise on another processor."""
    task = TASKS[name]
    assert plan_for(task.roster, task.corpus(data), TRAINED / name, seed=0, only=()).due == []
