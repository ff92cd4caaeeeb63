"""Real samples where the data is at hand; otherwise learned prototypes, and a way to get it."""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from recognizer.datasets.cache import data_folder
from recognizer.datasets.download import Download
from recognizer.errors import DataError
from recognizer.ink.strokes.drawings import Drawings
from recognizer.ink.strokes.geometry import render
from recognizer.reports.held_out import HeldOut, evenly
from recognizer.server.held_out_reader import HeldOutReader
from recognizer.server.jobs import Job
from recognizer.tasks import task_of
from recognizer.ui.dashboard.board import Board
from recognizer.ui.dashboard.tiles import brightened
from recognizer.ui.text import plain

PER_CLASS = 12
PROTOTYPES = "These are learned prototypes, not real samples: each is the mean of similar ones."
_PICTURE_SIDE = 128
_DOODLES_PER_CATEGORY = 1_000  # 40 test drawings of each: enough to look at

_reader = HeldOutReader()


@dataclass(frozen=True, eq=False)
class ClassImage:
    """A real sample or a prototype."""

    image: np.ndarray  # framed for the models, before any deskewing
    picture: np.ndarray  # the best view of it
    name: str


def find_held_out(board: Board, stand_in: str = PROTOTYPES) -> HeldOut | None:
    """Return the real samples. Without them, say what stands in, and offer the download."""
    task = task_of(board.task.recognizer)
    if task is None:  # a user's own data
        with st.container(border=True):
            st.markdown(plain(stand_in))
        return None
    job = _reader.read(board.task.folder, board.report, task, data_folder())
    if job is None:
        offer_download(stand_in, task.download)
    elif job.is_active:
        with st.container(border=True):
            _wait_for(job, stand_in)
    elif job.result is None:
        offer_download(f"{stand_in} The data could not be read: {job.error}", task.download)
    else:
        if len(np.unique(job.result.test.classes)) < len(board.labels):
            offer_download("Some classes have not been downloaded yet.", task.download)
        return job.result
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
def _wait_for(job: Job[HeldOut], stand_in: str) -> None:
    if not job.is_active:
        st.rerun()
    stage, _, _ = job.progress
    st.markdown(f":material/hourglass_top: {stage}. {plain(stand_in)}")


def offer_download(reason: str, download: Download) -> None:
    box = st.container(border=True)
    with box.container(horizontal=True, vertical_alignment="center"):
        st.markdown(plain(reason), width="stretch")
        label = f"Download data ({download.megabytes} MB)"
        pressed = st.button(
            label, key="download-data", help=plain(download.title), icon=":material/download:"
        )
    if pressed:
        with box:
            _fetch(download)


def _fetch(download: Download) -> None:
    bar = st.progress(0.0, "Connecting…")

    def show(what: str, done: int, total: int | None) -> None:
        bar.progress(min(done / total, 1.0) if total else 0.0, plain(f"Downloading {what}"))

    try:
        download.fetch(data_folder(), show, per_category=_DOODLES_PER_CATEGORY)
    except DataError as error:
        bar.error(plain(f"The download stopped: {error}"))
    else:
        st.rerun()
