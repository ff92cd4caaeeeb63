from typing import TYPE_CHECKING

from recognizer.commands.results import CsvOption, JsonOption, Layout, PathsArgument, print_results
from recognizer.commands.terminal import TaskOption

if TYPE_CHECKING:
    from recognizer.voting.prediction import Prediction


def predict(
    paths: PathsArgument,
    task: TaskOption = "digits",
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
) -> None:
    """Recognize one digit or drawing in each picture, page or ndjson row."""
    from recognizer import load
    from recognizer.batches import predictions
    from recognizer.voting.prediction import Prediction

    recognizer = load(task)
    longest = max(map(len, recognizer.labels))
    widths = {"Answer": max(longest + 1, 6), "Confidence": 15, "Runner-up": max(longest + 6, 9)}
    layout = Layout(Prediction.to_dict, ("label", "confidence", "sure"), _cells, widths)
    print_results(predictions(recognizer, paths), paths, layout, as_json, as_csv)


def _cells(answer: "Prediction") -> tuple[str, str, str]:
    if answer.label is None:
        return "-", "no ink", ""
    runner_up = "".join(f"{label} ({share:.0%})" for label, share in answer.top(2)[1:])
    confidence = f"{min(answer.confidence, 0.999):.1%}"
    if answer.sure:
        return answer.label, confidence, runner_up
    return f"{answer.label}?", f"{confidence}, not sure", runner_up
