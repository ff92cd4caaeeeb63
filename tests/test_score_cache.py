import numpy as np
import pytest

from recognizer.features import Features
from recognizer.reports import score_cache
from recognizer.reports.score_cache import SCORE_CACHE, ScoreCache
from recognizer.voting.model import Model


@pytest.fixture
def runs(monkeypatch):
    """The names of the models that really ran. Every model counts as slow."""
    names, real = [], Model.scores

    def scores(model, features):
        names.append(model.name)
        return real(model, features)

    monkeypatch.setattr(score_cache, "_WORTH_KEEPING", 0)
    monkeypatch.setattr(Model, "scores", scores)
    return names


def scored(folder, digits, name, seed=0, samples=3):
    maps = np.random.default_rng(seed).random((samples, 28, 28, 1), np.float32)
    cache = ScoreCache(folder)
    scores = cache.around(digits.models[name]).scores(Features(maps, digits.framing))
    cache.save(folder)
    return scores


def test_a_model_runs_once_on_the_same_samples(tmp_path, digits, runs):
    first, again = (scored(tmp_path, digits, "svm") for _ in range(2))
    assert runs == ["svm"]
    assert np.array_equal(first, again)


def test_another_model_or_other_samples_run_and_replace_what_was_kept(tmp_path, digits, runs):
    for name, seed in [("svm", 0), ("logistic", 0), ("logistic", 1)]:
        scored(tmp_path, digits, name, seed)
    assert runs == ["svm", "logistic", "logistic"]
    with np.load(tmp_path / SCORE_CACHE) as kept:
        assert len(kept) == 1


def test_a_single_sample_always_runs_so_that_it_can_be_timed(tmp_path, digits, runs):
    for _ in range(2):
        scored(tmp_path, digits, "svm", samples=1)
    assert runs == ["svm", "svm"]


def test_quick_scores_are_not_kept(tmp_path, digits, monkeypatch):
    monkeypatch.setattr(score_cache, "_WORTH_KEEPING", np.inf)
    scored(tmp_path, digits, "logistic")
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("kept", [0, 3, 100])
def test_a_damaged_cache_is_passed_over(tmp_path, digits, runs, kept):
    first, file = scored(tmp_path, digits, "svm"), tmp_path / SCORE_CACHE
    file.write_bytes(file.read_bytes()[:kept])
    assert np.array_equal(scored(tmp_path, digits, "svm"), first)
    assert runs == ["svm", "svm"]
