"""Models: where two of them disagree, and whether one is really better."""

import numpy as np
import streamlit as st

from recognizer.reports.held_out import evenly
from recognizer.reports.significance import mcnemar
from recognizer.ui import charts
from recognizer.ui.dashboard.board import MOST_CLASSES, Board
from recognizer.ui.dashboard.mistakes import MOST_TILES
from recognizer.ui.dashboard.samples import find_held_out, picture, say_if_rescored
from recognizer.ui.dashboard.tiles import gallery, tile
from recognizer.ui.text import plain

_SIGNIFICANT = 0.05


def head_to_head(board: Board) -> None:
    with st.container(horizontal=True):
        models = board.choose_two_models()
    if models[0] == models[1]:
        st.info("Choose two different models.")
        return
    titles = [board.report.models[name].title for name in models]
    first, second = (board.report.models[name].answers for name in models)
    alone = [first.right & ~second.right, second.right & ~first.right]
    wins = [int(rows.sum()) for rows in alone]
    with st.container(horizontal=True):
        st.metric("Both right", f"{np.sum(first.right & second.right):,}")
        for title, count in zip(titles, wins, strict=True):
            st.metric(plain(f"{title} alone right"), f"{count:,}")
        st.metric("Both wrong", f"{np.sum(~first.right & ~second.right):,}")
    st.info(plain(verdict(titles, wins, len(first.truth))))

    left, right = st.columns(2, gap="medium")
    with left:
        counts = np.array([np.bincount(first.truth, own, len(board.labels)) for own in alone])
        shown = np.argsort(-counts.sum(axis=0), kind="stable")[:MOST_CLASSES]
        series = dict(zip(titles, counts[:, shown], strict=True))
        charts.chart(
            charts.bars(board.names(shown), series, "Samples").update_layout(height=420),
            "The classes where they differ most. A bar counts the samples that only that model "
            "got right.",
            title="Where they disagree",
        )
    with right:
        cards = board.choose_models().values()
        given = [card.answers.given for card in cards]
        shares = np.array([[100 * np.mean(one != other) for other in given] for one in given])
        charts.chart(
            charts.heatmap(shares, [card.title for card in cards], "", "", ".1f"),
            "The percentage of test samples on which two models answer differently. Good models "
            "that differ make a good vote.",
            title="Every pair",
        )
    _disputed_samples(board, models, titles)


def verdict(titles: list[str], wins: list[int], samples: int) -> str:
    """Say whether the gap is significant, given the samples that each model alone got right."""
    if wins[0] == wins[1]:
        return "They are right equally often, so there is no gap to test."
    chance = mcnemar(*wins)
    p = "p < 0.001" if chance < 0.001 else f"p = {chance:.3f}"
    gap = 100 * abs(wins[0] - wins[1]) / samples
    finding = (
        "The gap is significant: equally good models would rarely differ this much by chance"
        if chance < _SIGNIFICANT
        else "The gap is not significant: equally good models often differ this much by chance"
    )
    leader = titles[wins.index(max(wins))]
    return f"{leader} is ahead by {gap:.2f} points. {finding} (McNemar's exact test, {p})."


def _disputed_samples(board: Board, models: tuple[str, str], titles: list[str]) -> None:
    charts.heading(
        "Disputed samples",
        f"Under each is its true class, and then the answers: {titles[0]} / {titles[1]}.",
    )
    held_out = find_held_out(board, "The report keeps the answers, but not the samples.")
    if held_out is None:
        return
    say_if_rescored(held_out)
    first, second = (held_out.answers(board.report, name) for name in models)
    tiles = []
    for row in evenly(np.flatnonzero(first.given != second.given), MOST_TILES):
        truth, *given = board.names([first.truth[row], first.given[row], second.given[row]])
        tiles.append(tile(picture(held_out, row), alt=truth, caption=truth, note=" / ".join(given)))
    gallery("disputed", tiles, width=110)
