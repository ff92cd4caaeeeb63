"""The process behind a job. It reads the work, and each message that it sends sets a `Job` field.

If the server has gone, the next message cannot be sent, and so the process ends.
"""

import os
import pickle
import sys
from typing import Any

from recognizer.errors import InputError


def main() -> None:
    messages = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints goes to the log

    def tell(field: str, value: Any) -> None:
        pickle.dump((field, value), messages)
        messages.flush()

    work = pickle.load(sys.stdin.buffer)
    try:
        tell("result", work(lambda *progress: tell("progress", progress)))
    except (InputError, OSError) as error:
        tell("error", str(error))


if __name__ == "__main__":
    main()
