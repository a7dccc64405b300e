"""How far the advice agrees with people: python -m benchmarks.advice

Every fitted figure is out of sample. A run takes about a minute. Beside each figure is its
target, which for the good topics is a ceiling. `--fit` first ships new weights.
"""

import argparse
import bz2
import tempfile
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from operator import attrgetter
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from benchmarks import gold
from benchmarks.fitting import Cases, cases, fit, training_topics, write_models
from benchmarks.measure import SHARED
from curator.advice.scoring.assess import assess, judge, rate
from curator.advice.scoring.assessment import Assessment
from curator.advice.scoring.prediction import predict
from curator.advice.scoring.references import References
from curator.advice.weights import WORD_WEIGHTS, Models
from curator.lexicon.lexicon import load_lexicon
from curator.progress import Progress
from curator.reference.indexer import index
from curator.reference.schema import SUFFIX
from curator.reference.store import Store

WIKIPEDIA = SHARED / "reference" / "wikipedia"
BUILT_IN, STORE = "Built in", "Wikipedia"
TARGETS = {
    "Ranking rho": {BUILT_IN: 0.689, STORE: 0.741},
    "Junk F1": {BUILT_IN: 0.775, STORE: 0.8},
    "Intruder scores lowest": {BUILT_IN: 0.725, STORE: 0.887},
    "Good topics flagged": {BUILT_IN: 0.025, STORE: 0.025},
    "Good topics with a highlight": {BUILT_IN: 0.09, STORE: 0.09},
}

Figures = dict[str, float]
Judged = list[tuple[Any, Assessment]]
"""Each `Rated` or `Intrusion` with its assessment."""


def fit_apart(examples: Cases, part: Callable[[Any], Hashable]) -> dict[Hashable, Models]:
    """For each part of the topics, the models fitted on all the other parts."""
    parts = [part(topic) for topic in examples.topics]
    return {one: fit(examples, np.array([each != one for each in parts])) for one in set(parts)}


def judged(
    examples: Cases, models: dict[Hashable, Models], part: Callable[[Any], Hashable]
) -> Judged:
    """Each topic under the models that were fitted without its part."""
    predicted = {one: predict(examples.evidence, each) for one, each in models.items()}
    rows = [(examples.evidence, predicted[part(t)], at) for at, t in enumerate(examples.topics)]
    return [(t, judge(*row, rate(*row))) for t, row in zip(examples.topics, rows, strict=True)]


def fold_of(topic: Any) -> int:
    return _folds()[topic.id]


@cache
def _folds() -> dict[str, int]:
    return gold.folds(gold.rated())


def by_set(results: Judged, measure: Callable[[Judged], float]) -> float:
    return fmean(measure([r for r in results if r[0].domain == name]) for name in gold.SETS)


def agreement(score: str, measure: Callable[..., float] = gold.rho) -> Callable[[Judged], float]:
    return lambda results: measure(
        [getattr(found, score) or 0 for _, found in results], [t.rating for t, _ in results]
    )


def lowest(scores: str) -> Callable[[Judged], float]:
    """The share of intruders that score below every other word."""

    def is_lowest(intruder: str, by_word: dict[str, float]) -> bool:
        return all(by_word[intruder] < s for word, s in by_word.items() if word != intruder)

    return lambda results: fmean(is_lowest(t.intruder, getattr(a, scores)) for t, a in results)


def split(results: Judged) -> tuple[Judged, Judged]:
    """The rated topics, and those with intruders."""
    rated = [(t, a) for t, a in results if isinstance(t, gold.Rated) and t.domain in gold.SETS]
    return rated, [result for result in results if isinstance(result[0], gold.Intrusion)]


def main_figures(results: Judged) -> Figures:
    rated, spoiled = split(results)
    good = [found for topic, found in rated if topic.rating >= gold.GOOD_FROM]
    return {
        "Ranking rho": by_set(rated, agreement("quality")),
        "  Newman's PMI": by_set(rated, agreement("pmi")),
        "  NPMI": by_set(rated, agreement("npmi")),
        "  Musat's conceptual relevance": by_set(rated, agreement("conceptual")),
        "Junk F1": agreement("junk", gold.f1)(rated),
        "Junk AUC": by_set(rated, agreement("quality", gold.auc)),
        "  AUC of NPMI": by_set(rated, agreement("npmi", gold.auc)),
        "Good topics flagged": fmean(found.junk for found in good),
        "Good topics not judged": fmean(not found.judged for found in good),
        "Good topics with a highlight": fmean(bool(found.worst_words) for found in good),
        "Good topics called mixed": fmean(map(is_mixed, good)),
        "Intruder scores lowest": by_set(spoiled, lowest("word_scores")),
        "  by Newman's PMI": by_set(spoiled, lowest("word_pmi")),
        "Intruder is highlighted": fmean(t.intruder in found.worst_words for t, found in spoiled),
    }


def held_out_figures(examples: Cases) -> Figures:
    """Each set under weights fitted on the other two."""
    domain = attrgetter("domain")
    rated, spoiled = split(judged(examples, fit_apart(examples, domain), domain))
    return {
        **{
            f"Held-out {name}: rho": agreement("quality")([r for r in rated if r[0].domain == name])
            for name in gold.SETS
        },
        "Held-out sets: junk F1": agreement("junk", gold.f1)(rated),
        "Held-out sets: intruder": by_set(spoiled, lowest("word_scores")),
    }


def unfitted_figures(references: References) -> Figures:
    """The shipped weights, on topics that they were not fitted to."""

    def assessed(topics: Sequence[Any]) -> Judged:
        return list(zip(topics, assess([t.words for t in topics], references), strict=True))

    pilot = assessed(gold.rated("hoylepilot"))
    return {
        "Pilot: rho": agreement("quality")(pilot),
        "  NPMI on the pilot": agreement("npmi")(pilot),
        "Pilot: junk AUC": agreement("quality", gold.auc)(pilot),
        "Pilot: good topics flagged": fmean(a.junk for t, a in pilot if t.rating >= gold.GOOD_FROM),
        "Pilot: intruder (people 0.48)": lowest("word_scores")(assessed(gold.pilot_intrusions())),
        "Scrambles flagged": fmean(
            a.junk for _, a in assessed(gold.scrambles(gold.rated(), 200, 1))
        ),
        "Blends called mixed": fmean(
            map(is_mixed, assess(gold.blends(gold.rated(), 0), references))
        ),
    }


def is_mixed(assessment: Assessment) -> bool:
    return any(finding.kind == "mixed" for finding in assessment.findings)


def measure(references: References, poorer: dict[str, References]) -> dict[str, Figures]:
    """The figures of these references under '', and of poorer ones under the same weights."""
    topics = training_topics()
    examples = cases(topics, references)
    models = fit_apart(examples, fold_of)

    def cross_validated(examples: Cases) -> Judged:
        return judged(examples, models, fold_of)

    short = cross_validated(cases(gold.rated("lau2016-top5"), references))
    own = {
        **main_figures(cross_validated(examples)),
        **held_out_figures(examples),
        "Five words: rho": agreement("quality")(short),
        "Five words: good topics flagged": fmean(
            found.junk for topic, found in short if topic.rating >= gold.GOOD_FROM
        ),
        **unfitted_figures(references),
    }
    others = {
        name: main_figures(cross_validated(cases(topics, each))) | unfitted_figures(each)
        for name, each in poorer.items()
    }
    return {"": own, **others}


def table(columns: dict[str, Figures]) -> Iterator[str]:
    yield f"{'(target)':32}" + "".join(f"{name:15}" for name in columns)
    for row in columns[BUILT_IN]:
        cells = []
        for name, figures in columns.items():
            target = TARGETS.get(row, {}).get(name)
            cell = f"{figures[row]:.3f}" if row in figures else ""
            cells.append(f"{cell} ({target:.3f})" if target else cell)
        yield f"{row:32}" + "".join(f"{cell:15}" for cell in cells)


def newman_checks(mixes: dict[str, References]) -> Iterator[str]:
    """How each topic in the paper's figures fares, and how many fare as people rated them."""
    topics = gold.newman_figures()
    found = {name: assess([t[2] for t in topics], each) for name, each in mixes.items()}
    for place, (figure, sound, words) in enumerate(topics):
        cells = []
        for each in (assessments[place] for assessments in found.values()):
            verdict = each.findings[0].kind if each.junk else "" if each.judged else "unjudged"
            cells.append(f"{each.quality:.1f} {verdict:12}")
        yield f"{figure} {'sound' if sound else 'junk '} {''.join(cells)}{' '.join(words)}"
    for name, assessments in found.items():
        for sound in (False, True):
            flags = [a.junk for t, a in zip(topics, assessments, strict=True) if t[1] == sound]
            yield f"{name}: {sum(flags)} of {len(flags)} {'sound' if sound else 'junk'} flagged"


def first_articles(count: int, folder: Path) -> Path:
    """A file of the first articles of the Wikipedia sample."""
    articles: list[str] = []
    for path in sorted(WIKIPEDIA.glob("*/*.bz2")):
        articles += bz2.decompress(path.read_bytes()).decode().split("</doc>\n")[:-1]
        if len(articles) >= count:
            break
    target = folder / f"wiki_{count}"
    target.write_text("".join(f"{text}</doc>\n" for text in articles[:count]), "utf-8")
    return target


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--store", type=Path, help="an index of the Wikipedia sample, if made")
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    built_in = References(load_lexicon())
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))

        def indexed(source: Path) -> Path:
            index(path := folder / f"{source.stem}{SUFFIX}", [source], Progress())
            return path

        def using(store: Path) -> References:
            return replace(built_in, store=stack.enter_context(Store.open(store)))

        mixes = {BUILT_IN: built_in, STORE: using(options.store or indexed(WIKIPEDIA))}
        if options.fit:
            helped, alone = (fit(cases(training_topics(), mixes[n])) for n in (STORE, BUILT_IN))
            write_models({**helped, **alone}, WORD_WEIGHTS)
        poorer = {
            "100 articles": using(indexed(first_articles(100, folder))),
            "1,000 articles": using(indexed(first_articles(1000, folder))),
            "NEH grants": using(indexed(SHARED / "records" / "neh_grants_2010s.csv")),
        }
        columns: dict[str, Figures] = {name: {} for name in mixes}
        for name, references in mixes.items():
            found = measure(references, poorer if name == STORE else {})
            columns[name] = found.pop("")
            columns |= found
        print(*table(columns), sep="\n", end="\n\n")
        print(*newman_checks(mixes), sep="\n")


if __name__ == "__main__":
    main()
