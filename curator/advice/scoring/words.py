"""What can be said of one topic word, before its neighbours are considered."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

from curator.advice.scoring.spelling import is_broken, may_be_broken, words_with_stem
from curator.advice.scoring.usage import Usage, familiarity_of, inflections_of, usage_of
from curator.advice.scoring.word_lists import ListName, languages_using, word_list
from curator.lexicon.lexicon import Lexicon
from curator.lexicon.wordnet import normalise
from curator.text.stop_words import stop_words

ENGLISH = "en"

Sign = Literal["numeral", "boilerplate", "fragment", "name", "function", "general", "foreign"]
Signs = dict[Sign, bool]
"""True for a sure sign, False for a hint."""

_EDGES = re.compile(r"^[\W_]+|[\W_]+$")
_MARKUP = re.compile(
    r"[=<>{}|\\]|^[:&]?#(if|default|[0-9a-f]{3,8})\b|^&\w+;?$|^:[a-z]|://|^www\.|\w@\w"
    r"|\w\.(com|org|html?)\b|^[\d.]+(px|em|pt)$|^x[0-9a-f]{2}$"
)
_MISDECODED = re.compile("\N{REPLACEMENT CHARACTER}|[ÃÂ][\x80-\xbf]|ã[\xa0-\xbf]|â€")
_NUMBER = re.compile(r"\d[\d\W]*(st|nd|rd|th|s|am|pm)?")
# Short ones with a C, D or M are far more often words: 'cd', 'mix', 'div'.
_ROMAN = re.compile(r"(?=..)(m?d?c{1,3}(?=.[ivxl])|md?c{2,3}|mcm)?(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
_CONTRACTION = re.compile(r"\w*(n't|'(d|m|ll|re|ve))|(it|he|she|that|there|what|let|who)'s")
_LISTS: dict[Sign, ListName] = {
    "numeral": "numbers",
    "boilerplate": "boilerplate",
    "fragment": "fragments",
    "function": "function",
}
# A word that WordNet's tagged texts use this often is everyday English, whatever else it may be.
_EVERYDAY_USES = 3
_COMMON_USES = 25
_WELL_KNOWN = 0.9
_MOST_FORMS = 8
# Nothing longer is a word or a phrase, so the rest is not read.
_LONGEST = 100


class Word(NamedTuple):
    """A topic word or phrase, as read."""

    text: str
    """As the topic spells it."""
    lemma: str
    """The form to look up: no stray punctuation, and for a stem its commonest word. It is empty
    in a topic that is not English."""
    forms: tuple[str, ...]
    """The spellings that a store should count as this word."""
    familiarity: float
    """From 0, if the lexicon lacks the word, to 1 if many glosses use it."""
    usage: Usage
    signs: frozenset[Sign]
    hints: frozenset[Sign]
    """Signs that count in full only where other words show them for sure."""
    is_debris: bool
    """A number, markup, a fragment or a function word: no subject in any company."""

    @property
    def languages(self) -> tuple[str, ...]:
        """Those in which it is a function word."""
        return languages_using(self.forms[0])

    @property
    def is_general(self) -> bool:
        """A function word, or on the list of words that name no subject."""
        return "general" in self.signs

    @property
    def is_famous(self) -> bool:
        """A name that calls one person to mind, as 'Mozart' does and 'Johnson' does not."""
        return self.usage.person > 0.5 and not _is_common_name(self.lemma)

    @property
    def is_recognised(self) -> bool:
        """Whether it is plain what the word is, even if the lexicon lacks it."""
        return self.is_debris or "name" in self.signs


@lru_cache(1 << 14)
def read_word(text: str, lexicon: Lexicon, language: str = ENGLISH) -> Word:
    """Any string may be read, from any thread."""
    spelt = unicodedata.normalize("NFC", text[:_LONGEST]).lower().replace("’", "'").strip()
    bare = _EDGES.sub("", spelt).replace("_", " ")
    if language != ENGLISH:
        return _read_foreign(text, spelt, bare, language)
    lemma = normalise(bare)
    if bare != spelt and lexicon.senses(normalise(spelt)):
        lemma = normalise(spelt)
    signs = _signs_in_spelling(text[:_LONGEST], spelt, lemma)
    senses, forms = lexicon.meanings(lemma), tuple[str, ...]()
    # Longer function words are often English stems too: 'citi', 'minut'.
    is_strange = not (senses or any(signs.values())) and bare.isascii()
    if is_strange and not (len(bare) < 4 and languages_using(bare)):
        if forms := _unstemmed(lemma, lexicon):
            lemma = forms[0]
            senses, signs = lexicon.meanings(lemma), signs | _listed_signs(lemma)
        elif (
            lexicon.word_id(lemma) is None
            and not languages_using(bare)
            and may_be_broken(lemma, lexicon)
        ):
            signs["fragment"] = is_broken(lemma, lexicon)
    usage = usage_of(senses, lexicon)
    # The lexicon ignores accents, but a word that has them is seldom the English one.
    familiarity = familiarity_of(lemma, lexicon) * (1 if bare.isascii() else 0.5)
    signs = _signs_in_usage(lemma, usage, lexicon) | signs
    if signs.get("function"):
        signs["general"] = True
    english = familiarity > _WELL_KNOWN or usage.uses >= _EVERYDAY_USES or any(signs.values())
    if not english and languages_using(bare):
        signs["foreign"] = not (len(bare) < 3 and bare.isascii())
    sure = frozenset(sign for sign, is_sure in signs.items() if is_sure)
    forms = forms or inflections_of(lemma, senses, lexicon)
    return Word(
        text=text,
        lemma=lemma,
        forms=tuple(dict.fromkeys((bare or spelt, *forms[:_MOST_FORMS]))),
        familiarity=familiarity,
        usage=usage,
        signs=sure,
        hints=frozenset(signs) - sure,
        is_debris=not sure.isdisjoint(("numeral", "fragment", "function"))
        or ("boilerplate" in sure and not (senses and lemma.isalpha() and len(lemma) > 4)),
    )


def _read_foreign(text: str, spelt: str, bare: str, language: str) -> Word:
    """Only spelling and the language's stop words tell anything here."""
    sign: Sign | None = None
    if _MISDECODED.search(text[:_LONGEST]) or not bare:
        sign = "fragment"
    elif _MARKUP.search(spelt):
        sign = "boilerplate"
    elif _NUMBER.fullmatch(bare) or _ROMAN.fullmatch(bare) or bare in word_list("months").sure:
        sign = "numeral"
    elif bare in stop_words(language):
        sign = "function"
    signs = frozenset([sign] if sign else ())
    return Word(text, "", (bare or spelt,), 0.0, Usage(), signs, frozenset(), bool(sign))


def _signs_in_spelling(text: str, spelt: str, lemma: str) -> Signs:
    if _MISDECODED.search(text):
        return {"fragment": True}
    if _MARKUP.search(spelt):
        return {"boilerplate": True}
    if not lemma:
        return {"fragment": True, "boilerplate": False, "numeral": False}
    signs = _listed_signs(lemma.rstrip("."))
    if _NUMBER.fullmatch(lemma) or _ROMAN.fullmatch(lemma):
        signs["numeral"] = True
    elif _CONTRACTION.fullmatch(lemma):
        signs["function"] = True
    elif len(spelt) == 1 and spelt.isascii():
        signs["fragment"] = not signs.get("function")
    return signs


def _listed_signs(lemma: str) -> Signs:
    lists = {sign: word_list(name) for sign, name in _LISTS.items()}
    return {
        sign: lemma in words.sure
        for sign, words in lists.items()
        if lemma in words.sure or lemma in words.doubtful
    }


def _signs_in_usage(lemma: str, usage: Usage, lexicon: Lexicon) -> Signs:
    signs: Signs = {}
    everyday = usage.uses >= _EVERYDAY_USES
    if _is_common_name(lemma):
        signs["name"] = not everyday and usage.proper <= 0.6
    elif usage.person > 0.5:
        signs["name"] = not everyday
    general, bases = word_list("general"), (lemma, *lexicon.base_forms(lemma))
    common_verb = usage.verb > 0.75 and usage.uses >= _COMMON_USES
    if not general.sure.isdisjoint(bases):
        signs["general"] = True
    elif common_verb or not general.doubtful.isdisjoint(bases):
        signs["general"] = False
    if len(lemma) == 2 and lemma.isascii() and not everyday:
        signs["fragment"] = False
    return signs


def _is_common_name(lemma: str) -> bool:
    return bool(lemma) and word_list("names").sure.issuperset(lemma.replace(".", "").split())


def _unstemmed(stem: str, lexicon: Lexicon) -> tuple[str, ...]:
    """What a stem, or a phrase of stems, stands for."""
    if " " not in stem:
        return words_with_stem(stem, lexicon)
    parts = [
        part if lexicon.meanings(part) else next(iter(words_with_stem(part, lexicon)), part)
        for part in stem.split()
    ]
    return () if parts == stem.split() else (" ".join(parts),)
