"""Labels that a topic's words suggest by themselves."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from curator.advice.labels.candidate import Candidate, Source
from curator.advice.labels.own_words import own_words
from curator.advice.labels.rating import Support, ratings
from curator.advice.labels.related import (
    best_hypernyms,
    fields_and_wholes,
    neighbours,
    related_words,
)
from curator.advice.labels.senses import TopicReading, read_topic
from curator.advice.labels.suggestion import Suggestion
from curator.advice.labels.wording import content_words, is_too_general, singular
from curator.advice.scoring.assessment import Assessment
from curator.advice.scoring.references import References
from curator.lexicon.lexicon import Lexicon
from curator.lexicon.wordnet import normalise
from curator.text.encoder import Encoder
from curator.vocabulary.keys import bag_of

FEWEST, MOST = 5, 8
HYPERNYM: Source = "WordNet"
# Past the fifth, a suggestion must score within this of the best.
_MARGIN = 0.75
_AGREEMENT = 0.05
_ROOT = 6
_TOPICS_AT_ONCE = 64
_DEBRIS = ("boilerplate", "foreign", "fragments", "numerals")


class _Trust(NamedTuple):
    """What a source adds to a text's rating. Set by reading suggestions, not fitted."""

    base: float
    per_evidence: float
    most: int


_TRUST: dict[Source, _Trust] = {
    "WordNet": _Trust(0.0, 0.7, 2),
    "WordNet field": _Trust(0.0, 0.5, 2),
    "WordNet whole": _Trust(0.0, 0.5, 1),
    "related word": _Trust(-0.15, 0.3, 2),
    "phrase": _Trust(-0.2, 0.9, 3),
    "topic word": _Trust(-0.15, 1.7, MOST),
}


def labels_for_words(
    topics: Sequence[Sequence[str]], assessments: Sequence[Assessment], references: References
) -> Iterator[tuple[Suggestion, ...]]:
    """`word_labels` for each of many English topics, sooner than if asked one by one."""
    for start in range(0, len(topics), _TOPICS_AT_ONCE):
        batch = slice(start, start + _TOPICS_AT_ONCE)
        read = [read_topic(words, references.lexicon) for words in topics[batch]]
        for topic, assessment, near in zip(read, assessments[batch], neighbours(read), strict=True):
            yield tuple(word_labels(topic, assessment, near, references.encoder))


def word_labels(
    topic: TopicReading,
    assessment: Assessment,
    its_neighbours: Sequence[str],
    encoder: Encoder | None,
    is_barred: Callable[[str], bool] = lambda _: False,
) -> list[Suggestion]:
    """Up to eight distinct labels, best first; under five only where the words allow no more.

    The best sound hypernym that is not barred is among them.
    """
    # Words that lie near a junk topic are mere guesses.
    found = candidates(topic, () if assessment.junk else its_neighbours)
    found = [each for each in found if _stands(each, assessment) and not is_barred(each.text)]
    hypernym = next((each for each in found if each.source == HYPERNYM), None)
    return _distinct(_ranked(found, topic, encoder), hypernym, topic)


def candidates(topic: TopicReading, its_neighbours: Sequence[str]) -> list[Candidate]:
    """Everything that might name a topic. Texts may repeat."""
    return [
        *best_hypernyms(topic),
        *(each for each in own_words(topic) if not is_too_general(each.text, topic.lexicon)),
        *fields_and_wholes(topic),
        *related_words(topic, its_neighbours),
    ]


def concept_names(labels: Iterable[Suggestion], lexicon: Lexicon) -> dict[str, int]:
    """The `bag_of` each name of the hypernyms among the labels, with the words that it covers."""
    return {
        bag_of(synonym.lemma): len(label.covers)
        for label in labels
        if label.source == HYPERNYM
        for sense in lexicon.meanings(singular(normalise(label.text), lexicon), "n")[:1]
        for synonym in lexicon.lemmas(sense.synset)
    }


def support_for(found: Iterable[Candidate], topic: TopicReading) -> Support:
    evidence: dict[tuple[str, ...], float] = {}
    for each in found:
        key = content_words(each.text, topic.lexicon)
        evidence[key] = max(each.evidence, evidence.get(key, 0))
    return evidence


def _stands(candidate: Candidate, assessment: Assessment) -> bool:
    """False for a label made of misfits, or of unknown words in a topic of junk words."""
    if candidate.source not in ("topic word", "phrase"):
        return True
    if candidate.synset is None and any(each.kind in _DEBRIS for each in assessment.findings):
        return False
    return set(assessment.worst_words).isdisjoint(_texts(candidate))


def _texts(candidate: Candidate) -> tuple[str, ...]:
    return tuple(word.text for word in candidate.covers)


def _ranked(
    found: Sequence[Candidate], topic: TopicReading, encoder: Encoder | None
) -> list[tuple[float, Candidate]]:
    """One candidate for each text, from the source that speaks best for it, with its score."""

    def trust(candidate: Candidate) -> float:
        base, per_evidence, _ = _TRUST[candidate.source]
        return base + per_evidence * candidate.evidence

    alike: dict[tuple[str, ...], list[Candidate]] = {}
    for each in found:
        alike.setdefault(content_words(each.text, topic.lexicon), []).append(each)
    if not alike:
        return []
    best = [max(group, key=trust) for group in alike.values()]
    rated = [0.0] * len(best)
    if topic.english:  # The rating was fitted on English, and knows nothing of other words.
        texts = [each.text for each in best]
        rated = ratings(texts, topic, support_for(found, topic), encoder)
    scored = [
        (rating + trust(each) + _AGREEMENT * (len({other.source for other in group}) - 1), each)
        for rating, each, group in zip(rated, best, alike.values(), strict=True)
    ]
    return sorted(scored, key=lambda pair: -pair[0])


def _distinct(
    ranked: Sequence[tuple[float, Candidate]], hypernym: Candidate | None, topic: TopicReading
) -> list[Suggestion]:
    """The hypernym and the best of the rest, with no synonyms and as much variety as can be had."""
    keys = [content_words(each.text, topic.lexicon) for _, each in ranked]
    chosen: dict[int, Candidate] = {}
    if hypernym:
        place = keys.index(content_words(hypernym.text, topic.lexicon))
        chosen[place] = hypernym._replace(text=ranked[place][1].text)

    def is_called(candidate: Candidate, key: tuple[str, ...]) -> bool:
        senses = () if candidate.synset is None else topic.lexicon.lemmas(candidate.synset)
        return any(content_words(sense.lemma, topic.lexicon) == key for sense in senses)

    def repeats(place: int, each: Candidate) -> bool:
        return any(
            sorted(keys[place]) == sorted(keys[at])
            or is_called(each, keys[at])
            or is_called(other, keys[place])
            for at, other in chosen.items()
        )

    def adds_variety(place: int, each: Candidate) -> bool:
        fellows = sum(other.source == each.source for other in chosen.values())
        kin = any(at < place and _same_root(keys[place], keys[at]) for at in chosen)
        return fellows < _TRUST[each.source].most and not kin

    for place, (score, each) in enumerate(ranked):
        if len(chosen) >= (MOST if score > ranked[0][0] - _MARGIN else FEWEST):
            break
        if not repeats(place, each) and adds_variety(place, each):
            chosen[place] = each
    for place, (_, each) in enumerate(ranked):
        if len(chosen) < FEWEST and not repeats(place, each):
            chosen[place] = each
    return [Suggestion(each.text, each.source, _texts(each)) for _, each in sorted(chosen.items())]


def _same_root(one: Sequence[str], other: Sequence[str]) -> bool:
    """Such as 'tax' and 'taxation', or 'tourism' and 'tourist'."""
    return len(one) == len(other) and all(
        a.startswith(b[:_ROOT]) or b.startswith(a[:_ROOT]) for a, b in zip(one, other, strict=True)
    )
