"""The process behind a rerun. Each line that it prints sets one field of the `Rerun`.

If the server has gone, the next line cannot be written, and so the process ends.
"""

import json
import os
import sys
from pathlib import Path
from typing import Any

from recognizer.errors import InputError


def tell(field: str, value: Any) -> None:
    print(json.dumps([field, value]), flush=True)


def main(name: str, settings: str, data: str) -> None:
    if hasattr(os, "nice"):
        os.nice(19)
    from recognizer.experiments import records
    from recognizer.experiments.bench import Bench
    from recognizer.experiments.catalog import experiment_named

    bench = Bench(Path(data), lambda *progress: tell("progress", progress))
    try:
        tell("record", records.run(experiment_named(name), json.loads(settings), bench))
    except InputError as error:
        tell("error", str(error))


if __name__ == "__main__":
    main(*sys.argv[1:])
