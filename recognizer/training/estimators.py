"""Fit scikit-learn estimators so that Ctrl-C stops them."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

_INTERRUPTED = "Training interrupted by user"


@contextmanager
def interruptible() -> Iterator[None]:
    """`MLPClassifier` turns Ctrl-C into a warning and returns half trained. Turn it back."""
    with warnings.catch_warnings():
        warnings.filterwarnings("error", _INTERRUPTED, UserWarning)
        try:
            yield
        except UserWarning as warning:
            if str(warning).startswith(_INTERRUPTED):
                raise KeyboardInterrupt from None
            raise
