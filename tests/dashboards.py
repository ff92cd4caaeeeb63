"""What the tests and the benchmark of the Data and Models pages share."""

import numpy as np

from recognizer.datasets import made_up
from recognizer.datasets.corpus import Corpus, Split, as_images
from recognizer.ink.framing import CHARACTER
from recognizer.voters.knn import Neighbours
from recognizer.voters.logistic import Logistic
from tests.samples import DOODLES, quickdraw_bytes

ODD_LABELS = ("007", "7", "<b>x</b>", "=1+1", "**a**", "猫", "Class", "a,b", "%{x}", "$a$", "None")
ROSTER = [Logistic(samples=500), Neighbours(samples=500)]

# True once the tab of this name is open and everything in it is on screen.
DRAWN = """(name) => {
    const tab = document.querySelector('[role=tab][aria-selected=true]');
    const panel = [...document.querySelectorAll('[role=tabpanel]')].find((p) => p.offsetHeight);
    if (tab?.innerText !== name || !panel) return false;
    const all = (id, test) => [...panel.querySelectorAll(`[data-testid=${id}]`)].every(test);
    return document.querySelector('[data-testid=stApp]').dataset.testScriptState === 'notRunning'
        && !!panel.querySelector('h3')
        && !document.querySelector('[data-testid=stSkeleton], [data-stale=true]')
        && all('stPlotlyChart', (chart) => chart.querySelector('.main-svg .cartesianlayer *'))
        && all('stDataFrame', (table) => table.querySelector('canvas'));
}"""


def odd_corpus():
    """More classes than a page shows at once, with awkward names. The last looks like the first."""

    def split(name):
        random = np.random.default_rng(len(name))
        classes = np.arange(len(ODD_LABELS) * (8 if name == "train" else 3)) % len(ODD_LABELS)
        crops = [CHARACTER.crop(made_up.digit(value % 10, random)) for value in classes]
        return Split.of_images({"mine": (as_images(CHARACTER.maps(crops)), classes)})

    return Corpus(ODD_LABELS, CHARACTER, split)


def write_quickdraw(data, categories, count):
    (data / "quickdraw").mkdir(parents=True)
    for name in categories:
        (data / "quickdraw" / f"{name}.bin").write_bytes(quickdraw_bytes([DOODLES[name]] * count))
