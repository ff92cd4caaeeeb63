"""Decide which of a roster's models to train, and which of a folder's to keep."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from recognizer.datasets.corpus import Corpus
from recognizer.errors import InputError
from recognizer.training.earlier import learned_besides, members_in, written_files
from recognizer.training.fitting import Member, is_current
from recognizer.training.voter import Voter


@dataclass(frozen=True)
class Plan:
    due: list[Voter]
    kept: dict[str, Member]
    corpus: Corpus  # its notes and digests allow for what the kept models learned before
    notes: list[str]


def plan_for(
    roster: Sequence[Voter], corpus: Corpus, out: Path, seed: int, only: Collection[str]
) -> Plan:
    earlier = members_in(out, corpus)
    if only and not earlier and written_files(out):
        raise InputError(
            f"The models in {out} are damaged, or for other labels. Train without --only."
        )
    current = [
        voter.name
        for voter in roster
        if voter.name in earlier
        and voter.name not in only
        and is_current(earlier[voter.name].record, voter, corpus, seed)
    ]
    others = [voter for voter in roster if voter.name not in current]
    due = [voter for voter in others if voter.name in only or not only]
    # A model that a user added has no recipe to train it by, so it stays.
    kept = {
        name: member
        for name, member in earlier.items()
        if name in current or member.record.get("added") or (only and name not in only)
    }
    left = [voter.name for voter in others if voter not in due]
    notes = [
        f"{heading}: {', '.join(names)}."
        for heading, names in [
            ("Kept, as their recipe and data are unchanged", current),
            ("Outdated or missing, and left so by --only", left),
        ]
        if names
    ]
    older = [name for name in kept if name not in current]
    if older and (learned := learned_besides(out, corpus)):
        notes.append(f"These learned from other data, and may score too high: {', '.join(older)}.")
        digests = {**corpus.digests, "train": [*corpus.digests["train"], *learned]}
        corpus = replace(corpus, notes=(*corpus.notes, notes[-1]), digests=digests)
    return Plan(due, kept, corpus, notes)
