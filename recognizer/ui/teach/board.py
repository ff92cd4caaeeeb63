"""The Teach page's buttons and class cards. They are HTML, so that a name is always plain text."""

import json
from collections.abc import Callable
from html import escape
from typing import Any

from recognizer.teaching.examples import Example
from recognizer.teaching.lesson import MAX_NAME_LENGTH, Lesson
from recognizer.ui.browser import asset, component
from recognizer.ui.teach.views import CSS, counted, thumbnail

_SHOWN = 10  # places on a card, until it is unfolded

_board = component("teach/board", css=asset("pad/panel.css") + CSS)


def board(
    key: str, html: str | None, on_action: Callable[[], None] = lambda: None
) -> list[Any] | None:
    """Show the HTML as `panel` does, and return the action of the control that was just used."""
    return _board(key=key, data={"key": key, "html": html}, on_action_change=on_action).get(
        "action"
    )


def _action(*action: str) -> str:
    return f'data-action="{escape(json.dumps(action))}"'


def choices_html(lesson: Lesson, title: str, enabled: bool) -> str:
    """A button per class, whose action is ``[name]``."""
    state = "" if enabled else "disabled"
    buttons = "".join(
        f'<button {_action(name)} aria-label="Add to {escape(name)}" {state}>'
        f'<bdi class="clip">{escape(name)}</bdi>'
        f'<span class="quiet">{len(symbol.examples)}</span></button>'
        for name, symbol in lesson.symbols.items()
    )
    return f'<div>{escape(title)}</div><div class="choices">{buttons}</div>'


def cards_html(lesson: Lesson, unfolded: str | None) -> str:
    """A card per class. The actions are "rename", "remove" and "unfold", with the class's name."""
    labels, guesses = list(lesson.taught), lesson.left_out_guesses()
    cards = []
    for name, symbol in lesson.symbols.items():
        taken_for = [labels[guess] for guess in guesses.get(name, [])] or [name]
        examples = list(zip(symbol.examples, taken_for, strict=False))
        folded = len(examples) > _SHOWN and name != unfolded
        shown = examples[1 - _SHOWN :] if folded else examples
        tiles = "".join(_tile(name, example, guess) for example, guess in shown)
        if folded:
            more = f'aria-label="Show all of {escape(name)}">+{len(examples) - len(shown)}'
            tiles = f'<button class="quiet" {_action("unfold", name)} {more}</button>{tiles}'
        tiles = tiles or '<p class="quiet">No example yet.</p>'
        cards.append(
            f'<section class="card class"><header><input value="{escape(name)}" dir="auto" '
            f'maxlength="{MAX_NAME_LENGTH}" aria-label="Class name" {_action("rename", name)}>'
            f'<span class="quiet">{counted(len(examples), "example")}</span>'
            f'<button {_action("remove", name)} title="Remove the class" '
            f'aria-label="Remove the class {escape(name)}">✕</button></header>'
            f'<div class="examples">{tiles}</div></section>'
        )
    return f'<div class="classes">{"".join(cards)}</div>'


def _tile(name: str, example: Example, guess: str) -> str:
    doubt = "" if guess == name else f' class="mistaken" title="Taken for {escape(guess)}"'
    return (
        f"<div{doubt}>{thumbnail(example)}<button {_action('remove', name, example.id)} "
        f'aria-label="Remove an example of {escape(name)}">✕</button></div>'
    )
