"""The subjects that records already have: as a sign of which are alike, or as more text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from curator.progress import Progress
from curator.records.record import Record
from curator.text.corpus import Corpus, analyse
from curator.text.matrices import count_matrix, unit_rows

_TOO_COMMON = 0.2


def subject_text(record: Record) -> str:
    """The cataloguers' subjects, one to a line. Our own would only teach a model its own tags."""
    return "\n".join(each.text.replace("--", "\n") for each in record.subjects if not each.is_ours)


def subject_rows(subjects: Sequence[str]) -> Any:
    """A sparse tf-idf row for each `subject_text`, of the headings that tell records apart."""
    given = [sorted(set(text.casefold().splitlines())) for text in subjects]
    holders = Counter(heading for headings in given for heading in headings)
    most = _TOO_COMMON * sum(map(bool, given))
    telling = [heading for heading, count in holders.items() if 1 < count <= most]
    columns = {heading: column for column, heading in enumerate(telling)}
    pairs = [(n, columns[each]) for n, own in enumerate(given) for each in own if each in columns]
    records, headings = np.array(pairs, np.intp).reshape(-1, 2).T
    rarity = np.log1p(len(given) / np.bincount(headings), dtype=np.float32)
    return unit_rows(count_matrix(records, headings, (len(given), len(telling))) * rarity)


def with_subjects(corpus: Corpus, subjects: Sequence[str], progress: Progress) -> Corpus:
    """The corpus with each record's `subject_text` after its own text."""
    headings = analyse([("", text, "") for text in subjects], progress, corpus.language)
    in_turn = np.arange(2 * len(corpus)).reshape(2, -1).T.ravel()
    both = Corpus.joined([corpus, headings]).take(in_turn)
    return replace(
        both,
        starts=both.starts[::2],
        title_lengths=corpus.title_lengths,
        languages=corpus.languages,
    )
