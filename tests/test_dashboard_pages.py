import hashlib
import json
import re
import shutil
import threading
import time
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from streamlit.testing.v1 import AppTest

import recognizer
from recognizer.datasets import idx
from recognizer.locations import ROOT, TASK_VARIABLE, TRAINED, built_in_tasks
from recognizer.reports.report import read_report, save_report
from recognizer.tasks import TASKS
from recognizer.training import pipeline
from recognizer.ui.charts import shortened
from recognizer.ui.dashboard import tiles
from recognizer.ui.dashboard.head_to_head import verdict
from tests.dashboards import DRAWN, ODD_LABELS, ROSTER, odd_corpus
from tests.driving import free_port
from tests.samples import write_mnist


@pytest.fixture(autouse=True)
def no_data(tmp_path, monkeypatch):
    monkeypatch.setenv("RECOGNIZER_DATA", str(tmp_path / "cache"))


@pytest.fixture(autouse=True)
def panels(monkeypatch):
    """The HTML of each gallery, by its key."""
    shown = {}
    monkeypatch.setattr(tiles, "panel", lambda key, html, css: shown.update({key: html}))
    return shown


@pytest.fixture(scope="module")
def odd_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own") / "odd"
    pipeline.train("odd", odd_corpus(), ROSTER, folder)
    return folder


@pytest.fixture(scope="module")
def crowded_folder(odd_folder, tmp_path_factory):
    """A report of 30 models. The last 28 came ready trained, with their authors' names."""
    folder = shutil.copytree(odd_folder, tmp_path_factory.mktemp("own") / "crowded")
    report = read_report(folder)
    *members, vote = report.models.items()
    ready = replace(report.models["knn"], training_seconds=None, recipe="", curve=[])
    added = [(f"added-{n}", replace(ready, title=f"<i>{n}</i> **b**")) for n in range(28)]
    save_report(folder, replace(report, models=dict([*members, *added, vote])))
    return folder


def visit(name, task, section=None, **state):
    app = AppTest.from_file(str(ROOT / "pages" / f"{name}.py"), default_timeout=120)
    app.query_params.update({name: section} if section else {})
    for key, value in {"navigation_ran": True, "task": str(task), **state}.items():
        app.session_state[key] = value
    app.run()
    assert not app.exception
    return app


def every_section(name, task):
    for tab in visit(name, task).tabs:
        app = visit(name, task, tab.label)
        assert [shown.label for shown in app.tabs if shown.children] == [tab.label]
        yield app


def figures(app):
    return [json.loads(chart.proto.spec) for chart in app.get("plotly_chart")]


def text_of(app):
    return " ".join(item.value for item in [*app.markdown, *app.caption]).replace("\\", "")


def use_mirror(monkeypatch, address, sha256=("",) * 4):
    hashes = idx.by_file_name(*(f"sha256:{each}" for each in sha256))
    download = replace(TASKS["digits"].download, mirrors=(address,), hashes=hashes)
    monkeypatch.setitem(TASKS, "digits", replace(TASKS["digits"], download=download))


@pytest.mark.parametrize("name", ["data", "models"])
@pytest.mark.parametrize("task", built_in_tasks())
def test_every_section_is_full_with_no_data_set(name, task):
    for app in every_section(name, task):
        assert app.subheader
        assert not app.error
        assert len(app.caption) > len(figures(app))


@pytest.mark.parametrize("name", ["data", "models"])
def test_own_classes_stay_text_and_have_nothing_to_download(name, odd_folder, monkeypatch, panels):
    monkeypatch.setenv(TASK_VARIABLE, str(odd_folder))
    drawn = []
    for app in every_section(name, odd_folder):
        assert not app.button
        assert not any("**a**" in item.value for item in [*app.markdown, *app.subheader])
        drawn += [json.dumps(figure["data"] + [figure["layout"]]) for figure in figures(app)]
    everything = "".join([*drawn, *panels.values()])
    assert "&lt;b&gt;x" in everything
    assert "<b>x" not in everything


def test_every_tab_offers_the_newest_of_30_models_as_text(crowded_folder, monkeypatch):
    monkeypatch.setenv(TASK_VARIABLE, str(crowded_folder))
    for app in every_section("models", crowded_folder):
        texts = [item.value for item in [*app.markdown, *app.caption, *app.subheader, *app.info]]
        options = [option for box in [*app.selectbox, *app.multiselect] for option in box.options]
        assert not any("**b**" in text for text in texts)
        assert "<i>27</i> **b**" in " ".join(texts + options).replace("\\", "")
        for figure in figures(app):
            assert "<i>" not in json.dumps(figure["data"] + [figure["layout"]])
            assert sum(trace.get("showlegend", True) for trace in figure["data"]) <= 10


def test_the_vote_meets_the_newest_added_model_first(crowded_folder, monkeypatch):
    monkeypatch.setenv(TASK_VARIABLE, str(crowded_folder))
    app = visit("models", crowded_folder, "Head to head")
    assert [box.value for box in app.selectbox] == ["vote", "added-27"]


def test_the_chosen_models_and_the_vote_each_get_a_colour(crowded_folder, monkeypatch):
    monkeypatch.setenv(TASK_VARIABLE, str(crowded_folder))
    app = visit("models", crowded_folder, "Calibration")
    assert app.multiselect[0].value[-3:] == ["added-25", "added-26", "added-27"]
    app.multiselect[0].set_value([f"added-{n}" for n in range(9)]).run()
    lines = figures(app)[0]["data"]
    assert [line["name"] for line in lines][-2:] == ["&lt;i&gt;8&lt;/i&gt; **b**", "The vote"]
    assert len({line["line"]["color"] for line in lines}) == 10


@pytest.mark.parametrize("task", built_in_tasks())
def test_the_vote_is_explained_with_the_mean_that_it_takes(task):
    formulas = [item.value for item in visit("models", task, "How they work").latex]
    assert len(formulas) == len(recognizer.load(task).models) + 1
    geometric = recognizer.load(task).pool().geometric
    assert (r"\prod_m" in formulas[0], r"\sum_m" in formulas[0]) == (geometric, not geometric)


def test_a_long_name_keeps_both_its_ends_in_a_chart():
    assert shortened("Support vectors & friends, try 12", 20) == "Support vecto…try 12"


def test_searching_for_a_class_shows_it_with_its_look_alike(odd_folder, monkeypatch):
    monkeypatch.setenv(TASK_VARIABLE, str(odd_folder))
    app = visit("models", odd_folder, "Confusion", **{f"dashboard-focus-{odd_folder}": 10})
    shown = figures(app)[0]["layout"]["xaxis"]["ticktext"]
    assert shown[0] == ODD_LABELS[10]
    assert ODD_LABELS[0] in shown


def test_quick_draw_scores_come_with_their_caveat():
    assert "4 to 5 points" in text_of(visit("models", "doodles"))


def test_the_last_drawing_is_on_the_map_and_against_the_templates(panels):
    drawn = {"digits": recognizer.load("digits").framing.crop([[[0, 0], [0, 100]]])}
    *_, star = figures(visit("data", "digits", "Map", last_drawings=drawn))[0]["data"]
    summary = read_report(TRAINED / "digits").summary
    offsets = summary.points - [star["x"][0], star["y"][0]]
    nearest = summary.point_classes[(offsets**2).sum(axis=1).argsort()[:9]]
    assert (nearest == 1).sum() > 4
    visit("data", "digits", "Templates", last_drawings=drawn)
    assert "The template of 1" in panels["against"].split("<figure>")[2]
    bars, _ = figures(visit("data", "digits", "Features", last_drawings=drawn))
    assert bars["data"][1]["name"] == "Your drawing"


def test_the_pixel_table_holds_the_values_of_the_image(panels):
    visit("data", "digits", "Pixels")
    shown = [int(cell or 0) for cell in re.findall(r">(\d*)</td>", panels["pixels"])]
    assert shown == read_report(TRAINED / "digits").summary.prototypes[0].ravel().tolist()


def test_a_damaged_report_gets_a_message(odd_folder, tmp_path, monkeypatch):
    folder = shutil.copytree(odd_folder, tmp_path / "damaged")
    (folder / "report.npz").write_bytes(b"")
    monkeypatch.setenv(TASK_VARIABLE, str(folder))
    assert "is damaged" in visit("models", folder).error[0].value


def test_only_a_lopsided_gap_is_called_significant():
    assert "B is ahead by 2.00 points. The gap is significant" in verdict(["A", "B"], [5, 25], 1000)
    assert "not significant" in verdict(["A", "B"], [12, 10], 1000)
    assert "no gap" in verdict(["A", "B"], [0, 0], 1000)


def test_offline_the_download_says_what_went_wrong(monkeypatch, panels):
    use_mirror(monkeypatch, f"http://127.0.0.1:{free_port()}/")
    app = visit("data", "digits").button("download-data").click().run()
    assert "cannot be reached" in app.error[0].value
    assert "A prototype of 3" in panels["samples"]


def test_the_download_brings_real_samples_to_the_grid_and_the_cells(tmp_path, monkeypatch, panels):
    write_mnist(mirror := tmp_path / "mirror", train=20)
    names = idx.file_names("train") + idx.file_names("t10k")
    sums = tuple(hashlib.sha256((mirror / name).read_bytes()).hexdigest() for name in names)
    handler = partial(SimpleHTTPRequestHandler, directory=mirror)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        use_mirror(monkeypatch, f"http://127.0.0.1:{server.server_port}/", sums)
        app = visit("data", "digits").button("download-data").click().run()
        server.shutdown()
    deadline = time.monotonic() + 120
    while "hourglass" in text_of(app) and time.monotonic() < deadline:
        assert "A prototype of 3" in panels["samples"]
        time.sleep(1)
        app.run()
    assert panels["samples"].count('alt="A test sample of 3"') == 5
    assert not app.button

    cell = {"dashboard-truth-None-digits": 3, "dashboard-given-None-digits": 3}
    app = visit("models", "digits", "Confusion", **cell)
    assert "scoring 50 of its test samples" in text_of(app)
    assert 1 <= panels["cell"].count('alt="True class: 3. Likeliest: 3,') <= 5


def test_clicking_a_cell_shows_it_and_a_table_downloads(server, page):
    from playwright.sync_api import expect

    page.goto(f"{server}/models?models=Confusion")
    page.wait_for_function(DRAWN, arg="Confusion", timeout=180_000, polling=200)
    for truth, answer in ((4, 9), (2, 2)):
        grid = page.locator(".st-key-confusion-0 .nsewdrag")
        box = grid.bounding_box()
        centre = {"x": (answer + 0.5) / 10 * box["width"], "y": (truth + 0.5) / 10 * box["height"]}
        grid.hover(position=centre, force=True)
        expect(page.locator(".hovertext")).to_contain_text(f"{truth} answered as {answer}")
        grid.click(position=centre, force=True)
        count = len(read_report(TRAINED / "digits").models["vote"].answers.cell(truth, answer))
        expect(page.get_by_text(f"The vote answered {answer} for {count:,} of")).to_be_visible()
        expect(page.get_by_alt_text(f"The template of {truth}").first).to_be_visible()
        page.wait_for_function(DRAWN, arg="Confusion", polling=200)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download the whole matrix").click()
    assert saved.value.path().read_text("utf-8-sig").startswith("True class,0,1,2")


@pytest.mark.parametrize("name", ["data", "models"])
def test_a_report_of_format_1_fills_every_section(name, monkeypatch):
    folder = ROOT / "tests" / "files" / "folder-v2"
    report = read_report(folder)
    assert [card.answers.right.sum() for card in report.models.values()] == [27, 30, 30]
    assert report.summary.prototypes.shape == (97, 28, 28)
    monkeypatch.setenv(TASK_VARIABLE, str(folder))
    assert not any(app.error for app in every_section(name, folder))
