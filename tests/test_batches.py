import csv
import gzip
import io
import json
from pathlib import Path

import pytest
from PIL import Image
from typer.testing import CliRunner

from recognizer import InputError, batches
from recognizer.cli import cli
from recognizer.datasets import ndjson
from recognizer.spreadsheet import as_text
from tests.writing import encoded, ink_of, picture_of, strokes_of


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(encoded(picture_of(ink_of(strokes_of(text)))))


def line(text):
    return json.dumps({"word": text, "drawing": strokes_of(text)}).encode() + b"\n"


def run(*arguments):
    return CliRunner().invoke(cli, arguments, catch_exceptions=False)


def records(result):
    return [json.loads(row) for row in result.stdout.splitlines()]


def test_a_folder_is_read_in_natural_order_past_stray_files():
    for name, text in {"in/10.png": "0", "in/2.PNG": "2", "in/more/a.png": "7"}.items():
        save(name, text)
    for stray in ("in/.DS_Store", "in/._2.png", "in/notes.txt"):
        Path(stray).write_text("stray")
    result = run("predict", "in", "--json")
    assert [row["label"] for row in records(result)] == ["2", "0", "7"]
    assert {"source", "label", "confidence", "sure", "top", "votes"} == set(records(result)[0])
    assert result.exit_code == 0
    [note] = result.stderr.splitlines()
    assert note == "in: Passed over files that are neither pictures nor ndjson (1): 'notes.txt'"


def test_linked_folders_are_followed_but_not_back_up():
    save("in/1.png", "2")
    save("elsewhere/1.png", "7")
    for link, target in {"in/more": "elsewhere", "elsewhere/back": "in", "in/up": "."}.items():
        Path(link).symlink_to(Path(target).resolve())
    rows = records(run("predict", "in", "--json"))
    assert [(row["source"], row["label"]) for row in rows] == [
        ("in/1.png", "2"),
        ("in/more/1.png", "7"),
    ]


@pytest.mark.parametrize("name", ["scan.tiff", "scan.pdf"])
@pytest.mark.parametrize(("command", "field"), [("predict", "label"), ("read", "text")])
def test_every_page_is_read(name, command, field):
    first, *rest = (Image.fromarray(picture_of(ink_of(strokes_of(text)))) for text in "207")
    first.save(name, save_all=True, append_images=rest)
    rows = records(run(command, ".", "--json"))
    assert [(row["source"], row[field]) for row in rows] == [
        (f"{name}:{page}", text) for page, text in enumerate("207", start=1)
    ]


def test_a_damaged_pdf_is_named():
    Path("cut.pdf").write_bytes(b"%PDF-1.4 and no more")
    assert "cut.pdf: The PDF is damaged" in run("predict", "cut.pdf").stderr


def test_bad_files_are_named_and_the_rest_go_on():
    save("good.png", "7")
    Path("empty.png").touch()
    Path("bare").mkdir()
    result = run("predict", "empty.png", "gone.ndjson", "bare", "good.png")
    assert result.exit_code == 1
    assert result.stdout.splitlines()[1].split()[0] == "7"
    for cause in (
        "empty.png: The file is empty",
        "gone.ndjson: The file cannot",
        "bare: The folder",
    ):
        assert cause in result.stderr


@pytest.mark.parametrize("name", ["rows.ndjson", "ROWS.NDJSON.GZ"])
def test_ndjson_is_read_simplified_or_raw_and_as_windows_saves_it(name):
    raw = json.dumps({"drawing": [[[-0.5, 60, 22], [0, 0, 100.5], [0, 90, 200]]]}).encode()
    text = b"\xef\xbb\xbf" + line("2").replace(b"\n", b"\r\n\r\n") + raw
    Path(name).write_bytes(gzip.compress(text) if name.endswith("GZ") else text)
    rows = records(run("predict", name, "--json"))
    assert [(row["source"], row["label"], row.get("word")) for row in rows] == [
        (f"{name}:1", "2", "2"),
        (f"{name}:3", "7", None),
    ]


def test_a_raw_row_of_two_points_is_not_ambiguous_and_a_row_may_list_points():
    rows = [[[[50, 50], [0, 100], [0, 120]]], [[[0, 0], [60, 0], [20, 100]]]]
    Path("rows.ndjson").write_text("\n".join(json.dumps({"drawing": row}) for row in rows))
    assert [row["label"] for row in records(run("predict", "rows.ndjson", "--json"))] == ["1", "7"]


BAD_ROWS = {
    "not JSON": b'{"drawing": [[[1, 2',
    "nested too deeply": b"[" * 100_000,
    'no "drawing"': b'{"word": "cat"}',
    "2 x values but 1 y": b'{"drawing": [[[1, 2], [1]]]}',
    "NaN": b'{"drawing": [[[NaN], [1]]]}',
    "not UTF-8": b"\xff\xfe{}",
}


@pytest.mark.parametrize("cause", BAD_ROWS)
def test_a_bad_row_is_named_and_the_rest_go_on(cause):
    Path("rows.ndjson").write_bytes(BAD_ROWS[cause] + b"\n" + line("7"))
    result = run("predict", "rows.ndjson", "--json")
    assert result.stderr.startswith("Error: rows.ndjson:1: ")
    assert cause in result.stderr
    assert ([row["label"] for row in records(result)], result.exit_code) == (["7"], 1)


def test_a_cut_off_gzip_file_gives_the_rows_before_the_cut():
    Path("rows.ndjson.gz").write_bytes(gzip.compress(line("7") * 3)[:-6])
    result = run("predict", "rows.ndjson.gz", "--json")
    assert "cut off" in result.stderr
    assert len(records(result)) == 3


def test_an_endless_line_is_refused(monkeypatch):
    monkeypatch.setattr(ndjson, "MAX_LINE_BYTES", 50)
    with pytest.raises(InputError, match="Line 1 is past the limit"):
        list(ndjson.lines(io.BytesIO(line("0")), "rows.ndjson"))


def test_answers_come_long_before_a_large_file_is_read(digits):
    path = Path("rows.ndjson")
    path.write_bytes(line("7") * 5000)
    answers = batches.predictions(digits, [path])
    next(answers)
    with path.open("r+b") as file:  # had it all been read, the cut would change nothing
        file.truncate(len(line("7")) * 600)
    assert 1 + sum(1 for _ in answers) == 600


def test_csv_keeps_names_as_text():
    save("=1+1.png", "007")
    (row,) = csv.DictReader(io.StringIO(run("read", "=1+1.png", "--csv").stdout))
    assert (row["source"], row["text"]) == ("'=1+1.png", "007")


@pytest.mark.parametrize("cell", ["=1", "+1", "-1", "@a", "\t=1", " =1"])
def test_whatever_could_start_a_formula_is_quoted(cell):
    assert as_text(cell) == "'" + cell


def test_the_table_spells_out_control_characters():
    Path("rows.ndjson").write_text(json.dumps({"word": "\x1b[2J", "drawing": []}))
    assert run("predict", "rows.ndjson").stdout.splitlines()[1].endswith(r"rows.ndjson:1 (\x1b[2J)")


def test_read_gives_each_digit_with_its_box_and_line():
    Path("rows.ndjson").write_bytes(line("02\n7"))
    (row,) = records(run("read", "rows.ndjson", "--json"))
    assert row["text"] == "02\n7"
    assert (row["digits"][2]["line"], row["digits"][2]["box"]) == (1, [0, 150, 60, 250])
    assert "02 | 7" in run("read", "rows.ndjson").stdout
