"""One page for a manager: how far the tags reach, what was decided, and by what method."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import IO, NamedTuple

from curator.export.interface import PRODUCT, Export, Format
from curator.export.lists import TopicSummary, summaries
from curator.export.summary import ENOUGH_CHECKS, precision_in_words
from curator.export.templates import rendered
from curator.project.stored_advice import load_grounds
from curator.strings import counted
from curator.subjects import Subject
from curator.tagging.estimate import Estimate


class _SubjectRow(NamedTuple):
    subject: Subject
    topics: list[TopicSummary]
    records: int
    estimate: Estimate


def _write(export: Export, stream: IO[bytes]) -> None:
    topics = summaries(export)
    # This reads the records, and so completes the counts that the rest uses.
    coverage, by_tags = _coverage(export)
    page = rendered(
        "report.html",
        title=f"Subject tags for {export.project.path.stem}",
        made=f"{export.today.day} {export.today:%B %Y}, made with {PRODUCT}",
        figures=list(_figures(export, topics)),
        method=list(_method(export)),
        coverage=coverage,
        by_tags=sorted(by_tags.items()),
        counts=export.counts,
        subjects=_subjects(export, topics),
        topics=topics,
    )
    stream.write(page)


def _subjects(export: Export, topics: Sequence[TopicSummary]) -> list[_SubjectRow]:
    """The approved subjects, those with the most records first."""
    by_id, records = {each.topic.id: each for each in topics}, export.tagging.counts()
    rows = (
        _SubjectRow(s, [by_id[id] for id in ids], records[s.key], export.tagging.estimate(s.key))
        for s, ids in export.subjects.items()
    )
    return sorted(rows, key=lambda row: -row.records)


def _figures(export: Export, topics: Sequence[TopicSummary]) -> Iterator[tuple[str, str]]:
    counts, estimate = export.counts, export.tagging.estimate()
    approved = sum(each.review.decision == "approved" for each in topics)
    yield f"{approved:,}", f"of {counted(len(topics), 'topic')} approved"
    if counts.records:
        share = counts.covered / counts.records
        yield f"{share:.0%}", f"of {counted(counts.records, 'record')} tagged"
        yield f"{counts.tags:,}", "new subject tag" if counts.tags == 1 else "new subject tags"
    if estimate.sampled >= ENOUGH_CHECKS:
        low, high = estimate.interval
        yield f"{estimate.precision:.0%}", f"of the tags are right ({low:.0%} to {high:.0%})"


def _method(export: Export) -> Iterator[str]:
    project, source, tagging = export.project, export.source, export.tagging
    topics = counted(len(project.topics), "topic")
    origin = f"were read from another tool’s files ({project.fact('format')})"
    if project.fact("training"):
        origin = "were trained on the records"
    text = (
        "A topic model finds groups of words that occur together, called topics, and estimates "
        f"how much of each record is about each of them. This project’s {topics} {origin}."
    )
    if source.path and source.kind != "names":
        text += f" The records came from {source.path.name}, read as {source.format}."
    yield f"{text} {project.fact('join', '')}".strip()
    if references := _references(export):
        yield (
            "The program rated each topic from 1 (useless) to 3 (useful) by how well its words "
            f"belong together, using {references}. The ratings are only advice."
        )
    rule = f"the program’s confidence in it is at least {tagging.cutoff:.0%}"
    if tagging.by_weight:
        rule = f"its topic’s weight in the record is at least {tagging.threshold:g}"
    yield (
        f"No subject became a tag until it was approved. A record gets one when {rule}, or by the "
        f"topic’s own threshold where one is shown, up to {counted(tagging.cap, 'tag')} a record. "
        "A heading that the record has already is not added again."
    )
    if verdicts := Counter(verdict.is_right for verdict in tagging.verdicts):
        yield (
            f"On single records, {counted(verdicts[True], 'tag was', 'tags were')} added or "
            f"confirmed and {verdicts[False]:,} removed by hand."
        )
    if precision := precision_in_words(tagging.estimate()):
        yield precision


def _references(export: Export) -> str:
    names = []
    for grounds in load_grounds(export.project).values():
        names.append(grounds.basis.get("lexicon", ""))
        if store := grounds.basis.get("store"):
            names.append(
                f"the reference text “{store['name']}” ({counted(store['words'], 'word')})"
            )
        if encoder := grounds.basis.get("encoder"):
            names.append(f"the language model {encoder}")
    return " and ".join(filter(None, dict.fromkeys(names)))


def _coverage(export: Export) -> tuple[str, Counter[int]]:
    """A paragraph, and how many records have each number of tags."""
    counts = export.counts
    by_tags: Counter[int] = Counter()
    if not counts.records:
        return "The project has no records yet.", by_tags
    first_subjects = 0
    for edit in export.edits():
        by_tags[len(edit.added) + len(edit.present)] += 1
        first_subjects += bool(edit.added) and not edit.record.subjects
    by_tags[0] = counts.records - counts.covered
    text = f"Of {counted(counts.records, 'record')}, {counts.changed:,} gained at least one tag."
    if first_subjects:
        text += f" {first_subjects:,} of those had no subject before."
    if counts.present:
        text += f" The records had {counted(counts.present, 'further tag')} as subjects already."
    return text, by_tags


def _show(export: Export) -> str:
    rows = _subjects(export, summaries(export))
    labels = (f"{row.subject.label}: {counted(row.records, 'record')}" for row in rows)
    return "\n\n".join(["METHOD", *_method(export), "APPROVED", "\n".join(labels)])


FORMAT = Format(
    name="report",
    title="Report",
    destination="A manager or funder",
    about="One web page on the method, the decisions and how many records were tagged.",
    suffixes=(".html",),
    write=_write,
    show=_show,
    steps=("Open the page in a browser, where you can print it, or send it: it is one file.",),
    needs_records=False,
    per_record=False,
    by_id=False,
)
