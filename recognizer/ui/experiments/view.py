"""One experiment on the page: its question, its figures beside the published ones, its charts."""

import pandas as pd
import streamlit as st

from recognizer.errors import InputError
from recognizer.experiments import records
from recognizer.experiments.experiment import Experiment
from recognizer.experiments.findings import Record
from recognizer.ui import charts
from recognizer.ui.experiments.charts import show_charts
from recognizer.ui.experiments.rerun import own_record, rerun_controls
from recognizer.ui.text import plain

_RECORDED, _OWN = "Recorded", "Your rerun"


def show_experiment(experiment: Experiment) -> None:
    st.header(experiment.question, anchor=False)
    st.markdown(plain(experiment.set_up))
    runs: dict[str, Record] = {}
    with st.container():
        try:
            runs[_RECORDED] = records.read(experiment)
        except InputError as error:
            st.error(plain(str(error)))
        if own := own_record(experiment):
            runs[_OWN] = own
        if runs:
            _comparison(experiment, runs)
    with st.container():
        rerun_controls(experiment)
    if runs:
        show_charts(experiment, runs[_chosen_run(list(runs))])


def _comparison(experiment: Experiment, runs: dict[str, Record]) -> None:
    found = {name: experiment.findings(record) for name, record in runs.items()}
    what, published, _ = zip(*next(iter(found.values())), strict=True)
    frame = pd.DataFrame(
        {"Figure": what, "Published": published}
        | {name: [finding.measured for finding in own] for name, own in found.items()}
    )
    st.table(frame.map(plain), hide_index=True, border="horizontal")
    st.markdown(f"**Against the published figures.** {plain(experiment.remarks)}")
    with st.container(horizontal=True, vertical_alignment="center"):
        notes = (f"{name}: {_provenance(experiment, record)}" for name, record in runs.items())
        st.caption("  \n".join(map(plain, notes)), width="stretch")
        charts.csv_button(lambda: frame, f"{experiment.name}-findings")


def _provenance(experiment: Experiment, record: Record) -> str:
    changes = [
        f"{setting.label}: {', '.join(value) if isinstance(value, list) else value}."
        for setting in experiment.settings
        if setting.name != "samples"
        and setting.checked(value := record["settings"][setting.name]) != setting.full
    ]
    cost = f"{record['samples']:,} samples, in {record['cpu_seconds']:.1f} CPU seconds."
    return " ".join([cost, *changes])


def _chosen_run(names: list[str]) -> str:
    if len(names) == 1:
        return names[0]
    return st.segmented_control("Charts of", names, default=_OWN, required=True) or _OWN
