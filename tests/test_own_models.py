"""Bring your own model: samples, add_model, the transformers and the homework."""

import doctest
import json
import shutil
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from skl2onnx import to_onnx
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import recognizer
from recognizer import InputError, transformers
from recognizer.datasets.own import read_corpus
from recognizer.locations import ROOT
from recognizer.own_models.adapting import Probe, adapted
from recognizer.own_models.converting import converted
from recognizer.reports.report import read_report
from recognizer.tasks import TASKS
from recognizer.training import pipeline
from recognizer.transformers import Deskew, Frame, Hog, TemplateOverlaps
from recognizer.voters.logistic import Logistic
from tests import symbols
from tests.dashboards import write_quickdraw
from tests.samples import DOODLES, digit, picture_of, write_mnist

FILES = Path(__file__).with_name("files")
FIRST, SECOND = FILES / "folder-v1", FILES / "folder-v2"


@pytest.fixture(scope="module")
def made_up_data(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    write_mnist(data / "mnist")
    write_quickdraw(data, ["house", "ladder", "star"], 30)
    return data


@pytest.fixture(autouse=True)
def at_home(made_up_data, tmp_path, monkeypatch):
    monkeypatch.setenv("RECOGNIZER_DATA", str(made_up_data))
    monkeypatch.chdir(tmp_path)


def add(source=FIRST, model=None, **options):
    options = {"name": "Naive Bayes", "features": "hog", "out": "mine", **options}
    return recognizer.add_model(source, MultinomialNB() if model is None else model, **options)


def test_samples_are_what_the_transformers_make_of_the_same_pictures():
    rows, labels = recognizer.samples("digits", "test", features="hog")
    pixels, _ = recognizer.samples("digits", "test", most=20)
    assert (len(rows), pixels.shape, sorted(labels[:10])) == (50, (20, 784), list("0123456789"))
    np.testing.assert_array_equal(Hog().transform(pixels), rows[:20])
    with pytest.raises(InputError, match="Choose from: pixels, hog"):
        recognizer.samples("digits", features="sift")


@pytest.mark.parametrize("source", [FIRST, SECOND], ids=lambda folder: folder.name)
def test_a_newcomer_joins_the_untouched_models_of_an_old_folder(source):
    estimator = MultinomialNB()
    mine = add(source, estimator)
    assert not hasattr(estimator, "classes_")
    assert Path("mine/logistic.onnx").read_bytes() == (source / "logistic.onnx").read_bytes()
    answer = mine.predict(digit(7))
    assert (answer.label, answer.votes["naive_bayes"]) == ("7", "7")
    assert mine.predict(digit(7), ["naive_bayes"]).weights == {"naive_bayes": 1}
    cards = read_report(Path("mine")).models
    assert list(cards) == [*recognizer.load(source).models, "naive_bayes", "vote"]
    assert cards["naive_bayes"].title == "Naive Bayes"


def test_nothing_is_replaced_unasked_and_training_keeps_the_newcomers(made_up_data):
    add()
    Path("mine/notes.txt").write_text("mine")
    with pytest.raises(InputError, match="first argument"):
        add(name="Other")
    with pytest.raises(InputError, match="already a model 'Naive Bayes'"):
        add("mine", name="naive-bayes")
    for name in ("logistic regression", "The vote"):
        with pytest.raises(InputError, match="is taken"):
            add("mine", name=name, overwrite=True)
    add("mine", GaussianNB(), name="../<b>SVM")
    corpus = TASKS["digits"].corpus(made_up_data)
    pipeline.train("digits", corpus, [Logistic(samples=100)], Path("mine"), overwrite=True)
    assert list(recognizer.load("mine").models) == ["logistic", "naive_bayes", "b_svm"]
    assert Path("mine/notes.txt").exists()


def test_any_of_thirty_models_vote_with_no_data_and_no_scikit_learn(made_up_data, monkeypatch):
    class Copy(Logistic):
        def __init__(self, number):
            super().__init__(samples=20 + number)
            vars(self).update(name=f"m{number}", title=f"Model {number}")

    corpus = TASKS["digits"].corpus(made_up_data)
    monkeypatch.setattr(pipeline, "write_report", lambda *_: None)
    pipeline.train("digits", corpus, [Copy(number) for number in range(30)], Path("class"))
    assert len(json.loads(Path("class/manifest.json").read_text())["pools"]) == 1
    monkeypatch.setenv("RECOGNIZER_DATA", "nowhere")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    script = (
        "import sys, recognizer;"
        "answer = recognizer.load('class').predict([[[0, 60, 20], [0, 0, 99]]], ['m29', 'm3']);"
        "print(*answer.votes, round(sum(answer.weights.values())), 'sklearn' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "m3 m29 1 False\n"


@pytest.fixture
def probe():
    """Its labels are not in scikit-learn's order."""
    classes = np.arange(150) % 3
    rows = np.random.default_rng(0).normal(0, 0.1, (150, 4)) + np.eye(4)[classes]
    return Probe(("shirt", "bag", "coat"), "hog", rows.astype(np.float32)), classes


@pytest.mark.parametrize("by_label", [True, False])
@pytest.mark.parametrize(
    "estimator",
    [
        GaussianNB(),
        SVC(),
        SVC(decision_function_shape="ovo"),
        RidgeClassifier(),
        DecisionTreeClassifier(),
        make_pipeline(PCA(2), KNeighborsClassifier()),
        make_pipeline(TemplateOverlaps(), LogisticRegression()),
    ],
    ids=lambda estimator: type(estimator).__name__,
)
def test_an_export_scores_the_labels_in_the_tasks_order(probe, estimator, by_label):
    probe, classes = probe
    estimator.fit(probe.rows, np.array(probe.labels)[classes] if by_label else classes)
    np.testing.assert_array_equal(probe.scores(converted(estimator, probe)).argmax(axis=1), classes)


def test_an_export_that_answers_otherwise_is_refused(probe, monkeypatch):
    probe, classes = probe
    estimator = RidgeClassifier().fit(probe.rows, classes)
    monkeypatch.setattr(estimator, "predict", lambda rows: (classes + 1) % 3)
    with pytest.raises(InputError, match="own answer on only 0%"):
        converted(estimator, probe)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (make_pipeline(PCA(3), FunctionTransformer(np.tanh), SVC()), "step 'functiontransformer'"),
        (PCA(), "must be a scikit-learn classifier"),
        (GaussianNB().fit([[0], [1]], ["cat", "dog"]), "not the task's 10 labels"),
        (GaussianNB().fit(np.eye(10), range(10)), "features that it was fitted on"),
        ("nowhere.onnx", "There is no file"),
        (FIRST / "manifest.json", "manifest.json: An ONNX model cannot be run"),
    ],
    ids=["step", "transformer", "labels", "features", "no file", "no model"],
)
def test_what_cannot_be_added_is_named_and_leaves_nothing(model, message, tmp_path):
    with pytest.raises(InputError, match=message):
        add(model=model)
    assert not list(tmp_path.iterdir())


def test_an_onnx_file_from_skl2onnx_keeps_its_own_order_of_labels(probe):
    probe, classes = probe
    estimator = LogisticRegression().fit(probe.rows, np.array(probe.labels)[classes])
    for options in ({}, {"zipmap": False}):
        graph = next(adapted(to_onnx(estimator, probe.rows[:1], options=options), probe))
        np.testing.assert_array_equal(probe.scores(graph).argmax(axis=1), classes)


def test_an_onnx_file_may_take_images_and_give_logits():
    rows, labels = recognizer.samples("digits")
    weights = LogisticRegression(fit_intercept=False).fit(rows, labels).coef_.T.astype(np.float32)
    graph = helper.make_graph(
        [helper.make_node("Flatten", ["x"], ["y"]), helper.make_node("MatMul", ["y", "w"], ["z"])],
        "network",
        [helper.make_tensor_value_info("x", TensorProto.FLOAT, ["n", 1, 28, 28])],
        [helper.make_tensor_value_info("z", TensorProto.FLOAT, ["n", 10])],
        [numpy_helper.from_array(weights, "w")],
    )
    opsets = [helper.make_opsetid("", 11)]
    onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=8), "net.onnx")
    with pytest.raises(InputError, match=r"shaped \(1, 28, 28\)"):
        add(model="net.onnx")
    assert add(model="net.onnx", name="Net", features=None).predict(digit(7)).votes["net"] == "7"


def test_a_pipeline_from_drawings_cross_validates_and_joins_the_vote():
    drawings = [digit(value, seed) for seed in range(12) for value in range(10)]
    model = make_pipeline(Frame("digits"), Hog(), LogisticRegression())
    assert cross_val_score(model, drawings, list(range(10)) * 12, cv=2).mean() > 0.6
    mine = add(model=model.fit(drawings, list(range(10)) * 12), name="Mine", features=None)
    assert mine.predict(picture_of(digit(7))).votes["mine"] == "7"
    assert doctest.testmod(transformers).failed == 0


def test_deskewing_sets_a_slanted_line_upright_and_wants_pixels_from_0_to_1():
    slanted = np.zeros((1, 28, 28))
    slanted[0, np.arange(4, 24), np.arange(4, 24) // 2 + 7] = 1
    assert np.count_nonzero(Deskew().transform(slanted).reshape(28, 28).sum(axis=0) > 1) <= 3
    with pytest.raises(InputError, match="from 0 for paper to 1"):
        Deskew().transform(255 * slanted)


def test_a_newcomer_that_reads_strokes_has_no_vote_on_a_picture(made_up_data):
    corpus = TASKS["doodles"].corpus(made_up_data)
    pipeline.train("doodles", corpus, [Logistic()], Path("mine"))
    mine = add("mine", LogisticRegression(), name="Moves", features="segments")
    assert mine.predict(DOODLES["star"]).votes["moves"] == "star"
    assert list(mine.predict(picture_of(DOODLES["star"], pen=4)).votes) == ["logistic"]


def test_a_folder_of_your_own_data_needs_that_very_data():
    rows = [{"word": s, "drawing": symbols.drawn(s, n)} for s in ("box", "tick") for n in range(9)]
    Path("all.ndjson").write_text("\n".join(map(json.dumps, rows)))
    Path("fewer.ndjson").write_text("\n".join(map(json.dumps, rows[1:])))
    pipeline.train("mine", read_corpus(Path("all.ndjson")), [Logistic()], Path("mine"))
    with pytest.raises(InputError, match="data=PATH"):
        add("mine")
    with pytest.raises(InputError, match="not what the models were trained on"):
        add("mine", data="fewer.ndjson")
    answer = add("mine", data="all.ndjson").predict(symbols.drawn("tick", 99))
    assert answer.votes["naive_bayes"] == "tick"


def test_the_homework_runs_on_what_fetch_downloads(data, tmp_path, monkeypatch):
    shutil.copytree(data / "mnist", tmp_path / "fetched" / "mnist")
    monkeypatch.setenv("RECOGNIZER_DATA", str(tmp_path / "fetched"))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    notebook = nbformat.read(ROOT / "examples" / "beat-the-svm.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path)
    assert "My QDA" in notebook.cells[-2].outputs[-1].data["text/html"]
    assert read_report(tmp_path / "my-digits").models["my_qda"].answers.right.mean() > 0.97
