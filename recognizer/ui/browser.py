"""Declare a component from the browser files that sit beside this module."""

from pathlib import Path
from typing import Any

import streamlit as st


def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def component(name: str, css: str = "", **options: Any) -> Any:
    """Return the function that mounts ``<name>.js``, styled by ``<name>.css`` after ``css``."""
    script = asset("feeds.js") + asset(f"{name}.js")
    return st.components.v2.component(name, js=script, css=css + asset(f"{name}.css"), **options)
