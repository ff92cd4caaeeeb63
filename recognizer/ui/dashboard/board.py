"""What every section starts from: the task, its report, and the visitor's choices."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import streamlit as st

from recognizer.errors import InputError
from recognizer.features import Features
from recognizer.reports.held_out import evenly
from recognizer.reports.report import FACTS, Report, Scorecard, read_report
from recognizer.reports.scoring import VOTE
from recognizer.ui import charts
from recognizer.ui.layout import centred
from recognizer.ui.tasks import LoadedTask, choose_task, last_drawing
from recognizer.ui.text import plain
from recognizer.voters import KINDS

MOST_CLASSES = 10  # shown at once; a task with more gets a search box
_MODEL_COLOURS = [colour for colour in charts.COLOURS if colour != charts.PRIMARY]  # the vote's
_BEST_SHOWN = _NEWEST_SHOWN = 3


@dataclass(frozen=True)
class Board:
    task: LoadedTask
    report: Report

    @property
    def labels(self) -> list[str]:
        return self.report.labels

    @property
    def has_many_classes(self) -> bool:
        return len(self.labels) > MOST_CLASSES

    @property
    def templates(self) -> np.ndarray:
        return self.task.recognizer.templates

    def names(self, classes: list[int] | np.ndarray) -> list[str]:
        return [self.labels[index] for index in classes]

    def key(self, widget: str) -> str:
        """Each task remembers its own choices."""
        return f"dashboard-{widget}-{self.task.key}"

    def file_name(self, table: str) -> str:
        return f"{self.task.folder.resolve().name}-{table}"

    def drawing(self) -> Features | None:
        """Return the visitor's last drawing from the Draw page."""
        crop = last_drawing(self.task)
        return None if crop is None else self.task.recognizer.features([crop])

    def choose_class(
        self,
        label: str = "Class",
        widget: str = "class",
        default: int = 0,
        width: int | Literal["stretch"] = 240,
    ) -> int:
        return st.selectbox(
            label,
            range(len(self.labels)),
            default,
            format_func=self.labels.__getitem__,
            key=self.key(widget),
            persist_state="session",
            width=width,
        )

    def choose_classes(self) -> list[int]:
        """Return every class or, of many, a few that the visitor can change."""
        everything = np.arange(len(self.labels))
        if not self.has_many_classes:
            return everything.tolist()
        default = evenly(everything, MOST_CLASSES - 2).tolist()
        chosen = st.multiselect(
            f"Classes to show (type to search all {len(self.labels)})",
            everything.tolist(),
            default,
            format_func=self.labels.__getitem__,
            max_selections=MOST_CLASSES,
            key=self.key("classes"),
            persist_state="session",
        )
        return chosen or default

    def choose_models(self) -> dict[str, Scorecard]:
        """Return every model or, of more than there are colours, a few that the visitor can change.

        Those are at first the best and the newest. The vote always comes last.
        """
        cards, ranked = self.report.models, self._ranked_models()
        if len(ranked) <= len(_MODEL_COLOURS):
            return cards
        names = [name for name in cards if name != VOTE]
        default = list(dict.fromkeys(ranked[:_BEST_SHOWN] + names[-_NEWEST_SHOWN:]))
        chosen = st.multiselect(
            f"Models to show beside the vote (type to search all {len(names)})",
            names,
            default,
            format_func=lambda name: cards[name].title,
            max_selections=len(_MODEL_COLOURS),
            help="At first, the most accurate ones and those added last.",
            wrap=True,
            key=self.key("models"),
            persist_state="session",
        )
        return {name: cards[name] for name in [*chosen, VOTE]}

    def choose_model(self, label: str = "Model", widget: str = "model", default: str = VOTE) -> str:
        names = list(self.report.models)
        return st.selectbox(
            label,
            names,
            names.index(default),
            format_func=lambda name: self.report.models[name].title,
            key=self.key(widget),
            persist_state="session",
            width=240,
        )

    def choose_two_models(self) -> tuple[str, str]:
        """At first, the vote and the model that a user added last, or else its best member."""
        added = [name for name in self.report.models if name not in (*KINDS, VOTE)]
        rival = added[-1] if added else self._ranked_models()[0]
        return self.choose_model(), self.choose_model("Compared with", "rival", rival)

    def _ranked_models(self) -> list[str]:
        """The members of the vote, the most accurate first."""
        hits = {name: card.answers.right.sum() for name, card in self.report.models.items()}
        return sorted((name for name in hits if name != VOTE), key=lambda name: -hits[name])


def colours_of(cards: Mapping[str, Scorecard]) -> dict[str, str]:
    """Return a colour for each of the models that `Board.choose_models` gave, by its title."""
    spare = iter(_MODEL_COLOURS)
    return {
        card.title: charts.PRIMARY if name == VOTE else next(spare) for name, card in cards.items()
    }


Section = Callable[[Board], None]


def show_dashboard(name: str, sections: Callable[[Board], Mapping[str, Section]]) -> None:
    """Show the task switch and a tab for each section. Only the open one is drawn."""
    with centred(1200):
        with st.container(horizontal=True, vertical_alignment="center"):
            task = choose_task()
            notes = st.container()
        board = _open_board(task)
        notes.caption(plain(" ".join(board.report.notes)))
        shown = sections(board)
        tabs = st.tabs(list(shown), key=name, on_change="rerun", bind="query-params")
        for tab, section in zip(tabs, shown.values(), strict=True):
            if tab.open:
                with tab:
                    section(board)


def _open_board(task: LoadedTask) -> Board:
    file = task.folder / FACTS
    try:
        return Board(task, _read(task.folder, file.stat().st_mtime_ns if file.exists() else 0))
    except InputError as error:
        st.error(plain(str(error)))
        st.stop()


@st.cache_resource(show_spinner=False, max_entries=8)
def _read(folder: Path, written: int) -> Report:
    return read_report(folder)
