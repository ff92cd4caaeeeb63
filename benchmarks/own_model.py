"""Add a fast model to a task's vote: python -m benchmarks.own_model [TASK]"""

import sys
import tempfile
import time

from benchmarks.table import row

if __name__ == "__main__":
    task, started = sys.argv[1] if sys.argv[1:] else "digits", time.monotonic()
    from sklearn.naive_bayes import GaussianNB

    import recognizer

    with tempfile.TemporaryDirectory() as folder:
        out = f"{folder}/mine"
        mine = recognizer.add_model(task, GaussianNB(), name="Naive Bayes", features="hog", out=out)
    row(f"add_model to {task}, seconds", time.monotonic() - started, most=60, form=".0f")
    row("The same, in seconds of CPU", time.process_time(), form=".0f")
    started = time.process_time()
    mine.pool(list(mine.models)[1:])
    row(
        "A choice of voters at first use, ms of CPU",
        1e3 * (time.process_time() - started),
        form=".0f",
    )
