"""Reading users' data: every form gives the same corpus, or a message that names the cause."""

import gzip
import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from recognizer import InputError
from recognizer.datasets.own import read_corpus
from recognizer.datasets.own.splitting import split_rows
from recognizer.ink.framing import CHARACTER, DOODLE, OBJECT
from tests import symbols

SHAPES = ("box", "cross", "tick")
SAMPLES = [(number, shape, seed) for number, shape in enumerate(SHAPES) for seed in range(5)]
ROWS = [[number, *symbols.pixels(shape, seed).ravel().tolist()] for number, shape, seed in SAMPLES]
HEADER = ["label", *(f"pixel{number}" for number in range(784))]
SPLITS = ("train", "validation", "test")


def contents(corpus):
    return corpus.labels, [corpus[name].fingerprint for name in SPLITS]


def text_of(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def label_last(rows):
    return [[*row[1:], row[0]] for row in rows]


def read_text(folder, text, name="data.csv", **options):
    (folder / name).write_bytes(text.encode())
    return read_corpus(folder / name, **options)


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return read_text(tmp_path_factory.mktemp("clean"), text_of([HEADER, *ROWS]))


@pytest.fixture
def pictures(tmp_path):
    for _, shape, seed in SAMPLES:
        (tmp_path / "pictures" / shape).mkdir(parents=True, exist_ok=True)
        (tmp_path / "pictures" / shape / f"{seed}.png").write_bytes(symbols.png(shape, seed))
    return tmp_path / "pictures"


def test_training_sees_what_predict_will(clean):
    framed = CHARACTER.maps([CHARACTER.crop(symbols.pixels(s, seed)) for _, s, seed in SAMPLES])
    assert clean.labels == ("0", "1", "2")
    assert [len(clean[name]) for name in SPLITS] == [9, 3, 3]
    for name in SPLITS:
        for seen, number in zip(clean[name].maps(slice(None)), clean[name].classes, strict=True):
            gaps = np.abs(framed - seen).max(axis=(1, 2, 3))
            assert gaps.min() < 0.003
            assert SAMPLES[gaps.argmin()][0] == number


TABLES = {
    "no header": text_of(ROWS),
    "label last": text_of(label_last([HEADER, *ROWS])),
    "label last, no header": text_of(label_last(ROWS)),
    "semicolons": text_of([HEADER, *ROWS], ";"),
    "tabs": text_of(ROWS, "\t"),
    "spaces after commas": text_of([HEADER, *ROWS], ", "),
    "byte-order mark": "\ufeff" + text_of(ROWS),
    "Windows line ends": text_of([HEADER, *ROWS]).replace("\n", "\r\n"),
    "empty rows": text_of([[], HEADER, [""] * 785, *ROWS[:4], [], *ROWS[4:], [""] * 785]),
    "a title": text_of([["My symbols", *[""] * 784], ["saved", 2024], [], HEADER, *ROWS]),
    "quotes": text_of([[f'"{cell}"' for cell in row] for row in [HEADER, *ROWS]]),
    "an empty margin": text_of([["", *row, ""] for row in [HEADER, *ROWS]]),
    "pandas' index": text_of([["", *HEADER], *([at, *row] for at, row in enumerate(ROWS))]),
    "pandas' column numbers": text_of([range(785), *ROWS]),
    "another name": text_of([["Zeichen", *HEADER[1:]], *ROWS]),
    "columns sorted by name": text_of(zip(*sorted(zip(HEADER, *ROWS, strict=True)), strict=True)),
    "joined files": text_of([HEADER, *ROWS[:7], HEADER, *ROWS[7:]]),
    "NumPy's floats": text_of([[f"{cell:.18e}" for cell in row] for row in ROWS], " "),
    "0 to 1, decimal commas": text_of(
        [[row[0], *(f"{cell / 255:.5f}".replace(".", ",") for cell in row[1:])] for row in ROWS],
        ";",
    ),
}


@pytest.mark.parametrize("form", TABLES)
def test_a_table_reads_the_same_however_it_was_saved(form, clean, tmp_path):
    assert contents(read_text(tmp_path, TABLES[form])) == contents(clean)


def with_cell(row, column, value):
    rows = [list(cells) for cells in [HEADER, *ROWS]]
    rows[row - 1][column - 1] = value
    return text_of(rows)


BROKEN_TABLES = {
    "Row 4, column 10: 'oops' is no pixel value": with_cell(4, 10, "oops"),
    "Row 4, column 10: 'nan' is no pixel value": with_cell(4, 10, "nan"),
    "Row 5, column 3: the cell is empty": with_cell(5, 3, ""),
    "Row 6 has the pixel value 999": with_cell(6, 30, 999),
    "Row 7 has no label": with_cell(7, 1, ""),
    "Row 8 is not valid CSV": with_cell(8, 1, '"1'),
    "Row 1 ends at column 12": text_of([ROWS[0][:12], *ROWS]),
    "Row 15 ends at column 400": text_of([*ROWS[:14], ROWS[14][:400]]),
    "there is no label": text_of([row[1:] for row in ROWS]),
    "not a label and a square": text_of([row[:700] for row in ROWS]),
    r"'7' \(data.csv, row 3\) has 1": with_cell(3, 1, 7),
    "only '0'": text_of([HEADER, *ROWS[:5]]),
    "no row below the header": text_of([HEADER]),
    "No row has a label": "",
}


@pytest.mark.parametrize("message", BROKEN_TABLES)
def test_a_broken_table_is_refused_with_the_row_and_the_cause(message, tmp_path):
    with pytest.raises(InputError, match=message):
        read_text(tmp_path, BROKEN_TABLES[message])


def test_two_possible_label_columns_are_asked_about(tmp_path):
    text = text_of([[*row[:-1], 1 + at % 2] for at, row in enumerate(ROWS)])
    with pytest.raises(InputError, match="--label-column"):
        read_text(tmp_path, text)
    assert read_text(tmp_path, text, label_column="first").labels == ("0", "1", "2")
    assert read_text(tmp_path, text, label_column="LAST").labels == ("1", "2")


def test_labels_stay_as_written_and_sort_as_people_do(tmp_path):
    names = ["10", "007", "é"]
    corpus = read_text(tmp_path, text_of([[names[row[0]], *row[1:]] for row in ROWS]))
    assert corpus.labels == ("007", "10", "é")


@pytest.mark.parametrize(
    ("encoding", "separator"), [("cp1252", ";"), ("utf-16", "\t"), ("utf-8", ",")]
)
@pytest.mark.parametrize("names", [("a", "b", "é"), ("ß", "ä", "€")])
def test_a_spreadsheets_encodings_keep_the_labels(encoding, separator, names, tmp_path):
    text = text_of([HEADER, *([names[row[0]], *row[1:]] for row in ROWS)], separator)
    (tmp_path / "data.txt").write_text(text, encoding)
    assert read_corpus(tmp_path / "data.txt").labels == names


def test_a_kaggle_download_keeps_its_labelled_table(clean, tmp_path):
    (tmp_path / "train.csv").write_text(text_of([HEADER, *ROWS]))
    (tmp_path / "test.csv").write_text(text_of([row[1:] for row in [HEADER, *ROWS]]))
    (tmp_path / "sample_submission.csv").write_text("ImageId,Label\n1,0\n")
    corpus = read_corpus(tmp_path)
    assert contents(corpus) == contents(clean)
    assert any("test.csv" in note for note in corpus.notes)


def write_idx(path, array):
    content = bytes([0, 0, 8, array.ndim]) + np.array(array.shape, ">u4").tobytes()
    content += array.astype(np.uint8).tobytes()
    path.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)


def test_idx_files_find_each_other(clean, tmp_path):
    table = np.array(ROWS)
    images, labels = tmp_path / "my-images-idx3-ubyte.gz", tmp_path / "my-labels.idx1-ubyte"
    write_idx(images, table[:, 1:].reshape(-1, 28, 28))
    with pytest.raises(InputError, match="no IDX file of labels"):
        read_corpus(images)
    write_idx(labels, table[:-1, 0])
    with pytest.raises(InputError, match=r"15 pictures, but .* 14 labels"):
        read_corpus(tmp_path)
    write_idx(labels, table[:, 0])
    assert contents(read_corpus(images)) == contents(read_corpus(tmp_path)) == contents(clean)
    images.write_bytes(images.read_bytes()[:-30])
    with pytest.raises(InputError, match=r"my-images.* cannot be read"):
        read_corpus(tmp_path)


def test_a_zip_with_strays_reads_as_its_clean_folder(pictures):
    expected = contents(read_corpus(pictures))
    assert expected[0] == SHAPES
    for stray in (".DS_Store", "box/._0.png", "box/Thumbs.db", "box/notes.txt", "cover.png"):
        (pictures / stray).write_bytes(b"stray")
    (pictures / "box/0.png").rename(pictures / "box/0.PNG")
    archive = shutil.make_archive(pictures, "zip", pictures.parent, pictures.name)
    with zipfile.ZipFile(archive, "a") as opened:
        opened.writestr("__MACOSX/pictures/box/1.png", "stray")
    assert contents(read_corpus(pictures)) == expected
    assert contents(read_corpus(pictures.with_suffix(".zip"))) == expected


@pytest.mark.parametrize(
    ("train", "test"),
    [
        ("Train/{}", "test/{}"),
        ("trainingSet/trainingSet/{}", "testSet/{}"),
        ("trainset/{}", "TEST_2024/{}"),
        ("{}/train", "{}/test"),
    ],
)
def test_given_splits_are_kept(train, test, pictures, tmp_path):
    for shape in SHAPES:
        shutil.copytree(pictures / shape, tmp_path / "split" / train.format(shape))
    shutil.copytree(pictures / "box", tmp_path / "split" / test.format("box"))
    corpus = read_corpus(tmp_path / "split")
    assert corpus.labels == SHAPES
    assert corpus["test"].classes.tolist() == [0] * 5


def test_folders_that_hold_the_same_subfolders_are_asked_about(pictures, tmp_path):
    for writer in ("anna", "ben"):
        shutil.copytree(pictures, tmp_path / "class" / writer)
    shutil.rmtree(tmp_path / "class/ben/tick")
    with pytest.raises(InputError, match=r"'anna', 'ben' hold the same .*'box'.* --classes inner"):
        read_corpus(tmp_path / "class")
    assert read_corpus(tmp_path / "class", classes="inner").labels == SHAPES
    assert read_corpus(tmp_path / "class", classes="outer").labels == ("anna", "ben")


def test_no_class_is_dropped_without_a_word(pictures):
    for name in ("empty", "vector", "blank"):
        (pictures / name).mkdir()
    for number in range(3):
        (pictures / f"vector/{number}.svg").write_text("<svg/>")
        Image.new("L", (50, 50), 255).save(pictures / f"blank/{number}.png")
    for path in (pictures, Path(shutil.make_archive(pictures, "zip", pictures))):
        corpus = read_corpus(path)
        assert corpus.labels == SHAPES
        assert "Passed over folders with no picture (2): 'empty', 'vector'" in corpus.notes
        assert "Passed over classes with only blank samples (1): 'blank'" in corpus.notes


def test_a_linked_class_and_every_page_of_a_scan_are_samples(pictures):
    (pictures / "square").symlink_to(pictures / "box")
    (pictures / "scanned").mkdir()
    first, *rest = map(Image.open, sorted(pictures.glob("tick/*.png")))
    for name in ("pages.tif", "pages.pdf"):
        first.save(pictures / "scanned" / name, save_all=True, append_images=rest)
    corpus = read_corpus(pictures)
    counts = np.bincount(np.concatenate([corpus[name].classes for name in SPLITS]))
    assert dict(zip(corpus.labels, counts, strict=True)) == {
        **dict.fromkeys([*SHAPES, "square"], 5),
        "scanned": 10,
    }


def test_a_class_may_be_named_train(pictures):
    (pictures / "box").rename(pictures / "train")
    (pictures / "tick").rename(pictures / "test")
    shutil.rmtree(pictures / "cross")
    assert read_corpus(pictures).labels == ("test", "train")


def test_a_blank_picture_is_noted_and_a_broken_one_named(pictures):
    Image.new("L", (50, 50), 255).save(pictures / "tick/blank.png")
    assert any("tick/blank.png" in note for note in read_corpus(pictures).notes)
    (pictures / "tick/cut.png").write_bytes(symbols.png("tick")[:99])
    with pytest.raises(InputError, match=r"tick/cut\.png"):
        read_corpus(pictures)


def test_other_pictures_with_the_same_labels_have_another_fingerprint(pictures):
    before = read_corpus(pictures)["train"].fingerprint
    for seed in range(5):
        (pictures / f"box/{seed}.png").write_bytes(symbols.png("box", seed + 9))
    assert read_corpus(pictures)["train"].fingerprint != before


def test_filled_things_are_framed_as_objects_unless_told(pictures):
    assert read_corpus(pictures).framing is CHARACTER
    for size, file in enumerate(pictures.glob("*/*.png"), start=50):
        image = Image.new("RGB", (100, 100), "white")
        ImageDraw.Draw(image).ellipse((20, 20, 80, size), "navy")
        image.save(file)
    assert read_corpus(pictures).framing is OBJECT
    assert read_corpus(pictures, framing=CHARACTER).framing is CHARACTER


def test_strokes_are_labelled_by_word_or_else_by_file(tmp_path):
    rows = [{"word": shape, "drawing": symbols.drawn(shape, seed)} for _, shape, seed in SAMPLES]
    text = "\n\n".join(map(json.dumps, rows))
    corpus = read_text(tmp_path, text, "all.ndjson")
    assert (corpus.labels, corpus.framing) == (SHAPES, DOODLE)

    (tmp_path / "files").mkdir()
    for shape in SHAPES:
        lines = "\n".join(json.dumps(row["drawing"]) for row in rows if row["word"] == shape)
        (tmp_path / f"files/{shape}.ndjson.gz").write_bytes(gzip.compress(lines.encode()))
    assert contents(read_corpus(tmp_path / "files")) == contents(corpus)

    for line, cause in {
        "{cut": "not JSON",
        '{"drawing": [[[0], [0]]]}': 'no "word"',
        '{"word": "box", "drawing": [[[0, 1], [0]]]}': "2 x values but 1 y",
    }.items():
        with pytest.raises(InputError, match=f"all.ndjson, line 30: .*{cause}"):
            read_text(tmp_path, f"{text}\n{line}", "all.ndjson")


def test_what_is_no_data_is_refused(pictures, tmp_path):
    (tmp_path / "cut.zip").write_bytes(b"PK\3\4")
    (tmp_path / "empty").mkdir()
    for path, cause in {
        "missing": "no file or folder",
        "cut.zip": "not a zip",
        "empty": "no data in a known form",
        "pictures/box": "a folder per class",
    }.items():
        with pytest.raises(InputError, match=cause):
            read_corpus(tmp_path / path)


@given(st.lists(st.integers(3, 60), min_size=2, max_size=6))
def test_every_class_is_in_every_split_and_no_sample_in_two(sizes):
    classes = np.repeat(np.arange(len(sizes)), sizes)
    splits = split_rows(classes, np.full(len(classes), "train"), seed=0).values()
    assert sorted(np.concatenate(list(splits))) == list(range(len(classes)))
    assert all(set(classes[rows]) == set(classes) for rows in splits)
