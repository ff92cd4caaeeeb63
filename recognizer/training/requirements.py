"""Whether the training extra is installed."""

from importlib.util import find_spec

INSTALL_TORCH = 'install the training extra: pip install ".[train]" in the project\'s folder'


def has_torch() -> bool:
    return find_spec("torch") is not None
