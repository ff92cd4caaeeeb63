"""Real samples where the data is at hand; otherwise learned prototypes, and a way to get it."""

from concurrent.futures import Future
from dataclasses import dataclass

import numpy as np
import streamlit as st

from recognizer.datasets.cache import data_folder
from recognizer.errors import DataError
from recognizer.ink.strokes.drawings import Drawings
from recognizer.ink.strokes.geometry import render
from recognizer.reports.held_out import (
    DOODLES_PER_CATEGORY,
    PUBLIC_DATA,
    HeldOut,
    Reader,
    evenly,
)
from recognizer.tasks import TASKS
from recognizer.ui.dashboard.board import Board
from recognizer.ui.dashboard.tiles import brightened
from recognizer.ui.text import plain

PER_CLASS = 12
PROTOTYPES = "These are learned prototypes, not real samples: each is the mean of similar ones."
_PICTURE_SIDE = 128

_reader = Reader()


@dataclass(frozen=True, eq=False)
class ClassImage:
    """A real sample or a prototype."""

    image: np.ndarray  # framed for the models, before any deskewing
    picture: np.ndarray  # the best view of it
    name: str


def find_held_out(board: Board, stand_in: str = PROTOTYPES) -> HeldOut | None:
    """Return the real samples. Without them, say what stands in, and offer the download."""
    task = board.task.recognizer.name
    job = _reader.read(board.task.folder, task, data_folder(), board.report)
    done = job is not None and job.done()
    if job and done and not job.exception():
        held_out = job.result()
        if len(np.unique(held_out.test.classes)) < len(board.labels):
            offer_download("Some classes have not been downloaded yet.", task)
        return held_out
    if job and not done:
        with st.container(border=True):
            _wait_for(job, stand_in)
    elif job:
        offer_download(f"{stand_in} The data could not be read: {job.exception()}", task)
    else:
        offer_download(stand_in, task)
    return None


def class_images(board: Board, held_out: HeldOut | None, index: int) -> list[ClassImage]:
    """Return real samples of a class or, if there are none, its prototypes."""
    label, summary = board.labels[index], board.report.summary
    if held_out and len(rows := np.flatnonzero(held_out.test.classes == index)):
        rows = evenly(rows, PER_CLASS)
        return [
            ClassImage(image, picture(held_out, row), f"A test sample of {label}")
            for row, image in zip(rows.tolist(), held_out.test.maps(rows)[..., 0], strict=True)
        ]
    own = summary.prototype_classes == index
    images, sizes = summary.prototypes[own].astype(np.float32) / 255, summary.prototype_sizes[own]
    return [
        ClassImage(image, brightened(image), f"A prototype of {label}: the mean of {size} samples")
        for image, size in zip(images, sizes, strict=True)
    ]


def choose_image(board: Board, held_out: HeldOut | None, index: int) -> ClassImage:
    choices = class_images(board, held_out, index)
    label = "Sample" if held_out else "Prototype"
    return choices[st.number_input(label, 1, len(choices), width=140) - 1]


def picture(held_out: HeldOut, row: int) -> np.ndarray:
    """Return a sample as a square ink map; strokes are drawn finer than the models see them."""
    samples = held_out.test.samples
    if not isinstance(samples, Drawings):
        return held_out.test.maps(np.array([row]))[0, ..., 0]
    ink = render(samples[row], _PICTURE_SIDE, pen_width=3)
    spare = _PICTURE_SIDE + 8 - np.array(ink.shape)
    return np.pad(ink, np.stack([spare // 2, spare - spare // 2], axis=1))


def say_if_rescored(held_out: HeldOut) -> None:
    if held_out.rescored:
        st.caption(
            "The data on this machine is not what the report scored, so these come from scoring "
            f"{len(held_out.test):,} of its test samples, and their number differs."
        )


@st.fragment(run_every=1)
def _wait_for(job: Future[HeldOut], stand_in: str) -> None:
    if job.done():
        st.rerun()
    st.markdown(f":material/hourglass_top: Reading the data set. {plain(stand_in)}")


def offer_download(reason: str, task: str) -> None:
    box = st.container(border=True)
    with box.container(horizontal=True, vertical_alignment="center"):
        st.markdown(plain(reason), width="stretch")
        if (public := PUBLIC_DATA.get(task)) is None:
            return
        label = f"Download data ({public.megabytes} MB)"
        pressed = st.button(
            label, key="download-data", help=plain(public.title), icon=":material/download:"
        )
    if pressed:
        with box:
            _download(task)


def _download(task: str) -> None:
    bar = st.progress(0.0, "Connecting…")

    def show(what: str, done: int, total: int | None) -> None:
        bar.progress(min(done / total, 1.0) if total else 0.0, plain(f"Downloading {what}"))

    try:
        TASKS[task].download.fetch(data_folder(), show, per_category=DOODLES_PER_CATEGORY)
    except DataError as error:
        bar.error(plain(f"The download stopped: {error}"))
    else:
        st.rerun()
