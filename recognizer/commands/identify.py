from typing import TYPE_CHECKING

from recognizer.commands.results import CsvOption, JsonOption, Layout, PathsArgument, print_results

if TYPE_CHECKING:
    from recognizer.reading import Identification


def identify(paths: PathsArgument, as_json: JsonOption = False, as_csv: CsvOption = False) -> None:
    """Read each picture or ndjson row as what it is: a digit, letter, number, word or doodle."""
    from recognizer import reading
    from recognizer.batches import each

    widths = {"Kind": 6, "Answer": 20, "Confidence": 15, "Or": 24}
    fields = ("kind", "label", "confidence", "sure")
    layout = Layout(reading.Identification.to_dict, fields, _cells, widths)
    print_results(each(paths, reading.identify), paths, layout, as_json, as_csv)


def _cells(answer: "Identification") -> tuple[str, str, str, str]:
    if answer.kind is None:
        return "-", "-", "no ink", ""
    confidence = f"{min(answer.confidence, 0.999):.1%}" + ", not sure" * (not answer.sure)
    other = "".join(f"{other.kind} {other.label}" for other in answer.others[:1])
    return answer.kind, (answer.label or "").replace("\n", " | "), confidence, other
