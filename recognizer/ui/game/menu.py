"""Choose a game, or open the one that a link describes."""

import random
from dataclasses import replace

import streamlit as st

from recognizer.errors import InputError
from recognizer.game.rules import ROUND_SECONDS, SKIP_SECONDS, SPRINT_SECONDS
from recognizer.game.setup import CLASSIC_WORDS, MODES, Setup, askable_words
from recognizer.game.words import LEVELS
from recognizer.ui.game.host import host_scores
from recognizer.ui.text import plain

_TITLES = {"classic": "Classic", "sprint": "Sprint", "free": "Free play"}


def choose_game() -> Setup | None:
    """Show the menu, and return the set-up once the player presses Play."""
    st.title("Guess my doodle")
    linked = _linked_setup()
    if linked is not None:
        st.write(f"This link holds a game of **{_TITLES[linked.mode]}**. {_rules(linked)}")
        play = st.button("Play", type="primary", width="stretch")
        st.button("Choose another game", type="tertiary", on_click=st.query_params.clear)
        host_scores(linked)
        return linked if play else None

    choices, button = st.container(), st.container()
    with choices:
        setup = _choices()
    setup = _teachers_choices(setup)
    with button:
        play = st.button("Play", type="primary", width="stretch")
        host_scores(setup)
    return setup if play else None


def another_deal(setup: Setup) -> Setup:
    st.session_state["game_seed"] = random.randrange(1_000_000)
    return replace(setup, seed=st.session_state["game_seed"])


def _linked_setup() -> Setup | None:
    if not {"mode", "words", "seed"} & set(st.query_params):
        return None
    try:
        return Setup.from_query(st.query_params.to_dict())
    except InputError as error:
        st.error(plain(str(error)))
        return None


def _choices() -> Setup:
    def pick(label: str, options: tuple[str, ...], disabled: bool = False) -> str:
        chosen = st.segmented_control(
            label,
            options,
            default=options[0],
            required=True,
            format_func=lambda option: _TITLES.get(option, option.capitalize()),
            disabled=disabled,
            width="stretch",
            key=f"game-{label}",
            persist_state="session",
        )
        return chosen or options[0]

    mode = pick("Game", MODES)
    level = pick("Words", LEVELS, disabled=mode == "free")
    untimed = st.toggle(
        "No clock", disabled=mode != "classic", key="untimed", persist_state="session"
    )
    seed = st.session_state.setdefault("game_seed", random.randrange(1_000_000))
    setup = Setup(mode, level, timed=not untimed or mode != "classic", seed=seed)
    st.write(_rules(setup))
    return setup


def _teachers_choices(setup: Setup) -> Setup:
    with st.expander("For teachers: choose words, share a link"):
        for_children = not st.checkbox("Allow words that are unfit for children, such as weapons")
        words = st.multiselect("Words, in order", askable_words(for_children), placeholder="Any")
        setup = replace(setup, words=tuple(words), for_children=for_children)
        st.caption("Everyone who opens this link gets the same words in the same order.")
        st.code(f"{st.context.url}?{setup.query()}", language=None, wrap_lines=True)
        if st.context.ip_address is None:
            st.caption(
                "This address works only on this computer. For a class, start the app with "
                "`recognizer app --host 0.0.0.0` and open it by this computer's network address."
            )
    return setup


def _rules(setup: Setup) -> str:
    if setup.mode == "free":
        return "Draw anything. The computer guesses, and you say whether it is right."
    if setup.mode == "sprint":
        cost = f"A skip costs {SKIP_SECONDS:.0f} seconds."
        return f"Draw as many as you can in {SPRINT_SECONDS:.0f} seconds. {cost}"
    count = len(setup.words) or CLASSIC_WORDS
    pace = f"{ROUND_SECONDS:.0f} seconds each" if setup.timed else "with no hurry"
    return f"{count} word{'s' * (count > 1)}, {pace}. You win when the computer says your word."
