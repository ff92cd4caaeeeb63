import time

import streamlit as st

from recognizer.game.results import drawings_zip
from recognizer.game.rules import SKIP_SECONDS, Game
from recognizer.game.setup import Setup
from recognizer.tasks import Ability, task_that
from recognizer.ui.game import view
from recognizer.ui.game.host import ROUND_FEED, host_round, host_scores, round_news
from recognizer.ui.game.menu import another_deal, choose_game
from recognizer.ui.layout import centred
from recognizer.ui.navigation import require_navigation
from recognizer.ui.pad.canvas import TICK, Ink, drawing_pad
from recognizer.ui.pad.panel import panel
from recognizer.ui.tasks import open_task

TICK_MS = 300

require_navigation()
doodles = open_task(task_that(Ability.PLAYS_GAME).name).recognizer


def begin(setup: Setup) -> None:
    game = st.session_state["game"] = Game(setup, doodles)
    if game.is_free:
        game.start_round(time.monotonic())


def play(game: Game) -> None:
    stage = stage_of(game)

    def reply(ink: Ink) -> dict[str, object]:
        if game.playing:
            game.update(game.playing.sheet, ink, time.monotonic())
        if stage_of(game) != stage:
            st.rerun()
        round_ = game.playing
        ticking = round_ is not None and (game.time_limit or round_.guesser.has_more_to_say)
        return {
            "bubble": view.bubble_html(game),
            ROUND_FEED: round_news(game, view.speech(game)),
            TICK: TICK_MS if ticking else 0,
        }

    panel("word", view.word_html(game), view.CSS)
    host_round()
    panel("bubble", None, view.CSS)
    with st.container(horizontal=True):
        buttons(game)
    sheet = game.rounds[-1].sheet if game.rounds else ""
    drawing_pad("doodle", reply, sheet=sheet, pen_width=10, locked=game.playing is None)


def stage_of(game: Game) -> tuple[object, ...]:
    """What the word and the buttons depend on. They are drawn again only when it changes."""
    return len(game.rounds), game.playing is None, game.is_over, game.guess_to_judge


def buttons(game: Game) -> None:
    round_ = game.playing
    if round_ is None:
        st.button(
            "I'm ready",
            type="primary",
            width="stretch",
            on_click=lambda: game.start_round(time.monotonic()),
        )
    elif game.is_free:
        guess = game.guess_to_judge
        for label, right in (("Yes!", True), ("No", False)):
            verdict = (round_.sheet, guess, right)
            st.button(label, disabled=not guess, width="stretch", on_click=game.judge, args=verdict)
        st.button("Next", width="stretch", on_click=game.skip, args=(round_.sheet,))
    else:
        label = f"Skip (−{SKIP_SECONDS:.0f} s)" if game.setup.mode == "sprint" else "Skip"
        # Its key is the round's, so a click that arrives late skips nothing.
        st.button(
            label, key=round_.sheet, width="stretch", on_click=game.skip, args=(round_.sheet,)
        )
    st.button("End", on_click=game.finish)


def results(game: Game) -> None:
    st.title(f"I guessed {game.score} of {len(game.rounds)}")
    host_scores(game.setup, game, view.speech(game))
    with st.container(horizontal=True):
        st.button("Play again", type="primary", on_click=lambda: begin(another_deal(game.setup)))
        st.button("Menu", on_click=leave, args=(game,))
        st.download_button(
            "Download the drawings",
            lambda: drawings_zip(game.rounds),
            "doodles.zip",
            on_click="ignore",
            disabled=not any(round_.drawing for round_ in game.rounds),
        )
    panel("results", view.results_html(game, doodles), view.CSS)


def leave(game: Game) -> None:
    another_deal(game.setup)
    del st.session_state["game"]


current: Game | None = st.session_state.get("game")
if current is None:
    with centred(520):
        chosen = choose_game()
    if chosen is not None:
        begin(chosen)
        st.rerun()
elif current.is_over:
    with centred(820):
        results(current)
else:
    with centred(480), st.container(gap="xsmall", key="as-wide-as-pad"):
        play(current)
