"""Each hand-written graph must answer as scikit-learn does."""

import numpy as np
import onnxruntime
import pytest
from sklearn.datasets import make_blobs
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC

from recognizer.training.graph import Graph, halved
from recognizer.voters import forest, knn, logistic, mlp, svm
from recognizer.voting.pooling import softmax


@pytest.fixture(params=[2, 3, 6])
def blobs(request):
    points, classes = make_blobs(400, 12, centers=request.param, cluster_std=9, random_state=0)
    points = (points / 10).astype(np.float32)
    return points[:300], classes[:300], points[300:]


def scores(export, blobs, *model, store=lambda model: model):
    graph = Graph(12)
    built = store(graph.finish(export(graph, graph.input, *model), int(blobs[1].max()) + 1))
    return onnxruntime.InferenceSession(built.SerializeToString()).run(
        None, {"features": blobs[2]}
    )[0]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    ("export", "model"),
    [
        (logistic.export, LogisticRegression()),
        (mlp.export, MLPClassifier((100, 20), max_iter=20, random_state=0)),
    ],
)
def test_linear_layers_match_even_at_half_size(blobs, export, model):
    model.fit(*blobs[:2])
    exported = softmax(scores(export, blobs, model, store=halved))
    np.testing.assert_allclose(exported, model.predict_proba(blobs[2]), atol=2e-3)


def test_neighbours_match(blobs):
    expected = KNeighborsClassifier(5).fit(*blobs[:2]).predict_proba(blobs[2])
    shares = np.exp(scores(knn.export, blobs, *blobs[:2], 5))
    np.testing.assert_allclose(shares - 0.05 / expected.shape[1], expected, atol=1e-5)


def test_a_forest_matches(blobs):
    model = RandomForestClassifier(7, random_state=0).fit(*blobs[:2])
    expected = model.predict_proba(blobs[2])
    shares = np.exp(scores(forest.export, blobs, model))
    np.testing.assert_allclose(shares - 0.05 / expected.shape[1], expected, atol=1e-3)


def test_an_svm_matches_wherever_one_class_beats_all_others(blobs):
    model = SVC(gamma=0.1).fit(*blobs[:2])
    margins = scores(svm.export, blobs, model)
    decided = margins.max(axis=1) > 0
    assert decided.mean() > 0.9
    np.testing.assert_array_equal(margins.argmax(axis=1)[decided], model.predict(blobs[2])[decided])
