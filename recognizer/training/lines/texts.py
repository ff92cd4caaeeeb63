"""What the made-up lines say: numbers and sums as people write them, and English-like words."""

import re
import string
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.random import Generator
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from recognizer.datasets.quickdraw import CATEGORIES

Option = TypeVar("Option")

# Signs and letters that turn up among digits, and that look like none of them.
FOREIGN_TO_NUMBERS = "%%%%$$€£::::?!<>√aAdDeEfFGhHkKmMnNpPrRuUvVwWyY"
FOREIGN_TO_WORDS = "3478?!$%=+.,-"
_LONGEST = 22


def one_of(options: Sequence[Option], random: Generator) -> Option:
    return options[int(random.random() * len(options))]


def number_text(random: Generator) -> str:
    """Return two or more symbols."""
    form = random.random()
    if form < 0.3:
        text = _digits(one_of((2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 8, 10), random), random)
    elif form < 0.42:
        text = one_of(("", "", "", "", "-", "-", "+"), random) + _number(random, decimals=0.8)
    elif form < 0.47:
        text = one_of("//-", random).join(_whole(random) for _ in range(one_of((2, 2, 3), random)))
    elif form < 0.49:
        groups = [_digits(3, random) for _ in range(one_of((1, 1, 2), random))]
        cents = "." + _digits(2, random) if random.random() < 0.4 else ""
        text = ",".join([_whole(random), *groups]) + cents
    elif form < 0.52:
        inside = ",".join(_number(random) for _ in range(one_of((1, 1, 2, 3), random)))
        text = one_of(("({})", "({})", "({})" + _whole(random)), random).format(inside)
    elif form < 0.55:  # so that the network believes its eyes over what is usual
        symbols = "0123456789+-×÷/=.,()"
        text = "".join(one_of(symbols, random) for _ in range(3)) + _digits(1, random)
    else:
        text = _expression(random, depth=0)
        if random.random() < 0.4:
            text += "=" + one_of(
                ("", _number(random), _number(random), _expression(random, 1)), random
            )
        if random.random() < 0.08:  # still being written
            text = text[: random.integers(2, len(text) + 1)]
    if random.random() < 0.05:
        text = _with_intruder(text, FOREIGN_TO_NUMBERS, random)
    return text[:_LONGEST] if len(text) > 1 else number_text(random)


def _digits(count: int, random: Generator) -> str:
    digits = [one_of("0001112233445566778899", random) for _ in range(count)]
    if count > 2 and random.random() < 0.12:
        digits[-2:] = "00"
    return "".join(digits)


def _whole(random: Generator) -> str:
    return _digits(one_of((1, 1, 1, 1, 2, 2, 2, 3), random), random).lstrip("0") or "0"


def _number(random: Generator, decimals: float = 0.1) -> str:
    if random.random() > decimals:
        return _whole(random)
    whole = one_of(("", "0", "0", *[_whole(random)] * 12), random)
    return whole + one_of("...,", random) + _digits(one_of((1, 1, 1, 2, 2, 3, 5), random), random)


def _expression(random: Generator, depth: int) -> str:
    operators = "+++++-----/÷÷/" + one_of((*["×××××"] * 4, *["******"] * 3, "***··"), random)
    text = "-" * (random.random() < 0.08)
    for place in range(one_of((2, 2, 2, 3, 3, 4) if not depth else (2, 2, 2, 1), random)):
        bracketed = depth < 2 and random.random() < 0.17
        if place and not (bracketed and random.random() < 0.15):
            text += one_of(operators, random)
        text += f"({_expression(random, depth + 1)})" if bracketed else _number(random)
    return text


def word_text(random: Generator) -> str:
    """Return two or more letters."""
    words, followers = english()
    form, length = random.random(), one_of((2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 10), random)
    if form < 0.25:
        text = one_of(words, random)
    elif form < 0.62:
        text = one_of(words, random)[0]
        while len(text) < length:
            text += one_of(followers[text[-1]], random)
    else:
        text = "".join(one_of(string.ascii_lowercase, random) for _ in range(length))
    case = random.random()
    if case < 0.58:
        text = text.upper()
    elif case < 0.68:
        text = "".join(letter.upper() if random.random() < 0.75 else letter for letter in text)
    elif case < 0.8:
        text = text.capitalize()
    return _with_intruder(text, FOREIGN_TO_WORDS, random) if random.random() < 0.03 else text


@cache
def english() -> tuple[list[str], dict[str, list[str]]]:
    """Return some words, and for each letter those that follow it, as often as they do."""
    text = " ".join([*ENGLISH_STOP_WORDS, *CATEGORIES]).lower()
    words = sorted(set(re.findall("[a-z]{2,}", text)))
    followers = {letter: list("aeiou") for letter in string.ascii_lowercase}
    for word in words:
        for letter, follower in pairwise(word):
            followers[letter].append(follower)
    return words, followers


def _with_intruder(text: str, intruders: str, random: Generator) -> str:
    place = one_of((0, len(text), len(text), int(np.ceil(random.random() * len(text)))), random)
    return text[:place] + one_of(intruders, random) + text[place:]
