"""How English uses a word, going by the senses that the lexicon gives it."""

import math
from typing import NamedTuple

from curator.lexicon.lexicon import Lexicon
from curator.lexicon.wordnet import Sense, normalise, tokens

# A lemma too rare to have a count of its own is in one gloss or two.
_GLOSSES_OF_RARE = 1.5
_THINGS = {"animal", "artifact", "body", "food", "object", "phenomenon", "plant", "substance"}


class Usage(NamedTuple):
    """The shares are of the word's uses, over all its senses."""

    noun: float = 0.0
    verb: float = 0.0
    """Adverbs included."""
    activity: float = 0.0
    place: float = 0.0
    thing: float = 0.0
    """As something that can be seen or touched."""
    person: float = 0.0
    """As the name of somebody."""
    proper: float = 0.0
    """As any other name."""
    senses: int = 0
    uses: int = 0
    """In WordNet's tagged texts, as a common word."""


def usage_of(senses: tuple[Sense, ...], lexicon: Lexicon) -> Usage:
    if not senses:
        return Usage()
    total = noun = verb = activity = place = thing = person = proper = 0.0
    uses = 0
    for rank, sense in enumerate(senses, 1):
        # Most senses were never tagged; of those, WordNet lists the likelier first.
        weight = sense.uses + 1 / rank
        total += weight
        file = lexicon.lexname(sense.synset) if sense.pos == "n" else ""
        if sense.lemma.islower():
            uses += sense.uses
        elif file == "noun.person" and lexicon.related(sense.synset, "instance_of"):
            person += weight
        else:
            proper += weight
        if file:
            noun += weight
            activity += weight * (file == "noun.act")
            place += weight * (file == "noun.location")
            thing += weight * (file.removeprefix("noun.") in _THINGS)
        elif sense.pos != "a":
            verb += weight
    return Usage(
        noun=noun / total,
        verb=verb / total,
        activity=activity / total,
        place=place / total,
        thing=thing / total,
        person=person / total,
        proper=proper / total,
        senses=len(senses),
        uses=uses,
    )


def familiarity_of(lemma: str, lexicon: Lexicon) -> float:
    """From 0, if the lexicon lacks the word, to 1 if many glosses use it."""
    bases = lexicon.base_forms(lemma)
    if not bases and len(parts := tokens(lemma)) > 1:
        return sum(familiarity_of(part, lexicon) for part in parts) / len(parts)
    rarities = [rarity for word in (lemma, *bases) if (rarity := lexicon.vectors.rarity(word))]
    if not rarities and not bases:
        return 0.0
    glosses = len(lexicon) * math.exp(-min(rarities)) if rarities else _GLOSSES_OF_RARE
    return glosses / (glosses + 1)


def inflections_of(lemma: str, senses: tuple[Sense, ...], lexicon: Lexicon) -> tuple[str, ...]:
    """The forms of the word's likeliest base, in its likeliest part of speech. Names have none."""
    # 'Building' is a noun in its own right, but 'waters' is mostly a plural.
    own = () if lemma.endswith("s") else lexicon.senses(lemma)
    usual = max(own or senses, key=lambda sense: sense.uses, default=None)
    if usual is None or not usual.lemma.islower():
        return ()
    return lexicon.inflections(normalise(usual.lemma), usual.pos)
