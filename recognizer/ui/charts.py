"""Plotly figures and tables that several pages share. They suit the light and the dark theme."""

import html
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from numpy.typing import ArrayLike

from recognizer.spreadsheet import as_text
from recognizer.ui.text import plain

PRIMARY, ACCENT, GREY = "#6d6cf3", "#f2782c", "#8b8d9e"
FAINT = "rgba(139,141,158,0.4)"
COLOURS = (
    "#2f9be0",
    ACCENT,
    "#2fa866",
    "#e0475b",
    "#a9744f",
    "#e377c2",
    "#c9a800",
    "#1fb8b0",
    PRIMARY,
    GREY,
)
INK_SCALE = [[0, "rgba(109,108,243,0.04)"], [1, "rgba(109,108,243,0.55)"]]
_MISTAKE_SCALE = [[0, "rgba(190,150,130,0.09)"], [1, "rgba(242,120,44,0.65)"]]
_LONGEST_TICK, _LONGEST_IN_LEGEND = 20, 32


def literal(text: str) -> str:
    """Keep users' text as text in a figure, where Plotly would read tags in it."""
    return html.escape(text, quote=False)


def shortened(text: str, longest: int = _LONGEST_IN_LEGEND) -> str:
    """A `literal` that leaves room for the figure. Names often differ only at their ends."""
    if len(text) > longest:
        kept = longest // 3
        text = f"{text[: longest - kept - 1]}…{text[-kept:]}"
    return literal(text)


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def blank_figure(x: str = "", y: str = "", height: int = 360, **layout: Any) -> go.Figure:
    """Return an empty figure with these axis titles."""
    return go.Figure(
        layout={
            "height": height,
            "margin": {"l": 0, "r": 8, "t": 12, "b": 0},
            "xaxis": {"title": {"text": x}, "automargin": True},
            "yaxis": {"title": {"text": y}, "automargin": True},
            "legend": {"orientation": "h", "y": 1, "yanchor": "bottom"},
            "colorway": COLOURS,
            "hoverlabel": {"namelength": -1},
            "dragmode": False,  # on a phone, a swipe must scroll the page
        }
    ).update_layout(**layout)


def named_ticks(labels: Sequence[str]) -> dict[str, Any]:
    """Name the positions 0, 1, ... of an axis. Plotly would take "007" for a number otherwise."""
    return {
        "tickvals": list(range(len(labels))),
        "ticktext": [shortened(label, _LONGEST_TICK) for label in labels],
        "showgrid": False,
        "zeroline": False,
    }


def curves(
    series: Mapping[str, tuple[ArrayLike, ArrayLike]],
    x: str,
    y: str,
    *,
    colours: Mapping[str, str] | None = None,
    markers: bool = False,
    percent: bool = False,
) -> go.Figure:
    """Draw a line for each ``name: (xs, ys)``. With ``percent``, a y of 1 reads 100%."""
    figure = blank_figure(x, y, 400)
    for index, (name, (xs, ys)) in enumerate(series.items()):
        figure.add_scatter(
            x=xs,
            y=ys,
            name=shortened(name),
            mode="lines+markers" if markers else "lines",
            line={"color": colours[name] if colours else colour(index), "width": 2},
        )
    return figure.update_yaxes(tickformat=".4~%", hoverformat=".2%") if percent else figure


def bars(
    labels: Sequence[str], series: Mapping[str, ArrayLike], y: str, *, stacked: bool = False
) -> go.Figure:
    """Draw a bar for each label and series."""
    figure = blank_figure(y=y, barmode="stack" if stacked else "group", xaxis=named_ticks(labels))
    for index, (name, values) in enumerate(series.items()):
        figure.add_bar(
            y=values,
            name=shortened(name),
            marker={"color": colour(index) if index else PRIMARY, "line": {"width": 0}},
            customdata=[literal(label) for label in labels],
            hovertemplate="%{customdata}: %{y}",
        )
    return figure.update_layout(legend_traceorder="normal")


def heatmap(values: np.ndarray, labels: Sequence[str], x: str, y: str, form: str) -> go.Figure:
    """Draw a square table of numbers, each written in the d3 format ``form``."""
    figure = _grid(labels, x, y)
    figure.add_heatmap(
        z=values,
        colorscale=INK_SCALE,
        showscale=False,
        xgap=2,
        ygap=2,
        hoverinfo="skip",
    )
    rows, columns = np.indices(values.shape).reshape(2, -1)
    return figure.add_scatter(
        x=columns,
        y=rows,
        mode="text",
        customdata=values.ravel().tolist(),
        texttemplate=f"%{{customdata:{form}}}",
        textfont={"size": 11, "weight": 600},
        hoverinfo="skip",
    )


def confusion_heatmap(
    counts: ArrayLike,
    labels: Sequence[str],
    *,
    worst: int | None = None,
    marked: tuple[int, int] | None = None,
) -> go.Figure:
    """Draw counts by true class (rows) and answer (columns). A click gives x and y of a cell.

    Mistakes have a colour scale of their own, up to ``worst``, or right answers would drown them.
    """
    counts = np.asarray(counts)
    right = np.eye(len(labels), dtype=bool)
    figure = _grid(labels, "Answer", "True class")
    cells = {"showscale": False, "xgap": 2, "ygap": 2, "hoverinfo": "skip", "zmin": 0}
    green = [[0, "rgba(47,168,102,0.05)"], [1, "rgba(47,168,102,0.35)"]]
    figure.add_heatmap(
        z=np.where(right, counts, np.nan), zmax=counts.max(), colorscale=green, **cells
    )
    worst = max(worst or counts[~right].max(initial=0), 1)
    mistakes = np.where(right, np.nan, counts)
    figure.add_heatmap(z=mistakes, zmax=worst, colorscale=_MISTAKE_SCALE, **cells)
    # A heatmap's cells cannot be selected, so an unseen point stands on each.
    rows, columns = np.indices(counts.shape).reshape(2, -1)
    figure.add_scatter(
        x=columns.tolist(),
        y=rows.tolist(),
        mode="markers+text",
        marker={"symbol": "square", "size": 22, "color": "rgba(0,0,0,0)"},
        text=[str(count or "") for count in counts.ravel()],
        textfont={"size": 11, "weight": 600},
        hovertext=[
            f"{literal(labels[row])} answered as {literal(labels[column])}: {count:,}"
            for row, column, count in zip(rows, columns, counts.ravel(), strict=True)
        ],
        hoverinfo="text",
    )
    if marked:
        row, column = marked
        box = {"x0": column - 0.5, "x1": column + 0.5, "y0": row - 0.5, "y1": row + 0.5}
        figure.add_shape(type="rect", line={"color": PRIMARY, "width": 3}, **box)
    return figure


def _grid(labels: Sequence[str], x: str, y: str) -> go.Figure:
    ticks, ends = {**named_ticks(labels), "fixedrange": True}, [-0.55, len(labels) - 0.45]
    return blank_figure(
        x,
        y,
        420,
        xaxis={**ticks, "range": ends, "tickangle": -50 if max(map(len, labels)) > 3 else 0},
        yaxis={**ticks, "range": ends[::-1]},
        showlegend=False,
    )


def heading(title: str, sentence: str) -> None:
    """Show a title, and under it a sentence on how to read what follows. Both stay plain text."""
    with st.container(gap=None):
        if title:
            st.subheader(plain(title), anchor=False)
        if sentence:
            st.caption(plain(sentence))


def chart(
    figure: go.Figure,
    sentence: str,
    *,
    title: str = "",
    key: str | None = None,
    on_click: Callable[[dict[str, Any]], None] | None = None,
) -> None:
    """Show a figure under its `heading`. ``on_click``, which needs a key, is given the point."""
    heading(title, sentence)

    def clicked() -> None:
        for point in st.session_state[key or ""].selection.points[:1]:
            if on_click:
                on_click(point)

    st.plotly_chart(
        figure,
        key=key,
        alt=title or sentence or None,
        on_select=clicked if on_click else "ignore",
        selection_mode="points",
        config={"displaylogo": False, "displayModeBar": figure.layout.dragmode == "zoom"},
    )


def table(frame: pd.DataFrame, name: str, **options: Any) -> None:
    """Show a table, with a button that downloads it as ``<name>.csv``."""
    st.dataframe(frame, hide_index=True, placeholder="–", **options)
    csv_button(lambda: frame, name)


def csv_button(frame: Callable[[], pd.DataFrame], name: str, label: str = "Download CSV") -> None:
    st.download_button(
        label,
        lambda: as_csv(frame()),
        f"{name}.csv",
        "text/csv",
        key=f"csv-{name}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )


def as_csv(frame: pd.DataFrame) -> bytes:
    """The byte-order mark tells Excel that the file is UTF-8."""

    def safe(cell: Any) -> Any:
        return as_text(cell) if isinstance(cell, str) else cell

    return frame.map(safe).rename(columns=safe).to_csv(index=False).encode("utf-8-sig")
