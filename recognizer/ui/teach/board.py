"""The Teach page's buttons and class cards. They are HTML, so that a name is always plain text."""

from typing import Literal, NamedTuple

import streamlit as st

from recognizer.markup import macros
from recognizer.teaching.editing.history import NamedClass
from recognizer.teaching.editing.workbench import Workbench
from recognizer.teaching.support_set import MAX_NAME_LENGTH
from recognizer.ui.browser import asset
from recognizer.ui.teach.views import CSS, counted, thumbnail

_SHOWN = 10  # places on a card, until it is unfolded
_TEMPLATE = "ui/teach/board.html"

_board = st.components.v2.component(
    "teach_board",
    js="".join(map(asset, ("pad/feeds.js", "teach/queue.js", "teach/board.js"))),
    css=asset("pad/panel.css") + CSS + asset("teach/board.css"),
)


class _Tile(NamedTuple):
    id: str
    picture: str
    taken_for: str


class _Card(NamedTuple):
    id: str
    name: str
    size: str
    tiles: list[_Tile]
    folded: int  # examples that are not shown


def board(
    key: str, html: str | None, done: int = 0, width: Literal["stretch", "content"] = "stretch"
) -> None:
    """Show HTML as `panel` does. Its controls' actions reach `take_actions`.

    A field keeps what was typed into it until ``done`` has reached the number of that action.
    """
    _board(key=key, data={"key": key, "html": html, "done": done}, width=width)


def save_html(bench: Workbench) -> str:
    return macros(_TEMPLATE).save(bool(bench.classes), bench.is_unsaved)


def history_html(bench: Workbench) -> str:
    history = bench.history
    return macros(_TEMPLATE).history(history.to_undo, history.to_redo, bool(bench.classes))


def new_class_html(bench: Workbench) -> str:
    return macros(_TEMPLATE).new_class(not bench.classes, MAX_NAME_LENGTH)


def choices_html(bench: Workbench, given: int) -> str:
    """A button per class, which makes examples of the ``given`` drawings."""
    return macros(_TEMPLATE).choices(list(bench.classes.values()), given)


def cards_html(bench: Workbench, unfolded: str | None) -> str:
    labels, guesses = list(bench.support.taught), bench.support.left_out_guesses()
    cards = [
        _card(one, [labels[guess] for guess in guesses.get(one.name, [])], one.id == unfolded)
        for one in bench.classes.values()
    ]
    return macros(_TEMPLATE).cards(cards, MAX_NAME_LENGTH)


def _card(one: NamedClass, taken_for: list[str], is_unfolded: bool) -> _Card:
    examples = list(zip(one.examples, taken_for or [one.name], strict=False))
    shown = examples if is_unfolded or len(examples) <= _SHOWN else examples[1 - _SHOWN :]
    tiles = [_Tile(example.id, thumbnail(example), guess) for example, guess in shown]
    size = counted(len(examples), "example")
    return _Card(one.id, one.name, size, tiles, len(examples) - len(shown))
