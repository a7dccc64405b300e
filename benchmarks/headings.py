"""How often a heading that cataloguers gave is suggested, on ../shared/catalogued.

    python -m benchmarks.headings FOLDER [--fit]

FOLDER keeps the trained projects from run to run. Each collection is judged under weights that
were fitted on the other four. `--fit` ships the weights from all five. The shipped weights choose
what the encoder sees while fitting, so after changing a feature, fit twice.
"""

import argparse
import csv
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.fitting import regress, write_models
from benchmarks.measure import SHARED
from curator.advice.advice import ranked
from curator.advice.labels.features import ENGLISH_ONLY, FITTING_SHARE, Features
from curator.advice.labels.records import READ, SHOWN, BestRecords, collection_sample
from curator.advice.labels.suggest import Labeller, TopicToLabel
from curator.advice.scoring.references import References
from curator.advice.weights import CONSTANT, HEADING_WEIGHTS, Model, Models, log_odds, shipped
from curator.lexicon.lexicon import load_lexicon
from curator.progress import Progress
from curator.project.analysis import corpus_of, vectors_of
from curator.project.project import Project
from curator.project.stored_advice import load_advice, load_sources
from curator.records.record import ExistingSubject
from curator.text.encoder import load_encoder
from curator.vocabulary.keys import bag_of
from curator.vocabulary.vocabulary import Vocabulary

SETS = ("nist", "grants", "finna-en", "finna-sv", "tate")
CATALOGUED = SHARED / "catalogued"
_TOPICS = 100
_RIDGE = 0.3
_STEPS = 12
# A heading is no better for being on more than this share of the records.
_AMPLE_SHARE = 0.4

Shares = Mapping[str, float]
"""For each heading, the share of a topic's best records that cataloguers gave it to."""


class Usable(NamedTuple):
    """A topic that some heading fits."""

    topic: TopicToLabel
    shares: Shares
    hidden_shares: Shares
    """Among the records whose subjects `topic` does not show."""


class Case(NamedTuple):
    """The options that one model weighed for one topic."""

    collection: str
    features: Features
    shares: np.ndarray


class Trial(Labeller):
    """Uses any weights, and keeps what its models were asked."""

    models: Models
    asked: list[tuple[str, list[str], Features]]

    def odds(self, model, options, features):
        self.asked.append((model, [option.text for option in options], features))
        return log_odds(self.models[model], features)


@dataclass(frozen=True)
class Run:
    """One model of one collection."""

    collection: str
    semantic: bool
    labeller: Trial
    usable: Sequence[Usable]

    def suggest(self, topic: TopicToLabel, models: Models) -> list[str]:
        """The text of each suggestion that is a heading, and '' for each other."""
        self.labeller.models, self.labeller.asked = models, []
        return [each.text if each.heading else "" for each in self.labeller.suggest(topic)]


def runs_of(name: str, folder: Path, stack: ExitStack) -> Iterator[Run]:
    with (CATALOGUED / f"{name}.csv").open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    given = [sorted(set(row["subjects"].split("|"))) for row in rows]
    spread = Counter(label for labels in given for label in labels)
    is_known = np.random.default_rng(0).random(len(rows)) < 0.5

    def shares(numbers: np.ndarray) -> Shares:
        counts = Counter(label for number in numbers for label in given[number])
        total = max(len(numbers), 3 / FITTING_SHARE)
        return {text: n / total for text, n in counts.items() if 4 * spread[text] <= len(rows)}

    def subjects(numbers: np.ndarray) -> list[list[ExistingSubject]]:
        return [[ExistingSubject(label) for label in given[n] if is_known[n]] for n in numbers]

    references, vectors = References(load_lexicon(), encoder=load_encoder()), None
    for semantic in (True, False):
        with Project.open(_trained(name, rows, folder, semantic)) as project:
            corpus = corpus_of(project, Progress())
            if semantic:
                vectors = vectors_of(project, corpus, references.encoder, Progress())
            elif corpus.language != "en":
                return  # The encoder made no difference.
            advice = load_advice(project)
            read = [id for id in ranked(advice) if not advice[id].assessment.junk][:_TOPICS]
            best = {id: project.catalogue.best_records(id, READ) for id in read}
            records, usable = BestRecords(corpus, list(best.values())), []
            for id in read:
                words, shown = project.topics[id].words, best[id][:SHOWN]
                if _fitting(shares(shown)):
                    texts = records.texts(words, best[id], vectors[shown])
                    topic = TopicToLabel(words, advice[id].assessment, texts, subjects(shown))
                    usable.append(Usable(topic, shares(shown), shares(shown[~is_known[shown]])))
            path = load_sources(project).vocabulary
        vocabulary = stack.enter_context(Vocabulary.open(path, corpus.language))
        labeller = Trial(references, vocabulary, subjects(collection_sample(len(rows))))
        yield Run(name, semantic, labeller, usable)


def _trained(name: str, rows: list[dict[str, str]], folder: Path, semantic: bool) -> Path:
    path = folder / f"{name}{'-semantic' * semantic}.curator"
    if not path.exists():
        records = folder / f"{name}.csv"
        with records.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, ["id", "title", "text"], extrasaction="ignore")
            writer.writeheader()
            writer.writerows(rows)
        command = [sys.executable, "-m", "curator", "train", path, "--records", records]
        command += ["--vocabulary", CATALOGUED / f"{name}-vocabulary.tsv.gz"]
        subprocess.run(command + ["--semantic"] * semantic, check=True)
    return path


def gather(runs: Sequence[Run]) -> dict[str, list[Case]]:
    """The cases of each model."""
    cases = defaultdict(list)
    for run, (topic, shares, hidden) in ((r, each) for r in runs for each in r.usable):
        asked = {}
        # Cataloguers add options, so the other models are asked again without them.
        for way in (topic, topic._replace(subjects=()), TopicToLabel(*topic[:2])):
            run.suggest(way, shipped(HEADING_WEIGHTS))
            asked |= {model: rest for model, *rest in run.labeller.asked}
        for model, (texts, features) in asked.items():
            known = hidden if model == "cataloguers" else shares
            if model.startswith("phrases"):
                texts = map(bag_of, texts)
                known = {bag_of(text): known[text] for text in sorted(known, key=known.get)}
            case = Case(run.collection, features, np.array([known.get(t, 0) for t in texts]))
            cases[model].append(case)
            if model.endswith("English"):  # The other languages' model learns from English too.
                spelling = {k: v for k, v in features.items() if k not in ENGLISH_ONLY}
                cases[model.replace("English", "spelling")].append(case._replace(features=spelling))
    return cases


def fit(cases: Mapping[str, Sequence[Case]], without: str = "") -> Models:
    """Every model, from the cases of all collections but one."""
    return {
        model: _fit([case for case in found if case.collection != without])
        for model, found in sorted(cases.items())
    }


def _fit(cases: Sequence[Case]) -> Model:
    """Weights that order each topic's options, then scaled to give the chance that one fits."""
    order = _fit_order([case for case in cases if case.shares.max() >= FITTING_SHARE])
    scores = np.concatenate([log_odds(order, case.features) for case in cases])
    fits = np.concatenate([case.shares for case in cases]) >= FITTING_SHARE
    scale = regress({"score": scores}, fits)
    weights = {name: round(w * scale["score"], 3) for name, w in order.items() if abs(w) > 1e-3}
    return weights | {CONSTANT: scale[CONSTANT]}


def _fit_order(cases: Sequence[Case]) -> Model:
    """A softmax over each topic's options, by Newton's method. Each collection counts the same."""
    names, sizes = list(cases[0].features), Counter(case.collection for case in cases)
    tables = [np.column_stack([case.features[name] for name in names]) for case in cases]
    table = np.vstack([each - each.mean(axis=0) for each in tables], dtype=float)
    spreads = np.maximum(table.std(axis=0), 1e-3)
    table /= spreads
    topics = np.repeat(np.arange(len(cases)), list(map(len, tables)))
    starts = topics.searchsorted(np.arange(len(cases)))
    worth = np.array([1 / sizes[case.collection] for case in cases])
    targets = np.minimum(np.concatenate([case.shares for case in cases]), _AMPLE_SHARE) ** 2
    targets /= np.add.reduceat(targets, starts)[topics]
    weights = np.zeros(len(names))
    for _ in range(_STEPS):
        guess = np.exp(table @ weights)
        guess /= np.add.reduceat(guess, starts)[topics]
        means = np.add.reduceat(table * guess[:, None], starts)
        curvature = (table.T * (guess * worth[topics])) @ table - (means.T * worth) @ means
        slope = table.T @ ((targets - guess) * worth[topics]) - _RIDGE * weights
        step = np.linalg.solve(curvature + _RIDGE * np.eye(len(names)), slope)
        weights += step / max(1, 2 * np.linalg.norm(step))
    return {CONSTANT: 0, **dict(zip(names, (weights / spreads).tolist(), strict=True))}


def report(runs: Sequence[Run], cases: Mapping[str, Sequence[Case]]) -> None:
    """How often a fitting heading is the first suggestion, and among the first five."""
    hits = defaultdict(lambda: defaultdict(list))
    for run in runs:
        models = fit(cases, without=run.collection)
        for topic, shares, hidden in run.usable:
            records, ways = topic.records, {}
            if run.semantic:
                ways["Records and encoder"] = topic._replace(subjects=()), shares
                ways["Half are catalogued"] = topic, hidden
                ways["Ten words and encoder"] = TopicToLabel(*topic[:2]), shares
            if not run.semantic or (records and records.language != "en"):
                records = records and replace(records, vectors=None)
                ways["Records alone"] = TopicToLabel(*topic[:2], records), shares
            for way, (asked, known) in ways.items():
                if right := _fitting(known):
                    fits = [text in right for text in run.suggest(asked, models)]
                    hits[way][run.collection].append((any(fits[:1]), any(fits[:5])))
    for way, found in hits.items():
        means = {name: np.mean(each, axis=0) for name, each in found.items()}
        means["mean"] = np.mean(list(means.values()), axis=0)
        print(
            f"{way:22}", *(f" {name} {one:.2f}/{five:.2f}" for name, (one, five) in means.items())
        )


def _fitting(shares: Shares) -> set[str]:
    return {text for text, share in shares.items() if share >= FITTING_SHARE}


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        runs = [run for name in SETS for run in runs_of(name, options.folder, stack)]
        cases = gather(runs)
        if options.fit:
            write_models(fit(cases), HEADING_WEIGHTS)
        report(runs, cases)


if __name__ == "__main__":
    main()
