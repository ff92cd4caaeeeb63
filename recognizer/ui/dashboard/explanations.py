"""Models: how they work."""

import streamlit as st

from recognizer.reports.scoring import VOTE
from recognizer.ui import charts
from recognizer.ui.dashboard.board import Board
from recognizer.ui.text import plain
from recognizer.voters import EXPLANATIONS
from recognizer.voting.pooling import Pool

_FITTED = (
    "The weights w, and a temperature T that makes the confidence truthful, were fitted on "
    "validation data. A model that adds nothing to the others gets almost no weight."
)
_ARITHMETIC = (
    f"The vote is a weighted mean of the models' probabilities. {_FITTED}",
    r"P(c \mid x) \propto \Big(\sum_m w_m P_m(c \mid x)\Big)^{1/T}",
)
_GEOMETRIC = (
    "The vote is a weighted geometric mean of the models' probabilities, so a class needs the "
    f"support of every heavy voter. Here that did clearly better than a plain mean. {_FITTED}",
    r"P(c \mid x) \propto \Big(\prod_m P_m(c \mid x)^{w_m}\Big)^{1/T}",
)
_ADDED = "This model was added to the folder. It votes and is scored in the same way as the others."


def explanations(board: Board) -> None:
    pool = board.task.recognizer.pool()
    *members, vote = board.report.models.items()
    for number, (name, card) in enumerate([vote, *members]):
        if number % 2 == 0:
            columns = st.columns(2)
        with columns[number % 2].container(border=True, height="stretch"):
            weight = f", with {pool.weights[name]:.1%} of the vote" if name in pool.weights else ""
            charts.heading(card.title, f"{card.answers.right.mean():.2%} accurate{weight}.")
            words, formula = _explanation(name, pool)
            st.markdown(words)
            if formula:
                st.latex(formula)
            if card.recipe:
                st.caption(plain(f"Trained as {card.recipe}"))


def _explanation(name: str, pool: Pool) -> tuple[str, str]:
    if name == VOTE:
        return _GEOMETRIC if pool.geometric else _ARITHMETIC
    return EXPLANATIONS.get(name, (_ADDED, ""))
