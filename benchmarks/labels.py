"""How good label suggestions are, on the rated labels in ../shared/gold.

    python -m benchmarks.labels [--show] [--fit]

`--show` prints every topic's suggestions, and `--fit` ships new weights. It needs the language
model, and takes under a minute.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from benchmarks.measure import gold_rows
from curator.advice.labels.rating import BUILT_IN, ENCODED, features
from curator.advice.labels.related import neighbours
from curator.advice.labels.senses import read_topic
from curator.advice.labels.word_labels import FEWEST, candidates, labels_for_words, support_for
from curator.advice.labels.wording import content_words
from curator.advice.scoring.assess import assess
from curator.advice.scoring.references import References
from curator.advice.weights import LABEL_WEIGHTS
from curator.lexicon.lexicon import load_lexicon
from curator.text.encoder import load_encoder

GOOD_FROM = 2.0
FOLDS = 5
_RIDGE = 30.0


@dataclass(frozen=True)
class Labelled:
    words: tuple[str, ...]
    ratings: dict[str, float]
    """The mean rating of each of 19 candidate labels."""


@dataclass(frozen=True)
class LabelFigures:
    ranking: float
    """The mean rating of the candidate put first, cross-validated."""
    suggestion: float
    """How often one of the first three suggestions is a candidate rated 2.0 or more."""
    first_words: float
    """The same for the topic's first three words."""
    suggestion_any_number: float
    """As `suggestion`, but 'Birds' matches 'bird'."""
    first_words_any_number: float
    enough: float
    """The share of topics with five suggestions or more."""


def labelled() -> list[Labelled]:
    topics: dict[str, Labelled] = {}
    for row in gold_rows("labels-netl.tsv"):
        topic = topics.setdefault(row["id"], Labelled(tuple(row["words"].split()), {}))
        topic.ratings[row["label"]] = float(row["mean_rating"])
    return list(topics.values())


def examples(references: References) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each topic, its candidates' features and their ratings."""
    found = []
    for each in labelled():
        topic = read_topic(each.words, references.lexicon)
        support = support_for(candidates(topic, *neighbours([topic])), topic)
        table = features(list(each.ratings), topic, support, references.encoder)
        found.append((table, np.array(list(each.ratings.values()))))
    return found


def fit(topics: Sequence[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """Ridge regression within topics: only the order of one topic's labels matters."""
    table = np.vstack([x - x.mean(axis=0) for x, _ in topics])
    targets = np.concatenate([y - y.mean() for _, y in topics])
    return np.linalg.solve(table.T @ table + _RIDGE * np.diag(table.var(axis=0)), table.T @ targets)


def label_figures(references: References) -> LabelFigures:
    """Every measure of labels that ../shared/gold/README.md defines."""
    data = examples(references)
    firsts = []
    for fold in range(FOLDS):
        weights = fit([each for place, each in enumerate(data) if place % FOLDS != fold])
        firsts += [y[(x @ weights).argmax()] for x, y in data[fold::FOLDS]]

    topics = labelled()
    own = [[each.text for each in labels] for labels in _suggestions(topics, references)]
    words = [topic.words for topic in topics]

    def hits(offers, key) -> float:
        return fmean(
            any(
                rating >= GOOD_FROM and key(label) in map(key, offer[:3])
                for label, rating in topic.ratings.items()
            )
            for topic, offer in zip(topics, offers, strict=True)
        )

    def any_number(text: str) -> tuple[str, ...]:
        return content_words(text, references.lexicon)

    return LabelFigures(
        ranking=fmean(firsts),
        suggestion=hits(own, str.lower),
        first_words=hits(words, str.lower),
        suggestion_any_number=hits(own, any_number),
        first_words_any_number=hits(words, any_number),
        enough=fmean(len(labels) >= FEWEST for labels in own),
    )


def _suggestions(topics: Sequence[Labelled], references: References) -> list:
    words = [topic.words for topic in topics]
    return list(labels_for_words(words, assess(words, references), references))


def ship_weights(mixes: dict[str, References]) -> None:
    models = {}
    for name, references in mixes.items():
        names = BUILT_IN + ENCODED if references.encoder else BUILT_IN
        models[name] = dict(zip(names, fit(examples(references)).round(4).tolist(), strict=True))
    LABEL_WEIGHTS.write_text(json.dumps(models, indent=2) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--show", action="store_true")
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    lexicon = load_lexicon()
    mixes = {"built in": References(lexicon), "encoder": References(lexicon, None, load_encoder())}
    if options.fit:
        ship_weights(mixes)
    for name, references in mixes.items():
        got = label_figures(references)
        print(
            f"{name}: ranking {got.ranking:.3f}; "
            f"suggestion {got.suggestion:.1%} (first three words {got.first_words:.1%}); "
            f"in either number {got.suggestion_any_number:.1%} "
            f"({got.first_words_any_number:.1%}); five or more {got.enough:.0%}"
        )
    if options.show:
        topics = labelled()
        for topic, labels in zip(topics, _suggestions(topics, mixes["encoder"]), strict=True):
            print(" ".join(topic.words), "\n   ", "; ".join(each.text for each in labels))


if __name__ == "__main__":
    main()
