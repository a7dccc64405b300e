"""Grouping records that are alike: spherical k-means over their words and their meaning."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from curator.io.threads import on_all_cores
from curator.progress import Progress
from curator.text.matrices import count_matrix, unit_rows

Points = NDArray[np.float32]
"""A row for each record. Without the encoder, meanings have no columns."""

ACTIVITY = "Finding topics"

_WORDS_BESIDE_MEANING = 0.6
_PULL_OF_LIKE_RECORDS = 0.7
_LEAST_DIMENSIONS = 10
_MOST_DIMENSIONS = 250
_RECORDS_FOR_STARTS = 5000
# A small collection is clustered several times, since that is cheap and luck matters more.
_RECORDS_IN_ALL_TRIES = 10_000
_MOST_TRIES = 10
_LEAST_RECORDS = 3
_RECORDS_IN_A_PART = 1500


def record_points(rows: Any, meanings: Points, topics: int, seed: int) -> Points:
    """A unit vector for each record, from its tf-idf row and its vector from the encoder.

    Each is drawn towards the records that share its terms. So two titles with no word in common
    are still near if their words share other records.
    """

    def of_like_records(points: Points) -> Any:
        return unit_rows(rows @ unit_rows(rows.T @ points))

    by_meaning = unit_rows(meanings + _PULL_OF_LIKE_RECORDS * of_like_records(meanings))
    by_words = of_like_records(reduced(rows, topics, seed))
    both = np.hstack([by_meaning, _WORDS_BESIDE_MEANING * by_words])
    return np.asarray(unit_rows(both), np.float32)


def cluster(
    points: Points, count: int, rounds: int, seed: int, progress: Progress
) -> NDArray[np.intp]:
    """Each point's cluster. The points must be in random order, and no fewer than `count`."""
    from sklearn.cluster import kmeans_plusplus

    def nearest(part: Points) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        likeness = part @ centres.T
        return likeness.argmax(axis=1), likeness.max(axis=1)

    # The parts do not depend on the number of cores, so neither does the result.
    parts = np.array_split(points, 1 + len(points) // _RECORDS_IN_A_PART)
    random = np.random.RandomState(seed)
    tries = min(_MOST_TRIES, max(1, _RECORDS_IN_ALL_TRIES // len(points)))
    least = min(_LEAST_RECORDS, len(points) // (2 * count))
    results = []
    for done in range(tries):
        centres, _ = kmeans_plusplus(points[:_RECORDS_FOR_STARTS], count, random_state=random)
        # scikit-learn's own k-means cannot be cancelled, and varies with the order of its threads.
        chosen = np.full(len(points), -1)
        for step in range(rounds):
            progress.update(ACTIVITY, done + step / rounds, tries)
            before = chosen
            chosen, fit = map(np.concatenate, zip(*on_all_cores(nearest, parts), strict=True))
            if np.array_equal(before, chosen):
                break
            # A record that fits nowhere must not drag a centre away from its subject.
            centres = unit_rows((membership(chosen, count) * fit.clip(0) ** 2) @ points)
            # One odd record, however often it is repeated, is no topic. Its centre starts again.
            if step < rounds // 2:
                sizes = np.bincount(chosen, minlength=count)
                largest = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
                for small, large in zip(np.flatnonzero(sizes < least), largest, strict=False):
                    centres[small] = points[random.choice(np.flatnonzero(chosen == large))]
        results.append((float(fit.sum()), chosen))
    return max(results, key=lambda result: result[0])[1]


def membership(chosen: NDArray[np.intp], count: int) -> Any:
    """A sparse matrix of clusters by records."""
    return count_matrix(chosen, np.arange(len(chosen)), (count, len(chosen)))


def reduced(rows: Any, dimensions: int, seed: int) -> Points:
    """Unit vectors for sparse rows, by latent semantic analysis."""
    from sklearn.utils.extmath import randomized_svd

    dimensions = min(max(dimensions, _LEAST_DIMENSIONS), _MOST_DIMENSIONS, *rows.shape)
    _, _, directions = randomized_svd(rows, dimensions, n_iter=2, random_state=seed)
    return np.asarray(unit_rows(rows @ directions.T), np.float32)
