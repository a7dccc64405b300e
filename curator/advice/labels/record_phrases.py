"""The words and phrases that recur in a topic's best records, worded as labels."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from curator.advice.labels.wording import capitalised, in_base_form, is_too_general
from curator.advice.scoring.words import ENGLISH, read_word
from curator.lexicon.lexicon import load_lexicon
from curator.text.corpus import Corpus
from curator.text.word_kinds import has_content, in_prose, is_numeral
from curator.text.words import base_form, word_of

_MOST_WORDS = 4
_MOST_PHRASES = 25
_LEAST_SHARE = 0.12
# 'Nursing' is only part of a phrase if this share of its records have 'nursing homes'.
_NESTED = 0.75
_OFTEN_A_NOUN = 0.3
# English joins a noun to another with these. Any other stop word is part of a sentence.
_LINKS = ("of", "and")
_UNSPACED = ("zh", "ja")
# A phrase's last word takes the case endings in these languages.
_DECLINED = ("de", "fi", "sv", "da", "no", "et", "hu")
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Phrase(NamedTuple):
    label: str
    """Empty if it is no noun phrase, or only part of one."""
    wordings: tuple[str, ...]
    """As the records write it, in lower case, the commonest first."""
    is_part: bool
    """Whether most of its records have it only inside a longer phrase."""


class PhraseFinder:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._in_prose = corpus, in_prose(corpus)
        self._may_start = has_content(corpus)
        self._may_end = self._may_start | (is_numeral(corpus) & ~corpus.is_stop_word)
        links = np.isin(corpus.words, [corpus.lemma_numbers.get(link, -1) for link in _LINKS])
        links |= corpus.is_stop_word & (corpus.languages != ENGLISH)[corpus.records]
        self._goes_on = np.r_[(self._may_end | links) & ~corpus.starts_phrase, False]

    def shared_by(self, records: NDArray[Any], language: str) -> list[Phrase]:
        """Those in most of these records, a phrase counting for more than a word."""
        corpus, found = self._corpus, []
        places = np.concatenate([np.arange(*corpus.starts[at : at + 2]) for at in records])
        places = places[self._may_start[places]]
        places = places[corpus.languages[corpus.records[places]] == language]
        codes = np.zeros(len(places), np.uint64)
        for size in range(1, 2 if language in _UNSPACED else _MOST_WORDS + 2):
            codes = (codes + corpus.words[places + size - 1].astype(np.uint64) + 1) * _MIXER
            _, which = np.unique(codes, return_inverse=True)
            pairs = np.unique(which * len(corpus) + corpus.records[places])
            holders = np.bincount(pairs // len(corpus))
            recurs = holders[which] >= max(2, _LEAST_SHARE * len(records))
            ends = np.unique(which[recurs & self._may_end[places + size - 1]])
            for each in ends[np.argsort(-holders[ends], kind="stable")[:_MOST_PHRASES]]:
                found.append((int(holders[each]), size, places[which == each]))
            recurs &= self._goes_on[places + size]
            places, codes = places[recurs], codes[recurs]
        found.sort(key=lambda each: -each[0] * min(each[1], 2))
        within: Counter[tuple[int, int]] = Counter()
        for count, size, places in found:
            # A phrase too long to be a label marks only its longest pieces as incomplete.
            lengths = range(_MOST_WORDS if size > _MOST_WORDS else 1, size)
            for start, length in ((s, n) for n in lengths for s in range(size - n + 1)):
                within |= dict.fromkeys(((at + start, length) for at in places.tolist()), count)
        phrases = []
        for count, size, places in [e for e in found if e[1] <= _MOST_WORDS][:_MOST_PHRASES]:
            written = [self._written(place, size) for place in places.tolist()]
            wordings = [text for text, _ in Counter(map(word_of, written)).most_common()]
            is_part = max(within[at, size] for at in places.tolist()) >= _NESTED * count
            label = "" if is_part else self._label(wordings, written, places, language)
            phrases.append(Phrase(label, tuple(wordings), is_part))
        return phrases

    def _written(self, place: int, size: int) -> str:
        corpus = self._corpus
        return " ".join([corpus.forms[form] for form in corpus.written[place : place + size]])

    def _label(
        self, wordings: list[str], written: list[str], places: NDArray[Any], language: str
    ) -> str:
        size = wordings[0].count(" ") + 1
        # Title Case and the start of a sentence say nothing of a word's own capitals.
        is_telling = self._in_prose[places + size - 1].tolist()
        spelt: dict[str, Counter[str]] = {wording: Counter() for wording in wordings}
        for text, telling in zip(written, is_telling, strict=True):
            spelt[word_of(text)][text if telling else _cased(text, language)] += 1 + 9 * telling
        texts = [each.most_common(1)[0][0] for each in spelt.values()]
        if language == ENGLISH:
            return capitalised(texts[0]) if _is_noun_phrase(texts[0].split()) else ""
        if language == "de" and texts[0].rpartition(" ")[2].islower():
            return ""  # Every German noun has a capital.
        if size == 1:
            return capitalised(in_base_form(texts[0], language))
        if language in _DECLINED:
            # Most often a phrase is in its base form where no other word leads up to it.
            opens = self._corpus.starts_phrase[places]
            opening = {word_of(text) for text, does in zip(written, opens, strict=True) if does}
            texts = [text for text in texts if word_of(text) in opening]
            texts = [t for t in texts if (w := t.split()[-1]) == in_base_form(w, language)]
        return capitalised(texts[0]) if texts else ""


def _cased(text: str, language: str) -> str:
    """With the dictionary's capitals. A short word in capitals keeps them."""
    if language == ENGLISH and (senses := load_lexicon().meanings(word_of(text), "n")):
        if not any(sense.lemma.islower() for sense in senses) and not text.isupper():
            return text
    elif language == ENGLISH and " " in text:
        return " ".join(_cased(word, language) for word in text.split())
    return " ".join(
        word
        if word.isupper() and len(word) < 5
        else word_of(word).capitalize()
        if base_form(word, language).istitle()
        else word_of(word)
        for word in text.split()
    )


def _is_noun_phrase(words: list[str]) -> bool:
    lexicon = load_lexicon()
    head = read_word(words[words.index("of") - 1] if "of" in words else words[-1], lexicon)
    last, first = read_word(words[-1], lexicon), read_word(words[0], lexicon)
    if len(words) == 1 and (head.signs or is_too_general(head.lemma, lexicon)):
        return False
    is_verb = first.usage.verb > 1 - _OFTEN_A_NOUN and not first.lemma.endswith(("ed", "ing"))
    return not (is_verb and len(words) > 1) and all(
        word.usage.noun >= _OFTEN_A_NOUN or not word.usage.senses or _is_gerund(word.lemma)
        for word in (head, last)
    )


def _is_gerund(word: str) -> bool:
    return word.endswith("ing") and bool(load_lexicon().senses(word, "n"))
