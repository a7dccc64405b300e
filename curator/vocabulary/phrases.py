"""A vocabulary's labels as the phrases that a collection's text might hold."""

import re
import zlib
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from curator.progress import Progress
from curator.strings import fold
from curator.text.corpus import Corpus
from curator.text.stop_words import stop_words
from curator.text.words import PHRASE_ENDS, lemma, tokens, word_of
from curator.vocabulary.facts import Relation
from curator.vocabulary.keys import numberless
from curator.vocabulary.vocabulary import FOREIGN, Vocabulary

# What tells senses apart, and is not written in a sentence.
_QUALIFIER = re.compile(r"\s*\([^()]*\)|, (ca\. |approximately )?\d{3,4}\b[^,]*$|, etc\.?| - .*")
_MOST_WORDS = 12
_LONGEST_ACRONYM = 5
# Up to this length a word may share little with its lemma, as "mice" does.
_LONGEST_IRREGULAR = 5
_LONGEST_ENDING = 6
_BATCH = 20_000


class Phrase(NamedTuple):
    steps: tuple[int, ...]
    """For each word, twice the number of its stem, plus one if punctuation comes before it."""
    heading: int
    preferred: bool
    qualified: bool
    acronym: bool
    spelling: int
    """The sum of `spelling_of` its words."""


class Stems:
    """The words of a corpus in one language, numbered so that the forms of a word are equal.

    A lemma is not enough: simplemma takes "buildings" to "building", and that to "build".
    """

    def __init__(self, corpus: Corpus, language: str, progress: Progress) -> None:
        self.language = language
        self._numbers: dict[str, int] = {}
        of_lemmas = np.empty(len(corpus.lemmas), np.int32)
        for index, text in enumerate(corpus.lemmas):
            progress.check()
            of_lemmas[index] = self._numbers.setdefault(self._stem(text), len(self._numbers))
        self.of_forms = of_lemmas[corpus.form_lemmas]
        words = {*corpus.lemmas, *map(word_of, corpus.forms), *self._numbers}
        self._starts = {word[: max(3, len(word) - 2)] for word in words}
        self.number = cache(self._number)
        self.lacks = cache(self._lacks)

    def __len__(self) -> int:
        return len(self._numbers)

    def _number(self, form: str) -> int | None:
        """The number of a label's word; None if the corpus has no form of it."""
        word = word_of(form)
        # Lemmatising is slow, and most words of a large vocabulary are like none in the corpus.
        if len(word) > _LONGEST_IRREGULAR and word.isascii():
            for end in range(len(word), max(2, len(word) - _LONGEST_ENDING - 2), -1):
                if word[:end] in self._starts:
                    break
            else:
                return None
        return self._numbers.get(self._stem(lemma(form, self.language)))

    def _lacks(self, chunk: str) -> bool:
        """Whether the text between two spaces is one plain word that the corpus lacks."""
        word = chunk.removesuffix(",")
        return word.isalpha() and word.isascii() and self._number(word) is None

    def _stem(self, base: str) -> str:
        return numberless(fold(lemma(base, "en"))) if self.language == "en" else base


def spelling_of(form: str) -> int:
    """A number that is the same for a word in any case, and for its regular English plural."""
    return zlib.crc32(numberless(word_of(form)).encode(errors="replace"))


def phrases_of(
    vocabulary: Vocabulary, stems: Stems, untagged: bool, progress: Progress
) -> list[Phrase]:
    """The labels whose every word the corpus has. `untagged` adds those that name no language."""
    stops = stop_words(stems.language)
    found = []
    for heading, kind, label in _labels(vocabulary, stems.language, untagged, progress):
        # Nearly every label fails on a plain word at its start, before it is worth tokenising.
        if any(map(stems.lacks, label.split(" (", 1)[0].split(" ", 2)[:2])) and " - " not in label:
            continue
        bare = _QUALIFIER.sub("", label)
        for wording in _wordings(bare):
            marked = tokens(wording)
            words = [token for token in marked if token not in PHRASE_ENDS]
            numbers = [number for word in words if (number := stems.number(word)) is not None]
            if not 0 < len(numbers) == len(words) <= _MOST_WORDS:
                continue
            acronym = len(words) == 1 and 1 < len(bare) <= _LONGEST_ACRONYM and bare.isupper()
            if not acronym and all(len(w) < 2 or w.isdigit() or w.lower() in stops for w in words):
                continue
            rest = (kind == Relation.PREFERRED, bare != label, acronym)
            spelling = sum(map(spelling_of, words)) % 2**32
            found += [Phrase(steps, heading, *rest, spelling) for steps in _steps(marked, numbers)]
    # In a vocabulary that is written in capitals, they are no sign of an acronym.
    if _is_in_capitals(vocabulary):
        return [phrase._replace(acronym=False) for phrase in found]
    return found


def _labels(
    vocabulary: Vocabulary, language: str, untagged: bool, progress: Progress
) -> Iterator[tuple[int, int, str]]:
    """The labels in this language. No sentence holds a subdivided one."""
    (last,) = vocabulary.column("SELECT coalesce(max(id), 0) FROM labels")
    for start in range(0, last + 1, _BATCH):
        progress.update("Reading the headings", start, last)
        yield from vocabulary.rows(
            f"""SELECT concept, kind, text FROM labels WHERE id BETWEEN :start AND :end
                AND NOT instr(text, '--') AND NOT {FOREIGN} AND (language != '' OR :untagged)""",
            start=start,
            end=start + _BATCH - 1,
            tag=language,
            untagged=untagged,
        )


def _is_in_capitals(vocabulary: Vocabulary) -> bool:
    texts = vocabulary.column("SELECT text FROM labels ORDER BY id LIMIT 200")
    return 2 * sum(map(str.isupper, texts)) > len(texts)


def _wordings(label: str) -> Iterator[str]:
    yield label
    if ", " in label:
        yield " ".join(reversed(label.split(", ")))  # "Concrete, Reinforced"
    if "-" in label:
        yield label.replace("-", "")  # "Bee-keeping"


def _steps(marked: list[str], numbers: list[int]) -> set[tuple[int, ...]]:
    """A label is found with its own punctuation or with none, but never across any other."""
    pairs = zip(marked, ["word", *marked], strict=False)
    breaks = [before in PHRASE_ENDS for token, before in pairs if token not in PHRASE_ENDS]
    breaks[0] = False
    return {
        tuple(2 * number for number in numbers),
        tuple(2 * number + broken for number, broken in zip(numbers, breaks, strict=True)),
    }
