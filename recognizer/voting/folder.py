"""A trained folder: a versioned manifest, an ONNX file per model, and the class templates.

Nothing in it is a pickle, so opening a stranger's folder runs none of their code.
"""

import io
import json
from dataclasses import asdict
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from recognizer.errors import InputError
from recognizer.ink.framing import FRAMINGS
from recognizer.locations import TRAINED, built_in_tasks
from recognizer.stored import checksum, read_checked, reading
from recognizer.voting.model import Model
from recognizer.voting.pooling import Pool
from recognizer.voting.recognizer import Recognizer

FORMAT = 2
MANIFEST = "manifest.json"
TEMPLATES = "templates.npy"


def load(task: str | PathLike[str] = "digits") -> Recognizer:
    """Open a built-in task by its name, or a trained folder or a taught file by its path."""
    if not _is_built_in(task) and Path(task).is_file():
        from recognizer.teaching.taught import read_taught  # which builds on this module

        return read_taught(Path(task))
    folder = folder_of(task)
    return _load_built_in(folder) if folder.parent == TRAINED else read_folder(folder)


def folder_of(task: str | PathLike[str]) -> Path:
    if _is_built_in(task):
        return TRAINED / str(task).lower()
    if Path(task).is_file():
        raise InputError(
            f"{task} is a file, not a trained folder. The Teach page opens taught files."
        )
    if not (Path(task) / MANIFEST).is_file():
        raise InputError(
            f"{str(task)!r} is neither a built-in task ({', '.join(built_in_tasks())}) "
            f"nor a taught file or a folder with a {MANIFEST}."
        )
    return Path(task)


def _is_built_in(task: str | PathLike[str]) -> bool:
    return isinstance(task, str) and task.lower() in built_in_tasks()


@cache
def _load_built_in(folder: Path) -> Recognizer:
    return read_folder(folder)


def read_manifest(folder: Path) -> dict[str, Any]:
    with reading(folder / MANIFEST):
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] > FORMAT:
            raise InputError(f"{folder} was made by a newer release. Upgrade to open it.")
        return manifest


def read_folder(folder: Path) -> Recognizer:
    manifest = read_manifest(folder)
    with reading(folder / MANIFEST):
        files = {
            name: read_checked(folder / name, digest) for name, digest in manifest["sha256"].items()
        }
        models = [Model(files[f"{entry['name']}.onnx"], **entry) for entry in manifest["models"]]
        return Recognizer(
            manifest["name"],
            tuple(manifest["labels"]),
            FRAMINGS[manifest["framing"]],
            {model.name: model for model in models},
            {frozenset(pool["weights"]): Pool(**pool) for pool in manifest["pools"]},
            manifest["sure_above"],
            np.load(io.BytesIO(files[TEMPLATES])).astype(np.float32),
        )


def write_folder(folder: Path, recognizer: Recognizer) -> None:
    np.save(templates := io.BytesIO(), recognizer.templates.astype(np.float16))
    files = {f"{name}.onnx": model.graph for name, model in recognizer.models.items()}
    files[TEMPLATES] = templates.getvalue()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    manifest = {
        "format": FORMAT,
        "name": recognizer.name,
        "framing": recognizer.framing.name,
        "labels": recognizer.labels,
        "models": [
            {key: getattr(model, key) for key in ("name", "title", "view", "temperature")}
            for model in recognizer.models.values()
        ],
        "sure_above": recognizer.sure_above,
        "sha256": {name: checksum(content) for name, content in files.items()},
        "pools": [asdict(pool) for pool in recognizer.pools.values()],
    }
    (folder / MANIFEST).write_text(json.dumps(manifest) + "\n")
