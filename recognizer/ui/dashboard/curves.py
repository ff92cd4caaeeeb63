"""Models: curves by class, by confidence, by epoch and by disturbance."""

import numpy as np
import pandas as pd
import streamlit as st

from recognizer.reports import tables
from recognizer.reports.report import Scorecard
from recognizer.reports.scoring import VOTE
from recognizer.ui import charts
from recognizer.ui.dashboard.board import Board, colours_of
from recognizer.ui.dashboard.leaderboard import number_columns
from recognizer.ui.text import plain

_FEWEST_IN_A_BIN = 10
_DISTURBANCES = {
    "rotation": ("Rotation", "Degrees clockwise", "Each sample is turned about its centre."),
    "shift": ("Shift", "Pixels right and down", "Each sample is moved off centre."),
    "noise": ("Noise", "Standard deviation (full ink is 1)", "Each pixel is changed at random."),
    "width": ("Pen width", "Pixels added", "Lines and shapes are made thinner or thicker."),
}


def classes(board: Board) -> None:
    hardest = int(tables.by_class(board.report, VOTE).index[0])
    _class_curves(board, board.choose_class(widget="curves", default=hardest))
    model = board.choose_model()
    frame = tables.by_class(board.report, model)
    charts.heading(
        "The worst classes first",
        "Recall is how much of a class the model finds, and precision is how often it is right "
        "when it gives that answer, both in percent.",
    )
    charts.table(frame, board.file_name(f"{model}-classes"), column_config=number_columns(frame))


def _class_curves(board: Board, index: int) -> None:
    own = board.report.counts["test"][index]
    others = sum(board.report.counts["test"]) - own
    if not (own and others):
        st.info("The curves need test samples both of this class and of others.")
        return
    cards, roc, precision = board.choose_models(), {}, {}
    for card in cards.values():
        hits, alarms = card.rankings.hits[index], card.rankings.false_alarms[index]
        # A logarithmic axis has no zero, so "none" is drawn as half a false alarm.
        roc[card.title] = np.append(alarms.clip(0.5) / others, 1), np.append(hits / own, 1)
        precision[card.title] = hits / own, hits / (hits + alarms)
    left, right = st.columns(2, gap="medium")
    with left:
        x = "Other samples accepted (logarithmic)"
        figure = charts.curves(roc, x, "Recall", colours=colours_of(cards), percent=True)
        charts.chart(
            figure.update_xaxes(type="log", dtick=1, tickformat=".3~%"),
            "As a model accepts less likely samples as this class, it finds more of the class but "
            "raises more false alarms. The top left is best.",
            title=f"ROC curves for {board.labels[index]}",
        )
    with right:
        figure = charts.curves(
            precision, "Recall", "Precision", colours=colours_of(cards), percent=True
        )
        charts.chart(
            figure.update_xaxes(tickformat=".3~%"),
            "The same trade, seen as how many of the accepted samples really are this class. "
            "The top right is best.",
            title=f"Precision and recall for {board.labels[index]}",
        )


def calibration(board: Board) -> None:
    cards, series = board.choose_models(), {}
    for card in cards.values():
        bins = pd.DataFrame(card.calibration)
        bins = bins[bins["samples"] >= min(_FEWEST_IN_A_BIN, bins["samples"].max())]
        series[card.title] = bins["confidence"].to_numpy(), bins["accuracy"].to_numpy()
    figure = charts.curves(
        series, "Confidence", "Accuracy", colours=colours_of(cards), markers=True, percent=True
    )
    figure.add_shape(
        type="line", x0=0, y0=0, x1=1, y1=1, line={"color": charts.GREY, "dash": "dot"}
    )
    left, right = st.columns([2, 1], gap="medium")
    with left:
        charts.chart(
            figure.update_xaxes(tickformat=".0%").update_layout(height=480),
            "Of the answers given with 80% confidence, 80% should be right. A model below the "
            "dotted line is too sure of itself, and one above it too modest. Each dot is a group "
            "of answers; very small groups are left out.",
            title="Can the confidence be trusted?",
        )
    with right:
        charts.heading(
            "Calibration error", "The mean distance of an answer from the line, in points."
        )
        everyone = board.report.models.values()
        errors = [(card.title, tables.calibration_error(card)) for card in everyone]
        frame = pd.DataFrame(errors, columns=["Model", "Error"]).sort_values("Error")
        charts.table(frame, board.file_name("calibration"), column_config=number_columns(frame))


def learning(board: Board) -> None:
    members = [card for name, card in board.report.models.items() if name != VOTE]
    if learners := {card.title: card for card in members if card.curve}:
        _learning_curves(board, learners)
    if others := [card.title for card in members if not card.curve]:
        note = "These models recorded no epochs, so they have no learning curve"
        st.caption(plain(f"{note}: {'; '.join(others)}."))


def _learning_curves(board: Board, cards: dict[str, Scorecard]) -> None:
    title = st.selectbox("Model that learns in epochs", cards, key=board.key("learner"), width=240)
    curve = pd.DataFrame(cards[title].curve)
    sentences = {
        "loss": "Loss is how wrong the probabilities are; an epoch is one pass over the training "
        "data. If validation loss rises while training loss falls, the model is overfitting.",
        "accuracy": "Training well above validation means memorizing. Convolutional networks "
        "train on distorted samples, so their training line can be the worse one.",
    }
    for column, measure in zip(st.columns(2, gap="medium"), sentences, strict=True):
        series = {
            "Training": (curve["epoch"], curve[measure]),
            "Validation": (curve["epoch"], curve[f"validation_{measure}"]),
        }
        name = measure.capitalize()
        figure = charts.curves(series, "Epoch", name, markers=True, percent=measure == "accuracy")
        with column:
            charts.chart(figure, sentences[measure], title=name)
    charts.csv_button(lambda: curve, board.file_name("learning-curve"))


def robustness(board: Board) -> None:
    report = board.report
    st.caption(
        f"Accuracy on {report.disturbed_samples:,} test samples, disturbed after they were cropped "
        "and centred. The flatter a line, the better that model holds up. In real use, cropping "
        "and centring undo a shift before any model sees it."
    )
    cards = board.choose_models()
    columns = [*st.columns(2, gap="medium"), *st.columns(2, gap="medium")]
    for column, (kind, levels) in zip(columns, report.disturbances.items(), strict=True):
        title, unit, sentence = _DISTURBANCES[kind]
        series = {card.title: (levels, card.robustness[kind]) for card in cards.values()}
        figure = charts.curves(
            series, unit, "Accuracy", colours=colours_of(cards), markers=True, percent=True
        )
        with column:
            charts.chart(figure, f"{sentence} At 0 it is undisturbed.", title=title)
    charts.csv_button(lambda: tables.robustness(report), board.file_name("robustness"))
