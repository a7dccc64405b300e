"""The studies' figures in words, for the window and the command line alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from curator.advice.scoring.assessment import GOOD
from curator.strings import counted
from curator.studies.agreement import Agreement, TopicScores
from curator.studies.compare import ModelSummary
from curator.studies.detection import Detection
from curator.topics import TOP_WORDS, Topic

NONE = "–"


@dataclass(frozen=True)
class ReportTable:
    """A table of text."""

    columns: Sequence[tuple[str, str]]
    """Each column's name, and what it means where that needs saying."""
    rows: Sequence[Sequence[str]]


def agreement_lines(found: Agreement) -> list[str]:
    def line(who: str, figure: object, known: bool) -> str:
        return f"Agreement {who}{':' if known else ''} {figure}."

    lines = [
        line("among the raters", found.among_raters, found.among_raters.rho is not None),
        line("of Topic Curator with their mean", found.product, found.product.rho is not None),
    ]
    for matches, what in ((found.best_words, "best word"), (found.worst_words, "worst word")):
        if matches:
            answers = counted(len(matches), "answer")
            lines.append(f"Its {what} was the rater’s choice in {sum(matches):,} of {answers}.")
    return lines


def raters_report(found: Agreement) -> ReportTable:
    columns = {
        "Rater": "",
        "Topics rated": "",
        "Mean rating": "From 1, not useful, to 3, useful.",
        "Agreement with the others": "Spearman’s rank correlation with the other raters’ mean.",
    }
    rows = [
        (rater.name, f"{rater.rated:,}", f"{rater.mean_score:.2f}", str(rater.with_others))
        for rater in found.raters
    ]
    return ReportTable(list(columns.items()), rows)


def topics_report(rated: Sequence[TopicScores], topics: Mapping[str, Topic]) -> ReportTable:
    columns = {
        "Topic": "",
        "Mean": "The mean of the raters’ ratings.",
        "Ratings": "Who gave which rating.",
        "Words": "",
    }
    rows = []
    for one in rated:
        given = sorted(one.scores.items(), key=lambda pair: -pair[1])
        ratings = ", ".join(f"{name} ({score})" for name, score in given)
        words = ", ".join(topics[one.topic_id].words[:TOP_WORDS])
        rows.append((one.topic_id, f"{one.mean:.1f}", ratings, words))
    return ReportTable(list(columns.items()), rows)


def detection_report(found: Sequence[Detection]) -> ReportTable:
    """Three rows for each respondent, one for each measure."""
    columns = {
        "Who": "",
        "Measure": "",
        "All topics": "Over every question answered.",
        "Top topics": "The ten best-ranked of the topics answered.",
        "Bottom topics": "The ten worst-ranked of the topics answered.",
        "Gain": "How much better the top topics did than the bottom ones.",
    }
    measures = (
        ("Found the intruder", ".0%"),
        ("Found it at first choice", ".0%"),
        ("Words chosen", ".2f"),
    )
    rows = []
    for one in found:
        who = f"{one.who} ({counted(one.answers, 'answer')})"
        for place, (name, style) in enumerate(measures):
            groups = (one.overall, one.top, one.bottom)
            cells = [format(figures[place], style) if figures else NONE for figures in groups]
            gain = one.gains[place] if one.gains else None
            rows.append(("" if place else who, name, *cells, _signed(gain)))
    return ReportTable(list(columns.items()), rows)


def comparison_report(models: Sequence[ModelSummary]) -> ReportTable:
    columns = {
        "Model": "",
        "Topics": "",
        "Mean quality": "How people would rate the topics, from 1 to 3.",
        "Conceptual relevance": "How well one WordNet concept sums up a topic. Higher is better.",
        "Good topics": f"Topics with a quality of {GOOD} or more that are not flagged.",
        "Flagged": "Topics that look like junk.",
        "Records covered": "The share of records in which a good topic reaches the threshold.",
    }
    rows = []
    for model in models:
        repeats = model.good - model.distinct_good
        rows.append(
            (
                model.path.stem,
                f"{model.topics:,}",
                f"{model.mean_quality:.2f}",
                NONE if model.conceptual is None else f"{model.conceptual:.2f}",
                f"{model.good:,}" + (f" ({counted(repeats, 'repeat')})" if repeats else ""),
                f"{model.flagged:,}",
                NONE if model.covered is None else f"{model.covered:.0%} of {model.records:,}",
            )
        )
    return ReportTable(list(columns.items()), rows)


def side_by_side(models: Sequence[ModelSummary]) -> ReportTable:
    """A column for each model: its topics' quality and words, best first."""
    topics = (
        [f"{quality:.1f}   {', '.join(words)}" for quality, words in model.best_first]
        for model in models
    )
    columns = [(model.path.stem, "Each topic’s quality and words, best first.") for model in models]
    return ReportTable(columns, list(zip_longest(*topics, fillvalue="")))


def _signed(gain: float | None) -> str:
    return NONE if gain is None else f"{gain:+.0%}" if round(gain, 2) else "none"
