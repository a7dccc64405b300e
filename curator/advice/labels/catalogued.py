"""The subjects that cataloguers gave a topic's best records."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from curator.advice.existing_subjects import subject_of, with_broader
from curator.advice.labels.features import Features
from curator.advice.labels.options import Option
from curator.records.record import ExistingSubject
from curator.subjects import label_key, parts_of
from curator.vocabulary.subdivisions import is_form
from curator.vocabulary.vocabulary import Vocabulary

Subjects = Sequence[Sequence[ExistingSubject]]
"""For each of some records, the subjects that cataloguers gave it."""

SOURCE = "given by cataloguers"

_MOST = 12
_LEAST_LIFT = 2
_GENRE_FIELD = "655"


class Catalogued:
    """Counts subjects in a topic's records, and in a `sample` of the whole collection."""

    def __init__(self, sample: Subjects, vocabulary: Vocabulary | None) -> None:
        self._vocabulary = vocabulary
        self._topical: dict[ExistingSubject, dict[str, ExistingSubject]] = {}
        self._subjects: dict[str, ExistingSubject] = {}
        self._usual, self._usual_parts = self._count(sample)
        self._sampled = max(1, len(sample))

    def options(self, subjects: Subjects) -> list[tuple[Option, float, float]]:
        """Those that stand out, with their shares of these records and of any others.

        Shares are of the records that have a subject. With a vocabulary, only its headings are
        given, in its wording.
        """
        (counts, parts), indexed = self._count(subjects), sum(map(bool, subjects))
        scale = len(subjects) / self._sampled
        found = []
        for key in sorted(counts, key=lambda key: scale * self._usual[key] - counts[key]):
            expected, last = scale * self._usual[key], _last_part(self._subjects[key])
            # A national library's own country begins or ends a subject on most of its records.
            stands_out = parts[last] > _LEAST_LIFT * scale * self._usual_parts[last]
            if stands_out and counts[key] > max(1, expected):
                if option := self._option(self._subjects[key]):
                    found.append((option, counts[key] / (indexed + 1), expected / (indexed + 1)))
                if len(found) == _MOST:
                    break
        return found

    def _count(self, records: Subjects) -> tuple[Counter[str], Counter[str]]:
        """The records that have each subject, and each part of one, wherever it stands.

        'Water--Pollution' counts for 'Water' too.
        """
        counts: Counter[str] = Counter()
        parts: Counter[str] = Counter()
        for subjects in records:
            for each in subjects:
                if each not in self._topical:
                    self._topical[each] = _topical(each)
            held = {key: s for each in subjects for key, s in self._topical[each].items()}
            self._subjects |= {k: s for k, s in held.items() if s.uri or k not in self._subjects}
            counts.update(held.keys())
            parts.update(set(map(_last_part, held.values())))
        return counts, parts

    def _option(self, existing: ExistingSubject) -> Option | None:
        if vocabulary := self._vocabulary:
            heading = vocabulary.heading(existing.uri) if existing.uri else None
            heading = heading or vocabulary.find(existing.text)
            source = f"{vocabulary.info.name}, {SOURCE}"
            return Option.of(heading.text, source, heading) if heading else None
        subject = subject_of(existing)
        return Option.of(subject.label, SOURCE, subject.heading) if subject else None


def catalogued_features(
    odds: Features, shares: Sequence[tuple[float, float]], subjects: Subjects
) -> Features:
    """`odds` come from the texts. `shares` are as `Catalogued.options` gives them, or zeros."""
    given, usual = np.array(shares).T
    indexed = sum(map(bool, subjects))
    return {
        "odds": odds,
        "given": np.sqrt(given - usual),
        "not given": (given == 0) * indexed / (indexed + 5),
    }


def _topical(existing: ExistingSubject) -> dict[str, ExistingSubject]:
    """The topics in a subject, by key. A form, like 'Congresses' in 'Law--Congresses', is none."""
    if existing.is_ours or existing.field == _GENRE_FIELD:
        return {}
    return {
        label_key(each.text): each
        for each in with_broader(existing)
        if not any(map(is_form, parts_of(each.text)[1:]))
    }


def _last_part(subject: ExistingSubject) -> str:
    return subject.text.rpartition("--")[2].strip(" .").lower()
