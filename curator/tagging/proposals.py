"""Subjects that no topic gave: headings, the catalogue's own subjects, or else phrases."""

from collections.abc import Collection as Keys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from curator.progress import Progress
from curator.strings import counted
from curator.subjects import Subject
from curator.tagging.arrays import Array, Floats, greatest
from curator.tagging.beliefs import Belief, calibrate
from curator.tagging.candidates import SIGNS, Approved, Candidates, find_leads, rated
from curator.tagging.collection import Collection
from curator.tagging.data import CATALOGUED, Proposal
from curator.tagging.features import SHOWN, describe
from curator.tagging.named import plainness
from curator.tagging.phrases import common_phrases
from curator.tagging.prior import Features
from curator.text.words import lemmas
from curator.vocabulary.keys import unqualified

# A vocabulary as small as this is weighed whole, since texts seldom name its broad headings.
_SMALL_VOCABULARY = 500
_MOST_NAMED, _MOST_CATALOGUED, _MOST_PHRASES, _MOST_NARROWER = 400, 200, 250, 100
_LEAST_RECORDS = 3
_LEAST_KEPT_ODDS = -2.5
_OF_THE_BEST = ("naming", "share", "label", "meaning", "words", "own_words", "length", "bound")


@dataclass(frozen=True, eq=False)
class _Option:
    candidates: Candidates
    worth: float
    """Grows with the chance that it is accepted, and with the tags that it would give."""


class Proposer:
    """Weighs each subject once."""

    def __init__(self, collection: Collection, progress: Progress) -> None:
        self._collection = collection
        self._options: dict[str, _Option] = {}
        self._pool = possible_subjects(collection, progress)

    def propose(
        self,
        approved: Sequence[Subject],
        decided: Keys[str],
        calibration: Sequence[float],
        cutoff: float,
        progress: Progress,
    ) -> Iterator[Proposal]:
        """The most worthwhile first. Of the senses of one name, only the likeliest is offered."""
        inside = self._narrower(approved, progress)
        pool = {each.key: each for each in [*self._pool, *inside]}
        fresh = [each for key, each in pool.items() if key not in self._options]
        for done, subject in enumerate(fresh):
            progress.update("Weighing possible subjects", done, len(fresh))
            self._options[subject.key] = self._weighed(subject)
        names = {self._name(each) for each in approved}
        for option in sorted((self._options[key] for key in pool), key=lambda each: -each.worth):
            subject = option.candidates.subject
            if subject.key in decided or self._name(subject) in names:
                continue
            progress.check()
            records, chances = Belief(self._collection, option.candidates, calibration, {}).scores
            records = records[(chances >= cutoff) & (chances < CATALOGUED)]
            if len(records) >= _LEAST_RECORDS:
                names.add(self._name(subject))
                reason = self._reason(option.candidates, records, inside.get(subject))
                yield Proposal(subject, records, reason)

    def _name(self, subject: Subject) -> tuple[str, ...]:
        """Equal for subjects that a text cannot tell apart by name, such as Fire and Fires."""
        language = self._collection.texts.corpus.language
        return tuple(lemmas(unqualified(subject.label).lower(), language))

    def _weighed(self, subject: Subject) -> _Option:
        collection = self._collection
        texts, features = describe(collection, find_leads(collection, Approved(subject)))
        each = rated(collection, subject, texts, features)
        summary = summarise(features, each.odds)
        accepted = float(expit(collection.networks["proposals"].log_odds(summary))[0])
        is_known = np.isin(texts, collection.texts.of_record[each.catalogued])
        odds = each.odds
        if is_known.any():
            odds = Belief(collection, each, calibrate([]), {}).odds
            # Where the best of the indexed texts have it, cataloguers have accepted it already.
            is_indexed = collection.catalogue.indexed_copies[texts] > 0
            best = greatest(each.odds[is_indexed], min(SHOWN, 2 * int(is_known.sum())))
            accepted = (2 * accepted + is_known[is_indexed][best].sum()) / (2 + 0.6 * len(best))
        gain = np.maximum(expit(odds) - 0.5, 0) @ (collection.texts.copies[texts] * ~is_known)
        kept = (np.maximum(odds, each.odds) >= min(_LEAST_KEPT_ODDS, odds.max())) | is_known
        likely = Candidates(
            subject, texts[kept], each.odds[kept], each.signs[kept], each.catalogued
        )
        return _Option(likely, float(accepted**2 * gain))

    def _narrower(self, approved: Sequence[Subject], progress: Progress) -> dict[Subject, Subject]:
        """The most named of the headings just under approved ones, each with the one above it."""
        if not (vocabulary := self._collection.vocabulary):
            return {}
        above = {
            Subject.of(heading): subject
            for subject in approved
            if subject.heading
            for heading in vocabulary.narrower(subject.heading)
        }
        numbers = vocabulary.numbers_of(each.uri for each in above)
        counts = np.bincount(self._collection.namings(progress).heading)
        named = {
            s: counts[n] for s in above if (n := numbers.get(s.uri, len(counts))) < len(counts)
        }
        best = sorted(named, key=lambda subject: -named[subject])[:_MOST_NARROWER]
        return {subject: above[subject] for subject in best if named[subject] >= _LEAST_RECORDS}

    def _reason(self, candidates: Candidates, records: Array, broader: Subject | None) -> str:
        places = candidates.texts.searchsorted(self._collection.texts.of_record[records])
        naming: Floats = candidates.signs[places, SIGNS.index("naming")]
        sentences = []
        if known := len(candidates.catalogued):
            sentences.append(f"Your catalogue gives it to {counted(known, 'record')} like these.")
        if named := int((naming >= 0.6).sum()):
            sentences.append(f"Its words are in {named:,} of these {len(records):,} records.")
        if not sentences:
            sentences.append("These records are close to it in meaning.")
        if broader:
            sentences.append(f"It is narrower than “{broader.label}”.")
        return " ".join(sentences)


def summarise(features: Features, odds: Floats) -> Features:
    """The features of a whole proposal, from those of its texts."""
    best = greatest(odds, int(np.clip((odds > 0.5).sum(), _LEAST_RECORDS, SHOWN)))
    found = {name: value for name, value in features.items() if np.ndim(value) == 0}
    found |= {name: float(features[name][best].mean()) for name in _OF_THE_BEST}
    return found | {"odds": float(odds[best].mean()), "shown": np.log(len(best))}


def possible_subjects(collection: Collection, progress: Progress) -> list[Subject]:
    vocabulary, texts, catalogue = collection.vocabulary, collection.texts, collection.catalogue
    used = greatest(catalogue.uses, min(_MOST_CATALOGUED, int((catalogue.uses > 1).sum())))
    subjects = [s for number in used.tolist() if (s := catalogue.subject(number, vocabulary))]
    if not vocabulary:
        for phrase in map(Subject, common_phrases(texts, _MOST_PHRASES)):
            held = (catalogue.subject(number, None) for number in catalogue.numbers(phrase))
            subjects.append(next(filter(None, held), phrase))
    elif vocabulary.info.count <= _SMALL_VOCABULARY:
        subjects += map(Subject.of, vocabulary)
    else:
        namings = collection.namings(progress)
        weights = plainness(namings) / np.sqrt(texts.lengths[namings.record])
        totals = np.bincount(namings.heading, weights)
        best = greatest(totals, min(_MOST_NAMED, int(np.count_nonzero(totals))))
        subjects += map(Subject.of, vocabulary.numbered(best))
    return list({each.key: each for each in reversed(subjects)}.values())
