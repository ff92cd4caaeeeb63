"""Record the README's screenshot and animation from the real app."""

import io

import numpy as np
from PIL import Image

from benchmarks.players import acted_out
from recognizer.datasets import made_up
from recognizer.locations import ROOT
from tests.driving import chromium, on_screen, running_app, settle
from tests.samples import DOODLES
from tests.writing import strokes_of

POINTS_PER_FRAME = 9
FRAME_MS = 130


def main():
    frames = []

    def film(hold=1):
        settle(page)
        frames.extend([Image.open(io.BytesIO(page.screenshot()))] * hold)

    def perform(drawing):
        for first, *rest in on_screen(page, drawing):
            page.mouse.move(*first)
            page.mouse.down()
            for number, point in enumerate(rest, start=1):
                page.mouse.move(*point)
                if number % POINTS_PER_FRAME == 0:
                    film()
            page.mouse.up()
        film(hold=12)

    with chromium() as browser, running_app() as address:
        page = browser.new_page(viewport={"width": 1100, "height": 880})
        page.goto(address)
        perform(
            acted_out(
                made_up.in_style(made_up.styles()["8"][0], np.random.default_rng(1)), scale=15
            )
        )
        frames[-1].save(ROOT / "docs" / "screenshot.png", optimize=True)
        for drawing in (strokes_of("12+3.5"), DOODLES["house"]):
            page.get_by_role("button", name="Clear").click()
            perform(acted_out(drawing))

    first, *rest = (frame.resize((825, 660), Image.Resampling.LANCZOS) for frame in frames)
    first.save(
        ROOT / "docs" / "demo.gif", save_all=True, append_images=rest, duration=FRAME_MS, loop=0
    )


if __name__ == "__main__":
    main()
