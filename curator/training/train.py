"""Training a topic model on records: a topic is a cluster of records that are alike."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from curator.errors import CuratorError
from curator.progress import Progress
from curator.records.record import Record
from curator.strings import counted, listed
from curator.text.corpus import Corpus
from curator.text.matrices import heaviest, unit_rows
from curator.text.word_kinds import has_content
from curator.topics import DocTopics, Topic, TopicModel
from curator.training.clusters import ACTIVITY, cluster, membership, record_points, reduced
from curator.training.keys import MOST_WORDS_READ, fingerprints
from curator.training.placing import Placer, Vectors, has_usable_vector
from curator.training.repeats import near_copies
from curator.training.settings import MIN_TOPICS, USUAL_ITERATIONS, TrainingSettings, default_topics
from curator.training.subject_words import subject_rows, subject_text, with_subjects
from curator.training.terms import Reading, choose_terms
from curator.training.topic_words import describe
from curator.training.topicality import topicality

_MOST_RECORDS = 40_000
_MOST_WORDS = 2_000_000
_FEW_RECORDS = 100
_PROFILE_TERMS = 300
_LEAST_CATALOGUED = 0.25
_NO_TEXT = (
    "The records have too little text to find topics in: they share hardly any words. "
    "Check which columns hold the title and the text."
)


@dataclass(frozen=True)
class Trained:
    """`str()` of it is a summary for the user."""

    model: TopicModel
    """Its topics are numbered from 0, the largest first."""
    doc_topics: DocTopics
    """One document for each record, in the same order, named by the record's id."""
    settings: TrainingSettings
    """As used, with the numbers of topics and iterations filled in."""
    placer: bytes
    """All that `placing.place` needs to weigh new records, as plain data."""
    summary: str

    def __str__(self) -> str:
        return self.summary


def train(
    records: Iterable[Record],
    corpus: Corpus,
    settings: TrainingSettings | None = None,
    progress: Progress | None = None,
    vectors: Vectors | None = None,
) -> Trained:
    """Learn topics from `corpus`, the analysis of `records`, which are passed over once.

    `vectors`, from the encoder, give better topics. Raises `CuratorError` if there is too little
    to train on.
    """
    settings, progress = settings or TrainingSettings(), progress or Progress()
    ids: list[str] = []
    subjects = []
    for record in records:
        progress.update("Preparing the text", len(ids), len(corpus))
        ids.append(record.id)
        subjects.append(subject_text(record))
    if settings.use_subjects:
        corpus = with_subjects(corpus, subjects, progress)

    # Records that differ only in numbers, dates or stop words count as one.
    prints = fingerprints(corpus, has_content, progress)
    if not prints.any():
        raise CuratorError(_NO_TEXT)
    languages = _shared_languages(corpus.languages[prints > 0])
    is_stray = (prints > 0) & ~np.isin(corpus.languages, languages)
    chosen = _sample(corpus, np.where(is_stray, 0, prints), settings.seed)
    progress.update("Finding words and phrases")
    sample = corpus.take(chosen, MOST_WORDS_READ)
    terms, too_common = choose_terms(sample, settings, progress)
    reading = terms.read(sample, languages)
    some_vectors = None if vectors is None else vectors[chosen].astype(np.float32)
    if some_vectors is not None and not has_usable_vector(reading, some_vectors).any():
        some_vectors = None
    headings = subject_rows([subjects[number] for number in chosen])

    topics, placer = _find_topics(reading, some_vectors, headings, languages, settings, progress)
    method = "words" if some_vectors is None else "words and meaning"
    return Trained(
        TopicModel(tuple(topics), f"Clusters by {method}, by Topic Curator"),
        replace(placer.place(corpus, vectors, progress), names=tuple(ids)),
        replace(
            settings,
            topics=settings.topics or default_topics(len(chosen)),
            iterations=settings.iterations or USUAL_ITERATIONS,
        ),
        placer.to_bytes(),
        _summary(len(topics), len(ids), int((prints == 0).sum()), int(is_stray.sum()), too_common),
    )


def _summary(topics: int, records: int, empty: int, strays: int, too_common: list[str]) -> str:
    said = f"Found {counted(topics, 'topic')} in {counted(records - empty - strays, 'record')}."
    if empty:
        said += f" {counted(empty, 'record')} had no usable text."
    if strays:
        languages = "another language" if strays == 1 else "other languages"
        said += f" {counted(strays, 'record')} in {languages} got no topic."
    if too_common:
        said += f" Left out as too common: {listed(too_common, 30)}."
    return said


def _shared_languages(spoken: NDArray[np.str_]) -> list[str]:
    """The languages with enough records for topics of their own."""
    codes, sizes = np.unique(spoken, return_counts=True)
    enough = min(sizes.max(), max(20, min(0.05 * len(spoken), 2000)))
    return [str(code) for code in codes[sizes >= enough]]


def _sample(corpus: Corpus, prints: NDArray[np.uint64], seed: int) -> NDArray[np.intp]:
    """The records that topics are found in, shuffled: one of each set of duplicates."""
    distinct, first = np.unique(prints, return_index=True)
    chosen = np.random.default_rng(seed).permutation(first[distinct > 0])[:_MOST_RECORDS]
    words = np.cumsum(np.minimum(np.diff(corpus.starts)[chosen], MOST_WORDS_READ))
    chosen = chosen[words <= _MOST_WORDS]
    return chosen[~near_copies(corpus.take(chosen, MOST_WORDS_READ))]


def _find_topics(
    reading: Reading,
    vectors: Vectors | None,
    headings: Any,
    languages: list[str],
    settings: TrainingSettings,
    progress: Progress,
) -> tuple[list[Topic], Placer]:
    """The topics, the largest first, and their placer."""
    rows = reading.tf_idf()
    usable = np.flatnonzero(np.diff(rows.indptr))
    count = settings.topics or default_topics(rows.shape[0])
    _check_size(rows, len(usable), count, progress)
    progress.update(ACTIVITY)
    origin, meanings = _meanings(reading, rows, vectors)
    guides = meanings
    # Without the encoder, cataloguers' subjects tell which records are alike.
    catalogued = np.count_nonzero(np.diff(headings.indptr)) / rows.shape[0]
    if vectors is None and catalogued >= _LEAST_CATALOGUED and headings.shape[1] >= count / 2:
        guides = reduced(headings, count, settings.seed)
    telling = topicality(rows, guides, progress)
    terms = replace(reading.terms, weights=reading.terms.weights * telling)
    reading = replace(reading, terms=terms)
    rows = reading.tf_idf()
    progress.check()
    points = record_points(rows[usable], guides[usable], count, settings.seed)
    chosen = cluster(
        points, count, settings.iterations or USUAL_ITERATIONS, settings.seed, progress
    )
    sizes = np.bincount(chosen, minlength=count)
    order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    members = membership(chosen, count)[order] @ membership(usable, rows.shape[0]).T
    centres = unit_rows(members @ meanings)
    placer = Placer(
        reading.terms, languages, _profiles(members, rows), centres, origin, settings.use_subjects
    )
    return describe(members, reading), placer.calibrated(reading, vectors)


def _check_size(rows: Any, records: int, topics: int, progress: Progress) -> None:
    if records > 1 and (np.bincount(rows.indices) > 1).sum() < 2:
        raise CuratorError(_NO_TEXT)
    if records < topics:
        advice = "Ask for fewer topics, or add" if records >= MIN_TOPICS else "Add"
        raise CuratorError(
            f"There {'is' if records == 1 else 'are'} only {counted(records, 'different record')} "
            f"with usable words, too few for {topics:,} topics. {advice} more records."
        )
    if records < _FEW_RECORDS:
        progress.warn(
            f"There are only {records} different records with usable words, so the topics will "
            "be rough. More records give better ones."
        )


def _meanings(
    reading: Reading, rows: Any, vectors: Vectors | None
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The mean of the vectors, and each record's direction from it. No columns without vectors."""
    if vectors is None:
        return np.empty(0, np.float32), np.empty((rows.shape[0], 0), np.float32)
    known = has_usable_vector(reading, vectors)
    origin = vectors[known].mean(axis=0)
    meanings = unit_rows(vectors - origin) * known[:, None]
    # A record whose vector is mostly of boilerplate takes that of the records with its words.
    spoilt = np.flatnonzero(~known & vectors.any(axis=1))
    if len(spoilt):
        meanings[spoilt] = unit_rows(rows[spoilt] @ unit_rows(rows.T @ meanings))
    return origin, meanings


def _profiles(members: Any, rows: Any) -> Any:
    """Each topic's heaviest terms.

    A term that only one of its records has counts for a tenth, or that record would fit too well.
    """
    holders = members @ rows.sign()
    holders.data = 1 - 0.9 / holders.data
    return unit_rows(heaviest((members @ rows) * holders, _PROFILE_TERMS))
