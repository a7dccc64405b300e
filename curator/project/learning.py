"""A project's records and decisions, given to the tagger; and what it learns, kept."""

import json
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from itertools import takewhile
from typing import TYPE_CHECKING, Self, TypeVar

import numpy as np

from curator.errors import CuratorError, FileError
from curator.io.database import reading
from curator.progress import Progress
from curator.project.exported import cataloguers_subjects
from curator.project.lookup import UnknownSubject, find_subject
from curator.project.project import Project
from curator.project.stored_advice import load_sources
from curator.project.stored_scores import (
    held_at_cutoff,
    save_scores,
    score_bases,
    stored_scores,
    with_current_scores,
)
from curator.project.subjects import ApprovedSubject, approved_subjects
from curator.project.verdicts import load_verdicts
from curator.subjects import Subject
from curator.tagging.data import CUTOFFS, Evidence, Proposal, Question, Scores, Suggestion

if TYPE_CHECKING:
    from curator.tagging.candidates import Approved
    from curator.tagging.tagger import Tagger

_Offer = TypeVar("_Offer", Proposal, Suggestion)

_MOST_PROPOSALS = 1000
_USUAL_QUESTIONS = 20
_STEPS_A_CALIBRATION = 20
# The length of the log of a step with about five answers. A longer step calibrates at once.
_SHORT_LOG = 600
_NO_SCORES = Scores(np.empty(0, np.int32), np.empty(0, np.float32))


class Learner:
    """Answers from the project as it is now, on the thread that opened the project.

    It keeps the tagger, which is slow to make, for as long as the records and sources stay.
    """

    def __init__(self, project: Project) -> None:
        self.project = project
        self._sources = ExitStack()
        self._tagger: Tagger | None = None
        self._tagger_inputs: object = None
        self._learnt_at: object = None
        self._learnt: dict[str, Scores] = {}
        self._bases: dict[str, str] = {}
        self._drawn: set[tuple[int, str]] | None = None
        self._languages = np.empty(0, np.str_)
        self._offered: dict[str, Subject] = {}
        self._approved_cache: dict[str, tuple[ApprovedSubject, Approved]] = {}

    def close(self) -> None:
        self._sources.close()
        self._approved_cache.clear()
        self._tagger = self._tagger_inputs = self._learnt_at = self._drawn = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def scores(self, subjects: Sequence[ApprovedSubject], progress: Progress) -> dict[str, Scores]:
        """These subjects' scores by key: the stored ones, unless what they rest on has changed."""
        current = with_current_scores(self.project, subjects)
        learnt = self.learn(progress) if len(current) < len(subjects) else {}
        found = {}
        for key in (each.subject.key for each in subjects):
            progress.check()
            found[key] = (
                stored_scores(self.project, key) if key in current else learnt.get(key, _NO_SCORES)
            )
        return found

    def save(self) -> None:
        """Store the scores that are new. One that is not stored is merely learnt again."""
        if self._tagger_inputs != self._inputs():
            return
        current = with_current_scores(self.project, approved_subjects(self.project).values())
        news = {key: scores for key, scores in self._learnt.items() if key not in current}
        if news and not self.project.is_read_only:
            with suppress(FileError):
                save_scores(self.project, news, self._bases)

    def learn(self, progress: Progress) -> dict[str, Scores]:
        """The scores of every subject that finds its own records, from the decisions so far."""
        tagger = self._open_tagger(progress)
        mark = self.project.history.mark()
        if mark != self._learnt_at:
            with self.project.file.snapshot():
                subjects = [s for s in approved_subjects(self.project).values() if s.finds_records]
                approved = [self._cached_approved(each) for each in subjects]
                verdicts, recent = load_verdicts(self.project), _recent_verdicts(self.project)
                bases = score_bases(self.project, subjects)
            learnt = tagger.learn(approved, verdicts, progress, recent)
            self._learnt = held_at_cutoff(self.project, dict.fromkeys(bases, _NO_SCORES) | learnt)
            self._bases, self._learnt_at = bases, mark
        return self._learnt

    def proposals(self, limit: int, progress: Progress) -> list[Proposal]:
        """Undecided subjects, the most worthwhile first."""
        decided = {*approved_subjects(self.project), *self.project.standings()}
        tagger = self._current_tagger(progress)
        return self._remembered(tagger.proposals(limit, decided, progress, self._cutoff()))

    def questions(self, limit: int, progress: Progress) -> list[Question]:
        """The tags most worth checking."""
        asked = self._current_tagger(progress).questions(limit, progress, self._cutoff())
        drawn = {(each.record, each.subject.key) for each in asked if each.is_sample}
        self._drawn = drawn | (self._drawn or set())
        return asked

    def drawn_at_random(self, limit: int, progress: Progress) -> set[tuple[int, str]]:
        """The record and subject key of each random question that has been asked.

        If another run of the program did the asking, its questions are drawn again here.
        """
        if self._drawn is None and self.project.catalogue.has_text.any():
            self.questions(max(limit, _USUAL_QUESTIONS), progress)
        return self._drawn or set()

    def questions_left(self, most: int, progress: Progress) -> int:
        """How many answers, up to `most`, would still improve the tags enough to repay the time."""
        return self._current_tagger(progress).questions_left(most, progress, self._cutoff())

    def suggestions(self, record: int, limit: int, progress: Progress) -> list[Suggestion]:
        """Subjects for one record, approved or not, the best first. None is a rejected one."""
        rejected = {k for k, s in self.project.standings().items() if s.decision == "rejected"}
        found = self._current_tagger(progress).suggestions(record, limit + len(rejected), progress)
        return self._remembered(
            [each for each in found if each.subject.key not in rejected][:limit]
        )

    def evidence(self, record: int, subject: Subject, progress: Progress) -> Evidence:
        return self._current_tagger(progress).evidence(record, subject)

    def language(self, record: int, progress: Progress) -> str:
        """The language in which a record's lemmas were found."""
        self._open_tagger(progress)
        return str(self._languages[record])

    def find(self, name: str, progress: Progress) -> Subject:
        """The subject with this URI or text: the project's, a heading, or one that is on offer."""
        try:
            return find_subject(self.project, name, self._offered.values())
        except UnknownSubject:
            # Another run of the program may have offered it.
            if not self.project.catalogue.has_text.any():
                raise
            self.proposals(_MOST_PROPOSALS, progress)
            return find_subject(self.project, name, self._offered.values())

    def _remembered(self, offers: list[_Offer]) -> list[_Offer]:
        self._offered.update((each.subject.key, each.subject) for each in offers)
        return offers

    def _current_tagger(self, progress: Progress) -> "Tagger":
        self.learn(progress)
        return self._open_tagger(progress)

    def _cutoff(self) -> float:
        return CUTOFFS[self.project.settings().sureness]

    def _inputs(self) -> object:
        """What a tagger is made from."""
        return self.project.catalogue, self.project.fact("advice_sources")

    def _open_tagger(self, progress: Progress) -> "Tagger":
        if self._tagger and self._tagger_inputs == self._inputs():
            return self._tagger
        from curator.project.analysis import analysis_of
        from curator.tagging.tagger import Tagger
        from curator.vocabulary.vocabulary import Vocabulary

        self.close()
        inputs, sources = self._inputs(), load_sources(self.project)
        corpus, encoder, vectors = analysis_of(self.project, progress)
        vocabulary = None
        if sources.vocabulary:
            try:
                vocabulary = self._sources.enter_context(
                    Vocabulary.open(sources.vocabulary, language=corpus.language)
                )
            except CuratorError as error:
                progress.warn(f"The vocabulary is unavailable, so tags do without it. {error}")
        existing = cataloguers_subjects(self.project)
        self._tagger = Tagger(corpus, vectors, existing, vocabulary, encoder, progress)
        self._tagger_inputs, self._languages = inputs, corpus.languages
        return self._tagger

    def _cached_approved(self, subject: ApprovedSubject) -> "Approved":
        known = self._approved_cache.get(subject.subject.key)
        if known is None or known[0] != subject:
            known = self._approved_cache[subject.subject.key] = subject, self._approved(subject)
        return known[1]

    def _approved(self, approved: ApprovedSubject) -> "Approved":
        """The records of its topics and its examples, each once with its greatest weight."""
        from curator.tagging.candidates import Approved

        catalogue = self.project.catalogue
        examples: Mapping[int, float] = dict(
            approved.standing.examples if approved.standing else ()
        )
        parts = [(catalogue.numbers_of_keys(examples), np.array([*examples.values()], float))]
        parts += [catalogue.weights(topic_id) for topic_id in approved.topic_ids]
        records, weights = (np.concatenate(each) for each in zip(*parts, strict=True))
        if len(parts) > 2 or examples:
            heaviest = np.argsort(-weights, kind="stable")
            heaviest = heaviest[records[heaviest] >= 0]
            kept = heaviest[np.sort(np.unique(records[heaviest], return_index=True)[1])]
            records, weights = records[kept], weights[kept]
        return Approved(approved.subject, records, weights.astype(np.float32))


def _recent_verdicts(project: Project) -> set[tuple[str, int]]:
    """The subject key and record of the verdicts that are too recent to be in the calibration.

    They come from the history, so that an undo or another run of the program finds the same.
    """
    logs = project.file.column(
        """SELECT iif(length(changes) <= ?1, changes, '') FROM history WHERE NOT undone
        AND step > (SELECT max(step) / ?2 * ?2 FROM history WHERE NOT undone) ORDER BY step DESC""",
        _SHORT_LOG,
        _STEPS_A_CALIBRATION,
    )
    with reading(project.path):
        changes = (change for log in takewhile(bool, logs) for change in json.loads(log))
        keys = [key for table, key, *_ in changes if table == "verdicts"]
    records = project.catalogue.numbers_of_keys(record for _, record in keys).tolist()
    return {(subject, record) for (subject, _), record in zip(keys, records, strict=True)}
