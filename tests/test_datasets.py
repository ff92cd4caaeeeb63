import hashlib

import numpy as np
import pytest

from recognizer.datasets import download, idx, pendigits, quickdraw, swiss
from recognizer.errors import DataError
from recognizer.tasks import TASKS
from tests.driving import free_port
from tests.mirror import FILE, HOUSES
from tests.samples import DOODLES, quickdraw_bytes

SHA256 = f"sha256:{hashlib.sha256(FILE).hexdigest()}"


def ignore(*_):
    pass


BAD_MIRRORS = ["missing", "error-page", "cut", "cut-silently"]


def test_a_download_tries_each_mirror_and_reports_progress(mirror, tmp_path):
    steps = []
    mirrors = [*map(mirror, BAD_MIRRORS), mirror("good")]
    download.fetch_file(mirrors, tmp_path / "a.gz", SHA256, lambda *step: steps.append(step))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [FILE]
    assert steps[-1] == ("a.gz", len(FILE), len(FILE))


@pytest.mark.parametrize("behaviour", BAD_MIRRORS)
def test_a_bad_download_is_never_cached(mirror, tmp_path, behaviour):
    with pytest.raises(DataError, match=behaviour):
        download.fetch_file([mirror(behaviour)], tmp_path / "a.gz", SHA256, ignore)
    with pytest.raises(DataError, match=behaviour):
        download.fetch_doodles(["The Mona Lisa"], 30, mirror(behaviour), tmp_path, ignore)
    assert not list(tmp_path.iterdir())


def test_a_sound_file_is_kept_and_a_damaged_one_replaced(mirror, tmp_path):
    hashes = {"a.gz": f"md5:{hashlib.md5(FILE).hexdigest()}"}
    files = download.Files("A", "", 1, (mirror("good"),), hashes)
    (tmp_path / "a.gz").write_bytes(FILE[:30])
    files.fetch(tmp_path)
    files.fetch(tmp_path, mirror=mirror("missing"))
    assert (tmp_path / "a.gz").read_bytes() == FILE


def test_unrecognized_doodles_are_neither_fetched_nor_read(mirror, tmp_path, monkeypatch):
    house, star = (quickdraw_bytes([DOODLES[word]]) for word in ("house", "star"))
    missed = star[:10] + b"\0" + star[11:]
    monkeypatch.setattr("tests.mirror.HOUSES", (missed + house) * 100)
    download.fetch_doodles(["house"], 60, mirror("good"), tmp_path, ignore)
    assert (tmp_path / "house.bin").read_bytes() == house * 60

    (tmp_path / "house.bin").write_bytes((missed + house) * 50)
    splits = [quickdraw.read_split(tmp_path / "house.bin", name) for name in ("train", "test")]
    assert [split.lengths.tolist() for split in splits] == [[12] * 46, [12] * 2]


def test_being_offline_or_unable_to_write_is_said_plainly(mirror, tmp_path):
    with pytest.raises(DataError, match="cannot be reached"):
        TASKS["digits"].download.fetch(tmp_path, mirror=f"http://127.0.0.1:{free_port()}")
    (tmp_path / "file").touch()
    with pytest.raises(DataError, match="RECOGNIZER_DATA"):
        download.fetch_file([mirror("good")], tmp_path / "file" / "a.gz", SHA256, ignore)


@pytest.mark.parametrize("behaviour", ["good", "partial"])
def test_doodles_are_cut_to_the_chosen_number(mirror, tmp_path, behaviour):
    for asked, kept in ((30, 30), (2000, 2000), (30, 2000), (9999, 5000)):
        download.fetch_doodles(["The Mona Lisa"], asked, mirror(behaviour), tmp_path, ignore)
        assert (tmp_path / "The Mona Lisa.bin").read_bytes() == HOUSES[: len(HOUSES) // 5000 * kept]


def test_a_cut_off_last_doodle_is_left_out():
    one = quickdraw_bytes([DOODLES["ladder"]])
    for cut in range(len(one)):
        drawings, end = quickdraw.parse(one + one[:cut])
        assert (len(drawings), end) == (1, len(one))
    assert drawings[0][1].tolist() == [[89, 0], [89, 255]]


@pytest.mark.parametrize(
    ("folder", "reader", "sizes"),
    [
        ("mnist", idx, (60_000, 10_000)),
        ("pendigits", pendigits, (7_494, 3_498)),
        ("swiss-digits", swiss, (6_277, 2_371)),
    ],
)
def test_the_real_sets_have_their_published_sizes(data, folder, reader, sizes):
    train, validation, test = (
        len(reader.read_split(data / folder, split)[1]) for split in ("train", "validation", "test")
    )
    assert (train + validation, test) == sizes


@pytest.mark.parametrize(
    ("folder", "reader"), [("mnist", idx), ("pendigits", pendigits), ("swiss-digits", swiss)]
)
def test_real_handwriting_is_recognized(data, digits, folder, reader):
    drawn, values = reader.read_split(data / folder, "validation")
    labels = [answer.label for answer in digits.predict_many(drawn[::5])]
    assert np.mean(np.array(labels) == values[::5].astype(str)) > 0.975


def test_the_doodle_labels_are_the_official_categories(doodles):
    assert doodles.labels == quickdraw.CATEGORIES
    assert len(doodles.labels) == 345
