from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recognizer.reading.arithmetic import calculate


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("007", 7),
        ("-.5", "-1/2"),
        ("+3", 3),
        ("0.1+0.2", "3/10"),
        ("12,50", "25/2"),
        ("0,125", "1/8"),
        ("1.234", "617/500"),
        ("1,234.50", "2469/2"),
        ("1.234,50", "2469/2"),
        ("1,234,567", 1234567),
        ("2+3×4", 14),
        ("10-4-3", 3),
        ("8÷4÷2", 1),
        ("1/2÷1/4", 2),
        ("2×-3", -6),
        ("-(3×2)/4", "-3/2"),
        ("4(6-2)(2)", 32),
        ("12+3=", 15),
    ],
)
def test_values_are_exact(text, value):
    assert calculate(text).value == Fraction(value)


@pytest.mark.parametrize(
    ("text", "holds"),
    [("6×7=42", True), ("6×7=41", False), ("1/2=0,5=2/4", True), ("1=1=2", False)],
)
def test_equations_are_checked(text, holds):
    assert (calculate(text).holds, calculate(text).value) == (holds, None)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("1,234", "1,234 may mean 1234 or 1.234."),
        ("1/(2-2)", "It divides by zero."),
        *(
            (text, "It is not a well-formed number or sum.")
            for text in ("", "=", "1+", "(1", "1)", "1.2.3", "3.", "1==1", "2××3", "(" * 2000, "A")
        ),
    ],
    ids=lambda text: text[:10],
)
def test_what_has_no_value_says_why(text, problem):
    assert (calculate(text).value, calculate(text).problem) == (None, problem)


@given(st.text("0123456789+-×÷/=.,()", max_size=12))
def test_any_text_has_exactly_one_outcome(text):
    assert sum(part is not None for part in vars(calculate(text)).values()) == 1
