"""Which words the game may ask for, and how hard each one is."""

from pathlib import Path

from recognizer.reports.class_scores import read_class_scores
from recognizer.tasks import Ability, task_that
from recognizer.voting.folder import folder_of

ALIKE = (
    ("mug", "coffee cup", "cup"),
    ("cake", "birthday cake"),
    ("bus", "school bus"),
    ("tornado", "hurricane"),
    ("violin", "cello"),
    ("hexagon", "octagon"),
    ("face", "smiley face"),
    ("beard", "goatee"),
    ("truck", "pickup truck"),
    ("oven", "stove"),
    ("radio", "stereo"),
    ("crayon", "marker"),
    ("pond", "pool"),
)
"""Categories that people draw the same way. Each counts for the others."""

UNFIT_FOR_CHILDREN = frozenset(
    {
        *("aircraft carrier", "axe", "cannon", "knife", "rifle", "sword"),
        *("jail", "lighter", "matches", "skull", "syringe", "underwear"),
        *("wine bottle", "wine glass"),
    }
)

LEVELS = ("easy", "normal", "hard")
_LEAST_TOP_3 = 0.8  # below this, the game would too often miss a fair drawing

_GROUPS = {word: group for group in ALIKE for word in group}


def alike(word: str) -> tuple[str, ...]:
    """Return the word and those that count for it."""
    return _GROUPS.get(word, (word,))


def is_allowed(word: str, for_children: bool) -> bool:
    return not (for_children and word in UNFIT_FOR_CHILDREN)


def words_by_level(folder: Path | None = None) -> dict[str, list[str]]:
    """Split the words that the models know well into thirds, by accuracy on validation data."""
    scores = read_class_scores(folder or folder_of(task_that(Ability.PLAYS_GAME).name))

    def share(word: str, hits: str) -> float:
        # Two imagined misses keep out a word that was measured on a handful of drawings.
        return scores[word][hits] / (scores[word]["samples"] + 2)

    known = [word for word in scores if share(word, "top_3") >= _LEAST_TOP_3]
    known.sort(key=lambda word: -share(word, "top_1"))
    size = -(-len(known) // len(LEVELS))
    return {level: known[rank * size : (rank + 1) * size] for rank, level in enumerate(LEVELS)}
