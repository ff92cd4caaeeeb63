"""Work through a long stream in batches, on every core."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

Given = TypeVar("Given")
Made = TypeVar("Made")

_THREADS = os.cpu_count() or 1


def threaded(work: Callable[[Given], Made], items: Iterable[Given]) -> Iterator[Made]:
    """Like `map`, on threads, and reading only a few items ahead of the results.

    Reading an item holds Python's lock and the models do not, so the two overlap well.
    """
    with ThreadPoolExecutor(_THREADS) as threads:
        waiting: deque[Future[Made]] = deque()
        for item in items:
            waiting.append(threads.submit(work, item))
            while waiting and (len(waiting) > _THREADS + 2 or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def in_batches(
    work: Callable[[list[Given]], Iterable[Made]], items: Iterable[Given], size: int = 64
) -> Iterator[Made]:
    """Yield a result per item, in order, from a function that takes a batch of them."""
    stream = iter(items)
    for results in threaded(work, iter(lambda: list(islice(stream, size)), [])):
        yield from results
