import streamlit as st

from recognizer.experiments.catalog import EXPERIMENTS
from recognizer.ui.experiments.view import show_experiment
from recognizer.ui.layout import centred
from recognizer.ui.navigation import require_navigation

require_navigation()
with centred(1200):
    titles = [experiment.title for experiment in EXPERIMENTS.values()]
    tabs = st.tabs(titles, key="experiment", on_change="rerun", bind="query-params")
    for tab, experiment in zip(tabs, EXPERIMENTS.values(), strict=True):
        if tab.open:
            with tab:
                show_experiment(experiment)
