"""Subjects that no topic gave: headings, the catalogue's own subjects, or else phrases."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from curator.advice.existing_subjects import subject_of
from curator.progress import Progress
from curator.strings import counted
from curator.subjects import Subject
from curator.tagging.arrays import Array, Floats, greatest
from curator.tagging.candidates import ADJUSTABLE, Approved, Candidates, find_clues, rate_candidates
from curator.tagging.collection import AnalysedCollection, plainness
from curator.tagging.data import CATALOGUED, Proposal
from curator.tagging.features import SHOWN, candidate_features
from curator.tagging.networks import Features
from curator.tagging.phrases import common_phrases
from curator.tagging.posterior import UNCALIBRATED, Calibration, Posterior
from curator.text.words import lemmas
from curator.vocabulary.keys import unqualified

# A vocabulary as small as this is weighed whole, since texts seldom name its broad headings.
_SMALL_VOCABULARY = 500
_MOST_NAMED, _MOST_CATALOGUED, _MOST_PHRASES, _MOST_NARROWER = 400, 200, 250, 100
_LEAST_RECORDS = 3
_LEAST_KEPT_ODDS = -2.5
_AVERAGED_FEATURES = (
    "naming",
    "share",
    "label",
    "meaning",
    "words",
    "own_words",
    "length",
    "bound",
)


@dataclass(frozen=True, eq=False)
class _Option:
    candidates: Candidates
    worth: float
    """Grows with the chance that it is accepted, and with the tags that it would give."""


class Proposer:
    """Weighs each subject once."""

    def __init__(self, collection: AnalysedCollection, progress: Progress) -> None:
        self._collection = collection
        self._options: dict[str, _Option] = {}
        self._pool = possible_subjects(collection, progress)

    def propose(
        self,
        approved: Sequence[Subject],
        decided: Container[str],
        calibration: Calibration,
        cutoff: float,
        progress: Progress,
    ) -> Iterator[Proposal]:
        """The most worthwhile first. Of the senses of one name, only the likeliest is offered."""
        narrower = self._narrower(approved, progress)
        pool = {each.key: each for each in [*self._pool, *narrower]}
        fresh = [each for key, each in pool.items() if key not in self._options]
        for done, subject in enumerate(fresh):
            progress.update("Weighing possible subjects", done, len(fresh))
            self._options[subject.key] = self._weighed(subject)
        names = {self._words_of(each) for each in approved}
        for option in sorted((self._options[key] for key in pool), key=lambda each: -each.worth):
            subject = option.candidates.subject
            if subject.key in decided or self._words_of(subject) in names:
                continue
            progress.check()
            records, chances = Posterior(option.candidates, calibration, {}).scores
            records = records[(chances >= cutoff) & (chances < CATALOGUED)]
            if len(records) >= _LEAST_RECORDS:
                names.add(self._words_of(subject))
                reason = self._reason(option.candidates, records, narrower.get(subject))
                yield Proposal(subject, records, reason)

    def _words_of(self, subject: Subject) -> tuple[str, ...]:
        """Equal for subjects that a text cannot tell apart by name, such as Fire and Fires."""
        language = self._collection.texts.corpus.language
        return tuple(lemmas(unqualified(subject.label).lower(), language))

    def _weighed(self, subject: Subject) -> _Option:
        collection = self._collection
        texts, features = candidate_features(collection, find_clues(collection, Approved(subject)))
        each = rate_candidates(collection, subject, texts, features)
        summary = proposal_features(features, each.log_odds)
        acceptance = float(expit(collection.networks["proposals"].log_odds(summary))[0])
        is_known = each.is_catalogued
        log_odds = each.log_odds
        if is_known.any():
            log_odds = Posterior(each, UNCALIBRATED, {}).log_odds
            # Where the best of the indexed texts have it, cataloguers have accepted it already.
            is_indexed = collection.existing.indexed_copies[texts] > 0
            best = greatest(each.log_odds[is_indexed], min(SHOWN, 2 * int(is_known.sum())))
            acceptance = (2 * acceptance + is_known[is_indexed][best].sum()) / (2 + 0.6 * len(best))
        gain = np.maximum(expit(log_odds) - 0.5, 0) @ (collection.texts.copies[texts] * ~is_known)
        # Hundreds of options are kept in memory, so each keeps only its likelier texts.
        kept = (
            np.maximum(log_odds, each.log_odds) >= min(_LEAST_KEPT_ODDS, log_odds.max())
        ) | is_known
        likely = replace(
            each, texts=texts[kept], log_odds=each.log_odds[kept], adjustable=each.adjustable[kept]
        )
        return _Option(likely, float(acceptance**2 * gain))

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
        naming: Floats = candidates.adjustable[places, ADJUSTABLE.index("naming")]
        sentences = []
        if known := len(candidates.catalogued):
            sentences.append(f"It is already on {counted(known, 'other record')}.")
        if named := int((naming >= 0.6).sum()):
            sentences.append(f"Its words are in {named:,} of these {len(records):,} records.")
        if not sentences:
            sentences.append("These records are close to it in meaning.")
        if broader:
            sentences.append(f"It is narrower than “{broader.label}”.")
        return " ".join(sentences)


def proposal_features(features: Features, log_odds: Floats) -> Features:
    """The features of a whole proposal, from those of its texts."""
    best = greatest(log_odds, int(np.clip((log_odds > 0.5).sum(), _LEAST_RECORDS, SHOWN)))
    found = {name: value for name, value in features.items() if np.ndim(value) == 0}
    found |= {name: float(features[name][best].mean()) for name in _AVERAGED_FEATURES}
    return found | {"odds": float(log_odds[best].mean()), "shown": np.log(len(best))}


def possible_subjects(collection: AnalysedCollection, progress: Progress) -> list[Subject]:
    vocabulary, texts, existing = collection.vocabulary, collection.texts, collection.existing
    used = greatest(existing.uses, min(_MOST_CATALOGUED, int((existing.uses > 1).sum())))
    subjects = list(filter(None, (subject_of(existing.entries[n], vocabulary) for n in used)))
    if not vocabulary:
        for phrase in map(Subject, common_phrases(texts, _MOST_PHRASES)):
            held = (subject_of(existing.entries[number]) for number in existing.numbers(phrase))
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
