"""Subjects for one text: those of the indexed records that are like it, and those that it names."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse
from scipy.special import expit

from curator.advice.existing_subjects import subject_of
from curator.progress import Progress
from curator.subjects import Subject
from curator.tagging.arrays import Array, Floats, Sparse, greatest_in_rows, values_at
from curator.tagging.collection import AnalysedCollection, plainness
from curator.tagging.data import SUREST, Suggestion
from curator.tagging.neighbours import Neighbours
from curator.tagging.networks import OMISSION_BIAS, Features
from curator.text.matrices import count_matrix, to_unit_length
from curator.vocabulary.naming import Namings

_MOST_FROM_VOTES = 25
_MOST_FROM_LABELS = 8
_MOST_AHEAD = 128
_MARKS = ("in_title", "nested", "verbatim", "qualified", "preferred")


class Suggester:
    """Its *options* are numbered: the existing subjects, then the other headings that are named."""

    def __init__(self, collection: AnalysedCollection, progress: Progress) -> None:
        self._collection = collection
        texts, existing = collection.texts, collection.existing
        self._neighbours = neighbours = Neighbours(collection)
        self._namings = namings = collection.namings(progress)
        self._entries = entries = len(existing.entries)
        self._headings, which = np.unique(namings.heading, return_inverse=True)
        entry_of = {}
        if collection.vocabulary:
            names = [each.uri or each.text for each in existing.entries]
            numbers = collection.vocabulary.numbers_of(names)
            entry_of = {numbers[name]: at for at, name in enumerate(names) if name in numbers}
        options = [entry_of.get(n, at) for at, n in enumerate(self._headings.tolist(), entries)]
        self._named = np.array(options, np.int32)[which]
        """Each naming's option."""
        named = count_matrix(namings.record, self._named, (len(texts), entries + len(options)))
        self._naming_rate = np.log((named.sum(axis=0) + 1) / (len(texts) + 1000))
        named, others = named[neighbours.texts], np.zeros(len(options))
        self._times_named = named.sum(axis=0)
        self._times_kept = np.r_[(named[:, :entries] * neighbours.given).sum(axis=0), others]
        self._uses = np.r_[neighbours.given.sum(axis=0), others]
        self._entry_labels = self._as_terms([each.text for each in existing.entries]).T.tocsr()
        self._subjects: dict[int, Subject | None] = {}
        self._ranked_ahead: dict[int, tuple[Array, Floats]] = {}
        self._label_rows = np.full(len(self._uses), -1)
        """Each option's row in the next two, once it has been needed."""
        self._label_terms = self._as_terms([])
        self._label_meanings = collection.meanings.rows[:0]

    def suggest(self, text: int) -> Iterator[Suggestion]:
        """Best first.

        Many texts are ranked far faster together, so ever larger batches are ranked ahead while a
        script goes through the unindexed records in order.
        """
        if text not in self._ranked_ahead:
            follows = 0 < text - max(self._ranked_ahead, default=-_MOST_AHEAD) <= 16
            size = min(2 * len(self._ranked_ahead), _MOST_AHEAD) if follows else 1
            later = np.arange(text + 1, min(text + 8 * size, len(self._collection.texts)))
            unindexed = later[self._collection.existing.indexed_copies[later] == 0]
            ranked = self._ranked(np.r_[text, unindexed[: size - 1]])
            # A copy of an earlier text does not break the order.
            is_aside = len(self._ranked_ahead) > 1 and text < max(self._ranked_ahead)
            self._ranked_ahead = self._ranked_ahead | ranked if is_aside else ranked
        options, chances = self._ranked_ahead[text]
        for option, chance in zip(options.tolist(), chances.tolist(), strict=True):
            if subject := self._subjects[option]:
                yield Suggestion(subject, chance)

    def features(self, texts: Array) -> tuple[Array, Array, Features]:
        """The pairs of a place in `texts` and an option that are worth weighing, in order."""
        collection, count = self._collection, max(1, len(self._uses))
        terms = collection.texts.as_terms(texts)
        votes = self._neighbours.votes(texts, terms)
        named_pairs, marks = self._named_in(texts, count)
        pairs = [named_pairs]
        for values, most in (
            (votes["ridge"] + votes["wide_votes"] + 0.3 * votes["centre"], _MOST_FROM_VOTES),
            ((terms @ self._entry_labels).toarray(), _MOST_FROM_LABELS),
        ):
            best = greatest_in_rows(values, most)
            is_found = np.take_along_axis(values, best, axis=1) > 0
            pairs.append((np.arange(len(texts))[:, None] * count + best)[is_found])
        chosen = np.unique(np.concatenate(pairs))
        rows, options = np.divmod(chosen, count)
        found: Features = {k: values_at(named_pairs, values, chosen) for k, values in marks.items()}
        is_entry = options < self._entries
        for name, values in votes.items():
            found[name] = np.zeros(len(rows), np.float32)
            found[name][is_entry] = values[rows[is_entry], options[is_entry]]
        words, meanings = self._labels(options)
        found["label"] = np.vecdot(meanings, collection.meanings.rows[texts][rows])
        found["share"] = (terms[rows] * words).sum(axis=1)
        found["cover"] = (terms.sign()[rows] * words.power(2)).sum(axis=1)
        for name in ("ridge", "wide_votes", "centre", "label", "share"):
            best = np.zeros(len(texts), np.float32)
            np.maximum.at(best, rows, found[name])
            found[f"{name}_of_best"] = found[name].clip(0) / (best[rows] + 0.02)
        for name in ("ridge", "near_votes", "wide_votes"):
            found[name] = np.sign(found[name]) * np.sqrt(np.abs(found[name]))
        found["length"] = np.log(collection.texts.lengths[texts])[rows]
        return rows, options, found | self._usage(options, found["named"])

    def subjects(self, options: Array) -> list[Subject | None]:
        existing, vocabulary = self._collection.existing, self._collection.vocabulary
        fresh = sorted(set(options.tolist()) - self._subjects.keys())
        entries = [option for option in fresh if option < self._entries]
        self._subjects.update(
            (entry, subject_of(existing.entries[entry], vocabulary)) for entry in entries
        )
        if vocabulary and (others := fresh[len(entries) :]):
            headings = vocabulary.numbered(self._headings[np.array(others) - self._entries])
            self._subjects.update(zip(others, map(Subject.of, headings), strict=True))
        return [self._subjects[option] for option in options.tolist()]

    def _ranked(self, texts: Array) -> dict[int, tuple[Array, Floats]]:
        rows, options, features = self.features(texts)
        log_odds = self._collection.networks["suggestions"].log_odds(features) + OMISSION_BIAS
        order = np.lexsort((-log_odds, rows))
        ends = np.searchsorted(rows, np.arange(1, len(texts)))
        chances = np.minimum(expit(log_odds[order]), SUREST)
        each = zip(np.split(options[order], ends), np.split(chances, ends), strict=True)
        return dict(zip(texts.tolist(), each, strict=True))

    def _named_in(self, texts: Array, count: int) -> tuple[Array, Features]:
        """The pairs in which the text names the option, ascending, and how it does."""
        namings = self._namings
        starts, ends = (namings.record.searchsorted((texts + n).astype(np.int32)) for n in (0, 1))
        said = np.concatenate([np.arange(*span) for span in zip(starts, ends, strict=True)])
        pairs = np.repeat(np.arange(len(texts)), ends - starts) * count + self._named[said]
        order = np.argsort(pairs)
        own = Namings(*(column[said[order]] for column in vars(namings).values()))
        return pairs[order], {name: getattr(own, name) for name in _MARKS} | {
            "named": own.length > 0,
            "several": own.length > 1,
            "plain": plainness(own),
            "times": np.log1p(own.count.astype(np.float32)),
        }

    def _usage(self, options: Array, is_named: Floats) -> Features:
        """How the cataloguers use each option, and how often they give it where it is named."""
        uses, named = self._uses[options], self._times_named[options]
        kept, indexed = self._times_kept[options], len(self._neighbours.texts)
        usual = (self._times_kept.sum() + 3) / (self._times_named.sum() + 20)
        return self._collection.meanings.kind | {
            "uses": np.log1p(uses),
            "unused": uses == 0,
            "use_rate": np.log((uses + 0.5) / (indexed + 500)),
            "kept": is_named * np.log((kept + 2 * usual) / (named - kept + 2 * (1 - usual))),
            "usually_kept": is_named * np.log(usual),
            "named_uses": (kept + 0.3) / (uses + 1),
            "spread": is_named * self._naming_rate[options],
            "indexed": np.log1p(indexed),
        }

    def _labels(self, options: Array) -> tuple[Sparse, Floats]:
        """The words and the meaning of each option's label."""
        fresh = np.unique(options[self._label_rows[options] < 0])
        if len(fresh):
            labels = [subject.label if subject else "" for subject in self.subjects(fresh)]
            self._label_rows[fresh] = len(self._label_meanings) + np.arange(len(fresh))
            meanings = self._collection.meanings.of_labels(labels)
            self._label_meanings = np.vstack([self._label_meanings, meanings])
            self._label_terms = sparse.vstack([self._label_terms, self._as_terms(labels)], "csr")
        rows = self._label_rows[options]
        return self._label_terms[rows], self._label_meanings[rows]

    def _as_terms(self, labels: Sequence[str]) -> Sparse:
        texts = self._collection.texts
        weights, words = texts.read_labels(labels)
        return to_unit_length(weights @ texts.terms_of(words))
