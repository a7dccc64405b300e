"""Scoring and labelling a project's topics, by their words and their records."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from itertools import islice

import numpy as np

from curator.advice.advice import Advice, ranked
from curator.advice.advisor import Advisor, open_advisor
from curator.advice.labels.records import READ, SHOWN, BestRecords, TopicTexts, collection_sample
from curator.advice.labels.suggest import Labeller, TopicToLabel
from curator.advice.scoring.assess import assess
from curator.advice.scoring.assessment import Assessment
from curator.advice.scoring.evidence import top_words
from curator.advice.scoring.references import References
from curator.advice.scoring.sample import Numbers
from curator.advice.scoring.words import read_word
from curator.errors import CuratorError
from curator.progress import Progress
from curator.project.analysis import corpus_of, vectors_of
from curator.project.catalogue import Catalogue
from curator.project.exported import cataloguers_subjects
from curator.project.project import Project
from curator.project.stored_advice import (
    Grounds,
    load_advice,
    load_grounds,
    load_sources,
    save_advice,
)
from curator.vocabulary.vocabulary import Vocabulary

# Fewer records say less about English words than the lexicon does.
_AMPLE_RECORDS = 200
_KNOWN_IN_ENGLISH = 0.8
# A record has only a trace of a topic below this share of the topic's greatest weight.
_TRACE = 0.15
_SAVE_EVERY = 50


def refresh_advice(
    project: Project,
    progress: Progress,
    on_advice: Callable[[dict[str, Advice]], None] = lambda _: None,
) -> None:
    """Advise on each topic whose words, sources or settings have changed. No decision is touched.

    `on_advice` first gets all the new scores, then the labels in batches, best topics first.
    While a chosen source cannot be opened, the advice that it gave is kept where possible.
    """
    unavailable = []

    def do_without(name: str, error: CuratorError) -> None:
        unavailable.append(name)
        progress.warn(f"The {name} is unavailable, so earlier advice is kept. {error}")

    settings = project.settings()
    choices = {"strictness": settings.strictness, "never_suggest": list(settings.never_suggest)}
    stored = load_grounds(project)
    words = {id: review.kept_words(project.topics[id]) for id, review in project.reviews().items()}
    with open_advisor(load_sources(project), do_without) as advisor:
        basis = {**advisor.basis(), **choices, "records": project.fact("records_added")}
        basis = json.loads(json.dumps(basis))
        must_hold = (choices if unavailable else basis).items()
        stale = [
            id
            for id in words
            if id not in stored
            or stored[id].words != words[id]
            or any(stored[id].basis.get(key) != value for key, value in must_hold)
        ]
        topics = {id: words[id] for id in stale}
        assessments = assess_topics(project, topics, advisor.references, progress)
        scored = {id: Advice(found) for id, found in assessments.items()}
        on_advice(scored)
        labelled = _label_topics(
            project, words, {id: scored[id] for id in ranked(scored)}, advisor, progress
        )
        while stale and (batch := dict(islice(labelled, _SAVE_EVERY))):
            on_advice(batch)
            if not project.is_read_only:
                save_advice(project, {id: (batch[id], Grounds(words[id], basis)) for id in batch})


def current_advice(project: Project, progress: Progress) -> dict[str, Advice]:
    """Advice on every topic: what is stored, unless some is missing or is about other words."""
    advice, stored = load_advice(project), load_grounds(project)
    if any(
        id not in stored or stored[id].words != review.kept_words(project.topics[id])
        for id, review in project.reviews().items()
    ):
        refresh_advice(project, progress, advice.update)
    return {id: advice[id] for id in project.topics}


def assess_topics(
    project: Project, words: Mapping[str, Sequence[str]], references: References, progress: Progress
) -> dict[str, Assessment]:
    """An assessment of each topic in `words`, which holds the words that are not struck out."""
    records = None
    if words and _are_records_needed(project, references):
        from curator.advice.scoring.record_evidence import BEST_RECORDS, TopicRecords

        corpus, best = corpus_of(project, progress), []
        places = {id: place for place, id in enumerate(project.topics)}
        for id, place in places.items():
            progress.update("Reading the topics' records", place, len(places))
            best.append(project.catalogue.best_records(id, BEST_RECORDS))
        found = TopicRecords(corpus, [topic.words for topic in project.topics.values()], best)
        if found.is_of_model:
            references, records = replace(references, language=corpus.language), []
            for id, kept in words.items():
                progress.check()
                records.append(found.evidence(places[id], top_words(kept)))
    strictness = project.settings().strictness
    assessments = assess(list(words.values()), references, progress, strictness, records)
    return dict(zip(words, assessments, strict=True))


def _are_records_needed(project: Project, references: References) -> bool:
    catalogue = project.catalogue
    if not (catalogue.has_text.any() and project.shares()):
        return False
    if len(catalogue) >= _AMPLE_RECORDS:
        return True
    words = [word for topic in project.topics.values() for word in top_words(topic.words)]
    read = [read_word(word, references.lexicon) for word in words]
    known = sum(word.familiarity > 0 or word.is_recognised for word in read)
    return known < _KNOWN_IN_ENGLISH * len(read)


def _label_topics(
    project: Project,
    words: Mapping[str, Sequence[str]],
    scored: Mapping[str, Advice],
    advisor: Advisor,
    progress: Progress,
) -> Iterator[tuple[str, Advice]]:
    """The id of each topic in `scored`, in turn, and its advice with labels added."""
    catalogue, references = project.catalogue, advisor.references
    encoder = references.encoder
    best = {id: _best_records(catalogue, id) for id in scored}
    shown = np.unique(np.concatenate([np.zeros(0, int), *(each[:SHOWN] for each in best.values())]))
    sample = collection_sample(len(catalogue) if len(shown) else 0)
    read = np.union1d(sample, shown).astype(np.intp)
    subjects = dict(zip(read.tolist(), cataloguers_subjects(project, read), strict=True))
    records = vectors = None
    language = ""
    if catalogue.has_text[shown].any() and (encoder or _are_records_needed(project, references)):
        corpus = corpus_of(project, progress)
        records, language = BestRecords(corpus, list(best.values())), corpus.language
        if encoder:
            vectors = vectors_of(project, corpus, encoder, progress, shown)

    def texts(id: str) -> TopicTexts | None:
        numbers = best[id][catalogue.has_text[best[id]]]
        rows = shown.searchsorted(best[id][:SHOWN])
        encoded = None if vectors is None else vectors[rows]
        return records.texts(words[id], numbers, encoded) if records else None

    # Headings are given in the collection's language, which is known only now.
    chosen = advisor.vocabulary
    with Vocabulary.open(chosen.info.path, language) if chosen else nullcontext() as vocabulary:
        everywhere = [subjects[number] for number in sample.tolist()]
        labeller = Labeller(references, vocabulary, everywhere, project.settings().never_suggest)
        for done, (id, advice) in enumerate(scored.items()):
            progress.update("Suggesting labels", done, len(scored))
            given = [subjects[number] for number in best[id][:SHOWN].tolist()]
            topic = TopicToLabel(words[id], advice.assessment, texts(id), given)
            yield id, Advice(advice.assessment, labeller.suggest(topic))


def _best_records(catalogue: Catalogue, topic_id: str) -> Numbers:
    """In a small collection, a topic's list runs on into records that have only a trace of it."""
    best, held = catalogue.best_records(topic_id, READ), catalogue.weights(topic_id)
    telling = held.records[held.weights >= _TRACE * held.weights.max(initial=0)]
    return best[np.isin(best, telling)]
