import json
import socket
import subprocess
import sys
from itertools import islice, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from typer.testing import CliRunner

from recognizer import InputError
from recognizer.cli import cli
from recognizer.experiments import bake_off, fashion, ladder, records, templates
from recognizer.experiments.catalog import EXPERIMENTS
from recognizer.experiments.neighbours import accuracy_by_k, nearest
from recognizer.experiments.runner import Runner, flat, split, workers
from recognizer.experiments.settings import NumberSetting
from tests.experiment_data import made_up_data


@pytest.fixture(scope="module")
def toy_data(tmp_path_factory):
    return made_up_data(tmp_path_factory.mktemp("toy-data"))


@pytest.fixture
def command(toy_data, monkeypatch, tmp_path):
    monkeypatch.setenv("RECOGNIZER_DATA", str(toy_data))
    monkeypatch.setattr(records, "TRAINED", tmp_path)
    return lambda *words: CliRunner().invoke(cli, ["experiment", *words], catch_exceptions=False)


def run(name, data, **changes):
    experiment = EXPERIMENTS[name]
    return records.run(experiment, experiment.checked_settings(changes), data)


def blobs(count=300, dimensions=6):
    random = np.random.default_rng(0)
    classes = random.integers(3, size=count)
    return random.normal(size=(count, dimensions)) + np.eye(3, dimensions)[classes], classes


@given(st.integers(1, 6), st.lists(st.integers(1, 40), max_size=4), st.integers(1, 300))
def test_one_search_finds_the_neighbours_within_every_prefix(k, growth, count):
    random = np.random.default_rng(count)
    ends = np.cumsum([k, *growth]).tolist()
    # A coarse grid, so that many distances tie.
    known, queries = (random.integers(4, size=(n, 3)).astype(np.float32) for n in (ends[-1], count))
    distances = ((queries[:, None] - known) ** 2).sum(axis=2)
    expected = [np.argsort(distances[:, :end], kind="stable")[:, :k] for end in ends]
    assert np.array_equal(nearest(known, queries, k, ends), expected)


def test_the_ladder_equals_fitting_each_point_separately(tmp_path):
    features, classes = blobs(207)
    expected = [
        [
            KNeighborsClassifier(k).fit(features[:n], classes[:n]).score(features[n:], classes[n:])
            for k in range(1, 10)
        ]
        for n in ladder.training_sizes(207)
    ]
    assert np.allclose(ladder.climb(Runner(tmp_path), "", features, classes, 9), expected)


def test_gradient_descent_reaches_scikit_learns_regression():
    features, classes = blobs()
    steps = list(islice(fashion.descend(features, classes, rate=0.5), 1500))
    solved = LogisticRegression(tol=1e-8).fit(features, classes, np.full(len(classes), 1e9))
    assert steps[0][2] == pytest.approx(np.log(3))
    assert all(later[2] <= earlier[2] + 1e-12 for earlier, later in pairwise(steps))
    assert np.allclose(steps[-1][0], solved.coef_.T, atol=0.01)


def test_the_principal_plane_is_scikit_learns():
    features, _ = blobs()
    places, shares = fashion.principal_plane(features - features.mean(axis=0))
    pca = PCA(2).fit(features)
    assert np.allclose(np.abs(places), np.abs(pca.transform(features)))
    assert np.allclose(shares, pca.explained_variance_ratio_)


def test_the_first_trees_of_a_forest_score_as_a_smaller_forest():
    train, test = split(*blobs(), 0.5)
    by_trees = bake_off.accuracy_by_trees(train, test, RandomForestClassifier(12, random_state=0))
    for trees in (1, 5, 12):
        smaller = RandomForestClassifier(trees, random_state=0).fit(*train)
        assert by_trees[trees - 1] == smaller.score(*test)


SMALL = {
    "templates": {"most_k": 5},
    "fashion": {"steps": 20},
    "bake-off": {"samples": 200, "categories": "fish,cat", "trees": 5, "epochs": 2},
    "dense": {"epochs": 4, "batch": 20},
}


@pytest.mark.parametrize("name", SMALL)
def test_every_model_learns_and_the_record_has_the_committed_form(name, toy_data):
    if EXPERIMENTS[name].needs_torch:
        pytest.importorskip("torch")
    record = run(name, toy_data, **SMALL[name])
    assert min(model["accuracy"] for model in record["models"].values()) > 0.8
    assert record.keys() == recorded(name).keys()
    findings = EXPERIMENTS[name].findings
    assert [row.what for row in findings(record)] == [row.what for row in findings(recorded(name))]


def recorded(name):
    return records.read(EXPERIMENTS[name])


# The figures of docs/experiments.md.
DOCUMENTED = {
    "templates": ["89.06%", "7", "97.00%", "3, 5 and 9", "k-NN, 89.06%"],
    "ladder": ["96.45%", "97.63%", "98.08%", "98.55% (HOG, k = 5, 90% for training)"],
    "fashion": ["3.9 points", "1.2 points", "81.66%", "84.30%", "85.54%"],
    "bake-off": ["+0.3 points from 80 to 160", "5", "CNN, 95.63%", "24,423"],
    "dense": [
        "93.76% (8,600 parameters)",
        "92.21% to 93.76%",
        "at epoch 17",
        "97.93% (8,401 parameters)",
    ],
}


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_the_recorded_findings_are_the_documented_ones(name):
    findings = EXPERIMENTS[name].findings(recorded(name))
    assert [finding.measured for finding in findings] == DOCUMENTED[name]


# A full run takes minutes, so each of these measures one recorded figure again, on the real data.
def test_the_templates_score_as_recorded(data):
    images, classes = Runner(data).images("mnist", ["train", "t10k"], 70_000, seed=0)
    record = recorded("templates")
    parts = split(flat(images), classes, 0.8)
    by_k = templates.overlap_accuracy_by_k(*parts, "product", record["best_k"])
    assert by_k[-1] == pytest.approx(record["models"]["k-NN"]["accuracy"], abs=5e-4)


def test_the_top_rung_scores_as_recorded_on_a_tenth(data):
    images, classes = Runner(data).images("mnist", ["train"], 60_000, seed=0)
    by_k = accuracy_by_k(*split(ladder.rungs(images)["HOG"], classes, 0.1), most_k=3)
    assert by_k == pytest.approx(recorded("ladder")["accuracy"]["HOG"][0][:3], abs=5e-4)


def test_the_descent_starts_as_recorded(data):
    images, classes = Runner(data).images("fashion", ["train"], 60_000, seed=0)
    point = recorded("fashion")["curve"][1]
    steps = fashion.descend(flat(images - images.mean(axis=0)), classes, rate=0.2)
    *_, loss = next(islice(steps, point["step"], None))
    assert loss == pytest.approx(point["loss"], abs=1e-3)


def test_the_doodle_neighbours_score_as_recorded(data):
    record = recorded("bake-off")
    pixels, classes = bake_off.pictures(Runner(data), record["labels"], 50_000, seed=0)
    if len(classes) != record["samples"]:
        pytest.skip("needs the sample of doodles that was recorded")
    train, _ = split(pixels, classes, 0.7)
    by_k = accuracy_by_k(*split(*train, 0.8), most_k=5)
    assert by_k == pytest.approx(record["validation_by_k"][:5], abs=1e-3)


def test_the_dense_network_starts_as_recorded(data):
    pytest.importorskip("torch")
    from recognizer.experiments.small_networks import dense_network, trained

    train, validation = split(*Runner(data).images("mnist", ["train"], 60_000, seed=0), 0.9)
    [point] = trained(dense_network, 0, train, validation, validation, 1, 0.01, 200)["curve"]
    assert point == pytest.approx(recorded("dense")["models"]["Dense"]["curve"][0], abs=0.02)


def test_the_catalog_loads_neither_scikit_learn_nor_torch():
    script = (
        "import sys, recognizer.experiments.catalog; print({'sklearn', 'torch'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize("experiment", EXPERIMENTS.values(), ids=EXPERIMENTS)
def test_the_committed_record_is_of_the_full_run(experiment):
    assert (
        experiment.checked_settings(records.read(experiment)["settings"])
        == experiment.checked_settings()
    )


@pytest.mark.parametrize("experiment", EXPERIMENTS.values(), ids=EXPERIMENTS)
def test_the_page_offers_only_valid_settings(experiment):
    for setting in experiment.settings:
        if isinstance(setting, NumberSetting):
            assert [setting.checked(step) for step in setting.steps] == list(setting.steps)
            assert (setting.trial or setting.full) in setting.steps


def test_the_recorded_ladder_and_dense_network_have_the_published_sizes():
    assert np.size(list(records.read(EXPERIMENTS["ladder"])["accuracy"].values())) == 243
    assert records.read(EXPERIMENTS["dense"])["models"]["Dense"]["parameters"] == 8_600


def test_the_command_lists_the_experiments(command):
    listing = command().output
    assert all(name in listing for name in EXPERIMENTS)


def test_the_command_records_only_a_full_run_unless_told(command, tmp_path):
    command("ladder", "--set", "seed=1")
    assert not any(tmp_path.iterdir())
    assert "96.48%" in command("Ladder").output
    assert records.read(EXPERIMENTS["ladder"])["settings"]["seed"] == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["nonsense"], "Choose from: templates"),
        (["ladder", "--set", "samples"], "SETTING=VALUE"),
        (["ladder", "--set", "colour=red"], "no setting 'colour'"),
        (["ladder", "--set", "samples=3"], "from 200 to 60,000"),
        (["ladder", "--set", "most_k=5.5"], "whole number"),
        (["fashion", "--set", "rate=nan"], "rate must be a number"),
        (["templates", "--set", "overlap=sum"], "product, cosine, distance"),
        (["bake-off", "--set", "categories=cat,Cat"], "2 to 10 different"),
        (["bake-off", "--set", "categories=cat,../x"], "not one of the choices"),
        (["ladder", "--out", "."], "cannot be written"),
    ],
)
def test_a_bad_request_names_its_cause(command, words, cause):
    with pytest.raises(InputError, match=cause):
        command(*words)


def test_missing_data_says_how_to_fetch_it(tmp_path):
    with pytest.raises(InputError, match="recognizer fetch fashion"):
        run("fashion", tmp_path)


def test_missing_extras_say_how_to_install_them(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"\[train\]"):
        command("dense")
    with pytest.raises(InputError, match=r"\[cluster\]"):
        command("ladder", "--cluster", "never-reached")


@pytest.mark.parametrize("content", ["", "[]", '{"format": 99}'])
def test_a_damaged_record_says_how_to_make_it_again(command, tmp_path, content):
    (tmp_path / "experiments").mkdir()
    (tmp_path / "experiments" / "dense.json").write_text(content)
    with pytest.raises(InputError, match="recognizer experiment dense"):
        records.read(EXPERIMENTS["dense"])


def without_times(value):
    if not isinstance(value, dict):
        return value
    return {key: without_times(item) for key, item in value.items() if "seconds" not in key}


def test_a_cluster_of_two_workers_gives_the_same_results(command, toy_data, tmp_path):
    distributed = pytest.importorskip("distributed")
    loopback = {"host": "127.0.0.1", "dashboard_address": None}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        for name in ("ladder", "templates"):
            out = tmp_path / f"{name}.json"
            command(name, "--cluster", cluster.scheduler_address, "--out", str(out))
            assert without_times(json.loads(out.read_text())) == without_times(run(name, toy_data))
        jobs = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert len(jobs) == 2
    assert all(jobs.values())


def test_a_cluster_that_does_not_answer_is_named(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("recognizer.experiments.runner._SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(InputError, match="No Dask scheduler answers"), workers(address):
            pass
