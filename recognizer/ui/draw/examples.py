"""Pictures to click, for a task that takes no strokes."""

import re
from pathlib import Path

import cv2
import numpy as np
import streamlit as st

from recognizer.datasets.made_up_garments import GARMENTS, garment
from recognizer.ui.images import data_uri
from recognizer.ui.tasks import LoadedTask
from recognizer.ui.text import plain
from recognizer.voting.recognizer import Recognizer

_MOST_EXAMPLES = 20
_THUMBNAIL = (160, 160)


def example_picker(task: LoadedTask) -> np.ndarray | None:
    """Show a few pictures to click, and return the chosen one."""
    pictures, tiles, origin = _examples(task.key, task.recognizer)
    with st.container(key="examples"):
        chosen = st.pills(
            "Choose an example",
            list(pictures),
            format_func=tiles.__getitem__,
            key=f"example-{task.key}",
            width="stretch",
        )
        st.caption(origin if chosen is None else f"**{plain(chosen)}.** {origin}")
    st.html(Path(__file__).with_suffix(".css"))
    return None if chosen is None else pictures[chosen]


def example_pictures(recognizer: Recognizer) -> tuple[dict[str, np.ndarray], str]:
    """Return a picture for each of the first labels, and a sentence on where they come from."""
    if set(recognizer.labels) <= set(GARMENTS):
        drawn = {label: garment(label) for label in recognizer.labels}
        return drawn, "These pictures are drawn by code; the models have never seen them."
    prototypes = {
        label: np.rint(template * (255 / max(template.max(), 1e-6))).astype(np.uint8)
        for label, template in zip(
            recognizer.labels[:_MOST_EXAMPLES], recognizer.templates, strict=False
        )
    }
    return prototypes, "These are learned prototypes: each is the mean image of its class."


@st.cache_resource(show_spinner=False)
def _examples(
    key: str, _recognizer: Recognizer
) -> tuple[dict[str, np.ndarray], dict[str, str], str]:
    pictures, origin = example_pictures(_recognizer)
    tiles = {}
    for number, (label, picture) in enumerate(pictures.items(), start=1):
        description = " ".join(re.findall(r"[^\W_]+", label))  # nothing that Markdown could read
        thumbnail = cv2.resize(picture, _THUMBNAIL, interpolation=cv2.INTER_AREA)
        tiles[label] = f"![Example {number}, {description}]({data_uri(thumbnail)})"
    return pictures, tiles, origin
