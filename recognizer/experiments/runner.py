"""Where an experiment runs: its data, its progress display and the workers for its sweeps."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

import joblib
import numpy as np

from recognizer.datasets import idx
from recognizer.errors import InputError
from recognizer.progress import Progress, unreported

T = TypeVar("T")
Labelled = tuple[np.ndarray, np.ndarray]
"""Samples and their classes."""

_SECONDS_TO_CONNECT = 10


@dataclass
class Runner:
    data: Path
    progress: Progress = unreported
    seconds_elsewhere: float = 0.0  # CPU time that other processes spent on its sweeps

    def sweep(self, stage: str, job: Callable[..., T], grid: Sequence[tuple[Any, ...]]) -> list[T]:
        """Call ``job`` with each row of arguments, on whichever workers joblib is set to use."""
        self.progress(stage, 0, len(grid))
        results, started = [], time.process_time()
        calls = (joblib.delayed(timed)(job, *arguments) for arguments in grid)
        for result, seconds in joblib.Parallel(return_as="generator", batch_size=1)(calls):
            results.append(result)
            self.seconds_elsewhere += seconds
            self.progress(stage, len(results), len(grid))
        self.seconds_elsewhere -= time.process_time() - started
        return results

    def images(self, folder: str, parts: Sequence[str], most: int, seed: int) -> Labelled:
        """Return at most so many images of an MNIST-like set, shuffled, from 0 to 1."""
        self.progress("Reading the data", 0, None)
        read = [idx.read_part(self.data / folder, part) for part in parts]
        images, classes = map(np.concatenate, zip(*read, strict=True))
        rows = np.random.default_rng(seed).permutation(len(classes))[:most]
        return images[rows] / np.float32(255), classes[rows]


def split(samples: np.ndarray, classes: np.ndarray, share: float) -> tuple[Labelled, Labelled]:
    """Cut shuffled samples into this share of them, and the rest."""
    cut = round(len(classes) * share)
    return (samples[:cut], classes[:cut]), (samples[cut:], classes[cut:])


def flat(images: np.ndarray) -> np.ndarray:
    return images.reshape(len(images), -1)


def timed(job: Callable[..., T], *arguments: Any) -> tuple[T, float]:
    """Return a job's result and its CPU seconds, which a busy machine does not inflate."""
    # A Dask worker runs several jobs at once, each in a thread of its own.
    alone = threading.current_thread() is threading.main_thread()
    clock = time.process_time if alone else time.thread_time
    started = clock()
    return job(*arguments), clock() - started


@contextmanager
def workers(cluster: str | None = None) -> Iterator[None]:
    """Send sweeps to the Dask scheduler at this address, or else to this machine's cores."""
    if cluster is None:
        with joblib.parallel_config(n_jobs=-1):
            yield
        return
    if find_spec("distributed") is None:
        raise InputError(
            "To use a cluster, install the cluster extra: "
            'pip install ".[cluster]" in the project\'s folder.'
        )
    from distributed import Client

    try:
        client = Client(cluster, timeout=_SECONDS_TO_CONNECT)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {cluster!r}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_SECONDS_TO_CONNECT)
        except TimeoutError:
            raise InputError(f"The Dask scheduler at {cluster} has no workers.") from None
        # A worker without the package would otherwise fail with a pickling error.
        if not all(client.run(find_spec, "recognizer").values()):
            raise InputError("Install this package on every worker of the cluster.")
        with joblib.parallel_config(backend="dask", n_jobs=-1):
            yield
