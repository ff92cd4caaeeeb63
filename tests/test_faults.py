"""What goes wrong around the product ends in recovery or a clear message, and loses nothing."""

import shutil
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from playwright.sync_api import expect

from recognizer import InputError
from recognizer.ink.pictures import finder
from recognizer.locations import TASK_VARIABLE, TRAINED
from tests.driving import draw, running_app
from tests.mirror import HOUSES
from tests.samples import DOODLES, digit, write_mnist

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
KEEP_SOCKETS = """window.WebSocket = class extends WebSocket {
    constructor(...given) { super(...given); window.socket = this; }
}"""


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv("RECOGNIZER_DATA", str(tmp_path / "data"))

    def start(*words, room=None):
        """With ``room``, no file can grow past that many bytes, as on a disk that fills up."""
        script = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        if room:
            script += f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, [{room}] * 2);"
        command = [sys.executable, "-B", "-c", f"{script}from recognizer.cli import main; main()"]
        return subprocess.Popen([*command, *words], stderr=subprocess.PIPE, text=True, cwd=tmp_path)

    return start


def last_words(process):
    """Return the last line of a command that failed without a traceback."""
    errors = process.communicate(timeout=120)[1]
    assert process.returncode and "Traceback" not in errors
    return errors.splitlines()[-1]


def interrupt_once_there_is(process, folder, pattern):
    while process.poll() is None and not any(folder.glob(pattern)):
        time.sleep(0.02)
    process.send_signal(signal.SIGINT)


@posix
def test_ctrl_c_during_a_download_keeps_whole_files_and_the_next_run_finishes(
    start, mirror, tmp_path
):
    folder, fetch = tmp_path / "data" / "quickdraw", ("fetch", "doodles", "--per-category", "25")
    process = start(*fetch, "--mirror", mirror("slow"))
    interrupt_once_there_is(process, folder, "*.bin")
    assert last_words(process) == "Stopped. Run the same command to resume."
    assert {path.read_bytes() for path in folder.iterdir()} == {HOUSES[: len(HOUSES) // 200]}
    assert len(list(folder.iterdir())) < 345

    process = start(*fetch, "--mirror", mirror("good"))
    process.communicate()
    assert (process.returncode, len(list(folder.iterdir()))) == (0, 345)


@posix
def test_a_full_cache_is_named_and_holds_no_broken_file(start, mirror, tmp_path):
    process = start("fetch", "doodles", "--mirror", mirror("good"), room=1000)
    assert "Make room there, or set RECOGNIZER_DATA" in last_words(process)
    assert not list((tmp_path / "data" / "quickdraw").iterdir())


@posix
def test_ctrl_c_or_a_full_disk_during_training_keeps_the_finished_models(start, tmp_path):
    pytest.importorskip("torch", reason="needs the training extra")
    write_mnist(tmp_path / "data" / "mnist")
    work, train = tmp_path / "out.partial", ("train", "digits", "--out", "out")
    process = start(*train)
    interrupt_once_there_is(process, work, "*/*.json")
    assert last_words(process) == "Stopped. Run the same command to resume."
    assert process.returncode == 130
    finished = {path: path.stat().st_mtime_ns for path in work.glob("*/*.json")}

    assert "File too large" in last_words(start(*train, room=1000))
    assert finished and {path: path.stat().st_mtime_ns for path in finished} == finished
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: path.unlink(), "cannot be read"),
        (lambda path: path.write_text("?"), "damaged"),
    ],
)
@pytest.mark.parametrize("name", [finder.FILE, finder.RECORD])
def test_a_damaged_ink_finder_is_named(tmp_path, monkeypatch, name, damage, message):
    monkeypatch.setattr(finder, "FOLDER", shutil.copytree(finder.FOLDER, tmp_path / "ink"))
    damage(finder.FOLDER / name)
    finder._network.cache_clear()
    with pytest.raises(InputError, match=f"{name} (is )?{message}"):
        finder.ink_probability(np.zeros((32, 32, 3), np.uint8))


def test_a_damaged_model_is_named_on_the_page_and_the_other_tasks_work(page, tmp_path):
    folder = shutil.copytree(TRAINED / "fashion", tmp_path / "mine")
    (folder / "cnn.onnx").write_bytes(b"cut off")
    with running_app(env={TASK_VARIABLE: str(folder)}) as address:
        page.goto(address)
        expect(page.get_by_role("alert")).to_contain_text("cnn.onnx is damaged")
        page.get_by_text("Digits", exact=True).click()
        draw(page, digit(3))
        expect(page.get_by_role("status").locator(".answer")).to_have_text("3")


def test_a_game_outlives_a_dropped_connection_and_says_so_when_it_is_lost(page, server):
    page.add_init_script(KEEP_SOCKETS)
    page.goto(f"{server}/game?mode=sprint&words=star,house,ladder")
    for name in ("Play", "I'm ready"):
        page.get_by_role("button", name=name).click()
    draw(page, DOODLES["star"])
    expect(page.get_by_text("Draw house")).to_be_visible()

    page.context.set_offline(True)
    page.evaluate("socket.close()")
    expect(page.get_by_role("button", name="Skip")).to_be_disabled()
    draw(page, DOODLES["house"])
    page.context.set_offline(False)
    expect(page.get_by_text("2 guessed")).to_be_visible()

    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Your game ended because")
