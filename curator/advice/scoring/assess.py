"""From topics' words, and their records if there are any, to assessments."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from curator.advice.scoring import record_rules
from curator.advice.scoring.assessment import GOOD, Assessment, Finding, Strictness
from curator.advice.scoring.evidence import Counted, Doubles, WordEvidence, count_words, weigh
from curator.advice.scoring.junk_rules import findings_by_sign, is_doubtful
from curator.advice.scoring.misfits import intruders, two_themes, worst_words
from curator.advice.scoring.pmi import pmi_scores
from curator.advice.scoring.prediction import Prediction, predict
from curator.advice.scoring.references import References
from curator.advice.weights import RECORD_WEIGHTS, WORD_WEIGHTS, Models, shipped
from curator.lexicon.lexicon import Lexicon
from curator.progress import Progress
from curator.strings import listed

if TYPE_CHECKING:
    from curator.advice.scoring.record_evidence import RecordEvidence

FLAG_BELOW: dict[Strictness, float] = {"loose": 1.8, "normal": 2.0, "strict": 2.3}
"""The predicted rating under which a topic is flagged."""
_LEEWAY: dict[Strictness, float] = {"loose": 0.1, "normal": 0.0, "strict": -0.05}
_NO_OPINION = 2.0
# Calling a topic junk takes more knowledge of its words than calling it sound.
_COVERAGE_TO_JUDGE = 0.5
_COVERAGE_TO_FLAG = 0.7
_FEWEST_KNOWN = 3
# Where a junk rule applies, the rating's distance above 1 is cut to this share.
_KEPT_BY_JUNK = 0.6
# Log odds of belonging: a word that nothing is known of is neither the best nor a misfit.
_FIT_OF_UNKNOWN = 1.0
_FIT_OF_STOP = -1.5
_TOPICS_AT_ONCE = 100


class PredictedRating(NamedTuple):
    by_words: float
    expected: float
    """By the words and the records."""
    quality: float
    """The same, with allowance for what is not known."""
    may_judge: bool
    may_flag: bool


def assess(
    topics: Sequence[Sequence[str]],
    references: References,
    progress: Progress | None = None,
    strictness: Strictness = "normal",
    records: Sequence[RecordEvidence | None] | None = None,
    record_models: Models | None = None,
) -> list[Assessment]:
    """One assessment per topic, from its top ten words and whatever `records` has for it.

    Call it on the thread that opened the store. `strictness` moves the flag, and no score.
    """
    records = records or [None] * len(topics)
    assessments: dict[int, Assessment] = {}
    for place, evidence, predicted, row in weighed(topics, references, progress, records):
        rating = rate(evidence, predicted, row)
        if found := records[place]:
            models = record_models or shipped(RECORD_WEIGHTS)
            features = features_with_words(found, rating, references.lexicon)
            expected = record_rules.rating_of(features, models)
            rating = PredictedRating(
                rating.by_words, expected, expected, may_judge=True, may_flag=True
            )
        assessments[place] = judge(evidence, predicted, row, rating, strictness, found)
    return [assessments[place] for place in range(len(topics))]


def weighed(
    topics: Sequence[Sequence[str]],
    references: References,
    progress: Progress | None,
    records: Sequence[RecordEvidence | None],
) -> Iterator[tuple[int, WordEvidence, Prediction, int]]:
    """Weigh the topics in batches, in any order.

    Yields each topic's index, its batch's evidence and prediction, and its row in those.
    """
    progress = progress or Progress()
    languages = [each.language if each else references.language for each in records]
    groups: dict[tuple[str, str], list[tuple[int, Counted]]] = {}
    for place, topic in enumerate(count_words(topics, references, progress, languages)):
        found = records[place]
        counted = topic.or_in_collection(found.counts, found.false_stop_words) if found else topic
        groups.setdefault((counted.language, counted.source), []).append((place, counted))
    done = 0
    for group in groups.values():
        for start in range(0, len(group), _TOPICS_AT_ONCE):
            progress.update("Scoring topics", done, len(topics))
            places, batch = zip(*group[start : start + _TOPICS_AT_ONCE], strict=True)
            evidence = weigh(batch, references.lexicon)
            predicted = predict(evidence, shipped(WORD_WEIGHTS))
            yield from ((place, evidence, predicted, row) for row, place in enumerate(places))
            done += len(places)
            progress.check()


def rate(evidence: WordEvidence, predicted: Prediction, topic: int) -> PredictedRating:
    """By the words alone."""
    known, coverage = int(evidence.known[topic].sum()), float(evidence.coverage[topic])
    # A topic's words always go together in the collection that it came from, so the collection's
    # counts cannot rate them.
    if known < 2 or evidence.source == "records":
        return PredictedRating(
            _NO_OPINION, _NO_OPINION, _NO_OPINION, may_judge=False, may_flag=False
        )
    rating = float(predicted.rating[topic])
    enough = known >= _FEWEST_KNOWN and coverage > _COVERAGE_TO_JUDGE
    # Unknown words pull the quality towards the middle, but never raise a judged topic's.
    share = known / len(evidence.words[topic]) if enough else coverage**2
    doubted = _NO_OPINION + share * (rating - _NO_OPINION)
    quality = min(rating, doubted) if enough else doubted
    return PredictedRating(rating, rating, quality, enough, enough and coverage > _COVERAGE_TO_FLAG)


def features_with_words(
    records: RecordEvidence, by_words: PredictedRating, lexicon: Lexicon
) -> dict[str, float]:
    rating = by_words.quality if by_words.may_flag else None
    return record_rules.record_features(records, rating, lexicon)


def judge(
    evidence: WordEvidence,
    predicted: Prediction,
    topic: int,
    rating: PredictedRating,
    strictness: Strictness = "normal",
    records: RecordEvidence | None = None,
) -> Assessment:
    """The assessment of the topic in this row."""
    words = evidence.words[topic]
    texts, size = [word.text for word in words], len(words)
    known = np.flatnonzero(evidence.known[topic])
    low = rating.expected < FLAG_BELOW[strictness]
    poor = low and rating.may_flag
    findings = findings_by_sign(words, rating.by_words, poor=poor, leeway=_LEEWAY[strictness])
    formula = record_rules.formula(records, rating.expected) if records else None
    junk = poor or bool(formula or findings)
    judged = junk or (rating.may_judge and not low)

    quality = rating.quality
    if formula or findings_by_sign(words, rating.by_words):
        quality = min(quality, 1 + _KEPT_BY_JUNK * (quality - 1), _NO_OPINION)
    elif is_doubtful(words) or (records and record_rules.may_be_formula(records)):
        quality = min(quality, GOOD - (3 - quality) / 10)

    fit = np.array([_FIT_OF_STOP if "function" in w.signs else _FIT_OF_UNKNOWN for w in words])
    fit[known] = predicted.fit[topic, known] if len(known) > 1 else _FIT_OF_UNKNOWN + 1
    related: Doubles = predicted.links[topic, :size, :size]
    links = (2 * related - 1).clip(0)
    holds = records.holds if records else np.zeros((size, 1), bool)
    if evidence.source == "records":
        # In short records even words that belong together seldom meet.
        holds = np.ones_like(holds)
    worst: dict[str, str] = {}
    if records and junk and (formula or not (findings and records.is_usual_language)):
        plainest = formula or record_rules.weakness(records)
        findings = [plainest, *(each for each in findings if each.kind != plainest.kind)]
    if judged and not findings:  # Junk has no theme, so it has no misfits.
        known_words = [words[at] for at in known]
        if mixed := two_themes(known_words, related[known][:, known], holds[known]):
            findings.append(mixed)
        else:
            if junk:
                findings.append(_unrelated(texts, rating.by_words))
            if worst := worst_words(words, fit, links, holds):
                findings.append(intruders(list(worst)))
    if records and not junk:
        findings += record_rules.remarks(records, quality)

    unknown = {
        text: f"The references do not know “{text}”, so it was not scored."
        for text, is_listed in zip(texts, evidence.listed[topic].tolist(), strict=False)
        if not is_listed and text not in worst
    }
    literal = pmi_scores(evidence.exact[topic])
    return Assessment(
        quality=round(quality, 4),
        junk=junk,
        judged=judged,
        findings=tuple(findings),
        pmi=literal.pmi if literal else None,
        npmi=literal.npmi if literal else None,
        conceptual=evidence.conceptual[topic],
        word_scores=dict(zip(texts, fit.round(4).tolist(), strict=True)),
        best_word=texts[known[fit[known].argmax()]] if len(known) else None,
        worst_words=tuple(worst),
        unknown_words=tuple(unknown),
        word_notes=worst | unknown,
        word_pmi=dict(zip(texts, literal.by_word, strict=True)) if literal else {},
        links=tuple(map(tuple, links.round(2).tolist())),
        by_records=records is not None,
    )


def _unrelated(texts: Sequence[str], rating: float) -> Finding:
    verdict = (
        "have little in common" if rating < FLAG_BELOW["loose"] else "are only loosely related"
    )
    return Finding("unrelated", f"Words such as {listed(texts[:4])} {verdict}.", (tuple(texts),))
