from typing import TYPE_CHECKING, Annotated

import typer

from recognizer.commands.results import CsvOption, JsonOption, Layout, PathsArgument, print_results

if TYPE_CHECKING:
    from recognizer.reading import Number, Reading


def read(
    paths: PathsArgument,
    task: Annotated[
        str, typer.Option(help="digits, letters for words, or a folder trained on characters.")
    ] = "digits",
    as_json: JsonOption = False,
    as_csv: CsvOption = False,
) -> None:
    """Read the numbers, sums or words in each picture or ndjson row."""
    from recognizer import load
    from recognizer.batches import each
    from recognizer.reading import Number, Word, read_number, read_word
    from recognizer.reading.reader import spells_words

    recognizer = load(task)
    fields, widths = ("text", "confidence", "sure", "left_out"), {"Text": 20, "Confidence": 25}
    read_one = read_word if spells_words(recognizer) else read_number
    if read_one is read_word:
        layout = Layout(Word.to_dict, fields, _cells, widths)
    else:
        layout = Layout(Number.to_dict, (*fields, "value"), _number_cells, widths | {"Value": 10})
    read_one([], recognizer)  # a task that cannot read is refused once, not for every file
    readings = each(paths, lambda source: read_one(source, recognizer))
    print_results(readings, paths, layout, as_json, as_csv)


def _cells(reading: "Reading") -> tuple[str, str]:
    if not reading.symbols:
        return "-", "no writing"
    doubt = "" if reading.sure else ", some ink unread" if reading.left_out else ", not sure"
    return reading.text.replace("\n", " | "), f"{min(reading.confidence, 0.999):.1%}{doubt}"


def _number_cells(number: "Number") -> tuple[str, str, str]:
    outcome = number.value if number.holds is None else str(number.holds).lower()
    return *_cells(number), "" if outcome is None else str(outcome)
