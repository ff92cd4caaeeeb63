"""Users' text reaches the screen as they wrote it."""

import sys

from playwright.sync_api import expect

from tests.driving import running_app

TEXTS = [
    "<b>Ann</b> & **Bo** `code` $a$ [link](x) :red[text] :smile: :material/home:",
    "www.example.com, https://example.com/`a` and ann@example.com",
    "a -> b <- c <-> d -- e >= f <= g ~= h :streamlit: :material_home:",
]
APP = """
import streamlit as st
from recognizer.ui.text import plain

for text in {texts!r}:
    st.markdown(plain(text))
"""


def test_nothing_becomes_markup_a_link_an_icon_or_an_arrow(page, tmp_path):
    (script := tmp_path / "app.py").write_text(APP.format(texts=TEXTS))
    run = [sys.executable, "-m", "streamlit", "run", str(script)]
    with running_app([*run, "--server.address", "127.0.0.1", "--server.port"]) as address:
        page.goto(address)
        shown = page.get_by_test_id("stMarkdown")
        expect(shown).to_have_text(TEXTS)
        expect(shown.locator("a, img, strong, b")).to_have_count(0)
