"""A topic's rating by its records, and the sentences that say what they show."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from curator.advice.scoring.assessment import GOOD, Finding, JunkKind
from curator.advice.scoring.word_lists import LANGUAGES
from curator.advice.scoring.words import ENGLISH, read_word
from curator.advice.weights import Models, chance, log_odds
from curator.lexicon.lexicon import Lexicon
from curator.strings import listed

if TYPE_CHECKING:
    from curator.advice.scoring.record_evidence import RecordEvidence

ALONE, WITH_WORDS = "records", "records and words"
"""The names of the two models."""

# The models give the chance that a heading fits the topic. These two turn that into a rating: a
# chance of 0.28 rates 2, and one of two in three rates 'good'.
_CHANCE_AT_TWO = 0.28
_SLOPE = 0.45
_WEAK_BELOW = 2.15
_MOST = 0.6
_NEARLY_ALL = 0.7
_ALWAYS = 0.85
_RARELY = 0.05
# Over a half, so that titles like 'Excel 2010' do not count as dates.
_MOSTLY_DATES = 0.55
# Shorter runs of words are mostly names and terms.
_SERIES_WORDS, _STANDARD_WORDS = 3, 5
# From this likeness, the shared words are much of all that the records say.
_NEARLY_SAME = 0.45
# On the scale from chance to a usual topic.
_LESS, _LITTLE, _HARDLY = 0.8, 0.5, 0.3
# Words for a form of work stand in subtitles, or before 'of'. The more a topic's main word does so,
# the higher the rating that the topic needs.
_FORM_FROM, _PLAINLY_FORM = 0.3, 0.75
_NEEDED_OF_FORM = 0.43


def record_features(
    records: RecordEvidence, by_words: float | None, lexicon: Lexicon
) -> dict[str, float]:
    """`by_words` is the rating of the topic's words, if a reference knows them."""
    if by_words is None:
        return records.features
    shared = records.shared
    thing = read_word(shared.lemma, lexicon).usage.thing if records.language == ENGLISH else 0
    return records.features | {"words": by_words, "thing": thing * shared.holding}


def rating_of(features: dict[str, float], models: Models) -> float:
    odds = log_odds(models[WITH_WORDS if "words" in features else ALONE], features)
    return float(1 + 2 * chance(_SLOPE * (odds - math.log(_CHANCE_AT_TWO / (1 - _CHANCE_AT_TWO)))))


def formula(records: RecordEvidence, rating: float) -> Finding | None:
    """The dates, language, series, form or standard wording that joins records on any subject."""
    shared = records.shared
    if records.dated >= _MOSTLY_DATES:
        return Finding("numerals", "Its best records say little but dates and numbers.")
    if shared.holding < _MOST:
        is_language = not records.is_usual_language and rating < GOOD
        return weakness(records) if is_language else None
    return _in_titles(records, rating) if shared.wording.in_titles else _in_texts(records)


def weakness(records: RecordEvidence) -> Finding:
    """What little the records of a poor topic have in common."""
    if not records.is_usual_language and records.language in LANGUAGES:
        reason = f"Its best records share little but their language, {LANGUAGES[records.language]}."
        return Finding("language", reason)
    if records.shared.holding < _MOST:
        return Finding("scattered", "This is a catch-all: its best records have little in common.")
    return _shares("scattered", records.shared.wording.text)


def may_be_formula(records: RecordEvidence) -> bool:
    """Whether records that say much else all open their titles, or a sentence, in the same way."""
    return _repeats(records) and records.features["likeness"] < _MOST


def remarks(records: RecordEvidence, quality: float) -> Iterator[Finding]:
    """What a librarian should know of a topic that is not flagged."""
    wording = records.shared.wording
    is_one_word = records.shared.holding >= _NEARLY_ALL and records.rest_agrees < _HARDLY
    if _repeats(records):
        kind: JunkKind = "series" if wording.in_titles else "boilerplate"
        what = "one series" if wording.in_titles else "standard wording"
        reason = f"Most of its best records repeat “{wording.text}”, so it may show only {what}."
        yield Finding(kind, reason, ((wording.text,),))
    elif quality < _WEAK_BELOW and is_one_word:
        yield weakness(records)
    if other := records.duplicates[:3]:
        reason = f"Its records are much like those of the topic of {listed(other)}."
        yield Finding("duplicate", reason, (other,))


def _in_texts(records: RecordEvidence) -> Finding | None:
    """Standard wording that the records share in their texts, if there is any.

    A real subject's word would be in some titles too, and those titles would be alike.
    """
    shared, text = records.shared, records.shared.wording.text
    if len(text.split()) >= _STANDARD_WORDS and not shared.in_openings:
        limit = _LITTLE
    elif shared.titled < _RARELY:
        limit = _LESS if records.features["likeness"] >= _NEARLY_SAME else _HARDLY
    else:
        return None
    if records.titles_agree < limit:
        return _shares("boilerplate", text, " and this collection’s other standard wording")
    return None


def _in_titles(records: RecordEvidence, rating: float) -> Finding | None:
    shared, wording = records.shared, records.shared.wording
    only_subtitles = not shared.in_openings and records.titles_agree < _LITTLE
    if len(wording.text.split()) >= _SERIES_WORDS and (
        (not shared.in_openings and records.titles_agree < _LESS)
        or (min(wording.opens, wording.closes) >= _ALWAYS and records.rest_agrees < _HARDLY)
    ):
        return _shares("series", wording.text, ", which looks like the title of a series")
    as_form = min(shared.later + shared.leading_on, _PLAINLY_FORM)
    is_weak = rating < 2 + _NEEDED_OF_FORM * as_form and records.rest_agrees < 1
    is_all_said = only_subtitles and records.features["likeness"] >= _NEARLY_SAME
    if not (is_all_said or (as_form >= _FORM_FROM and is_weak)):
        return None
    if shared.by_number >= _MOST:
        return _shares("numerals", wording.text, ", which goes with dates and numbers")
    if shared.later >= shared.leading_on:
        return _shares("form", wording.text, ", which subtitles use to name a kind of work")
    return _shares("form", wording.text, ", which mostly just introduces a title’s subject")


def _repeats(records: RecordEvidence) -> bool:
    wording = records.shared.wording
    is_long = len(wording.text.split()) > (_SERIES_WORDS if wording.in_titles else _STANDARD_WORDS)
    return is_long and min(records.shared.holding, wording.opens) >= _NEARLY_ALL


def _shares(kind: JunkKind, wording: str, comment: str = "") -> Finding:
    return Finding(kind, f"Its best records share little but “{wording}”{comment}.", ((wording,),))
