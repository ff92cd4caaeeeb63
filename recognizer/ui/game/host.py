"""The game's clock, voice and best scores, which live in the browser."""

from typing import Any

from recognizer.game.rules import Game, Outcome
from recognizer.game.setup import Setup
from recognizer.ui.browser import asset, component

ROUND_FEED = "game-host-round"

_host = component("game/host", html=asset("game/host.html"))


def host_round() -> None:
    """Show the clock and speak, as the pad's replies say under `ROUND_FEED`."""
    _mount(ROUND_FEED, None)


def round_news(game: Game, speech: str | None) -> dict[str, Any]:
    """The time that is left, and ``speech`` to say aloud once."""
    clock = {"left": game.seconds_left, "limit": game.time_limit, "running": bool(game.playing)}
    return {
        "stage": "round",
        "clock": game.time_limit and clock,
        "speech": _utterance(game, speech),
    }


def host_scores(setup: Setup, game: Game | None = None, speech: str | None = None) -> None:
    """Show this browser's best score for a set-up, after recording a finished game's."""
    kind = [setup.mode, ",".join(setup.words) or setup.level, "timed" if setup.timed else "untimed"]
    best = {"game": ".".join(kind), "result": game and game.rounds and _result(game)}
    news = {
        "stage": "results" if game else "menu",
        "best": None if setup.mode == "free" else best,
        "speech": game and _utterance(game, speech),
    }
    _mount("game-host-scores", news)


def _result(game: Game) -> dict[str, Any]:
    seconds = sum(round_.seconds for round_ in game.rounds if round_.outcome is Outcome.WON)
    text = f"{game.score} guessed in {seconds:.1f} s"
    return {"id": game.rounds[0].sheet, "wins": game.score, "seconds": seconds, "text": text}


def _utterance(game: Game, speech: str | None) -> dict[str, str] | None:
    return (
        {"id": game.rounds[-1].sheet + speech, "text": speech} if speech and game.rounds else None
    )


def _mount(key: str, news: dict[str, Any] | None) -> None:
    _host(key=key, data={"key": key, "news": news})
