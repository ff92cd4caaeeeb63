"""What the line network can say. Its outputs are in these orders."""

import string

DIGITS = string.digits
UNKNOWN = "?"  # something written that is not in the alphabet, such as % among digits
BLANK = "_"  # CTC's "no new symbol here"

ALPHABETS = {
    "number": BLANK + UNKNOWN + DIGITS + "+-×÷/=.,()",
    "word": BLANK + UNKNOWN + string.ascii_uppercase,
}
KINDS = ("digit", "letter", "number", "word", "doodle", "other")
"""What a strip may be. "other" is a scribble, turned or mirrored writing, or several lines."""

SCRIPT_OF = {"digit": "number", "number": "number", "letter": "word", "word": "word"}
"""The alphabet that spells each kind of writing."""
