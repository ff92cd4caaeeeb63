"""What an earlier training left in a folder."""

import json
from contextlib import suppress
from pathlib import Path

from recognizer.datasets.corpus import LEARNED, Corpus
from recognizer.errors import InputError
from recognizer.reports.class_scores import CLASS_SCORES
from recognizer.reports.report import ARRAYS, FACTS
from recognizer.reports.score_cache import SCORE_CACHE
from recognizer.reports.writing import RECORDS, read_records
from recognizer.stored import read_checked, reading
from recognizer.training.fitting import Member, TrainingRecord
from recognizer.voting.folder import MANIFEST, TEMPLATES, VALIDATION, read_manifest


def written_files(folder: Path) -> set[str]:
    """Return the names of the files that training wrote: none, unless it is a trained folder."""
    try:
        listed = read_manifest(folder)["sha256"]
    except InputError:
        if not ((folder / MANIFEST).is_file() and (folder / RECORDS).is_file()):
            return set()
        listed = [TEMPLATES, VALIDATION, *(f"{name}.onnx" for name in read_records(folder))]
    return {*listed, MANIFEST, RECORDS, LEARNED, CLASS_SCORES, FACTS, ARRAYS, SCORE_CACHE}


def records_in(folder: Path) -> dict[str, TrainingRecord]:
    return read_records(folder) if (folder / RECORDS).exists() else {}


def learned_besides(folder: Path, corpus: Corpus) -> list[str]:
    """Return the digests of a user's samples that trained the folder and no longer would."""
    if not (corpus.digests and (folder / LEARNED).exists()):
        return []
    with reading(folder / LEARNED):
        learned = json.loads((folder / LEARNED).read_bytes())["train"]
    return sorted(set(learned) - set(corpus.digests["train"]))


def members_in(folder: Path, corpus: Corpus) -> dict[str, Member]:
    """Return the folder's undamaged models, if they are for the corpus's labels and framing."""
    members: dict[str, Member] = {}
    with suppress(InputError), reading(folder / MANIFEST):
        manifest, records = read_manifest(folder), records_in(folder)
        if (tuple(manifest["labels"]), manifest["framing"]) != (corpus.labels, corpus.framing.name):
            return members
        for entry in manifest["models"]:
            name, file = entry["name"], f"{entry['name']}.onnx"
            with suppress(InputError, OSError):
                graph = read_checked(folder / file, manifest["sha256"][file])
                record = records.get(name, {})
                members[name] = Member(name, entry["title"], entry["view"], graph, record)
    return members
