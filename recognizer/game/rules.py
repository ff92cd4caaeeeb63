"""One game, from the first word to the last. Time is passed in, so a game can be replayed."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Any
from uuid import uuid4

from recognizer.game.guesser import Guesser
from recognizer.game.setup import Setup
from recognizer.game.words import alike
from recognizer.voting.prediction import Prediction
from recognizer.voting.recognizer import Recognizer

ROUND_SECONDS = 20.0
SPRINT_SECONDS = 60.0
SKIP_SECONDS = 5.0
MOST_ROUNDS = 100
_LONGEST_SILENCE = 2.5  # seconds; a player who left the page or lost the connection loses no more


class Outcome(Enum):
    WON = "won"
    SKIPPED = "skipped"
    TIMED_OUT = "timed out"


@dataclass
class Round:
    word: str | None  # None in free play, until the player accepts a guess
    guesser: Guesser
    sheet: str = field(default_factory=lambda: uuid4().hex)  # ties ink and clicks to this round
    seconds: float = 0.0
    drawing: list[Any] = field(default_factory=list)
    answer: Prediction | None = None
    outcome: Outcome | None = None


class Game:
    def __init__(self, setup: Setup, recognizer: Recognizer):
        self.setup, self._recognizer = setup, recognizer
        self.words: list[str | None] = [None] * MOST_ROUNDS if self.is_free else [*setup.deal()]
        self.rounds: list[Round] = []
        self.is_over = False
        self._now = 0.0

    @property
    def is_free(self) -> bool:
        return self.setup.mode == "free"

    @property
    def playing(self) -> Round | None:
        """The round being drawn; None while the next word waits for the player."""
        return self.rounds[-1] if self.rounds and self.rounds[-1].outcome is None else None

    @property
    def finished(self) -> list[Round]:
        return [round_ for round_ in self.rounds if round_.outcome is not None]

    @property
    def score(self) -> int:
        return sum(round_.outcome is Outcome.WON for round_ in self.rounds)

    @property
    def guess_to_judge(self) -> str | None:
        """Free play: the guess that waits for the player's yes or no."""
        if not self.is_free or self.playing is None or self.playing.guesser.stuck:
            return None
        return next(reversed(self.playing.guesser.said), None)

    @property
    def time_limit(self) -> float | None:
        if self.setup.mode == "sprint":
            return SPRINT_SECONDS
        return ROUND_SECONDS if self.setup.timed and not self.is_free else None

    @property
    def seconds_left(self) -> float | None:
        if self.time_limit is None:
            return None
        if self.setup.mode == "sprint":
            skips = sum(round_.outcome is Outcome.SKIPPED for round_ in self.rounds)
            used = sum(round_.seconds for round_ in self.rounds) + SKIP_SECONDS * skips
        else:
            used = self.playing.seconds if self.playing else 0
        return max(self.time_limit - used, 0)

    def start_round(self, now: float) -> None:
        if self.playing is None and not self.is_over:
            guesser = Guesser(self.setup.for_children, waits_for_verdict=self.is_free)
            self.rounds.append(Round(self.words[len(self.rounds)], guesser))
            self._now = now

    def update(self, sheet: str, drawing: list[Any], now: float) -> None:
        """Let time pass, and show the guesser what is on the sheet."""
        round_ = self._round_on(sheet)
        if round_ is None:
            return
        passed, self._now = min(now - self._now, _LONGEST_SILENCE), now
        if self.seconds_left is not None and passed >= self.seconds_left:
            round_.seconds += self.seconds_left
            round_.drawing = drawing or round_.drawing
            self._end(round_, Outcome.TIMED_OUT)
            return
        round_.seconds += passed
        if drawing != round_.drawing:
            round_.drawing, round_.answer = drawing, self._recognizer.predict(drawing)
            round_.guesser.look(round_.answer, round_.seconds)
        guess = round_.guesser.speak(round_.seconds)
        if guess is not None and round_.word in alike(guess):
            self._end(round_, Outcome.WON)

    def skip(self, sheet: str) -> None:
        if round_ := self._round_on(sheet):
            self._end(round_, Outcome.SKIPPED)

    def judge(self, sheet: str, guess: str, right: bool) -> None:
        """Free play: the player says whether the guess that they saw was right."""
        round_ = self._round_on(sheet)
        if round_ and right:
            round_.word = guess
            self._end(round_, Outcome.WON)
        elif round_ and round_.guesser.said[-1:] == [guess]:
            round_.guesser.reject()

    def finish(self) -> None:
        if self.playing and self.playing.drawing:
            self.playing.outcome = Outcome.SKIPPED
        self.rounds, self.is_over = self.finished, True

    def _round_on(self, sheet: str) -> Round | None:
        return self.playing if self.playing and self.playing.sheet == sheet else None

    def _end(self, round_: Round, outcome: Outcome) -> None:
        round_.outcome = outcome
        self.is_over = len(self.rounds) == len(self.words) or self.seconds_left == 0
        if self.setup.mode != "classic":
            self.start_round(self._now)
