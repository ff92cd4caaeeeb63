import json

import numpy as np
import pytest
from typer.testing import CliRunner

import recognizer
from recognizer.cli import cli
from recognizer.reading.identifying import UnknownInk
from recognizer.ui.draw.views import SteadyKind
from tests.samples import DOODLES
from tests.writing import ink_of, picture_of, strokes_of

CASES = [
    (strokes_of("7"), "digit", "7"),
    ([*strokes_of("5"), [[115], [10]]], "digit", "5"),
    (strokes_of("R"), "letter", "R"),
    (strokes_of("12+3.5"), "number", "12+3.5"),
    (strokes_of("31\n2047\n5"), "number", "31\n2047\n5"),
    (strokes_of("HERD"), "word", "HERD"),
    (DOODLES["house"], "doodle", "house"),
    (DOODLES["star"], "doodle", "star"),
]


@pytest.mark.parametrize("form", [list, lambda strokes: picture_of(ink_of(strokes, pen=4))])
@pytest.mark.parametrize(("drawing", "kind", "label"), CASES)
def test_each_kind_is_told_apart_and_read(form, drawing, kind, label):
    answer = recognizer.identify(form(drawing))
    assert (answer.kind, answer.label) == (kind, label)
    assert 0.5 < answer.confidence <= 1


def test_a_ring_is_first_a_zero_and_then_a_letter_or_a_circle():
    turn = np.linspace(0, 2 * np.pi, 40)
    answer = recognizer.identify([[-45 * np.sin(turn), -50 * np.cos(turn)]])
    assert (answer.kind, answer.label, answer.sure) == ("digit", "0", False)
    assert {(other.kind, other.label) for other in answer.others} == {
        ("letter", "O"),
        ("doodle", "circle"),
    }


@pytest.mark.parametrize("blank", [[], np.zeros((50, 90))])
def test_no_ink_is_of_no_kind(blank):
    assert recognizer.identify(blank).to_dict() == {
        "kind": None,
        "label": None,
        "confidence": 0,
        "sure": False,
        "others": [],
    }


@pytest.mark.parametrize(("task", "text"), [("doodles", "D"), ("doodles", "R"), ("digits", "R")])
def test_a_letter_is_none_of_another_tasks_labels(task, text):
    answer = recognizer.load(task).predict(strokes_of(text))
    assert (answer.foreign > 0.5, answer.sure) == (True, False)


@pytest.mark.parametrize(("written", "label"), [("R", "R"), ("D", "D"), ("i", "I")])
def test_letters_of_either_case_are_a_task(written, label):
    assert recognizer.load("letters").predict(strokes_of(written)).label == label


def test_within_a_stroke_the_kind_changes_once_at_most_and_is_right_at_the_pen_up():
    steady = SteadyKind()
    updates = [("7", False), ("74", True), ("R", True), ("7", True), ("R", False)]
    kinds = [steady.of(UnknownInk(strokes_of(text)), pen_is_down) for text, pen_is_down in updates]
    assert kinds == ["digit", "number", "number", "number", "letter"]


def test_the_command_names_each_drawings_kind(tmp_path):
    rows = tmp_path / "rows.ndjson"
    rows.write_text("\n".join(json.dumps(drawing) for drawing, *_ in CASES))
    printed = CliRunner().invoke(cli, ["identify", str(rows), "--json"]).stdout.splitlines()
    answers = [(row["kind"], row["label"]) for row in map(json.loads, printed)]
    assert answers == [(kind, label) for _, kind, label in CASES]
