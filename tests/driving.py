"""Run the real app and use it with a real pointer. The benchmarks share this."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

import numpy as np

from recognizer.ink.strokes.forms import as_strokes
from recognizer.ink.strokes.geometry import scaled

APP = [sys.executable, "-m", "recognizer", "app", "--port"]
PAD = '[class*="st-key-pad-"]'


def find_chromium():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running_app(command=APP, env=None, cwd=None, port=None):
    """Yield the address of a server; ``command`` is followed by its port."""
    port = port or free_port()
    address = f"http://127.0.0.1:{port}"
    env = {**os.environ, "STREAMLIT_SERVER_HEADLESS": "true", **(env or {})}
    with tempfile.TemporaryFile("w+") as log:
        server = subprocess.Popen([*command, str(port)], env=env, cwd=cwd, stdout=log, stderr=log)
        try:
            deadline = time.monotonic() + 120
            while not _answers(address):
                if server.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"The server did not start:\n{log.read()}")
                time.sleep(0.05)
            yield address
        finally:
            server.kill()
            server.wait()


def _answers(address):
    try:
        build_opener(ProxyHandler({})).open(f"{address}/_stcore/health", timeout=5).close()
    except OSError:
        return False
    return True


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        yield browser
        browser.close()


def pad_box(page):
    """Wait for the drawing pad, and return where it is on screen."""
    canvas = page.locator(f'{PAD}[data-ready="true"][data-locked="false"] .upper-canvas')
    canvas.wait_for(timeout=90_000)
    canvas.scroll_into_view_if_needed()
    return canvas.bounding_box()


def on_screen(page, drawing, size=0.7, corner=(0.15, 0.15)):
    """Return a drawing's strokes in page coordinates, filling ``size`` of the pad."""
    box = pad_box(page)
    origin = np.array([box["x"], box["y"]]) + np.array(corner) * box["width"]
    return [
        (origin + stroke).tolist() for stroke in scaled(as_strokes(drawing), size * box["width"])
    ]


def draw(page, drawing, pause=0.0, **placing):
    """Draw ``[[xs, ys], ...]`` with the mouse."""
    for first, *rest in on_screen(page, drawing, **placing):
        page.mouse.move(*first)
        page.mouse.down()
        for point in rest:
            page.mouse.move(*point)
            time.sleep(pause)
        page.mouse.up()


def settle(page):
    """Wait until the server has answered everything drawn so far."""
    page.locator(f'{PAD}[data-settled="true"]').wait_for()
