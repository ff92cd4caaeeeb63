"""The answer, the runners-up and each model's vote, as HTML for a panel."""

from html import escape

from recognizer.ui.browser import asset
from recognizer.voting.prediction import Prediction
from recognizer.voting.recognizer import Recognizer

CSS = asset("draw/vote_view.css")
_RUNNERS_UP = 3


def percent(share: float) -> str:
    """Never round up to certainty, or down to impossibility."""
    return ">99%" if share > 0.99 else "<1%" if share < 0.01 else f"{share:.0%}"


def bar(share: float) -> str:
    return f'<div class="bar"><div style="width:{share:.0%}"></div></div>'


def vote_html(recognizer: Recognizer, answer: Prediction, voters: list[str] | None) -> str:
    """Every part is there even with no ink, so that nothing moves when an answer comes."""
    size = "short" if max(map(len, recognizer.labels)) <= 2 else "long"
    weights = answer.weights or recognizer.pool(voters).weights
    rows = "".join(
        _model_row(model.title, name, answer, weights.get(name))
        for name, model in recognizer.models.items()
    )
    return (
        f'<div class="{size}">'
        f'<div class="card verdict">{status_html(answer)}{_runners_up(answer)}</div>'
        '<table><thead class="quiet"><tr><th>Model</th><th>Says</th><th>How sure</th>'
        f"<th>Weight</th></tr></thead><tbody>{rows}</tbody></table>"
        f'<div class="quiet clip majority">{_majority(answer)}</div></div>'
    )


def status_html(answer: Prediction) -> str:
    if answer.label is None:
        tone, headline, detail = "blank", "–", "Nothing drawn yet"
    elif answer.sure:
        tone, headline, detail = "sure", answer.label, f"{percent(answer.confidence)} sure"
    elif answer.foreign > 0.5:
        tone, headline, detail = "unsure", "Not sure", "Unlike anything it knows"
    else:
        tone, headline, detail = "unsure", "Not sure", f"Maybe {answer.label}"
    return (
        f'<div role="status" class="{tone}"><div class="answer">{escape(headline)}</div> '
        f'<div class="detail clip">{escape(detail)}</div></div>'
    )


def _runners_up(answer: Prediction) -> str:
    ranked = answer.top(_RUNNERS_UP + 1)[int(answer.sure) :][:_RUNNERS_UP]
    rows = [
        f'<span class="clip">{escape(label)}</span>{bar(share)}'
        f'<span class="quiet">{escape(percent(share))}</span>'
        for label, share in ranked
    ] or [f"<span>–</span>{bar(0)}<span></span>"] * _RUNNERS_UP
    title = "Runners-up" if answer.sure or answer.label is None else "Closest"
    return f'<div class="runners"><span class="quiet title">{title}</span>{"".join(rows)}</div>'


def _model_row(title: str, name: str, answer: Prediction, weight: float | None) -> str:
    label, share = "–" if answer.label is None else "needs strokes", 0.0
    if name in answer.opinions:
        opinion = answer.opinions[name]
        label, share = answer.labels[opinion.argmax()], float(opinion.max())
    dissents = weight is not None and answer.label not in (None, label)
    return (
        f'<tr class="{"off" if weight is None else "dissent" if dissents else ""}">'
        f'<th class="clip">{escape(title)}</th>'
        f'<td class="clip"><b>{"≠ " * dissents}{escape(label)}</b></td><td>{bar(share)}</td>'
        f'<td class="quiet">{"off" if weight is None else escape(percent(weight))}</td></tr>'
    )


def _majority(answer: Prediction) -> str:
    if answer.majority is None:
        return "Plain majority: –"
    votes = list(answer.votes.values())
    return (
        f"Plain majority: <b>{escape(answer.majority)}</b>, "
        f"with {votes.count(answer.majority)} of {len(votes)} votes"
    )
