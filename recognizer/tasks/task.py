"""What a task says about itself."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, auto
from pathlib import Path

from recognizer.datasets.corpus import Corpus
from recognizer.datasets.download import Download
from recognizer.ink.framing import Framing
from recognizer.training.voter import Voter


class Ability(Flag):
    """What a task's models can do beyond naming one drawing."""

    NONE = 0
    READS_NUMBERS = auto()
    READS_WORDS = auto()
    PLAYS_GAME = auto()
    EMBEDS_SYMBOLS = auto()  # its networks see for the Teach page


@dataclass(frozen=True)
class Task:
    name: str
    labels: tuple[str, ...]
    framing: Framing
    corpus: Callable[[Path], Corpus]  # given the data folder
    download: Download
    roster: tuple[Voter, ...]
    abilities: Ability = Ability.NONE
