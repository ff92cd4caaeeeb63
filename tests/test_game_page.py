import re
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.driving import draw
from tests.samples import DOODLES

RECORD_SPEECH = "window.spoken = []; speechSynthesis.speak = (words) => spoken.push(words.text)"


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_a_whole_game_with_a_win_a_skip_and_a_time_out(page, server):
    page.add_init_script(RECORD_SPEECH)
    page.goto(f"{server}/game?words=star,ladder,house")
    bubble = page.locator(".bubble")
    press(page, "Play")
    expect(page.get_by_text("Draw star")).to_be_visible()
    page.wait_for_timeout(1200)
    expect(page.get_by_role("timer")).to_have_text("20 s")

    press(page, "I'm ready")
    draw(page, DOODLES["star"])
    expect(bubble).to_have_text("Oh, I know, it's star!")
    page.wait_for_function("spoken.at(-1) === `Oh, I know, it's star!`")

    page.get_by_role("link", name=re.compile("Draw")).click()
    expect(page.get_by_text("Draw anything")).to_be_visible()
    page.get_by_role("link", name=re.compile("Game")).click()
    expect(page.get_by_text("1 guessed")).to_be_visible()

    page.get_by_role("switch", name="Sound").click()
    spoken = page.evaluate("spoken")
    press(page, "I'm ready")
    draw(page, DOODLES["envelope"])
    expect(bubble).to_contain_text("…")
    press(page, "Skip")
    expect(page.get_by_text("Draw house")).to_be_visible()

    press(page, "I'm ready")
    expect(page.get_by_role("heading", name="I guessed 1 of 3")).to_be_visible(timeout=45_000)
    expect(page.locator(".outcome")).to_contain_text(
        ["Guessed", "Skipped", "Out of time after 20.0"]
    )
    assert page.evaluate("spoken") == spoken
    expect(page.get_by_text("New best! 1 guessed")).to_be_visible()
    with page.expect_download() as download:
        press(page, "Download")
    names = ZipFile(download.value.path()).namelist()
    assert names == ["1 star.png", "2 ladder.png", "drawings.ndjson"]

    page.goto(f"{server}/game?words=star,ladder,house")
    expect(page.get_by_text("Your best: 1 guessed")).to_be_visible()


def test_a_sprint_wipes_the_pad_for_the_next_word(page, server):
    page.goto(f"{server}/game?mode=sprint&words=star,envelope")
    press(page, "Play")
    press(page, "I'm ready")
    draw(page, DOODLES["star"])
    expect(page.get_by_text("Draw envelope")).to_be_visible()
    draw(page, DOODLES["envelope"])
    expect(page.get_by_role("heading", name="I guessed 2 of 2")).to_be_visible()


def test_free_play_asks_the_player(page, server):
    page.goto(f"{server}/game")
    page.get_by_text("Free play").click()
    expect(page.get_by_text("Draw anything.")).to_be_visible()
    page.get_by_role("button", name="Play", exact=True).click()
    draw(page, DOODLES["ladder"])
    expect(page.locator(".bubble")).to_have_text("Is it ladder?")
    press(page, "Yes!")
    expect(page.get_by_text("1 guessed")).to_be_visible()
