"""Labels made of the topic's own words."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from curator.advice.labels.candidate import Candidate
from curator.advice.labels.phrases import phrases
from curator.advice.labels.senses import TopicReading, TopicWord, has_meaning, is_stem
from curator.advice.labels.wording import capitalised, in_base_form, in_number_of, is_unfit
from curator.advice.scoring.words import read_word
from curator.lexicon.lexicon import Lexicon
from curator.lexicon.wordnet import Sense, normalise
from curator.strings import fold

_OFTEN = 0.3
# Topics that say 'social' and 'national' are seldom about society or nations.
_WORN_OUT = 20
_FIRST_HALVES = ("new", "los", "las", "san", "hong", "puerto", "costa", "sri", "tel", "buenos")
_NEARLY_ALWAYS = 0.7
_LONGEST_TERM = 40
_LATIN_TERM = re.compile(r"[a-z]{3,}([ _-][a-z]{2,}){1,2}|[a-z]{4,}", re.IGNORECASE)
_NOT_NOUN_ENDINGS = ("ed", "ly", "al", "ic", "ous", "ive", "ble", "ar")


def own_words(topic: TopicReading) -> Iterator[Candidate]:
    """Phrases, nouns, the nouns behind other words ('China' for 'chinese'), and unknown terms."""
    if not topic.english:
        yield from _foreign_words(topic)
        return
    pairs = list(phrases(topic))
    yield from pairs
    # 'Columbia' is little without 'British'.
    in_names = {word.text for each in pairs if each.text.istitle() for word in each.covers}
    # If the topic has stems or fragments, an unknown word is probably one too, and not jargon.
    stemmed = sum(is_stem(word.word) for word in topic.words) > 1
    broken = sum("fragment" in word.word.signs for word in topic.words) > 1
    noisy = 2 * sum(not has_meaning(word.word) for word in topic.words) >= len(topic.words)
    for word in topic.words:
        if word.text.endswith(".") and word.text.count(".") == 1:
            continue  # An abbreviation, such as 'corp.'.
        if place := _full_name(word.word.lemma, topic.lexicon):
            yield Candidate(place.lemma, "topic word", (word,), word.weight, place.synset)
        elif not word.senses:
            if not (stemmed or broken or noisy or word.text in in_names) and _is_a_term(
                word, topic
            ):
                yield Candidate(_term(word, topic.lexicon), "topic word", (word,), word.weight)
        # Stems are never plurals, so among stems 'pleas' is from 'please', not 'plea'.
        elif not (noisy and word.word.hints) and not (stemmed and word.base == word.text[:-1]):
            noun = _noun_for(word.senses[0], word.word.usage.noun >= _OFTEN, topic.lexicon)
            if noun:
                text = in_number_of(word.word.lemma, noun, topic.lexicon)
                weight = word.weight / (2 if word.text in in_names else 1)
                yield Candidate(text, "topic word", (word,), weight, noun.synset)


def _foreign_words(topic: TopicReading) -> Iterator[Candidate]:
    """Nothing tells nouns from other words here, except that German gives them a capital."""
    for word in topic.words:
        text = word.text.replace("_", " ")
        # Many scripts have short words, or write their vowels as marks.
        is_word = all(c in " -" or unicodedata.category(c)[0] in "LM" for c in text)
        is_plain = word.word.signs <= {"name"} and not word.word.languages
        if is_word and is_plain and 2 * text.isascii() < len(text) <= _LONGEST_TERM:
            text = text if " " in text else in_base_form(text, topic.language)
            yield Candidate(capitalised(text), "topic word", (word,), word.weight)


@lru_cache(1 << 14)
def _full_name(word: str, lexicon: Lexicon) -> Sense | None:
    """The place of which a word is nearly always the second half: 'New Zealand' for 'zealand'."""
    if any(sense.lemma.islower() for sense in lexicon.senses(word)):
        return None
    for first in _FIRST_HALVES:
        name = f"{first} {word}"
        senses = lexicon.senses(name, "n")
        if senses and len(lexicon.containing(name)) > _NEARLY_ALWAYS * lexicon.frequency(word):
            return senses[0]
    return None


@lru_cache(1 << 14)
def _noun_for(sense: Sense, often_a_noun: bool, lexicon: Lexicon) -> Sense | None:
    noun: Sense | None = sense
    adjectives = lexicon.senses(normalise(sense.lemma), "a")
    if sense.pos != "n":
        noun = _noun_behind(sense, lexicon)
    elif adjectives and not (sense.uses and sense.lemma.islower()):
        # 'Mexican' and 'ocular' are nouns too, but their topics are about Mexico and the eye.
        noun = _noun_behind(adjectives[0], lexicon) or (sense if len(adjectives) == 1 else None)
    elif not often_a_noun:
        noun = None
    # A topic's 'pr' or 'le' is seldom the abbreviation that WordNet lists.
    if noun and len(noun.lemma) < 3 and not noun.uses:
        return None
    return None if noun is None or is_unfit(noun.synset, lexicon) else noun


def _noun_behind(sense: Sense, lexicon: Lexicon) -> Sense | None:
    """What an adjective pertains to, or the name of what a verb does."""
    nouns = [each for each in lexicon.derived(sense) if each.pos == "n"]
    if sense.pos == "v":
        nouns = [noun for noun in nouns if noun.lemma.endswith(("ion", "ment", "ing"))]
        nouns = [noun for noun in nouns if noun.uses and sense.uses < 10 * noun.uses]
    elif sense.uses >= _WORN_OUT and sense.lemma.islower():
        return None
    else:
        pertains = lexicon.related(sense.synset, "pertainym")
        nouns = [
            n for n in nouns if n.synset in pertains and n.lemma.lower() != sense.lemma.lower()
        ]
    best = max(nouns, key=lambda noun: noun.uses, default=None)
    # WordNet has 'Muslim' pertain to 'Islamism', by which it means Islam.
    return lexicon.lemmas(best.synset)[0] if best and not best.uses else best


def _is_a_term(word: TopicWord, topic: TopicReading) -> bool:
    """Whether a word with no senses looks like jargon or a place."""
    read, text = word.word, word.text
    if read.signs or read.languages or "fragment" in read.hints or len(text) > _LONGEST_TERM:
        return False
    return (
        bool(_LATIN_TERM.fullmatch(fold(text)))
        # One that only glosses use is a function word or half a name, like 'Kuala'.
        and topic.lexicon.word_id(read.lemma) is None
        and not read.usage.senses
        and not read.lemma.endswith(_NOT_NOUN_ENDINGS)
    )


def _term(word: TopicWord, lexicon: Lexicon) -> str:
    """As the topic spells it, with the capitals of any parts that always have them."""

    def cased(part: str) -> str:
        senses = lexicon.senses(normalise(part))
        return senses[0].lemma if senses and not any(s.lemma.islower() for s in senses) else part

    parts = word.text.replace("_", " ").split()
    first = parts[0]
    if first in _FIRST_HALVES or cased(first) != first or "name" in read_word(first, lexicon).signs:
        return " ".join(map(capitalised, parts))
    return capitalised(" ".join(map(cased, parts)))
