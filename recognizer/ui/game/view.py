"""What the game says and shows, as HTML for panels."""

from html import escape

from recognizer.game.results import models_that_got_it, other_guesses
from recognizer.game.rules import Game, Outcome, Round
from recognizer.ink.strokes.forms import as_strokes
from recognizer.ink.strokes.geometry import scaled, simplified
from recognizer.ui.browser import asset
from recognizer.voting.recognizer import Recognizer

CSS = asset("game/view.css")


def speech(game: Game) -> str | None:
    """Return the computer's latest words."""
    if game.playing:
        guesser = game.playing.guesser
        if guesser.stuck:
            return "I'm stuck. Can you add more?"
        if guesser.said:
            opening = "Is it" if game.is_free else "I see" if len(guesser.said) == 1 else "Or"
            return f"{opening} {guesser.said[-1]}{'?' if game.is_free else '…'}"
        if game.setup.mode == "classic":
            return None
    if not game.finished:
        return None
    last = game.finished[-1]
    if last.outcome is Outcome.WON:
        guess = last.word if game.is_free else last.guesser.said[-1]
        close_enough = "" if guess == last.word else f" That counts for {last.word}."
        return f"Oh, I know, it's {guess}!{close_enough}"
    return "Time's up!" if last.outcome is Outcome.TIMED_OUT else "On to the next one."


def word_html(game: Game) -> str:
    number = len(game.finished)
    count = f" of {len(game.words)}" if game.setup.mode == "classic" else ""
    word = game.words[number]
    prompt = "Draw anything" if word is None else f"Draw <b>{escape(word)}</b>"
    return (
        f'<div class="quiet tally"><span>Drawing {number + 1}{count}</span>'
        f'<span>{game.score} guessed</span></div><div class="word clip">{prompt}</div>'
    )


def bubble_html(game: Game) -> str:
    words = speech(game)
    won = words is not None and words.startswith("Oh, I know")
    waiting = "…" if game.playing else "I guess aloud while you draw."
    return f'<div class="card bubble{" won" * won}" role="status">{escape(words or waiting)}</div>'


def results_html(game: Game, recognizer: Recognizer) -> str:
    cards = "".join(_card(round_, recognizer) for round_ in game.rounds)
    return f'<div class="results">{cards}</div>'


def _card(round_: Round, recognizer: Recognizer) -> str:
    won = round_.outcome is Outcome.WON
    verdict = "✓ Guessed in" if won else "Skipped after"
    if round_.outcome is Outcome.TIMED_OUT:
        verdict = "Out of time after"
    details = ""
    if others := other_guesses(round_):
        titles = [recognizer.models[name].title for name in models_that_got_it(round_)]
        details = f"<p>{'Also looked' if won else 'Looked'} like: {escape(', '.join(others))}</p>"
        if round_.word:
            details += f"<p>First choice of: {escape(', '.join(titles)) or 'no model'}</p>"
    return (
        f'<div class="card result{" won" * won}">{_svg(round_)}'
        f"<b>{escape(round_.word or 'Your doodle')}</b>"
        f'<div class="outcome">{verdict} {round_.seconds:.1f} s</div>'
        f'<div class="quiet">{details}</div></div>'
    )


def _svg(round_: Round) -> str:
    strokes = scaled(simplified(as_strokes(round_.drawing)), 100) if round_.drawing else []
    width, height = (max((s[:, axis].max() for s in strokes), default=0) for axis in (0, 1))
    path = "".join("M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in s) + "h0" for s in strokes)
    box = f"{width / 2 - 54:.1f} {height / 2 - 54:.1f} 108 108"
    return f'<svg viewBox="{box}" role="img" aria-label="Your drawing"><path d="{path}"/></svg>'
