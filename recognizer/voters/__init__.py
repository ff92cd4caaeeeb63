"""The kinds of model that vote: a file each, with its title, explanation, features and fitting.

A new file here is found by itself. Importing this loads neither scikit-learn nor torch.
"""

import pkgutil
from importlib import import_module

from recognizer.training.voter import Voter

KINDS: dict[str, type[Voter]] = {
    kind.name: kind
    for module in pkgutil.iter_modules(__path__, f"{__name__}.")
    for kind in vars(import_module(module.name)).values()
    if isinstance(kind, type) and issubclass(kind, Voter) and hasattr(kind, "name")
}

EXPLANATIONS = {name: (kind.explanation, kind.formula) for name, kind in KINDS.items()}
"""How each kind of model works, in a few sentences and one formula (LaTeX)."""
