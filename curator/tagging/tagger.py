"""The one way in to tagging. After a decision, it works out again only what that has changed."""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import lru_cache, partial
from itertools import islice
from typing import Any, TypeVar, cast

from curator.progress import Progress
from curator.records.record import ExistingSubject
from curator.subjects import Subject
from curator.tagging.arrays import Array
from curator.tagging.candidates import Approved, find_candidates, find_clues
from curator.tagging.collection import AnalysedCollection
from curator.tagging.data import (
    DEFAULT_CUTOFF,
    SUREST,
    Evidence,
    Proposal,
    Question,
    Scores,
    Suggestion,
    Verdict,
)
from curator.tagging.estimate import verdicts_by_subject
from curator.tagging.evidence import explain
from curator.tagging.networks import Network, shipped_networks
from curator.tagging.posterior import UNCALIBRATED, Posterior, calibrate
from curator.tagging.proposals import Proposer
from curator.tagging.questions import SubjectQuestions, choose
from curator.tagging.suggestions import Suggester
from curator.tagging.texts import NO_TEXT, Texts
from curator.text.corpus import Corpus
from curator.text.encoder import Encoder
from curator.vocabulary.vocabulary import Vocabulary

_Value = TypeVar("_Value")

_FIRST_ANSWERS = 100
_MOST_EXPLAINED = 32


class _Cache:
    """The latest result of each function for each subject."""

    def __init__(self) -> None:
        self._results: dict[tuple[object, str], tuple[tuple[object, ...], Any]] = {}

    def get(self, subject_key: str, make: Callable[..., _Value], *arguments: object) -> _Value:
        """`make` is called again only when its arguments have changed."""
        known = self._results.get((make, subject_key))
        if known is None or known[0] != arguments:
            known = self._results[make, subject_key] = arguments, make(*arguments)
        return cast("_Value", known[1])


class Tagger:
    """It belongs to the thread that opened the vocabulary. Call `learn` before the rest.

    What it learns depends only on the records and the decisions, not on earlier calls.
    """

    def __init__(
        self,
        corpus: Corpus,
        vectors: Array | None,
        existing: Sequence[Sequence[ExistingSubject]],
        vocabulary: Vocabulary | None,
        encoder: Encoder | None,
        progress: Progress,
        networks: Mapping[str, Network] | None = None,
    ) -> None:
        self._texts = texts = Texts(corpus)
        if len(texts):
            networks = shipped_networks() if networks is None else networks
            self.collection = AnalysedCollection(
                texts, vectors, existing, vocabulary, encoder, networks, progress
            )
            self._clues = lru_cache(_MOST_EXPLAINED)(partial(find_clues, self.collection))
        self._cached = _Cache().get
        self._approved: dict[str, Approved] = {}
        self._posteriors: dict[str, Posterior] = {}
        self._verdicts: dict[str, dict[int, Verdict]] = {}
        self._calibration = UNCALIBRATED
        self._asked = 0
        self._proposer: Proposer | None = None
        self._suggester: Suggester | None = None

    def learn(
        self,
        approved: Sequence[Approved],
        verdicts: Sequence[Verdict],
        progress: Progress,
        recent: Container[tuple[str, int]] = (),
    ) -> dict[str, Scores]:
        """Each subject's scores, by its key. With no text at all there are none.

        The verdicts whose subject key and record are in `recent` teach only their own subjects.
        The others move every subject, which takes too long to do after each answer.
        """
        if not len(self._texts):
            return {}
        self._verdicts = said = verdicts_by_subject(verdicts)
        found = {}
        for done, each in enumerate(approved):
            progress.update("Finding each subject’s records", done, len(approved))
            key = each.subject.key
            own = said.get(key, {}).values()
            examples = sorted(v.record for v in own if v.is_right and v.origin == "hand")
            found[key] = self._cached(key, find_candidates, self.collection, each, examples)
        # Tags that the librarian picked out by hand say nothing of how good the others are.
        asked = [v for v in verdicts if v.origin != "hand" and v.subject_key in found]
        counted = verdicts_by_subject(v for v in asked if (v.subject_key, v.record) not in recent)
        answered = [(found[key], list(counted[key].values())) for key in sorted(counted)]
        calibration = self._cached("", calibrate, answered)
        posteriors = {}
        for key, candidates in found.items():
            progress.check()
            posteriors[key] = self._cached(
                key, Posterior, candidates, calibration, said.get(key, {})
            )
        self._approved = {each.subject.key: each for each in approved}
        self._posteriors, self._calibration, self._asked = posteriors, calibration, len(asked)
        return {key: posterior.scores for key, posterior in posteriors.items()}

    def questions(
        self, limit: int, progress: Progress, cutoff: float = DEFAULT_CUTOFF
    ) -> list[Question]:
        by_subject = []
        for key in sorted(self._posteriors):
            progress.check()
            by_subject.append(self._cached(key, SubjectQuestions, self._posteriors[key], cutoff))
        return choose(by_subject, self._asked, limit, progress)

    def questions_left(self, most: int, progress: Progress, cutoff: float = DEFAULT_CUTOFF) -> int:
        """How many of the next questions would put at least one tag right.

        Less is asked of the first answers, since they also show how good the tags are.
        """
        numbered = enumerate(self.questions(most, progress, cutoff), 1)
        due = (n for n, q in numbered if q.worth >= min(1, (self._asked + n - 1) / _FIRST_ANSWERS))
        return max(due, default=0)

    def proposals(
        self,
        limit: int,
        decided: Container[str],
        progress: Progress,
        cutoff: float = DEFAULT_CUTOFF,
    ) -> list[Proposal]:
        """`decided` holds the keys of the subjects that are not to be offered."""
        if not len(self._texts):
            return []
        self._proposer = self._proposer or Proposer(self.collection, progress)
        approved = [each.subject for each in self._approved.values()]
        offers = self._proposer.propose(approved, decided, self._calibration, cutoff, progress)
        return list(islice(offers, limit))

    def suggestions(self, record: int, limit: int, progress: Progress) -> list[Suggestion]:
        """The subjects that it lacks and was not denied, best first.

        An approved subject has the confidence of its tag.
        """
        text = int(self._texts.of_record[record])
        if text == NO_TEXT:
            return []
        self._suggester = self._suggester or Suggester(self.collection, progress)
        found = {each.subject.key: each for each in self._suggester.suggest(text)}
        for key, posterior in self._posteriors.items():
            records, confidences = posterior.scores
            for confidence in confidences[records == record].tolist():
                found[key] = Suggestion(posterior.subject, min(confidence, SUREST))
            if (verdict := posterior.verdicts.get(record)) and verdict.is_right:
                found[key] = Suggestion(posterior.subject, SUREST)
        for key, said in self._verdicts.items():
            if record in said and not said[record].is_right:
                found.pop(key, None)
        best = sorted(found.values(), key=lambda each: -each.confidence)
        has = self.collection.existing.has
        return list(islice((s for s in best if not has(record, s.subject)), limit))

    def evidence(self, record: int, subject: Subject) -> Evidence:
        """For any subject, approved or not."""
        text = int(self._texts.of_record[record])
        if text == NO_TEXT:
            return Evidence(("The record has no words to go by.",), frozenset())
        approved = self._approved.get(subject.key) or self._cached(subject.key, Approved, subject)
        posterior = self._posteriors.get(subject.key)
        if posterior is None:
            candidates = self._cached("", find_candidates, self.collection, approved)
            posterior = Posterior(candidates, self._calibration, {})
        return explain(text, self._clues(approved), posterior)
