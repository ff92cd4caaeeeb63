import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.driving import PAD, draw, free_port, on_screen, pad_box, running_app, settle
from tests.samples import DOODLES, digit, picture_of
from tests.writing import encoded, strokes_of


@pytest.fixture
def pad(page, server):
    page.goto(server)
    pad_box(page)
    return page


def choose(page, mode):
    page.get_by_role("radio", name=mode, exact=True).click()
    page.get_by_text("Models that vote").wait_for()


def answer(page):
    return page.get_by_role("status").locator(".answer")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def inked_pixels(page):
    page.wait_for_timeout(300)  # the canvas is told of a pen-up late
    return page.locator(f"{PAD} .lower-canvas.dc-canvas").evaluate(
        "c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.filter(Boolean).length"
    )


def test_real_digits_drawn_with_the_pointer_are_recognized(pad, data):
    from recognizer.datasets import pendigits

    choose(pad, "Digits")
    drawings, values = pendigits.read_split(data / "pendigits", "validation")
    for value in range(10):
        small = {"size": 0.15, "corner": (0.8, 0.05)} if value % 2 else {}
        drawing = drawings[values.tolist().index(value)]
        draw(pad, [stroke[:, ::2] for stroke in drawing], **small)
        settle(pad)
        expect(answer(pad)).to_have_text(str(value))
        press(pad, "Clear")
        expect(answer(pad)).to_have_text("–")


def test_undo_takes_back_one_stroke_and_clear_takes_all(pad):
    draw(pad, [[[50, 50], [0, 100]], [[50, 0, 70], [0, 65, 65]]])
    expect(answer(pad)).to_have_text("4")
    both = inked_pixels(pad)
    press(pad, "Undo")
    expect(answer(pad)).to_have_text("1")
    assert 0 < inked_pixels(pad) < both
    press(pad, "Clear")
    expect(answer(pad)).to_have_text("–")
    assert inked_pixels(pad) == 0


@pytest.mark.parametrize("button", ["Undo", "Clear"])
def test_ink_taken_back_at_the_moment_of_the_pen_up_never_returns(pad, button):
    pad.get_by_role("button", name=button, exact=True).evaluate(
        "b => addEventListener('pointerup', () => setTimeout(() => b.click()), { once: true })"
    )
    draw(pad, digit(7)[:1])
    assert inked_pixels(pad) == 0
    draw(pad, digit(1)[:1])
    one = inked_pixels(pad)
    pad.mouse.move(200, 300, steps=5)
    assert 0 < one == inked_pixels(pad)
    press(pad, "Undo")
    assert inked_pixels(pad) == 0


def test_the_answer_comes_mid_stroke_nothing_moves_and_an_idle_page_stops_rerunning(page, server):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.goto(server)
    choose(page, "Digits")
    ((first, *rest),) = on_screen(page, [[[0, 60, 20], [0, 0, 100]]])
    below = page.get_by_text("Models that vote")
    expect(page.get_by_text("What the models see")).to_be_visible()
    before = below.bounding_box()
    page.mouse.move(*first)
    page.mouse.down()
    for point in rest:
        page.mouse.move(*point, steps=4)
    expect(answer(page)).to_have_text("7")
    page.mouse.up()
    settle(page)
    count = len(sent)
    page.wait_for_timeout(2500)
    assert (len(sent), below.bounding_box()) == (count, before)
    expect(answer(page)).to_have_text("7")


def test_voters_can_be_chosen_and_the_evidence_shown(pad):
    choose(pad, "Digits")
    draw(pad, digit(2))
    expect(pad.get_by_text("of 9 votes")).to_be_visible()
    pad.locator('[class*="st-key-voters"]').get_by_text("CNN").click()
    expect(pad.get_by_text("of 8 votes")).to_be_visible()
    pad.get_by_text("Show which ink").click()
    expect(pad.get_by_text("What counted")).to_be_visible()
    expect(answer(pad)).to_have_text("2")


def test_a_new_visitor_draws_anything_and_it_is_read_with_no_mode_chosen(pad):
    for drawing, shown, kind in [
        (strokes_of("7"), "7", "Digit"),
        (strokes_of("R"), "R", "Letter"),
        (strokes_of("12+3.5"), "12+3.5 = 15.5", "Number"),
        (strokes_of("2+2=5"), "2+2=5 ✗", "Number"),
        (strokes_of("HERD"), "HERD", "Word"),
        (DOODLES["house"], "house", "Doodle"),
    ]:
        draw(pad, drawing)
        expect(pad.get_by_role("status").locator(".answer, .reading")).to_have_text(shown)
        expect(pad.locator(".chip.shown")).to_contain_text(kind)
        press(pad, "Clear")
        expect(answer(pad)).to_have_text("–")


def test_a_ring_is_a_zero_with_the_letter_one_tap_away_until_the_ink_changes(pad):
    draw(pad, [np.multiply(stroke, [[1.5], [1]]) for stroke in strokes_of("0")])
    expect(answer(pad)).to_have_text("0")
    pad.get_by_role("button", name="or letter O").click()
    expect(answer(pad)).to_have_text("O")
    press(pad, "Clear")
    draw(pad, strokes_of("7"))
    expect(answer(pad)).to_have_text("7")


def test_a_mode_keeps_the_ink_and_offers_to_switch_for_another_kind(pad):
    draw(pad, DOODLES["star"])
    expect(answer(pad)).to_have_text("star")
    choose(pad, "Digits")
    expect(answer(pad)).to_have_text("Not sure")
    expect(pad.get_by_text("This looks like a doodle.")).to_be_visible()
    press(pad, "Read it as one")
    expect(answer(pad)).to_have_text("star")
    expect(pad.get_by_role("radio", name="Doodles")).to_be_checked()
    assert inked_pixels(pad) > 0
    pad.get_by_role("link", name="Models").click()
    expect(pad.get_by_text("Transformer").first).to_be_attached()
    expect(pad.get_by_role("radio", name="Doodles")).to_be_checked()


def test_a_number_is_read_live_and_from_a_photo(pad, tmp_path):
    choose(pad, "Digits")
    pad.get_by_text("Number", exact=True).click()
    expect(pad.get_by_text("Nothing written yet")).to_be_visible()
    draw(pad, strokes_of("047"))
    expect(pad.locator(".reading")).to_have_text("047")
    expect(pad.locator("svg .symbol")).to_have_count(3)

    (tmp_path / "photo.heic").write_bytes(encoded(picture_of(strokes_of("25"), pen=6), "HEIF"))
    pad.get_by_role("radio", name="Upload").click()
    pad.locator("input[type=file]").set_input_files(tmp_path / "photo.heic")
    expect(pad.locator(".reading")).to_have_text("25")


def test_an_uploaded_picture_is_recognized_and_a_bad_file_is_explained(pad, tmp_path):
    picture_of(digit(8)).save(tmp_path / "eight.jpg")
    (tmp_path / "*notes*.png").write_text("not a picture")
    pad.get_by_role("radio", name="Upload").click()
    pad.locator("input[type=file]").set_input_files(tmp_path / "eight.jpg")
    expect(answer(pad)).to_have_text("8")
    pad.locator("input[type=file]").set_input_files(tmp_path / "*notes*.png")
    expect(pad.get_by_role("alert")).to_contain_text("*notes*.png: ")


def test_a_finger_draws_on_a_phone_without_scrolling_and_other_visitors_see_nothing(
    pad, browser, server
):
    with browser.new_context(
        viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True
    ) as phone:
        page = phone.new_page()
        page.goto(server)
        box = pad_box(page)
        assert 0 <= box["x"] < box["x"] + box["width"] <= 360
        screen = phone.new_cdp_session(page)
        for stroke in on_screen(page, digit(3)):
            for index, (x, y) in enumerate(stroke):
                kind = "touchMove" if index else "touchStart"
                screen.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
                )
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        expect(answer(page)).to_have_text("3")
        expect(answer(page)).to_be_in_viewport()
        assert pad_box(page) == box
        assert inked_pixels(page) > 0
    expect(answer(pad)).to_have_text("–")


def test_a_deep_link_works_on_a_cold_server_and_a_drawing_outlives_a_restart(page):
    port = free_port()
    with running_app(port=port) as address:
        page.goto(f"{address}/game")
        expect(page.get_by_role("heading", name="Guess my doodle")).to_be_visible()
        page.get_by_role("link", name=re.compile("Draw")).click()
        choose(page, "Digits")
        draw(page, digit(5))
        expect(answer(page)).to_have_text("5")
    with running_app(port=port):
        draw(page, [[[0], [0]]], corner=(0.98, 0.98))
        settle(page)
        expect(answer(page)).to_have_text("5")
