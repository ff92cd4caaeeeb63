"""Rerun an experiment from the page. A visitor's reruns are known to their session alone."""

from typing import Any

import streamlit as st

from recognizer.datasets.cache import data_folder
from recognizer.errors import DataError, InputError
from recognizer.experiments.catalog import Experiment
from recognizer.experiments.records import Record
from recognizer.experiments.reruns import Rerun, RerunQueue
from recognizer.experiments.settings import Choice, Number, Setting
from recognizer.ui.dashboard.samples import offer_download
from recognizer.ui.text import plain

_LATEST, _RECORDS = "experiment-rerun", "experiment-records"
_COLUMNS = 3


@st.cache_resource(show_spinner=False)
def _queue() -> RerunQueue:
    return RerunQueue()


def own_record(experiment: Experiment) -> Record | None:
    """Return the visitor's last finished rerun of an experiment."""
    finished = st.session_state.setdefault(_RECORDS, {})
    latest: Rerun | None = st.session_state.get(_LATEST)
    if latest and latest.state == "done":
        finished[latest.experiment.name] = latest.record
    return finished.get(experiment.name)


def rerun_controls(experiment: Experiment) -> None:
    latest: Rerun | None = st.session_state.get(_LATEST)
    busy = latest is not None and latest.is_active
    with st.expander("Rerun it with other settings", icon=":material/replay:"):
        _form(experiment, busy)
    if latest and busy:
        _watch(latest)
    elif latest and latest.experiment is experiment:
        if latest.state == "failed":
            st.error(plain(latest.error))
        elif latest.state == "stopped":
            st.info("The rerun was stopped.")
        elif st.session_state[_RECORDS].get(experiment.name) is not latest.record:
            st.rerun()  # it finished after the table above was drawn
        else:
            st.success("The rerun is done. Its figures are in the table, and its charts are below.")


def _form(experiment: Experiment, busy: bool) -> None:
    try:
        experiment.check_extras()
    except InputError as error:
        st.info(plain(str(error)))
        return
    changes = {}
    for index, setting in enumerate(experiment.settings):
        if index % _COLUMNS == 0:
            columns = st.columns(_COLUMNS, gap="medium")
        with columns[index % _COLUMNS]:
            changes[setting.name] = _widget(setting, f"experiment-{experiment.name}-{setting.name}")
    try:
        experiment.check_data(data_folder(), experiment.settled(changes))
        if st.button("Run", type="primary", icon=":material/play_arrow:", disabled=busy):
            st.session_state[_LATEST] = _queue().add(experiment, changes, data_folder())
            st.rerun()
    except DataError:
        offer_download("A rerun needs the data set, which is not here yet.", experiment.task)
    except InputError as error:
        st.warning(plain(str(error)))


def _widget(setting: Setting, key: str) -> Any:
    kept: dict[str, Any] = {"key": key, "persist_state": "session"}
    if isinstance(setting, Number):
        first = setting.trial or setting.full
        return st.select_slider(setting.label, setting.steps, first, "{:,}".format, **kept)
    if isinstance(setting, Choice):
        first_index = setting.options.index(setting.full)
        return st.selectbox(setting.label, setting.options, first_index, **kept)
    most = setting.bounds[1]
    return st.multiselect(setting.label, setting.options, setting.full, max_selections=most, **kept)


@st.fragment(run_every=0.7)
def _watch(rerun: Rerun) -> None:
    if not rerun.is_active:
        st.rerun()
    stage, done, total = rerun.progress
    if ahead := _queue().ahead_of(rerun):
        stage = f"Waiting in line, behind {ahead} other {'rerun' if ahead == 1 else 'reruns'}"
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.progress(done / total if total else 0.0, plain(f"{rerun.experiment.title}: {stage}"))
        st.button("Stop", icon=":material/stop:", on_click=_queue().stop, args=(rerun,))
