"""The one way in to tagging. It keeps whatever a further decision would not change."""

from collections.abc import Callable, Mapping, Sequence
from collections.abc import Collection as Keys
from functools import lru_cache, partial
from itertools import islice
from typing import Any, Generic, TypeVar

from curator.progress import Progress
from curator.records.record import ExistingSubject
from curator.subjects import Subject
from curator.tagging.arrays import Array
from curator.tagging.beliefs import Belief, calibrate, placed
from curator.tagging.candidates import Approved, Candidates, find_candidates, find_leads
from curator.tagging.collection import Collection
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
from curator.tagging.prior import Network, shipped_networks
from curator.tagging.proposals import Proposer
from curator.tagging.questions import Doubts, choose
from curator.tagging.suggestions import Suggester
from curator.tagging.texts import NO_TEXT, Texts
from curator.text.corpus import Corpus
from curator.text.encoder import Encoder
from curator.vocabulary.vocabulary import Vocabulary

_Value = TypeVar("_Value")

_FIRST_ANSWERS = 100
_MOST_EXPLAINED = 32


class _Kept(Generic[_Value]):
    """Values by key. Each is made again only when what it rests on has changed."""

    def __init__(self) -> None:
        self._values: dict[str, tuple[tuple[Any, ...], _Value]] = {}

    def get(self, key: str, make: Callable[..., _Value], *basis: Any) -> _Value:
        if key not in self._values or self._values[key][0] != basis:
            self._values[key] = basis, make(*basis)
        return self._values[key][1]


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
            self.collection = Collection(
                texts, vectors, existing, vocabulary, encoder, networks, progress
            )
            self._leads = lru_cache(_MOST_EXPLAINED)(partial(find_leads, self.collection))
        self._kept_candidates, self._kept_beliefs = _Kept[Candidates](), _Kept[Belief]()
        self._kept_calibration, self._kept_doubts = _Kept[tuple[float, ...]](), _Kept[Doubts]()
        self._approved: dict[str, Approved] = {}
        self._beliefs: dict[str, Belief] = {}
        self._calibration = calibrate([])
        self._asked = 0
        self._proposer: Proposer | None = None
        self._suggester: Suggester | None = None

    def learn(
        self,
        approved: Sequence[Approved],
        verdicts: Sequence[Verdict],
        progress: Progress,
        recent: Keys[tuple[str, int]] = (),
    ) -> dict[str, Scores]:
        """Each subject's scores, by its key. With no text at all there are none.

        The verdicts whose subject key and record are in `recent` teach only their own subjects.
        The others move every subject, which takes too long to do after each answer.
        """
        if not len(self._texts):
            return {}
        said = verdicts_by_subject(verdicts)
        found = {}
        for done, each in enumerate(approved):
            progress.update("Finding each subject’s records", done, len(approved))
            key = each.subject.key
            own = said.get(key, {}).values()
            examples = sorted(v.record for v in own if v.is_right and v.origin == "hand")
            found[key] = self._kept_candidates.get(
                key, find_candidates, self.collection, each, examples
            )
        # Tags that the librarian picked out by hand say nothing of how good the others are.
        asked = [v for v in verdicts if v.origin != "hand" and v.subject_key in found]
        counted = verdicts_by_subject(v for v in asked if (v.subject_key, v.record) not in recent)
        answered = [(found[key], list(counted[key].values())) for key in sorted(counted)]
        calibration = self._kept_calibration.get("", self._calibrate, answered)
        beliefs = {}
        for key, candidates in found.items():
            progress.check()
            beliefs[key] = self._kept_beliefs.get(
                key, Belief, self.collection, candidates, calibration, said.get(key, {})
            )
        self._approved = {each.subject.key: each for each in approved}
        self._beliefs, self._calibration, self._asked = beliefs, calibration, len(asked)
        return {key: belief.scores for key, belief in beliefs.items()}

    def questions(self, limit: int, cutoff: float = DEFAULT_CUTOFF) -> list[Question]:
        doubts = [
            self._kept_doubts.get(key, Doubts, self._beliefs[key], self._texts, cutoff)
            for key in sorted(self._beliefs)
        ]
        return choose(doubts, self._asked, limit)

    def questions_left(self, most: int, cutoff: float = DEFAULT_CUTOFF) -> int:
        """How many of the next questions would put at least one tag right.

        Less is asked of the first answers, since they also show how good the tags are.
        """
        numbered = enumerate(self.questions(most, cutoff), 1)
        due = (n for n, q in numbered if q.worth >= min(1, (self._asked + n - 1) / _FIRST_ANSWERS))
        return max(due, default=0)

    def proposals(
        self, limit: int, decided: Keys[str], progress: Progress, cutoff: float = DEFAULT_CUTOFF
    ) -> list[Proposal]:
        """`decided` holds the keys of the subjects that are not to be offered."""
        if not len(self._texts):
            return []
        self._proposer = self._proposer or Proposer(self.collection, progress)
        approved = [each.subject for each in self._approved.values()]
        offers = self._proposer.propose(approved, decided, self._calibration, cutoff, progress)
        return list(islice(offers, limit))

    def suggestions(self, record: int, limit: int, progress: Progress) -> list[Suggestion]:
        """Those that it lacks, best first. An approved subject has the confidence of its tag."""
        text = int(self._texts.of_record[record])
        if text == NO_TEXT:
            return []
        self._suggester = self._suggester or Suggester(self.collection, progress)
        found = {each.subject.key: each for each in self._suggester.suggest(text)}
        for key, belief in self._beliefs.items():
            records, confidences = belief.scores
            for confidence in confidences[records == record].tolist():
                found[key] = Suggestion(belief.subject, min(confidence, SUREST))
            if verdict := belief.verdicts.get(record):
                found[key] = Suggestion(belief.subject, SUREST * verdict.is_right)
        best = sorted(found.values(), key=lambda each: -each.confidence)
        has = self.collection.catalogue.has
        return list(islice((s for s in best if s.confidence and not has(record, s.subject)), limit))

    def evidence(self, record: int, subject: Subject) -> Evidence:
        """For any subject, approved or not."""
        text = int(self._texts.of_record[record])
        if text == NO_TEXT:
            return Evidence(("The record has no words to go by.",), frozenset())
        approved = self._approved.get(subject.key) or Approved(subject)
        belief = self._beliefs.get(subject.key)
        if belief is None:
            candidates = self._kept_candidates.get("", find_candidates, self.collection, approved)
            belief = Belief(self.collection, candidates, self._calibration, {})
        return explain(self.collection, text, self._leads(approved), belief)

    def _calibrate(self, answered: list[tuple[Candidates, list[Verdict]]]) -> tuple[float, ...]:
        return calibrate([(each, *placed(self.collection, each, own)) for each, own in answered])
