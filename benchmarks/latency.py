"""Pen-up to final answer in a real browser, beside the usual canvas app in the same run."""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import recognizer
from benchmarks.table import row
from recognizer.ink.strokes.forms import as_strokes
from recognizer.ink.strokes.geometry import scaled
from tests.driving import PAD, chromium, draw, pad_box, running_app, settle
from tests.samples import digit

STROKES = 15
USUAL = [sys.executable, "-m", "streamlit", "run", str(Path(__file__).with_name("usual_app.py"))]
USUAL += ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false", "--server.port"]

# The clock runs in the page, from the pointer event to the first frame with the final answer.
# A panel may change a frame after the pad hears back, so the clock watches on for a while.
STOPWATCH = """(finished) => {
    const isFinished = new Function(`return ${finished}`);
    const roots = [...document.querySelectorAll("div")].map((element) => element.shadowRoot);
    const status = roots.map((root) => root?.querySelector(".panel")).find(Boolean);
    window.waited = new Promise((resolve) => addEventListener("pointerup", (event) => {
        let finishedAt, shown;
        const check = () => {
            const now = performance.now();
            if (isFinished() && (!finishedAt || status?.innerHTML !== shown)) {
                [finishedAt, shown] = [now, status?.innerHTML];
            }
            if (now - finishedAt > 150) resolve(finishedAt - event.timeStamp);
            else requestAnimationFrame(check);
        };
        requestAnimationFrame(check);
    }, { once: true }));
}"""
SETTLED = f"""document.querySelector('{PAD}').dataset.settled === "true" """


def random_lines():
    random = np.random.default_rng(0)
    for _ in range(STROKES):
        yield np.linspace(*random.uniform(0.1, 0.9, (2, 2)), random.integers(12, 24))


def three_lines_of_digits():
    for place in range(STROKES):
        for stroke in scaled(as_strokes(digit(place % 10)), 0.17):
            corner = (0.06 + 0.18 * (place % 5), 0.1 + 0.3 * (place // 5))
            yield stroke[np.linspace(0, len(stroke) - 1, 18).astype(int)] + corner


def median_wait(page, box, finished, strokes=random_lines):
    """Draw strokes at 60 points a second, lifting the pen while it still moves."""
    waits = []
    for number, stroke in enumerate(strokes(), start=1):
        page.evaluate(STOPWATCH, finished(number))
        first, *rest = stroke * box["width"] + [box["x"], box["y"]]
        page.mouse.move(*first)
        page.mouse.down()
        for point in rest:
            time.sleep(0.008)
            page.mouse.move(*point)
        page.mouse.up()
        waits.append(page.evaluate("waited"))
    return float(np.median(waits))


def usual(page):
    with tempfile.TemporaryDirectory() as elsewhere, running_app(USUAL, cwd=elsewhere) as address:
        page.goto(address)
        canvas = page.locator(".upper-canvas")
        canvas.wait_for()
        time.sleep(2)
        shown = "document.body.textContent.includes('Strokes: {}')"
        return median_wait(page, canvas.bounding_box(), shown.format)


def crowd(page):
    for number in range(100):
        draw(
            page,
            [np.array(digit(number % 10)[0])[:, ::8]],
            size=0.08,
            corner=(number % 10 / 11 + 0.05, number // 10 / 11 + 0.05),
        )


def play(page):
    page.get_by_role("button", name="Play").click()
    page.get_by_role("button", name="I'm ready").click()


def open_lesson(page):
    examples = {
        value: [[np.multiply(s, [[0.8 + n / 10], [1]]) for s in digit(value)] for n in range(5)]
        for value in range(10)
    }
    with tempfile.TemporaryDirectory() as folder:
        recognizer.teach(examples).save(path := Path(folder, "lesson.json"))
        page.get_by_role("button", name="Open").click()
        page.locator("input[type=file]").set_input_files(path)
        page.get_by_text("Added 50 examples").wait_for()


def choose(*names):
    return lambda page: [page.get_by_text(name, exact=True).click() for name in names]


def crowd_doodles(page):
    choose("Doodles")(page)
    time.sleep(1)
    crowd(page)


SCENES = {
    "Anything, given digits": ("", choose(), three_lines_of_digits),
    "Anything, given a tangle": ("", choose(), random_lines),
    "Digits": ("", choose("Digits"), random_lines),
    "Numbers": ("", choose("Digits", "Number"), three_lines_of_digits),
    "Numbers, given a tangle": ("", choose("Digits", "Number"), random_lines),
    "Doodles": ("", choose("Doodles"), random_lines),
    "Doodles, after 100 strokes": ("", crowd_doodles, random_lines),
    "Teach, ten classes of five": ("teach", open_lesson, random_lines),
    "The game": ("game?words=giraffe&clock=off", play, random_lines),
}


def main():
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        baseline = usual(page)
        row("The usual canvas app (ms)", baseline, form=".0f")
        started = time.perf_counter()
        with running_app() as address:
            page.goto(address)
            draw(page, [[[0, 0], [0, 9]]])
            page.locator(".sure").wait_for()
            row(
                "Server start to first answer (s)",
                time.perf_counter() - started,
                most=4,
                form=".1f",
            )
            for name, (path, prepare, strokes) in SCENES.items():
                page.goto(f"{address}/{path}")
                prepare(page)
                time.sleep(1.5)
                settle(page)
                wait = median_wait(page, pad_box(page), lambda _: SETTLED, strokes)
                row(f"{name}: {wait:.0f} ms; times faster", baseline / wait, least=4, form=".1f")


if __name__ == "__main__":
    main()
