"""Rerun an experiment from the page. A visitor's reruns are known to their session alone."""

from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from recognizer.datasets.cache import data_folder
from recognizer.errors import DataError, InputError
from recognizer.experiments import records
from recognizer.experiments.experiment import Experiment
from recognizer.experiments.findings import Record
from recognizer.experiments.settings import ChoiceSetting, NumberSetting, Setting
from recognizer.server.jobs import Job, JobQueue
from recognizer.ui.dashboard.samples import offer_download
from recognizer.ui.text import plain

_LATEST, _RECORDS = "experiment-rerun", "experiment-records"
_COLUMNS = 3


class _Rerun(NamedTuple):
    experiment: Experiment
    job: Job[Record]


@st.cache_resource(show_spinner=False)
def _queue() -> JobQueue:
    return JobQueue(lowest_priority=True)


def own_record(experiment: Experiment) -> Record | None:
    """Return the visitor's last finished rerun of an experiment."""
    finished = st.session_state.setdefault(_RECORDS, {})
    latest: _Rerun | None = st.session_state.get(_LATEST)
    if latest and latest.job.state == "done":
        finished[latest.experiment.name] = latest.job.result
    return finished.get(experiment.name)


def rerun_controls(experiment: Experiment) -> None:
    latest: _Rerun | None = st.session_state.get(_LATEST)
    busy = latest is not None and latest.job.is_active
    with st.expander("Rerun it with other settings", icon=":material/replay:"):
        _form(experiment, busy)
    if latest and busy:
        _watch(*latest)
    elif latest and latest.experiment is experiment:
        if latest.job.state == "failed":
            st.error(plain(latest.job.error))
        elif latest.job.state == "stopped":
            st.info("The rerun was stopped.")
        elif st.session_state[_RECORDS].get(experiment.name) is not latest.job.result:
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
        settings = experiment.checked_settings(changes)
        experiment.check_data(data_folder(), settings)
        if st.button("Run", type="primary", icon=":material/play_arrow:", disabled=busy):
            job = _queue().add(partial(records.run, experiment, settings, data_folder()))
            st.session_state[_LATEST] = _Rerun(experiment, job)
            st.rerun()
    except DataError:
        reason = "A rerun needs the data set, which is not here yet."
        offer_download(reason, experiment.task.download)
    except InputError as error:
        st.warning(plain(str(error)))


def _widget(setting: Setting, key: str) -> Any:
    kept: dict[str, Any] = {"key": key, "persist_state": "session"}
    if isinstance(setting, NumberSetting):
        first = setting.trial or setting.full
        return st.select_slider(setting.label, setting.steps, first, "{:,}".format, **kept)
    if isinstance(setting, ChoiceSetting):
        first_index = setting.options.index(setting.full)
        return st.selectbox(setting.label, setting.options, first_index, **kept)
    most = setting.bounds[1]
    return st.multiselect(setting.label, setting.options, setting.full, max_selections=most, **kept)


@st.fragment(run_every=0.7)
def _watch(experiment: Experiment, job: Job[Record]) -> None:
    if not job.is_active:
        st.rerun()
    stage, done, total = job.progress
    if ahead := _queue().ahead_of(job):
        stage = f"Waiting in line, behind {ahead} other {'rerun' if ahead == 1 else 'reruns'}"
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.progress(done / total if total else 0.0, plain(f"{experiment.title}: {stage}"))
        st.button("Stop", icon=":material/stop:", on_click=_queue().stop, args=(job,))
