"""How a label is spelt, and which texts make no label at all."""

import re
from functools import lru_cache

from curator.advice.scoring.word_lists import read_word_list
from curator.io.folders import RESOURCES
from curator.lexicon.lexicon import Lexicon
from curator.lexicon.wordnet import Sense, normalise, tokens
from curator.text.words import base_form

_EMPTY_WORDS = RESOURCES / "labels" / "empty.txt"
_REMEMBERED = 1 << 14
_LINKS = frozenset({"a", "an", "and", "for", "in", "of", "on", "the", "to"})
# The kinds of noun that may take the plural, and the share of glosses that must use it: a thing
# that is mostly spoken of in the singular is a stuff, like silk.
_COUNTABLE = {
    "noun.person": 0.0,
    "noun.animal": 0.1,
    "noun.Tops": 0.15,
    "noun.artifact": 0.15,
    "noun.object": 0.08,
    "noun.location": 0.05,
    "noun.plant": 0.25,
    "noun.group": 0.25,
    "noun.food": 0.3,
    "noun.body": 0.3,
    "noun.substance": 0.3,
}
_UNCHANGING = ("fish", "ware", "craft", "people", "staff", "food", "fruit")
_UNFIT_USAGE = re.compile(r"(ethnic_slur|obscenity|disparagement|slang|colloquialism|archaism)\.")


def capitalised(text: str) -> str:
    """With a capital first letter, unless it has its own way with capitals, like 'pH'."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]


def in_base_form(word: str, language: str) -> str:
    """'Kirjasto' for 'kirjastojen'. A noun is not made the verb that it could be a form of."""
    base = base_form(word.capitalize() if language == "de" else word, language)
    # An infinitive is the longer: Swedish 'designa' for 'design', Spanish 'trabajar' for 'trabajo'.
    return base if len(base) <= len(word) and base.lower() != word.lower() else word


@lru_cache(_REMEMBERED)
def label_of(synset: int, lexicon: Lexicon) -> str:
    """The name of a concept: its first, unless that word mostly means something else."""
    first, *others = lexicon.lemmas(synset)
    if first.lemma.endswith("man"):  # 'Police officers', not 'Policemen'.
        others = [each for each in others if each.lemma.endswith(("officer", "person", "fighter"))]
        return spelt(next(iter(others), first), lexicon)
    familiar = (each for each in others if each.uses)
    plain = (each for each in (first, *familiar) if _is_usual(each, lexicon))
    return spelt(next(plain, first), lexicon)


@lru_cache(_REMEMBERED)
def spelt(noun: Sense, lexicon: Lexicon) -> str:
    """A noun as a catalogue has it: 'Teachers' and 'Bodies of water', but 'Silk' and 'China'."""
    kind = lexicon.lexname(noun.synset)
    too_general = kind == "noun.Tops" and (is_too_general(noun.lemma, lexicon) or " " in noun.lemma)
    if too_general or kind not in _COUNTABLE or lexicon.related(noun.synset, "instance_of"):
        return capitalised(noun.lemma)
    before, of, after = noun.lemma.partition(" of ")
    rest, space, head = before.rpartition(" ")
    lower = head.lower()
    common = head.islower() or kind == "noun.person"
    if common and lower == singular(lower, lexicon) and not lower.endswith(_UNCHANGING):
        plural = max(lexicon.inflections(lower, "n")[1:], key=lexicon.frequency, default="")
        many, one = lexicon.frequency(plural), lexicon.frequency(lower)
        # Names such as 'Ohio River' hide how often the common noun is counted.
        least = 0.0 if lexicon.related(noun.synset, "instance") else _COUNTABLE[kind]
        if many and many >= least * (many + one):
            head = head[0] + plural[1:]
    return capitalised(f"{rest}{space}{head}{of}{after}")


def in_number_of(word: str, noun: Sense, lexicon: Lexicon) -> str:
    """A noun, in the plural if the topic's `word` is its plural or if it is a kind of person."""
    one = singular(word, lexicon)
    if one != word and noun.lemma.endswith(one):
        return capitalised(noun.lemma.removesuffix(one) + word)
    if lexicon.lexname(noun.synset) == "noun.person":
        return spelt(noun, lexicon)
    return capitalised(noun.lemma)


def _is_usual(sense: Sense, lexicon: Lexicon) -> bool:
    usual = lexicon.senses(normalise(sense.lemma), sense.pos)[0]
    return sense == usual or (sense.uses > 0 and 3 * sense.uses >= usual.uses)


@lru_cache(_REMEMBERED)
def content_words(text: str, lexicon: Lexicon) -> tuple[str, ...]:
    """A label's words in the singular, without 'of' and the like. Labels are compared by these."""
    return tuple(singular(word, lexicon) for word in tokens(text) if word not in _LINKS)


@lru_cache(_REMEMBERED)
def singular(word: str, lexicon: Lexicon) -> str:
    """'Arts' gives 'art', but 'physics' and 'species' stay."""

    def uses(lemma: str) -> int:
        return sum(sense.uses for sense in lexicon.senses(lemma, "n"))

    bases = lexicon.base_forms(word, "n")
    if word in bases and word.endswith(("ics", "ss")):
        return word
    return max(bases, key=uses, default=word)


def is_too_general(text: str, lexicon: Lexicon) -> bool:
    """Whether a label is too general to say what anything is about."""
    words = content_words(text, lexicon)
    return not words or any("_".join(words) in each for each in read_word_list(_EMPTY_WORDS))


def ends_emptily(text: str, lexicon: Lexicon) -> bool:
    """Whether a phrase ends in a word like 'thing' or 'part', as WordNet's broad classes do."""
    return content_words(text, lexicon)[-1] in read_word_list(_EMPTY_WORDS).sure


def is_unfit(synset: int, lexicon: Lexicon) -> bool:
    """Whether WordNet marks a concept as offensive, slang or archaic."""
    return any(_UNFIT_USAGE.match(lexicon.name(each)) for each in lexicon.related(synset, "usage"))
