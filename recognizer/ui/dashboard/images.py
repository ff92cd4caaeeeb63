"""Data: what the samples look like, alone, averaged and deskewed."""

import numpy as np
import streamlit as st

from recognizer.features.templates import overlaps
from recognizer.ink.downsampling import deskewed
from recognizer.ui import charts
from recognizer.ui.dashboard.board import MOST_CLASSES, Board
from recognizer.ui.dashboard.samples import choose_image, class_images, find_held_out
from recognizer.ui.dashboard.tiles import brightened, gallery, pixel_table, rows, tile

YOURS = "Your drawing"
INVITATION = "Give the Draw page something to recognize, and it will appear here too."


def samples(board: Board) -> None:
    held_out = find_held_out(board)
    chosen = board.choose_classes()
    charts.heading(
        "Samples" if held_out else "Prototypes",
        "Each row is a class. The more a row varies, the more a model has to learn.",
    )
    grid = [[tile(x.picture, alt=x.name) for x in class_images(board, held_out, c)] for c in chosen]
    rows("samples", zip(board.names(chosen), grid, strict=True))


def pixels(board: Board) -> None:
    held_out = find_held_out(board)
    with st.container(horizontal=True):
        shown = choose_image(board, held_out, board.choose_class())
    values = np.rint(shown.image * 255).astype(np.uint8)
    charts.heading(
        "Pixel values",
        f"{shown.name}. To a computer, an image is only these {values.size:,} numbers, from 0 "
        "(left blank here) to 255 for full ink.",
    )
    pixel_table("pixels", values)


def templates(board: Board) -> None:
    chosen = board.choose_classes()
    spread = board.report.summary.spread
    charts.heading(
        "Class templates",
        "A template is the mean of a class's training images. It is strong where nearly everyone "
        "puts ink.",
    )
    gallery("templates", [template_tile(board, index) for index in chosen])
    charts.heading(
        "Their spread",
        "Each pixel's standard deviation. It is strong where the samples of a class disagree.",
    )
    scaled = spread[chosen] / max(spread[chosen].max(), 1)
    gallery(
        "spread",
        [
            tile(image, alt=f"The spread of {name}", caption=name)
            for name, image in zip(board.names(chosen), scaled, strict=True)
        ],
    )
    drawing = board.drawing()
    if drawing is None:
        st.caption(INVITATION)
        return
    scores = overlaps(drawing.images, board.templates)[0]
    charts.heading(
        "Your drawing against the templates",
        "The templates that it overlaps most come first. An overlap of 1 is a perfect match.",
    )
    nearest = [
        template_tile(board, index, f"overlap {scores[index]:.2f}")
        for index in np.argsort(-scores)[: MOST_CLASSES - 1]
    ]
    gallery("against", [tile(drawing.images[0], alt=YOURS, caption=YOURS), *nearest])


def template_tile(board: Board, index: int, note: str = "") -> str:
    name, image = board.labels[index], brightened(board.templates[index])
    return tile(image, alt=f"The template of {name}", caption=name, note=note)


def deskewing(board: Board) -> None:
    held_out = find_held_out(board)
    shown = class_images(board, held_out, board.choose_class())
    effect = (
        "Here it removes "
        f"{board.report.summary.variance_removed:.0%} of the variance within the classes."
        if board.task.recognizer.framing.deskews
        else "This task's models skip the step, since a slant can be part of a thing's shape. "
        "This is what it would do."
    )
    charts.heading(
        "Before and after deskewing",
        "Deskewing slides the rows of an image sideways until its ink no longer leans, so that "
        f"samples of a class look more alike. In each pair, the right one is deskewed. {effect}",
    )
    pairs = [(each.image, each.name, "") for each in shown]
    if drawing := board.drawing():
        pairs.insert(0, (np.ascontiguousarray(drawing.maps[0, ..., 0]), YOURS, YOURS))
    tiles = [
        tile(brightened(image), brightened(deskewed(image)), alt=name, caption=caption)
        for image, name, caption in pairs
    ]
    gallery("deskewed", tiles, width=180)


def template_features(board: Board) -> None:
    index = board.choose_class()
    means = board.report.summary.overlaps.astype(float)
    shown = np.arange(len(board.labels))
    if board.has_many_classes:
        shown = np.argsort(-means[index])[:MOST_CLASSES]
    series = {f"Mean for {board.labels[index]}": means[index, shown]}
    if drawing := board.drawing():
        series[YOURS] = overlaps(drawing.images, board.templates)[0, shown]
    which = f" The {len(shown)} largest are shown." if board.has_many_classes else ""
    left, right = st.columns(2, gap="medium")
    with left:
        figure = charts.bars(board.names(shown), series, "Overlap").update_yaxes(hoverformat=".2f")
        charts.chart(
            figure.update_layout(showlegend=True, height=420, xaxis_title="Template"),
            f"An image's overlaps with the templates describe it in just {len(means)} numbers. "
            f"Its own class should have the tallest bar.{which}",
            title="Template features",
        )
    with right:
        charts.chart(
            charts.heatmap(
                means[np.ix_(shown, shown)], board.names(shown), "Template", "Samples", ".2f"
            ),
            "Each row is a class's mean overlap with each template. A strong cell off the "
            "diagonal marks two classes that look alike.",
            title="Class against template",
        )
    if drawing is None:
        st.caption(INVITATION)
