"""Keep users' text as text where Streamlit would read it as Markdown."""

import re

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Escaped or not, Streamlit turns these words into links, icons or arrows. Only code is spared.
_REWRITTEN = re.compile(
    r"www\.|https?://|\w@\w|:material_|:streamlit:|^(<->|->|<-|--|[<>~]=)$", re.I
)


def plain(text: str) -> str:
    return re.sub(r"\S+", lambda word: _plain_word(word[0]), text)


def _plain_word(word: str) -> str:
    if _REWRITTEN.search(word):
        fence = "`" * (word.count("`") + 1)
        return f"{fence} {word} {fence}"
    return _PUNCTUATION.sub(r"\\\g<0>", word)
