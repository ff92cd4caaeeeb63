import json
import shutil
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as some
from sklearn import metrics as sklearn

import recognizer
from recognizer import InputError
from recognizer.cli import cli
from recognizer.datasets.corpus import Split
from recognizer.ink.strokes.drawings import Drawings
from recognizer.locations import TRAINED, built_in_tasks
from recognizer.reports import metrics, robustness, tables, writing
from recognizer.reports.answers import Answers, confused_pairs, precision_recall_f1
from recognizer.reports.held_out import read_held_out
from recognizer.reports.report import read_report
from recognizer.reports.scoring import probabilities_on, thinned
from recognizer.reports.significance import confidence_interval, mcnemar
from recognizer.tasks import doodles
from recognizer.training import pipeline
from recognizer.ui.charts import as_csv
from tests.dashboards import ODD_LABELS, ROSTER, odd_corpus, write_quickdraw
from tests.samples import digit, picture_of


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder, corpus = tmp_path_factory.mktemp("reports") / "odd", odd_corpus()
    pipeline.train("odd", corpus, ROSTER, folder)
    return folder, corpus


@pytest.fixture
def copy(trained, tmp_path):
    return shutil.copytree(trained[0], tmp_path / "copy")


def coarse_answers(seed, classes):
    """Probabilities with many ties, as k-NN gives."""
    random = np.random.default_rng(seed)
    truth = np.arange(60) % classes
    ballots = random.integers(1, 5, (60, classes)) + np.eye(classes)[truth]
    return ballots / ballots.sum(axis=1, keepdims=True), truth


@given(some.integers(0, 999), some.integers(2, 4))
def test_each_class_is_ranked_against_the_rest(seed, classes):
    probabilities, truth = coarse_answers(seed, classes)
    ranked, own, scores = metrics.rankings(probabilities, truth), truth == 1, probabilities[:, 1]
    assert ranked.auc[1] == pytest.approx(sklearn.roc_auc_score(own, scores))
    assert ranked.average_precision[1] == pytest.approx(
        sklearn.average_precision_score(own, scores)
    )
    alarms, hits, _ = sklearn.roc_curve(own, scores, drop_intermediate=False)
    curve = set(zip(np.rint(alarms * (~own).sum()), np.rint(hits * own.sum()), strict=True))
    assert set(zip(ranked.false_alarms[1], ranked.hits[1], strict=True)) <= curve


@given(some.integers(0, 999), some.integers(2, 4))
def test_counts_agree_with_scikit_learn(seed, classes):
    probabilities, truth = coarse_answers(seed, classes)
    answers, said = Answers.of(probabilities, truth), probabilities.argmax(axis=1)
    assert (answers.confusion(classes) == sklearn.confusion_matrix(truth, said)).all()
    scores = sklearn.precision_recall_fscore_support(truth, said, average=None, zero_division=0)
    expected = scores[:3]
    assert precision_recall_f1(answers.confusion(classes)) == pytest.approx(np.array(expected))
    assert answers.confidence == pytest.approx(probabilities.max(axis=1), abs=0.004)


def test_mistakes_come_surest_first_and_pairs_commonest_first():
    probabilities = np.array([[0.6, 0.4], [0.999, 0.001], [0.1, 0.9], [0.99, 0.01], [0.2, 0.8]])
    answers = Answers.of(probabilities, np.array([1, 1, 1, 1, 0]))
    assert answers.mistakes().tolist() == [1, 3, 4, 0]
    assert answers.cell(1, 0).tolist() == [1, 3, 0]
    assert confused_pairs(answers.confusion(2)).tolist() == [[1, 0], [0, 1]]


def test_a_confusion_matrix_of_many_classes_does_not_overflow():
    answers = Answers.of(np.eye(345)[[344]], np.array([300]))
    assert np.argwhere(answers.confusion(345)).tolist() == [[300, 344]]


def test_the_interval_and_the_test_on_cases_that_can_be_worked_by_hand():
    assert confidence_interval(np.arange(100) < 90) == pytest.approx((0.8256, 0.9448), abs=1e-4)
    assert mcnemar(0, 5) == pytest.approx(2 / 2**5)
    assert mcnemar(7, 7) == 1


def test_calibration_groups_answers_by_confidence():
    probabilities = np.array([[0.62, 0.38], [0.68, 0.32], [1.0, 0.0]])
    bins = metrics.calibration_bins(probabilities, np.array([0, 1, 0]))
    assert bins == {"samples": [2, 1], "confidence": [0.65, 1.0], "accuracy": [0.5, 1.0]}


def test_images_and_strokes_both_turn_clockwise():
    upright = Drawings.pack([[np.array([[0.0, 0.0], [0.0, 100.0]])]])
    as_strokes = Split(upright, np.zeros(1), {})
    as_image = Split(
        (as_strokes.maps(np.arange(1))[..., 0] * 255).astype(np.uint8), np.zeros(1), {}
    )
    for split in (as_strokes, as_image):
        image = robustness.rotated(split, np.arange(1), 45)[0, ..., 0]
        assert image[:16, 16:].sum() > 5 * image[:16, :16].sum()


def test_a_known_heading_of_the_pen_turns_with_its_ink():
    down, left, unknown = [255, 128, 255], [255, 0, 128], [255, 0, 0]
    samples = np.tile(np.array([down, unknown], np.uint8)[:, None, None], (1, 5, 5, 1))
    turned = robustness.rotated(Split(samples, np.zeros(2), {}), np.arange(2), 90)
    assert 255 * turned[:, 2, 2] == pytest.approx(np.array([left, unknown]), abs=1.1)


def test_lines_are_shifted_widened_and_narrowed_by_the_stated_pixels():
    maps = np.zeros((1, 9, 9, 1))
    maps[:, :, 3:6] = 1
    assert robustness.shifted(maps, 2, 0)[0, 4, :, 0].tolist() == [0] * 5 + [1] * 3 + [0]
    for pixels in (-1.5, 1, 2):
        assert robustness.widened(maps, pixels)[0, 4].sum() == pytest.approx(3 + pixels)


def test_the_leaderboard_is_what_the_served_models_score(trained):
    folder, corpus = trained
    test, board = corpus["test"], tables.leaderboard(read_report(folder))
    batches = corpus.features("test", np.arange(len(test)))
    for name, probabilities in probabilities_on(recognizer.load(folder), batches).items():
        said, row = probabilities.argmax(axis=1), board.loc[name]
        assert row["Accuracy"] == pytest.approx(100 * np.mean(said == test.classes))
        assert row["F1"] == pytest.approx(
            100 * sklearn.f1_score(test.classes, said, average="macro")
        )
        assert row["AUC"] == pytest.approx(
            sklearn.roc_auc_score(test.classes, probabilities, multi_class="ovr")
        )
    assert board["Accuracy"].is_monotonic_decreasing


def test_an_update_scores_all_models_on_the_data_at_hand_and_keeps_the_summary(copy, monkeypatch):
    monkeypatch.setattr(writing, "MOST_RESCORED", 20)
    records = writing.read_records(copy)
    (copy / writing.RECORDS).write_text(json.dumps({**records, "knn": {}}))  # it came ready trained
    before, corpus = read_report(copy), odd_corpus()
    writing.update_report(copy, recognizer.load(copy), replace(corpus, notes=("Other data.",)))
    after = read_report(copy)
    truth = corpus["test"].classes[corpus["test"].spread(20)].tolist()
    assert [card.answers.truth.tolist() for card in after.models.values()] == [truth] * 3
    assert (after.sources["test"], sum(after.counts["test"])) == ({"mine": 20}, 20)
    assert after.notes == ["Other data."]
    assert (after.summary.points == before.summary.points).all()
    times = tables.leaderboard(after)["Training (s)"]
    assert times.isna().to_dict() == {"logistic": False, "knn": True, "vote": True}


def test_an_update_describes_the_data_of_a_folder_that_had_no_report(copy):
    before = read_report(copy)
    (copy / "report.json").unlink()
    writing.update_report(copy, recognizer.load(copy), odd_corpus())
    assert (read_report(copy).summary.prototypes == before.summary.prototypes).all()


def test_a_thinned_split_knows_where_its_samples_came_from():
    sizes = {"first": 4, "tiny": 1, "last": 5}
    split = Split.of_images(
        {name: (np.ones((n, 1, 1), np.uint8), np.full(n, n)) for name, n in sizes.items()}
    )
    fewer = thinned(split, 4)
    assert fewer.classes.tolist() == [4, 4, 5, 5]
    assert fewer.sources == {"first": slice(0, 2), "last": slice(2, 4)}


def test_no_prototype_is_a_real_sample(trained):
    folder, corpus = trained
    summary = read_report(folder).summary
    assert set(summary.prototype_classes) == set(range(len(ODD_LABELS)))
    assert summary.prototype_sizes.min() >= 3
    real = {image.tobytes() for image in corpus["train"].samples}
    assert not real & {image.tobytes() for image in summary.prototypes}


def test_a_csv_keeps_class_names_as_text(trained):
    lines = as_csv(tables.confusion_matrix(read_report(trained[0]), "vote")).decode().splitlines()
    assert "'=1+1" in lines[0].split(",")
    assert any(line.startswith("'=1+1,") for line in lines)
    assert as_csv(pd.DataFrame({"Gap": [-1.5]})).decode("utf-8-sig").split() == ["Gap", "-1.5"]


@pytest.mark.parametrize("name", ["report.json", "report.npz"])
def test_a_damaged_or_missing_report_is_named(copy, name):
    (copy / name).write_bytes((copy / name).read_bytes()[:100])
    with pytest.raises(InputError, match=f"{name} is damaged"):
        read_report(copy)
    (copy / name).unlink()
    with pytest.raises(InputError, match=f"{name} cannot be read"):
        read_report(copy)


def test_a_newer_report_asks_for_an_upgrade(copy):
    (copy / "report.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(InputError, match="newer release"):
        read_report(copy)


@pytest.mark.parametrize("task", built_in_tasks())
def test_each_built_in_task_has_a_report_of_its_own_models(task):
    models, report = recognizer.load(task), read_report(TRAINED / task)
    assert report.labels == list(models.labels)
    assert list(report.models) == [*models.models, "vote"]


def run(*arguments):
    cli([*map(str, arguments)], standalone_mode=False)


def test_evaluate_rewrites_the_report_of_the_smallest_own_data(tmp_path):
    for number in range(10):
        file = tmp_path / "data" / "ab"[number % 2] / f"{number}.png"
        file.parent.mkdir(parents=True, exist_ok=True)
        picture_of(digit(number % 2, number), side=60, pen=4).save(file)
    data, folder = tmp_path / "data", tmp_path / "mine"
    run("train", "--data", data, "--out", folder, "--no-networks", "--seed", 7)
    first = read_report(folder)
    (folder / "report.npz").unlink()
    with pytest.raises(InputError, match="--data"):
        run("evaluate", folder, "--report")
    run("evaluate", folder, "--report", "--data", data)
    assert (read_report(folder).summary.prototypes == first.summary.prototypes).all()


def test_a_doodle_report_counts_strokes_and_its_rows_serve_only_its_own_data(tmp_path):
    write_quickdraw(tmp_path / "first", ["house", "ladder", "star"], 30)
    write_quickdraw(tmp_path / "other", ["ladder", "star"], 60)
    folder = tmp_path / "doodles"
    pipeline.train("doodles", doodles.corpus(tmp_path / "first"), ROSTER[:1], folder)
    report = read_report(folder)
    assert report.strokes.strokes.tolist() == [3, 7, 1]
    assert report.strokes.shares.argmax(axis=1).tolist() == [2, 6, 0]

    same, other = (
        read_held_out(
            folder, partial(doodles.corpus, tmp_path / name), report.labels, report.fingerprint
        )
        for name in ("first", "other")
    )
    assert same.answers(report, "vote") is report.models["vote"].answers
    assert other.test.classes.tolist() == [1, 1, 1, 2, 2, 2]
    assert other.answers(report, "vote").given.tolist() == [1, 1, 1, 2, 2, 2]
