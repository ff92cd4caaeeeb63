"""Data: the principal components."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from recognizer.features import Features
from recognizer.reports.held_out import evenly
from recognizer.reports.report import DataSummary
from recognizer.ui import charts
from recognizer.ui.dashboard.board import Board
from recognizer.ui.dashboard.images import INVITATION, YOURS
from recognizer.ui.dashboard.samples import class_images, find_held_out
from recognizer.ui.dashboard.tiles import brightened, gallery, tile

_BACKGROUND_POINTS = 800


def coordinates(summary: DataSummary, image: np.ndarray, count: int) -> np.ndarray:
    return summary.components[:count] @ (image.ravel() - summary.mean)


def rebuilt(summary: DataSummary, image: np.ndarray, count: int) -> np.ndarray:
    pixels = summary.mean + coordinates(summary, image, count) @ summary.components[:count]
    return pixels.reshape(image.shape)


def pca_map(board: Board) -> None:
    summary, chosen = board.report.summary, board.choose_classes()
    first, second = (f"{share:.1%} of the variance" for share in summary.explained[:2])
    figure = charts.blank_figure(f"First component: {first}", f"Second component: {second}", 560)
    others = evenly(np.flatnonzero(~np.isin(summary.point_classes, chosen)), _BACKGROUND_POINTS)
    if len(others):
        _add_points(figure, board, others, "Other classes", charts.FAINT)
    for number, index in enumerate(chosen):
        own = np.flatnonzero(summary.point_classes == index)
        _add_points(figure, board, own, board.labels[index], charts.colour(number))
    if drawing := board.drawing():
        x, y = coordinates(summary, drawing.images[0], 2).tolist()
        star = {
            "symbol": "star",
            "size": 24,
            "color": "gold",
            "line": {"width": 2, "color": "#222"},
        }
        figure.add_scatter(x=[x], y=[y], name=YOURS, mode="markers", marker=star, hoverinfo="name")
    axis = {"showgrid": False, "zeroline": False}
    charts.chart(
        figure.update_layout(legend_itemsizing="constant", xaxis=axis, yaxis=axis),
        "Principal component analysis (PCA) finds the two directions in which the images differ "
        "most. Each dot is a training image, and similar images lie close together. Classes that "
        "overlap here may still part along other directions. Click a name to hide its class.",
        title="A map of the images",
    )
    if drawing is None:
        st.caption(INVITATION)


def _add_points(figure: go.Figure, board: Board, rows: np.ndarray, name: str, colour: str) -> None:
    summary = board.report.summary
    x, y = summary.points[rows].astype(np.float32).T
    figure.add_scatter(
        x=x,
        y=y,
        name=charts.shortened(name),
        mode="markers",
        marker={"color": colour, "size": 6, "opacity": 0.8},
        hovertext=[charts.literal(label) for label in board.names(summary.point_classes[rows])],
        hoverinfo="text",
    )


def reconstruction(board: Board) -> None:
    summary, held_out = board.report.summary, find_held_out(board)
    kept, chosen = np.cumsum(summary.explained), board.choose_classes()
    count = st.slider("Components", 1, len(kept), min(20, len(kept)), key=board.key("components"))
    drawn = np.stack([class_images(board, held_out, index)[0].image for index in chosen])
    images = Features(drawn[..., None], board.task.recognizer.framing).images
    named = list(zip(board.names(chosen), images, strict=True))
    if drawing := board.drawing():
        named.insert(0, (YOURS, drawing.images[0]))
    charts.heading(
        f"Rebuilt from {count} of {summary.mean.size:,} numbers",
        "In each pair, the right image is the mean image plus so much of each principal "
        "component. More components bring back more detail.",
    )
    tiles = [
        tile(*brightened(np.stack([x, rebuilt(summary, x, count)])), alt=name, caption=name)
        for name, x in named
    ]
    gallery("rebuilt", tiles, width=180)
    steps = np.arange(1, len(kept) + 1)
    series = {"All so far": (steps, kept), "This one alone": (steps, summary.explained)}
    figure = charts.curves(series, "Components", "Variance explained", percent=True)
    charts.chart(
        figure.add_shape(
            type="line", x0=count, x1=count, y0=0, y1=1, line={"color": charts.GREY, "dash": "dot"}
        ),
        "The rising line is the share of all the variation between images that the first "
        f"components keep: {kept[count - 1]:.0%} for {count}.",
        title="Explained variance",
    )
