import shutil

import pytest

from recognizer import InputError
from recognizer.datasets import swiss

WRITERS = {"0001_CH4M": 1, "0010_CH3M": 2, "0012_CH3M": 3, "0019_US5M": 4}  # each writes one digit


def publish(folder):
    for writer, digit in WRITERS.items():
        for name in (f"{digit}/number-1.png", "scan-000.jpg", "UNCATEGORIZED/number-2.png"):
            (folder / writer / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / writer / name).write_text(writer)


@pytest.mark.parametrize("within", [".", "numbers-master"])
def test_the_publishers_layout_is_split_by_writer(within, tmp_path):
    assert not swiss.is_present(tmp_path)
    publish(tmp_path / within)
    assert swiss.is_present(tmp_path)
    for split, digits in {"train": [1, 4], "validation": [2], "test": [3]}.items():
        scans, found = swiss.read_split(tmp_path, split)
        assert found.tolist() == [WRITERS[scan.decode()] for scan in scans] == digits


def test_zips_of_the_publishers_folders_are_read_and_others_refused(tmp_path):
    publish(tmp_path / "clone")
    shutil.make_archive(tmp_path / "train", "zip", tmp_path / "clone", "0001_CH4M")
    shutil.make_archive(tmp_path / "test", "zip", tmp_path / "clone" / "0012_CH3M")
    assert swiss.read_split(tmp_path, "train")[1].tolist() == [1]
    with pytest.raises(InputError, match=r"test\.zip holds no test scans"):
        swiss.read_split(tmp_path, "test")
