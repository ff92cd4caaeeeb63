"""Nothing that the product starts talks to another host, or reads weights that are not its own."""

import os
import subprocess
import sys
import tomllib
from urllib.parse import urlsplit

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper
from streamlit import net_util
from streamlit.web import cli as streamlit

from recognizer import InputError
from recognizer.commands.app import app
from recognizer.locations import ROOT
from recognizer.runtime import session_of
from tests import driving
from tests.samples import digit

# It stops at the import, so that ONNX Runtime never starts with its telemetry on.
WATCH_THE_IMPORT = """
import os, sys
def watch(event, arguments):
    if event == "import" and arguments[0].startswith("onnxruntime"):
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)
sys.addaudithook(watch)
"""
STARTS = {
    "library": "import recognizer; recognizer.load('digits')",
    "command": "from recognizer.cli import cli; cli(['predict', 'any.png'])",
    "app.py": (
        "import contextlib, runpy\n"
        "with contextlib.suppress(Exception): runpy.run_path('app.py')  # pages need a server\n"
        "import onnxruntime"
    ),
    "worker": "import recognizer.server.worker; import onnxruntime",
}


def setting_at_import(start, **variables):
    env = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    words = [sys.executable, "-c", WATCH_THE_IMPORT + start]
    return subprocess.check_output(words, env=env | variables, text=True, cwd=ROOT).strip()


@pytest.mark.parametrize("start", STARTS)
def test_telemetry_is_off_before_onnx_runtime_is_imported(start):
    assert setting_at_import(STARTS[start]) == "1"


def test_the_users_own_choice_of_telemetry_stands():
    assert setting_at_import(STARTS["library"], ORT_DISABLE_TELEMETRY="0") == "0"


def test_streamlit_gathers_nothing_and_need_not_look_up_its_public_address(monkeypatch):
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
    assert config["browser"]["gatherUsageStats"] is False
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: "127.0.0.1")
    monkeypatch.setattr(streamlit, "main", lambda *words, **options: None)
    app(host="0.0.0.0")
    assert os.environ["STREAMLIT_BROWSER_SERVER_ADDRESS"] == "localhost"


def test_no_page_asks_another_host_for_anything(server, page):
    asked = []

    def is_foreign(url):
        return urlsplit(url).netloc not in ("", urlsplit(server).netloc)

    page.context.on("request", lambda request: asked.append(request.url))
    page.context.route(is_foreign, lambda route: route.abort())
    page.context.route_web_socket(is_foreign, lambda socket: asked.append(socket.url))
    for file in sorted((ROOT / "pages").glob("*.py")):
        page.goto(server if file.stem == "draw" else f"{server}/{file.stem}")
        wait_until_shown(page)
        if file.stem == "draw":
            driving.draw(page, digit(7))
            driving.settle(page)
        for tab in page.get_by_role("tab").all():
            if tab.is_visible():
                tab.click()
                wait_until_shown(page)
    assert any("plotly" in url.lower() for url in asked)  # so the pages did show
    assert list(filter(is_foreign, asked)) == []


def wait_until_shown(page):
    page.locator(
        '[data-testid="stMain"] [data-testid="stElementContainer"]:visible'
    ).first.wait_for()
    page.locator('[data-test-script-state="notRunning"]').wait_for(timeout=90_000)
    page.wait_for_timeout(300)  # for what the elements load once they are on the page


def adding(weights, in_a_node):
    nodes = [helper.make_node("Add", ["x", "w"], ["y"], name="location")]
    if in_a_node:
        nodes.insert(0, helper.make_node("Constant", [], ["w"], value=weights))
    x, y = (helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [2]) for name in "xy")
    graph = helper.make_graph(nodes, "add", [x], [y], [] if in_a_node else [weights])
    model = helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 17)])
    return model.SerializeToString()


@pytest.mark.parametrize("in_a_node", [False, True])
def test_weights_in_another_file_are_refused(in_a_node, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    weights = numpy_helper.from_array(np.ones(2, np.float32), "w")
    [sums] = session_of(adding(weights, in_a_node)).run(None, {"x": np.ones(2, np.float32)})
    assert sums.tolist() == [2, 2]

    (tmp_path / "weights.bin").write_bytes(weights.raw_data)
    onnx.external_data_helper.set_external_data(weights, "weights.bin")
    weights.ClearField("raw_data")
    with pytest.raises(InputError, match="external data"):
        session_of(adding(weights, in_a_node))


def test_a_graph_that_does_not_load_is_refused():
    with pytest.raises(InputError, match="cannot be run"):
        session_of(b"no graph")
