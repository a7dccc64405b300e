"""Giving records their weights in a trained model's topics.

Training weighs its own records in just this way, so a copy of a record gets the same weights.
"""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from curator.errors import CuratorError
from curator.io.threads import on_all_cores
from curator.progress import Progress
from curator.records.record import Record
from curator.text.corpus import Corpus, pack, unpack
from curator.text.matrices import unit_rows
from curator.topics import MIN_WEIGHT, DocTopics
from curator.training.keys import blocks
from curator.training.subject_words import subject_text, with_subjects
from curator.training.terms import Reading, Terms

Vectors = NDArray[np.floating[Any]]
"""The encoder's vector for each record, in any precision, with zeros where there is none."""

PLACING = "Placing the records"

_VERSION = 2
_MEANING_SHARE = 0.6
# A vector says little of a record if this share of its words is boilerplate or unwanted.
_MOST_LEFT_OUT = 0.25
# A record of this many words has its fit halved.
_FEW_WORDS = 2.0
_LEAST_FIT = 0.35
# Fits are raised to this power, so that the best topic takes most of a record's weight.
_SHARPNESS = 6
_MOST_TOPICS = 4


@dataclass(frozen=True, eq=False)
class Placer:
    terms: Terms
    languages: list[str]
    """Those that the model was trained on. A record in another gets no topic."""
    profiles: Any
    """A sparse unit row of terms for each topic."""
    centres: NDArray[np.float32]
    """Each topic's vector in the encoder's space, taken from `origin`. No columns without one."""
    origin: NDArray[np.float32]
    """The mean of the collection's vectors. What all records share does not tell them apart."""
    uses_subjects: bool
    usual_likeness: tuple[float, float] = (1, 1)
    """The median record's likeness to its topic: by words alone, and with its meaning too."""

    def fits(self, reading: Reading, vectors: Vectors | None) -> NDArray[np.float64]:
        """How like each topic each record is, where 1 is usual for a record and its own topic."""
        corpus = reading.corpus
        likeness = (reading.tf_idf() @ self.profiles.T).toarray().astype(np.float64)
        found = likeness / self.usual_likeness[0]
        if vectors is not None and len(self.origin):
            known = has_usable_vector(reading, vectors)
            by_meaning = unit_rows(vectors[known].astype(np.float64) - self.origin) @ self.centres.T
            both = _MEANING_SHARE * by_meaning.clip(0) + (1 - _MEANING_SHARE) * likeness[known]
            found[known] = both / self.usual_likeness[1]
        # One or two words match a topic perfectly, and yet say little about the record.
        size = np.bincount(corpus.records[~corpus.is_stop_word], minlength=len(corpus))
        found *= (size / (size + _FEW_WORDS) * np.isin(corpus.languages, self.languages))[:, None]
        return np.asarray(found)

    def calibrated(self, reading: Reading, vectors: Vectors | None) -> "Placer":
        """The same placer, with the median of these records taken as usual."""
        by_words = _median(self.fits(reading, None).max(axis=1))
        if vectors is None:
            return replace(self, usual_likeness=(by_words, 1))
        best = self.fits(reading, vectors).max(axis=1)[has_usable_vector(reading, vectors)]
        return replace(self, usual_likeness=(by_words, _median(best)))

    def place(self, corpus: Corpus, vectors: Vectors | None, progress: Progress) -> DocTopics:
        def readings() -> Iterator[tuple[Reading, Vectors | None]]:
            for numbers, block in blocks(corpus):
                progress.update(PLACING, numbers.start, len(corpus))
                reading = self.terms.read(block, self.languages)
                yield reading, None if vectors is None else vectors[numbers]

        return doc_topics(on_all_cores(lambda part: _weights(self.fits(*part)), readings()))

    def to_bytes(self) -> bytes:
        rows = self.profiles
        arrays = {"data": rows.data, "indices": rows.indices, "indptr": rows.indptr}
        arrays |= {"centres": self.centres, "origin": self.origin, **asdict(self.terms)}
        return pack([_VERSION, self.languages, self.uses_subjects, self.usual_likeness], arrays)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Placer":
        from scipy import sparse

        (version, *values), arrays = unpack(data)
        if version != _VERSION:
            raise CuratorError("The model was trained by another version of Topic Curator.")
        languages, uses_subjects, likeness = values
        centres, origin = arrays.pop("centres"), arrays.pop("origin")
        rows = tuple(arrays.pop(name) for name in ("data", "indices", "indptr"))
        profiles = sparse.csr_array(rows, (len(centres), len(arrays["keys"])))
        # scipy trusts the indexes, and would read outside its memory if they were damaged.
        profiles.check_format()
        return cls(
            Terms(**arrays), languages, profiles, centres, origin, uses_subjects, tuple(likeness)
        )


def place(
    placer: bytes,
    corpus: Corpus,
    vectors: Vectors | None = None,
    progress: Progress | None = None,
    records: Iterable[Record] | None = None,
) -> DocTopics:
    """The weights of new records, one document each. One that fits no topic gets none.

    `corpus` must be analysed with the usual language of the one that was trained on. Without
    `vectors`, records are placed by their words alone, on the same scale. `records` are read only
    for their subjects, and only if the model was trained on subjects.
    """
    model, progress = Placer.from_bytes(placer), progress or Progress()
    if model.uses_subjects and records is not None:
        corpus = with_subjects(corpus, [subject_text(record) for record in records], progress)
    return model.place(corpus, vectors, progress)


def has_usable_vector(reading: Reading, vectors: Vectors) -> NDArray[np.bool_]:
    """For each record, whether it has a vector that is not largely of words that were left out."""
    corpus = reading.corpus
    words = np.bincount(corpus.records[~corpus.is_stop_word], minlength=len(corpus))
    left_out = np.bincount(corpus.records[reading.left_out], minlength=len(corpus))
    return np.asarray(vectors.any(axis=1) & (left_out < _MOST_LEFT_OUT * words))


def doc_topics(weights: Iterable[NDArray[np.float64]]) -> DocTopics:
    """The weights that are worth keeping, from tables with a row for each record in turn."""
    count, parts = 0, [(np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0))]
    for block in weights:
        rows, columns = np.nonzero(block >= MIN_WEIGHT)
        parts.append((rows + count, columns, block[rows, columns]))
        count += len(block)
    documents, topics, values = (np.concatenate(column) for column in zip(*parts, strict=True))
    return DocTopics(count, None, documents.astype(np.int32), topics.astype(np.int32), values)


def _weights(fits: NDArray[np.float64]) -> NDArray[np.float64]:
    """Shares that add up to less than 1: the rest of a record is about none of the topics."""
    most = min(_MOST_TOPICS, fits.shape[1])
    best = np.argpartition(-fits, most - 1, axis=1)[:, :most]
    near = np.take_along_axis(fits, best, axis=1)
    odds = np.where(near >= _LEAST_FIT, near, 0) ** _SHARPNESS
    shares = odds / odds.sum(axis=1, keepdims=True).clip(1e-30)
    weights = np.zeros_like(fits)
    np.put_along_axis(weights, best, shares * (1 - np.exp(-(near**2))), axis=1)
    return weights.round(4)


def _median(values: NDArray[np.float64]) -> float:
    return float(np.median(values[values > 0])) if values.any() else 1
