"""What the game says and shows, as HTML for panels."""

from recognizer.game.results import models_that_got_it, other_guesses
from recognizer.game.rules import Game, Outcome, Round
from recognizer.ink.strokes.forms import as_strokes
from recognizer.ink.strokes.geometry import simplified
from recognizer.ink.strokes.svg import svg
from recognizer.markup import macros
from recognizer.ui.browser import asset
from recognizer.voting.recognizer import Recognizer

CSS = asset("game/view.css")
_TEMPLATE = "ui/game/view.html"
_VERDICTS: dict[Outcome | None, str] = {
    Outcome.WON: "✓ Guessed in",
    Outcome.SKIPPED: "Skipped after",
    Outcome.TIMED_OUT: "Out of time after",
}


def speech(game: Game) -> str | None:
    """Return the computer's latest words."""
    if ended := _round_just_ended(game):
        if ended.outcome is not Outcome.WON:
            return "Time's up!" if ended.outcome is Outcome.TIMED_OUT else "On to the next one."
        guess = ended.word if game.is_free else ended.guesser.said[-1]
        close_enough = "" if guess == ended.word else f" That counts for {ended.word}."
        return f"Oh, I know, it's {guess}!{close_enough}"
    if game.playing is None:
        return None
    guesser = game.playing.guesser
    if guesser.stuck:
        return "I'm stuck. Can you add more?"
    if not guesser.said:
        return None
    if game.is_free:
        return f"Is it {guesser.said[-1]}?"
    return f"{'I see' if len(guesser.said) == 1 else 'Or'} {guesser.said[-1]}…"


def _round_just_ended(game: Game) -> Round | None:
    """The last round stays the subject until the player starts the next, or there is news of it."""
    if playing := game.playing:
        has_news = playing.guesser.stuck or playing.guesser.said
        if has_news or game.setup.mode == "classic":
            return None
    return game.finished[-1] if game.finished else None


def word_html(game: Game) -> str:
    done = len(game.finished)
    count = len(game.words) if game.setup.mode == "classic" else None
    return macros(_TEMPLATE).word(done + 1, count, game.words[done], game.score)


def bubble_html(game: Game) -> str:
    ended = _round_just_ended(game)
    words = speech(game) or ("…" if game.playing else "I guess aloud while you draw.")
    return macros(_TEMPLATE).bubble(words, won=ended and ended.outcome is Outcome.WON)


def results_html(game: Game, recognizer: Recognizer) -> str:
    return macros(_TEMPLATE).results([_card(round_, recognizer) for round_ in game.rounds])


def _card(round_: Round, recognizer: Recognizer) -> str:
    strokes = simplified(as_strokes(round_.drawing)) if round_.drawing else []
    return macros(_TEMPLATE).card(
        round_,
        picture=svg(strokes, "Your drawing", pen=0.026),
        verdict=_VERDICTS[round_.outcome],
        won=round_.outcome is Outcome.WON,
        other_guesses=other_guesses(round_),
        models_that_got_it=[recognizer.models[name].title for name in models_that_got_it(round_)],
    )
