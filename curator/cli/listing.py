"""Ranked topics as a table, CSV or JSON."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from curator.advice.advice import Advice, ranked
from curator.advice.scoring.conceptual import model_relevance
from curator.cli.console import say_csv, say_json, say_table
from curator.topics import TOP_WORDS, Topic

if TYPE_CHECKING:
    from curator.project.review import Review

_WORDS_LISTED = 30
_LABEL_WIDTH = 30


def print_topics(
    output: str,
    topics: Sequence[Topic],
    advice: Mapping[str, Advice],
    basis: Mapping[str, Any],
    reviews: Mapping[str, "Review"] | None = None,
) -> None:
    """Print the topics, best first. `basis` says what the advice rests on."""
    by_id = {topic.id: topic for topic in topics}
    entries = [
        _entry(by_id[id], advice[id]) | (_decided(reviews[id]) if reviews else {})
        for id in ranked(advice)
    ]
    if output == "json":
        conceptual = model_relevance(entry["conceptual"] for entry in entries)
        say_json({"topics": entries, "conceptual": conceptual, "basis": basis})
    elif output == "csv":
        say_csv(entries[0], map(_csv_row, entries))
    else:
        _print_table(entries)


def _entry(topic: Topic, advice: Advice) -> dict[str, Any]:
    return {
        "id": topic.id,
        "words": topic.words[:_WORDS_LISTED],
        **advice.public_scores(),
        "labels": [
            {"text": s.text, "source": s.source, "uri": (s.heading and s.heading.uri) or None}
            | {"covers": s.covers}
            for s in advice.suggestions
        ],
        "word_pmi": dict(advice.assessment.word_pmi),
        "alias": topic.alias or None,
    }


def _decided(review: "Review") -> dict[str, Any]:
    carried = review.carried
    return {
        "decision": review.decision,
        "label": review.label or None,
        "uri": (review.heading and review.heading.uri) or None,
        "carried_label": (carried and carried.label) or None,
        "carried_decision": carried and carried.decision,
        "struck_words": review.struck,
        "note": review.note or None,
        "subjects": [{"text": each.label, "uri": each.uri or None} for each in review.subjects],
    }


def _csv_row(entry: Mapping[str, Any]) -> list[Any]:
    """Labels and subjects are given by their text alone."""
    return [
        [label["text"] for label in value] if key in ("labels", "subjects") else value
        for key, value in entry.items()
    ]


def _print_table(entries: Sequence[Mapping[str, Any]]) -> None:
    rows = [("Rank", "Topic", "Quality", "Status", "Label", "Words ([misfit])")]
    has_phrases = any(" " in word for entry in entries for word in entry["words"][:TOP_WORDS])
    for rank, entry in enumerate(entries, 1):
        words = (f"[{w}]" if w in entry["worst_words"] else w for w in entry["words"][:TOP_WORDS])
        shown = (", " if has_phrases else " ").join(words)
        quality = f"{entry['quality']:.1f}"
        rows.append((str(rank), entry["id"], quality, _status(entry), _label(entry), shown))
    say_table(rows, _LABEL_WIDTH)


def _status(entry: Mapping[str, Any]) -> str:
    if entry.get("decision", "unreviewed") != "unreviewed":
        return str(entry["decision"])
    if entry.get("carried_decision"):
        return f"confirm: {entry['carried_decision']}"
    if entry["junk"]:
        return f"flagged: {', '.join(entry['junk_kinds'])}"
    return "" if entry["judged"] else "not enough evidence"


def _label(entry: Mapping[str, Any]) -> str:
    """The librarian's label, or else a suggestion with a question mark."""
    suggested = [] if entry["junk"] else [label["text"] for label in entry["labels"]]
    offered = entry.get("carried_label") or next(iter(suggested), "")
    return entry.get("label") or (offered and f"{offered}?")
