"""Placing new records in a model that kept no placer: another tool's, or an early one of ours.

Each topic's use of words is worked out again from its listed words and its weighted records, and
new records are folded in as in probabilistic LSA. Tools scale weights in their own ways, so the
results are then mapped to the weights that the known records have.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from curator.progress import Progress
from curator.text.corpus import Corpus
from curator.text.matrices import count_matrix
from curator.text.word_kinds import has_content
from curator.text.words import lemmas
from curator.topics import DocTopics, TopicModel
from curator.training.keys import (
    MOST_WORDS_READ,
    Keys,
    blocks,
    fingerprints,
    lemma_keys,
    look_up,
    word_keys,
)
from curator.training.placing import PLACING, doc_topics

Floats = NDArray[np.float32]

_MOST_WORDS_LEARNT = 600_000
_MOST_LEMMAS = 30_000
_RECORDS_FOR_SCALE = 1000
_WORD_ROUNDS = 3
_RECORD_ROUNDS = 8
_NUMBERS_PER_STEP = 4_000_000
_LISTED_SHARE = 0.2
_LEAST_KNOWN_WORDS = 0.3


def place_by_example(
    model: TopicModel,
    known: Corpus,
    known_weights: DocTopics,
    new: Corpus,
    progress: Progress | None = None,
) -> DocTopics:
    """The weights of `new` records. Document `n` of `known_weights` is record `n` of `known`.

    A copy of a known record gets its weights. A record that has few of the model's words, or is in
    a language that the known records are not, gets no topic.
    """
    from scipy import sparse

    progress = progress or Progress()
    entries = known_weights.weights, (known_weights.documents, known_weights.topics)
    weights = sparse.csr_array(entries, (len(known), len(model.topics)))
    chosen = np.random.default_rng(0).permutation(np.flatnonzero(np.diff(weights.indptr)))
    sizes = np.minimum(np.diff(known.starts)[chosen], MOST_WORDS_READ)
    chosen = chosen[np.cumsum(sizes + 1) <= _MOST_WORDS_LEARNT]
    examples, their_weights = known.take(chosen, MOST_WORDS_READ), weights[chosen]

    keys, use = _word_use(model, examples, their_weights, progress)
    codes, speakers = np.unique(examples.languages, return_counts=True)
    languages = [known.language, *codes[speakers >= 0.05 * len(chosen)]]
    some = np.arange(min(len(chosen), _RECORDS_FOR_SCALE))
    scale = _scale(
        _fold_in(_counts(examples.take(some), keys), use, progress), their_weights[some].toarray()
    )
    originals = _originals(known, new, weights, progress)

    def weigh(numbers: slice, block: Corpus) -> NDArray[np.float64]:
        progress.update(PLACING, numbers.start, len(new))
        counts = _counts(block, keys)
        found = np.interp(_fold_in(counts, use, progress), *scale).round(4)
        words = np.bincount(block.records[has_content(block)], minlength=len(block))
        found[counts.sum(axis=1) < _LEAST_KNOWN_WORDS * words] = 0
        found[~np.isin(block.languages, languages)] = 0
        copied = originals[numbers]
        found[copied >= 0] = weights[copied[copied >= 0]].toarray()
        return np.asarray(found)

    return doc_topics(weigh(*each) for each in blocks(new))


def _word_use(
    model: TopicModel, examples: Corpus, weights: Any, progress: Progress
) -> tuple[Keys, Floats]:
    """The model's lemmas in order, and each one's probability in each topic."""
    listed = [
        lemma_keys(lemmas("\n".join(topic.words), examples.language)) for topic in model.topics
    ]
    seen, times = np.unique(word_keys(examples)[has_content(examples)], return_counts=True)
    commonest = np.argsort(-times, kind="stable")[: min(_MOST_LEMMAS, (times > 1).sum())]
    keys = np.unique(np.concatenate([seen[commonest], *listed]))
    by_list = np.zeros((len(keys), len(listed)), np.float32)
    for topic, own in enumerate(listed):
        # Tools weigh their words on all kinds of scale, and some not at all. Ranks always serve.
        np.add.at(by_list[:, topic], look_up(keys, own), 1 / (3 + np.arange(len(own))))

    counts, mixes = _counts(examples, keys), weights.astype(np.float32).toarray()
    use = _columns_to_one(counts.T @ mixes)
    for _ in range(_WORD_ROUNDS):
        use = _columns_to_one(use * (_ratios(counts, mixes, use, progress).T @ mixes))
    return keys, _columns_to_one(use + _LISTED_SHARE * _columns_to_one(by_list))


def _fold_in(counts: Any, use: Floats, progress: Progress) -> Floats:
    """Each record's mix of topics, by expectation maximisation."""
    mixes = np.ones((counts.shape[0], use.shape[1]), np.float32)
    for _ in range(_RECORD_ROUNDS):
        mixes = _columns_to_one((mixes * (_ratios(counts, mixes, use, progress) @ use)).T).T
    return mixes


def _ratios(counts: Any, mixes: Floats, use: Floats, progress: Progress) -> Any:
    """Each count, over the probability that the model gives to that lemma in that record."""
    ratios, step = counts.copy(), max(1, _NUMBERS_PER_STEP // use.shape[1])
    records = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    for start in range(0, counts.nnz, step):
        progress.check()
        part = slice(start, start + step)
        ratios.data[part] /= np.vecdot(mixes[records[part]], use[counts.indices[part]]) + 1e-12
    return ratios


def _scale(found: Floats, given: NDArray[np.float64]) -> tuple[Any, Any]:
    """Points of the curve that gives our weights the same distribution as the tool's."""
    if not found.any():
        return [0, 1], [0, 1]
    ours, theirs = np.sort(found, axis=None), np.sort(given, axis=None)
    return np.r_[0, ours[ours > 0]], np.r_[0, theirs[ours > 0]]


def _originals(known: Corpus, new: Corpus, weights: Any, progress: Progress) -> NDArray[np.intp]:
    """For each new record, a weighted one with the same words, or -1."""
    old, fresh = (fingerprints(each, lambda c: ~c.is_stop_word, progress) for each in (known, new))
    usable = np.flatnonzero((old > 0) & (np.diff(weights.indptr) > 0))
    distinct, first = np.unique(old[usable], return_index=True)
    return np.append(usable[first], -1)[look_up(distinct, fresh)]


def _counts(corpus: Corpus, keys: Keys) -> Any:
    columns = look_up(keys, word_keys(corpus))
    kept = (columns >= 0) & ~corpus.is_stop_word
    return count_matrix(corpus.records[kept], columns[kept], (len(corpus), len(keys)))


def _columns_to_one(table: Floats) -> Floats:
    return np.asarray(table / table.sum(axis=0).clip(1e-30), np.float32)
