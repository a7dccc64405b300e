"""Labels that are not among a topic's words: concepts over them, and words near them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from curator.advice.labels.candidate import Candidate, Source
from curator.advice.labels.hypernyms import hypernyms, is_sound
from curator.advice.labels.senses import TopicReading, TopicWord
from curator.advice.labels.wording import is_too_general, label_of, spelt
from curator.advice.scoring.meanings import WIDTH, meaning_of, nearest_words
from curator.lexicon.lexicon import Lexicon
from curator.lexicon.vectors import Floats, unit
from curator.lexicon.wordnet import Sense

_REMEMBERED = 1 << 14
_MOST_HYPERNYMS = 3
_NEIGHBOURS = 15
_FEWEST_KNOWN = 3
_ALIKE = 0.35
_FAMILIAR = 30
_LEAST_CLOSENESS = 0.4
_CLOSENESS_OF_RUNNERS_UP = 0.55
_FIELD_REACH = 2


def best_hypernyms(topic: TopicReading) -> Iterator[Candidate]:
    """The best comes first."""
    for rank, (synset, covers, coverage) in enumerate(hypernyms(topic)[:_MOST_HYPERNYMS]):
        text = label_of(synset, topic.lexicon)
        if rank == 0 or topic.closeness(text) >= _CLOSENESS_OF_RUNNERS_UP:
            yield Candidate(text, "WordNet", covers, coverage, synset)


def fields_and_wholes(topic: TopicReading) -> Iterator[Candidate]:
    """What two or more of the words belong to: a field of study, a region, a machine."""
    lexicon = topic.lexicon
    found: dict[tuple[Source, int], dict[str, TopicWord]] = {}
    for word in topic.words:
        for key in _belongings(word.senses[0].synset, lexicon) if word.senses else ():
            found.setdefault(key, {}).setdefault(word.base, word)
    for (source, synset), members in found.items():
        if len(members) > 1 and lexicon.pos(synset) == "n" and is_sound(synset, lexicon):
            text = label_of(synset, lexicon)
            if topic.closeness(text) >= _LEAST_CLOSENESS:
                covers = tuple(members.values())
                yield Candidate(text, source, covers, sum(word.weight for word in covers), synset)


@lru_cache(_REMEMBERED)
def _belongings(synset: int, lexicon: Lexicon) -> list[tuple[Source, int]]:
    found: list[tuple[Source, int]] = [
        ("WordNet field", field)
        for near, distance in lexicon.ancestors(synset).items()
        if distance <= _FIELD_REACH
        for field in lexicon.related(near, "domain")
    ]
    for part in (synset, *lexicon.related(synset, "pertainym")):
        found += [("WordNet whole", whole) for whole in lexicon.related(part, "part_of")]
    return found


def neighbours(topics: Sequence[TopicReading]) -> list[list[str]]:
    """The words nearest to each topic as a whole. Many topics take little longer than one."""
    centres = np.zeros((len(topics), WIDTH), np.float32)
    for centre, topic in zip(centres, topics, strict=True):
        known, vectors = _known_words(topic)
        if len(known) >= _FEWEST_KNOWN:
            centre[:] = unit(np.array([word.weight for word in known], np.float32) @ vectors)
    return nearest_words(centres, _NEIGHBOURS)


def related_words(topic: TopicReading, its_neighbours: Sequence[str]) -> Iterator[Candidate]:
    """Those of its `neighbours` that are nouns, and are like two or more of its words."""
    lexicon, own = topic.lexicon, {word.base for word in topic.words}
    known, vectors = _known_words(topic)
    for text in its_neighbours:
        if text not in own and (noun := _plain_noun(text, lexicon)):
            likeness = (vectors @ meaning_of(text, lexicon)).tolist()
            covers = tuple(w for w, alike in zip(known, likeness, strict=True) if alike > _ALIKE)
            if len(covers) > 1:
                evidence = sum(word.weight for word in covers)
                yield Candidate(spelt(noun, lexicon), "related word", covers, evidence, noun.synset)


def _known_words(topic: TopicReading) -> tuple[list[TopicWord], Floats]:
    known = [word for word in topic.words if word.senses]
    return known, np.array([meaning_of(word.word.lemma, topic.lexicon) for word in known])


@lru_cache(_REMEMBERED)
def _plain_noun(word: str, lexicon: Lexicon) -> Sense | None:
    """The usual sense of a familiar word that is nearly always a noun, if it is sound."""
    nouns = lexicon.senses(word, "n")
    if (
        len(word) < 3
        or not nouns
        or is_too_general(word, lexicon)
        or not is_sound(nouns[0].synset, lexicon)
    ):
        return None
    if not nouns[0].uses and lexicon.frequency(word) < _FAMILIAR:
        return None
    uses = sum(sense.uses + 1 for sense in lexicon.meanings(word))
    return nouns[0] if sum(sense.uses + 1 for sense in nouns) > 0.7 * uses else None
