"""The exact value of a written number or sum, by recursive descent."""

import re
from collections import deque
from dataclasses import dataclass
from fractions import Fraction

_TOKEN = re.compile(r"[0-9.,]+|.", re.DOTALL)
_DECIMAL = re.compile(r"\d+|\d*[.,]\d+")
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[.,])\d{3}(?:(?P=mark)\d{3})*)(?P<rest>[.,]\d+)?"
)
_DEEPEST = 50
_ILL_FORMED = "It is not a well-formed number or sum."


@dataclass(frozen=True)
class Calculation:
    """What one line comes to."""

    value: Fraction | None = None  # of a number or a sum, which may end in "="
    holds: bool | None = None  # whether an equation is true
    problem: str | None = None  # why there is neither

    @property
    def is_well_formed(self) -> bool:
        return self.problem != _ILL_FORMED


class _NoValueError(Exception):
    """The message is for the user."""


def calculate(text: str) -> Calculation:
    """Work out a line.

    >>> calculate("1/2+0,25").value
    Fraction(3, 4)
    >>> calculate("6×7=41").holds
    False
    """
    try:
        first, *others = (_Parser(side).value() for side in text.removesuffix("=").split("="))
    except _NoValueError as error:
        return Calculation(problem=str(error))
    except ZeroDivisionError:
        return Calculation(problem="It divides by zero.")
    return (
        Calculation(holds=all(first == other for other in others)) if others else Calculation(first)
    )


class _Parser:
    """A slash makes a fraction, and so binds more tightly than × and ÷: 1/2÷1/4 is 2."""

    def __init__(self, text: str):
        self._tokens = deque(_TOKEN.findall(text))

    def value(self) -> Fraction:
        value = self._sum(depth=0)
        if self._tokens:
            raise _NoValueError(_ILL_FORMED)
        return value

    def _take(self, *choices: str) -> str | None:
        return self._tokens.popleft() if self._tokens and self._tokens[0] in choices else None

    def _sum(self, depth: int) -> Fraction:
        self._take("+")
        value = self._product(depth)
        while sign := self._take("+", "-"):
            value += self._product(depth) * (1 if sign == "+" else -1)
        return value

    def _product(self, depth: int) -> Fraction:
        value = self._fraction(depth)
        while (sign := self._take("×", "÷")) or (self._tokens and self._tokens[0] == "("):
            value = value / self._fraction(depth) if sign == "÷" else value * self._fraction(depth)
        return value

    def _fraction(self, depth: int) -> Fraction:
        value = self._operand(depth)
        while self._take("/"):
            value /= self._operand(depth)
        return value

    def _operand(self, depth: int) -> Fraction:
        sign = -1 if self._take("-") else 1
        if not self._take("("):
            return sign * _number(self._tokens.popleft() if self._tokens else "")
        if depth < _DEEPEST:
            value = self._sum(depth + 1)
            if self._take(")"):
                return sign * value
        raise _NoValueError(_ILL_FORMED)


def _number(token: str) -> Fraction:
    """A point or a comma is decimal, unless it plainly parts thousands: 1,234.5 or 1.234.567."""
    grouped = _GROUPED.fullmatch(token)
    if _DECIMAL.fullmatch(token):
        if grouped and grouped["mark"] == ",":
            whole, decimal = token.replace(",", ""), token.replace(",", ".")
            raise _NoValueError(f"{token} may mean {whole} or {decimal}.")
        return Fraction(token.replace(",", "."))
    if not grouped or (rest := grouped["rest"] or "").startswith(grouped["mark"]):
        raise _NoValueError(_ILL_FORMED)
    return Fraction(grouped["whole"].replace(grouped["mark"], "") + rest.replace(",", "."))
