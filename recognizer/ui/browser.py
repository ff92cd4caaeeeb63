"""Declare a component from the browser files of this package."""

from pathlib import Path
from typing import Any

import streamlit as st


def asset(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


def component(name: str, css: str = "", **options: Any) -> Any:
    """Return the function that mounts ``<name>.js``, styled by ``<name>.css`` after ``css``."""
    script = asset("pad/feeds.js") + asset(f"{name}.js")
    style = css + asset(f"{name}.css")
    return st.components.v2.component(name.replace("/", "_"), js=script, css=style, **options)
