"""Records' text as numbered words, analysed once and kept as columns of plain data."""

import io
import json
import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from curator.errors import CuratorError
from curator.progress import Progress
from curator.text.languages import detect_languages
from curator.text.matrices import count_matrix
from curator.text.stop_words import stop_words
from curator.text.words import PHRASE_ENDS, SENTENCE_ENDS, bare_form, lemma, tokens, word_of

MAX_WORDS = 200_000_000
"""The most words in a collection. A billion would need more memory than a desktop has."""

_ACTIVITY = "Reading the words"
_STARTS_PHRASE, _STARTS_SENTENCE, _STOP = 1, 2, 4
_PIECE = re.compile(r".{1,50000}\S{0,200}", re.DOTALL)
# A rarer language is not lemmatised, since its dictionary would take a second to load.
_LEAST_LEMMATISED_SHARE = 0.01
_ARRAYS = ("form_lemmas", "written", "marks", "starts", "title_lengths", "languages")


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Record `n`'s words are `words[starts[n]:starts[n + 1]]`: its title's, then its text's.

    Every word is kept, stop words and numbers too. `len()` is the number of records.
    """

    VERSION: ClassVar[int] = 1
    """Goes up when the same text would be analysed or stored differently."""

    language: str
    """The collection's usual language, as an ISO 639-1 code. Analyse later records with it."""
    lemmas: Sequence[str]
    """Each distinct lemma, as `words.lemma` gives it. After `take`, some may be unused."""
    forms: Sequence[str]
    """The words as they are written. One is repeated if languages give it different lemmas."""
    form_lemmas: NDArray[np.int32]
    """Each form's lemma."""
    written: NDArray[np.int32]
    """The whole text, as indexes into `forms`."""
    marks: NDArray[np.uint8]
    """For each word, whether it starts a phrase, starts a sentence or is a stop word, as bits."""
    starts: NDArray[np.int64]
    title_lengths: NDArray[np.int32]
    """How many of each record's words are its title."""
    languages: NDArray[np.str_]
    """Each record's language."""

    def __len__(self) -> int:
        return len(self.languages)

    @cached_property
    def words(self) -> NDArray[np.int32]:
        """The whole text, as indexes into `lemmas`."""
        return self.form_lemmas[self.written]

    @cached_property
    def records(self) -> NDArray[np.int32]:
        """Each word's record."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.starts))

    @cached_property
    def is_stop_word(self) -> NDArray[np.bool_]:
        return (self.marks & _STOP).astype(np.bool_)

    @cached_property
    def starts_phrase(self) -> NDArray[np.bool_]:
        """For each word, whether it follows punctuation or begins a title or a text."""
        return (self.marks & _STARTS_PHRASE).astype(np.bool_)

    @property
    def starts_sentence(self) -> NDArray[np.bool_]:
        return (self.marks & _STARTS_SENTENCE).astype(np.bool_)

    @property
    def in_title(self) -> NDArray[np.bool_]:
        """For each word, whether it is in its record's title."""
        lengths = np.c_[self.title_lengths, np.diff(self.starts) - self.title_lengths]
        return np.repeat(np.tile([True, False], len(self)), lengths.ravel())

    @cached_property
    def lemma_numbers(self) -> Mapping[str, int]:
        return {text: number for number, text in enumerate(self.lemmas)}

    @cached_property
    def counts(self) -> Any:
        """A float32 `csr_array` of records by lemmas, without stop words. Do not change it."""
        kept = ~self.is_stop_word
        return count_matrix(self.records[kept], self.words[kept], (len(self), len(self.lemmas)))

    def take(self, numbers: ArrayLike, most_words: int = MAX_WORDS) -> "Corpus":
        """These records, in this order, each cut to `most_words`. Lemmas keep their numbers."""
        chosen = np.asarray(numbers, np.intp)
        lengths = np.minimum(self.starts[chosen + 1] - self.starts[chosen], most_words)
        starts = _starts(lengths)
        places = np.repeat(self.starts[chosen] - starts[:-1], lengths) + np.arange(starts[-1])
        return replace(
            self,
            written=self.written[places],
            marks=self.marks[places],
            starts=starts,
            title_lengths=np.minimum(self.title_lengths[chosen], most_words),
            languages=self.languages[chosen],
        )

    @classmethod
    def joined(cls, parts: Sequence["Corpus"]) -> "Corpus":
        """The records of one or more parts. The first part's language and lemma numbers stay."""
        if len(parts) == 1:
            return parts[0]
        lemmas, forms, written = _numbering(), _numbering(), []
        for part in parts:
            numbers = np.array([lemmas[text] for text in part.lemmas], np.int32)
            pairs = zip(part.forms, numbers[part.form_lemmas].tolist(), strict=True)
            written.append(np.array([forms[pair] for pair in pairs], np.int32)[part.written])
        return cls(
            parts[0].language,
            list(lemmas),
            [form for form, _ in forms],
            np.array([number for _, number in forms], np.int32),
            np.concatenate(written),
            np.concatenate([part.marks for part in parts]),
            _starts(np.concatenate([np.diff(part.starts) for part in parts])),
            np.concatenate([part.title_lengths for part in parts]),
            np.concatenate([part.languages for part in parts]),
        )

    def to_bytes(self) -> bytes:
        texts = [self.language, self.lemmas, self.forms]
        return pack(texts, {name: getattr(self, name) for name in _ARRAYS})

    @classmethod
    def from_bytes(cls, data: bytes) -> "Corpus":
        (language, lemmas, forms), arrays = unpack(data)
        return cls(language, lemmas, forms, **arrays)


def analyse(
    records: Iterable[tuple[str, str, str]],
    progress: Progress | None = None,
    usual_language: str = "",
    total: int | None = None,
) -> Corpus:
    """Analyse each (title, text, stated language), in one pass.

    Languages are ISO 639-1 codes, or empty where unknown. `total` is for showing progress.
    """
    progress = progress or Progress()
    forms, written, marks, lengths, stated = _read(records, total, progress)
    owners = np.repeat(np.arange(len(stated), dtype=np.int32), lengths.sum(axis=1))
    held = count_matrix(owners, written, (len(stated), len(forms))).sign()
    languages, usual = detect_languages(forms, held, stated, usual_language, progress)
    del held

    lemmas, numbers = _numbering(), _numbering()
    for language, size in zip(*np.unique(languages, return_counts=True), strict=True):
        is_common = language == usual or size >= _LEAST_LEMMATISED_SHARE * len(stated)
        # A record may quote or be mixed, so the usual language's stop words count in it too.
        stops = stop_words(str(language)) | stop_words(usual)
        spoken = (languages == language)[owners]
        own = written[spoken]
        renumbered, is_stop = np.zeros(len(forms), np.int32), np.zeros(len(forms), np.uint8)
        for number in np.flatnonzero(np.bincount(own)).tolist():
            progress.check()
            form = forms[number]
            word = word_of(form)
            base = lemma(form, str(language)) if is_common else word
            renumbered[number] = numbers[bare_form(form), lemmas[base]]
            is_stop[number] = _STOP * (word in stops)
        written[spoken] = renumbered[own]
        marks[spoken] |= is_stop[own]
    return Corpus(
        usual,
        list(lemmas),
        [form for form, _ in numbers],
        np.array([number for _, number in numbers], np.int32),
        written,
        marks,
        _starts(lengths.sum(axis=1)),
        lengths[:, 0].astype(np.int32),
        languages,
    )


def pack(values: Any, arrays: Mapping[str, NDArray[Any]]) -> bytes:
    """JSON values and arrays as one NumPy .npz file, with nothing pickled."""
    file = io.BytesIO()
    text = np.frombuffer(json.dumps(values).encode(), np.uint8)
    np.savez(file, json=text, **arrays)  # type: ignore[arg-type]
    return file.getvalue()


def unpack(data: bytes) -> tuple[Any, dict[str, Any]]:
    with np.load(io.BytesIO(data), allow_pickle=False) as file:
        arrays = dict(file)
    return json.loads(arrays.pop("json").tobytes()), arrays


def _read(
    records: Iterable[tuple[str, str, str]], total: int | None, progress: Progress
) -> tuple[list[str], NDArray[np.int32], NDArray[np.uint8], NDArray[np.int64], list[str]]:
    """The forms, the text, its marks, each title's and text's length, and the stated languages."""
    # Number 0 ends a title or a text. Sentence ends come next, then other punctuation, then words.
    numbers = _numbering()
    marks = ["", *PHRASE_ENDS]
    for mark in marks:
        numbers[mark]
    numbered = array("i")
    stated: list[str] = []
    total = len(records) if isinstance(records, Sequence) else total
    for title, text, language in records:
        for passage in (title, text):
            # A whole book is cut up, so that no one step takes long.
            for piece in _PIECE.findall(passage):
                progress.update(_ACTIVITY, len(stated), total)
                numbered.extend(map(numbers.__getitem__, tokens(piece)))
            numbered.append(0)
        stated.append(language if len(language) <= 3 else "")
        if len(numbered) > MAX_WORDS:
            raise CuratorError(f"The records hold more than the limit of {MAX_WORDS:,} words.")
    everything = np.frombuffer(numbered, np.int32)
    is_word = everything >= len(marks)
    after = np.zeros(len(everything), np.uint8)  # Each token's marks, set by the token before it.
    for flag, found in (
        (_STARTS_PHRASE, ~is_word),
        (_STARTS_SENTENCE, everything <= len(SENTENCE_ENDS)),
    ):
        after[np.roll(found, 1)] |= flag
    ends = np.cumsum(is_word, dtype=np.int32)[everything == 0]
    lengths = np.diff(ends, prepend=0).astype(np.int64).reshape(-1, 2)
    forms = list(numbers)[len(marks) :]
    return forms, everything[is_word] - len(marks), after[is_word], lengths, stated


def _numbering() -> defaultdict[Any, int]:
    return defaultdict(count().__next__)


def _starts(lengths: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.concatenate([np.zeros(1, np.int64), np.cumsum(lengths)])
