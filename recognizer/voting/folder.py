"""A trained folder: a versioned manifest, an ONNX file per model, and a few arrays.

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
from recognizer.voting.calibration import ValidationOpinions
from recognizer.voting.model import Model
from recognizer.voting.pooling import Pool
from recognizer.voting.recognizer import Recognizer

FORMAT = 3
MANIFEST = "manifest.json"
TEMPLATES = "templates.npy"
VALIDATION = "validation.npz"  # since format 3; before it, the manifest had every choice of voters


def load_folder(task: str | PathLike[str]) -> Recognizer:
    """Open a built-in task by its name, or a trained folder by its path."""
    folder = folder_of(task)
    return _load_built_in(folder) if folder.parent == TRAINED else read_folder(folder)


def folder_of(task: str | PathLike[str]) -> Path:
    if is_built_in(task):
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


def is_built_in(task: str | PathLike[str]) -> bool:
    return isinstance(task, str) and task.lower() in built_in_tasks()


@cache
def _load_built_in(folder: Path) -> Recognizer:
    return read_folder(folder)


def read_manifest(folder: Path) -> dict[str, Any]:
    with reading(folder / MANIFEST):
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] > FORMAT:
            raise InputError(f"{folder} was made by a newer release. Upgrade to open it.")
        if any(Path(name).name != name for name in manifest["sha256"]):
            raise InputError(f"{folder / MANIFEST} is damaged: it lists a file outside its folder.")
        return manifest


def read_folder(folder: Path) -> Recognizer:
    manifest = read_manifest(folder)
    with reading(folder / MANIFEST):
        files = {
            name: read_checked(folder / name, digest) for name, digest in manifest["sha256"].items()
        }
        models = [Model(files[f"{entry['name']}.onnx"], **entry) for entry in manifest["models"]]
        names = [model.name for model in models]
        stored = files.get(VALIDATION)
        return Recognizer(
            manifest["name"],
            tuple(manifest["labels"]),
            FRAMINGS[manifest["framing"]],
            {model.name: model for model in models},
            {frozenset(pool["weights"]): Pool(**pool) for pool in manifest["pools"]},
            manifest["sure_above"],
            np.load(io.BytesIO(files[TEMPLATES])).astype(np.float32),
            validation=ValidationOpinions.from_bytes(stored, names) if stored else None,
        )


def write_folder(folder: Path, recognizer: Recognizer) -> None:
    np.save(templates := io.BytesIO(), recognizer.templates.astype(np.float16))
    files = {f"{name}.onnx": model.graph for name, model in recognizer.models.items()}
    files[TEMPLATES] = templates.getvalue()
    if recognizer.validation:
        files[VALIDATION] = recognizer.validation.to_bytes()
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
