"""Gathering what a project knows of its topics, to label them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext

import numpy as np

from curator.advice.advice import Advice
from curator.advice.advisor import Advisor
from curator.advice.labels.records import READ, SHOWN, Records, Texts, even_sample
from curator.advice.labels.suggest import Labeller, Topic
from curator.advice.scoring.sample import Numbers
from curator.progress import Progress
from curator.project.analysis import corpus_of, vectors_of
from curator.project.assessing import are_records_needed
from curator.project.catalogue import Catalogue
from curator.project.exported import cataloguers_subjects
from curator.project.project import Project
from curator.vocabulary.vocabulary import Vocabulary

_TRACE = 0.15


def label_topics(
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
    sample = even_sample(len(catalogue) if len(shown) else 0)
    read = np.union1d(sample, shown).astype(np.intp)
    subjects = dict(zip(read.tolist(), cataloguers_subjects(project, read), strict=True))
    records = vectors = None
    language = ""
    if catalogue.has_text[shown].any() and (encoder or are_records_needed(project, references)):
        corpus = corpus_of(project, progress)
        records, language = Records(corpus, list(best.values())), corpus.language
        if encoder:
            vectors = vectors_of(project, corpus, encoder, progress, shown)

    def texts(id: str) -> Texts | None:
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
            topic = Topic(words[id], advice.assessment, texts(id), given)
            yield id, Advice(advice.assessment, labeller.suggest(topic))


def _best_records(catalogue: Catalogue, topic_id: str) -> Numbers:
    """In a small collection, a topic's list runs on into records that have only a trace of it."""
    best, held = catalogue.best_records(topic_id, READ), catalogue.weights(topic_id)
    telling = held.records[held.weights >= _TRACE * held.weights.max(initial=0)]
    return best[np.isin(best, telling)]
