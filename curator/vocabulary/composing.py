"""Building a heading from another and subdivisions: 'COVID-19 vaccines--United States'."""

from collections.abc import Sequence
from dataclasses import replace

from curator.subjects import Heading, parts_of
from curator.vocabulary.keys import search_key, tidy
from curator.vocabulary.places import places
from curator.vocabulary.subdivisions import kinds_of
from curator.vocabulary.vocabulary import Vocabulary

_MOST_PARTS = 12


def compose(vocabulary: Vocabulary, text: str) -> Heading | None:
    """The heading with this label, or else the longest that it starts with, subdivided."""
    parts = parts_of(text)
    for end in range(len(parts), 0, -1) if len(parts) <= _MOST_PARTS else ():
        if heading := vocabulary.find("--".join(parts[:end])):
            return subdivided(vocabulary, heading, parts[end:])
    return None


def subdivided(vocabulary: Vocabulary, heading: Heading, parts: Sequence[str]) -> Heading:
    """`heading` followed by these subdivisions, with a URI only if the vocabulary lists it whole.

    The kind of each is taken from the vocabulary, or else worked out.
    """
    added = [each for part in parts for each in parts_of(tidy(part)) if each.strip("-")]
    if not added:
        return heading
    known, texts = zip(*(_as_listed(vocabulary, text) for text in added), strict=True)
    whole = "--".join([heading.text, *texts])
    # Another heading may have this text as a variant, and a list may mix vocabularies.
    listed = vocabulary.find(whole)
    if listed and (listed.text, listed.vocabulary) == (whole, heading.vocabulary):
        return listed
    before = len(parts_of(heading.text))
    start = (heading.kinds or ("z" if heading.is_place else "x")).ljust(before, "x")[:before]
    guesses = kinds_of(parts_of(whole)[1:], places())[before - 1 :]
    kinds = "".join(kind or guess for kind, guess in zip(known, guesses, strict=True))
    return replace(
        heading,
        text=whole,
        uri="",
        broader=(heading.text,),
        kinds=start + kinds,
        coded=heading.coded and (*heading.coded, *zip(kinds, texts, strict=True)),
    )


def _as_listed(vocabulary: Vocabulary, text: str) -> tuple[str, str]:
    """A subdivision's usual kind and its spelling in the vocabulary; else no kind, and the text."""
    query = "SELECT kind, text FROM subdivisions WHERE key = :key ORDER BY uses DESC"
    for kind, spelling in vocabulary.rows(query, key=search_key(text)):
        return kind, spelling
    place = vocabulary.find(text)
    return ("z", place.text) if place and place.is_place and "--" not in place.text else ("", text)
