"""The k-NN ladder's 243 points from shared searches, against one scikit-learn fit for each.

Both run on one core and on the same features.
"""

import argparse

import numpy as np
from sklearn.neighbors import KNeighborsClassifier
from threadpoolctl import threadpool_limits

from recognizer.datasets.cache import data_folder
from recognizer.experiments import ladder
from recognizer.experiments.runner import Runner, timed

MOST_K = 9
TARGET = 0.1


def point_by_point(features, classes):
    return [
        [
            KNeighborsClassifier(k)
            .fit(features[:size], classes[:size])
            .score(features[size:], classes[size:])
            for k in range(1, MOST_K + 1)
        ]
        for size in ladder.training_sizes(len(classes))
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=2_000)
    runner = Runner(data_folder())
    images, classes = runner.images("mnist", ["train"], parser.parse_args().samples, seed=0)
    rungs, featurizing = timed(ladder.rungs, images)
    with threadpool_limits(1):
        shared, shared_seconds = timed(
            lambda: [ladder.climb(runner, name, rungs[name], classes, MOST_K) for name in rungs]
        )
        separate, separate_seconds = timed(
            lambda: [point_by_point(features, classes) for features in rungs.values()]
        )
    share = (featurizing + shared_seconds) / (featurizing + separate_seconds)
    gaps = np.abs(np.subtract(shared, separate))
    print(f"{gaps.size} points on {len(classes):,} MNIST images, in CPU seconds")
    print(f"Features, once for both   {featurizing:7.2f}")
    print(f"Each point separately     {separate_seconds:7.2f}")
    print(f"Shared searches           {shared_seconds:7.2f}")
    print(f"Share of the time         {share:7.3f}   target: under {TARGET}")
    print(f"Points that are the same  {np.sum(gaps < 1e-9):7}   largest gap: {gaps.max():.3%}")


if __name__ == "__main__":
    main()
