import re

import pytest

from recognizer.experiments import records
from recognizer.experiments.catalog import EXPERIMENTS
from tests import driving
from tests.experiment_data import made_up_data

expect = pytest.importorskip("playwright.sync_api").expect


def open_form(page, address, title="k-NN ladder"):
    page.goto(f"{address}/experiments?experiment={title}")
    page.get_by_text("Rerun it with other settings").click(timeout=120_000)


def test_every_experiment_is_shown_in_full_without_any_data(page, server):
    page.goto(f"{server}/experiments")
    for experiment in EXPERIMENTS.values():
        page.get_by_role("tab", name=experiment.title).click(timeout=120_000)
        expect(page.get_by_role("heading", name=experiment.question)).to_be_visible()
        first = experiment.findings(records.read(experiment))[0]
        row = page.get_by_test_id("stTable").get_by_role("row").filter(has_text=first.what)
        expect(row).to_contain_text(first.published)
        expect(row).to_contain_text(first.measured)
        expect(page.locator(".js-plotly-plot:visible").nth(1)).to_be_visible()
        expect(page.get_by_test_id("stException")).to_have_count(0)

    page.get_by_role("tab", name="k-NN ladder").click()
    expect(page.get_by_role("heading", name="All 243 points")).to_be_visible()
    page.get_by_text("Rerun it with other settings").click()
    expect(page.get_by_role("button", name=re.compile("Download data"))).to_be_visible()


def test_a_visitor_stops_and_sees_only_their_own_rerun(browser, page, tmp_path):
    run, stop = ({"role": "button", "name": re.compile(f"{name}$")} for name in ("Run", "Stop"))
    with (
        driving.running_app(env={"RECOGNIZER_DATA": str(made_up_data(tmp_path))}) as address,
        browser.new_context() as other_visitor,
    ):
        other = other_visitor.new_page()
        open_form(other, address, "Templates")
        open_form(page, address)
        main, others_main = (tab.get_by_test_id("stMain") for tab in (page, other))
        main.get_by_role(**run).click()
        others_main.get_by_role(**run).click()
        others_main.get_by_role(**stop).click()
        expect(other.get_by_text("The rerun was stopped.")).to_be_visible()

        expect(page.get_by_role("columnheader", name="Your rerun")).to_be_visible(timeout=120_000)
        expect(page.get_by_text("Your rerun: 300 samples")).to_be_visible()
        other.get_by_role("tab", name="k-NN ladder").click()
        expect(other.get_by_role("heading", name="All 243 points")).to_be_visible()
        expect(other.get_by_text("Your rerun")).to_have_count(0)


def test_a_clicked_example_is_recognized(page, server):
    page.goto(server)
    page.get_by_text("Fashion", exact=True).click(timeout=120_000)
    page.get_by_role("img", name=re.compile("Example .*Trouser")).click()
    expect(page.get_by_role("status").filter(has_text="Trouser")).to_be_visible()
