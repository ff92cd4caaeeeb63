"""The Teach page in a real browser."""

import json
import re
from pathlib import Path

import pytest

import recognizer
from tests import driving
from tests.symbols import drawn, png

expect = pytest.importorskip("playwright.sync_api").expect

FIRST_VERSION = Path(__file__).with_name("files") / "taught-v1.json"
MARKUP = '<img src=x onerror="window.ran=1"> **星** :red[a] $x$'
KEPT = re.compile(r"^Kept in this browser\.")


def visit(page, server):
    page.goto(f"{server}/teach")
    expect(page.get_by_text(KEPT)).to_be_visible(timeout=90_000)
    return page


def name_class(page, name):
    page.get_by_label("New class").fill(name)
    page.get_by_role("button", name="Add class").click()
    expect(button_for(page, name)).to_be_visible()


def button_for(page, name):
    return page.get_by_role("button", name=f"Add to {name}", exact=True)


def examples(page):
    return page.locator(".class .example")


def expect_classes(page, *names):
    fields = page.get_by_label("Class name")
    expect(page.locator(".choices bdi")).to_have_text(list(names))
    for number, name in enumerate(names):
        expect(fields.nth(number)).to_have_value(name)


def undo(page, verb="Undo"):
    return page.get_by_role("button", name=f"{verb}: ")


def add_drawing(page, name, strokes):
    before = examples(page).count()
    driving.draw(page, strokes)
    driving.settle(page)
    button_for(page, name).click()
    expect(examples(page)).to_have_count(before + 1)
    expect(button_for(page, name)).to_be_disabled()


def open_file(page, content):
    if not page.get_by_text("A saved file").is_visible():
        page.get_by_role("button", name="Open").click()
    file = {"name": "mine.json", "mimeType": "application/json", "buffer": content}
    page.get_by_test_id("stPopoverBody").locator("input[type=file]").set_input_files(file)


def test_teach_correct_reload_and_save(page, server, browser, tmp_path):
    visit(page, server)
    name_class(page, "tick")
    name_class(page, MARKUP)
    add_drawing(page, "tick", drawn("tick"))

    page.get_by_role("radio", name="Upload").click()
    files = [{"name": f"{n}.png", "mimeType": "image/png", "buffer": png("box", n)} for n in (0, 1)]
    page.locator("input[type=file][multiple]").set_input_files(files)
    expect(page.get_by_text("add all 2")).to_be_visible()
    button_for(page, MARKUP).click()
    expect(examples(page)).to_have_count(3)

    page.get_by_role("radio", name="Draw").click()
    guess = page.locator(".guess [role=status]")
    driving.draw(page, drawn("box", 5))
    expect(guess.locator(".answer")).to_have_text(MARKUP)
    expect(page.locator(".nearest .clip").first).to_have_text(MARKUP)
    expect(page.locator(".matrix td.right")).to_have_text("2")
    page.get_by_role("button", name="Clear", exact=True).click()
    add_drawing(page, "tick", drawn("cross"))
    assert page.evaluate("window.ran") is None

    expect(page.get_by_text(KEPT)).to_be_visible()
    visit(page, server)
    expect(examples(page)).to_have_count(4)
    page.get_by_role("button", name="Remove an example of tick").last.click()
    expect(examples(page)).to_have_count(3)
    page.get_by_label("Class name").first.fill("yes")
    page.keyboard.press("Enter")
    expect(button_for(page, "yes")).to_be_visible()

    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    download.value.save_as(tmp_path / "saved.json")
    saved = recognizer.load(tmp_path / "saved.json")
    assert (saved.labels, saved.support.size) == (("yes", MARKUP), 3)

    with browser.new_context() as stranger:
        expect(visit(stranger.new_page(), server).get_by_text("First name two")).to_be_visible()


def test_quick_edits_are_each_made_once_and_undone_after_a_reload(page, server):
    visit(page, server)
    for name in ("star", "moon"):
        page.get_by_label("New class").fill(name)
        page.keyboard.press("Enter")
    page.get_by_label("New class").fill("sun")
    page.get_by_role("button", name="Add class").dblclick()
    expect_classes(page, "star", "moon", "sun")

    fields = page.get_by_label("Class name")
    fields.nth(0).fill("one")
    fields.nth(1).fill("tw")  # still being typed when the first rename comes back
    expect(button_for(page, "one")).to_be_visible()
    page.keyboard.type("o")
    fields.nth(2).fill("one")
    page.keyboard.press("Enter")
    expect(page.get_by_text("There is a class named 'one' already")).to_be_visible()
    expect_classes(page, "one", "two", "sun")

    page.get_by_role("button", name="Remove the class one").hover()
    for count in (1, 2):  # a double click so slow that the next class has moved under it
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect_classes(page, "two", "sun")
    fields.nth(0).fill("one")
    page.keyboard.press("Enter")
    expect_classes(page, "one", "sun")

    expect(page.get_by_text(KEPT)).to_be_visible()
    undo(visit(page, server)).click(click_count=4)
    expect_classes(page, "star", "moon", "sun")
    expect(page.get_by_text(KEPT)).to_be_visible()
    undo(visit(page, server), "Redo").click()
    expect_classes(page, "one", "moon", "sun")


def test_the_page_asks_to_keep_its_storage_and_says_what_is_not_in_a_file(page, server):
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    unsaved = page.get_by_text("Not saved to a file")
    open_file(visit(page, server), FIRST_VERSION.read_bytes())
    expect(page.get_by_text("Added 4 examples.")).to_be_visible()
    expect(page.get_by_text("Kept in this browser. Saved to a file.")).to_be_visible()
    assert page.evaluate("window.asked")

    name_class(page, "new")
    expect(page.get_by_text(KEPT)).to_be_visible()
    visit(page, server)
    expect(unsaved).to_be_visible()
    page.get_by_label("Class name").last.fill("newer")  # and straight on to Save
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    assert json.loads(download.value.path().read_bytes())["classes"][-1]["name"] == "newer"
    expect(unsaved).to_be_hidden()
    open_file(page, FIRST_VERSION.read_bytes())
    expect(page.get_by_text("Added 0 examples. Skipped 4 that the page had")).to_be_visible()


def test_a_store_of_the_first_version_opens_whole(page, server):
    page.goto(f"{server}/_stcore/health")
    page.evaluate(
        """(records) => new Promise((done) => {
            const opening = indexedDB.open("sketch-recognizer-taught");
            opening.onupgradeneeded = () => {
                const store = opening.result.createObjectStore("records", { keyPath: "key" });
                records.forEach((record) => store.put(record));
            };
            opening.onsuccess = () => done(opening.result.close());
        })""",
        json.loads(FIRST_VERSION.with_name("browser-store-v1.json").read_bytes()),
    )
    for _ in ("as it was", "as it has been rewritten"):
        expect_classes(
            visit(page, server), "zigzag", "arrow", "✓ да", "<b>箱</b>", "not yet taught"
        )
        expect(examples(page)).to_have_count(6)
        expect(undo(page)).to_be_disabled()


def test_files_add_to_the_work_and_tabs_share_it(page, server):
    visit(page, server)
    other = visit(page.context.new_page(), server)
    name_class(other, "from the other tab")
    expect(button_for(page, "from the other tab")).to_be_visible()

    open_file(page, FIRST_VERSION.read_bytes().replace(b'"version":1', b'"version":2'))
    expect(page.get_by_text(re.compile("newer release.*Nothing was changed"))).to_be_visible()
    open_file(page, FIRST_VERSION.read_bytes())
    for tab in (page, other):
        expect(tab.get_by_label("Class name")).to_have_count(4)
        expect(examples(tab)).to_have_count(4)

    other.get_by_role("button", name="Remove all").click()
    page.get_by_role("button", name="Undo: remove all").click()
    expect(examples(other)).to_have_count(4)


def test_tabs_that_do_not_hear_each_other_lose_nothing(page, server):
    page.context.add_init_script("BroadcastChannel.prototype.postMessage = () => {}")
    name_class(visit(page, server), "star")
    expect(page.get_by_text(KEPT)).to_be_visible()
    other = visit(page.context.new_page(), server)
    other.get_by_role("button", name="Remove the class star").click()
    name_class(other, "moon")
    expect(other.get_by_text(KEPT)).to_be_visible()

    page.bring_to_front()
    add_drawing(page, "star", drawn("tick"))
    expect_classes(page, "moon", "star")
    expect(examples(page)).to_have_count(1)


def test_a_full_or_damaged_store_is_reported_and_loses_nothing_else(page, server):
    visit(page, server)
    page.evaluate("""() => {
        window.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    name_class(page, "first")
    expect(page.get_by_text("storage is full")).to_be_visible()

    page.evaluate("""() => {
        IDBObjectStore.prototype.put = function (record) {
            window.put.call(this, { key: "damaged", text: record.text.slice(0, 20) });
            return window.put.call(this, record);
        };
    }""")
    name_class(page, "second")
    expect(page.get_by_text(KEPT)).to_be_visible()
    visit(page, server)
    expect(page.get_by_label("Class name")).to_have_count(2)
    expect(page.get_by_text("damaged or from a newer release")).to_be_visible()
    page.get_by_role("button", name="Discard those").click()
    expect(page.get_by_text("damaged or from a newer release")).to_be_hidden()


def test_work_and_the_drawing_in_hand_survive_a_restart_of_the_server(page):
    port = driving.free_port()
    with driving.running_app(port=port) as server:
        name_class(visit(page, server), "before")
        add_drawing(page, "before", drawn("box"))
        expect(page.get_by_text(KEPT)).to_be_visible()
        driving.draw(page, drawn("tick"))
        driving.settle(page)
    expect(page.get_by_role("radio", name="Upload")).to_be_disabled()
    page.get_by_label("New class").fill("after")
    page.keyboard.press("Enter")  # while there is no server
    with driving.running_app(port=port):
        button_for(page, "after").click()
        expect(examples(page)).to_have_count(2)
        expect(page.get_by_label("Class name")).to_have_count(2)
